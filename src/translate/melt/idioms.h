/* The idioms of a grammar: its lists, the tails of its rules, and the marks that an abstract tree
 * can do without. docs/abstract-trees.md states the rules. */
#pragma once

#include "analysis/sets.h"
#include "translate/melt/marks.h"

typedef enum {
    IDIOM_NONE,
    IDIOM_LEFT_LIST,  /* L → L x */
    IDIOM_RIGHT_LIST, /* L → x L */
    IDIOM_PART,       /* it only continues the rule that uses it, as an EBNF option does */
} IdiomKind;

typedef struct {
    IdiomKind kind;
    bool of_operations; /* a list whose items each work on what precedes them: E' → + T E' */
    bool is_bare;       /* a list with nothing between its items */
    bool has_head;      /* a list that starts with something other than an item */
    SymbolId item;      /* the last symbol of a list's items, separators aside */
} Idiom;

typedef struct {
    const Grammar *grammar;
    Sets *sets;
    Marking *markings;
    Idiom *of;                /* each symbol */
    bool *has_comma_operator; /* for each symbol */
} Idioms;

void idioms_init(Idioms *idioms, const Grammar *grammar, const Tokens *tokens);
void idioms_finish(Idioms *idioms);

static inline Category idioms_category(const Idioms *idioms, SymbolId symbol)
{
    return idioms->markings[symbol].category;
}

/* The same within a rule, where a comma may be an operator. */
Category idioms_category_at(const Idioms *idioms, const Rule *rule, int position);

static inline bool idioms_is_list(const Idioms *idioms, SymbolId symbol)
{
    IdiomKind kind = idioms->of[symbol].kind;
    return kind == IDIOM_LEFT_LIST || kind == IDIOM_RIGHT_LIST;
}

/* Where a list's rule has the rest of the list, or -1. */
int idioms_link(const Idioms *idioms, const Rule *rule);

/* Whether the rule is A → ( B ), and B can be just an A. */
bool idioms_only_groups(const Idioms *idioms, const Rule *rule);

/* Whether `part` is a part that can bring `list`, or one of its items, into the rule that uses it.
 */
bool idioms_part_holds(const Idioms *idioms, SymbolId part, SymbolId list);
