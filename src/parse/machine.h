/* The LL(1) and LR drivers: a stack that moves as the table says, and knows when it is looping. */
#pragma once

#include "analysis/analysis.h"
#include "trace/trace.h"

typedef struct Machine Machine;

Machine *machine_new(const Analysis *analysis);
void machine_free(Machine *machine);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Machine, machine_free)

Move machine_move(Machine *machine, SymbolId lookahead);

/* The moves of error recovery, which the table does not make. */
Move machine_reduce_by_default(Machine *machine, RuleId rule);
Move machine_refuse(Machine *machine);
Move machine_pop(Machine *machine);
Move machine_shift_error(Machine *machine);
Move machine_discard(Machine *machine);

/* A parser that recovers by `error` remembers more than its stack. It loops only if it repeats
 * itself in the same mood, which is a number below this. */
enum { MACHINE_MOODS = 4 };
void machine_set_mood(Machine *machine, int mood);

/* A state, or top-down a symbol. */
int32_t machine_top(const Machine *machine);
int machine_height(const Machine *machine);

/* The table's cell for the top of the stack. */
Cell machine_cell(const Machine *machine, SymbolId lookahead);

/* Whether the table has anything for this lookahead now. */
bool machine_has_move(const Machine *machine, SymbolId lookahead);

/* Bottom-up: whether the reductions that the lookahead calls for would end in an error. The stack
 * stays as it is. */
bool machine_would_fail(const Machine *machine, SymbolId lookahead);

/* After an error: how many of the moves just before it would repeat for ever; 0 if the error came
 * from the table. */
int machine_loop_length(const Machine *machine);

/* Fails once too many moves were made or symbols pushed since the start or the last rewind. */
bool machine_within_limit(const Machine *machine, GError **error);

/* Makes the stack that of a trace, as it was with `top` on top. Rewinding again, within the same
 * trace, costs only as much as has changed. */
void machine_rewind(Machine *machine, const Trace *trace, EntryId top);

/* After a rewind, the whole stack in two numbers. */
typedef struct {
    EntryId entry; /* the trace's, under the top; NO_ENTRY if the machine pushed that itself */
    int32_t top;
} Footing;

Footing machine_footing(const Machine *machine);
