/* A priority queue of numbers. Of two equal costs the lower number comes first, so that a search
 * takes the same course on every run. */
#pragma once

#include <glib.h>
#include <stdbool.h>
#include <stdint.h>

typedef int64_t Cost;

typedef struct {
    Cost cost;
    int number;
} HeapEntry;

typedef GArray Heap; /* of HeapEntry */

Heap *heap_new(void);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Heap, g_array_unref)

void heap_push(Heap *heap, Cost cost, int number);

/* False if it is empty. */
bool heap_pop(Heap *heap, HeapEntry *least);
