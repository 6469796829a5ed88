/* A lexer's rules, as a picture lists them. */
#pragma once

#include "base/bitset.h"
#include "grammar/grammar.h"

typedef struct RuleSet RuleSet;

typedef struct {
    char *pattern;     /* printable, with any start conditions; NULL for a built-in kind of text */
    const char *kind;  /* that kind, such as "identifier"; else NULL */
    SymbolId terminal; /* NO_SYMBOL unless it always gives the same one */
    const char *outcome;  /* in its place: "skip", "character", "end", "error" or "undecided" */
    const BitWord *modes; /* where it applies; NULL for everywhere */
    bool minor;           /* worth listing only if it matches something */
    bool is_default;      /* Flex's own last rule, which matches anywhere */
    Source *source;       /* with `code`, its Flex action; that is empty for none */
    Span code;
} ListedRule;

/* It borrows from the lexer. Rules and modes have the numbers that a ScanStep gives. */
typedef struct {
    ListedRule *rules;
    int rule_count;
    const char *const *mode_names;
    int mode_count;
} Listing;

Listing *listing_new(const RuleSet *set, const Grammar *grammar);
void listing_free(Listing *listing);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Listing, listing_free)
