#include "scanning.h"

#include "support/grammars.h"

#include <string.h>

static char *error_text(const GError *error)
{
    return g_strdup_printf("error: %.*s", (int)strcspn(error->message, "\n"), error->message);
}

char *scanned_text(Lexer *lexer, const Grammar *grammar, const char *input)
{
    g_autoptr(Source) source = source_new("in", input);
    g_autoptr(GError) error = NULL;
    g_autoptr(Tokens) tokens = lexer_scan(lexer, source, &error);
    if (!tokens)
        return error_text(error);
    g_assert_cmpint(tokens->items[tokens->count].symbol, ==, END_MARKER);
    GString *text = g_string_new(NULL);
    for (TokenId token = 0; token < tokens->count; token++) {
        const char *name = grammar->symbols[tokens->items[token].symbol].name;
        g_autofree char *label = tokens_label(tokens, grammar, token);
        g_string_append_printf(text, "%s%s", token ? " " : "", name);
        if (tokens->items[token].span.length && !g_str_equal(name, label))
            g_string_append_printf(text, ":%s", label);
    }
    return g_string_free(text, FALSE);
}

static GArray *overrides_from(const char *option)
{
    GArray *rules = token_rules_new();
    if (!option)
        return rules;
    g_auto(GStrv) parts = g_strsplit(option, "=", 2);
    TokenRule rule = {.terminal = g_strdup(parts[0]), .pattern = g_strdup(parts[1])};
    rule.source = source_new("--token", option);
    rule.span = source_whole(rule.source);
    return g_array_append_val(rules, rule);
}

static char *outcome(Setup setup, const char *input)
{
    g_autoptr(Grammar) grammar = grammar_from_text(setup.grammar);
    g_autoptr(Source) flex = setup.flex ? source_new("scan.l", setup.flex) : NULL;
    g_autoptr(GArray) overrides = overrides_from(setup.override);
    g_autoptr(GError) error = NULL;
    g_autoptr(Lexer) lexer = lexer_new(grammar, (LexerOptions){flex, overrides}, NULL, &error);
    return lexer ? scanned_text(lexer, grammar, input) : error_text(error);
}

static void report_mismatch(Setup setup, const char *input, const char *actual,
                            const char *expected)
{
    g_test_message("with '%.100s' on '%.80s': got '%.300s', expected '%.300s'",
                   setup.flex ? setup.flex : setup.grammar, input, actual, expected);
    g_test_fail();
}

void assert_scans(Setup setup, ...)
{
    va_list pairs;
    va_start(pairs, setup);
    for (const char *input = va_arg(pairs, const char *); input;
         input = va_arg(pairs, const char *)) {
        const char *expected = va_arg(pairs, const char *);
        g_autofree char *actual = outcome(setup, input);
        if (!g_str_equal(actual, expected))
            report_mismatch(setup, input, actual, expected);
    }
    va_end(pairs);
}

void assert_scan_fails(Setup setup, const char *input, const char *phrase)
{
    g_autofree char *actual = outcome(setup, input);
    if (!g_str_has_prefix(actual, "error: ") || !strstr(actual, phrase))
        report_mismatch(setup, input, actual, phrase);
}
