/* The `symbols` stage: scopes, the symbol table, and the type of every expression. */
#pragma once

#include "student/syntax.h"

typedef int32_t DeclarationId;
typedef int32_t ScopeId;
enum { NO_DECLARATION = -1, NO_SCOPE = -1, GLOBAL_SCOPE = 0 };

typedef enum {
    DECLARED_GLOBAL,
    DECLARED_FUNCTION,
    DECLARED_PARAMETER,
    DECLARED_LOCAL,
} DeclarationKind;

typedef struct {
    const char *name;
    DeclarationKind kind;
    DataType type; /* of a function, its result */
    AbstractId node;
    ScopeId scope;
    int slot;              /* a global's index, or a place in the frame; -1 for a function */
    DeclarationId hides;   /* the one of that name in an outer scope, or NO_DECLARATION */
    DeclarationId follows; /* the variable in the slot before, or NO_DECLARATION */

    /* Of a function. Its parameters are its node's first children. */
    int parameter_count;
    int slot_count; /* for parameters and locals; blocks that follow each other share slots */
} Declaration;

/* A function's parameters and its outermost block share one scope. */
typedef struct {
    AbstractId node; /* the program, a function or a block */
    ScopeId parent;
    int depth;
} Scope;

typedef enum {
    CHECKED_OPEN,    /* a scope opens */
    CHECKED_CLOSE,   /* it closes */
    CHECKED_DECLARE, /* a name enters the table */
    CHECKED_RESOLVE, /* a name or a call finds its declaration */
    CHECKED_TYPE,    /* an expression gets its type */
    CHECKED_FIT,     /* a value fits where it stands: `node` is a condition, a first value, an
                        assigned value, an argument or a result, and `type` is what was wanted */
    CHECKED_ERROR,   /* the last event, if any: see the fault */
} CheckEventKind;

typedef struct {
    CheckEventKind kind;
    AbstractId node;
    ScopeId scope;             /* the innermost that is open, or the one that closes */
    DeclarationId declaration; /* declared or found; else NO_DECLARATION */
    DataType type;
} CheckEvent;

/* Globals and functions are all declared first, in their order; then the tree is walked once. */
typedef struct {
    const Syntax *syntax; /* must outlive it */
    GArray *declarations; /* of Declaration */
    GArray *scopes;       /* of Scope, in the order in which they open */
    DataType *types;      /* by node; TYPE_VOID for what is no expression */
    DeclarationId *named; /* by node: what it declares or refers to, or NO_DECLARATION */
    bool *completes;      /* by node: whether control can come out at the end of the statement */
    DeclarationId main;
    int global_count;
    GArray *events; /* of CheckEvent; NULL unless they were asked for */
} SymbolTable;

/* After an error, which sets `fault`, the table holds what was found up to it. */
SymbolTable *symbol_table_new(const Syntax *syntax, bool record, ProgramFault *fault);
void symbol_table_free(SymbolTable *table);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(SymbolTable, symbol_table_free)

static inline Declaration *symbol_table_at(const SymbolTable *table, DeclarationId declaration)
{
    return &g_array_index(table->declarations, Declaration, declaration);
}

/* What a node declares or refers to. */
static inline Declaration *symbol_table_named(const SymbolTable *table, AbstractId node)
{
    return symbol_table_at(table, table->named[node]);
}

/* "global", "function", "parameter" or "local". */
const char *declaration_kind_key(DeclarationKind kind);

/* "int[]", or for a function "(int, bool) → void". The caller frees it. */
char *symbol_table_type_text(const SymbolTable *table, DeclarationId declaration);
