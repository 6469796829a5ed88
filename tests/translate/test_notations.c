/* Actions as lemon, CUP, ANTLR and textbooks write them. */
#include "support/files.h"
#include "support/grammars.h"
#include "translate/outcome.h"

#define CHECK_BOTTOM_UP(...)                                                                       \
    const Case cases[] = {__VA_ARGS__};                                                            \
    check_cases(cases, G_N_ELEMENTS(cases), METHOD_LALR1)

#define CHECK_BOTH_WAYS(...)                                                                       \
    CHECK_BOTTOM_UP(__VA_ARGS__);                                                                  \
    check_cases(cases, G_N_ELEMENTS(cases), METHOD_LL1)

#define ANTLR(rules) "grammar G;\n" rules "\nINT: [0-9]+;\nID: [a-z]+;\nWS: ' ' -> skip;"

/* clang-format off */
static void lemon_and_cup(void)
{
    CHECK_BOTTOM_UP(
        {"%include { static int n; }\n%token_type {double}\n%type e {double}\n%left MINUS DIVIDE.\n"
         "s ::= e(A). { printf(\"%g\", A); }\n"
         "e(A) ::= e(B) DIVIDE e(C). { A = B / C; n++; }\n"
         "e(A) ::= e(A) MINUS e(C). [MINUS] { A -= C; }\n"
         "e(A) ::= NUM|INTEGER(B). { A = B; }", "7 / 2 - 1", "- n=1 prints 2.5"},
        {"action code {: int n = 10; :};\nterminal PLUS; terminal Integer NUM;\nnon terminal Integer e;\n"
         "e ::= e:a PLUS {: n += a; :} NUM:b {: RESULT = new Integer(a.intValue() + b / 2); "
         "System.out.println(\"= \" + RESULT + \" \" + 1.0); :} | NUM:a {: RESULT = a; :};",
         "1 + 7", "4 n=11 prints = 4 1.0\n"});
}

static void antlr(void)
{
    CHECK_BOTH_WAYS(
        {ANTLR("e returns [int v]: a=t {$v = $a.v;} ('+' b=t {$v += $b.v;} | '-' t {$v -= $t.v;})*;\n"
               "t returns [int v]: INT {$v = $INT.int;} | '(' e ')' {$v = $e.v;};"), "9 - (2 + 3) - 1", "3"},
        {ANTLR("s returns [int n] @init {$n = 100;} @after {$n *= 2;}: (INT {$n += $INT.int;})+;"), "1 2", "206"},
        {ANTLR("s returns [int n] @init {$n = 100;} @after {$n *= 2;}: (INT {$n += $INT.int;})*;"), "1 2", "206"},
        {ANTLR("s returns [int n] @init {$n = 100;} @after {$n *= 2;}: (INT {$n += $INT.int;})*;"), "", "200"},
        {ANTLR("s returns [int n] locals [int k = 1]: (INT {$n += $k++ * $INT.int;})* ';' EOF;"), "5 5 ;", "15"},
        {ANTLR("s returns [double v]: a=INT op=(MUL | DIV) b=INT\n"
               "{$v = $op.type == MUL ? $a.int * $b.int : $a.int / 2.0;};\nMUL: '*'; DIV: '/';"), "7 / 1", "3.5"},
        {ANTLR("s: ty l[$ty.text2];\nty returns [String text2]: 'int' {$text2 = \"I\";};\n"
               "l[String t]: ID {System.out.print($ID.text + $t);} (',' ID {System.out.print($t + $ID.text);})*;"),
         "int a, b, c", "- prints aIIbIc"},
        {ANTLR("@members { Map<String, Integer> m = new HashMap<String, Integer>(); }\n"
               "s returns [int v]: (ID '=' INT {m.put($ID.text, $INT.int);})* '!' ID\n"
               "{$v = m.containsKey($ID.text) ? m.get($ID.text) : -1;};"), "a = 4 ! a", "4 m[\"a\"]=4"},
        {ANTLR("s returns [int q, int r]: a=INT b=INT {$q = $a.int / $b.int; $r = $a.int % $b.int;};"), "7 2", "{q = 3, r = 1}"},
        {ANTLR("options { language = Python3; }\ns returns [int v]: INT {$v = 7 / 2};"), "7", "no actions"});
}

static void textbooks_bottom_up(void)
{
    CHECK_BOTTOM_UP(
        {"E -> E + T { $$ = $1 + $3 } | T\nT -> num", "1 + 2 + 3", "6"},
        {"%left -\n%type double\nE -> E - E { $$ = $1 / $3; }\n  | num", "7 - 2", "3.5"},
        {"E → E1 + T { E.val = E1.val + T.val }\nE → T { E.val := T.val }\nT → digit { T.val = digit.lexval }", "1 + 2", "3"},
        {"L → E ;      print(E.val)\nE → E₁ * T   E.val = E₁.val × T.val  # product\nE → T        E.val = T.val\n"
         "T → num      T.val = num.val", "2 * 3.5 ;", "- prints 7"},
        {"E -> E + T {E.v = E.v + T.v; print(E.v)} | T {E.v = T.v}\nT -> num {T.v = num.val}", "1 + 2", "3 prints 3"},
        {"E -> E_1 + T { E.t = E_1.t || T.t || '+' } | T { E.t = T.t }\nT -> id { T.t = id.name }", "a + b", "\"ab+\""},
        {"E -> E1 + T { E.n = new Node('+', E1.n, T.n) } | T { E.n = T.n }\nT -> id { T.n = new Leaf(id, id.entry) }",
         "a + b", "Node(\"+\", Leaf(id, \"a\"), Leaf(id, \"b\"))"},
        {"S -> S A | A\nA -> id = num ; { mem[id.name] = num.val; n = 1 }\n | print id ; { print(mem[id.name]) }\n"
         "B -> x { B.v = 1 }", "a = 4 ; print a ;", "- mem[\"a\"]=4 n=1 prints 4"},
        {"E -> E1 ^ T { E.v = E1.v ^ T.v } | T { E.v = T.v }\nT -> num { T.v = num.val }", "2 ^ 3", "?"});
}

