/* A parse tree on its way to an abstract one, by the rules in docs/abstract-trees.md. */
#pragma once

#include "translate/abstract_tree.h"

/* In the order in which they apply. Any may be left out. */
typedef enum {
    MELT_EMPTY,       /* what derives nothing goes */
    MELT_TAILS,       /* options and tails join what they continue */
    MELT_LISTS,       /* a list's items become siblings */
    MELT_PUNCTUATION, /* marks that say nothing go */
    MELT_CHAINS,      /* a node with one child gives way to it */
    MELT_OPERATORS,   /* the other marks name their parents */
    MELT_RULE_COUNT,
} MeltRule;

typedef struct Melt Melt;

/* Of a rejected input it takes what was built. The trace must outlive it. */
Melt *melt_new(const Trace *trace);
void melt_free(Melt *melt);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Melt, melt_free)

void melt_apply(Melt *melt, MeltRule rule);

/* The tree as it stands; before any rule, the parse tree. A node's tag is the production that it
 * came from, or NO_RULE. */
AbstractTree *melt_tree(const Melt *melt);

/* The tree after all the rules. */
AbstractTree *melt_fully(const Trace *trace);
