/* Plain arrays that grow at the end, for records that are written by the million. */
#pragma once

#include <glib.h>

enum { FIRST_CAPACITY = 64 };

/* Makes room for `wanted` elements in `array`, and keeps `capacity` up to date. */
#define GROW(array, capacity, wanted)                                                              \
    G_STMT_START                                                                                   \
    {                                                                                              \
        if (G_UNLIKELY((wanted) > (capacity))) {                                                   \
            (capacity) = MAX(2 * (wanted), FIRST_CAPACITY);                                        \
            (array) = g_realloc_n((array), (gsize)(capacity), sizeof *(array));                    \
        }                                                                                          \
    }                                                                                              \
    G_STMT_END
