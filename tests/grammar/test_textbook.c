/* The notations of slides and books. */
#include "reading.h"
#include "support/files.h"

static const char *rules_in(const char *notation, const char *text)
{
    Reading reading = read_named("g", text, (ReadOptions){.notation = notation});
    g_assert_cmpstr(reading.said, ==, "");
    return reading.rules;
}

static void test_layouts(void)
{
    static const char *const TEXTS[] = {
        "E -> E + T | T\nT -> id",
        "E → E + T | T\nT ⟶ id",
        "E ::= E + T | T\nT ::= id",
        "E : E + T | T\nT : id",
        "E = E + T | T\nT = id",
        "E => E + T | T\nT => id",
        "E --> E + T ∣ T\nT –> id",
        "E \\to E + T | T\nT \\rightarrow id",
        "E->E+T|T\nT->id",
        "```bnf\nE -> E + T | T\nT -> id\n```",
        "E -> E + T\nE -> T\n\n\nT -> id\n",
        "E -> E + T\n| T\nT -> id",
        "E -> E + T |\nT\nT -> id",
        "E -> E +\n     T | T\nT -> id",
        "E -> E + T\n  -> T\nT -> id",
        "E\n  : E '+' T\n  | T\n  ;\nT : id ;",
        "E:\n  E + T\n  T\nT:\n  id",
        "E -> E + T | T .\nT -> id .",
        "E -> E + T | T. T -> id.",
        "E -> E + T | T;\nT -> id;",
        "E -> E + T | T, T -> id",
        "E -> E + T | T,\nT -> id.",
        "E -> E + T | T, T -> id.",
        "P = { E -> E + T | T, T -> id }",
        "P = {\n  E -> E + T | T,\n  T -> id\n}",
        "Grammar 1:\nE -> E + T | T\nT -> id",
        "G: E -> E + T | T\n   T -> id",
        "E -> E + T | T    T -> id",
        "(1) E -> E + T\t(3) T -> id\n(2) E -> T",
        "E -> E + T | T  # a sum\vT -> id",
        "E -> E + T\u2028| T\u2029T -> id",
        "E -> E+T / T\nT -> id",
        "E → E₁ + T_2 | T\nT → id",
        "𝐸 → 𝐸 + T | 𝑇\nT → 𝐢𝐝",
        "E \uF0AE E \uF02B T \uF07C T\nT \uF0E0 id",
        "$E \\to E + T \\mid T$ \\\\\n$T\\to id$",
        "E &\\rightarrow& E\\,+\\,T \\\\\n &\\mid& T \\\\\nT &\\to& id",
        "1. E -> E + T\n2. E -> T\n3. T -> id",
        "(1) E -> E + T\n(2) E -> T\n(3) T -> id",
        "r1: E -> E + T\nr2: E -> T\nr3: T -> id",
        "1 E -> E + T\n2    | T\n3 T -> id",
        "• E -> E + T | T\n• T -> id",
        "E -> E + T (1)\n | T (2)\nT -> id (3)",
        "E' -> E\nE -> E + T | T\nT -> id",
        "0. Goal -> E $\n1. E -> E + T | T\n3. T -> id",
        "# Sums.\nE -> E + T | T  # a sum\n// Terms.\nT -> id // one name",
        "/* Sums,\n it's -> simple. */\nE -> E + T | T (* a sum *)\n-- Terms.\n% More.\nT -> id",
    };
    for (size_t i = 0; i < G_N_ELEMENTS(TEXTS); i++)
        assert_rules(TEXTS[i], "E → E + T | T\nT → id");
    assert_said("A ::=\n | a\n | b", "A → a | b", "read as layout");
    assert_rules("A ::= /* nothing */\n | a", "A → ε | a");
    assert_rules("A :\n | a", "A → ε | a");
}

static void test_epsilon(void)
{
    static const char *const SPELLINGS[] = {
        "ε",         "ϵ", "λ",           "''", "\"\"", "",  "eps", "epsilon", "%empty", "<empty>",
        "\\epsilon", "∈", "/* empty */", "‘’", "𝜀",    "𝜖", "𝜆",   "€",       "\uF065"};
    for (size_t i = 0; i < G_N_ELEMENTS(SPELLINGS); i++) {
        g_autofree char *text = g_strconcat("S -> a S | ", SPELLINGS[i], NULL);
        assert_rules(text, "S → a S | ε");
    }
    assert_rules("E -> λ x . E | x", "E → λ x . E | x");
    assert_rules("e ::= λx.e | x", "e → λ x . e | x");
    assert_rules("S -> identiﬁer\nidentifier -> a/ε", "S → identifier\nidentifier → a | ε");
    assert_rules("S -> empty\nempty -> 'ε'", "S → empty\nempty → \"ε\"");
    assert_rules(sample_text("grammophone.txt"), "S → A b\nA → a A | ε");
}

