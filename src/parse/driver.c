#include "parse/driver.h"

#include "analysis/defaults.h"

/* Both are worked out when first needed, since a parse meets few of a large grammar's. */
typedef struct {
    bool is_known;
    StateDefault value;
} KnownDefault;

typedef struct {
    bool is_known;
    Steering value;
} KnownSteering;

struct Driver {
    const Analysis *analysis;
    Machine *machine;
    Steersman *steersman; /* or NULL */
    bool recovers;
    bool acts_as_bison; /* it makes default reductions, and lets actions steer */

    bool panics; /* top-down: no token was matched since the last error */

    KnownDefault *defaults;   /* for each state */
    KnownSteering *steerings; /* for each rule */
    int quiet_tokens;         /* Bison's yyerrstatus */
    bool has_lookahead;       /* it was fetched, and so can be discarded */
    bool is_checked;          /* lookahead correction found that it will be shifted */
    bool must_clear;          /* the last action had yyclearin */
    bool seeks_error_state;   /* it pops until a state shifts `error` */
    int raised_handle;        /* how much of it is still to be popped */
    RuleId accepted_by;       /* whose action called YYACCEPT, or NO_RULE */
};

Driver *driver_new(const Analysis *analysis, Machine *machine, bool recovers, Steersman *steersman)
{
    Driver *driver = g_new(Driver, 1);
    *driver = (Driver){.analysis = analysis,
                       .machine = machine,
                       .steersman = steersman,
                       .recovers = recovers,
                       .accepted_by = NO_RULE};
    driver->acts_as_bison =
        analysis->automaton && (recovers || steersman || steering_has_jumps(analysis->grammar));
    if (driver->acts_as_bison) {
        driver->defaults = g_new0(KnownDefault, (size_t)analysis_row_count(analysis));
        driver->steerings = g_new0(KnownSteering, (size_t)analysis->grammar->rule_count);
    }
    return driver;
}

void driver_free(Driver *driver)
{
    if (!driver)
        return;
    g_free(driver->defaults);
    g_free(driver->steerings);
    g_free(driver);
}

static StateDefault default_of(Driver *driver, StateId state)
{
    KnownDefault *known = &driver->defaults[state];
    if (!known->is_known)
        *known = (KnownDefault){true, state_default(driver->analysis, state)};
    return known->value;
}

static Steering known_steering(Driver *driver, RuleId rule)
{
    KnownSteering *known = &driver->steerings[rule];
    if (!known->is_known)
        *known = (KnownSteering){true, steering_of(driver->analysis->grammar, rule)};
    return known->value;
}

/* Tells the machine all that its stack does not say about what comes next. */
static void publish_mood(Driver *driver)
{
    if (driver->recovers)
        machine_set_mood(driver->machine,
                         2 * (driver->quiet_tokens == QUIET_TOKENS) + driver->has_lookahead);
}

static Move remarked(Move move, Remark remark)
{
    move.remark = remark;
    return move;
}

static Move seek_error_state(Driver *driver)
{
    Machine *machine = driver->machine;
    const Analysis *analysis = driver->analysis;
    Cell cell = machine_cell(machine, analysis->grammar->error_token);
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
        Cell cell = machine_cell(driver->machine, lookahead);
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

static Jump run_action(Driver *driver, RuleId rule, SymbolId lookahead)
{
    if (driver->accepted_by != NO_RULE)
        return JUMP_NONE;
    Steering steering = known_steering(driver, rule);
    if (driver->steersman)
        steering = driver->steersman->run_action(driver->steersman, rule, steering);
    if (steering.ends_quiet)
        driver->quiet_tokens = 0;
    if (steering.clears_lookahead) {
        /* The end marker would only be fetched again. */
        driver->must_clear = driver->has_lookahead && lookahead != END_MARKER;
        driver->has_lookahead = false;
    }
    if (steering.jump == JUMP_ACCEPT)
        driver->accepted_by = rule;
    return steering.jump;
}

/* The reduction is not made. YYERROR throws its handle away, and recovers from what is under it. */
static Move raise_error(Driver *driver, RuleId rule, Jump jump)
{
    driver->recovers &= jump == JUMP_ERROR;
    driver->raised_handle = driver->analysis->grammar->rules[rule].length;
    driver->seeks_error_state = true;
    driver->is_checked = false;
    Move move = remarked(machine_refuse(driver->machine), REMARK_RAISED);
    move.rule = rule;
    return move;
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
        return remarked(machine_discard(machine), REMARK_CLEARED);
    }
    /* After YYACCEPT, a tree that needs no more tokens is still finished. */
    if (driver->accepted_by != NO_RULE &&
        (lookahead != END_MARKER || machine_would_fail(machine, lookahead)))
        return (Move){ACTION_STOP, SETTLED_NOTHING, REMARK_ACCEPTED, driver->accepted_by, NO_STATE};
    if (machine_loop_length(machine) > 0)
        return machine_move(machine, lookahead);
    if (driver->raised_handle > 0) {
        driver->raised_handle--;
        return remarked(machine_pop(machine), REMARK_RAISED);
    }
    if (driver->seeks_error_state)
        return seek_error_state(driver);

    StateDefault fallback = default_of(driver, machine_top(machine));
    driver->is_checked &= driver->has_lookahead;
    driver->has_lookahead |= fallback.reads_lookahead;
    bool by_default = fallback.rule != NO_RULE && !machine_has_move(machine, lookahead);
    Action action = by_default ? (Action){ACTION_REDUCE, fallback.rule}
                               : machine_cell(machine, lookahead).action;
    if (action.kind == ACTION_ERROR ||
        (fallback.reads_lookahead && fails_correction(driver, lookahead)))
        return meet_error(driver, lookahead);
    if (action.kind == ACTION_REDUCE) {
        Jump jump = run_action(driver, action.target, lookahead);
        if (jump == JUMP_ERROR || jump == JUMP_ABORT)
            return raise_error(driver, action.target, jump);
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
    if (driver->acts_as_bison)
        return move_as_bison(driver, lookahead);
    return driver->recovers ? move_in_panic_mode(driver, lookahead)
                            : machine_move(driver->machine, lookahead);
}

bool driver_ends_on(const Driver *driver, Move move)
{
    if (move.action == ACTION_ERROR)
        return !driver->recovers || machine_loop_length(driver->machine) > 0;
    return move.action == ACTION_ACCEPT || move.action == ACTION_GIVE_UP ||
           move.action == ACTION_STOP;
}
