#include "trace/lives.h"

#include "base/heap.h"

static Life *unborn(int count)
{
    Life *lives = g_new0(Life, (size_t)count + 1);
    for (int i = 0; i < count; i++)
        lives[i] = (Life){NEVER, NO_STEP};
    return lives;
}

static void need(Life *life, StepId step)
{
    *life = (Life){MIN(life->born, step), MAX(life->last, step)};
}

/* The first step by which the same top took the same action, or NO_STEP. `last` gets the end of the
 * chain. Only shifts and reductions share a top, and their rules tell them apart. */
static StepId find_like_step(const Lives *lives, const Trace *trace, StepId step, StepId *last)
{
    for (StepId other = lives->careers[trace->graph->steps[step].from].first; other != NO_STEP;
         other = lives->next_action[other]) {
        *last = other;
        if (trace->steps[other].rule == trace->steps[step].rule)
            return other;
    }
    return NO_STEP;
}

static void note_action(Lives *lives, const Trace *trace, StepId step)
{
    Career *career = &lives->careers[trace->graph->steps[step].from];
    StepId last = NO_STEP;
    if (career->first == NO_STEP)
        career->first = step;
    else if (trace->steps[step].action != ACTION_ERROR &&
             find_like_step(lives, trace, step, &last) == NO_STEP)
        lives->next_action[last] = step;
    career->last = step;
}

static void note_step(Lives *lives, const Trace *trace, StepId id)
{
    const Step *step = &trace->steps[id];
    const GraphStep *on_graph = &trace->graph->steps[id];
    lives->next_action[id] = NO_STEP;
    if (step->node != NO_NODE)
        need(&lives->nodes[step->node], id);
    if (on_graph->from == NO_ENTRY)
        return;
    note_action(lives, trace, id);
    need(&lives->entries[on_graph->from], id);
    need(&lives->entries[step->top], id);
    if (on_graph->link != NO_LINK)
        lives->link_births[on_graph->link] = MIN(lives->link_births[on_graph->link], id);
}

static void prolong(Life *lives, int index, StepId step, Heap *queue)
{
    if (lives[index].last >= step)
        return;
    lives[index].last = step;
    heap_push(queue, -step, index);
}

/* With the longest life first, each part is settled once. */
static Heap *queue_of(const Life *lives, int count)
{
    Heap *queue = heap_new();
    for (int i = 0; i < count; i++)
        heap_push(queue, -lives[i].last, i);
    return queue;
}

static void prolong_entries(Lives *lives, const Trace *trace)
{
    const StackGraph *graph = trace->graph;
    g_autoptr(Heap) queue = queue_of(lives->entries, trace->entry_count);
    for (HeapEntry next; heap_pop(queue, &next);) {
        StepId last = lives->entries[next.number].last;
        for (LinkId id = graph->vertices[next.number].links; id != NO_LINK && last == -next.cost;
             id = graph->links[id].next) {
            prolong(lives->entries, graph->links[id].below, last, queue);
            if (graph->links[id].node != NO_NODE)
                need(&lives->nodes[graph->links[id].node], last);
        }
    }
}

static void prolong_nodes(Lives *lives, const PackedForest *forest)
{
    g_autoptr(Heap) queue = queue_of(lives->nodes, forest->node_count);
    for (HeapEntry next; heap_pop(queue, &next);) {
        StepId last = lives->nodes[next.number].last;
        for (ReadingId id = forest->nodes[next.number].readings;
             id != NO_READING && last == -next.cost; id = forest->readings[id].next) {
            for (int i = 0; i < forest->readings[id].child_count; i++)
                prolong(lives->nodes, reading_children(forest, id)[i],
                        MIN(last, forest->readings[id].died), queue);
        }
    }
}

Lives *lives_new_unprolonged(const Trace *trace)
{
    Lives *lives = g_new(Lives, 1);
    *lives = (Lives){
        .entries = unborn(trace->entry_count),
        .nodes = unborn(trace->packed->node_count),
        .link_births = g_new0(StepId, (size_t)trace->graph->link_count + 1),
        .careers = g_new0(Career, (size_t)trace->entry_count),
        .next_action = g_new0(StepId, (size_t)trace->step_count),
    };
    for (LinkId link = 0; link < trace->graph->link_count; link++)
        lives->link_births[link] = NEVER;
    for (EntryId entry = 0; entry < trace->entry_count; entry++)
        lives->careers[entry] = (Career){NO_STEP, NO_STEP};
    lives->entries[0].born = NO_STEP;
    for (StepId step = 0; step < trace->step_count; step++)
        note_step(lives, trace, step);
    return lives;
}

Lives *lives_new(const Trace *trace)
{
    Lives *lives = lives_new_unprolonged(trace);
    prolong_entries(lives, trace);
    prolong_nodes(lives, trace->packed);
    return lives;
}

void lives_free(Lives *lives)
{
    if (!lives)
        return;
    g_free(lives->entries);
    g_free(lives->nodes);
    g_free(lives->link_births);
    g_free(lives->careers);
    g_free(lives->next_action);
    g_free(lives);
}

Events lives_events(const Lives *lives, const Trace *trace, StepId id)
{
    const Step *step = &trace->steps[id];
    const GraphStep *on_graph = &trace->graph->steps[id];
    Events events = {.split = NO_STEP};
    if (on_graph->from == NO_ENTRY || step->action == ACTION_ERROR)
        return events;
    Career career = lives->careers[on_graph->from];
    StepId last = NO_STEP;
    if (lives->next_action[career.first] != NO_STEP)
        events.split = career.first;
    events.repeats = find_like_step(lives, trace, id, &last) != id;
    events.merges = on_graph->link != NO_LINK && lives->link_births[on_graph->link] == id &&
                    lives->entries[step->top].born < id;
    if (step->action == ACTION_REDUCE) {
        events.shares = trace->packed->readings[on_graph->reading].born < id;
        events.packs = !events.shares && lives->nodes[step->node].born < id;
    }
    return events;
}

Action gss_action(const Trace *trace, StepId id)
{
    const Step *step = &trace->steps[id];
    return (Action){step->action,
                    step->action == ACTION_SHIFT ? trace->entries[step->top].state : step->rule};
}
