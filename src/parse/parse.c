#include "parse/parse.h"

#include "parse/driver.h"

static bool ends_token(Move move)
{
    return move.action == ACTION_SHIFT || move.action == ACTION_MATCH ||
           move.action == ACTION_DISCARD;
}

bool parse_can_recover(const Analysis *analysis)
{
    return !analysis->automaton || grammar_uses_error(analysis->grammar);
}

static bool recovers(const Analysis *analysis, Recovery recovery)
{
    return parse_can_recover(analysis) &&
           (recovery == RECOVER_ALWAYS ||
            (recovery == RECOVER_BY_ERROR_RULES && analysis->automaton));
}

/* Moves are small, so a parse that is refused has not yet spent the memory of a trace. */
static GArray *find_moves(Driver *driver, const Machine *machine, const Tokens *tokens,
                          GError **error)
{
    g_autoptr(GArray) moves = g_array_new(FALSE, FALSE, sizeof(Move));
    for (TokenId lookahead = 0; machine_within_limit(machine, error);) {
        Move move = driver_move(driver, tokens->items[lookahead].symbol);
        g_array_append_val(moves, move);
        if (driver_ends_on(driver, move))
            return g_steal_pointer(&moves);
        if (ends_token(move) && lookahead < tokens->count)
            lookahead++;
    }
    return NULL;
}

static SymbolId fitting_symbol(const Machine *machine, const Grammar *grammar, SymbolId terminal)
{
    const SymbolId choices[] = {terminal, grammar->symbols[terminal].fallback, grammar->wildcard};
    for (size_t i = 0; i < G_N_ELEMENTS(choices); i++) {
        if (choices[i] != END_MARKER && machine_has_move(machine, choices[i]))
            return choices[i];
    }
    return terminal;
}

void parse_apply_fallbacks(const Analysis *analysis, Tokens *tokens)
{
    if (!grammar_has_fallbacks(analysis->grammar))
        return;
    g_autoptr(Machine) machine = machine_new(analysis);
    g_autoptr(Driver) driver =
        driver_new(analysis, machine, recovers(analysis, RECOVER_BY_ERROR_RULES));
    for (Token *token = tokens->items;
         token->symbol != END_MARKER && machine_within_limit(machine, NULL);) {
        token->symbol = fitting_symbol(machine, analysis->grammar, token->symbol);
        Move move = driver_move(driver, token->symbol);
        if (driver_ends_on(driver, move))
            return;
        token += ends_token(move);
    }
}

static Outcome kind_of_loop(const Trace *trace)
{
    for (StepId step = trace->repeats_from; step < trace->step_count; step++) {
        ActionKind action = trace->steps[step].action;
        if (action == ACTION_POP || action == ACTION_SHIFT_ERROR)
            return OUTCOME_ENDLESS_RECOVERY;
    }
    return trace->method == METHOD_LL1 ? OUTCOME_LEFT_RECURSION : OUTCOME_ENDLESS_REDUCTIONS;
}

Trace *parse_run_with(const Analysis *analysis, const Tokens *tokens, Recovery recovery,
                      GError **error)
{
    g_autoptr(Machine) machine = machine_new(analysis);
    g_autoptr(Driver) driver = driver_new(analysis, machine, recovers(analysis, recovery));
    g_autoptr(GArray) moves = find_moves(driver, machine, tokens, error);
    if (!moves)
        return NULL;
    g_autoptr(Trace) trace = trace_new(analysis->grammar, tokens, analysis->method,
                                       &g_array_index(moves, Move, 0), (int)moves->len);

    if (machine_loop_length(machine) > 0) {
        trace->repeats_from = trace->step_count - 1 - machine_loop_length(machine);
        trace->outcome = kind_of_loop(trace);
    }
    parse_find_loss(analysis, trace);
    return parse_find_expected(analysis, trace, error) ? g_steal_pointer(&trace) : NULL;
}

Trace *parse_run(const Analysis *analysis, const Tokens *tokens, GError **error)
{
    return parse_run_with(analysis, tokens, RECOVER_BY_ERROR_RULES, error);
}
