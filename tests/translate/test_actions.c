/* What actions in C compute, and what they leave unknown. */
#include "support/files.h"
#include "translate/outcome.h"

/* A rule over two numbers, after the given declarations. */
#define OF_TWO(declarations, action) "%token NUM\n" declarations "\n%%\ns: NUM NUM {" action "};"
#define INTS(action) OF_TWO("", action)
#define REALS(action) OF_TWO("%define api.value.type {double}", action)
#define WITH(code, action) OF_TWO("%{\n" code "\n%}", action)
#define STRINGS(action) "%{\n#define YYSTYPE char *\n%}\n%token ID\n%%\ns: ID ID {" action "};"

#define CHECK(...)                                                                                 \
    const Case cases[] = {__VA_ARGS__};                                                            \
    check_cases(cases, G_N_ELEMENTS(cases), METHOD_LALR1)

/* clang-format off */
static void types_decide_the_arithmetic(void)
{
    CHECK({INTS("$$ = $1 / $2;"), "7 2", "3"},
          {REALS("$$ = $1 / $2;"), "7 2", "3.5"},
          {WITH("#define YYSTYPE double", "$$ = $1 / $2;"), "7 2", "3.5"},
          {WITH("typedef float real;\n#define YYSTYPE real", "$$ = $1 / $2;"), "1 3", "0.33333334"},
          {OF_TWO("%union { int i; double d; }\n%type <i> NUM\n%type <d> s", "$$ = $1 / $2 + 0.5;"), "7 2", "3.5"},
          {OF_TWO("%define api.value.type union\n%type <double> NUM\n%type <int> s", "$$ = $1 * $2;"), "2.5 3", "7"},
          {OF_TWO("%union { int i; double d; }", "$<d>$ = $<d>1 / $<i>2;"), "7 2", "3.5"},
          {OF_TWO("%union { int i; double d; }", "$$.d = $1.d / $2.i;"), "7 2", "3.5"},
          {INTS("$$ = pow($1, $2) / 3;"), "2 3", "2"},
          {INTS("$$ = (double) $1 / $2 * 10;"), "7 2", "35"},
          {REALS("$$ = sqrt($1) + fabs(-$2) + floor(M_PI);"), "16 1", "8"},
          {REALS("$$ = ($1 < $2 ? 1 : 2.0) / 2;"), "1 2", "0.5"});
}

static void references_reach_their_symbols(void)
{
    CHECK({"%token NUM\n%%\ns[sum]: NUM[a] '-' t { $sum = $a - $t; }; t: NUM;", "5 - 3", "2"},
          {"%token NUM\n%%\ns: NUM { $$ = $1 * 10; } NUM { $$ = $2 + $3; };", "4 2", "42"},
          {"%token NUM\n%%\ns: NUM[n] { $m = $n + 1; }[m] NUM { $$ = $m * $3; };", "4 2", "10"},
          {"%token NUM\n%%\ns: NUM t { $$ = $2; }; t: NUM { $$ = $0 - $1; };", "9 4", "5"},
          {"%token NUM\n%union { int i; }\n%type <i> NUM s\n%%\n"
           "s: NUM { $<i>$ = $1 + 1; } NUM { $$ = $<i>2 * $3; };", "4 2", "10"},
          {INTS("if ($2 > 0) $$ += $2;"), "4 2", "6"},
          {"%token NUM\n%%\ns: NUM;", "1", "no actions"});
    check_cases(cases, G_N_ELEMENTS(cases), METHOD_LL1);
}

static void statements_run(void)
{
    CHECK({INTS("if ($1 > $2) $$ = $1; else if ($1 == $2) $$ = 0; else { $$ = $2; }"), "3 8", "8"},
          {INTS("int i, p = 1; for (i = 0; i < $2; i++) p *= $1; $$ = p;"), "3 4", "81"},
          {INTS("int a = $1, b = $2; while (b) { int r = a % b; a = b; b = r; } $$ = a;"), "12 18", "6"},
          {INTS("$$ = 0; do { if (++$$ == 3) continue; if ($$ > 4) break; } while (1);"), "0 0", "5"},
          {INTS("switch ($1) { case 1: $$ = 10; break; case 2: $$ = 20; default: $$++; }"), "2 0", "21"},
          {INTS("$$ = $1 && 1 / $1;"), "0 0", "0"},
          {INTS("printf(\"%d\", $1); return 0; printf(\"no\");"), "1 2", "1 prints 1"});
}

