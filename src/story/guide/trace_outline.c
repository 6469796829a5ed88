/* The steps of a trace, grouped by token and by subtree. */
#include "story/guide/trace_guide.h"
#include "story/parse/group_trail.h"

enum {
    DEEPEST_SECTION = 24,
    /* In a larger tree a recursive rule is a list, whose items stand side by side. */
    MOST_NODES_FULLY_NESTED = 100,
};

typedef struct {
    NodeId node, parent;
    int depth;
} Visit;

static void add_by_token(const TraceGuide *guide, GPtrArray *outlines)
{
    const Trace *trace = guide->trace;
    Outline *outline = outlines_add(outlines, wording_plain(guide->theme, "outline-tokens", NULL));
    for (StepId first = 0, last = 0; first < trace->step_count; first = ++last) {
        TokenId token = trace->steps[first].lookahead;
        while (last + 1 < trace->step_count && (trace->steps[last + 1].lookahead == token ||
                                                guide->shown_at[last + 1] == guide->shown_at[last]))
            last++;
        g_autoptr(Gloss) gloss = token_gloss(trace->grammar, trace->tokens, guide->theme, token);
        outline_add(outline, g_steal_pointer(&gloss->title), 0,
                    (StepRange){guide->shown_at[first], guide->shown_at[last]});
    }
}

/* The lower part of a chain of unit rules, or of a long list, stays in its parent's section. */
static bool has_section(const TraceGuide *guide, Visit visit)
{
    const Trace *trace = guide->trace;
    const Subtree *subtree = &guide->subtrees[visit.node];
    if (subtree->first_step < 0 || subtree->first_step >= subtree->last_step ||
        visit.depth > DEEPEST_SECTION)
        return false;
    if (visit.parent == NO_NODE)
        return true;
    const Node *parent = &trace->nodes[visit.parent];
    const NodeId *siblings = trace_children(trace, visit.parent);
    bool continues_list =
        trace->nodes[visit.node].symbol == parent->symbol &&
        (siblings[0] == visit.node || siblings[parent->child_count - 1] == visit.node);
    return parent->child_count > 1 &&
           !(continues_list && trace->node_count > MOST_NODES_FULLY_NESTED);
}

/* The root, or without one the trees on the last stack; the leftmost comes last. */
static GArray *first_visits(const Trace *trace)
{
    GArray *visits = g_array_new(FALSE, FALSE, sizeof(Visit));
    if (trace->root != NO_NODE)
        return g_array_append_vals(visits, &(Visit){trace->root, NO_NODE, 0}, 1);
    for (EntryId entry = trace_top_before(trace, trace->step_count); entry != NO_ENTRY;
         entry = trace->entries[entry].below) {
        if (trace->entries[entry].node != NO_NODE)
            g_array_append_vals(visits, &(Visit){trace->entries[entry].node, NO_NODE, 0}, 1);
    }
    return visits;
}

static void add_by_subtree(const TraceGuide *guide, GPtrArray *outlines)
{
    const Trace *trace = guide->trace;
    Outline *outline =
        outlines_add(outlines, wording_plain(guide->theme, "outline-subtrees", NULL));
    g_autoptr(GArray) pending = first_visits(trace);
    while (pending->len > 0) {
        Visit visit = g_array_index(pending, Visit, pending->len - 1);
        g_array_set_size(pending, pending->len - 1);
        const Subtree *subtree = &guide->subtrees[visit.node];
        if (has_section(guide, visit))
            outline_add(outline, trace_guide_node_title(guide, visit.node), visit.depth++,
                        (StepRange){guide->shown_at[subtree->first_step],
                                    guide->shown_at[subtree->last_step]});
        for (int i = trace->nodes[visit.node].child_count - 1; i >= 0; i--) {
            Visit child = {trace_children(trace, visit.node)[i], visit.node, visit.depth};
            g_array_append_val(pending, child);
        }
    }
}

static void add_by_group(const TraceGuide *guide, GPtrArray *outlines)
{
    const Trace *trace = guide->trace;
    if (trace->group_count == 0)
        return;
    Outline *outline = outlines_add(outlines, wording_plain(guide->theme, "outline-groups", NULL));
    g_autofree int *depths = g_new(int, (gsize)trace->group_count);
    for (GroupId id = 0; id < trace->group_count; id++) {
        const Group *group = &trace->groups[id];
        depths[id] = group->parent == NO_GROUP ? 0 : depths[group->parent] + 1;
        if (depths[id] <= DEEPEST_SECTION)
            outline_add(outline, group_title(group), depths[id],
                        (StepRange){guide->shown_at[group->first], guide->shown_at[group->last]});
    }
}

GPtrArray *trace_outlines(const TraceGuide *guide)
{
    GPtrArray *outlines = outlines_new();
    add_by_group(guide, outlines);
    add_by_token(guide, outlines);
    if (!guide->trace->graph)
        add_by_subtree(guide, outlines);
    return outlines;
}
