/* The facts of a recursive-descent trace. A call may return, be entered again by backtracking and
 * return at another token, so they are kept as a list of turns for each place in the tree. */
#pragma once

#include "story/tree/forest.h"

/* Fills in the forest's nodes and turns. */
void attempts_gather(Forest *forest);
