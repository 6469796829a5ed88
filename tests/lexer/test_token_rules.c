#include "scanning.h"

#include "lexer/pattern.h"
#include "support/files.h"
#include "support/random_grammars.h"

static const char STATEMENTS[] = "%token id /[a-z]+/\n"
                                 "%token num /[0-9]+|[0-9]+\\.[0-9]+/\n"
                                 "%skip /#.*/\n"
                                 "S -> if E | id = E\n"
                                 "E -> id | num\n";

static Setup overriding(const char *override)
{
    return (Setup){.grammar = "%token IF ID NUM\n%%\ns: IF ID '+' NUM;", .override = override};
}

/* clang-format off */
static void test_longest_then_first(void)
{
    assert_scans((Setup){.grammar = STATEMENTS},
        "if iffy = 1.5 # note", "if id:iffy = num:1.5",
        "x\u00A0=\n2 $", "id:x = num:2",
        "X", "error: in:1:1: unknown token 'X'; the terminals are: id num if =",
        NULL);
    assert_scans((Setup){.grammar = "%token A /a+/\n%token B /[ab]+/\nS -> A B"},
        "aa aab", "A:aa B:aab", NULL);
}

static void test_names_as_input(void)
{
    assert_scans((Setup){.grammar = STATEMENTS},
        "id = num", "id = num",
        "x = num", "id:x = id:num",
        NULL);
}

static void test_modes(void)
{
    assert_scans((Setup){.grammar = "%token Q /\"/ -> text\n"
                                    "%token Q /\"/ in text -> INITIAL\n"
                                    "%token T /[^\"]+/ in text\n"
                                    "S -> Q T Q + S | ε"},
        "\" a \" + \"+\"", "Q:\" T: a  Q:\" + Q:\" T:+ Q:\"", NULL);
    assert_scans((Setup){.grammar = "%skip /</ more -> pushMode(tag)\n"
                                    "%skip /</ more in tag -> pushMode(tag)\n"
                                    "%token T />/ in tag -> popMode\n"
                                    "%token W /a/ in tag\n"
                                    "%skip /\\n/ more in tag\n"
                                    "S -> T W a"},
        "<<a>a>a", "W:<<a T:> W:a T:> a",
        "a <<", "error: in:1:3: the input ends before the token that starts here does", NULL);
    assert_scans((Setup){.grammar = "%token Q /\"/ -> text\nS -> Q"}, "",
        "error: grammar:1:11: no rule is for the mode 'text'; the first mode is called INITIAL",
        NULL);
}

static void test_overrides(void)
{
    assert_scans(overriding("NUM=#[0-9a-f]+"),
        "if x + #ff", "IF:if ID:x + NUM:#ff",
        "NUM + x", "ID:NUM + ID:x",
        "NUM + ID", "NUM + ID",
        "1", "error: in:1:1: unknown token '1'; the terminals are: IF ID NUM +",
        NULL);
    assert_scans(overriding("ID=[a-z-]+"), "if a-b", "IF:if ID:a-b", NULL);
    assert_scans(overriding("+=plus"), "plus", "+:plus", NULL);
    assert_scans((Setup){.grammar = STATEMENTS, .override = "id=[A-Z]"},
        "AB 1", "id:A id:B num:1",
        "q", "error: in:1:1: unknown token 'q'; the terminals are: id num if =",
        NULL);
    assert_scans(overriding("NMU=1"), "",
        "error: --token:1:1: 'NMU' is not a terminal of the grammar; did you mean 'NUM'?", NULL);
    assert_scans(overriding("NUM=[0-9"), "", "error: --token:1:1: this pattern is not valid: "
        "missing terminating ] for character class", NULL);
}

