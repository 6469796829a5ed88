#include "trace/gss.h"

#include "base/grow.h"
#include "trace/trees.h"

struct GssRecorder {
    Trace *trace;
    StackGraph *graph;
    Packer *packer;
    PackedForest *forest; /* the packer's */
    bool keeps_graph_only;
    int path_count;
    int entry_capacity, vertex_capacity, link_capacity, step_capacity, graph_step_capacity;
    int path_capacity, child_capacity, landing_capacity;
    NodeId *children; /* of the reduction in hand */

    /* The links that rest on entries at each position, as chains with the latest first. */
    LinkId *landings;
    LinkId *next_landing; /* for each link */

    GArray *contested; /* of NodeId: those that have gained a second reading */
};

void stack_graph_free(StackGraph *graph)
{
    if (!graph)
        return;
    g_free(graph->vertices);
    g_free(graph->links);
    g_free(graph->steps);
    g_free(graph->paths);
    g_free(graph);
}

bool gss_is_one_stack(const Trace *trace)
{
    for (StepId step = 0; step < trace->step_count; step++) {
        NodeId node = trace->steps[step].node;
        if (trace->graph->steps[step].from != step || (node != NO_NODE && node != step))
            return false;
    }
    return trace->entry_count == trace->step_count;
}

static EntryId add_entry(GssRecorder *recorder, StackEntry entry, TokenId position)
{
    Trace *trace = recorder->trace;
    GROW(trace->entries, recorder->entry_capacity, trace->entry_count + 1);
    GROW(recorder->graph->vertices, recorder->vertex_capacity, trace->entry_count + 1);
    trace->entries[trace->entry_count] = entry;
    recorder->graph->vertices[trace->entry_count] = (Vertex){position, NO_LINK};
    return trace->entry_count++;
}

GssRecorder *gss_recorder_new(const Grammar *grammar, const Tokens *tokens, bool shares_nodes)
{
    GssRecorder *recorder = g_new0(GssRecorder, 1);
    recorder->packer = packer_new();
    recorder->forest = packer_forest(recorder->packer);
    recorder->graph = g_new0(StackGraph, 1);
    recorder->graph->shares_nodes = shares_nodes;
    recorder->trace = g_new(Trace, 1);
    *recorder->trace = (Trace){
        .grammar = grammar,
        .tokens = tokens,
        .method = METHOD_GLR,
        .root = NO_NODE,
        .repeats_from = NO_STEP,
        .packed = recorder->forest,
        .graph = recorder->graph,
    };
    recorder->contested = g_array_new(FALSE, FALSE, sizeof(NodeId));
    recorder->landings = g_new(LinkId, (size_t)tokens->count + 1);
    for (TokenId position = 0; position <= tokens->count; position++)
        recorder->landings[position] = NO_LINK;
    GROW(recorder->graph->paths, recorder->path_capacity, 1);
    add_entry(recorder, (StackEntry){NO_ENTRY, END_MARKER, 0, NO_NODE, 0}, 0);
    return recorder;
}

void gss_recorder_free(GssRecorder *recorder)
{
    if (!recorder)
        return;
    if (recorder->trace)
        recorder->trace->packed = NULL;
    trace_free(recorder->trace);
    packer_free(recorder->packer);
    g_free(recorder->children);
    g_free(recorder->landings);
    g_free(recorder->next_landing);
    g_array_unref(recorder->contested);
    g_free(recorder);
}

void gss_keep_graph_only(GssRecorder *recorder)
{
    recorder->keeps_graph_only = true;
}

const Trace *gss_trace(const GssRecorder *recorder)
{
    return recorder->trace;
}

static void add_step(GssRecorder *recorder, Step step, GraphStep on_graph)
{
    Trace *trace = recorder->trace;
    GROW(trace->steps, recorder->step_capacity, trace->step_count + 1);
    GROW(recorder->graph->steps, recorder->graph_step_capacity, trace->step_count + 1);
    trace->steps[trace->step_count] = step;
    recorder->graph->steps[trace->step_count++] = on_graph;
}

/* Notes the path and the children on it, and returns the entry under it. */
static EntryId go_down(GssRecorder *recorder, const GraphMove *move, int length)
{
    StackGraph *graph = recorder->graph;
    GROW(graph->paths, recorder->path_capacity, recorder->path_count + length);
    GROW(recorder->children, recorder->child_capacity, length);
    EntryId entry = move->from;
    for (int i = 0; i < length; i++) {
        LinkId link = move->path ? move->path[i] : graph->vertices[entry].links;
        while (!move->path && graph->links[link].next != NO_LINK)
            link = graph->links[link].next;
        graph->paths[recorder->path_count++] = link;
        recorder->children[length - 1 - i] = graph->links[link].node;
        entry = graph->links[link].below;
    }
    return entry;
}

