/* The plain right sides that an expression stands for. */
#pragma once

#include "grammar/ebnf/helpers.h"

typedef struct {
    const Ebnf *ebnf;
    Draft *draft;
    bool top_down;
    Helpers *helpers;
    GHashTable *annotations; /* the Annotations that stand in variants */
} Lowering;

/* An array of arrays of DraftSymbol, with each Annotation before the symbol at its position. */
typedef GPtrArray Variants;

/* Only the empty right side. */
Variants *variants_of_nothing(void);

Variants *variants_of(Lowering *lowering, const Expression *expression);

/* Of the first `count` items of a sequence. */
Variants *variants_of_items(Lowering *lowering, const Expression *sequence, guint count);
