#include "explain/verify.h"
#include "report/check_parts.h"
#include "support/files.h"
#include "support/grammars.h"
#include "support/random_grammars.h"
#include "support/reports.h"

static const char DANGLING_ELSE[] = "S -> if c then S | if c then S else S | s";
static const char LR1_NOT_LALR[] = "S -> a A d | b B d | a B e | b A e\nA -> c\nB -> c";

typedef struct {
    Grammar *grammar;
    Check *check;
} Checked;

static void checked_clear(Checked *checked)
{
    check_free(checked->check);
    grammar_free(checked->grammar);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Checked, checked_clear)

/* Takes the grammar. */
static Checked checked_as(Grammar *grammar, Method method)
{
    Checked checked = {grammar, check_new(grammar, (ReadOptions){.method = method}, NULL)};
    g_assert_nonnull(checked.check);
    assert_evidence_holds(checked.check);
    return checked;
}

static Checked checked_text(const char *text, Method method)
{
    return checked_as(grammar_from_text(text), method);
}

static Conclusion conclusion_of(const Check *check)
{
    Method method = METHOD_NONE;
    return check_conclude(check, &method);
}

static void assert_example(const Cause *cause, const Example *example, const char *expected)
{
    g_autoptr(GString) text = g_string_new(NULL);
    append_example(text, cause->analysis->grammar, example, true);
    g_assert_cmpstr(text->str, ==, expected);
}

static void assert_ambiguous(const char *grammar, CauseKind kind, const char *input,
                             const char *sentence)
{
    for (Method method = METHOD_NONE; method < TABLE_METHODS_END; method++) {
        g_auto(Checked) checked = checked_text(grammar, method);
        g_assert_cmpint(conclusion_of(checked.check), ==, CONCLUSION_AMBIGUOUS);
        if (method == METHOD_LL1)
            continue;
        const Cause *cause = check_cause(checked.check, 0);
        g_assert_cmpint(cause->kind, ==, kind);
        /* LR(1) tells an outermost `if` from an inner one, and has no conflict there. */
        bool nests = method == METHOD_LR1 && kind == CAUSE_OPTIONAL_TAIL;
        assert_example(cause, cause->input, nests ? "if c then if c then s • else" : input);
        assert_example(cause, cause->ambiguity->examples[0], sentence);
    }
}

static void test_ambiguities(void)
{
    assert_ambiguous(DANGLING_ELSE, CAUSE_OPTIONAL_TAIL, "if c then s • else",
                     "if c then if c then s • else s");
    assert_ambiguous("E -> E + E | n", CAUSE_OPERATORS, "n + n • +", "n + n • + n");
    assert_ambiguous("S -> A | B\nA -> x\nB -> x", CAUSE_REDUCE_REDUCE, "x • $", "x • $");
    assert_ambiguous("S -> S | x", CAUSE_ACCEPT_REDUCE, "x • $", "x • $");
    assert_ambiguous("S -> A A\nA -> x | ε", CAUSE_SHIFT_REDUCE, "• x", "• x");
    assert_ambiguous("S -> A y z | x B\nA -> x\nB -> y z", CAUSE_SHIFT_REDUCE, "x • y", "x • y z");
}

static void test_stronger_methods(void)
{
    g_auto(Checked) merged = checked_text(LR1_NOT_LALR, METHOD_LALR1);
    const Cause *cause = check_cause(merged.check, 0);
    g_assert_cmpint(merged.check->explained, ==, 1);
    g_assert_cmpint(conclusion_of(merged.check), ==, CONCLUSION_UNAMBIGUOUS);
    g_assert_cmpint(cause->finding, ==, FINDING_REMOVED);
    g_assert_cmpint(cause->remedy, ==, METHOD_LR1);
    assert_example(cause, cause->choices[0].example, "a c • d");
    assert_example(cause, cause->choices[1].example, "b c • d");

    g_auto(Checked) follow = checked_text("S -> L = R | R\nL -> * R | id\nR -> L", METHOD_LR0);
    cause = check_cause(follow.check, 0);
    g_assert_cmpint(cause->remedy, ==, METHOD_LALR1);
    assert_example(cause, cause->input, "id • =");
    g_assert_null(cause->choices[1].example);
}

