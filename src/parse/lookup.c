#include "parse/lookup.h"

Lookup *lookup_new(const Analysis *analysis)
{
    Lookup *lookup = g_new0(Lookup, 1);
    lookup->analysis = analysis;
    lookup->column_count = analysis->grammar->symbol_count | 1; /* odd, to spread a column out */
    return lookup;
}

void lookup_search(const Lookup *lookup, int row, SymbolId column, KnownCell *known)
{
    const Automaton *automaton = lookup->analysis->automaton;
    known->cell = table_cell(lookup->analysis->table, row, column);
    known->transition = automaton ? automaton_find_transition(automaton, row, column) : -1;
    known->target = known->transition < 0
                        ? NO_STATE
                        : automaton_transition(automaton, known->transition).target;
}
