#include "story/scroll.h"

int *scroll_plan(int row_count, int visible, int step_count, RowsFunc needs, const void *data)
{
    int *tops = g_new(int, (gsize)step_count);
    int top = 0;
    for (int first = 0, end = 0; first < step_count; first = end) {
        RowRange held = {row_count, -1};
        for (; end < step_count; end++) {
            RowRange needed = needs(data, end);
            if (needed.first > needed.last)
                continue;
            needed.last = MIN(needed.last, needed.first + visible - 1);
            RowRange both = {MIN(held.first, needed.first), MAX(held.last, needed.last)};
            if (both.last - both.first >= visible)
                break;
            held = both;
        }
        if (held.first < top || held.last >= top + visible) {
            top = held.first - (visible - (held.last - held.first + 1)) / 2;
            top = MAX(MIN(top, row_count - visible), 0);
        }
        for (int step = first; step < end; step++)
            tops[step] = top;
    }
    return tops;
}
