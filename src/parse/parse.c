#include "parse/parse.h"

#include "base/limits.h"
#include "parse/machine.h"

static bool within_limit(const Machine *machine, GError **error)
{
    return machine_effort(machine) <= LIMIT_STEPS ||
           fail(error, "the parse is past the limit of %d steps", LIMIT_STEPS);
}

static bool takes_token(Move move)
{
    return move.action == ACTION_SHIFT || move.action == ACTION_MATCH;
}

static bool ends_parse(Move move)
{
    return move.action == ACTION_ACCEPT || move.action == ACTION_ERROR;
}

/* Moves are small, so a parse that is refused has not yet spent the memory of a trace. */
static GArray *find_moves(Machine *machine, const Tokens *tokens, GError **error)
{
    g_autoptr(GArray) moves = g_array_new(FALSE, FALSE, sizeof(Move));
    for (TokenId lookahead = 0; within_limit(machine, error);) {
        Move move = machine_move(machine, tokens->items[lookahead].symbol);
        g_array_append_val(moves, move);
        if (ends_parse(move))
            return g_steal_pointer(&moves);
        if (takes_token(move) && lookahead < tokens->count)
            lookahead++;
    }
    return NULL;
}

/* The stack when the offending token came up: the moves made on its account are no guide to what
 * another token would have met. */
static EntryId stack_after_last_token(const Trace *trace, StepId step)
{
    while (step > 0 && trace->steps[step - 1].lookahead == trace->steps[step].lookahead)
        step--;
    return trace_top_before(trace, step);
}

/* Tries each terminal in the place of the offending token. */
static bool find_expected(const Trace *trace, ParseError *fault, Machine *machine, GError **error)
{
    const Grammar *grammar = trace->grammar;
    EntryId top = stack_after_last_token(trace, fault->step);
    fault->expected = g_new(SymbolId, (size_t)grammar->terminal_column_count);
    for (int i = 0; i < grammar->terminal_column_count; i++) {
        SymbolId terminal = grammar->columns[i];
        if (terminal == grammar->error_token)
            continue;
        machine_rewind(machine, trace, top);
        Move move;
        do {
            if (!within_limit(machine, error))
                return false;
            move = machine_move(machine, terminal);
        } while (!takes_token(move) && !ends_parse(move));
        if (move.action != ACTION_ERROR)
            fault->expected[fault->expected_count++] = terminal;
    }
    return true;
}

bool parse_find_expected(const Analysis *analysis, Trace *trace, GError **error)
{
    g_autoptr(Machine) machine = machine_new(analysis);
    int count = trace->error_count - (trace->repeats_from != NO_STEP);
    for (int i = 0; i < count; i++) {
        if (!find_expected(trace, &trace->errors[i], machine, error))
            return false;
    }
    return true;
}

static bool has_fallbacks(const Grammar *grammar)
{
    bool found = grammar->wildcard != END_MARKER;
    for (SymbolId terminal = 0; terminal < grammar->terminal_count; terminal++)
        found |= grammar->symbols[terminal].fallback != END_MARKER;
    return found;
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
    if (!has_fallbacks(analysis->grammar))
        return;
    g_autoptr(Machine) machine = machine_new(analysis);
    for (Token *token = tokens->items;
         token->symbol != END_MARKER && within_limit(machine, NULL);) {
        token->symbol = fitting_symbol(machine, analysis->grammar, token->symbol);
        Move move = machine_move(machine, token->symbol);
        if (ends_parse(move))
            return;
        token += takes_token(move);
    }
}

Trace *parse_run(const Analysis *analysis, const Tokens *tokens, GError **error)
{
    g_autoptr(Machine) machine = machine_new(analysis);
    g_autoptr(GArray) moves = find_moves(machine, tokens, error);
    if (!moves)
        return NULL;
    g_autoptr(Trace) trace = trace_new(analysis->grammar, tokens, analysis->method,
                                       &g_array_index(moves, Move, 0), (int)moves->len);

    if (machine_loop_length(machine) > 0) {
        trace->outcome = analysis->automaton ? OUTCOME_ENDLESS_REDUCTIONS : OUTCOME_LEFT_RECURSION;
        trace->repeats_from = trace->step_count - 1 - machine_loop_length(machine);
    }
    return parse_find_expected(analysis, trace, error) ? g_steal_pointer(&trace) : NULL;
}
