/* The shortest string of terminals that each symbol derives, and the shortest that starts with a
 * given terminal. Of two as short, the one with the smaller tree is taken. */
#pragma once

#include "base/heap.h"
#include "explain/example.h"

/* A rule costs 1. */
static const Cost TOKEN_COST = INT64_C(1) << 20;
static const Cost NO_YIELD = INT64_C(1) << 44;

typedef struct Yields Yields;

/* A place in a rule's right side. */
typedef struct {
    RuleId rule;
    int dot;
} Use;

/* The tail of a rule, derived so that the symbol at `lead` gives the first token. */
typedef struct {
    Cost cost;
    int lead;
    SymbolId terminal; /* NO_SYMBOL where its shortest yield will do */
} Opening;

Yields *yields_new(const Grammar *grammar);
void yields_free(Yields *yields);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Yields, yields_free)

/* Whether it derives a string of terminals, reachable or not. */
bool yields_any(const Yields *yields, SymbolId symbol);

Cost yields_cost(const Yields *yields, SymbolId symbol);

/* A rule's length; the added start rule counts without its end marker. */
int yields_rule_length(const Yields *yields, RuleId rule);

/* Of the symbols from the dot on. */
Cost yields_tail_cost(const Yields *yields, Use from);
bool yields_tail_is_nullable(const Yields *yields, Use from);

/* Of the symbols before the dot. */
bool yields_head_is_nullable(const Yields *yields, Use until);

/* Where a symbol stands in rules, useless ones too. */
const Use *yields_uses(const Yields *yields, SymbolId symbol, int *count);

/* The cheapest way found to start with one of `terminals`; it costs NO_YIELD if there is none. */
Opening yields_open_symbol(Yields *yields, SymbolId symbol, const BitWord *terminals);
Opening yields_open_tail(Yields *yields, Use from, const BitWord *terminals);

/* Adds a symbol's shortest tree, which starts with `terminal` unless that is NO_SYMBOL. */
void yields_append(Yields *yields, Example *example, SymbolId symbol, SymbolId terminal);
