/* Between two tokens a parser is deterministic and sees only the top of its stack. So it loops if,
 * and only if, it makes the same decision twice while the stack under the first has stayed in
 * place. A decision is a nonterminal to expand, or a transition to take. */
#include "parse/machine.h"

#include "base/grow.h"
#include "base/limits.h"
#include "parse/lookup.h"

typedef struct {
    int32_t value; /* a state, or top-down a symbol */
    EntryId entry; /* of the trace that it was rewound to, or NO_ENTRY */
    int64_t pushed_at;
} Frame;

/* When a decision was last made, and how high the stack was under it. */
typedef struct {
    int64_t time;
    int height;
} Decision;

struct Machine {
    const Analysis *analysis;
    Lookup *lookup;
    Frame *stack;
    int height;
    int capacity;
    int lowest; /* the least height since the last rewind */

    int64_t time; /* counts moves */
    int64_t last_token_at;
    int64_t rewound_at;
    int64_t pushes;
    Decision *decisions; /* `decision_count` for each mood */
    int decision_count;
    int mood;
    int loop_length;
};

static inline void push(Machine *machine, int32_t value)
{
    GROW(machine->stack, machine->capacity, machine->height + 1);
    machine->stack[machine->height++] = (Frame){value, NO_ENTRY, machine->time};
    machine->pushes++;
}

static void pop(Machine *machine, int count)
{
    machine->height -= count;
    machine->lowest = MIN(machine->lowest, machine->height);
}

int32_t machine_top(const Machine *machine)
{
    return machine->stack[machine->height - 1].value;
}

Cell machine_cell(const Machine *machine, SymbolId lookahead)
{
    return lookup_cell(machine->lookup, machine_top(machine), lookahead)->cell;
}

static void note_decision(Machine *machine, int which)
{
    Decision *decision =
        &machine
             ->decisions[(size_t)machine->mood * (size_t)machine->decision_count + (size_t)which];
    Decision last = *decision;
    if (last.time > machine->last_token_at && last.height <= machine->height &&
        machine->stack[last.height - 1].pushed_at < last.time)
        machine->loop_length = (int)(machine->time - last.time);
    *decision = (Decision){machine->time, machine->height};
}

static inline StateId take_transition(Machine *machine, SymbolId symbol)
{
    const KnownCell *known = lookup_cell(machine->lookup, machine_top(machine), symbol);
    note_decision(machine, known->transition);
    push(machine, known->target);
    return known->target;
}

static Move reduce(Machine *machine, RuleId id, Settlement settlement, Remark remark)
{
    const Rule *rule = &machine->analysis->grammar->rules[id];
    pop(machine, rule->length);
    return (Move){ACTION_REDUCE, settlement, remark, id, take_transition(machine, rule->lhs)};
}

static Move move_bottom_up(Machine *machine, SymbolId lookahead)
{
    if (machine->loop_length > 0)
        return plain_move(ACTION_ERROR);
    Cell cell = machine_cell(machine, lookahead);
    Action action = cell.action;
    if (action.kind == ACTION_REDUCE)
        return reduce(machine, action.target, cell.settlement, REMARK_NONE);
    if (action.kind != ACTION_SHIFT)
        return (Move){action.kind, cell.settlement, REMARK_NONE, NO_RULE, NO_STATE};

    /* The end marker comes again after it is shifted, so shifting it can be part of a loop. */
    if (lookahead == END_MARKER) {
        take_transition(machine, lookahead);
    } else {
        push(machine, action.target);
        machine->last_token_at = machine->time;
    }
    return (Move){ACTION_SHIFT, cell.settlement, REMARK_NONE, NO_RULE, action.target};
}

static Move move_top_down(Machine *machine, SymbolId lookahead)
{
    const Grammar *grammar = machine->analysis->grammar;
    SymbolId top = machine_top(machine);
    if (top == lookahead) {
        if (machine->height == 1)
            return plain_move(ACTION_ACCEPT);
        pop(machine, 1);
        if (lookahead != END_MARKER)
            machine->last_token_at = machine->time;
        return plain_move(ACTION_MATCH);
    }

    Cell cell = machine_cell(machine, lookahead);
    Action action = cell.action;
    if (action.kind != ACTION_PREDICT)
        return plain_move(ACTION_ERROR);
    pop(machine, 1);
    note_decision(machine, top);
    if (machine->loop_length > 0)
        return plain_move(ACTION_ERROR);
    const Rule *rule = &grammar->rules[action.target];
    for (int i = rule->length - 1; i >= 0; i--)
        push(machine, rule->rhs[i]);
    return (Move){ACTION_PREDICT, cell.settlement, REMARK_NONE, action.target, NO_STATE};
}

Move machine_move(Machine *machine, SymbolId lookahead)
{
    machine->time++;
    return machine->analysis->automaton ? move_bottom_up(machine, lookahead)
                                        : move_top_down(machine, lookahead);
}

