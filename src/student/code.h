/* The `code` stage: instructions for a stack machine like Java's. */
#pragma once

#include "student/symbols.h"

typedef int32_t Address;
enum { NO_ADDRESS = -1 };

typedef enum {
    OP_ICONST,
    OP_AEMPTY,
    OP_ILOAD,
    OP_ISTORE,
    OP_ALOAD,
    OP_ASTORE,
    OP_GLOAD,
    OP_GSTORE,
    OP_NEWARRAY,
    OP_IALOAD,
    OP_IASTORE,
    OP_ARRAYLENGTH,
    OP_IADD, /* these eleven are in the order of SyntaxOperator */
    OP_ISUB,
    OP_IMUL,
    OP_IDIV,
    OP_IREM,
    OP_ICMPLT,
    OP_ICMPLE,
    OP_ICMPGT,
    OP_ICMPGE,
    OP_ICMPEQ,
    OP_ICMPNE,
    OP_INEG,
    OP_NOT,
    OP_IF_FALSE,
    OP_GOTO,
    OP_CALL,
    OP_RETURN,
    OP_IRETURN,
    OP_ARETURN,
    OP_POP,
    OP_READ,
    OP_PRINT,
    OP_PRINTS,
    OP_HALT,
    OPCODE_COUNT,
} Opcode;

typedef struct {
    Opcode opcode;
    int32_t operand;       /* a constant, a slot, a jump's target or the node of a string */
    DataType type;         /* of what ICONST, AEMPTY, NEWARRAY, IALOAD and READ push */
    DeclarationId subject; /* the variable or the called function; else NO_DECLARATION */
    DeclarationId locals;  /* the latest local in scope, which `follows` the others; or none */
    AbstractId node;       /* that emitted it */
    Span span;             /* the source that it stands for */
} Instruction;

/* The code of one function. The first routine has none: it sets the globals and calls main. */
typedef struct {
    DeclarationId function;
    Address start;
    Address end;       /* one past its last instruction */
    int operand_count; /* the most values that it has on the stack, above its slots */
} Routine;

typedef enum {
    CODED_ROUTINE, /* a routine starts at `address` */
    CODED_EMIT,    /* a jump forward is emitted open, and patched later */
    CODED_PATCH,   /* the jump at `address` gets its target: the next address to be emitted */
} CodeEventKind;

typedef struct {
    CodeEventKind kind;
    Address address;
    AbstractId node;
} CodeEvent;

typedef struct {
    const SymbolTable *symbols; /* must outlive it */
    GArray *instructions;       /* of Instruction */
    GArray *routines;           /* of Routine, by address */
    GArray *events;             /* of CodeEvent; NULL unless they were asked for */
} Bytecode;

/* The table must be of a program without errors. */
Bytecode *bytecode_new(const SymbolTable *symbols, bool record);
void bytecode_free(Bytecode *code);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Bytecode, bytecode_free)

static inline Instruction *bytecode_at(const Bytecode *code, Address address)
{
    return &g_array_index(code->instructions, Instruction, address);
}

static inline bool opcode_jumps(Opcode opcode)
{
    return opcode == OP_IF_FALSE || opcode == OP_GOTO;
}

/* "ICONST" */
const char *opcode_name(Opcode opcode);

/* How many values an instruction takes from the stack and puts on it. A call counts as a whole,
 * with its arguments and its result. */
int bytecode_pops(const Bytecode *code, Address address);
int bytecode_pushes(const Bytecode *code, Address address);

/* As in a listing: 3, 'a', square, int, "sum: "; or empty. The caller frees it. */
char *bytecode_operand_text(const Bytecode *code, Address address);

/* The name of the variable that an instruction loads or stores, or NULL. */
const char *bytecode_variable(const Bytecode *code, Address address);

/* The routine that holds an address, and the one of a function. */
const Routine *bytecode_routine_at(const Bytecode *code, Address address);
const Routine *bytecode_routine_of(const Bytecode *code, DeclarationId function);