static void strings_and_printing(void)
{
    CHECK({STRINGS("$$ = malloc(99); sprintf($$, \"%s+%s\", $1, $2);"), "a b", "\"a+b\""},
          {STRINGS("char b[9]; strcpy(b, $2); strcat(b, $1); $$ = strdup(b);"), "a b", "\"ba\""},
          {STRINGS("$$ = $1; strcat($1, $2);"), "a b", "\"ab\""},
          {STRINGS("printf(\"%d %c|%-3s|\", (int) strlen($1), $1[1], $2); puts($2);"), "ab c", "\"ab\" prints 2 b|c  |c\n"},
          {REALS("printf(\"%5.2f %g %e 100%%\", $1, $2, $2);"), "2.5 1000", "2.5 prints  2.50 1000 1.000000e+03 100%"},
          {INTS("printf(\"%03d %x %u\", $1, $2, -1); fprintf(stderr, \"no\");"), "7 255", "7 prints 007 ff 4294967295"},
          {REALS("std::cout << $1 / $2 << ' ' << 1 << std::endl;"), "1 3", "1 prints 0.333333 1\n"},
          {REALS("printf(\"%d %s %n\", $1, $2);"), "1 2", "1 prints ? ? ?"});
}

static void functions_of_the_file_run(void)
{
    CHECK({WITH("int power(int b, int e) { int r = 1; while (e-- > 0) r *= b; return r; }", "$$ = power($1, $2) + 1;"), "2 5", "33"},
          {WITH("int fib(int n) { if (n < 2) return n; int a = fib(n - 1); return a + fib(n - 2); }", "$$ = fib($1);"), "10 0", "55"},
          {WITH("int odd(int);\nint even(int n) { return !n || odd(n - 1); }\nint odd(int n) { return n && even(n - 1); }", "$$ = odd($1);"), "7 0", "1"},
          {WITH("int half(double x) { return x / 2; }", "$$ = half($1) * 2;"), "7 0", "6"},
          {WITH("int root(int n) { for (int i = 0;; i++) switch (i * i >= n) { case 1: return i; } }", "$$ = root($1); $$ += root($2);"), "9 16", "7"},
          {WITH("int n;\nchar *fresh(void) { char b[9]; sprintf(b, \"t%d\", ++n); return strdup(b); }\n"
                "void emit(char *t, int v) { if (!v) return; printf(\"%s=%d \", t, v); }\nint main() { yyparse(); }",
                "emit(fresh(), $1); emit(fresh(), $2);"), "0 5", "0 n=2 prints t2=5 "},
          {WITH("int n;\nint next(void) { return ++n; }\nint main() { next(); yyparse(); }", "$$ = next();"), "0 0", "?"},
          {WITH("int sign(int n) { if (n < 0) return -1; puts(\"no\"); return 1; }", "$$ = sign(yylineno);"), "0 0", "? prints ?"},
          {WITH("int down(int n) { return down(n + 1); }", "$$ = down($1);"), "0 0", "?"},
          {WITH("int ratio(int a, int b) { return a / b; }", "$$ = ratio($1, $2);"), "1 0", "division_by_zero at 0"},
          {WITH("int n, l[9], r[9];\nint node(int a, int b) { l[n] = a; r[n] = b; return n++; }", "$$ = node($1, $2);"), "1 2", "node(1, 2)"},
          {WITH("int find(int n) { return lookup(n); }", "$$ = find($1);"), "1 2", "find(1)"});
}

static void calls_that_may_print_leave_a_gap(void)
{
    CHECK({INTS("printtree($1); puts(\"\");"), "1 2", "1 prints ?\n"},
          {INTS("fputs(\"a\", stdout); fputs(\"b\", stderr);"), "1 2", "1 prints ?"},
          {WITH("void say(T *t) { puts(t->name); }\nvoid walk(T *t) { say(t); }", "walk($1);"), "1 2", "1 prints ?"});
}

