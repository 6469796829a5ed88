/* What the two halves of the `symbols` stage share: names in symbols.c, types in typing.c. */
#pragma once

#include "student/symbols.h"

typedef struct {
    SymbolTable *table;
    const Syntax *syntax;
    ProgramFault *fault;
    GHashTable *visible;    /* from a name to its innermost declaration, plus 1 */
    ScopeId scope;          /* the innermost that is open */
    DeclarationId function; /* being checked, or NO_DECLARATION */
    DeclarationId locals;   /* the latest in scope, or NO_DECLARATION */
} Checker;

static inline void checker_record(Checker *checker, CheckEventKind kind, AbstractId node,
                                  DeclarationId declaration, DataType type)
{
    CheckEvent event = {kind, node, checker->scope, declaration, type};
    if (checker->table->events)
        g_array_append_val(checker->table->events, event);
}

/* Gives a node its type, or checks a statement, once its names and its children are done. */
bool checker_type(Checker *checker, AbstractId node);
