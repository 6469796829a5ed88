/* The captions of the generator's story. */
#pragma once

#include "story/compiler/syntax_stage.h"

/* Step 0 opens, each event has a step, and one more closes. */
Wording code_wording(const Bytecode *code, const Theme *theme, int step);

/* An instruction as it is when it is emitted: a jump forward has no target yet. The caller frees
 * it. */
char *emitted_text(const Bytecode *code, const Theme *theme, Address address);

static inline bool jumps_forward(const Bytecode *code, Address address)
{
    const Instruction *instruction = bytecode_at(code, address);
    return opcode_jumps(instruction->opcode) && instruction->operand > address;
}
