/* The patterns in Perl's syntax that need no more than a finite automaton. */
#pragma once

#include "lexer/match/nfa.h"

/* `expression` is valid. NULL if it has anything but sets of characters, groups, alternatives,
 * greedy repeats and the options i and s, or if its counts are large. */
Nfa *regular_read(const char *expression);
