#include "base/heap.h"

static bool precedes(HeapEntry a, HeapEntry b)
{
    return a.cost != b.cost ? a.cost < b.cost : a.number < b.number;
}

Heap *heap_new(void)
{
    return g_array_new(FALSE, FALSE, sizeof(HeapEntry));
}

void heap_push(Heap *heap, Cost cost, int number)
{
    HeapEntry entry = {cost, number};
    guint hole = heap->len;
    g_array_append_val(heap, entry);
    HeapEntry *entries = &g_array_index(heap, HeapEntry, 0);
    for (; hole > 0 && precedes(entry, entries[(hole - 1) / 2]); hole = (hole - 1) / 2)
        entries[hole] = entries[(hole - 1) / 2];
    entries[hole] = entry;
}

bool heap_pop(Heap *heap, HeapEntry *least)
{
    if (heap->len == 0)
        return false;
    HeapEntry *entries = &g_array_index(heap, HeapEntry, 0);
    guint count = heap->len - 1;
    *least = entries[0];
    guint hole = 0;
    for (guint child = 1; child < count; hole = child, child = 2 * child + 1) {
        child += child + 1 < count && precedes(entries[child + 1], entries[child]);
        if (!precedes(entries[child], entries[count]))
            break;
        entries[hole] = entries[child];
    }
    entries[hole] = entries[count];
    g_array_set_size(heap, count);
    return true;
}
