#include "trace/descent.h"

#include "base/grow.h"
#include "trace/recorder.h"

typedef struct {
    Recorder base;
    int node_capacity, ancestry_capacity, entry_capacity, child_capacity;
    NodeId call;     /* the running procedure's node; NO_NODE outside the start symbol's */
    int position;    /* of its next child */
    GArray *trail;   /* of StepId: the predictions and matches that stand */
    GArray *choices; /* of guint: the places in the trail of predictions that have alternatives */
} Descent;

static NodeId *place_of(Trace *trace, NodeId parent, int position)
{
    return parent == NO_NODE ? &trace->root
                             : &trace->children[trace->nodes[parent].first_child + position];
}

/* `ancestry.place` is NO_NODE for a node that replaces none. */
static void add_node(Descent *descent, SymbolId symbol, StepId born, Ancestry ancestry)
{
    Trace *trace = descent->base.trace;
    GROW(trace->nodes, descent->node_capacity, trace->node_count + 1);
    GROW(trace->ancestry, descent->ancestry_capacity, trace->node_count + 1);
    NodeId node = recorder_add_node(trace, symbol, born);
    ancestry.place = ancestry.place == NO_NODE ? node : ancestry.place;
    trace->ancestry[node] = ancestry;
    *place_of(trace, ancestry.parent, ancestry.position) = node;
}

static void push_call(Descent *descent, NodeId node)
{
    Trace *trace = descent->base.trace;
    GROW(trace->entries, descent->entry_capacity, trace->entry_count + 1);
    recorder_push(&descent->base, node == NO_NODE ? END_MARKER : trace->nodes[node].symbol,
                  NO_STATE, node);
}

/* NO_NODE once the start symbol's procedure has returned. */
static NodeId next_node(const Descent *descent)
{
    if (descent->call == NO_NODE && descent->position > 0)
        return NO_NODE;
    return *place_of(descent->base.trace, descent->call, descent->position);
}

static NodeId predict(Descent *descent, Move move)
{
    Trace *trace = descent->base.trace;
    const Rule *rule = &trace->grammar->rules[move.rule];
    NodeId node = next_node(descent);
    GROW(trace->children, descent->child_capacity, descent->base.child_count + rule->length + 1);
    recorder_give_rule(&descent->base, node, move.rule);
    for (int i = 0; i < rule->length; i++)
        add_node(descent, rule->rhs[i], trace->step_count, (Ancestry){node, i, NO_NODE, NO_NODE});
    push_call(descent, node);
    descent->call = node;
    descent->position = 0;
    if (move.remark == REMARK_CHOICE)
        g_array_append_val(descent->choices, descent->trail->len);
    return node;
}

static NodeId match(Descent *descent)
{
    NodeId node = recorder_give_token(&descent->base, next_node(descent));
    descent->position++;
    return node;
}

static NodeId leave(Descent *descent)
{
    NodeId node = recorder_pop(&descent->base);
    descent->call = descent->base.trace->ancestry[node].parent;
    descent->position = descent->base.trace->ancestry[node].position + 1;
    return node;
}

static void undo(Descent *descent, NodeId node, StepId choice)
{
    Trace *trace = descent->base.trace;
    trace->nodes[node].died = trace->step_count;
    for (int i = 0; i < trace->nodes[node].child_count; i++)
        trace->nodes[trace_children(trace, node)[i]].died = trace->step_count;
    Ancestry ancestry = trace->ancestry[node];
    ancestry.in_tree = NO_NODE;
    if (ancestry.parent == NO_NODE || trace->nodes[ancestry.parent].settled < choice)
        add_node(descent, trace->nodes[node].symbol, trace->step_count, ancestry);
}

static NodeId backtrack(Descent *descent)
{
    Trace *trace = descent->base.trace;
    guint kept = g_array_index(descent->choices, guint, descent->choices->len - 1);
    g_array_set_size(descent->choices, descent->choices->len - 1);
    StepId choice = g_array_index(descent->trail, StepId, kept);
    for (guint i = kept; i < descent->trail->len; i++)
        undo(descent, trace->steps[g_array_index(descent->trail, StepId, i)].node, choice);
    g_array_set_size(descent->trail, kept);

    NodeId node = trace->steps[choice].node;
    descent->base.top = trace_top_before(trace, choice);
    descent->base.lookahead = trace->steps[choice].lookahead;
    descent->call = trace->ancestry[node].parent;
    descent->position = trace->ancestry[node].position;
    return node;
}