static void test_punctuation_is_terminal(void)
{
    static const char *const TEXTS[] = {
        "S → ( S ) S | [ S ] | { S } | ε",
        "S → id := E ;\nE → E <= E | E || E | E ? E : E | id [ E ] | id ( ) | E . id",
        "T → T * | T -> T | id < T > | ( T , T ) | id",
        "S → a # S | # | S // S | $ a",
        "S → \" chars \" | #include if-stmt",
        "R → R + | R * | R ? | ( R ) | a",
        "P → ( | ) | [ | ]",
        "S → a ; | b ;",
        "S → S | a",
    };
    for (size_t i = 0; i < G_N_ELEMENTS(TEXTS); i++)
        assert_rules(TEXTS[i], TEXTS[i]);
    assert_rules("Exp -> Exp-Term|(Exp)|f()|Term\nTerm -> List<Term>|x",
                 "Exp → Exp - Term | ( Exp ) | f ( ) | Term\nTerm → List < Term > | x");
    assert_rules("E -> E + E | '(' E ')' | 'a' | a", "E → E + E | ( E ) | a | a");
    assert_rules("S -> '\\n' '\\' ' ' '|' '''", "S → \\n \\ \" \" \"|\" '");
    assert_rules("<a b> ::= <a  b><c>|< <c> >\n<c> ::= 0 | 1 | ... | 4",
                 "<a b> → <a b> <c> | < <c> >\n<c> → 0 | 1 | 2 | 3 | 4");
}

static void test_compact(void)
{
    assert_rules(sample_text("compact.txt"),
                 "S → a S b | T E' | ε\nT → ( S ) | id\nE' → + T E' | ε");
    assert_rules("S -> AB\nA -> aA | a\nB -> 0B1 | ab", "S → A B\nA → a A | a\nB → 0 B 1 | a b");
    assert_rules("E -> aE`\nE` -> bE' | c", "E → a E'\nE' → b E' | c");
    assert_rules("S->SS++|SS*|a", "S → S S + + | S S * | a");
    assert_rules("S->ifEthenS|A1A2\nE->b\nA1->a\nA2->c",
                 "S → if E then S | A1 A2\nE → b\nA1 → a\nA2 → c");
    assert_rules("S -> aSb | S S | ε", "S → a S b | S S | ε");
    assert_rules("F -> ( F ) | Float | NUM | IF", "F → ( F ) | Float | NUM | IF");
    assert_said("S -> A A | SA\nA -> a", "S → A A | SA\nA → a",
                "g:1:12: warning: 'SA' is read as one terminal");
    g_assert_cmpstr(rules_in("compact", "S -> id | ab"), ==, "S → i d | a b");
    g_assert_cmpstr(rules_in("bnf", "S -> aSb"), ==, "S → aSb");
}

static void test_end_marker(void)
{
    assert_rules("S -> E $\nE -> a", "S → E\nE → a");
    assert_rules("S -> a $ | b $", "S → a | b");
    assert_rules("S -> a $ | b", "S → a $ | b");
    assert_rules("S -> a '$'", "S → a $");
    assert_rules("S' -> S\nS -> a S' | b", "S' → S\nS → a S' | b");
}

static void test_two_readings(void)
{
    assert_said("S -> T + F | '(' S ')'", NULL, "g:1:8: this '+' may be a terminal or an operator");
    g_assert_cmpstr(rules_in("bnf", "S -> T + F | '(' S ')'"), ==, "S → T + F | ( S )");
    g_assert_cmpstr(rules_in("ebnf", "S -> T + F | '(' S ')'"), ==,
                    "S → T_list F | ( S )\nT_list → T_list T | T");
    assert_said("<b> ::= begin { <s> } end", "<b> → begin { <s> } end", "use --notation ebnf");
    assert_said("R -> R | R\nR -> a", "R → R | R | a", "g:1:8: warning: '|' is read as a terminal");
    g_assert_cmpint(read_text("R -> R | R\nR -> a").grammar->rule_count, ==, 3);
    assert_said("S -> a A / b\nA -> c", "S → a A / b\nA → c", "g:1:10: warning: '/' is read as a");
    assert_rules("E -> E / a\nE -> a", "E → E / a | a");
    assert_said("S -> a A A -> b", "S → a A A -> b", "start that on a new line");
    assert_rules("type : type -> type | int", "type → type -> type | int");
    assert_said("e ::= n | e1 + e2", "e → n | e1 + e2", "'e1' is read as a terminal");
    assert_said("S -> aSb | e", "S → a S b | e", "if it is the empty string");
    assert_rules("T ::= forall a . T -> T | ( T )  T -> T | a",
                 "T → forall a . T -> T | ( T ) T -> T | a");
    assert_rules("T -> forall a . T -> T | a", "T → forall a . T -> T | a");
    assert_said("<a> ::= <B c>\n | <b-c>\n<b-c> ::= x", "<a> → <B c> | <b-c>\n<b-c> → x",
                "did you mean '<b-c>'?");
    assert_said("S -> a S a | aa", "S → a S a | aa", "'aa' is read as one terminal");
    assert_said("S -> a   (base case)", "S → a ( base case )", "if it starts a remark");
    assert_rules("L -> L a | d | e", "L → L a | d | e");
    assert_said("S -> a # note", "S → a", "g:1:8: warning: this is read as the start of a comment");
    assert_said("S -> A ;\nA -> a ;", "S → A\nA → a", "';' is read as the end of the rule");
    assert_said("S -> a ;", "S → a", "';' is read as the end of the rule");
    assert_said("S -> A .\nA -> B\nB -> b .", "S → A .\nA → B\nB → b .",
                "g:2:1: warning: this rule alone");
}

