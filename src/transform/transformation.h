/* A grammar rewritten to suit a method, with the record of each rewriting. */
#pragma once

#include "analysis/analysis.h"

typedef struct Alternative Alternative;

/* What a stretch of symbols is to a rewriting. The Greek letters are the textbook's. */
typedef enum {
    ROLE_ALPHA,
    ROLE_BETA,
    ROLE_GAMMA,
    ROLE_DELTA,
    ROLE_CULPRIT, /* what the rewriting does away with */
    ROLE_NEW,     /* one new nonterminal */
    ROLE_KEPT,
} Role;

typedef struct {
    const Alternative *source; /* NULL for ROLE_NEW */
    int start;                 /* in the source; for ROLE_NEW, the symbol */
    int length;
    Role role;
    int number; /* the subscript of its letter, from 1; or 0 */
} Part;

enum { MOST_PARTS = 3, NO_REWRITE = -1 };

/* A right side. It never changes. */
struct Alternative {
    int id;
    int born;               /* the rewriting that made it, or NO_REWRITE */
    Part parts[MOST_PARTS]; /* what that rewriting made it of */
    int part_count;
    int length;
    SymbolId symbols[];
};

/* All the rules of one nonterminal at one time. */
typedef struct {
    SymbolId lhs;
    GPtrArray *alternatives; /* empty once the nonterminal is removed */
} Definition;

typedef enum {
    REWRITE_NONEMPTY,   /* `other` is defined as the subject without ε */
    REWRITE_EXPOSE,     /* nullable symbols that hide left recursion are split into their cases */
    REWRITE_SUBSTITUTE, /* `other` gives way to its alternatives at the start of the subject's */
    REWRITE_CYCLE,  /* A → A α, with α nullable, keeps only the cases in which α is not ε */
    REWRITE_DIRECT, /* A → A α | β becomes A → β A' and A' → α A' | ε, with A' `other` */
    REWRITE_DUPLICATE,
    REWRITE_UNUSED,
    REWRITE_FACTOR, /* A → α β | α γ becomes A → α A' and A' → β | γ, with A' `other` */

    /* Towards Chomsky normal form, in this order; REWRITE_UNUSED follows them. */
    REWRITE_START,    /* the new start symbol `other` derives the subject */
    REWRITE_SPLIT,    /* A → X Y γ becomes A → X A1 and A1 → Y γ, until no rule is long */
    REWRITE_TERMINAL, /* A → a B becomes A → <a> B and <a> → a */
    REWRITE_EMPTY,    /* A → ε goes, and A → B C gains the cases in which B or C is empty */
    REWRITE_UNIT,     /* A → B gives way to what B derives; `other` is the first such B */
} RewriteKind;

typedef struct {
    RewriteKind kind;
    SymbolId subject;
    SymbolId other;              /* or NO_SYMBOL */
    const Definition *before[2]; /* what it read; the second may be NULL */
    GPtrArray *after;            /* of Definition: what it wrote */
    GArray *marks;               /* of Part: how it divided what it read */
} Rewrite;

typedef enum {
    GOAL_TOP_DOWN, /* no left recursion, and no common prefixes */
    GOAL_CHOMSKY,  /* only A → B C and A → a, and S → ε if no rule uses the start symbol S */
} Goal;

typedef struct {
    const Grammar *original; /* must outlive the transformation */
    Goal goal;

    /* Symbols keep their ids from the original, and the new ones follow. */
    GPtrArray *symbols; /* of Symbol */
    SymbolId start;     /* of the result */
    GArray *order;      /* of SymbolId: the start symbol first, and A' after A */
    GPtrArray *first;   /* of Definition, in that order: the useful rules of the original */
    GPtrArray *last;    /* likewise, of the result */
    GArray *rewrites;   /* of Rewrite */

    char *text;         /* the result as a grammar file */
    Grammar *result;    /* that file, read back; its ids are its own */
    Analysis *analysis; /* of the result, under LL(1); NULL unless the goal is top-down */
    bool drops_precedence;

    /* Of a normal form: for each original terminal, the nonterminal that stands for it in pairs, or
     * NO_SYMBOL; and for each long original rule, the one for all but its first symbol, after which
     * come those for its shorter tails. */
    SymbolId *stand_ins, *first_tails;

    GPtrArray *alternatives, *definitions; /* all that there ever were */
} Transformation;

/* Fails past the limits on growth. */
Transformation *transformation_new(const Grammar *grammar, Goal goal, GError **error);
void transformation_free(Transformation *transformation);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Transformation, transformation_free)

/* The definitions after the first `count` rewritings, in order. The caller frees the array. */
GPtrArray *transformation_after(const Transformation *transformation, int count);

/* "direct", "factor" and so on, as in JSON. */
const char *rewrite_key(RewriteKind kind);

static inline const Symbol *transformation_symbol(const Transformation *transformation, SymbolId id)
{
    return transformation->symbols->pdata[id];
}

static inline const Rewrite *transformation_rewrite(const Transformation *transformation, int index)
{
    return &g_array_index(transformation->rewrites, Rewrite, index);
}

static inline const Definition *rewrite_written(const Rewrite *rewrite, guint index)
{
    return rewrite->after->pdata[index];
}

static inline int definition_count(const Definition *definition)
{
    return (int)definition->alternatives->len;
}

static inline const Alternative *definition_at(const Definition *definition, int index)
{
    return definition->alternatives->pdata[index];
}
