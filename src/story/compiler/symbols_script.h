/* The checker's events as the steps of a story, each with the symbol table as it then stands. */
#pragma once

#include "student/compilation.h"

typedef int32_t TableRowId;
enum { NO_TABLE_ROW = -1 };

/* A scope's heading or a declaration. Tables share their beginnings, so one is its last row. */
typedef struct {
    TableRowId above;
    int index; /* from 0 at the top */
    ScopeId scope;
    DeclarationId declaration; /* NO_DECLARATION for a heading */
} TableRow;

/* A name's lookup and its type are one turn. */
typedef struct {
    CheckEvent event; /* for an error, `declaration` is the one that has the name at fault */
    TableRowId last;  /* a closing scope is still in the table */
} CheckTurn;

typedef struct {
    const Compilation *compilation;
    const SymbolTable *table;
    const Syntax *syntax;
    GArray *rows;
    GArray *turns; /* one for each step from 1 */
    int *typed_at; /* for each node, the step that gave it a type, or NEVER */
} SymbolsScript;

void symbols_script_init(SymbolsScript *script, const Compilation *compilation);
void symbols_script_finish(SymbolsScript *script);

static inline const CheckTurn *symbols_turn(const SymbolsScript *script, int step)
{
    return &g_array_index(script->turns, CheckTurn, step - 1);
}

static inline const TableRow *symbols_row(const SymbolsScript *script, TableRowId row)
{
    return &g_array_index(script->rows, TableRow, row);
}

static inline const Scope *symbols_scope(const SymbolsScript *script, ScopeId scope)
{
    return &g_array_index(script->table->scopes, Scope, scope);
}

/* Whether the step closes the global scope, which ends a check that found no error. */
static inline bool symbols_is_verdict(const SymbolsScript *script, int step)
{
    const CheckEvent *event = &symbols_turn(script, step)->event;
    return event->kind == CHECKED_CLOSE && event->scope == GLOBAL_SCOPE;
}
