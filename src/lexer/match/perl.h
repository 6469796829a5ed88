/* Patterns in Perl's syntax, over UTF-8. The only user of PCRE2. */
#pragma once

#include "lexer/match/nfa.h"
#include "lexer/match/work.h"

typedef struct PerlPattern PerlPattern;

/* The error is a bare phrase. */
bool perl_check(const char *expression, GError **error);

/* Likewise. The pattern is for one thread at a time. */
PerlPattern *perl_pattern_new(const char *expression, GError **error);
void perl_pattern_free(PerlPattern *pattern);

/* May say yes where no match can start with the byte, but never the reverse. */
bool perl_pattern_can_start_with(const PerlPattern *pattern, int byte);

/* See pattern_match(). */
int64_t perl_pattern_match(PerlPattern *pattern, const char *text, uint32_t length, uint32_t offset,
                           int64_t *allowance);

/* The set of \z, or of a valid expression that matches one character. Takes the text. */
void *perl_set_new(char *expression);
extern const Alphabet PERL_SETS;
