/* Runs the engine of an analysis over an input. */
#pragma once

#include "analysis/analysis.h"
#include "trace/trace.h"

/* A rejected input still gives a trace; this fails only past the limit on steps. */
Trace *parse_run(const Analysis *analysis, const Tokens *tokens, GError **error);

/* Fills in what each syntax error of a trace expected. parse_run() calls it. */
bool parse_find_expected(const Analysis *analysis, Trace *trace, GError **error);

/* Why the input was rejected, as a diagnostic with its position. The caller frees it. */
char *parse_explain_rejection(const Trace *trace);

/* lemon's %fallback and %wildcard: gives each token that the parser has no move for the symbol that
 * it is taken as. Call it before parse_run(). */
void parse_apply_fallbacks(const Analysis *analysis, Tokens *tokens);
