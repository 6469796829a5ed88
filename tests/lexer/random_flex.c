#include "random_flex.h"
#include "support/random_grammars.h"

#include <stdbool.h>

enum { DEFINITIONS = 3 };

/* clang-format off */
/* Each matches one byte. */
static const char *const SINGLES[] = {
    "a", "b", "c", "A", "B", "0", "1", "-", "\\n", "\" \"", "\\.", "\\x61", "\\142", "\\t", "\\]", "]",
    ".", "[ab]", "[a-c]", "[^a]", "[^a-b\\n]", "[A-B0]", "[]a]", "[^]b]", "[a-]", "[-0]", "[ -0]",
    "[0-B]", "[\\x41-\\x42.]", "[[:alpha:]]", "[[:digit:][:space:]]", "[[:upper:]]", "[[:punct:]]",
    "[^[:lower:]]", "[[:^alnum:]]", "[[:xdigit:]]{-}[a1]", "[a]{+}[0-1]", "[[:blank:]^]", "\"$\"",
};
static const char *const OTHERS[] = {
    "\"ab\"", "\"a b\"", "\".\\n\"", "\"\"", "(?i:ab)", "(?-i:a)", "(?s:.)", "(?x: a /* c */ b )",
    "(?i:[a-b](?-i:c))", "a(?# note )", "a^", "$a",
};
static const char *const REPEATS[] = {"*", "+", "?", "{2}", "{1,3}", "{2,}", "{0,2}", "+?"};
static const char *const PREFIXES[] = {"", "", "", "", "<S>", "<X>", "<X,INITIAL>", "<*>"};
static const char *const MODE_CHANGES[] = {"BEGIN(S);", "BEGIN X;", "BEGIN(INITIAL);", "BEGIN 0;"};
/* clang-format on */

static bool one_in(GRand *random, int count)
{
    return g_rand_int_range(random, 0, count) == 0;
}

/* May use the first `definitions` definitions. */
static void append_pattern(GString *out, GRand *random, int definitions)
{
    int open = 0;
    for (int items = g_rand_int_range(random, 1, 5); items > 0; items--) {
        for (; one_in(random, 5); open++)
            g_string_append_c(out, '(');
        if (definitions > 0 && one_in(random, 6))
            g_string_append_printf(out, "{D%d}", g_rand_int_range(random, 0, definitions));
        else
            g_string_append(out, one_in(random, 7) ? PICK(random, OTHERS) : PICK(random, SINGLES));
        if (one_in(random, 3))
            g_string_append(out, PICK(random, REPEATS));
        for (; open > 0 && (items == 1 || one_in(random, 3)); open--)
            g_string_append_printf(out, ")%s", one_in(random, 2) ? PICK(random, REPEATS) : "");
        if (items > 1 && one_in(random, 5))
            g_string_append_c(out, '|');
    }
}

/* Flex itself goes wrong on trailing context whose two parts both vary in length and overlap, and
 * loops on a head that is empty. */
static void append_rule_pattern(GString *out, GRand *random)
{
    if (one_in(random, 8))
        g_string_append_c(out, '^');
    int kind = g_rand_int_range(random, 0, 12);
    if (kind > 2) {
        append_pattern(out, random, DEFINITIONS);
        return;
    }
    g_string_append_printf(out, "%s%s(", PICK(random, SINGLES), kind == 0 ? "/" : "");
    append_pattern(out, random, DEFINITIONS);
    g_string_append(out, kind == 0 ? ")" : kind == 1 ? ")$" : ")/");
    if (kind == 2)
        g_string_append(out, PICK(random, SINGLES));
}

static void append_rule(GString *out, GRand *random, int number)
{
    const char *prefix = PICK(random, PREFIXES);
    bool in_scope = *prefix && one_in(random, 3);
    g_string_append_printf(out, "%s%s", prefix, in_scope ? "{\n  " : "");
    append_rule_pattern(out, random);
    g_string_append_printf(out, " { %s", one_in(random, 4) ? PICK(random, MODE_CHANGES) : "");
    if (!one_in(random, 6))
        g_string_append_printf(out, " return T%d;", number);
    g_string_append_printf(out, " }\n%s", in_scope ? "}\n" : "");
}

char *random_flex_file(GRand *random)
{
    GString *out = g_string_new("%option noyywrap\n%s S\n%x X\n");
    if (one_in(random, 3))
        g_string_append(out, "%option case-insensitive\n");
    g_string_append(out, "%{\n#define ECHO\n#define YY_USER_ACTION end += yyleng;\nint end;\n");
    for (int i = 0; i < RANDOM_FLEX_RULES; i++)
        g_string_append_printf(out, "#define T%d %d\n", i, i + 1);
    g_string_append(out, "%}\n");
    for (int i = 0; i < DEFINITIONS; i++) {
        g_string_append_printf(out, "D%d ", i);
        append_pattern(out, random, i > 0);
        g_string_append_c(out, '\n');
    }
    g_string_append(out, "%%\n");
    for (int i = 0; i < RANDOM_FLEX_RULES; i++)
        append_rule(out, random, i);
    g_string_append(out, "%%\n"
                         "int main(int argc, char **argv) {\n"
                         "  for (int i = 1; i < argc; i++, puts(\"\")) {\n"
                         "    end = 0; BEGIN 0; yy_scan_string(argv[i]);\n"
                         "    for (int t; (t = yylex());) printf(\"T%d@%d \", t - 1, end);\n"
                         "  }\n"
                         "}\n");
    return g_string_free(out, FALSE);
}

char *random_flex_input(GRand *random)
{
    static const char BYTES[] = "aaaabbbccAB01-. \t\n]^$";
    GString *out = g_string_new(NULL);
    for (int length = g_rand_int_range(random, 1, 40); length > 0; length--)
        g_string_append_c(out, BYTES[g_rand_int_range(random, 0, sizeof BYTES - 1)]);
    return g_string_free(g_string_append_c(out, '\n'), FALSE);
}
