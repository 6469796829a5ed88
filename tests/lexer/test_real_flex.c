/* Against the real Flex, and on the scanners that Debian installs as examples. */
#include "random_flex.h"
#include "scanning.h"

#include "support/commands.h"
#include "support/files.h"
#include "support/grammars.h"

#include <glob.h>

enum { INPUTS = 100 };

static Grammar *numbered_tokens(void)
{
    g_autoptr(GString) names = g_string_new(NULL);
    g_autoptr(GString) rules = g_string_new(NULL);
    for (int i = 0; i < RANDOM_FLEX_RULES; i++) {
        g_string_append_printf(names, " T%d", i);
        g_string_append_printf(rules, " | s T%d", i);
    }
    g_autofree char *text = g_strdup_printf("%%token%s\n%%%%\ns:%s;", names->str, rules->str);
    return grammar_from_text(text);
}

static char *token_ends(Lexer *lexer, const Grammar *grammar, const char *text)
{
    g_autoptr(Source) input = source_new("in", text);
    g_autoptr(GError) error = NULL;
    g_autoptr(Tokens) tokens = lexer_scan(lexer, input, &error);
    g_assert_no_error(error);
    GString *out = g_string_new(NULL);
    for (const Token *token = tokens->items; token->symbol != END_MARKER; token++)
        g_string_append_printf(out, "%s@%u ", grammar_label(grammar, token->symbol),
                               token->span.offset + token->span.length);
    return g_string_free(out, FALSE);
}

static void compare_scanner(const Grammar *grammar, guint32 seed)
{
    g_autoptr(GRand) random = g_rand_new_with_seed(seed);
    g_autofree char *text = random_flex_file(random);
    g_auto(GStrv) arguments = g_new0(char *, INPUTS + 2);
    arguments[0] = g_strdup(generate_program("flex", text));
    for (int i = 1; i <= INPUTS; i++)
        arguments[i] = random_flex_input(random);
    const char *output = command_output((const char *const *)arguments, false);
    g_auto(GStrv) expected = g_strsplit(output, "\n", -1);

    g_autoptr(Source) source = source_new("scan.l", text);
    g_autoptr(GError) error = NULL;
    g_autoptr(Lexer) lexer = lexer_new(grammar, (LexerOptions){.flex_file = source}, NULL, &error);
    g_assert_no_error(error);
    for (int i = 0; i < INPUTS; i++) {
        g_autofree char *actual = token_ends(lexer, grammar, arguments[i + 1]);
        if (!g_str_equal(actual, expected[i]))
            g_printerr("seed %u, on '%s':\n%s", seed, arguments[i + 1], text);
        g_assert_cmpstr(actual, ==, expected[i]);
    }
}

static void test_random_scanners(void)
{
    g_autoptr(Grammar) grammar = numbered_tokens();
    for (guint32 seed = 1; seed <= (g_test_slow() ? 400 : 25); seed++)
        compare_scanner(grammar, seed);
}

static Lexer *lexer_from_file(const Grammar *grammar, const char *path)
{
    g_autoptr(GError) error = NULL;
    g_autoptr(Source) source = source_load(path, &error);
    g_assert_no_error(error);
    Lexer *lexer = lexer_new(grammar, (LexerOptions){.flex_file = source}, NULL, &error);
    g_assert_no_error(error);
    return lexer;
}

static void assert_example(const char *grammar_path, const char *flex_path, const char *input,
                           const char *expected)
{
    g_autofree char *grammar_file = g_build_filename("/usr/share/doc", grammar_path, NULL);
    g_autofree char *flex_file = g_build_filename("/usr/share/doc", flex_path, NULL);
    g_autoptr(Grammar) grammar = grammar_from_file(grammar_file);
    g_autoptr(Lexer) lexer = lexer_from_file(grammar, flex_file);
    g_autofree char *actual = scanned_text(lexer, grammar, input);
    g_assert_cmpstr(actual, ==, expected);
}

static void test_examples_with_grammars(void)
{
    assert_example("bison/examples/c/lexcalc/parse.y", "bison/examples/c/lexcalc/scan.l",
                   "1 + 2 * 3", "NUM:1 PLUS:+ NUM:2 STAR:* NUM:3 EOL");
    assert_example("bison/examples/c/lexcalc/parse.y", "bison/examples/c/lexcalc/scan.l",
                   "NUM PLUS 2", "NUM PLUS NUM:2 EOL");
    assert_example("bison/examples/c/reccalc/parse.y", "bison/examples/c/reccalc/scan.l",
                   "((1)+((2)))*3", "STR:((1)+((2))) STAR:* NUM:3");
    assert_example("bison/examples/c++/calc++/parser.yy", "bison/examples/c++/calc++/scanner.ll",
                   "one := 1\none*2",
                   "IDENTIFIER:one ASSIGN::= NUMBER:1 IDENTIFIER:one STAR:* NUMBER:2");
    assert_example("flex/examples/manual/expr.y", "flex/examples/manual/expr.lex", "(1.5^2)",
                   "LB:( NUMBER:1.5 EXPON:^ NUMBER:2 RB:) EOL");
    assert_example("flex/examples/manual/front.y", "flex/examples/manual/front.lex",
                   "FIND ALL GNUS.", "VERB:FIND CONDITIONAL:ALL NOUN:GNUS PERIOD:.");
}

static void test_examples_are_read(void)
{
    g_autoptr(Grammar) grammar = numbered_tokens();
    glob_t found = {0};
    glob("/usr/share/doc/flex/examples/*/*.lex", 0, NULL, &found);
    glob("/usr/share/doc/flex/examples/*/*.l", GLOB_APPEND, NULL, &found);
    glob("/usr/share/doc/flex/examples/*.l", GLOB_APPEND, NULL, &found);
    g_assert_cmpuint(found.gl_pathc, >=, 25);
    for (size_t i = 0; i < found.gl_pathc; i++)
        lexer_free(lexer_from_file(grammar, found.gl_pathv[i]));
    globfree(&found);
}

int main(int argc, char **argv)
{
    test_init(&argc, &argv);
    g_test_add_func("/real-flex/examples-with-grammars", test_examples_with_grammars);
    g_test_add_func("/real-flex/examples-are-read", test_examples_are_read);
    g_test_add_func("/real-flex/random-scanners", test_random_scanners);
    return g_test_run();
}
