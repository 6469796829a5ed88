/* Where a shot starts: on the stack bottom-up, and at a common ancestor top-down. */
#include "story/tree/builder.h"

/* Bottom-up, the roots are the stack and what has just been popped off it: all that the stretch
 * pushed or popped, and some context below. */
static void push_stack_roots(Builder *builder)
{
    const Trace *trace = builder->trace;
    Framing framing = builder->shot->framing;
    int context = framing.context;
    for (EntryId id = trace_top_before(trace, builder_first_ghost_step(builder, framing.last + 1));
         id != NO_ENTRY; id = trace->entries[id].below) {
        NodeId node = trace->entries[id].node;
        if (node == NO_NODE)
            continue;
        if (trace->nodes[node].born < framing.first && trace->nodes[node].died > framing.last &&
            context-- == 0)
            break;
        builder_push(builder, (Pending){node, -1, PIECE_NODE});
    }
}

static NodeId active_node(const Builder *builder, StepId step)
{
    const Forest *forest = builder->forest;
    NodeId node = forest_active_node(forest, step);
    while (forest->nodes[node].hidden && step > builder->shot->framing.first)
        node = forest_active_node(forest, builder->trace->nodes[node].born);
    return forest_node_at(forest, node, builder->version);
}

/* Moves `root` up until it is over `other`, and returns how far. Of two places, the one that was
 * made later cannot be above the other. */
static int climb_over(const Builder *builder, NodeId *root, NodeId other)
{
    const NodeFacts *facts = builder->forest->nodes;
    const Node *nodes = builder->trace->nodes;
    int climbed = 0;
    while (other != *root) {
        if (nodes[facts[other].place].born > nodes[facts[*root].place].born) {
            other = facts[other].parent;
        } else {
            *root = facts[*root].parent;
            climbed++;
        }
    }
    return climbed;
}

/* Top-down, the root is the lowest node over all that the stretch works on, or one above that. */
static void push_common_ancestor(Builder *builder)
{
    const NodeFacts *nodes = builder->forest->nodes;
    Framing framing = builder->shot->framing;
    NodeId root =
        framing.opens_with ? framing.opens_with->node : active_node(builder, framing.first);
    bool is_leaf = grammar_is_terminal(builder->trace->grammar, builder->trace->nodes[root].symbol);
    int context = MAX(framing.context, is_leaf);
    if (builder->forest->narration->descends)
        context -= climb_over(builder, &root, active_node(builder, builder->version));
    context -= climb_over(builder, &root,
                          framing.ends_with ? framing.ends_with->node
                                            : active_node(builder, framing.last));
    for (; context > 0 && nodes[root].parent != NO_NODE; context--)
        root = nodes[root].parent;
    builder->shot->cut_above = nodes[root].parent != NO_NODE;
    builder_push(builder, (Pending){root, -1, PIECE_NODE});
}

/* A stretch that ends in backtracking shows the tree that is given up, all open from the choice. */
static void hold_last_attempt(Builder *builder)
{
    Framing *framing = &builder->shot->framing;
    const Step *last = &builder->trace->steps[framing->last];
    if (last->action != ACTION_BACKTRACK || framing->first == framing->last)
        return;
    builder->version--;
    builder->choice = last->node;
    framing->horizon = MIN(framing->horizon, builder->trace->nodes[last->node].settled);
}

void builder_push_roots(Builder *builder)
{
    hold_last_attempt(builder);
    if (builder->forest->narration->top_down)
        push_common_ancestor(builder);
    else
        push_stack_roots(builder);
}
