#include "story/tree/attempts.h"

#include "trace/descent.h"

/* From `step` on, `node` stands in the place. */
typedef struct {
    NodeId place;
    StepId step;
    NodeId node;
    bool has_returned;
} Turn;

static int compare_places(gconstpointer a, gconstpointer b)
{
    return ((const Turn *)a)->place - ((const Turn *)b)->place;
}

static void add_turn(Forest *forest, NodeId node, StepId step, bool has_returned)
{
    Turn turn = {forest->nodes[node].place, step, node, has_returned};
    g_array_append_val(forest->turns, turn);
}

static void gather_nodes(Forest *forest)
{
    const Trace *trace = forest->narration->trace;
    g_autofree NodeId *latest = g_new0(NodeId, (gsize)trace->node_count); /* in each place */
    for (NodeId id = 0; id < trace->node_count; id++) {
        const Node *node = &trace->nodes[id];
        NodeFacts *facts = &forest->nodes[id];
        facts->parent = trace->ancestry[id].parent;
        facts->place = trace->ancestry[id].place;
        facts->done = node->token == NO_TOKEN ? NEVER : node->settled;
        if (node->settled != NEVER)
            facts->first = trace->steps[node->settled].lookahead;
        facts->end = facts->first + (node->token != NO_TOKEN);
        if (facts->place != id)
            forest->nodes[latest[facts->place]].successor = id;
        latest[facts->place] = id;
    }
}

void attempts_gather(Forest *forest)
{
    const Trace *trace = forest->narration->trace;
    gather_nodes(forest);
    forest->turns = g_array_new(FALSE, FALSE, sizeof(Turn));
    g_autofree bool *has_returned = g_new0(bool, (gsize)trace->node_count);
    NodeId next = 0;
    for (StepId id = 0; id < trace->step_count; id++) {
        const Step *step = &trace->steps[id];
        for (; next < trace->node_count && trace->nodes[next].born <= id; next++) {
            if (forest->nodes[next].place != next)
                add_turn(forest, next, id, false);
        }
        if (step->action == ACTION_RETURN)
            add_turn(forest, step->node, id, has_returned[step->node] = true);
        if (step->action != ACTION_BACKTRACK)
            continue;
        for (NodeId call = forest->nodes[step->node].parent; call != NO_NODE && has_returned[call];
             call = forest->nodes[call].parent)
            add_turn(forest, call, id, has_returned[call] = false);
    }
    g_array_sort(forest->turns, compare_places); /* which is stable */
}

/* The latest turn in a node's place, or NULL. */
static const Turn *find_turn(const Forest *forest, NodeId node, StepId step)
{
    const Turn *turns = (const Turn *)forest->turns->data;
    NodeId place = forest->nodes[node].place;
    guint low = 0;
    for (guint high = forest->turns->len; low < high;) {
        guint middle = (low + high) / 2;
        if (turns[middle].place < place ||
            (turns[middle].place == place && turns[middle].step <= step))
            low = middle + 1;
        else
            high = middle;
    }
    return low > 0 && turns[low - 1].place == place ? &turns[low - 1] : NULL;
}

NodeId forest_node_at(const Forest *forest, NodeId node, StepId step)
{
    if (!forest->turns)
        return node;
    const Turn *turn = find_turn(forest, node, step);
    return turn ? turn->node : forest->nodes[node].place;
}

NodeFacts forest_facts_at(const Forest *forest, NodeId node, StepId step)
{
    NodeFacts facts = forest->nodes[node];
    const Turn *turn = forest->turns ? find_turn(forest, node, step) : NULL;
    if (turn && turn->has_returned) {
        facts.done = turn->step;
        facts.end = forest->narration->trace->steps[turn->step].lookahead;
    }
    return facts;
}
