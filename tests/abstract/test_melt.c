/* The rules that make an abstract tree of a parse tree. */
#include "spelling.h"
#include "support/files.h"
#include "support/grammars.h"
#include "support/random_grammars.h"
#include "support/runs.h"
#include "translate/melt/melt.h"

typedef struct {
    const char *grammar; /* its text, or its file in grammars/ */
    const char *input;
    const char *tree;
} Case;

static void check_cases(const Case *cases, size_t count, Method method)
{
    for (const Case *each = cases; each < cases + count; each++) {
        g_autoptr(Run) run = run_new(grammar_from(each->grammar, method), method, each->input);
        g_autoptr(AbstractTree) tree = melt_fully(run->trace);
        g_autofree char *spelled = spell_abstract_tree(tree);
        if (!g_str_equal(spelled, each->tree))
            g_error("%s on %s gives %s", method_title(method), each->input, spelled);
    }
}

static void test_bottom_up(void)
{
    static const Case CASES[] = {
        {"calc.y", "-(1 + 2) * ((3))", "*<-<+<1 2>> 3>"},
        {"minus-left.txt", "8 - 3 - 2", "-<-<8 3> 2>"},
        {"minus-right.txt", "8 - 3 - 2", "-<8 -<3 2>>"},
        {"json.y", "{\"a\": [[], [1], [[2, null]]], \",\": {}}",
         "object<:<\"a\" array<array<> array<1> array<array<2 null>>>> :<\",\" object<>>>"},
        {"list-left.txt", "a, b, c", "list<a b c>"},
        {"list-right.txt", "a, b, c", "list<a b c>"},
        {"lr0.txt", "(x, (x))", "( )<x ( )<x>>"},
        {"lambda.txt", "λ f . f a (f b)", "λ<f app<f a app<f b>>>"},
        {"dangling-else.y", "if c then if c then go else stop", "if<c if else<c go stop>>"},
        {"small-c.y", "int *x = a[f()]++ * *g(1, 2);",
         "declaration =<_*<int> x *<++<[ ]<a ( )<f>>> *<( )<g arguments<1 2>>>>>"},
        {"S -> ( L ) | id\nL -> L S | S", "(a (b) ((c d)))", "( )<a ( )<b> ( )<( )<c d>>>"},
        {"E -> ++ E | P\nP -> P ++ | id", "++ a ++", "++<_++<a>>"},
        {"E -> [ L ] | E [ E ] | id\nL -> L , E | E", "[a, b][c]", "_[ ]<[ ]<a b> c>"},
        {"S -> for ( O ; O ; O ) id\nO -> id | ε", "for (; a;) b", "for<ε a ε b>"},
        {"s = 'for' '(' [id] ';' [id] ';' [id] ')' .", "for (; a;)", "for<; a ;>"},
        {"%%\ns: \"copy\" \"from\" ID \"to\" ID | \"copy\" \"to\" ID \"from\" ID; ID: 'a' | 'b';",
         "copy to a from b", "copy<to a from b>"},
        {"E -> E , A | A\nA -> id | ( E ) | id ( L )\nL -> L , A | A", "a, f(b, (c, d), e), g",
         ",<,<a ( )<f L<b ,<c d> e>>> g>"},
        {"E -> E , E | E + E | id", "a , b", ",<a b>"},
        {"A -> id | ( items )\nitems -> items , B | B\nB -> A | - A", "(a, b, c)", "items<a b c>"},
        {"E -> E , A | A\nA -> id | ( E ) | id ( E )", "f(a, b, c)", "_( )<f E<a b c>>"},
        {"S -> a S b | ε", "a a b b", "S<a S<a b> b>"},
        {"S -> noun verb noun", "noun verb noun", "S<noun verb noun>"},
        {"L -> L id = num ; | ε", "a = 1; b = 2;", "L<=<a 1> =<b 2>>"},
        {"%token ID LPAREN RPAREN PLUS RELOP\n%%\nc: e RELOP e; e: e PLUS t | t; t: ID | LPAREN e "
         "RPAREN;",
         "a <= (b + c)", "<=<a +<b c>>"},
        {"expr.txt", "a * b + )", "*<a b> +"},
        {"S -> ε", "", "S<>"},
    };
    check_cases(CASES, G_N_ELEMENTS(CASES), METHOD_LALR1);
}

