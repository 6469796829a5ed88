#include "story/glr/plot_focus.h"

/* The step's own reading of a node, or else its latest. */
static ReadingId reading_taken(const Plot *plot, const Trace *trace, StepId step, int spot)
{
    ReadingId own = trace->graph->steps[step].reading, taken = NO_READING;
    for (int i = 0; i < (int)plot->arcs->len && (taken == NO_READING || taken != own); i++) {
        const Arc *arc = plot_arc(plot, i);
        if (arc->parent == spot && reading_stands(&trace->packed->readings[arc->reading], step))
            taken = arc->reading;
    }
    return taken;
}

static void add_spot_of(GArray *spots, const Plot *plot, NodeId node)
{
    for (int i = plot->row_count; i < (int)plot->spots->len; i++) {
        if (plot_spot(plot, i)->kind == SPOT_NODE && plot_spot(plot, i)->node == node)
            g_array_append_val(spots, i);
    }
}

/* The spots of the link that the step made, and of those under it as far as they can be in view. */
static GArray *spots_on_stack(const Plot *plot, const Trace *trace, StepId step)
{
    GArray *spots = g_array_new(FALSE, FALSE, sizeof(int));
    const Link *link = &trace->graph->links[trace->graph->steps[step].link];
    add_spot_of(spots, plot, link->node);
    EntryId entry = link->below;
    for (guint i = 0; i < plot->spots->len && entry != NO_ENTRY; i++) {
        add_spot_of(spots, plot, trace->entries[entry].node);
        entry = trace->entries[entry].below;
    }
    return spots;
}

ReadingId *plot_follow_stack(const Plot *plot, const Trace *trace, StepId step)
{
    if (step == NO_STEP || trace->graph->steps[step].link == NO_LINK)
        return NULL;
    ReadingId *followed = g_new(ReadingId, plot->spots->len);
    for (guint i = 0; i < plot->spots->len; i++)
        followed[i] = NOT_FOLLOWED;
    g_autoptr(GArray) queue = spots_on_stack(plot, trace, step);
    for (guint next = 0; next < queue->len; next++) {
        int spot = g_array_index(queue, int, next);
        if (followed[spot] != NOT_FOLLOWED)
            continue;
        followed[spot] = reading_taken(plot, trace, step, spot);
        for (int i = 0; i < (int)plot->arcs->len; i++) {
            if (plot_arc(plot, i)->reading == followed[spot])
                g_array_append_val(queue, plot_arc(plot, i)->child);
        }
    }
    return followed;
}