/* The link that has `wanted` on `below`; if there is none, `node` may get a node to share. */
static LinkId find_link(const GssRecorder *recorder, EntryId below, PackedNode wanted, NodeId *node)
{
    const StackGraph *graph = recorder->graph;
    for (LinkId id = recorder->landings[wanted.first]; id != NO_LINK;
         id = recorder->next_landing[id]) {
        const Link *link = &graph->links[id];
        if (graph->vertices[link->above].position != wanted.end)
            break;
        if (link->node == NO_NODE || recorder->forest->nodes[link->node].symbol != wanted.symbol)
            continue;
        if (link->below == below || graph->shares_nodes ||
            grammar_is_terminal(recorder->trace->grammar, wanted.symbol))
            *node = link->node;
        if (link->below == below)
            return id;
    }
    return NO_LINK;
}

static LinkId add_link(GssRecorder *recorder, EntryId above, EntryId below, NodeId node)
{
    StackGraph *graph = recorder->graph;
    LinkId id = graph->link_count++;
    GROW(graph->links, recorder->link_capacity, graph->link_count);
    GROW(recorder->next_landing, recorder->landing_capacity, graph->link_count);
    graph->links[id] = (Link){above, below, node, graph->vertices[above].links};
    graph->vertices[above].links = id;
    recorder->next_landing[id] = recorder->landings[graph->vertices[below].position];
    recorder->landings[graph->vertices[below].position] = id;
    return id;
}

static ReadingId add_reading(GssRecorder *recorder, NodeId node, RuleId rule)
{
    const Trace *trace = recorder->trace;
    const PackedForest *forest = recorder->forest;
    ReadingId before = forest->nodes[node].readings;
    ReadingId reading = packer_add_reading(recorder->packer, node, rule, recorder->children,
                                           trace->grammar->rules[rule].length, trace->step_count);
    if (before != NO_READING && reading != before && forest->readings[before].next == NO_READING)
        g_array_append_val(recorder->contested, node);
    return reading;
}

EntryId gss_push(GssRecorder *recorder, const GraphMove *move)
{
    Trace *trace = recorder->trace;
    StackGraph *graph = recorder->graph;
    const Rule *rule = move->rule == NO_RULE ? NULL : &trace->grammar->rules[move->rule];
    TokenId lookahead = graph->vertices[move->from].position;
    GraphStep on_graph = {move->from, NO_LINK, NO_READING, recorder->path_count};
    EntryId below = go_down(recorder, move, rule ? rule->length : 0);
    PackedNode wanted = {
        .symbol = rule ? rule->lhs : trace->tokens->items[lookahead].symbol,
        .first = graph->vertices[below].position,
        .end = rule ? lookahead : MIN(lookahead + 1, trace->tokens->count),
    };

    NodeId node = NO_NODE;
    if (!move->accepts)
        on_graph.link = find_link(recorder, below, wanted, &node);
    if (!move->accepts && node == NO_NODE)
        node = packer_add_node(recorder->packer, wanted.symbol, wanted.first, wanted.end);
    if (rule && !recorder->keeps_graph_only)
        on_graph.reading = add_reading(recorder, node, move->rule);
    if (on_graph.link == NO_LINK) {
        StackEntry entry = {below, wanted.symbol, move->state, node,
                            trace->entries[below].depth + 1};
        EntryId top = move->onto != NO_ENTRY ? move->onto : add_entry(recorder, entry, wanted.end);
        on_graph.link = add_link(recorder, top, below, node);
    }
    EntryId top = graph->links[on_graph.link].above;
    if (recorder->keeps_graph_only)
        recorder->path_count = on_graph.first_link;
    else
        add_step(recorder,
                 (Step){rule ? ACTION_REDUCE : ACTION_SHIFT, move->rule, lookahead, node, top,
                        move->settlement, move->remark},
                 on_graph);
    return top;
}

static void add_verdict(GssRecorder *recorder, ActionKind action, EntryId top,
                        Settlement settlement)
{
    TokenId lookahead = recorder->graph->vertices[top].position;
    add_step(recorder, (Step){action, NO_RULE, lookahead, NO_NODE, top, settlement, REMARK_NONE},
             (GraphStep){top, NO_LINK, NO_READING, recorder->path_count});
}

void gss_die(GssRecorder *recorder, EntryId top, Settlement settlement)
{
    add_verdict(recorder, ACTION_DIE, top, settlement);
}

