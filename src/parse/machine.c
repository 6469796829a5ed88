/* Between two tokens a parser is deterministic and sees only the top of its stack. So it loops if,
 * and only if, it makes the same decision twice while the stack under the first has stayed in
 * place. A decision is a nonterminal to expand, or a transition to take. */
#include "parse/machine.h"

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
    Frame *stack;
    int height;
    int capacity;
    int lowest; /* the least height since the last rewind */

    int64_t time; /* counts moves */
    int64_t last_token_at;
    int64_t rewound_at;
    int64_t pushes;
    Decision *decisions;
    int loop_length;
};

static Move plain_move(ActionKind action)
{
    return (Move){action, SETTLED_NOTHING, REMARK_NONE, NO_RULE, NO_STATE};
}

static void push(Machine *machine, int32_t value)
{
    if (machine->height == machine->capacity) {
        machine->capacity = 2 * machine->capacity + 16;
        machine->stack = g_renew(Frame, machine->stack, (size_t)machine->capacity);
    }
    machine->stack[machine->height++] = (Frame){value, NO_ENTRY, machine->time};
    machine->pushes++;
}

static void pop(Machine *machine, int count)
{
    machine->height -= count;
    machine->lowest = MIN(machine->lowest, machine->height);
}

static int32_t top_of(const Machine *machine)
{
    return machine->stack[machine->height - 1].value;
}

static void note_decision(Machine *machine, int which)
{
    Decision last = machine->decisions[which];
    if (last.time > machine->last_token_at && last.height <= machine->height &&
        machine->stack[last.height - 1].pushed_at < last.time)
        machine->loop_length = (int)(machine->time - last.time);
    machine->decisions[which] = (Decision){machine->time, machine->height};
}

static StateId take_transition(Machine *machine, SymbolId symbol)
{
    const Automaton *automaton = machine->analysis->automaton;
    int number = automaton_find_transition(automaton, top_of(machine), symbol);
    note_decision(machine, number);
    push(machine, automaton_transition(automaton, number).target);
    return top_of(machine);
}

static Move move_bottom_up(Machine *machine, SymbolId lookahead)
{
    if (machine->loop_length > 0)
        return plain_move(ACTION_ERROR);
    Cell cell = table_cell(machine->analysis->table, top_of(machine), lookahead);
    Action action = cell.action;
    if (action.kind == ACTION_REDUCE) {
        const Rule *rule = &machine->analysis->grammar->rules[action.target];
        pop(machine, rule->length);
        return (Move){ACTION_REDUCE, cell.settlement, REMARK_NONE, action.target,
                      take_transition(machine, rule->lhs)};
    }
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
    SymbolId top = top_of(machine);
    if (top == lookahead) {
        if (machine->height == 1)
            return plain_move(ACTION_ACCEPT);
        pop(machine, 1);
        if (lookahead != END_MARKER)
            machine->last_token_at = machine->time;
        return plain_move(ACTION_MATCH);
    }

    Cell cell = table_cell(machine->analysis->table, top, lookahead);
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

bool machine_has_move(const Machine *machine, SymbolId lookahead)
{
    int32_t top = top_of(machine);
    if (!machine->analysis->automaton && top == lookahead)
        return true;
    Cell cell = table_cell(machine->analysis->table, top, lookahead);
    return cell.action.kind != ACTION_ERROR || cell.settlement != SETTLED_NOTHING;
}

Machine *machine_new(const Analysis *analysis)
{
    Machine *machine = g_new0(Machine, 1);
    machine->analysis = analysis;
    if (analysis->automaton) {
        machine->decisions =
            g_new0(Decision, (size_t)automaton_transition_count(analysis->automaton));
        push(machine, 0);
    } else {
        machine->decisions = g_new0(Decision, (size_t)analysis->grammar->symbol_count);
        push(machine, END_MARKER);
        push(machine, analysis->grammar->start);
    }
    return machine;
}

void machine_free(Machine *machine)
{
    if (!machine)
        return;
    g_free(machine->stack);
    g_free(machine->decisions);
    g_free(machine);
}

int machine_loop_length(const Machine *machine)
{
    return machine->loop_length;
}

int64_t machine_effort(const Machine *machine)
{
    return MAX(machine->time - machine->rewound_at, machine->pushes);
}

void machine_rewind(Machine *machine, const Trace *trace, EntryId top)
{
    machine->height = trace->entries[top].depth + 1;
    if (machine->height > machine->capacity) {
        machine->capacity = 2 * machine->height;
        machine->stack = g_renew(Frame, machine->stack, (size_t)machine->capacity);
    }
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