static void test_pattern_syntax(void)
{
    assert_scans(overriding("NUM=<.*?>"), "<a><b>", "NUM:<a> NUM:<b>", NULL);
    assert_scans(overriding("NUM=<.+?>"), "<>><b>", "NUM:<>> NUM:<b>", NULL);
    assert_scans(overriding("NUM=<.{2,4}?>"), "<>>><a>>", "NUM:<>>> NUM:<a>>", NULL);
    assert_scans(overriding("NUM=!.*?!|!!!.*?!!!"), "!a!!!!b!c!!!", "NUM:!a! NUM:!!!b!c!!!", NULL);
    assert_scans(overriding("NUM=<|<[*?]|<\\*?="), "<?<*=", "NUM:<? NUM:<*=", NULL);
    assert_scans(overriding("NUM=(['!]).*\\1"), "'a!b'", "NUM:'a!b'", NULL);
    assert_scans(overriding("NUM=<|<<|(!)\\1"), "<<", "NUM:< NUM:<", NULL);
    assert_scans(overriding("NUM=(?i)é\\p{Lu}"), "ÉA", "NUM:ÉA", NULL);
    assert_scans(overriding("NUM=^\\d*"), "1\n+\n2", "NUM:1 + NUM:2", NULL);
    assert_scans(overriding("NUM=(?<=\\+)\\d(?=\\+)"), "+1+", "+ NUM:1 +", NULL);
}
/* clang-format on */

static void test_runaways(void)
{
    const char *message = "error: in:1:1: the rule at --token:1 runs away here: it tries the same "
                          "text over and over; simplify its repeats";
    g_autofree char *ones = repeated("1", 300);
    g_autofree char *input = g_strconcat(ones, "+!", NULL);
    assert_scans(overriding("NUM=(1+)+?\\b!"), input, message, NULL);
    assert_scans(overriding("NUM=(1+1+)+(?=!)"), input, message, NULL);

    /* No one match is too much, but all together are. */
    g_autofree char *runs = repeated("11111111111111111111+", 1000);
    assert_scan_fails(overriding("NUM=(1|11)*(?=2)\\1!|1"), runs, "runs away");

    /* Each "+" would read to the end of the input. */
    g_autofree char *pluses = repeated("+", 100000);
    assert_scan_fails(overriding("NUM=\\+[^!]*!"), pluses, "runs away");
}

/* The parts of random patterns, each after something that can be repeated. */
static const char *const PARTS[] = {"a",
                                    "b",
                                    "é",
                                    "A",
                                    ".",
                                    "\\w",
                                    "\\S",
                                    "[^a]",
                                    "[]b-é]",
                                    "\\x61",
                                    "\\p{Lu}",
                                    "\\.",
                                    "|a",
                                    "(a|ab)",
                                    "(b|)",
                                    "(?i)a",
                                    "(?s:.)",
                                    "(?i:é|B)",
                                    "[[:upper:]\\n]",
                                    "[aA]"};
static const char *const REPEATS[] = {"", "", "", "*", "+", "?", "{2}", "{0,2}", "{2,}", "{0}"};

static char *random_pattern(GRand *random)
{
    GString *pattern = g_string_new(NULL);
    for (int parts = g_rand_int_range(random, 1, 5); parts > 0; parts--) {
        g_string_append_printf(pattern, "%s%s", PICK(random, PARTS), PICK(random, REPEATS));
        if (g_rand_int_range(random, 0, 3) == 0)
            g_string_append_printf(g_string_prepend_c(pattern, '('), ")%s", PICK(random, REPEATS));
    }
    return g_string_free(pattern, FALSE);
}

/* The longest start of the text that the backtracking matcher takes as a whole. */
static int64_t longest_by_backtracking(const GRegex *whole, const char *text)
{
    for (int64_t length = (int64_t)strlen(text); length >= 0; length--) {
        if (!continues_character(text[length]) &&
            g_regex_match_full(whole, text, length, 0, 0, NULL, NULL))
            return length;
    }
    return NO_MATCH;
}

