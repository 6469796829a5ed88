/* Turns a file in any notation into a Grammar. */
#pragma once

#include "base/diagnostic.h"
#include "grammar/grammar.h"

typedef struct {
    const char *notation; /* one of grammar_notation_names(); NULL lets the file decide */
    Numbering numbering;
    Method method;           /* EBNF repetitions recurse on the right for LL(1), else on the left */
    bool with_invalid_token; /* add a last terminal, in no rule, for what a lexer should not return
                              */
} ReadOptions;

/* NULL-terminated. */
const char *const *grammar_notation_names(void);

/* Adds the paths of the other files that reading the grammar would look for, whether or not they
 * exist, to a set that owns its strings. */
void grammar_list_imports(Source *source, const char *notation, GHashTable *paths);

/* Fails at the first fault, with its position. Warnings, such as useless rules, go to `notes`. */
Grammar *grammar_read(Source *source, ReadOptions options, Notes *notes, GError **error);
