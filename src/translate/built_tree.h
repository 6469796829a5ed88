/* The abstract tree that a grammar's actions build, as with mknode('+', $1, $3). */
#pragma once

#include "translate/abstract_tree.h"
#include "translate/translation.h"

/* Sets `tree` to NULL if the actions build none, or one that leaves out a name or a constant of the
 * input. A node's tag is the rule whose action made it. Fails past the limit on repeated nodes. */
bool built_tree_find(const Translation *translation, AbstractTree **tree, GError **error);