static void variables_last(void)
{
    CHECK({"%{ int total = 100; %}\n%token NUM\n%%\ns: | s NUM { total += $2; };", "1 2 3", "- total=106"},
          {WITH("#define N 4\nint v[N];", "v[$1] = $2; $$ = v[$1] + v[0];"), "3 5", "5 v[3]=5"},
          {WITH("int v[4];", "v[$1] = $2;"), "4 5", "index at 0"},
          {WITH("char c;", "c = $1; $$ = c + 1;"), "65 0", "66 c='A'"},
          {"%token NUM\n%%\ns: | s NUM { static int n = 5; $$ = n++; };", "0 0", "6 n=7"},
          {OF_TWO("%{ int n; %}\n%initial-action { n = 4; }", "$$ = n;"), "0 0", "4 n=4"},
          {WITH("struct { int a; double b; } p;", "p.a = $1 / 2.0; p.b = p.a; $$ = p.b;"), "7 0", "3 p={a = 3, b = 3}"});
}

static void unknown_calls_build_terms(void)
{
    CHECK({INTS("$$ = mknode('+', $1, $2);"), "1 2", "mknode('+', 1, 2)"},
          {INTS("$$ = new ast::Add(new Num($1), leaf(PLUS, NULL));"), "1 2", "ast::Add(Num(1), leaf(PLUS, null))"},
          {"%token ID\n%%\ns: ID '+' ID { $$ = node($2, $1, $3); };", "a + b", "node(+, a, b)"},
          {INTS("$$ = node(); $$->left = $1; $$->right = $2;"), "1 2", "node(left = 1, right = 2)"},
          {"%token NUM\n%%\ns: { $$ = list(); } | s NUM { append($1, leaf($2)); };", "1 2", "append(append(list(), leaf(1)), leaf(2))"},
          {INTS("$$ = leaf($1); dump($$, 0);"), "1 2", "leaf(1) prints ?"});
}

static void nothing_is_guessed(void)
{
    CHECK({INTS("$$ = lookup($1) + $2;"), "1 2", "?"},
          {INTS("$$ = $1 + $2;"), "NUM NUM", "?"},
          {INTS("$$ = $1 + $2;"), "2.5 1", "?"},
          {INTS("$$ = $1 + $2;"), "010 1", "?"},
          {INTS("if (f($1)) $$ = 1; else $$ = 2;"), "1 2", "?"},
          {INTS("$$ = 5; if (f($1)) printf(\"x\");"), "1 2", "5 prints ?"},
          {INTS("$$ = f($1) ? 1 / 0 : 2;"), "1 2", "?"},
          {INTS("$$ = 1; for (int i = 0; i < 3; i++) { if (f()) break; $$++; }"), "1 2", "?"},
          {INTS("$$ = 1; switch (f()) { case 1: $$ = 2; }"), "1 2", "?"},
          {INTS("$$ = 1; change(&$$);"), "1 2", "?"},
          {INTS("$$ = 1;\n#ifdef X\n$$ = 2;\n#endif\n"), "1 2", "?"},
          {INTS("$$ = 1; goto end; $$ = 2; end: ;"), "1 2", "?"},
          {INTS("$$ = [&] { return 1; }();"), "1 2", "?"},
          {INTS(" $1 + $2 "), "1 2", "?"},
          {INTS("$$ = node($1); $$ = $$->value;"), "1 2", "?"},
          {INTS("int x; $$ = x;"), "1 2", "?"},
          {OF_TWO("%union { int i; double d; }\n%type <i> NUM\n%type <d> s", "$$ = $<d>1;"), "1 2", "?"},
          {OF_TWO("%define api.value.type {number_t}", "$$ = 7 / 2;"), "1 2", "?"},
          {WITH("#define SET(a) a = 9", "$$ = 1; SET($$);"), "1 2", "?"});
}

