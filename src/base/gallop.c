#include "base/gallop.h"

#include <glib.h>

int gallop(int good, int goal, int first_stride, GallopTest passes, void *data)
{
    int way = goal < good ? -1 : 1;
    bool is_doubling = true;
    for (int stride = first_stride; stride > 0 && good != goal;) {
        int next = good + way * MIN(stride, ABS(goal - good));
        if (passes(next, data))
            good = next;
        else
            is_doubling = false;
        stride = is_doubling ? 2 * stride : stride / 2;
    }
    return good;
}
