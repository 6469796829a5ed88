/* A grammar while it is rewritten. Every change goes through a Rewrite, so the record is whole. */
#pragma once

#include "transform/transformation.h"

typedef struct {
    const Definition *definition; /* NULL for a terminal, and until a nonterminal is defined */
    SymbolId root;                /* the original symbol that it is named after */
    int primes;                   /* of a root: the last count that was tried in a name */
    bool nullable;
    bool only_empty;   /* it derives nothing but ε */
    SymbolId nonempty; /* the nonterminal for its sentences other than ε, or NO_SYMBOL */
} Entry;

typedef struct {
    Transformation *record;
    GArray *entries;   /* of Entry, by symbol */
    GHashTable *taken; /* every spelling in use */
    Rewrite open;      /* the rewriting under way */
    int rule_count;
    int64_t work;
    SymbolId stopped_at; /* whose rewriting went past a limit, or NO_SYMBOL */
} Rewriter;

/* Copies the original's useful rules into the record. */
Rewriter rewriter_start(Transformation *record);

/* Puts the record's nonterminals in order. */
void rewriter_finish(Rewriter *rewriter);

static inline int rewriter_symbol_count(const Rewriter *rewriter)
{
    return (int)rewriter->entries->len;
}

/* Valid until a symbol is added. */
static inline Entry *rewriter_entry(const Rewriter *rewriter, SymbolId symbol)
{
    return &g_array_index(rewriter->entries, Entry, symbol);
}

static inline const Definition *rewriter_rules(const Rewriter *rewriter, SymbolId symbol)
{
    return rewriter_entry(rewriter, symbol)->definition;
}

/* Once this is false the record is of no use, and loops only have to end. */
static inline bool rewriter_ok(const Rewriter *rewriter)
{
    return rewriter->stopped_at == NO_SYMBOL;
}

/* Counts work on `subject` against the limit, and returns rewriter_ok(). */
bool rewriter_spend(Rewriter *rewriter, SymbolId subject, int work);

/* A nonterminal with no rules yet, named after `parent`. */
SymbolId rewriter_add_symbol(Rewriter *rewriter, SymbolId parent, bool nullable);

/* Likewise S0, which becomes the start symbol in place of S; and <a>, to stand for a terminal. */
SymbolId rewriter_add_start(Rewriter *rewriter);
SymbolId rewriter_add_stand_in(Rewriter *rewriter, SymbolId terminal);

/* Where the run of nullable symbols from `start` ends. */
int rewriter_skip_nullable(const Rewriter *rewriter, const Alternative *alternative, int start);

void rewrite_begin(Rewriter *rewriter, RewriteKind kind, SymbolId subject, SymbolId other);

/* The rules that `lhs` will have once the rewriting ends; at first none. */
Definition *rewrite_define(Rewriter *rewriter, SymbolId lhs);

/* Records a division of the old rules, and returns it. */
Part rewrite_mark(Rewriter *rewriter, Part part);

/* Adds the alternative that the parts spell. */
void rewrite_add(Rewriter *rewriter, Definition *definition, const Part *parts, int count);

void rewrite_end(Rewriter *rewriter);

static inline void definition_keep(Definition *definition, const Alternative *alternative)
{
    g_ptr_array_add(definition->alternatives, (void *)alternative);
}

static inline Part part_from(const Alternative *source, int start, Role role, int number)
{
    return (Part){source, start, source->length - start, role, number};
}

static inline Part part_new(SymbolId symbol)
{
    return (Part){NULL, symbol, 1, ROLE_NEW, 0};
}

static inline bool starts_with(const Alternative *alternative, SymbolId symbol)
{
    return alternative->length > 0 && alternative->symbols[0] == symbol;
}

/* The stages. */

void remove_left_recursion(Rewriter *rewriter);
void convert_to_chomsky(Rewriter *rewriter);
void left_factor(Rewriter *rewriter);
void remove_nonterminal(Rewriter *rewriter, SymbolId subject);
void remove_duplicates(Rewriter *rewriter, SymbolId subject);

/* `ends` has a number for each of the subject's alternatives. Where it is not 0, the nullable
 * symbols before that place give one alternative each, in which that symbol is the first that is
 * not empty, and one more without them all. */
void expose_recursion(Rewriter *rewriter, SymbolId subject, const int *ends);

/* Leaves no A → A α in which α can be empty. */
void remove_cycles(Rewriter *rewriter, SymbolId subject);