/* Whether a reading contains its own node. Only nodes over the same tokens can lead back to it. */
static bool leads_back(const PackedForest *forest, ReadingId start, NodeId node)
{
    g_autoptr(GHashTable) seen = g_hash_table_new(NULL, NULL);
    g_autoptr(GArray) pending = g_array_new(FALSE, FALSE, sizeof(ReadingId));
    g_array_append_val(pending, start);
    for (guint next = 0; next < pending->len; next++) {
        ReadingId id = g_array_index(pending, ReadingId, next);
        for (int i = 0; i < forest->readings[id].child_count; i++) {
            PackedNode *child = &forest->nodes[reading_children(forest, id)[i]];
            if (child == &forest->nodes[node])
                return true;
            if (child->first != forest->nodes[node].first ||
                child->end != forest->nodes[node].end || !g_hash_table_add(seen, child))
                continue;
            for (ReadingId more = child->readings; more != NO_READING;
                 more = forest->readings[more].next)
                g_array_append_val(pending, more);
        }
    }
    return false;
}

/* As in Bison, a rule without %dprec neither wins nor loses. A reading that contains its own node
 * cannot win, since the node might be left with no finite tree. */
static void prefer_reading(GssRecorder *recorder, NodeId node)
{
    Trace *trace = recorder->trace;
    PackedForest *forest = recorder->forest;
    ReadingId best = NO_READING;
    int highest = 0;
    for (ReadingId id = forest->nodes[node].readings; id != NO_READING;
         id = forest->readings[id].next) {
        int rank = trace->grammar->rules[forest->readings[id].rule].dynamic_precedence;
        if (rank > highest && !leads_back(forest, id, node)) {
            best = id;
            highest = rank;
        }
    }
    bool any_lost = false;
    for (ReadingId id = forest->nodes[node].readings; id != NO_READING;
         id = forest->readings[id].next) {
        int rank = trace->grammar->rules[forest->readings[id].rule].dynamic_precedence;
        if (rank > 0 && rank < highest) {
            forest->readings[id].died = trace->step_count;
            any_lost = true;
        }
    }
    if (any_lost)
        add_step(recorder,
                 (Step){ACTION_PREFER, forest->readings[best].rule, forest->nodes[node].end, node,
                        trace->steps[trace->step_count - 1].top, SETTLED_NOTHING, REMARK_NONE},
                 (GraphStep){NO_ENTRY, NO_LINK, best, recorder->path_count});
}

void gss_prefer(GssRecorder *recorder)
{
    if (recorder->contested->len == 0)
        return;
    for (guint i = 0; i < recorder->contested->len; i++)
        prefer_reading(recorder, g_array_index(recorder->contested, NodeId, i));
    g_array_set_size(recorder->contested, 0);
}

Trace *gss_finish(GssRecorder *recorder, ActionKind action, EntryId top, Settlement settlement)
{
    add_verdict(recorder, action, top, settlement);
    Trace *trace = g_steal_pointer(&recorder->trace);
    const StackEntry *entry = &trace->entries[top];
    if (entry->node == NO_NODE && entry->depth > 0)
        entry = &trace->entries[entry->below];
    bool accepted = action == ACTION_ACCEPT;
    trace->outcome = accepted ? OUTCOME_ACCEPTED : OUTCOME_SYNTAX_ERROR;
    trace->packed = packer_finish(recorder->packer, accepted ? entry->node : NO_NODE);
    trace->trees = trees_count(trace->packed);
    trace_list_errors(trace);
    return trace;
}

void gss_rewind(GssRecorder *recorder, StepId step)
{
    Trace *trace = recorder->trace;
    StackGraph *graph = recorder->graph;
    if (step == trace->step_count)
        return;
    /* The step before is a shift, so the latest link and node are those that it made. */
    int link_count = step > 0 ? graph->steps[step - 1].link + 1 : 0;
    int node_count = step > 0 ? trace->steps[step - 1].node + 1 : 0;
    int reading_count = recorder->forest->reading_count;
    while (reading_count > 0 && recorder->forest->readings[reading_count - 1].born >= step)
        reading_count--;
    while (graph->link_count > link_count) {
        LinkId id = --graph->link_count;
        Vertex *above = &graph->vertices[graph->links[id].above];
        recorder->landings[graph->vertices[graph->links[id].below].position] =
            recorder->next_landing[id];
        above->links = graph->links[id].next;
        trace->entry_count -= above->links == NO_LINK;
    }
    packer_rewind(recorder->packer, node_count, reading_count);
    g_array_set_size(recorder->contested, 0);
    recorder->path_count = graph->steps[step].first_link;
    trace->step_count = step;
}
