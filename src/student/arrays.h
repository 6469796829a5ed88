/* The machine's heap. Arrays hold no references, so only the machine's own words keep one alive. */
#pragma once

#include "student/types.h"

/* Always there, so that a variable that was never assigned refers to something. */
enum { EMPTY_ARRAY = 0 };

typedef struct {
    int32_t *elements;
    int32_t length; /* -1 for a number that is free */
    DataType element_type : 8;
    bool is_marked;
} HeapArray;

typedef struct {
    HeapArray *arrays; /* by number */
    int32_t count;
    int32_t capacity;
    int32_t first_free; /* no number below it is free */
    int64_t bytes;
    int64_t next_collection; /* in bytes */
} ArrayHeap;

void arrays_init(ArrayHeap *heap);
void arrays_finish(ArrayHeap *heap);

/* Whether garbage should be collected before an array of this length is made. */
bool arrays_crowded(const ArrayHeap *heap, int32_t length);

/* A collection marks every word that the program can still reach, and then sweeps. The next one is
 * put off in proportion to what was kept and to the `roots`, so that they take linear time. */
void arrays_mark(ArrayHeap *heap, const Word *words, int count);
void arrays_sweep(ArrayHeap *heap, int roots);

/* The number of a new array of zeros, or -1 if there is no room for it. */
int32_t arrays_make(ArrayHeap *heap, DataType element_type, int32_t length);