static void test_not_settled(void)
{
    static const char *const GRAMMARS[] = {
        "S -> A x y | B x z\nA -> w\nB -> w", /* LR(2) */
        "S -> a S a | b S b | ε",             /* unambiguous, and LR(k) for no k */
    };
    for (size_t i = 0; i < G_N_ELEMENTS(GRAMMARS); i++) {
        g_auto(Checked) checked = checked_text(GRAMMARS[i], METHOD_NONE);
        g_assert_cmpint(conclusion_of(checked.check), ==, CONCLUSION_UNKNOWN);
        g_assert_cmpint(check_cause(checked.check, 0)->finding, ==, FINDING_BEYOND_LR1);
    }
}

static void test_precedence(void)
{
    g_auto(Checked) settled = checked_text("%left '+'\n%%\ne: e '+' e | 'n';", METHOD_NONE);
    g_assert_cmpint(conclusion_of(settled.check), ==, CONCLUSION_BY_PRECEDENCE);

    g_auto(Checked) half = checked_text("%left '+'\n%%\ne: e '+' e | e '*' e | 'n';", METHOD_LALR1);
    const Cause *cause = check_cause(half.check, 0);
    g_assert_cmpint(half.check->explained, ==, 1);
    g_assert_cmpint(cause->cells[METHOD_LALR1], ==, 3);
    g_assert_true(example_token(cause->ambiguity->examples[0], 1) !=
                      grammar_find_symbol(half.grammar, "+") ||
                  cause->cell.column != grammar_find_symbol(half.grammar, "+"));

    g_auto(Checked) emptied =
        checked_text("%nonassoc 'x'\n%%\ns: a 'x' | b 'x' | c 'x' | 'k' 'x' 'y';\n"
                     "a: 'k' %prec 'x'; b: 'k'; c: 'k';",
                     METHOD_LALR1);
    g_assert_cmpint(conclusion_of(emptied.check), ==, CONCLUSION_UNKNOWN);

    /* "x y z" has two trees, but one needs the reduction that %left rules out. */
    static const char FORBIDDEN[] = "%%%s 'y'\n%%left 'z'\n%%%%\n"
                                    "s: a c 'z' | b 'y' 'z' | a 'y' 'z' 'z';\n"
                                    "a: 'x'; b: 'x'; c: 'y';";
    g_autofree char *with = g_strdup_printf(FORBIDDEN, "left");
    g_auto(Checked) forbidden = checked_text(with, METHOD_LALR1);
    g_assert_cmpint(conclusion_of(forbidden.check), ==, CONCLUSION_UNKNOWN);
    g_autofree char *without = g_strdup_printf(FORBIDDEN, "token");
    g_auto(Checked) allowed = checked_text(without, METHOD_LALR1);
    g_assert_cmpint(conclusion_of(allowed.check), ==, CONCLUSION_AMBIGUOUS);
}

static void test_top_down(void)
{
    static const struct {
        const char *grammar;
        const char *input;
        CauseKind kind;
        Finding finding;
    } CASES[] = {
        {"S -> ( L )\nL -> L x | x", "( • x", CAUSE_LEFT_RECURSION, FINDING_REMOVED},
        {"S -> x y | x z", "• x", CAUSE_COMMON_PREFIX, FINDING_REMOVED},
        {"S -> A y | x z\nA -> x", "• x", CAUSE_FIRST_FIRST, FINDING_REMOVED},
        {"S -> if S T | s\nT -> else S | ε", "if s • else", CAUSE_FIRST_FOLLOW, FINDING_AMBIGUOUS},
        {"S -> y A x\nA -> B | ε\nB -> z | ε", "y • x", CAUSE_FOLLOW_FOLLOW, FINDING_AMBIGUOUS},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(CASES); i++) {
        g_auto(Checked) checked = checked_text(CASES[i].grammar, METHOD_LL1);
        const Cause *cause = check_cause(checked.check, 0);
        g_assert_cmpint(checked.check->explained, ==, 1);
        g_assert_cmpint(cause->kind, ==, CASES[i].kind);
        g_assert_cmpint(cause->finding, ==, CASES[i].finding);
        assert_example(cause, cause->input, CASES[i].input);
    }
}

