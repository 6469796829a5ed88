/* The machine's inner loop, and the form of the code that it runs. */
#pragma once

#include "student/vm.h"

/* Further opcodes, each for a frequent run of instructions of which none can fail. */
enum {
    FUSED_TEST = OPCODE_COUNT,  /* a comparison, IF_FALSE */
    FUSED_TEST_CONSTANT,        /* ICONST, a comparison, IF_FALSE */
    FUSED_TEST_LOCAL_CONSTANT,  /* ILOAD, ICONST, a comparison, IF_FALSE */
    FUSED_TEST_LOCALS,          /* ILOAD, ILOAD, a comparison, IF_FALSE */
    FUSED_ADD_LOCAL_CONSTANT,   /* ILOAD, ICONST, IADD or ISUB */
    FUSED_STORE_LOCAL_CONSTANT, /* the same, ISTORE */
    FUSED_LOAD_TWO,             /* two of ILOAD and ALOAD */
    FUSED_ADD_CONSTANT,         /* ICONST, IADD or ISUB */
    FUSED_STORE_SUM,            /* IADD, ISTORE */
    FUSED_ALWAYS,               /* ICONST true, IF_FALSE */
    FUSED_RETURN_LOCAL,         /* ILOAD, IRETURN */
};

/* A comparison is the set of the orders in which it is true. */
enum { ORDER_LESS = 1, ORDER_EQUAL = 2, ORDER_GREATER = 4 };

struct Operation {
    uint8_t opcode;
    uint8_t length; /* in instructions */
    uint8_t orders;
    uint8_t type;
    int32_t first;  /* an operand; of CALL, the number of parameters */
    int32_t second; /* another; of CALL, the number of slots */
    int32_t target; /* an address; of a fused store, a slot */
};

/* One for each address. A fused one stands for the instructions from there on, which keep their
 * own operations, so a jump may land among them. */
Operation *operations_new(const Bytecode *code, bool fuses);

/* Does up to `count` instructions, and returns how many. It stops before an operation that is
 * longer than what is left, that would fail, or that needs more than the stack and the arrays. */
int64_t operations_run(Vm *vm, const Operation *operations, int64_t count);
