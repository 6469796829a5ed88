#include "student/arrays.h"

#include "base/grow.h"
#include "base/limits.h"

enum { LEAST_GROWTH_BYTES = 256 * 1024, BOOKKEEPING_BYTES = 32 };

static int64_t bytes_of(int32_t length)
{
    return BOOKKEEPING_BYTES + (int64_t)sizeof(int32_t) * length;
}

void arrays_init(ArrayHeap *heap)
{
    *heap =
        (ArrayHeap){g_new0(HeapArray, FIRST_CAPACITY), 1, FIRST_CAPACITY, 1, 0, LEAST_GROWTH_BYTES};
}

void arrays_finish(ArrayHeap *heap)
{
    for (int32_t number = 0; number < heap->count; number++)
        g_free(heap->arrays[number].elements);
    g_free(heap->arrays);
}

bool arrays_crowded(const ArrayHeap *heap, int32_t length)
{
    return heap->bytes + bytes_of(length) > MIN(heap->next_collection, LIMIT_RUN_HEAP_BYTES);
}

void arrays_mark(ArrayHeap *heap, const Word *words, int count)
{
    for (int i = 0; i < count; i++) {
        if (type_is_array(words[i].type))
            heap->arrays[words[i].bits].is_marked = true;
    }
}

void arrays_sweep(ArrayHeap *heap, int roots)
{
    for (int32_t number = heap->count - 1; number > EMPTY_ARRAY; number--) {
        HeapArray *array = &heap->arrays[number];
        if (!array->is_marked && array->length >= 0) {
            heap->bytes -= bytes_of(array->length);
            g_free(array->elements);
            *array = (HeapArray){.length = -1};
        }
        array->is_marked = false;
        heap->count -= array->length < 0 && number == heap->count - 1;
    }
    heap->first_free = EMPTY_ARRAY + 1;
    heap->next_collection = 2 * heap->bytes + (int64_t)sizeof(Word) * roots + LEAST_GROWTH_BYTES;
}

int32_t arrays_make(ArrayHeap *heap, DataType element_type, int32_t length)
{
    if (heap->bytes + bytes_of(length) > LIMIT_RUN_HEAP_BYTES)
        return -1;
    int32_t *elements = g_try_new0(int32_t, (gsize)length);
    if (!elements && length > 0)
        return -1;
    int32_t number = heap->first_free;
    while (number < heap->count && heap->arrays[number].length >= 0)
        number++;
    GROW(heap->arrays, heap->capacity, number + 1);
    heap->arrays[number] = (HeapArray){elements, length, element_type, false};
    heap->count = MAX(heap->count, number + 1);
    heap->first_free = number + 1;
    heap->bytes += bytes_of(length);
    return number;
}
