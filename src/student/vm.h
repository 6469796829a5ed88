/* The `run` stage: a machine with a program counter, a stack and a heap. */
#pragma once

#include "student/arrays.h"
#include "student/code.h"
#include "student/streams.h"

typedef struct Operation Operation;

/* A call under way. */
typedef struct {
    Address from;        /* its CALL instruction */
    int32_t caller_base; /* where the caller's frame begins */
} CallRecord;

/* Anyone may read it between steps. A frame on the stack is its function's slots and then its
 * operands; a slot that no variable in scope has holds nothing that may be read. */
typedef struct {
    const Bytecode *code; /* must outlive the machine */
    Address counter;      /* the next instruction; after the end or an error, the last */
    Word *stack;
    int32_t height;
    int32_t base; /* of the top frame */
    CallRecord *calls;
    int32_t depth;
    Word *globals;
    ArrayHeap heap;
    Streams streams;

    int64_t steps; /* instructions done */
    int64_t step_limit;
    int64_t surcharge; /* steps that count towards the limit, for making and collecting arrays */
    bool has_halted;
    ProgramFault fault; /* the failed instruction has changed nothing */

    /* Both by address. */
    Operation *plain;
    Operation *fused;
} Vm;

typedef struct {
    const char *input; /* the start of the input, or NULL */
    FILE *more_input;  /* the rest, or NULL */
    FILE *echo;        /* gets the output as it comes; or NULL */
    int64_t step_limit;
} VmOptions;

Vm *vm_new(const Bytecode *code, VmOptions options);
void vm_free(Vm *vm);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Vm, vm_free)

/* A machine at the start, which will do just what this one has done. */
Vm *vm_again(const Vm *vm);

static inline bool vm_is_running(const Vm *vm)
{
    return !vm->has_halted && !vm->fault.message;
}

/* Does that many instructions, unless the program ends or fails first. */
void vm_advance(Vm *vm, int64_t count);

/* To the end or an error. */
void vm_run(Vm *vm);

typedef struct {
    const Routine *routine;
    Address at;           /* the next instruction, or the call that it waits for */
    DeclarationId locals; /* the latest in scope, or NO_DECLARATION */
    int32_t base;         /* these three index the stack */
    int32_t first_operand;
    int32_t end;
} VmFrame;

/* Level 0 is the routine that calls main, and `depth` is the top. */
VmFrame vm_frame(const Vm *vm, int32_t level);
