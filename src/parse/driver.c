#include "parse/driver.h"

#include "analysis/defaults.h"
#include "lexer/c_tokens.h"

/* Both are worked out when first needed, since a parse meets few of a large grammar's. */
typedef struct {
    bool is_known;
    StateDefault value;
} KnownDefault;

typedef struct {
    bool is_known;
    bool ends_quiet;       /* yyerrok */
    bool clears_lookahead; /* yyclearin */
} ActionEffects;

struct Driver {
    const Analysis *analysis;
    Machine *machine;
    bool recovers;

    bool panics; /* top-down: no token was matched since the last error */

    KnownDefault *defaults; /* for each state */
    ActionEffects *effects; /* for each rule */
    int quiet_tokens;       /* Bison's yyerrstatus */
    bool has_lookahead;     /* it was fetched, and so can be discarded */
    bool is_checked;        /* lookahead correction found that it will be shifted */
    bool must_clear;        /* the last action had yyclearin */
    bool seeks_error_state; /* it pops until a state shifts `error` */
};

Driver *driver_new(const Analysis *analysis, Machine *machine, bool recovers)
{
    Driver *driver = g_new(Driver, 1);
    *driver = (Driver){.analysis = analysis, .machine = machine, .recovers = recovers};
    if (recovers && analysis->automaton) {
        driver->defaults = g_new0(KnownDefault, (size_t)analysis_row_count(analysis));
        driver->effects = g_new0(ActionEffects, (size_t)analysis->grammar->rule_count);
    }
    return driver;
}

void driver_free(Driver *driver)
{
    if (!driver)
        return;
    g_free(driver->defaults);
    g_free(driver->effects);
    g_free(driver);
}

static StateDefault default_of(Driver *driver, StateId state)
{
    KnownDefault *known = &driver->defaults[state];
    if (!known->is_known)
        *known = (KnownDefault){true, state_default(driver->analysis, state)};
    return known->value;
}

static ActionEffects effects_of(Driver *driver, RuleId rule)
{
    const Grammar *grammar = driver->analysis->grammar;
    ActionEffects *effects = &driver->effects[rule];
    if (!effects->is_known) {
        Span action = grammar->rules[rule].action;
        *effects = (ActionEffects){true, c_mentions(grammar->source, action, "yyerrok"),
                                   c_mentions(grammar->source, action, "yyclearin")};
    }
    return *effects;
}

/* Tells the machine all that its stack does not say about what comes next. */
static void publish_mood(Driver *driver)
{
    machine_set_mood(driver->machine,
                     2 * (driver->quiet_tokens == QUIET_TOKENS) + driver->has_lookahead);
}

static Move seek_error_state(Driver *driver)
{
    Machine *machine = driver->machine;
    const Analysis *analysis = driver->analysis;
    Cell cell = table_cell(analysis->table, machine_top(machine), analysis->grammar->error_token);
    if (cell.action.kind != ACTION_SHIFT)
        return machine_height(machine) > 1 ? machine_pop(machine) : plain_move(ACTION_GIVE_UP);
    driver->seeks_error_state = false;
    driver->quiet_tokens = QUIET_TOKENS;
    publish_mood(driver);
    Move move = machine_shift_error(machine);
    move.settlement = cell.settlement;
    return move;
}

static Move meet_error(Driver *driver, SymbolId lookahead)
{
    driver->seeks_error_state = true;
    driver->is_checked = false;
    if (driver->quiet_tokens < QUIET_TOKENS || !driver->has_lookahead) {
        Move move = machine_refuse(driver->machine);
        Cell cell = table_cell(driver->analysis->table, machine_top(driver->machine), lookahead);
        if (cell.action.kind == ACTION_ERROR)
            move.settlement = cell.settlement;
        move.remark = driver->quiet_tokens > 0 ? REMARK_QUIET : REMARK_NONE;
        return move;
    }
    if (lookahead == END_MARKER)
        return plain_move(ACTION_GIVE_UP);
    driver->has_lookahead = false;
    return machine_discard(driver->machine);
}

