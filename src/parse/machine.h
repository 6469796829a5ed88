/* The LL(1) and LR drivers: a stack that moves as the table says, and knows when it is looping. */
#pragma once

#include "analysis/analysis.h"
#include "trace/trace.h"

typedef struct Machine Machine;

Machine *machine_new(const Analysis *analysis);
void machine_free(Machine *machine);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Machine, machine_free)

Move machine_move(Machine *machine, SymbolId lookahead);

/* Whether the table has anything for this lookahead now. */
bool machine_has_move(const Machine *machine, SymbolId lookahead);

/* After an error: how many of the moves just before it would repeat for ever; 0 if the error came
 * from the table. */
int machine_loop_length(const Machine *machine);

/* Moves made and symbols pushed since the start or the last rewind, whichever are more. */
int64_t machine_effort(const Machine *machine);

/* Makes the stack that of a trace, as it was with `top` on top. Rewinding again, within the same
 * trace, costs only as much as has changed. */
void machine_rewind(Machine *machine, const Trace *trace, EntryId top);
