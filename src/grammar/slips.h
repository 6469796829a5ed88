/* Where terminals need no declaration, a misspelled nonterminal becomes one. */
#pragma once

#include "grammar/draft.h"

/* Warns of each name without a kind that is very likely meant as a nonterminal. */
void draft_warn_of_slips(const Draft *draft);
