#include "trace/difference.h"

#include <stdlib.h>

/* The use of a rule on some tokens. */
typedef struct {
    RuleId rule;
    TokenId first, end;
    NodeId node;
} Application;

/* Children come before their parents in this order. */
static NodeId node_from_below(const Trace *trace, int index)
{
    return method_is_top_down(trace->method) ? trace->node_count - 1 - index : index;
}

static int compare_uses(const Application *a, const Application *b)
{
    return a->rule != b->rule     ? a->rule - b->rule
           : a->first != b->first ? a->first - b->first
                                  : a->end - b->end;
}

static int compare_applications(const void *a, const void *b)
{
    int order = compare_uses(a, b);
    return order ? order : ((const Application *)a)->node - ((const Application *)b)->node;
}

/* One for each node, sorted. */
static Application *list_applications(const Trace *trace)
{
    Application *list = g_new0(Application, (gsize)trace->node_count);
    for (int i = 0; i < trace->node_count; i++) {
        NodeId id = node_from_below(trace, i);
        const Node *node = &trace->nodes[id];
        TokenId first = trace->steps[node->settled].lookahead;
        list[id] = (Application){node->rule, first, first + (node->rule == NO_RULE), id};
        if (node->child_count > 0) {
            list[id].first = list[trace_children(trace, id)[0]].first;
            list[id].end = list[trace_children(trace, id)[node->child_count - 1]].end;
        }
    }
    qsort(list, (size_t)trace->node_count, sizeof *list, compare_applications);
    return list;
}

Difference *trace_differences(const Trace *trace, const Trace *other)
{
    g_autofree Application *ours = list_applications(trace);
    g_autofree Application *theirs = list_applications(other);
    Difference *differences = g_new0(Difference, (gsize)trace->node_count);
    for (int i = 0, j = 0; i < trace->node_count;) {
        int order = j < other->node_count ? compare_uses(&ours[i], &theirs[j]) : -1;
        if (order < 0 && ours[i].rule != NO_RULE)
            differences[ours[i].node] = NODE_OWN;
        i += order <= 0;
        j += order >= 0;
    }
    for (int i = 0; i < trace->node_count; i++) {
        NodeId id = node_from_below(trace, i);
        for (int child = 0; child < trace->nodes[id].child_count; child++) {
            if (differences[id] == NODE_SHARED &&
                differences[trace_children(trace, id)[child]] != NODE_SHARED)
                differences[id] = NODE_ABOVE_OWN;
        }
    }
    return differences;
}

bool difference_skips(const Trace *trace, const Difference *differences, NodeId parent, NodeId node)
{
    if (parent == NO_NODE || trace->nodes[parent].child_count != 1 ||
        trace->nodes[node].child_count != 1)
        return false;
    NodeId child = trace_children(trace, node)[0];
    return trace->nodes[child].rule != NO_RULE && differences[parent] == differences[node] &&
           differences[child] == differences[node];
}
