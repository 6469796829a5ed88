#include "replay/fit.h"

#include "trace/gss.h"

typedef struct {
    Trace *trace;
    const Analysis *analysis;
    StateId *own;
} Judge;

/* Under the Dragon book's numbering no state lies past the end marker, so the last one stays. */
static void find_own_states(Judge *judge)
{
    const Trace *trace = judge->trace;
    const Automaton *automaton = judge->analysis->automaton;
    for (EntryId id = 0; id < trace->entry_count; id++) {
        const StackEntry *entry = &trace->entries[id];
        StateId below = id > 0 ? judge->own[entry->below] : NO_STATE;
        if (below == NO_STATE)
            judge->own[id] = id == 0 && automaton ? 0 : NO_STATE;
        else if (entry->node == NO_NODE && trace->grammar->numbering == NUMBERING_DRAGON)
            judge->own[id] = below;
        else
            judge->own[id] = automaton_goto(automaton, below, entry->symbol);
    }
}

/* A generator may give two of our states one number, as lemon does for A|B. In a parser of unknown
 * make, that shows that its states are of another kind. */
static Fit fit_of_states(const Judge *judge)
{
    const Trace *trace = judge->trace;
    g_autoptr(GHashTable) partners = g_hash_table_new(NULL, NULL);
    bool same = true;
    for (EntryId id = 0; id < trace->entry_count && judge->analysis->automaton; id++) {
        StateId logged = trace->entries[id].state;
        void *own = GINT_TO_POINTER(judge->own[id] + 1);
        void *partner = g_hash_table_lookup(partners, GINT_TO_POINTER(logged));
        if (!own || (partner && partner != own && !trace->log->names_method))
            return FIT_NOTHING;
        if (logged != NO_STATE && !partner)
            g_hash_table_insert(partners, GINT_TO_POINTER(logged), own);
        same &= logged == NO_STATE || logged == judge->own[id];
    }
    return same ? FIT_TABLE : FIT_ITEMS;
}

static Cell deciding_cell(const Judge *judge, StepId step)
{
    const Trace *trace = judge->trace;
    EntryId top = trace_acting_top(trace, step);
    SymbolId symbol = trace->entries[top].symbol;
    SymbolId lookahead = trace->tokens->items[trace->steps[step].lookahead].symbol;
    ActionKind action = trace->steps[step].action;
    bool seeks_error = action == ACTION_POP || action == ACTION_SHIFT_ERROR;
    if (judge->analysis->automaton)
        return table_cell(judge->analysis->table, judge->own[top],
                          seeks_error ? trace->grammar->error_token : lookahead);
    if (!grammar_is_terminal(trace->grammar, symbol))
        return table_cell(judge->analysis->table, symbol, lookahead);
    return (Cell){.action.kind = symbol == lookahead ? ACTION_MATCH : ACTION_ERROR};
}

/* Generated parsers fill a state's empty cells with one of its reductions. */
static bool is_default_reduction(const Step *step, Cell cell)
{
    return step->action == ACTION_REDUCE && cell.action.kind == ACTION_ERROR &&
           cell.settlement == SETTLED_NOTHING;
}

static bool is_action(const Step *step, Action action)
{
    ActionKind kind = action.kind;
    if (step->action == ACTION_REDUCE || step->action == ACTION_PREDICT)
        return kind == step->action && action.target == step->rule;
    if (step->action == ACTION_DIE || step->action == ACTION_DISCARD)
        return kind == ACTION_ERROR;
    if (step->action == ACTION_POP || step->action == ACTION_SHIFT_ERROR)
        return (kind == ACTION_SHIFT) == (step->action == ACTION_SHIFT_ERROR);
    /* Parsers differ in whether they shift the end marker before they accept. */
    return kind == step->action || step->action == ACTION_ACCEPT ||
           (step->action == ACTION_SHIFT && step->node == NO_NODE);
}

/* With several stacks, any action of a conflict will do. Where they only go round in a cycle, the
 * error comes from no cell. */
static bool is_in_cell(const Trace *trace, const Step *step, Cell cell)
{
    bool found = is_action(step, cell.action) || (trace->graph && step->action == ACTION_ERROR);
    for (int i = 0; trace->graph && cell.settlement == SETTLED_BY_DEFAULT && i < cell.rival_count;
         i++)
        found |= is_action(step, cell.rivals[i]);
    return found;
}

static bool consults_table(const Trace *trace, StepId id)
{
    const Step *step = &trace->steps[id];
    bool ends_loop = trace->repeats_from != NO_STEP && id == trace->step_count - 1;
    bool recovers_as_yacc = step->action >= ACTION_POP && step->action <= ACTION_DISCARD &&
                            step->remark != REMARK_CLEARED && trace->method != METHOD_LL1 &&
                            trace->grammar->error_token != NO_SYMBOL;
    return (step->action <= ACTION_MATCH || step->action == ACTION_DIE || recovers_as_yacc) &&
           step->remark != REMARK_RAISED && !ends_loop &&
           tokens_know(trace->tokens, step->lookahead);
}

static bool follows_table(const Judge *judge)
{
    for (StepId id = 0; id < judge->trace->step_count; id++) {
        const Step *step = &judge->trace->steps[id];
        if (!consults_table(judge->trace, id))
            continue;
        Cell cell = deciding_cell(judge, id);
        if (!is_in_cell(judge->trace, step, cell) && !is_default_reduction(step, cell))
            return false;
    }
    return true;
}

static void annotate(const Judge *judge)
{
    Trace *trace = judge->trace;
    for (StepId id = 0; id < trace->step_count; id++) {
        Step *step = &trace->steps[id];
        if (!consults_table(trace, id))
            continue;
        Cell cell = deciding_cell(judge, id);
        bool throws_away = step->action == ACTION_POP || step->action == ACTION_DISCARD;
        if (!throws_away && (step->action != ACTION_ERROR || cell.action.kind == ACTION_ERROR))
            step->settlement = cell.settlement;
        if (is_default_reduction(step, cell) && step->remark == REMARK_NONE)
            step->remark = REMARK_DEFAULT;
    }
    for (int i = 0; i < trace->error_count; i++)
        trace->errors[i].nonassociative =
            trace->steps[trace->errors[i].step].settlement != SETTLED_NOTHING;
}

static bool has_states(const Trace *trace)
{
    for (EntryId id = 1; id < trace->entry_count; id++) {
        if (trace->entries[id].state != NO_STATE)
            return true;
    }
    return false;
}

void fit_judge(Trace *trace, const Analysis *analysis, bool may_be_ours)
{
    TraceLog *log = trace->log;
    log->own_states = g_new(StateId, (gsize)trace->entry_count);
    Judge judge = {trace, analysis, log->own_states};
    find_own_states(&judge);
    log->fit = fit_of_states(&judge);
    /* Without states, nothing says that the parser has a table at all. */
    bool has_table = log->names_method || has_states(trace);
    bool follows = has_table && log->fit != FIT_NOTHING && follows_table(&judge);
    if (follows)
        annotate(&judge);
    if (log->fit == FIT_TABLE && !(follows && may_be_ours))
        log->fit = has_table && analysis->automaton ? FIT_ITEMS : FIT_NOTHING;
    for (EntryId id = 0; id < trace->entry_count && log->fit == FIT_TABLE; id++)
        trace->entries[id].state = log->own_states[id];
    if (!has_table)
        trace->entries[0].state = NO_STATE;
}
