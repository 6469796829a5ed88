/* Takes a GLR parser from token to token and to its verdict, starting afresh where it must. */
#include "parse/glr.h"

#include "base/limits.h"
#include "parse/glr_parts.h"
#include "parse/machine.h"

/* Past this effort, the rest of the input is first run through without a record, which is quick and
 * small, to see whether it stays within the limit. */
enum { EFFORT_WORTH_A_SURVEY = LIMIT_GLR_WORK / 20 };

/* Likewise past these steps, by the table's own parser, which makes the moves of one stack. */
enum { STEPS_WORTH_A_COUNT = LIMIT_STEPS / 10 };

/* What a run has learnt, for the next to start afresh with. */
typedef struct {
    bool shares_nodes;
    bool is_surveyed;
    bool is_counted;
} Approach;

static bool goes_on(const Engine *engine, const Top *top)
{
    return top->cell.action.kind != ACTION_ERROR && !stays_at_token(engine, top->cell.action);
}

static const Top *first_survivor(const Engine *engine)
{
    for (int i = 0; i < engine->top_count; i++) {
        if (goes_on(engine, &engine->tops[i]))
            return &engine->tops[i];
    }
    return NULL;
}

/* Precedence may allow a reading on one stack and forbid it on another. Then the stacks cannot
 * share the node, which shows as a link that was reached in fewer ways than its node has readings.
 */
static bool sharing_is_exact(const Engine *engine, StepId first_step, LinkId first_link)
{
    const StackGraph *graph = engine->graph;
    if (engine->trace->step_count - first_step < 2)
        return true;
    g_autofree int *ways = g_new0(int, (size_t)(graph->link_count - first_link));
    for (StepId step = first_step; step < engine->trace->step_count; step++)
        ways[graph->steps[step].link - first_link]++;
    for (LinkId link = first_link; link < graph->link_count; link++) {
        if (ways[link - first_link] <
            packed_reading_count(engine->trace->packed, graph->links[link].node, NEVER - 1))
            return false;
    }
    return true;
}

/* All the dead ends but `spared`. */
static void drop_dead_ends(Engine *engine, const Top *spared)
{
    for (const Top *top = engine->tops; top < engine->tops + engine->top_count; top++) {
        if (top->cell.action.kind == ACTION_ERROR && top != spared)
            gss_die(engine->recorder, top->entry, top->cell.settlement);
    }
}

static Trace *accept(Engine *engine, const Top *top)
{
    if (top->cell.action.kind == ACTION_ACCEPT)
        return gss_finish(engine->recorder, ACTION_ACCEPT, top->entry, top->cell.settlement);
    return gss_finish(engine->recorder, ACTION_ACCEPT, engine_shift(engine, top, NO_ENTRY),
                      SETTLED_NOTHING);
}

static bool can_shift(const Engine *engine)
{
    for (int i = 0; i < engine->top_count; i++) {
        ActionKind kind = engine->tops[i].cell.action.kind;
        if (kind == ACTION_SHIFT || kind == ACTION_ACCEPT)
            return true;
    }
    return false;
}

/* Tries each terminal in the place of the offending token, and then that token again. */
static Trace *reject(Engine *engine, StepId first_step, GError **error)
{
    const Grammar *grammar = engine->grammar;
    SymbolId offender = engine->lookahead;
    g_autofree SymbolId *expected = g_new(SymbolId, (size_t)grammar->terminal_column_count);
    int count = 0;
    for (int i = 0; i <= grammar->terminal_column_count; i++) {
        SymbolId terminal = i < grammar->terminal_column_count ? grammar->columns[i] : offender;
        gss_rewind(engine->recorder, first_step);
        if (!engine_reduce_all(engine, terminal, error))
            return NULL;
        if (terminal != grammar->error_token && terminal != offender && can_shift(engine))
            expected[count++] = terminal;
    }
    const Top *last = &engine->tops[engine->top_count - 1];
    for (const Top *top = engine->tops; top < engine->tops + engine->top_count; top++) {
        if (top->cell.action.kind == ACTION_ERROR)
            last = top;
    }
    drop_dead_ends(engine, last);
    bool is_dead_end = last->cell.action.kind == ACTION_ERROR;
    Trace *trace = gss_finish(engine->recorder, ACTION_ERROR, last->entry,
                              is_dead_end ? last->cell.settlement : SETTLED_NOTHING);
    trace->errors[0].expected = g_steal_pointer(&expected);
    trace->errors[0].expected_count = count;
    return trace;
}

static bool uses_precedence(const Grammar *grammar)
{
    for (RuleId rule = 0; rule < grammar->rule_count; rule++) {
        if (grammar->rules[rule].precedence_symbol != NO_SYMBOL)
            return true;
    }
    return false;
}

/* Goes on from the reductions at a token to the verdict, for the sake of the limits alone. */
static void survey(Engine *engine, const Tokens *tokens, GError **error)
{
    gss_keep_graph_only(engine->recorder);
    while (engine->lookahead != END_MARKER && first_survivor(engine)) {
        engine_shift_all(engine);
        if (!engine_reduce_all(engine, tokens->items[engine->position].symbol, error))
            return;
    }
}

static bool one_stack_is_within_limit(const Analysis *analysis, const Tokens *tokens,
                                      GError **error)
{
    g_autoptr(Machine) machine = machine_new(analysis);
    for (TokenId token = 0; machine_within_limit(machine, error);) {
        ActionKind action = machine_move(machine, tokens->items[token].symbol).action;
        if (action != ACTION_SHIFT && action != ACTION_REDUCE)
            return true;
        token += action == ACTION_SHIFT && token < tokens->count;
    }
    return false;
}

/* Returns NULL without an error if it has changed the approach. */
static Trace *run(const Analysis *analysis, const Tokens *tokens, Approach *approach,
                  GError **error)
{
    g_auto(Engine) engine = engine_start(analysis, tokens, approach->shares_nodes);
    bool is_doubtful = approach->shares_nodes && uses_precedence(analysis->grammar) &&
                       table_conflicts(analysis->table).cells > 0;
    for (;; engine_shift_all(&engine)) {
        StepId first_step = engine.trace->step_count;
        LinkId first_link = engine.graph->link_count;
        if (!engine_reduce_all(&engine, tokens->items[engine.position].symbol, error))
            return NULL;
        const Top *survivor = first_survivor(&engine);
        if (!survivor)
            return reject(&engine, first_step, error);
        if (is_doubtful && !sharing_is_exact(&engine, first_step, first_link)) {
            approach->shares_nodes = false;
            return NULL;
        }
        if (engine.effort > EFFORT_WORTH_A_SURVEY && !approach->is_surveyed) {
            approach->is_surveyed = true;
            survey(&engine, tokens, error);
            return NULL;
        }
        if (engine.trace->step_count > STEPS_WORTH_A_COUNT && !approach->is_counted) {
            approach->is_counted = true;
            if (!one_stack_is_within_limit(analysis, tokens, error))
                return NULL;
        }
        gss_prefer(engine.recorder);
        drop_dead_ends(&engine, NULL);
        if (engine.lookahead == END_MARKER)
            return accept(&engine, survivor);
    }
}

Trace *glr_run(const Analysis *analysis, const Tokens *tokens, GError **error)
{
    GError *failure = NULL;
    Trace *trace = NULL;
    for (Approach approach = {.shares_nodes = true}; !trace && !failure;)
        trace = run(analysis, tokens, &approach, &failure);
    if (failure)
        g_propagate_error(error, failure);
    return trace;
}
