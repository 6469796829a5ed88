/* Orders for sorting and searching arrays. */
#pragma once

#include <string.h>

/* For counts and ids, whose differences cannot overflow. */
static inline int compare_ints(const void *a, const void *b)
{
    return *(const int *)a - *(const int *)b;
}

static inline int compare_strings(const void *a, const void *b)
{
    return strcmp(*(const char *const *)a, *(const char *const *)b);
}
