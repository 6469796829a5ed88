/* A calm window on consecutive rows: it stays while it shows what each step needs, and when it must
 * move, it goes where it can stay the longest. */
#pragma once

#include "scene/scene.h"

/* Inclusive. A step that needs none has `first` above `last`. */
typedef struct {
    int first, last;
} RowRange;

typedef RowRange (*RowsFunc)(const void *data, int step);

/* The top row at each step. Of more rows than are `visible`, the first count. The caller frees it.
 */
int *scroll_plan(int row_count, int visible, int step_count, RowsFunc needs, const void *data);
