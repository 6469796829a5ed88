/* A table's cells as a parser asks for them, again and again. The table has to search for each. */
#pragma once

#include "analysis/analysis.h"

typedef struct {
    int64_t place; /* in the whole table, from 1 */
    Cell cell;
    int transition; /* of the automaton on that symbol, or -1 */
    StateId target;
} KnownCell;

enum { KNOWN_CELLS = 2048 };

typedef struct {
    const Analysis *analysis;
    int64_t column_count;
    KnownCell known[KNOWN_CELLS];
} Lookup;

/* To be freed with g_free(). */
Lookup *lookup_new(const Analysis *analysis);

void lookup_search(const Lookup *lookup, int row, SymbolId column, KnownCell *known);

/* It lasts until the next call. */
static inline const KnownCell *lookup_cell(Lookup *lookup, int row, SymbolId column)
{
    int64_t place = row * lookup->column_count + column + 1;
    KnownCell *known = &lookup->known[(uint64_t)place % KNOWN_CELLS];
    if (G_UNLIKELY(known->place != place)) {
        known->place = place;
        lookup_search(lookup, row, column, known);
    }
    return known;
}
