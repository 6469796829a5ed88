/* Runs the engine of an analysis over an input. */
#pragma once

#include "analysis/analysis.h"
#include "parse/steering.h"

/* A rejected input still gives a trace; this fails only past the limit on steps. */
Trace *parse_run(const Analysis *analysis, const Tokens *tokens, GError **error);

/* When a parser goes on after a syntax error. */
typedef enum {
    RECOVER_BY_ERROR_RULES, /* bottom-up, if the grammar has Yacc's `error`; as parse_run() does */
    RECOVER_NEVER,
    RECOVER_ALWAYS, /* also under LL(1), in panic mode */
} Recovery;

/* `steersman` may be NULL. */
Trace *parse_run_with(const Analysis *analysis, const Tokens *tokens, Recovery recovery,
                      Steersman *steersman, GError **error);

bool parse_can_recover(const Analysis *analysis);
bool parse_recovers(const Analysis *analysis, Recovery recovery);

/* Fills in what each syntax error of a trace expected. parse_run() calls it. */
bool parse_find_expected(const Analysis *analysis, Trace *trace, GError **error);

/* Fills in whether a settled cell cost the parser a sentence. parse_run() calls it. */
void parse_find_loss(const Analysis *analysis, Trace *trace);

/* Why the input was rejected: a diagnostic with its position for each error. The caller frees it.
 */
char *parse_explain_rejection(const Trace *trace);

/* What it says of the first error, without the position. */
char *parse_rejection_message(const Trace *trace);

/* lemon's %fallback and %wildcard: gives each token that the parser has no move for the symbol that
 * it is taken as. Call it before parse_run(). */
void parse_apply_fallbacks(const Analysis *analysis, Tokens *tokens);
