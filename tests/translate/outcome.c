#include "translate/outcome.h"

#include "lexer/lexer.h"
#include "support/grammars.h"
#include "translate/steered_parse.h"

static char *summary(const Translation *translation)
{
    GString *text = g_string_new(NULL);
    if (translation->fault.kind != FAULT_NONE)
        g_string_printf(text, "%s at %d", fault_key(translation->fault.kind),
                        translation->fault.first);
    else if (translation->value.sort == SORT_NONE)
        g_string_append(text, "-");
    else
        value_append(text, value_unwrap(translation->value), 200);
    for (guint i = 0; i < translation->variables->len; i++) {
        const Holding *holding = &g_array_index(translation->variables, Holding, i);
        g_string_append_printf(text, " %s=", holding->name);
        value_append(text, holding->value, 200);
    }
    if (translation->output->len > 0)
        g_string_append_printf(text, " prints %s", translation->output->str);
    return g_string_free(text, FALSE);
}

char *outcome_of(const char *grammar_text, const char *input_text, const char *flex_text,
                 Method method)
{
    g_autoptr(GError) error = NULL;
    g_autoptr(Grammar) grammar =
        grammar_from_text_with(grammar_text, (ReadOptions){.method = method});
    g_autoptr(Source) flex = flex_text ? source_new("scan.l", flex_text) : NULL;
    g_autoptr(Source) input = source_new("input", input_text);
    g_autoptr(Lexer) lexer = lexer_new(grammar, (LexerOptions){.flex_file = flex}, NULL, &error);
    g_assert_no_error(error);
    g_autoptr(Tokens) tokens = lexer_scan(lexer, input, &error);
    g_assert_no_error(error);
    g_autoptr(Analysis) analysis = analysis_new(grammar, method, NULL, &error);
    g_assert_no_error(error);
    TranslationOptions options = {flex, lexer};
    g_autoptr(Trace) trace =
        steered_parse(analysis, tokens, RECOVER_BY_ERROR_RULES, options, NULL, &error);
    g_assert_no_error(error);
    g_autoptr(Translation) translation = translation_new(trace, options);
    if (!translation)
        return g_strdup("no actions");
    /* Keeping a record must change nothing. */
    g_autoptr(Translation) recorded = translation_with_record(translation);
    g_autofree char *again = summary(recorded);
    char *outcome = summary(translation);
    g_assert_cmpstr(outcome, ==, again);
    return outcome;
}

void check_cases(const Case *cases, gsize count, Method method)
{
    for (gsize i = 0; i < count; i++) {
        g_autofree char *outcome = outcome_of(cases[i].grammar, cases[i].input, NULL, method);
        if (!g_str_equal(outcome, cases[i].outcome)) {
            g_test_message("%s under %s gives <%s>, not <%s>", cases[i].grammar, method_key(method),
                           outcome, cases[i].outcome);
            g_test_fail();
        }
    }
}
