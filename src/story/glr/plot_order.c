#include "story/glr/plot_order.h"

typedef struct {
    int spot;
    double middle; /* of its tokens, counted in spots of the input row */
    double lean;   /* towards its highest parent */
    NodeId node;
} Key;

static int compare_keys(const void *a, const void *b)
{
    const Key *one = a, *other = b;
    if (one->middle != other->middle)
        return one->middle < other->middle ? -1 : 1;
    if (one->lean != other->lean)
        return one->lean < other->lean ? -1 : 1;
    return one->node != other->node ? one->node - other->node : one->spot - other->spot;
}

/* A trunk passes a node that stands in its way on the side where it is going. */
int *plot_order(const Plot *plot)
{
    g_autofree Key *keys = g_new0(Key, plot->spots->len);
    for (int i = 0; i < (int)plot->spots->len; i++) {
        const Spot *spot = plot_spot(plot, i);
        int first = i, last = i;
        if (i >= plot->row_count)
            plot_find_span(plot, spot, &first, &last);
        keys[i] = (Key){i, (first + last) / 2.0, spot->kind == SPOT_LOOP ? 2 : 0, spot->node};
    }
    for (int i = 0; i < (int)plot->arcs->len; i++) {
        const Arc *arc = plot_arc(plot, i);
        const Spot *child = plot_spot(plot, arc->child);
        double way = keys[arc->parent].middle - keys[arc->child].middle;
        if (plot_spot(plot, arc->parent)->rank == child->top && !spot_hangs_free(child))
            keys[arc->child].lean = ((way > 0) - (way < 0)) / (child->rank + 1.0);
    }
    qsort(keys, plot->spots->len, sizeof *keys, compare_keys);
    int *order = g_new(int, plot->spots->len);
    for (guint i = 0; i < plot->spots->len; i++)
        order[i] = keys[i].spot;
    return order;
}
