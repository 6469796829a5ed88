#include "trace/trace.h"

#include "trace/chart.h"
#include "trace/descent.h"
#include "trace/gss.h"
#include "trace/log.h"
#include "trace/recorder.h"

void recorder_push(Recorder *recorder, SymbolId symbol, StateId state, NodeId node)
{
    Trace *trace = recorder->trace;
    int depth = recorder->top == NO_ENTRY ? 0 : trace->entries[recorder->top].depth + 1;
    trace->entries[trace->entry_count] = (StackEntry){recorder->top, symbol, state, node, depth};
    recorder->top = trace->entry_count++;
}

NodeId recorder_pop(Recorder *recorder)
{
    const StackEntry *entry = &recorder->trace->entries[recorder->top];
    recorder->top = entry->below;
    return entry->node;
}

NodeId recorder_add_node(Trace *trace, SymbolId symbol, StepId born)
{
    trace->nodes[trace->node_count] = (Node){symbol, NO_RULE, NO_TOKEN, 0, 0, born, NEVER, NEVER};
    return trace->node_count++;
}

/* The end marker is never used up: a grammar may name it in its own rules. */
static void advance(Recorder *recorder)
{
    recorder->lookahead = MIN(recorder->lookahead + 1, recorder->trace->tokens->count);
}

NodeId recorder_give_token(Recorder *recorder, NodeId node)
{
    Trace *trace = recorder->trace;
    trace->nodes[node].token = recorder->lookahead;
    trace->nodes[node].settled = trace->step_count;
    advance(recorder);
    return node;
}

NodeId *recorder_give_rule(Recorder *recorder, NodeId id, RuleId rule)
{
    Trace *trace = recorder->trace;
    Node *node = &trace->nodes[id];
    node->rule = rule;
    node->settled = trace->step_count;
    node->first_child = recorder->child_count;
    node->child_count = trace->grammar->rules[rule].length;
    recorder->child_count += node->child_count;
    return trace->children + node->first_child;
}

static NodeId shift(Recorder *recorder, StateId state, bool before_accept)
{
    Trace *trace = recorder->trace;
    SymbolId symbol = trace->tokens->items[recorder->lookahead].symbol;
    NodeId node =
        before_accept && symbol == END_MARKER
            ? NO_NODE
            : recorder_give_token(recorder, recorder_add_node(trace, symbol, trace->step_count));
    recorder_push(recorder, symbol, state, node);
    return node;
}

static NodeId reduce(Recorder *recorder, Move move)
{
    Trace *trace = recorder->trace;
    const Rule *rule = &trace->grammar->rules[move.rule];
    NodeId node = recorder_add_node(trace, rule->lhs, trace->step_count);
    NodeId *children = recorder_give_rule(recorder, node, move.rule);
    for (int i = rule->length - 1; i >= 0; i--)
        children[i] = recorder_pop(recorder);
    recorder_push(recorder, rule->lhs, move.state, node);
    return node;
}

static NodeId predict(Recorder *recorder, RuleId id)
{
    Trace *trace = recorder->trace;
    const Rule *rule = &trace->grammar->rules[id];
    NodeId node = recorder_pop(recorder);
    NodeId *children = recorder_give_rule(recorder, node, id);
    for (int i = 0; i < rule->length; i++)
        children[i] = recorder_add_node(trace, rule->rhs[i], trace->step_count);
    for (int i = rule->length - 1; i >= 0; i--)
        recorder_push(recorder, rule->rhs[i], NO_STATE, children[i]);
    return node;
}

static NodeId shift_error(Recorder *recorder, StateId state)
{
    Trace *trace = recorder->trace;
    NodeId node = recorder_add_node(trace, trace->grammar->error_token, trace->step_count);
    trace->nodes[node].settled = trace->step_count;
    recorder_push(recorder, trace->grammar->error_token, state, node);
    return node;
}

static void throw_away_token(Trace *trace, TokenId token)
{
    if (!trace->thrown_at) {
        trace->thrown_at = g_new(StepId, (size_t)trace->tokens->count + 1);
        for (TokenId each = 0; each <= trace->tokens->count; each++)
            trace->thrown_at[each] = NEVER;
    }
    if (token < trace->tokens->count)
        trace->thrown_at[token] = trace->step_count;
}

static void discard(Recorder *recorder)
{
    throw_away_token(recorder->trace, recorder->lookahead);
    advance(recorder);
}

