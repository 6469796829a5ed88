#include "parse/parse.h"

#include "base/grow.h"
#include "parse/driver.h"

/* Past these, moves are first only counted, so that a parse that is refused takes little memory. */
enum { MOVES_ON_TRUST = 1 << 20, MOVES_ON_TRUST_PER_TOKEN = 8 };

static bool ends_token(Move move)
{
    return move.action == ACTION_SHIFT || move.action == ACTION_MATCH ||
           move.action == ACTION_DISCARD;
}

bool parse_can_recover(const Analysis *analysis)
{
    return !analysis->automaton || grammar_uses_error(analysis->grammar);
}

bool parse_recovers(const Analysis *analysis, Recovery recovery)
{
    return parse_can_recover(analysis) &&
           (recovery == RECOVER_ALWAYS ||
            (recovery == RECOVER_BY_ERROR_RULES && analysis->automaton));
}

typedef struct {
    Move *moves; /* the first `most_kept` */
    int most_kept, capacity;
    int count;
    int loop_length;
} Course;

static void course_clear(Course *course)
{
    g_free(course->moves);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Course, course_clear)

static bool find_moves(Course *course, const Analysis *analysis, const Tokens *tokens,
                       Recovery recovery, Steersman *steersman, GError **error)
{
    g_autoptr(Machine) machine = machine_new(analysis);
    g_autoptr(Driver) driver =
        driver_new(analysis, machine, parse_recovers(analysis, recovery), steersman);
    if (steersman)
        steersman->start(steersman);
    course->count = 0;
    for (TokenId lookahead = 0; machine_within_limit(machine, error);) {
        Move move = driver_move(driver, tokens->items[lookahead].symbol);
        if (steersman)
            steersman->follow(steersman, move, lookahead);
        if (course->count++ < course->most_kept) {
            GROW(course->moves, course->capacity, course->count);
            course->moves[course->count - 1] = move;
        }
        if (driver_ends_on(driver, move)) {
            course->loop_length = machine_loop_length(machine);
            return true;
        }
        if (ends_token(move) && lookahead < tokens->count)
            lookahead++;
    }
    return false;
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
        driver_new(analysis, machine, parse_recovers(analysis, RECOVER_BY_ERROR_RULES), NULL);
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
                      Steersman *steersman, GError **error)
{
    g_auto(Course) course = {.most_kept =
                                 MOVES_ON_TRUST + MOVES_ON_TRUST_PER_TOKEN * tokens->count};
    if (!find_moves(&course, analysis, tokens, recovery, steersman, error))
        return NULL;
    if (course.count > course.most_kept) {
        course.most_kept = course.count;
        find_moves(&course, analysis, tokens, recovery, steersman, NULL);
    }
    g_autoptr(Trace) trace =
        trace_new(analysis->grammar, tokens, analysis->method, course.moves, course.count);

    if (course.loop_length > 0) {
        trace->repeats_from = trace->step_count - 1 - course.loop_length;
        trace->outcome = kind_of_loop(trace);
    }
    parse_find_loss(analysis, trace);
    return parse_find_expected(analysis, trace, error) ? g_steal_pointer(&trace) : NULL;
}

Trace *parse_run(const Analysis *analysis, const Tokens *tokens, GError **error)
{
    return parse_run_with(analysis, tokens, RECOVER_BY_ERROR_RULES, NULL, error);
}
