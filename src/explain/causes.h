/* The stages of a check, for the files of this folder. */
#pragma once

#include "explain/check.h"

/* What the searches of one check share. */
typedef struct {
    Check *check;
    Yields *yields;
    Yields *top_down_yields; /* NULL unless the check has such a grammar */
    Atlas *atlases[TABLE_METHODS_END];
    int64_t work; /* left for examples */
} Inquiry;

/* Sorts the conflicts of every analysis into the check's causes. */
void causes_collect(Inquiry *inquiry);
void cause_free(Cause *cause);

/* Searches for two trees for each LR cause that no method is known to remove. */
void causes_find_ambiguities(Inquiry *inquiry);

/* Joins the shift/reduce causes whose rules are of one nonterminal, and that have the same
 * lookaheads and came out the same. */
void causes_merge_alike(Check *check);

/* Picks a cell of the method, and finds its choices and examples. */
void cause_gather_evidence(Inquiry *inquiry, Cause *cause, Method method);