static void test_top_down(void)
{
    static const Case CASES[] = {
        {"expr-ll1.txt", "a + b + c * d * (e + f)", "+<+<a b> *<*<c d> +<e f>>>"},
        {"statements-ll1.txt", "print a; print b; while n do n := n - 1 end",
         "block<print<a> print<b> while<n :=<n -<n 1>>>>"},
        {"S -> if id then S S' | go\nS' -> else S | ε", "if a then go else go", "if else<a go go>"},
        {"E -> id E' | ( E ) E'\nE' -> + id E' | ε", "(a + b) + c", "+<+<a b> c>"},
        {"expr-ll1.txt", "a * b + )", "+<*<a b>>"},
    };
    check_cases(CASES, G_N_ELEMENTS(CASES), METHOD_LL1);
}

/* EBNF becomes other rules for LL(1) than for LR, but the abstract tree is the same. */
static void test_ebnf(void)
{
    static const Case CASES[] = {
        {"e = t {('+' | '-') t} . t = id | '(' e ')' .", "a - b + (c - d)", "+<-<a b> -<c d>>"},
        {"e = ['-'] t {op t} . op = '+' | '*' . t = id .", "- a + b * c", "*<+<-<a> b> c>"},
        {"e = t {'or' t} . t = id .", "a or b or c", "or<or<a b> c>"},
        {"e = a {',' a} . a = id | '(' e ')' | '[' id {',' id} ']' .", "x, [b, c, d], z",
         ",<,<x [ ]<b c d>> z>"},
        {"call = id '(' [num {',' num}] ')' .", "f(1, 2, 3)", "call<f 1 2 3>"},
        {"s = 'do' {id} 'else' {id} 'end' .", "do a else b c end", "do<id_list<a> id_list<b c>>"},
        {"m = 'map' {id '=>' num} 'end' .", "map a => 1 b => 2 end", "map<=><a 1> =><b 2>>"},
        {"state-machine.ebnf", "events a A1 end state s actions { x, y } a => s end state t end",
         "machine<events<signal<a A1>> state<s actions<x y> =><a s>> state<t>>"},
    };
    check_cases(CASES, G_N_ELEMENTS(CASES), METHOD_LL1);
    check_cases(CASES, G_N_ELEMENTS(CASES), METHOD_LALR1);
}

static void test_spans(void)
{
    g_autoptr(Run) run =
        run_new(grammar_from("expr-ll1.txt", METHOD_LL1), METHOD_LL1, "(a + b) * c + d");
    g_autoptr(AbstractTree) tree = melt_fully(run->trace);
    static const char *const TEXTS[] = {
        "(a + b) * c + d", "(a + b) * c", "a + b", "a", "b", "c", "d"};
    g_assert_cmpint(tree->count, ==, G_N_ELEMENTS(TEXTS));
    for (AbstractId id = 0; id < tree->count; id++) {
        g_autofree char *text = source_slice(tree->source, tree->nodes[id].span);
        g_assert_cmpstr(text, ==, TEXTS[id]);
        TokenId token = run->trace->nodes[tree->nodes[id].origin].token;
        g_autofree char *origin = tokens_label(run->tokens, run->grammar, token);
        g_assert_cmpstr(origin, ==, tree->nodes[id].label);
    }
}

static char *without_parentheses(const Tokens *tokens)
{
    GString *text = g_string_new(tokens->source->text);
    g_string_replace(text, "(", "", 0);
    g_string_replace(text, ")", "", 0);
    g_string_replace(text, " ", "", 0);
    return g_string_free(text, FALSE);
}

/* Sentences with one abstract tree may differ only in their parentheses. */
static void assert_nothing_lost(const char *grammar, Method method, GRand *random)
{
    g_autoptr(Run) run = run_new(grammar_from(grammar, method), method, NULL);
    g_autoptr(GHashTable) sentences =
        g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free);
    for (int i = 0; i < (g_test_slow() ? 5000 : 150); i++) {
        g_autoptr(GArray) sentence = random_sentence(random, run->grammar, i % 40);
        g_autoptr(Tokens) tokens = sentence_tokens(run->grammar, sentence);
        g_autoptr(Trace) trace = parse_run(run->analysis, tokens, NULL);
        if (trace->outcome != OUTCOME_ACCEPTED)
            continue;
        g_autoptr(AbstractTree) tree = melt_fully(trace);
        char *spelled = spell_abstract_tree(tree);
        char *bare = without_parentheses(tokens);
        const char *other = g_hash_table_lookup(sentences, spelled);
        if (other && !g_str_equal(other, bare))
            g_error("%s\n%s: %s and %s both give %s", grammar, method_title(method), other, bare,
                    spelled);
        g_hash_table_insert(sentences, spelled, bare);
    }
}