static void test_plain(void)
{
    Reading reading = read_named("g", sample_text("plain.txt"), (ReadOptions){.notation = "plain"});
    g_assert_cmpstr(reading.rules, ==, "R → R | R | [ R ] | # | ε | aRb");
    g_assert_cmpint(reading.grammar->rule_count, ==, 6);
    g_assert_cmpstr(rules_in("plain", "S-> ' . ;"), ==, "S → ' . ;");
}

static void test_directives(void)
{
    const char *text = sample_text("slide.txt");
    g_assert_cmpstr(tree_of(text, METHOD_LALR1, "; id := -1 + 22 + 3"), ==,
                    "(; (id := (((- 1) + 22) + 3)))");
    static const char MODES[] = "%token Q /\"/ -> string\n%token T /[^\"]+/ in string\n"
                                "%token Q /\"/ in string -> INITIAL\n%skip / /\nS -> Q T Q x";
    g_assert_cmpstr(tree_of(MODES, METHOD_LL1, "\"x y\" x"), ==, "(\" x y \" x)");
    assert_rules("%start B\n%token + / ab\nA -> a/ab\nB -> bA", "A → a / ab\nB → b A");
}

static void test_faults(void)
{
    assert_said("Grammar 1\nS -> a", NULL, "g:1:1: expected a rule such as");
    assert_said("S -> a\nA b", NULL, "g:2:1: expected a rule such as");
    assert_said("S -> a\nA B -> c", NULL, "g:2:1: expected one nonterminal before the arrow");
    assert_said("%lefty +\nS -> a", NULL,
                "g:1:1: unknown declaration '%lefty'; did you mean '%left'?");
    assert_said("%token S\nS -> a", NULL, "g:2:1: 'S' is a token, so it cannot have rules");
    assert_said("S -> a %prec X", NULL, "g:1:8: %prec needs a terminal");
    assert_said("S \\to \\texttt{a}", NULL, "g:1:7: LaTeX's '\\texttt' is not read");
    assert_said("S -> \uF061", NULL, "g:1:6: unexpected character U+F061");
    assert_said("S -> a \x01", NULL, "g:1:8: unexpected character U+0001");
}

static void test_slips(void)
{
    assert_said("Expr -> Exrp + n | n", "Expr → Exrp + n | n",
                "g:1:9: warning: 'Exrp' has no rules, so it is read as a terminal; did you mean "
                "'Expr'?");
    static const char *const SLIPS[] = {
        "Expr -> Exp + n | n",
        "Term -> Tarm * n | n",
        "expr -> exrp + n | n",
        "statement -> statment ; | n",
        "stmt_list -> stmt-list n | n",
        "<expr> ::= <epxr> + n | n",
        "Expr -> F\nF -> ( expr ) | n",
        "E -> T E'\nT -> n",
        "expr: exrp '+' { $$ = 1; } | 'n';",
    };
    for (size_t i = 0; i < G_N_ELEMENTS(SLIPS); i++)
        assert_contains(read_text(SLIPS[i]).said, "did you mean");
    static const char *const MEANT[] = {
        "Expr -> 'Exrp' + n | n",
        "%token Exrp\nExpr -> Exrp + n | n",
        "Stmts -> Stmt Stmts | ε",
        "expr -> bexpr or rexpr",
        "Decl -> type id = Type\nType -> int",
        "Class -> public class id",
        "sum -> n + NUMBER | number\nnumber -> n",
        "stmt -> fun id | func\nfunc -> n",
        "<digit> ::= digit",
        "OpA -> n OpB",
    };
    for (size_t i = 0; i < G_N_ELEMENTS(MEANT); i++)
        g_assert_cmpstr(read_text(MEANT[i]).said, ==, "");
}

int main(int argc, char **argv)
{
    test_init(&argc, &argv);
    g_test_add_func("/textbook/layouts", test_layouts);
    g_test_add_func("/textbook/epsilon", test_epsilon);
    g_test_add_func("/textbook/punctuation-is-terminal", test_punctuation_is_terminal);
    g_test_add_func("/textbook/compact", test_compact);
    g_test_add_func("/textbook/end-marker", test_end_marker);
    g_test_add_func("/textbook/two-readings", test_two_readings);
    g_test_add_func("/textbook/plain", test_plain);
    g_test_add_func("/textbook/directives", test_directives);
    g_test_add_func("/textbook/faults", test_faults);
    g_test_add_func("/textbook/slips", test_slips);
    return g_test_run();
}