static void other_code_may_change_variables(void)
{
    CHECK({WITH("int n;", "n = 1; foreign(); $$ = n;"), "0 0", "? n=?"},
          {WITH("static int n;", "n = 1; foreign(); $$ = n;"), "0 0", "1 n=1"},
          {WITH("int n; int f(void) { return n; }", "n = 1; f(); $$ = n;"), "0 0", "1 n=1"},
          {WITH("static int n; void f(T *t) { n++; }", "n = 1; f(0); $$ = n;"), "0 0", "? n=?"},
          {WITH("static int n; void f(void) { n++; }", "f(); n = 1; $$ = n;"), "0 0", "1 n=1"},
          {WITH("int n; int main(void) { n = 3; }", "$$ = n;"), "0 0", "?"},
          {WITH("int n; void f(void) { n++; } int yylex(void) { f(); }", "n = 1; $$ = n;"), "0 0", "?"},
          {WITH("extern int n;", "n = 1; $$ = n;"), "0 0", "?"},
          {WITH("#include \"own.h\"", "n = 1; $$ = n;"), "0 0", "?"},
          {WITH("static int n;", "int *p = &n; n = 1; *p = 2; $$ = n;"), "0 0", "? n=?"},
          {WITH("static int v[9];", "v[1] = 1; v[f()] = 2; $$ = v[1];"), "0 0", "? v[1]=?"},
          {WITH("static int v[9];", "fill(v); $$ = v[1];"), "0 0", "?"},
          {WITH("void show(T *t) { puts(\"x\"); }", "show(0);"), "0 0", "0 prints ?"});
}

static void faults_are_errors_of_the_input(void)
{
    CHECK({INTS("$$ = $1 / $2;"), "1 0", "division_by_zero at 0"},
          {INTS("$$ = $1 % $2;"), "1 0", "division_by_zero at 0"},
          {REALS("$$ = $1 / $2;"), "1 0", "division_by_zero at 0"},
          {INTS("$$ = $1 + $2;"), "2147483647 1", "overflow at 0"},
          {INTS("$$ = (-$1 - 1) / -$2;"), "2147483647 1", "overflow at 0"},
          {INTS("$$ = $1 << $2;"), "1 32", "overflow at 0"},
          {INTS("$$ = $1 + $2;"), "99999999999999999999 1", "overflow at 0"},
          {INTS("$$ = pow($1, $2);"), "2 31", "overflow at 0"},
          {REALS("$$ = pow($1, $2);"), "10 400", "overflow at 0"},
          {REALS("$$ = sqrt(-$1);"), "1 0", "domain at 0"},
          {INTS("printf(\"a\"); printf(\"%d\", $1 / $2); printf(\"b\");"), "1 0", "division_by_zero at 0 prints a"},
          {INTS("if (!$2) yyerror(\"zero\"); else $$ = $1 / $2;"), "1 0", "raised at 0"},
          {INTS("if (!$2) YYERROR; else $$ = $1 / $2;"), "8 2", "4"},
          {INTS("if (!$2) *next++ = 0; else $$ = $1 / $2;"), "8 2", "4"},
          {INTS("for (;;) if ($1 < 3) break; else $1 -= $2; $$ = $1;"), "8 2", "2"},
          {INTS("if (!$2) YYABORT;"), "1 0", "raised at 0"});
}

#define LEXED(rules) "%%\n" rules "\n[ \\n] ;\n. return *yytext;\n"

static void flex_actions_give_values(void)
{
    const struct {
        const char *grammar, *input, *outcome, *flex;
    } cases[] = {
          {INTS("$$ = $1 + $2;"), "10 11", "5", LEXED("[01]+ { yylval = strtol(yytext, NULL, 2); return NUM; }")},
          {INTS("$$ = $1 + $2;"), "c 7", "9", LEXED("[a-z] { yylval = *yytext - 'a'; return NUM; }\n"
                                                    "[0-9] { sscanf(yytext, \"%d\", &yylval); return NUM; }")},
          {OF_TWO("%union { double d; }\n%type <d> NUM s", "$$ = $1 / $2;"), "7 2", "3.5",
           LEXED("[0-9]+ { yylval->d = atof(yytext); return NUM; }")},
          {INTS("$$ = $1 + $2;"), "1 2", "?", LEXED("[0-9]+ return NUM;")},
          {INTS("$$ = $1 + $2;"), "1 2", "?", LEXED("[0-9]+ { yylval = decode(yytext); return NUM; }")},
          {WITH("int n;", "$$ = n;"), "1 2", "?", LEXED("[0-9]+ { n++; return NUM; }")}};
    for (gsize i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autofree char *outcome = outcome_of(cases[i].grammar, cases[i].input, cases[i].flex, METHOD_LALR1);
        g_assert_cmpstr(outcome, ==, cases[i].outcome);
    }
}

