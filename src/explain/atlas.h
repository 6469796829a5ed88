/* An automaton as searches need it: backwards too, and without the actions that precedence rules
 * out. Under LL(1) it has one state, which holds every item and comes before itself. */
#pragma once

#include "analysis/relation.h"
#include "explain/yields.h"

typedef struct {
    RuleId rule;
    BitWord *lookaheads;
} OpenReduction;

typedef struct {
    ItemSet *items;
    GArray *uses;       /* the items that are not complete, by the symbol after the dot */
    BitWord *shifts;    /* the terminals that it may shift */
    GArray *reductions; /* of OpenReduction */
    Cost least_rest;    /* of finishing one of its kernel items */
    bool is_opening;    /* every kernel item has just one symbol behind it */
} StateFacts;

typedef struct {
    const Analysis *analysis;
    const Grammar *grammar;
    Yields *yields;
    int words; /* in a set of terminals */
    int state_count;
    Relation *predecessors;
    Cost *distances;   /* of the shortest input that leads to each state, or NO_YIELD */
    SymbolId *symbols; /* on which each state is entered */
    StateFacts *facts; /* see atlas_facts() */
} Atlas;

/* Both must outlive it. */
Atlas *atlas_new(const Analysis *analysis, Yields *yields);
void atlas_free(Atlas *atlas);

const StateId *atlas_predecessors(const Atlas *atlas, StateId state, int *count);

/* Of a state of an LR method; worked out when first asked for. */
const StateFacts *atlas_facts(Atlas *atlas, StateId state);

/* Replaces `uses` with the items of the state that have `symbol` after the dot. */
void atlas_find_uses(Atlas *atlas, StateId state, SymbolId symbol, GArray *uses);
