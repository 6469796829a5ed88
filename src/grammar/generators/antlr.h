/* What the two halves of the ANTLR reader, the file's structure and its right sides, share. */
#pragma once

#include "grammar/ebnf/expression.h"
#include "grammar/generators/scanner.h"

typedef struct {
    Ebnf *ebnf;
    Scanner *scanner;
    bool in_lexer_rule;
    GHashTable *right_associative; /* the alternatives marked <assoc=right> */
    Span predicate;                /* the first semantic predicate, if any */
    bool is_skipped;               /* from the lexer commands of the current rule */
    DraftSymbol *token_type;       /* likewise; the token that the rule gives */
    Span opening_action;           /* the current rule's @init */
} AntlrReader;

/* Reads alternatives up to a ")" or ";". */
Expression *antlr_read_choice(AntlrReader *reader, int depth);

/* Takes a name, which stands for the end marker if it is EOF. */
DraftSymbol *antlr_expect_name(AntlrReader *reader);