static NodeId stop(Descent *descent)
{
    const Trace *trace = descent->base.trace;
    NodeId node = next_node(descent);
    if (node != NO_NODE && !grammar_is_terminal(trace->grammar, trace->nodes[node].symbol))
        push_call(descent, node);
    return node;
}

/* Makes the attempt under way the trace's tree, as a predictive parser would have found it. */
static void keep_attempt(Descent *descent, ActionKind ending)
{
    Trace *trace = descent->base.trace;
    const StepId *trail = (const StepId *)descent->trail->data;
    int count = (int)descent->trail->len;
    g_autofree Move *moves = g_new(Move, (gsize)count + 1);
    for (int i = 0; i < count; i++) {
        moves[i] = plain_move(trace->steps[trail[i]].action);
        moves[i].rule = trace->steps[trail[i]].rule;
    }
    moves[count] = plain_move(ending);
    trace->tree = trace_new(trace->grammar, trace->tokens, METHOD_RD, moves, count + 1);
    for (int i = 0; i < count; i++)
        trace->ancestry[trace->steps[trail[i]].node].in_tree = trace->tree->steps[i].node;
}

static void record(Descent *descent, Move move)
{
    Trace *trace = descent->base.trace;
    Step step = {move.action,     move.rule,  descent->base.lookahead, NO_NODE, NO_ENTRY,
                 SETTLED_NOTHING, move.remark};
    if (move.action == ACTION_PREDICT || move.action == ACTION_MATCH) {
        step.node = move.action == ACTION_PREDICT ? predict(descent, move) : match(descent);
        g_array_append_val(descent->trail, trace->step_count);
    } else if (move.action == ACTION_RETURN) {
        step.node = leave(descent);
    } else if (move.action == ACTION_BACKTRACK) {
        step.node = backtrack(descent);
        step.lookahead = descent->base.lookahead;
    } else if (move.action == ACTION_ERROR) {
        step.node = stop(descent);
    }
    if (move.action == ACTION_ACCEPT ||
        (move.action == ACTION_ERROR && move.remark != REMARK_QUIET))
        keep_attempt(descent, move.action);
    step.top = descent->base.top;
    trace->steps[trace->step_count++] = step;
}

/* A call that fails inside a call of the same procedure at the same token is left recursion. */
static void find_left_recursion(Trace *trace)
{
    const Step *last = &trace->steps[trace->step_count - 1];
    if (last->node == NO_NODE)
        return;
    for (NodeId call = trace->ancestry[last->node].parent;
         call != NO_NODE && trace->steps[trace->nodes[call].settled].lookahead == last->lookahead;
         call = trace->ancestry[call].parent) {
        if (trace->nodes[call].symbol != trace->nodes[last->node].symbol)
            continue;
        trace->outcome = trace->tree->outcome = OUTCOME_LEFT_RECURSION;
        trace->repeats_from = trace->nodes[call].settled;
        trace->tree->repeats_from = trace->tree->nodes[trace->ancestry[call].in_tree].settled;
    }
}

static void conclude(Trace *trace)
{
    trace_list_errors(trace);
    Step *last = &trace->steps[trace->step_count - 1];
    trace->outcome = last->action == ACTION_ACCEPT ? OUTCOME_ACCEPTED : OUTCOME_SYNTAX_ERROR;
    if (last->action == ACTION_ERROR)
        find_left_recursion(trace);
    if (last->action == ACTION_GIVE_UP) {
        *last = trace->steps[trace->errors[0].step];
        last->action = ACTION_GIVE_UP;
    }
}

Trace *descent_trace_new(const Grammar *grammar, const Tokens *tokens, const Move *moves, int count)
{
    Trace *trace = g_new(Trace, 1);
    *trace = (Trace){
        .grammar = grammar,
        .tokens = tokens,
        .method = METHOD_RD,
        .steps = g_new0(Step, (gsize)count),
        .repeats_from = NO_STEP,
    };
    g_autoptr(GArray) trail = g_array_new(FALSE, FALSE, sizeof(StepId));
    g_autoptr(GArray) choices = g_array_new(FALSE, FALSE, sizeof(guint));
    Descent descent = {.base = {.trace = trace, .top = NO_ENTRY},
                       .call = NO_NODE,
                       .trail = trail,
                       .choices = choices};
    GROW(trace->children, descent.child_capacity, 1);
    add_node(&descent, grammar->start, NO_STEP, (Ancestry){NO_NODE, 0, NO_NODE, NO_NODE});
    push_call(&descent, NO_NODE);
    trace->first_top = descent.base.top;
    for (int i = 0; i < count; i++)
        record(&descent, moves[i]);
    conclude(trace);
    return trace;
}
