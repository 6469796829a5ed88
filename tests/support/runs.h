/* A grammar and an input taken through every stage up to the trace. A fault fails the test; a
 * rejected input does not. */
#pragma once

#include "parse/parse.h"

typedef struct {
    Grammar *grammar;
    Analysis *analysis;
    Tokens *tokens; /* these two are NULL without an input */
    Trace *trace;
} Run;

/* By the grammar's own token rules. The caller frees them. */
Tokens *tokens_from_text(const Grammar *grammar, const char *input);

/* Takes the grammar. `input` may be NULL. */
Run *run_new(Grammar *grammar, Method method, const char *input);
void run_free(Run *run);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Run, run_free)
