/* Checks the trees that are picked from a forest. */
#pragma once

#include "trace/trace.h"

/* Calls `check` for each input whose trees the shared cases count, in digits or as "infinite". It
 * returns whether it could judge the case, and this returns how many it could. */
int for_each_known_count(bool (*check)(const char *grammar, const char *input, const char *trees));

/* Checks that it is a derivation of the tokens, and returns its moves as text. */
char *spell_tree(const Trace *tree);

/* The first trees, up to `most`, are derivations and all different; there is none past the count.
 */
void assert_trees_differ(const Trace *trace, uint64_t most);
