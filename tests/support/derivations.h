/* Checks the trees that are picked from a forest. */
#pragma once

#include "trace/trace.h"

/* Checks that it is a derivation of the tokens, and returns its moves as text. */
char *spell_tree(const Trace *tree);

/* The first trees, up to `most`, are derivations and all different; there is none past the count.
 */
void assert_trees_differ(const Trace *trace, uint64_t most);
