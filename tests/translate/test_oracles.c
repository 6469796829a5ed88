/* The evaluator against real compiled C: Bison's own calculator, and random expressions. */
#include "support/commands.h"
#include "support/files.h"
#include "support/random_grammars.h"
#include "translate/outcome.h"

static const char CALC[] = "/usr/share/doc/bison/examples/c/calc/calc.y";

/* A divisor is a plain number, so that it is never zero. */
static void append_sum(GString *text, GRand *random, int depth)
{
    static const char *const SIGNS[] = {" + ", "-", " * ", "/"};
    const char *sign = "";
    for (int terms = g_rand_int_range(random, 1, 5); terms > 0; terms--) {
        g_string_append(text, sign);
        if (depth > 0 && *sign != '/' && g_rand_boolean(random)) {
            append_sum(g_string_append_c(text, '('), random, depth - 1);
            g_string_append_c(text, ')');
        } else {
            g_string_append_printf(text, "%d", g_rand_int_range(random, 1, 1000));
            if (g_rand_boolean(random))
                g_string_append_printf(text, ".%d", g_rand_int_range(random, 0, 100));
        }
        sign = PICK(random, SIGNS);
    }
}

static void agrees_with_bisons_calculator(void)
{
    g_autofree char *grammar = NULL;
    if (!g_file_get_contents(CALC, &grammar, NULL, NULL)) {
        g_test_skip("Bison's examples are not installed");
        return;
    }
    g_autoptr(GRand) random = g_rand_new_with_seed(9);
    g_autoptr(GString) input = g_string_new(NULL);
    for (int line = 0; line < (g_test_slow() ? 20000 : 1000); line++) {
        append_sum(input, random, 3);
        g_string_append(input, line % 50 == 7 ? " + * 2\n" : "\n");
    }
    scratch_write("calc.y", grammar);
    scratch_write("input", input->str);
    const char *printed = run_program(
        "sh", "-ec", "bison --header -o calc.c calc.y; cc calc.c -o calc; ./calc <input 2>errors");
    g_autofree char *expected = g_strconcat("- prints ", printed, NULL);
    g_autofree char *outcome = outcome_of(grammar, input->str, NULL, METHOD_LALR1);
    g_assert_cmpuint(strlen(printed), >, 5000);
    g_assert_cmpstr(outcome, ==, expected);
}

/* What is printed shows every decision of the parser. */
static const char STEERING[] =
    "%{\n#include <stdio.h>\nint yylex(void); void yyerror(const char *);\nstatic int seen;\n%}\n"
    "%token NUM\n%left '+'\n%left '/'\n%%\n"
    "lines: | lines line;\n"
    "line: e ';' { printf(\"=%d \", $1); if (seen > 150) YYACCEPT; }\n"
    "  | error ';' { printf(\"E \"); if (++seen % 3) yyerrok; }\n"
    "  | '!' e { if ($2 > 4) yyclearin; } '!' { printf(\"! \"); };\n"
    "e: NUM | e '+' e { $$ = $1 + $3; } | '(' e ')' { $$ = $2; }\n"
    "  | '(' error ')' { $$ = 1; if (seen % 2) break; yyerrok; }\n"
    "  | e '/' e { printf(\"/ \"); if (!$3) { yyerror(\"zero\"); seen++; YYERROR; } $$ = $1 / $3; "
    "};\n"
    "%%\nvoid yyerror(const char *text) {}\n"
    "int yylex(void) { int c; while ((c = getchar()) == ' ');\n"
    "  yylval = c - '0'; return c < 0 ? 0 : c >= '0' && c <= '9' ? NUM : c; }\n"
    "int main(void) { yyparse(); }\n";

static void steers_as_bison_does(void)
{
    static const char *const PIECES[] = {"0 ", "3 ", "7 ", "+ ", "/ ",     "/ 0 ",
                                         "; ", "( ", ") ", "! ", "; 8 / ", "2 ; "};
    g_autoptr(GRand) random = g_rand_new_with_seed(3);
    g_autoptr(GString) input = g_string_new(NULL);
    for (int i = 0; i < 2000; i++)
        g_string_append(input, PICK(random, PIECES));
    scratch_write("steer.y", STEERING);
    scratch_write("input", input->str);
    const char *printed =
        run_program("sh", "-ec", "bison -o steer.c steer.y; cc steer.c -o steer; ./steer <input");
    g_autofree char *outcome = outcome_of(STEERING, input->str, NULL, METHOD_LALR1);
    g_assert_cmpuint(strlen(printed), >, 400);
    g_assert_cmpstr(strstr(outcome, " prints ") + strlen(" prints "), ==, printed);
}