static void assert_member(const json_t *object, const char *key, const char *expected)
{
    assert_json(json_object_get(object, key), expected);
}

static void test_structure(void)
{
    g_autoptr(Run) run = run_new(grammar_from_text("%token SPARE\n%left MINUS\n%%\n"
                                                   "s: a | 'x' s %prec MINUS | barren | c;\n"
                                                   "a: empty b 'y' | 'z';\nb: a 'w';\nempty: ;\n"
                                                   "c: empty c empty | 'c';\n"
                                                   "barren: barren 'q';\nlost: 'x';"),
                                 METHOD_LR0, NULL);
    g_autoptr(json_t) json = run_report_json(run, SUBJECT_CHECK);
    assert_member(json, "useless",
                  "{'unproductive': ['barren'], 'unreachable': ['lost'], 'unused': ['SPARE', 'q'], "
                  "'rules': [10, 11, 12]}");
    assert_member(json, "cycles", "[{'nonterminals': ['c'], 'rules': [8]}]");
    assert_member(json, "left_recursion",
                  "[{'nonterminals': ['a', 'b'], 'rules': [4, 6]}, "
                  "{'nonterminals': ['c'], 'rules': [8]}]");
}

static void assert_says(const char *grammar, const char *words)
{
    g_autoptr(Run) run = run_new(grammar_from_text(grammar), METHOD_LR0, NULL);
    g_autofree char *text = run_report(run, SUBJECT_CHECK, REPORT_TEXT, false);
    assert_contains(text, words);
}

static void test_wording(void)
{
    assert_says("S -> S B a | b\nB -> ε", "suits the LR methods");
    assert_says("S -> B S a | b\nB -> ε", "in a cycle, LR too");
    assert_says("S -> A | a\nA -> S", "in a cycle, LR too");
    assert_says("S -> A | a\nA -> B\nB -> S", "S⟨ A⟨ B⟨ S⟨ a ⟩ ⟩ ⟩ ⟩\n");
    assert_says("S -> S a | S b | S c | S d | e", "predict 5    S → e");
    assert_says("S -> S a | b", "LR(0) removes it.\n");
    assert_says("%left '+'\n%%\ne: e '+' e | 'n';", "LR(0) removes it, with precedence");
}

static void test_json(void)
{
    g_autoptr(Run) run = run_new(grammar_from_text("S -> A\nS -> x\nA -> x"), METHOD_LR0, NULL);
    g_autoptr(json_t) json = run_report_json(run, SUBJECT_CHECK);
    const json_t *cause = json_array_get(json_object_get(json, "causes"), 0);
    assert_member(json, "conclusion", "'ambiguous'");
    assert_member(cause, "cells", "{'lr0': 2, 'slr1': 1, 'lalr1': 1, 'lr1': 1}");
    assert_member(cause, "input", "{'tokens': ['x', '$'], 'dot': 1}");
    assert_member(json_array_get(json_object_get(cause, "choices"), 1), "line", "3");
    assert_member(json_array_get(json_object_get(json_object_get(cause, "ambiguity"), "trees"), 0),
                  "nodes",
                  "[{'symbol': 'x', 'token': 0, 'children': []}, "
                  "{'symbol': 'S', 'rule': 2, 'children': [0]}]");
}

/* The only sentences have 2^60 tokens. */
static void test_examples_too_long(void)
{
    g_autoptr(GString) text = g_string_new("S -> N0 A | N0 B\nA -> x\nB -> x\nN60 -> y\n");
    for (int i = 0; i < 60; i++)
        g_string_append_printf(text, "N%d -> N%d N%d\n", i, i + 1, i + 1);
    g_auto(Checked) checked = checked_text(text->str, METHOD_LALR1);
    g_assert_null(check_cause(checked.check, 0)->input);
    g_assert_cmpint(conclusion_of(checked.check), ==, CONCLUSION_UNKNOWN);
}

