#include "report/tree_walk.h"

#include "report/printer.h"

static Walk walk_start(const Trace *trace, const AbstractTree *tree)
{
    return (Walk){trace, tree, 0, g_array_new(FALSE, FALSE, sizeof(Visit)), g_string_new(NULL)};
}

Walk walk_parse_tree(const Trace *trace)
{
    Walk walk = walk_start(trace, NULL);
    g_autoptr(GArray) roots = trace_roots(trace);
    walk.root_count = (int)roots->len;
    for (int i = walk.root_count - 1; i >= 0; i--) {
        Visit root = {g_array_index(roots, NodeId, i), NO_NODE, 0, true, false};
        g_array_append_val(walk.pending, root);
    }
    return walk;
}

static void expect_abstract(Walk *walk, AbstractId id)
{
    if (id == walk->tree->count)
        return;
    const AbstractNode *nodes = walk->tree->nodes;
    AbstractId parent = nodes[id].parent;
    bool last = parent == NO_ABSTRACT || nodes[id].end == nodes[parent].end;
    Visit visit = {id, parent, nodes[id].depth, last, false};
    g_array_append_val(walk->pending, visit);
}

Walk walk_abstract_tree(const AbstractTree *tree)
{
    Walk walk = walk_start(NULL, tree);
    walk.root_count = tree->root_count;
    expect_abstract(&walk, 0);
    return walk;
}

void walk_finish(Walk *walk)
{
    g_array_unref(walk->pending);
    g_string_free(walk->label, TRUE);
}

static void label_node(Walk *walk, const Node *node)
{
    const Trace *trace = walk->trace;
    g_string_assign(walk->label, grammar_label(trace->grammar, node->symbol));
    if (node->token == NO_TOKEN)
        return;
    g_autofree char *text = tokens_label(trace->tokens, trace->grammar, node->token);
    if (!g_str_equal(text, walk->label->str))
        g_string_append(g_string_append(walk->label, ": "), text);
}

static void visit_parse_node(Walk *walk, Visit *visit)
{
    const Node *node = &walk->trace->nodes[visit->node];
    visit->is_input = grammar_is_terminal(walk->trace->grammar, node->symbol);
    label_node(walk, node);
    Visit child = {NO_NODE, visit->node, visit->depth + 1, true, false};
    if (node->rule != NO_RULE && node->child_count == 0)
        g_array_append_val(walk->pending, child);
    for (int i = node->child_count - 1; i >= 0; i--) {
        child.node = trace_children(walk->trace, visit->node)[i];
        g_array_append_val(walk->pending, child);
        child.last = false;
    }
}

bool walk_next(Walk *walk, Visit *visit)
{
    if (walk->pending->len == 0)
        return false;
    *visit = g_array_index(walk->pending, Visit, walk->pending->len - 1);
    g_array_set_size(walk->pending, walk->pending->len - 1);
    if (walk->tree) {
        g_string_assign(walk->label, walk->tree->nodes[visit->node].label);
        expect_abstract(walk, visit->node + 1);
    } else if (visit->node == NO_NODE) {
        g_string_assign(walk->label, "ε");
    } else {
        visit_parse_node(walk, visit);
    }
    return true;
}

int walk_next_depth(const Walk *walk)
{
    guint count = walk->pending->len;
    return count > 0 ? g_array_index(walk->pending, Visit, count - 1).depth : 0;
}

void append_indent(GString *text, int depth)
{
    size_t length = 2 * (size_t)MIN(depth, DEEPEST_INDENT);
    memset(append_room(text, length), ' ', length);
}