static const char VARIABLES[] = "int i = -7; unsigned u = 4000000000u; long l = -50000000000; "
                                "unsigned long w = 9; short h = 300; unsigned char b = 200; "
                                "char c = 'x'; double d = 2.75; float f = 0.1f;";

static void append_expression(GString *text, GRand *random, int depth, bool is_integer)
{
    static const char *const INTEGERS[] = {"i",  "u",    "l",   "w",   "h",          "b",
                                           "c",  "0",    "1",   "3",   "17",         "5u",
                                           "2L", "0xFF", "010", "'a'", "0x80000000", "2147483647"};
    static const char *const REALS[] = {"d",         "f",       "0.5",       "1e3",
                                        "1.5f",      "sqrt(d)", "pow(d, 3)", "fmod(7, d)",
                                        "floor(-d)", "exp(f)"};
    static const char *const SIGNS[] = {"+",  "-",  "*",  "/",  "<",  ">",
                                        "<=", ">=", "==", "!=", "&&", "||"};
    static const char *const BIT_SIGNS[] = {"%", "&", "|", "^", "<<", ">>", "+", "*"};
    static const char *const PREFIXES[] = {"- ",
                                           "+ ",
                                           "!",
                                           "(int)",
                                           "(long)",
                                           "(unsigned)",
                                           "(char)",
                                           "(unsigned short)",
                                           "(unsigned long)"};
    int form = depth == 0 ? 0 : g_rand_int_range(random, 0, 8);
    if (form == 0) {
        g_string_append(text, is_integer || g_rand_boolean(random) ? PICK(random, INTEGERS)
                                                                   : PICK(random, REALS));
        return;
    }
    /* Some are left without brackets, to test precedence. */
    bool has_brackets = !is_integer || g_rand_boolean(random);
    g_string_append(text, has_brackets ? "(" : "");
    if (form == 1) {
        g_string_append(text, is_integer && g_rand_boolean(random) ? "~" : PICK(random, PREFIXES));
    } else if (form == 2) {
        append_expression(text, random, depth - 1, is_integer);
        append_expression(g_string_append(text, " ? "), random, depth - 1, is_integer);
        g_string_append(text, " : ");
    } else {
        is_integer |= form < 5;
        append_expression(text, random, depth - 1, is_integer);
        g_string_append_printf(text, " %s ",
                               form < 5 ? PICK(random, BIT_SIGNS) : PICK(random, SIGNS));
    }
    append_expression(text, random, depth - 1, is_integer);
    g_string_append(text, has_brackets ? ")" : "");
}

/* What yacv takes for a fault is undefined in C, so only the rest is compiled. Dividing shows the
 * type of the result. */
static void agrees_with_the_c_compiler(void)
{
    g_autoptr(GRand) random = g_rand_new_with_seed(4);
    g_autoptr(GString) program =
        g_string_new("#include <math.h>\n#include <stdio.h>\nint main(void) {\n");
    g_autoptr(GString) expected = g_string_new(NULL);
    int count = g_test_slow() ? 20000 : 600;
    int faults = 0;
    g_string_append(program, VARIABLES);
    for (int i = 0; i < count; i++) {
        g_autoptr(GString) expression = g_string_new(NULL);
        append_expression(expression, random, 3, i % 2);
        g_autofree char *statement = g_strdup_printf(
            "printf(\"%d %%.17g %%.17g\\n\", (double) (%s), (double) (((%s) * 0 - 1) / 2));\n", i,
            expression->str, expression->str);
        g_autofree char *grammar = g_strconcat("%%\ns: {", VARIABLES, statement, "};", NULL);
        g_autofree char *outcome = outcome_of(grammar, "", NULL, METHOD_LALR1);
        if (!g_str_has_prefix(outcome, "- prints ")) {
            faults++;
            continue;
        }
        g_string_append(program, statement);
        g_string_append(expected, outcome + strlen("- prints "));
    }
    g_assert_cmpint(faults, <, count / 3);
    scratch_write("oracle.c", g_string_append(program, "}\n")->str);
    const char *printed = run_program(
        "sh", "-ec", "cc -w -fsigned-char -ffp-contract=off oracle.c -o oracle -lm; ./oracle");
    g_auto(GStrv) theirs = g_strsplit(printed, "\n", -1);
    g_auto(GStrv) ours = g_strsplit(expected->str, "\n", -1);
    for (int i = 0; ours[i]; i++)
        g_assert_cmpstr(ours[i], ==, theirs[i]);
}

int main(int argc, char **argv)
{
    test_init(&argc, &argv);
    g_test_add_func("/oracles/bison-calc", agrees_with_bisons_calculator);
    g_test_add_func("/oracles/bison-steering", steers_as_bison_does);
    g_test_add_func("/oracles/c-compiler", agrees_with_the_c_compiler);
    return g_test_run();
}