static void run_action(Driver *driver, RuleId rule, SymbolId lookahead)
{
    ActionEffects effects = effects_of(driver, rule);
    if (effects.ends_quiet)
        driver->quiet_tokens = 0;
    if (effects.clears_lookahead) {
        /* The end marker would only be fetched again. */
        driver->must_clear = driver->has_lookahead && lookahead != END_MARKER;
        driver->has_lookahead = false;
    }
}

/* With lookahead correction, a token that cannot be shifted causes no reductions. */
static bool fails_correction(Driver *driver, SymbolId lookahead)
{
    if (!driver->analysis->grammar->corrects_lookahead || driver->is_checked)
        return false;
    driver->is_checked = !machine_would_fail(driver->machine, lookahead);
    return !driver->is_checked;
}

static Move move_as_bison(Driver *driver, SymbolId lookahead)
{
    Machine *machine = driver->machine;
    if (driver->must_clear) {
        driver->must_clear = false;
        Move move = machine_discard(machine);
        move.remark = REMARK_CLEARED;
        return move;
    }
    if (machine_loop_length(machine) > 0)
        return machine_move(machine, lookahead);
    if (driver->seeks_error_state)
        return seek_error_state(driver);

    StateDefault fallback = default_of(driver, machine_top(machine));
    driver->is_checked &= driver->has_lookahead;
    driver->has_lookahead |= fallback.reads_lookahead;
    bool by_default = fallback.rule != NO_RULE && !machine_has_move(machine, lookahead);
    Action action = by_default
                        ? (Action){ACTION_REDUCE, fallback.rule}
                        : table_action(driver->analysis->table, machine_top(machine), lookahead);
    if (action.kind == ACTION_ERROR ||
        (fallback.reads_lookahead && fails_correction(driver, lookahead)))
        return meet_error(driver, lookahead);
    if (action.kind == ACTION_REDUCE) {
        run_action(driver, action.target, lookahead);
    } else {
        driver->quiet_tokens = MAX(driver->quiet_tokens - 1, 0);
        driver->has_lookahead = false;
    }
    publish_mood(driver);
    return by_default ? machine_reduce_by_default(machine, fallback.rule)
                      : machine_move(machine, lookahead);
}

/* Whether to give up the top of the stack rather than the lookahead. The last nonterminal is kept,
 * since without it all the rest of the input would be lost. */
static bool gives_up_top(const Driver *driver, SymbolId lookahead)
{
    const Analysis *analysis = driver->analysis;
    SymbolId top = machine_top(driver->machine);
    int height = machine_height(driver->machine);
    if (height == 1)
        return false;
    return grammar_is_terminal(analysis->grammar, top) || lookahead == END_MARKER ||
           (height > 2 && bitset_has(sets_follow(analysis->sets, top), lookahead));
}

static Move move_in_panic_mode(Driver *driver, SymbolId lookahead)
{
    Machine *machine = driver->machine;
    if (driver->panics && !machine_has_move(machine, lookahead))
        return gives_up_top(driver, lookahead) ? machine_pop(machine) : machine_discard(machine);
    Move move = machine_move(machine, lookahead);
    if (move.action != ACTION_PREDICT)
        driver->panics = move.action == ACTION_ERROR;
    return move;
}

Move driver_move(Driver *driver, SymbolId lookahead)
{
    if (!driver->recovers)
        return machine_move(driver->machine, lookahead);
    return driver->analysis->automaton ? move_as_bison(driver, lookahead)
                                       : move_in_panic_mode(driver, lookahead);
}

bool driver_ends_on(const Driver *driver, Move move)
{
    if (move.action == ACTION_ERROR)
        return !driver->recovers || machine_loop_length(driver->machine) > 0;
    return move.action == ACTION_ACCEPT || move.action == ACTION_GIVE_UP;
}
