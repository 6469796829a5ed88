#include "story/tree/forest.h"

#include "story/token_boxes.h"
#include "story/tree/attempts.h"

static void hide_chains(Forest *forest)
{
    const Narration *narration = forest->narration;
    for (int i = 1; i < narration->beat_count; i++) {
        Beat beat = narration->beats[i];
        for (StepId step = beat.first; step < beat.last; step++)
            forest->nodes[narration_hidden_node(narration, step)].hidden = true;
    }
}

bool forest_is_error(const Forest *forest, NodeId node)
{
    const Trace *trace = forest->narration->trace;
    StepId born = trace->nodes[node].born;
    return born >= 0 && trace->steps[born].action == ACTION_SHIFT_ERROR;
}

static bool tears_down(ActionKind action)
{
    return action == ACTION_ERROR || action == ACTION_POP || action == ACTION_DISCARD ||
           action == ACTION_GIVE_UP;
}

StepId forest_recovery_start(const Forest *forest, StepId step, StepId earliest)
{
    while (step > MAX(earliest, 0) && tears_down(forest->narration->trace->steps[step - 1].action))
        step--;
    return step;
}

/* Bison pops `error` and shifts it again after each discard; that is one `error`, growing. */
static void gather_error_facts(Forest *forest, NodeId id)
{
    const Trace *trace = forest->narration->trace;
    NodeFacts *facts = &forest->nodes[id];
    NodeId popped = NO_NODE;
    int pops = 0;
    for (StepId at = forest_recovery_start(forest, facts->done, 0); at < facts->done; at++) {
        const Step *step = &trace->steps[at];
        if (step->action == ACTION_DISCARD)
            facts->first = MIN(facts->first, step->lookahead);
        if (step->action != ACTION_POP)
            continue;
        popped = step->node;
        pops++;
        facts->first = MIN(facts->first, forest->nodes[popped].first);
    }
    facts->is_flawed = true;
    if (pops == 1 && forest_is_error(forest, popped)) {
        facts->place = forest->nodes[popped].place;
        forest->nodes[popped].successor = id;
    }
}

/* Bottom-up, what was popped stays in sight until something takes its place. */
static void lay_ghosts(Forest *forest)
{
    const Trace *trace = forest->narration->trace;
    g_autofree StepId *next_push = g_new0(StepId, (gsize)trace->step_count);
    for (StepId step = trace->step_count - 1, push = NEVER; step >= 0; step--) {
        push = tears_down(trace->steps[step].action) ? push : step;
        next_push[step] = push;
    }
    for (NodeId node = 0; node < trace->node_count; node++) {
        if (trace->nodes[node].died != NEVER)
            forest->nodes[node].gone = next_push[trace->nodes[node].died];
    }
}

/* Its children's facts are known. */
static void gather_facts(Forest *forest, NodeId id)
{
    const Trace *trace = forest->narration->trace;
    const Node *node = &trace->nodes[id];
    NodeFacts *facts = &forest->nodes[id];
    facts->done = MIN(node->settled, node->died);
    if (facts->done == NEVER)
        return;
    facts->is_flawed = node->settled == NEVER;
    facts->first = trace->steps[facts->done].lookahead;
    facts->end = facts->first + (node->token != NO_TOKEN);
    if (forest_is_error(forest, id))
        gather_error_facts(forest, id);
    for (int i = 0; i < node->child_count && !facts->hidden; i++) {
        NodeFacts *child = &forest->nodes[forest_child(forest, id, i)];
        child->parent = id;
        facts->done = MAX(facts->done, child->done);
        facts->is_flawed |= child->is_flawed;
        facts->first = i == 0 && !forest->narration->top_down ? child->first : facts->first;
        facts->end = child->end;
    }
}

Forest *forest_new(const Narration *narration, bool has_predictions)
{
    const Trace *trace = narration->trace;
    Forest *forest = g_new(Forest, 1);
    *forest = (Forest){narration, has_predictions, g_new0(NodeFacts, (gsize)trace->node_count),
                       .token_ems = g_new(float, (gsize)trace->tokens->count + 1)};
    for (NodeId node = 0; node < trace->node_count; node++)
        forest->nodes[node] =
            (NodeFacts){.parent = NO_NODE, .place = node, .successor = NO_NODE, .gone = NEVER};
    hide_chains(forest);
    if (!narration->top_down && trace->error_count > 0)
        lay_ghosts(forest);
    if (narration->descends)
        attempts_gather(forest);
    /* Nodes are in order of birth: children come first bottom-up, and last top-down. */
    for (int i = 0; i < trace->node_count && !narration->descends; i++)
        gather_facts(forest, narration->top_down ? trace->node_count - 1 - i : i);
    for (TokenId token = 0; token <= trace->tokens->count; token++)
        forest->token_ems[token] = nextafterf((float)token_text_width(narration, token), INFINITY);
    return forest;
}

void forest_free(Forest *forest)
{
    if (!forest)
        return;
    g_clear_pointer(&forest->turns, g_array_unref);
    g_free(forest->nodes);
    g_free(forest->token_ems);
    g_free(forest);
}

NodeId forest_child(const Forest *forest, NodeId node, int index)
{
    const Trace *trace = forest->narration->trace;
    NodeId child = trace_children(trace, node)[index];
    while (forest->nodes[child].hidden)
        child = trace_children(trace, child)[0];
    return child;
}

NodeId forest_active_node(const Forest *forest, StepId step)
{
    const Trace *trace = forest->narration->trace;
    NodeId node = forest->narration->descends ? trace->steps[step].node
                                              : trace->entries[trace_top_before(trace, step)].node;
    return node == NO_NODE ? trace->root : node;
}
