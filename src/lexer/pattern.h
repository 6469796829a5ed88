/* Regular expressions that match at a given place, as far as they can. Matching changes a pattern,
 * so it is for one thread at a time. */
#pragma once

#include "lexer/match/nfa.h"
#include "lexer/match/work.h"
#include "lexer/rule.h"

/* From PCRE2's syntax, over UTF-8. The error is a bare phrase, for the caller to place. */
Pattern *pattern_new(const char *expression, GError **error);

/* From the states of an automaton from `first` up to `end`, which are whole groups. */
Pattern *pattern_of_states(Nfa *nfa, int first, int end);
void pattern_free(Pattern *pattern);

/* May say yes where no match can start with the byte, but never the reverse. */
bool pattern_can_start_with(const Pattern *pattern, int byte);

/* What every match starts with, but for case, in small letters. It may be cut short, or "". */
const char *pattern_prefix(const Pattern *pattern);

/* The length of the longest match at `offset` in the first `length` bytes of valid UTF-8, or
 * NO_MATCH. Work that the match does not account for, such as reading far past it or backtracking,
 * is paid for from `allowance`. The answer is RUNAWAY once that has run out. */
int64_t pattern_match(Pattern *pattern, const char *text, uint32_t length, uint32_t offset,
                      int64_t *allowance);