static NodeId throw_away_top(Recorder *recorder)
{
    Trace *trace = recorder->trace;
    NodeId top = recorder_pop(recorder);
    g_autoptr(GArray) doomed = g_array_new(FALSE, FALSE, sizeof(NodeId));
    g_array_append_val(doomed, top);
    for (guint i = 0; i < doomed->len; i++) {
        NodeId node = g_array_index(doomed, NodeId, i);
        trace->nodes[node].died = trace->step_count;
        if (trace->nodes[node].token != NO_TOKEN)
            throw_away_token(trace, trace->nodes[node].token);
        g_array_append_vals(doomed, trace_children(trace, node),
                            (guint)trace->nodes[node].child_count);
    }
    return top;
}

static void record(Recorder *recorder, Move move, bool before_accept)
{
    Step step = {move.action, move.rule,       recorder->lookahead, NO_NODE,
                 NO_ENTRY,    move.settlement, move.remark};
    if (move.action == ACTION_SHIFT)
        step.node = shift(recorder, move.state, before_accept);
    else if (move.action == ACTION_REDUCE)
        step.node = reduce(recorder, move);
    else if (move.action == ACTION_PREDICT)
        step.node = predict(recorder, move.rule);
    else if (move.action == ACTION_MATCH)
        step.node = recorder_give_token(recorder, recorder_pop(recorder));
    else if (move.action == ACTION_POP)
        step.node = throw_away_top(recorder);
    else if (move.action == ACTION_SHIFT_ERROR)
        step.node = shift_error(recorder, move.state);
    else if (move.action == ACTION_DISCARD)
        discard(recorder);
    step.top = recorder->top;
    recorder->trace->steps[recorder->trace->step_count++] = step;
}

static void allocate(Trace *trace, const Move *moves, int count)
{
    size_t children = 0;
    for (int i = 0; i < count; i++) {
        if (moves[i].rule != NO_RULE)
            children += (size_t)trace->grammar->rules[moves[i].rule].length;
    }
    size_t nodes = method_is_top_down(trace->method) ? children + 1 : (size_t)count;
    trace->steps = g_new(Step, (size_t)count);
    trace->nodes = g_new0(Node, nodes);
    trace->children = g_new0(NodeId, children + 1);
    trace->entries = g_new0(StackEntry, nodes + 1);
}

Trace *trace_new(const Grammar *grammar, const Tokens *tokens, Method method, const Move *moves,
                 int count)
{
    bool accepted = moves[count - 1].action == ACTION_ACCEPT;
    Trace *trace = g_new(Trace, 1);
    *trace = (Trace){
        .grammar = grammar,
        .tokens = tokens,
        .method = method,
        .outcome = accepted ? OUTCOME_ACCEPTED : OUTCOME_SYNTAX_ERROR,
        .root = NO_NODE,
        .repeats_from = NO_STEP,
    };
    allocate(trace, moves, count);

    Recorder recorder = {.trace = trace, .top = NO_ENTRY};
    recorder_push(&recorder, END_MARKER, method_is_top_down(method) ? NO_STATE : 0, NO_NODE);
    if (method_is_top_down(method)) {
        trace->root = recorder_add_node(trace, grammar->start, NO_STEP);
        recorder_push(&recorder, grammar->start, NO_STATE, trace->root);
    }
    trace->first_top = recorder.top;

    for (int i = 0; i < count; i++)
        record(&recorder, moves[i], accepted && i == count - 2);
    if (accepted && !method_is_top_down(method))
        trace->root = trace->node_count - 1;
    if (moves[count - 1].action == ACTION_STOP)
        trace->outcome = OUTCOME_STOPPED;
    trace_list_errors(trace);
    if (accepted && trace->error_count > 0)
        trace->outcome = OUTCOME_RECOVERED;
    return trace;
}

static void log_free(TraceLog *log)
{
    if (!log)
        return;
    g_free(log->parser);
    g_free(log->own_states);
    g_free(log->values);
    g_string_chunk_free(log->texts);
    g_free(log);
}

void trace_free(Trace *trace)
{
    if (!trace)
        return;
    if (!trace->is_borrowed) {
        g_free(trace->steps);
        g_free(trace->children);
        g_free(trace->entries);
    }
    g_free(trace->nodes);
    for (int i = 0; i < trace->error_count; i++)
        g_free(trace->errors[i].expected);
    g_free(trace->errors);
    g_free(trace->thrown_at);
    g_clear_pointer(&trace->steered, g_array_unref);
    g_free(trace->ancestry);
    chart_free(trace->chart);
    g_free(trace->groups);
    log_free(trace->log);
    stack_graph_free(trace->graph);
    packed_forest_free(trace->packed);
    g_free(trace->trees);
    trace_free(trace->tree);
    g_free(trace);
}

