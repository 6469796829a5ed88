/* The steps in which the sets grew, as their solver reported them. */
#pragma once

#include "analysis/sets.h"

/* An addition; or with NO_RULE, the opening or the pass that ends a kind of set. */
typedef struct {
    SetKind kind;
    int pass;
    RuleId rule;
    int place, source; /* as in SetGrowth */
} SetsStep;

/* A row is a nonterminal. A member is a terminal's column, or one past them for ε. */
typedef struct {
    const Grammar *grammar;
    int row_count, member_count;
    int *row_of, *member_of;  /* by symbol */
    GArray *steps;            /* of SetsStep */
    int *arrivals;            /* by row, set and member */
    int ends[SET_KIND_COUNT]; /* the step that ends each kind */
} SetsScript;

enum { NO_ARRIVAL = G_MAXINT };

/* Fails past the limit on the cells of a picture. It must be finished in either case. */
bool sets_script_init(SetsScript *script, const Grammar *grammar, GError **error);
void sets_script_finish(SetsScript *script);

/* The step at which a member joins FIRST or FOLLOW, or NO_ARRIVAL. */
int sets_script_arrival(const SetsScript *script, int row, SetKind kind, int member);

/* The symbol at a place in the step's rule. */
SymbolId sets_script_symbol(const SetsScript *script, const SetsStep *step, int place);

static inline const SetsStep *sets_script_step(const SetsScript *script, int step)
{
    return &g_array_index(script->steps, SetsStep, step);
}