static void recovery_keeps_what_ran(void)
{
    CHECK({"%token NUM\n%%\ns: | s l; l: e ';' { printf(\"=%d \", $1); } | error ';' { yyerror(\"bad\"); yyerrok; };"
           "e: NUM { printf(\"%d \", $1); } | e '+' NUM { $$ = $1 + $3; };",
           "1 + ; 2 + 3 ;", "- prints 1 2 =5 "},
          {"%token NUM\n%%\ns: NUM | error { $$ = $1 + 1; };", "1 1", "?"},
          {"%token NUM\n%%\ns: t ';'; t: NUM { printf(\"%d\", $1); };", "1 ; ;", "- prints 1"});
}
/* clang-format on */

static void depth_is_no_obstacle(void)
{
    enum { DEPTH = 60000 };
    g_autofree char *input = g_strnfill(DEPTH, '!');
    const Case cases[] = {{"%%\ns: '!' s { $$ = $2 + 1; } | { $$ = 0; };", input, "60000"}};
    check_cases(cases, 1, METHOD_LALR1);
    check_cases(cases, 1, METHOD_LL1);
    g_autofree char *term = outcome_of("%%\ns: '!' s { $$ = f($2); } | ;", input, NULL, METHOD_LL1);
    assert_contains(term, "f(f(…))");

    static const char *const NESTS[] = {"(", "-", "{", "if (1) ", "1 + ", "$$ = ", "f(", "1 ? "};
    for (gsize i = 0; i < G_N_ELEMENTS(NESTS); i++) {
        g_autoptr(GString) grammar = g_string_new("%%\ns: '!' { $$ = 1; ");
        for (int level = 0; level < DEPTH / 10; level++)
            g_string_append(grammar, NESTS[i]);
        g_string_append(grammar, "$$ = 2;");
        for (int level = 0; level <= (*NESTS[i] == '{' ? DEPTH / 10 : 0); level++)
            g_string_append_c(grammar, '}');
        g_autofree char *outcome = outcome_of(grammar->str, "!", NULL, METHOD_LALR1);
        g_assert_cmpstr(outcome, ==, "?");
    }
}

static void an_endless_loop_is_unknown(void)
{
    check_cases(&(Case){INTS("while (1) $$ = 1;"), "1 2", "?"}, 1, METHOD_LALR1);
    CHECK({INTS("std::string t = \"ab\"; for (int i = 0; i < 20; i++) t = t + t;"
                "while (1) $$ = t[2000000];"),
           "1 2", "?"},
          {INTS("char b[9]; while (1) { sprintf(b, \"%400d\", 1); $$ = 1; }"), "1 2", "?"});
}

int main(int argc, char **argv)
{
    test_init(&argc, &argv);
    g_test_add_func("/actions/types", types_decide_the_arithmetic);
    g_test_add_func("/actions/references", references_reach_their_symbols);
    g_test_add_func("/actions/statements", statements_run);
    g_test_add_func("/actions/strings", strings_and_printing);
    g_test_add_func("/actions/functions", functions_of_the_file_run);
    g_test_add_func("/actions/gaps", calls_that_may_print_leave_a_gap);
    g_test_add_func("/actions/variables", variables_last);
    g_test_add_func("/actions/terms", unknown_calls_build_terms);
    g_test_add_func("/actions/unknowns", nothing_is_guessed);
    g_test_add_func("/actions/other-code", other_code_may_change_variables);
    g_test_add_func("/actions/faults", faults_are_errors_of_the_input);
    g_test_add_func("/actions/flex", flex_actions_give_values);
    g_test_add_func("/actions/recovery", recovery_keeps_what_ran);
    g_test_add_func("/actions/depth", depth_is_no_obstacle);
    g_test_add_func("/actions/endless", an_endless_loop_is_unknown);
    return g_test_run();
}
