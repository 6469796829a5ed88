/* Which symbols are operands, and which are the marks that stand between them. */
#pragma once

#include "lexer/tokens.h"

typedef enum {
    CATEGORY_OPERAND,   /* a name, a constant, or a nonterminal other than those below */
    CATEGORY_SEPARATOR, /* a comma, a semicolon or a line break */
    CATEGORY_OPENER,
    CATEGORY_CLOSER,
    CATEGORY_SIGN,     /* such as + or := */
    CATEGORY_KEYWORD,  /* such as while */
    CATEGORY_OPERATOR, /* a choice among signs: a token such as RELOP, or addop → + | - */
} Category;

typedef struct {
    Category category;
    char sign; /* its spelling, if that is one character; else 0 */
} Marking;

/* One for each symbol. Where the grammar does not spell a terminal, the tokens do. The caller frees
 * the array. */
Marking *markings_new(const Grammar *grammar, const Tokens *tokens);