static void test_real_grammar(void)
{
    const char *path = "/usr/share/doc/btyacc/examples/ansiC.y";
    if (!g_file_test(path, G_FILE_TEST_EXISTS)) {
        g_test_skip("btyacc's examples are not installed");
        return;
    }
    g_auto(Checked) checked = checked_as(grammar_from_file(path), METHOD_LALR1);
    for (int i = 0; i < checked.check->explained; i++)
        g_assert_cmpint(check_cause(checked.check, i)->finding, ==, FINDING_AMBIGUOUS);
    g_assert_cmpint(checked.check->explained, ==, 6);
}

typedef struct {
    int causes, without_input, grave, ambiguous;
} Tally;

static void tally_causes(Tally *tally, const Check *check, bool with_precedence)
{
    int cells[TABLE_METHODS_END] = {0};
    for (int i = 0; i < (int)check->causes->len; i++) {
        const Cause *cause = check_cause(check, i);
        for (Method method = METHOD_LL1; method < TABLE_METHODS_END; method++)
            cells[method] += cause->cells[method];
        if (i >= check->explained)
            continue;
        tally->causes++;
        tally->without_input += !cause->input;
        tally->grave += cause->strongest != METHOD_LL1 && cause->finding != FINDING_REMOVED;
        tally->ambiguous += cause->ambiguity != NULL;
        /* A weak method may fill a cell for a token on which an earlier reduction fails. */
        g_assert_true(with_precedence || cause->input || cause->strongest == METHOD_SLR1);
        if (!with_precedence && cause->input && cause->kind != CAUSE_FOLLOW_FOLLOW)
            assert_input_is_shortest(cause);
    }
    for (Method method = METHOD_LL1; method < TABLE_METHODS_END; method++) {
        if (!check_covers(check, method))
            continue;
        g_assert_cmpint(cells[method], ==, table_conflicts(check->analyses[method]->table).cells);
        g_assert_false(cells[method] == 0 && !with_precedence && check_ambiguity(check));
    }
}

static void test_random_grammars(gconstpointer with_precedence)
{
    g_autoptr(GRand) random = g_rand_new_with_seed(6);
    Tally tally = {0};
    for (int i = 0; i < (g_test_slow() ? 500 : 48); i++) {
        g_autofree char *text = random_grammar_text(random, with_precedence != NULL);
        g_test_message("%s", text);
        g_auto(Checked) checked = checked_text(text, (Method)(i % TABLE_METHODS_END));
        tally_causes(&tally, checked.check, with_precedence != NULL);
    }
    g_test_message("%d causes, %d without an input; %d of %d grave ones are ambiguous",
                   tally.causes, tally.without_input, tally.ambiguous, tally.grave);
    g_assert_cmpint(tally.ambiguous, >, tally.grave / 2);
    g_assert_cmpint(tally.without_input, <, tally.causes / 10);
}

int main(int argc, char **argv)
{
    test_init(&argc, &argv);
    g_test_add_func("/check/ambiguities", test_ambiguities);
    g_test_add_func("/check/stronger-methods", test_stronger_methods);
    g_test_add_func("/check/not-settled", test_not_settled);
    g_test_add_func("/check/precedence", test_precedence);
    g_test_add_func("/check/top-down", test_top_down);
    g_test_add_func("/check/structure", test_structure);
    g_test_add_func("/check/wording", test_wording);
    g_test_add_func("/check/json", test_json);
    g_test_add_func("/check/examples-too-long", test_examples_too_long);
    g_test_add_func("/check/real-grammar", test_real_grammar);
    g_test_add_data_func("/check/random", NULL, test_random_grammars);
    g_test_add_data_func("/check/random-with-precedence", "", test_random_grammars);
    return g_test_run();
}
