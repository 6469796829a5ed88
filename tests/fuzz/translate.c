/* The compiler and the evaluator of actions. The source is a grammar, and after its first form feed
 * an input, which is parsed both bottom-up and top-down. */
#include "fuzz/fuzz.h"

#include "grammar/read.h"
#include "lexer/lexer.h"
#include "report/values.h"
#include "translate/steered_parse.h"

static void check_translation(const Translation *translation)
{
    g_autoptr(Translation) recorded = translation_with_record(translation);
    g_assert_cmpstr(recorded->output->str, ==, translation->output->str);
    g_assert_cmpint(recorded->fault.kind, ==, translation->fault.kind);
    for (guint i = 0; i < recorded->evaluations->len; i++)
        g_assert_true(
            g_utf8_validate(g_array_index(recorded->evaluations, Evaluation, i).working, -1, NULL));
    g_autoptr(GString) text = g_string_new(NULL);
    for (NodeId node = 0; node < translation->trace->node_count; node++)
        append_node_values_json(text, translation, node);
    g_assert_true(g_utf8_validate(text->str, -1, NULL));
    g_autoptr(GError) fault = NULL;
    translation_check(translation, &fault);
}

void fuzz_source(Source *source, G_GNUC_UNUSED const char *variant)
{
    size_t length = strcspn(source->text, "\f");
    g_autofree char *text = g_strndup(source->text, length);
    g_autoptr(Source) file = source_new("grammar", text);
    g_autoptr(Source) input = source_new("input", source->text + length);
    const Method methods[] = {METHOD_LALR1, METHOD_LL1};
    for (size_t i = 0; i < G_N_ELEMENTS(methods); i++) {
        g_autoptr(Grammar) grammar =
            grammar_read(file, (ReadOptions){.method = methods[i]}, NULL, NULL);
        g_autoptr(Lexer) lexer = grammar ? lexer_new(grammar, (LexerOptions){0}, NULL, NULL) : NULL;
        g_autoptr(Tokens) tokens = lexer ? lexer_scan(lexer, input, NULL) : NULL;
        g_autoptr(Analysis) analysis =
            tokens ? analysis_new(grammar, methods[i], NULL, NULL) : NULL;
        g_autoptr(Trace) trace = analysis ? steered_parse(analysis, tokens, RECOVER_ALWAYS,
                                                          (TranslationOptions){0}, NULL, NULL)
                                          : NULL;
        g_autoptr(Translation) translation =
            trace ? translation_new(trace, (TranslationOptions){0}) : NULL;
        if (translation)
            check_translation(translation);
    }
}
