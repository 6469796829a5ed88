/* The subset construction, carried out only as far as the input leads. */
#pragma once

#include "lexer/match/nfa.h"
#include "lexer/match/work.h"

typedef struct Dfa Dfa;

/* For the states from `first` up to `end`, which are whole groups. Keeps a reference. */
Dfa *dfa_new(Nfa *nfa, int first, int end);
void dfa_free(Dfa *dfa);

bool dfa_can_start_with(const Dfa *dfa, gunichar character);

/* See pattern_prefix(). The caller frees it. */
char *dfa_prefix(Dfa *dfa);

/* See pattern_match(). */
int64_t dfa_match(Dfa *dfa, const char *text, uint32_t length, int64_t *allowance);
