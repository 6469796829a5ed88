/* The nonterminals that stand for the parts of EBNF rules. */
#pragma once

#include "grammar/ebnf/expression.h"

typedef enum {
    HELPER_GROUP,  /* H → x */
    HELPER_OPTION, /* H → x | ε */
    HELPER_LEFT,   /* H → H x | x */
    HELPER_RIGHT,  /* H → x H | ε */
} HelperKind;

typedef struct {
    HelperKind kind;
    DraftSymbol *symbol;
    const Expression *body;
} Helper;

typedef struct {
    const Ebnf *ebnf;
    DraftSymbol *owner;  /* the user's nonterminal, after which they are named */
    GArray *pending;     /* of Helper: those whose rules are yet to be added */
    GHashTable *symbols; /* by kind and shape, so that equal parts share one */
    GHashTable *shapes;  /* by expression or symbol */
    GHashTable *shapes_by_parts;
    GHashTable *name_counts;
} Helpers;

Helpers *helpers_new(const Ebnf *ebnf);
void helpers_free(Helpers *helpers);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Helpers, helpers_free)

/* Finds or makes one. */
DraftSymbol *helper_for(Helpers *helpers, HelperKind kind, const Expression *body);
