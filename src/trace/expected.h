/* Fills in the terminals that a syntax error expected. */
#pragma once

#include "trace/trace.h"

/* Those of a set, but for Yacc's `error`, which no one can type. */
static inline void expect_terminals(ParseError *error, const Grammar *grammar, const BitWord *set)
{
    int words = bitset_words(grammar->terminal_count);
    error->expected = g_new(SymbolId, (gsize)bitset_count(set, words));
    for (int i = 0; i < grammar->terminal_column_count; i++) {
        if (bitset_has(set, grammar->columns[i]) && grammar->columns[i] != grammar->error_token)
            error->expected[error->expected_count++] = grammar->columns[i];
    }
}

static inline void expect_as(ParseError *error, const ParseError *other)
{
    error->expected_count = other->expected_count;
    error->expected = g_memdup2(other->expected, (gsize)other->expected_count * sizeof(SymbolId));
}
