/* The inside of a table, for the files of this folder that fill it.
 *
 * An LL(1) table stores every cell that has a rule. An LR table stores only the cells in dispute
 * and reads the others off the automaton, so that it costs next to nothing to make. */
#pragma once

#include "analysis/automaton_parts.h"
#include "analysis/table.h"

typedef struct {
    SymbolId column;
    Settlement settlement;
    int first_action; /* in `actions`: the winner, then its rivals */
    int rival_count;
} StoredCell;

typedef struct {
    int first_cell; /* they are in order of column */
    int cell_count;
    Conflicts conflicts;
} Row;

struct Table {
    Method method;
    const Sets *sets;
    const Automaton *automaton; /* NULL under LL(1) */
    BitWord *all_terminals;     /* the lookaheads of an LR(0) reduction */
    Row *rows;
    int row_count;
    Conflicts conflicts; /* of all the rows, once table_add_up() has seen them */
    GArray *cells;       /* of StoredCell */
    GArray *actions;     /* of Action */
};

Table *table_new(Method method, const Sets *sets, int row_count);
void table_free(Table *table);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Table, table_free)

/* Cells must be stored by row, then by column. Fails past the limit on a table's actions. */
bool table_store(Table *table, CellPlace place, Cell cell, GError **error);

void table_add_up(Table *table);

Table *table_new_ll(const Grammar *grammar, const Sets *sets, GError **error);
Table *table_new_lr(const Automaton *automaton, const Sets *sets, GError **error);

GArray *table_claims_ll(const Table *table, const Grammar *grammar, SymbolId nonterminal);
GArray *table_claims_lr(const Table *table, StateId state);

/* The action of an LR cell that is not stored. */
Action table_undisputed_action(const Table *table, StateId state, SymbolId column);

/* Drops, from both, the states that only a shift which lost to precedence led to. */
void table_drop_unreachable_states(Table *table, Automaton *automaton);
