#include "support/runs.h"

#include "lexer/lexer.h"
#include "parse/cyk.h"
#include "parse/descent.h"
#include "parse/glr.h"
#include "trace/trees.h"

Tokens *tokens_from_text(const Grammar *grammar, const char *input)
{
    g_autoptr(GError) error = NULL;
    g_autoptr(Lexer) lexer = lexer_new(grammar, (LexerOptions){0}, NULL, &error);
    g_assert_no_error(error);
    g_autoptr(Source) source = source_new("input", input);
    Tokens *tokens = lexer_scan(lexer, source, &error);
    g_assert_no_error(error);
    return tokens;
}

Run *run_new(Grammar *grammar, Method method, const char *input)
{
    g_autoptr(GError) error = NULL;
    Run *run = g_new0(Run, 1);
    run->grammar = grammar;
    run->analysis = method == METHOD_CYK ? NULL : analysis_new(grammar, method, NULL, &error);
    g_assert_no_error(error);
    if (!input)
        return run;

    run->tokens = tokens_from_text(grammar, input);
    if (method == METHOD_CYK) {
        run->trace = cyk_run(grammar, run->tokens, 1, &error);
        g_assert_no_error(error);
        return run;
    }
    parse_apply_fallbacks(run->analysis, run->tokens);
    run->trace = (method == METHOD_GLR  ? glr_run
                  : method == METHOD_RD ? descent_run
                                        : parse_run)(run->analysis, run->tokens, &error);
    g_assert_no_error(error);
    if (run->trace->packed)
        run->trace->tree = trees_pick(run->trace, run->analysis->automaton, 1, NULL);
    return run;
}

void run_free(Run *run)
{
    if (!run)
        return;
    trace_free(run->trace);
    tokens_free(run->tokens);
    analysis_free(run->analysis);
    grammar_free(run->grammar);
    g_free(run);
}
