/* Bison's default reductions: what a state does where its cell is empty. They never change what is
 * accepted, but they decide where an error is noticed, and so how a parser recovers. */
#pragma once

#include "analysis/analysis.h"

typedef struct {
    RuleId rule;          /* NO_RULE if an empty cell is an error */
    bool reads_lookahead; /* else the state acts before the next token is fetched */
} StateDefault;

/* Takes time in proportion to the number of terminals. */
StateDefault state_default(const Analysis *analysis, StateId state);
