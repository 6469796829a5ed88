#pragma once

#include "translate/abstract_tree.h"

/* As in "+<1 *<2 3>>". A construct with no children is "break<>". The caller frees it. */
char *spell_abstract_tree(const AbstractTree *tree);
