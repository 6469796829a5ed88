/* What the two halves of the Yacc reader, declarations and rules, have in common. */
#pragma once

#include "grammar/generators/scanner.h"

typedef struct {
    Draft *draft;
    Scanner *scanner;
    int precedence_levels;
    int midrule_count;
    bool has_second_start;
    Span tag; /* the latest in the declaration being read */
} YaccReader;

/* Whether a name and its colon are next. Semicolons are optional, so this is what ends a rule. */
bool yacc_at_rule(const YaccReader *reader);

/* Takes a name or literal that does not start a rule; NULL if something else is next. */
DraftSymbol *yacc_take_symbol(YaccReader *reader);

/* At a directive: reads it and its arguments. */
void yacc_read_declaration(YaccReader *reader);