static void textbooks_with_inherited_values(void)
{
    CHECK_BOTH_WAYS(
        {"T → F T' { T'.inh = F.val; T.val = T'.syn }\nT' → * F T'1 { T'1.inh = T'.inh * F.val\n T'.syn = T'1.syn }\n"
         "T' → ε { T'.syn = T'.inh }\nF → digit { F.val = digit.lexval }", "3 * 5 * 2", "30"},
        {"E -> T {R.i = T.v} R {E.v = R.s}\nR -> - T {R1.i = R.i - T.v} R1 {R.s = R1.s} | {R.s = R.i}\n"
         "T -> num {T.v = num.val}", "9 - 5 - 2", "2"},
        {"\xEF\xBB\xBF" "E\u00A0→\u00A0T E’ {\u00A0E’.i\u00A0= T.v − 1; E.v = E’.v }\r\nE’\u00A0→ ε { E’.v = E’.i }\r\n"
         "T → num { T.v = num.val }\r\n", "3", "2"},
        {"E→T R { R.i = T.v; E.v = R.v }\nR\u00A0→ + T R₁ { R₁.i = R.i + T.v; R.v = R₁.v } | { R.v = R.i }\n"
         "T→num { T.v = num.val }", "1 + 2", "3"},
        {"D -> T L { L.in = T.type }\nT -> int { T.type = integer }\nL -> id { println(id.name, L.in) }", "int a", "- prints a integer\n"},
        {"E returns [v] -> T R[$T.v] {$v = $R.v}\nR[in] returns [v] -> - T r=R[$in - $T.v] {$v = $r.v}\n  | {$v = $in}\n"
         "T returns [v] -> num {$v = $num.int}", "9 - 5 - 2", "2"},
        {"E -> T R\nR -> + T {print('+')} R | ε\nT -> num {print(num.val)}", "1 + 2 + 3", "- prints 12+3+"},
        {"e = t { \"-\" t { $$ -= $t } } .\nt = num .", "9 - 5 - 2", "2"},
        {"e returns [v] = a=t {$v = $a.v} { \"+\" b=t {$v += $b.v} } {print($v)} .\nt returns [v] = num {$v = $num.val} .",
         "1 + 2 + 3", "6 prints 6"});
}
/* clang-format on */

static void other_braces_keep_their_meaning(void)
{
    static const char *const GRAMMARS[][2] = {
        {"S -> { S } | x", "S → { S }"},
        {"S -> { id = E ; }\nE -> x", "S → { id = E ; }"},
        {"S -> { print ( E ) }\nE -> x", "S → { print ( E ) }"},
        {"S -> { $var = E }\nE -> x", "S → { $var = E }"},
        {"S -> { id.field = E }\nE -> x", "S → { id.field = E }"},
        {"S -> a # { $$ = 1 }", "S → a"},
        {"S -> { L } { S.n = L.n }\nL -> x { L.n = 1 }", "S → { L }"},
        {"S -> { id = E } { S.n = E.n }\nE -> x", "S → { id = E }"},
        {"S -> a[x] b", "S → a [ x ] b"},
    };
    for (gsize i = 0; i < G_N_ELEMENTS(GRAMMARS); i++) {
        g_autoptr(Grammar) grammar = grammar_from_text(GRAMMARS[i][0]);
        g_autofree char *rule = grammar_rule_text(grammar, 1, -1);
        g_assert_cmpstr(rule, ==, GRAMMARS[i][1]);
    }
}

static void misplaced_code_is_refused(void)
{
    static const char *const MISTAKES[][2] = {
        {"S -> a { S.v = 1\nT -> b", "g:1:8: this '{' is never closed"},
        {"S -> a . { S.v = 1 }\nT -> b .", "g:1:10: this action is in no alternative"},
        {"S[a] -> x {$a = 1}\nS[b] -> y", "g:2:2: an earlier rule for this nonterminal declares"},
        {"%type string\nS -> x", "g:1:1: expected int, long, float or double"},
    };
    for (gsize i = 0; i < G_N_ELEMENTS(MISTAKES); i++) {
        g_autoptr(GError) error = NULL;
        g_autoptr(Source) source = source_new("g", MISTAKES[i][0]);
        g_assert_null(grammar_read(source, (ReadOptions){0}, NULL, &error));
        if (!g_str_has_prefix(error->message, MISTAKES[i][1]))
            g_test_fail_printf("%s", error->message);
    }
}

int main(int argc, char **argv)
{
    test_init(&argc, &argv);
    g_test_add_func("/notations/lemon-and-cup", lemon_and_cup);
    g_test_add_func("/notations/antlr", antlr);
    g_test_add_func("/notations/textbook", textbooks_bottom_up);
    g_test_add_func("/notations/inherited", textbooks_with_inherited_values);
    g_test_add_func("/notations/other-braces", other_braces_keep_their_meaning);
    g_test_add_func("/notations/mistakes", misplaced_code_is_refused);
    return g_test_run();
}