void trace_list_errors(Trace *trace)
{
    GArray *errors = g_array_new(FALSE, FALSE, sizeof(ParseError));
    const Source *source = trace->tokens->source;
    Position position = {1, 1};
    uint32_t reached = 0;
    for (StepId id = 0; id < trace->step_count; id++) {
        const Step *step = &trace->steps[id];
        if (step->action != ACTION_ERROR || step->remark == REMARK_QUIET)
            continue;
        uint32_t offset = trace->tokens->items[step->lookahead].span.offset;
        position = offset >= reached ? source_advance(source, position, reached, offset)
                                     : source_position(source, offset);
        reached = offset;
        ParseError error = {
            id, step->lookahead, position, step->settlement != SETTLED_NOTHING, NULL, 0};
        g_array_append_val(errors, error);
    }
    trace->error_count = (int)errors->len;
    trace->errors = (void *)g_array_free(errors, FALSE);
}

bool trace_has_recovery(const Trace *trace)
{
    for (StepId step = 0; step < trace->step_count && !trace->ancestry; step++) {
        ActionKind action = trace->steps[step].action;
        if (action == ACTION_POP || action == ACTION_SHIFT_ERROR || action == ACTION_DISCARD ||
            action == ACTION_GIVE_UP)
            return true;
    }
    return false;
}

NodeId trace_node_in_tree(const Trace *trace, StepId step)
{
    NodeId node = trace->graph ? NO_NODE : trace->steps[step].node;
    return trace->ancestry && node != NO_NODE ? trace->ancestry[node].in_tree : node;
}

bool trace_ran_out_of_input(const Trace *trace)
{
    return trace->entries[trace_top_before(trace, trace->step_count)].depth > 0;
}

GroupId trace_group_at(const Trace *trace, StepId step)
{
    GroupId latest = NO_GROUP; /* to begin by this step */
    for (GroupId high = trace->group_count - 1; latest < high;) {
        GroupId middle = (latest + high + 1) / 2;
        if (trace->groups[middle].first <= step)
            latest = middle;
        else
            high = middle - 1;
    }
    while (latest != NO_GROUP && trace->groups[latest].last < step)
        latest = trace->groups[latest].parent;
    return latest;
}

const char *remark_key(Remark remark)
{
    static const char *const KEYS[REMARK_COUNT] = {
        [REMARK_DEFAULT] = "default",   [REMARK_QUIET] = "quiet",
        [REMARK_CLEARED] = "yyclearin", [REMARK_RAISED] = "raised",
        [REMARK_CHOICE] = "choice",     [REMARK_UNLOGGED] = "unlogged",
        [REMARK_ABORTED] = "yyabort",   [REMARK_ACCEPTED] = "yyaccept",
    };
    return KEYS[remark];
}

const char *loop_key(Outcome outcome)
{
    static const char *const KEYS[OUTCOME_COUNT] = {
        [OUTCOME_LEFT_RECURSION] = "left_recursion",
        [OUTCOME_ENDLESS_REDUCTIONS] = "endless_reductions",
        [OUTCOME_ENDLESS_RECOVERY] = "endless_recovery",
    };
    return KEYS[outcome];
}

int trace_errors_until(const Trace *trace, StepId step)
{
    int low = 0;
    for (int high = trace->error_count; low < high;) {
        int middle = (low + high) / 2;
        if (trace->errors[middle].step <= step)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

const ParseError *trace_error_at(const Trace *trace, StepId step)
{
    int count = trace_errors_until(trace, step);
    return count > 0 && trace->errors[count - 1].step == step ? &trace->errors[count - 1] : NULL;
}

GArray *trace_roots(const Trace *trace)
{
    GArray *roots = g_array_new(FALSE, FALSE, sizeof(NodeId));
    if (trace->root != NO_NODE)
        return g_array_append_val(roots, trace->root);
    const StackEntry *entry = &trace->entries[trace_top_before(trace, trace->step_count)];
    g_array_set_size(roots, (guint)entry->depth);
    for (; entry->depth > 0; entry = &trace->entries[entry->below])
        g_array_index(roots, NodeId, entry->depth - 1) = entry->node;
    return roots;
}

EntryId trace_acting_top(const Trace *trace, StepId step)
{
    EntryId from = trace->graph ? trace->graph->steps[step].from : NO_ENTRY;
    return from != NO_ENTRY ? from : trace_top_before(trace, step);
}

EntryId trace_uncovered(const Trace *trace, StepId step)
{
    return trace->graph ? trace->graph->links[trace->graph->steps[step].link].below
                        : trace->entries[trace->steps[step].top].below;
}