static void test_nothing_lost(void)
{
    static const char *const GRAMMARS[] = {
        "calc.y",
        "json.y",
        "small-c.y",
        "lambda.txt",
        "regex.txt",
        "parentheses.txt",
        "lr0.txt",
        "statements-ll1.txt",
        "expr-ll1.txt",
        "state-machine.ebnf",
        "student.ebnf",
        "s = 'for' '(' [id] ';' [id] ';' [id] ')' | id '[' [id] ':' [id] ']' .",
        "s = 'if' id 'then' {s} ['else' {s}] 'end' | id .",
        "s = id [',' num] [';' num] .",
        "m = '[' num {(',' | ';') num} ']' .",
        "e = ['++'] id ['++'] .",
        "d = type id ['[' ']'] ['=' num] ';' . type = 'int' | 'char' .",
        "s = 'get' ['from' id {id}] ['to' id {id}] .",
        "p = id {'.' id | '[' p ']' | '(' [p {',' p}] ')'} .",
    };
    g_autoptr(GRand) random = g_rand_new_with_seed(9);
    for (size_t i = 0; i < G_N_ELEMENTS(GRAMMARS); i++) {
        assert_nothing_lost(GRAMMARS[i], METHOD_LALR1, random);
        assert_nothing_lost(GRAMMARS[i], METHOD_LL1, random);
    }
}

/* Letters are operands, so the leaves must spell the input whatever the grammar. */
static void test_random_grammars(void)
{
    g_autoptr(GRand) random = g_rand_new_with_seed(10);
    for (int i = 0; i < (g_test_slow() ? 5000 : 200); i++) {
        g_autofree char *text = random_grammar_text(random, false);
        g_autoptr(Run) run =
            run_new(grammar_from_text(text), i % 2 ? METHOD_LL1 : METHOD_LR1, NULL);
        g_autoptr(GArray) sentence = random_sentence(random, run->grammar, i % 20);
        run->tokens = sentence_tokens(run->grammar, sentence);
        run->trace = parse_run(run->analysis, run->tokens, NULL);
        g_autoptr(AbstractTree) tree = melt_fully(run->trace);
        int leaves = 0;
        for (const AbstractNode *node = tree->nodes; node < tree->nodes + tree->count; node++) {
            if (node->form == FORM_ATOM && node->text)
                g_assert_cmpint(run->trace->nodes[node->origin].token, ==, leaves++);
        }
        if (run->trace->outcome == OUTCOME_ACCEPTED)
            g_assert_cmpint(leaves, ==, run->tokens->count);
    }
}

static void test_depth(void)
{
    const int terms = 50000;
    g_autoptr(GString) sum = g_string_new("a");
    for (int i = 1; i < terms; i++)
        g_string_append(sum, "+a");
    g_autoptr(Run) run = run_new(grammar_from("expr-ll1.txt", METHOD_LL1), METHOD_LL1, sum->str);
    g_autoptr(AbstractTree) tree = melt_fully(run->trace);
    g_assert_cmpint(tree->count, ==, 2 * terms - 1);
    g_assert_cmpint(tree->nodes[terms - 1].depth, ==, terms - 1);
}

int main(int argc, char **argv)
{
    test_init(&argc, &argv);
    g_test_add_func("/melt/bottom-up", test_bottom_up);
    g_test_add_func("/melt/top-down", test_top_down);
    g_test_add_func("/melt/ebnf", test_ebnf);
    g_test_add_func("/melt/spans", test_spans);
    g_test_add_func("/melt/random-grammars", test_random_grammars);
    g_test_add_func("/melt/depth", test_depth);
    g_test_add_func("/melt/nothing-lost", test_nothing_lost);
    return g_test_run();
}
