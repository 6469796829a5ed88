#include "lexer/pattern.h"

#include "lexer/match/dfa.h"
#include "lexer/match/perl.h"
#include "lexer/match/regular.h"

/* It has a finite automaton where that will do, which is many times faster than PCRE2's matchers.
 */
struct Pattern {
    Dfa *dfa;
    PerlPattern *perl;
    char *prefix; /* or NULL */
    BitWord first_bytes[BYTE_VALUES / WORD_BITS];
};

Pattern *pattern_of_states(Nfa *nfa, int first, int end)
{
    Pattern *pattern = g_new0(Pattern, 1);
    pattern->dfa = dfa_new(nfa, first, end);
    pattern->prefix = dfa_prefix(pattern->dfa);
    for (int byte = 0; byte < BYTE_VALUES; byte++) {
        if ((nfa->alphabet->is_utf8 && byte >= 0x80) ||
            dfa_can_start_with(pattern->dfa, (gunichar)byte))
            bitset_add(pattern->first_bytes, byte);
    }
    return pattern;
}

Pattern *pattern_new(const char *expression, GError **error)
{
    if (!perl_check(expression, error))
        return NULL;
    g_autoptr(Nfa) nfa = regular_read(expression);
    if (nfa)
        return pattern_of_states(nfa, 0, nfa_size(nfa));
    PerlPattern *perl = perl_pattern_new(expression, error);
    if (!perl)
        return NULL;
    Pattern *pattern = g_new0(Pattern, 1);
    pattern->perl = perl;
    for (int byte = 0; byte < BYTE_VALUES; byte++) {
        if (perl_pattern_can_start_with(perl, byte))
            bitset_add(pattern->first_bytes, byte);
    }
    return pattern;
}

void pattern_free(Pattern *pattern)
{
    if (!pattern)
        return;
    dfa_free(pattern->dfa);
    perl_pattern_free(pattern->perl);
    g_free(pattern->prefix);
    g_free(pattern);
}

bool pattern_can_start_with(const Pattern *pattern, int byte)
{
    return bitset_has(pattern->first_bytes, byte);
}

const char *pattern_prefix(const Pattern *pattern)
{
    return pattern->prefix ? pattern->prefix : "";
}

int64_t pattern_match(Pattern *pattern, const char *text, uint32_t length, uint32_t offset,
                      int64_t *allowance)
{
    if (*allowance < 0)
        return RUNAWAY;
    return pattern->dfa ? dfa_match(pattern->dfa, text + offset, length - offset, allowance)
                        : perl_pattern_match(pattern->perl, text, length, offset, allowance);
}
