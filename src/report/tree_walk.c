#include "report/tree_walk.h"

#include "base/grow.h"
#include "report/wording.h"

static void expect(Walk *walk, Visit visit)
{
    GROW(walk->pending, walk->pending_capacity, walk->pending_count + 1);
    walk->pending[walk->pending_count++] = visit;
}

Walk walk_parse_tree(const Trace *trace)
{
    g_autoptr(GArray) roots = trace_roots(trace);
    Walk walk = {.trace = trace, .root_count = (int)roots->len, .leaf_label = g_string_new(NULL)};
    for (int i = walk.root_count - 1; i >= 0; i--)
        expect(&walk, (Visit){g_array_index(roots, NodeId, i), NO_NODE, 0, true, false});
    return walk;
}

static void expect_abstract(Walk *walk, AbstractId id)
{
    if (id == walk->tree->count)
        return;
    const AbstractNode *nodes = walk->tree->nodes;
    AbstractId parent = nodes[id].parent;
    bool last = parent == NO_ABSTRACT || nodes[id].end == nodes[parent].end;
    expect(walk, (Visit){id, parent, nodes[id].depth, last, false});
}

Walk walk_abstract_tree(const AbstractTree *tree)
{
    Walk walk = {.tree = tree, .root_count = tree->root_count, .leaf_label = g_string_new(NULL)};
    expect_abstract(&walk, 0);
    return walk;
}

void walk_finish(Walk *walk)
{
    g_free(walk->pending);
    g_string_free(walk->leaf_label, TRUE);
}

static void expect_children(Walk *walk, Visit *visit)
{
    const Node *node = &walk->trace->nodes[visit->node];
    visit->is_input = grammar_is_terminal(walk->trace->grammar, node->symbol);
    if (node->rule != NO_RULE && node->child_count == 0)
        expect(walk, (Visit){NO_NODE, visit->node, visit->depth + 1, true, false});
    for (int i = node->child_count - 1; i >= 0; i--)
        expect(walk, (Visit){trace_children(walk->trace, visit->node)[i], visit->node,
                             visit->depth + 1, i == node->child_count - 1, false});
}

bool walk_next(Walk *walk, Visit *visit)
{
    if (walk->pending_count == 0)
        return false;
    *visit = walk->pending[--walk->pending_count];
    if (walk->tree)
        expect_abstract(walk, visit->node + 1);
    else if (visit->node != NO_NODE)
        expect_children(walk, visit);
    return true;
}

const char *walk_label(Walk *walk, Visit visit)
{
    if (walk->tree)
        return walk->tree->nodes[visit.node].label;
    if (visit.node == NO_NODE)
        return "ε";
    const Trace *trace = walk->trace;
    const Node *node = &trace->nodes[visit.node];
    if (node->token == NO_TOKEN)
        return grammar_label(trace->grammar, node->symbol);
    append_leaf_label(emptied(walk->leaf_label), trace->tokens, trace->grammar, node->token);
    return walk->leaf_label->str;
}

int walk_next_depth(const Walk *walk)
{
    return walk->pending_count > 0 ? walk->pending[walk->pending_count - 1].depth : 0;
}

void append_indent(GString *text, int depth)
{
    append_spaces(text, 2 * MIN(depth, DEEPEST_INDENT));
}