static void test_automata_against_pcre2(void)
{
    static const char *const LETTERS[] = {"a", "a", "b", "A", "B", "é", "É", ".", "\n"};
    g_autoptr(GRand) random = g_rand_new_with_seed(1);
    for (int round = 0; round < (g_test_slow() ? 30000 : 400); round++) {
        g_autofree char *expression = random_pattern(random);
        g_autofree char *anchored = g_strdup_printf("(*LF)\\A(?:%s)\\z", expression);
        g_autoptr(GRegex) whole = g_regex_new(anchored, 0, 0, NULL);
        Pattern *pattern = pattern_new(expression, NULL);
        const char *prefix = pattern_prefix(pattern);
        for (int i = 0; i < 20; i++) {
            g_autoptr(GString) text = g_string_new(NULL);
            for (int length = 0; length < 6; length++)
                g_string_append(text, PICK(random, LETTERS));
            int64_t found =
                pattern_match(pattern, text->str, (uint32_t)text->len, 0, &(int64_t){G_MAXINT});
            if (found != longest_by_backtracking(whole, text->str) ||
                (found > 0 && !pattern_can_start_with(pattern, (unsigned char)*text->str)) ||
                (found > 0 && g_ascii_strncasecmp(text->str, prefix, strlen(prefix)) != 0))
                g_test_fail_printf("/%s/ takes %d bytes of %s", expression, (int)found, text->str);
        }
        pattern_free(pattern);
    }
}

/* It has more states than are kept at one time. */
static void test_vast_automaton(void)
{
    g_autoptr(GRand) random = g_rand_new_with_seed(1);
    g_autoptr(GString) text = g_string_new(NULL);
    while (text->len < 50000)
        g_string_append_c(text, g_rand_boolean(random) ? 'a' : 'b');
    g_string_append(text, "abbbbbbbbbbbbbbbbbbbbbb");
    Pattern *pattern = pattern_new("(a|b)*a(a|b){20}", NULL);
    g_assert_cmpint(pattern_match(pattern, text->str, (uint32_t)text->len, 0, &(int64_t){G_MAXINT}),
                    ==, 50021);
    pattern_free(pattern);
}

static void test_long_tokens(void)
{
    /* The built-in skip must not measure the rest of the run at every space. */
    g_autofree char *spaces = repeated(" ", 1000000);
    assert_scans((Setup){.grammar = "%skip /[ ]/\nS -> a"}, spaces, "", NULL);

    g_autofree char *text = repeated("é", 100000);
    g_autofree char *quoted = g_strconcat("\"", text, "\"", NULL);
    g_autofree char *expected = g_strconcat("NUM:", quoted, NULL);
    assert_scans(overriding("NUM=\"([^\"\\\\]|\\\\.)*\""), quoted, expected, NULL);
    assert_scans(overriding("NUM=\"([^\"\\\\]+|\\\\.)*\""), quoted, expected, NULL);
    assert_scans(overriding("NUM=\".*?\""), quoted, expected, NULL);
    assert_scans(overriding("NUM=\".*?\"\\B"), quoted, expected, NULL);

    g_autofree char *lines = repeated("a * b\n", 500000);
    g_autofree char *comment = g_strconcat("/*", lines, "*/a", NULL);
    assert_scans((Setup){.grammar = "%skip /\\/\\*(.|\\n)*?\\*\\//\nS -> a"}, comment, "a", NULL);
}

int main(int argc, char **argv)
{
    test_init(&argc, &argv);
    g_test_set_nonfatal_assertions();
    g_test_add_func("/token-rules/longest-then-first", test_longest_then_first);
    g_test_add_func("/token-rules/names-as-input", test_names_as_input);
    g_test_add_func("/token-rules/modes", test_modes);
    g_test_add_func("/token-rules/overrides", test_overrides);
    g_test_add_func("/token-rules/pattern-syntax", test_pattern_syntax);
    g_test_add_func("/token-rules/runaways", test_runaways);
    g_test_add_func("/token-rules/automata-against-pcre2", test_automata_against_pcre2);
    g_test_add_func("/token-rules/vast-automaton", test_vast_automaton);
    g_test_add_func("/token-rules/long-tokens", test_long_tokens);
    return g_test_run();
}