Move machine_reduce_by_default(Machine *machine, RuleId rule)
{
    machine->time++;
    return reduce(machine, rule, SETTLED_NOTHING, REMARK_DEFAULT);
}

Move machine_refuse(Machine *machine)
{
    machine->time++;
    return plain_move(ACTION_ERROR);
}

Move machine_pop(Machine *machine)
{
    machine->time++;
    pop(machine, 1);
    return plain_move(ACTION_POP);
}

Move machine_shift_error(Machine *machine)
{
    machine->time++;
    Move move = plain_move(ACTION_SHIFT_ERROR);
    move.state = take_transition(machine, machine->analysis->grammar->error_token);
    return move;
}

Move machine_discard(Machine *machine)
{
    machine->last_token_at = ++machine->time;
    machine->loop_length = 0; /* a reduction that clears the lookahead only seemed to repeat */
    return plain_move(ACTION_DISCARD);
}

void machine_set_mood(Machine *machine, int mood)
{
    machine->mood = mood;
}

int machine_height(const Machine *machine)
{
    return machine->height;
}

bool machine_has_move(const Machine *machine, SymbolId lookahead)
{
    int32_t top = machine_top(machine);
    if (!machine->analysis->automaton && top == lookahead)
        return true;
    Cell cell = machine_cell(machine, lookahead);
    return cell.action.kind != ACTION_ERROR || cell.settlement != SETTLED_NOTHING;
}

bool machine_would_fail(const Machine *machine, SymbolId lookahead)
{
    const Analysis *analysis = machine->analysis;
    g_autoptr(GArray) pushed = g_array_new(FALSE, FALSE, sizeof(StateId));
    int kept = machine->height;
    StateId top = machine_top(machine);
    /* Reductions that go on for ever are left to the machine, which can tell. */
    for (int moves = 0; moves < LIMIT_STEPS; moves++) {
        Action action = lookup_cell(machine->lookup, top, lookahead)->cell.action;
        if (action.kind != ACTION_REDUCE)
            return action.kind == ACTION_ERROR;
        const Rule *rule = &analysis->grammar->rules[action.target];
        int left = (int)pushed->len - rule->length;
        kept += MIN(left, 0);
        StateId uncovered =
            left > 0 ? g_array_index(pushed, StateId, left - 1) : machine->stack[kept - 1].value;
        top = lookup_cell(machine->lookup, uncovered, rule->lhs)->target;
        g_array_set_size(pushed, (guint)MAX(left, 0));
        g_array_append_val(pushed, top);
    }
    return false;
}

Machine *machine_new(const Analysis *analysis)
{
    Machine *machine = g_new0(Machine, 1);
    machine->analysis = analysis;
    machine->lookup = lookup_new(analysis);
    if (analysis->automaton) {
        machine->decision_count = automaton_transition_count(analysis->automaton);
        push(machine, 0);
    } else {
        machine->decision_count = analysis->grammar->symbol_count;
        push(machine, END_MARKER);
        push(machine, analysis->grammar->start);
    }
    size_t moods = grammar_uses_error(analysis->grammar) ? MACHINE_MOODS : 1;
    machine->decisions = g_new0(Decision, moods * (size_t)machine->decision_count);
    return machine;
}

void machine_free(Machine *machine)
{
    if (!machine)
        return;
    g_free(machine->lookup);
    g_free(machine->stack);
    g_free(machine->decisions);
    g_free(machine);
}

int machine_loop_length(const Machine *machine)
{
    return machine->loop_length;
}

bool machine_within_limit(const Machine *machine, GError **error)
{
    return MAX(machine->time - machine->rewound_at, machine->pushes) <= LIMIT_STEPS ||
           fail(error, "the parse is past the limit of %d steps", LIMIT_STEPS);
}

Footing machine_footing(const Machine *machine)
{
    int under = machine->height - 2;
    bool is_kept = under >= 0 && under < machine->lowest;
    return (Footing){is_kept ? machine->stack[under].entry : NO_ENTRY, machine_top(machine)};
}

void machine_rewind(Machine *machine, const Trace *trace, EntryId top)
{
    machine->height = trace->entries[top].depth + 1;
    GROW(machine->stack, machine->capacity, machine->height);
    for (EntryId id = top; id != NO_ENTRY; id = trace->entries[id].below) {
        const StackEntry *entry = &trace->entries[id];
        if (entry->depth < machine->lowest && machine->stack[entry->depth].entry == id)
            break;
        machine->stack[entry->depth] =
            (Frame){machine->analysis->automaton ? entry->state : entry->symbol, id, machine->time};
    }
    machine->lowest = machine->height;
    machine->last_token_at = machine->rewound_at = machine->time;
    machine->pushes = 0;
    machine->loop_length = 0;
}
