/* GLR against known counts, a brute-force counter, Earley's recogniser and the LR engine. */
#include "parse/glr.h"
#include "support/brute_force.h"
#include "support/derivations.h"
#include "support/earley.h"
#include "support/files.h"
#include "support/grammars.h"
#include "support/random_grammars.h"
#include "support/runs.h"
#include "trace/gss.h"
#include "trace/trees.h"

#include <jansson.h>

static Run *glr_of(const char *grammar, const char *input)
{
    return run_new(grammar_from_text(grammar), METHOD_GLR, input);
}

static void assert_trees(const char *grammar, const char *input, const char *count)
{
    g_autoptr(Run) run = glr_of(grammar, input);
    g_assert_cmpstr(run->trace->trees, ==, count);
}

static bool counts_right(const char *grammar, const char *input, const char *trees)
{
    assert_trees(grammar, input, trees);
    return true;
}

static void test_cases(void)
{
    g_assert_cmpint(for_each_known_count(counts_right), >, 10);
}

static void test_catalan_numbers(void)
{
    const char *twenty = text_of("%sn", keep(repeated("n + ", 19)));
    assert_trees("E -> E + E | n", twenty, "1767263190");
    const char *fifty_one = text_of("%sn", keep(repeated("n + ", 50)));
    g_autoptr(Run) run = glr_of("E -> E + E | n", fifty_one);
    g_assert_cmpstr(run->trace->trees, ==, "1978261657756160653623774456");
    g_autoptr(Trace) late = trees_pick(run->trace, NULL, INT64_MAX, NULL);
    g_free(spell_tree(late));

    g_autoptr(Run) small = glr_of("E -> E + E | n", "n + n + n + n + n + n");
    assert_trees_differ(small->trace, 42);
}

static void test_awkward_grammars(void)
{
    assert_trees("S -> A S b | x\nA -> ε", "x b b b", "1");
    assert_trees("S -> A S b | x\nA -> a | ε", "a x b b b", "3");
    assert_trees("S -> a S B | b\nB -> ε", "a a b", "1");
    assert_trees("S -> S | a", "a", "infinite");
    assert_trees("S -> a | B c\nB -> B | a", "a", "1");
    g_autoptr(Run) run = glr_of("S -> S S | a | ε", "a a");
    g_assert_cmpstr(run->trace->trees, ==, "infinite");
    assert_trees_differ(run->trace, 300);
    assert_trees("%token END 0\n%%\ns: a | b; a: 'x' END; b: 'x' END;", "x", "2");
    assert_trees("%token END 0\n%%\ns: 'x' a; a: END a | END;", "x", "infinite");
}

static void test_precedence(void)
{
    const char *half = "%left '+'\n%%\ne: e '+' e | e '*' e | 'n';";
    assert_trees(half, "n + n + n + n", "1");
    assert_trees(half, "n * n * n * n", "5");
    assert_trees("%nonassoc '<'\n%%\ne: e '<' e | 'n';", "n < n < n", "0");
    assert_trees("%%\ns: a %dprec 1 | b %dprec 2 | c; a: 'x'; b: 'x'; c: 'x';", "x", "2");
    assert_trees("%%\ns: a %merge <m> | b %merge <m>; a: 'x'; b: 'x';", "x", "2");
    assert_trees("%%\ns: a; a: b %dprec 2 | 'x' %dprec 1; b: a;", "x", "infinite");
}

static void test_deterministic_is_linear(void)
{
    const char *const grammars[] = {"L -> L a | a", "L -> a L | a", "L -> a L O | a\nO -> ε"};
    const char *input = text_of("%sa", keep(repeated("a ", 19999)));
    for (size_t i = 0; i < G_N_ELEMENTS(grammars); i++) {
        g_autoptr(Run) general = glr_of(grammars[i], input);
        g_autoptr(Run) plain = run_new(grammar_from_text(grammars[i]), METHOD_LALR1, input);
        g_assert_cmpstr(general->trace->trees, ==, "1");
        g_assert_cmpint(general->trace->step_count, <=, plain->trace->step_count);
    }
}

typedef void (*Trial)(const Analysis *analysis, const Trace *trace);

static void try_random_inputs(guint32 seed, bool with_precedence, Trial trial)
{
    g_autoptr(GRand) random = g_rand_new_with_seed(seed);
    for (int round = 0; round < (g_test_slow() ? 6000 : 300); round++) {
        g_autofree char *text = random_grammar_text(random, with_precedence);
        ReadOptions options = {.numbering = round % 2 ? NUMBERING_BISON : NUMBERING_DRAGON};
        g_autoptr(Run) run = run_new(grammar_from_text_with(text, options), METHOD_GLR, NULL);
        for (int i = 0; i < 6; i++) {
            g_autoptr(GArray) sentence = random_sentence(random, run->grammar, 2 + i);
            if (i % 3 == 2)
                damage_sentence(random, run->grammar, sentence);
            if (sentence->len > 7)
                continue;
            g_autoptr(Tokens) tokens = sentence_tokens(run->grammar, sentence);
            g_autoptr(Trace) trace = glr_run(run->analysis, tokens, NULL);
            g_assert_nonnull(trace);
            trial(run->analysis, trace);
        }
    }
}

static void agree_with_brute_force(G_GNUC_UNUSED const Analysis *analysis, const Trace *trace)
{
    g_autofree char *wanted = brute_force_count(trace->grammar, trace->tokens);
    g_assert_cmpstr(trace->trees, ==, wanted);
    assert_trees_differ(trace, 12);
    if (trace->outcome == OUTCOME_ACCEPTED)
        return;
    assert_error_is_exact(trace);
    g_autoptr(Trace) built = trees_pick(trace, NULL, 1, NULL);
    g_assert_cmpint(built->errors[0].token, ==, trace->errors[0].token);
}

static void test_random_counts(void)
{
    try_random_inputs(71, false, agree_with_brute_force);
}

static bool cell_allows(Cell cell, ActionKind kind, RuleId rule)
{
    int rivals = cell.settlement == SETTLED_BY_DEFAULT && cell.action.kind != ACTION_ERROR
                     ? cell.rival_count
                     : 0;
    for (int i = -1; i < rivals; i++) {
        Action action = i < 0 ? cell.action : cell.rivals[i];
        if (action.kind == kind && (kind != ACTION_REDUCE || action.target == rule))
            return true;
    }
    return false;
}

/* Every tree is one that the table can build, and the LR parser's tree is among them. */
static void obey_the_table(const Analysis *analysis, const Trace *trace)
{
    g_autoptr(Trace) plain = parse_run(analysis, trace->tokens, NULL);
    g_autofree char *wanted = plain->outcome == OUTCOME_ACCEPTED ? spell_tree(plain) : NULL;
    uint64_t count = trees_count_value(trace->trees);
    bool found = !wanted || count > 40;
    for (uint64_t nth = 1; nth <= MIN(count, 40); nth++) {
        g_autoptr(Trace) tree = trees_pick(trace, analysis->automaton, nth, NULL);
        g_autofree char *spelling = spell_tree(tree);
        found |= g_strcmp0(spelling, wanted) == 0;
        for (StepId id = 0; id < tree->step_count; id++) {
            const Step *step = &tree->steps[id];
            Cell cell = table_cell(analysis->table, tree->entries[trace_top_before(tree, id)].state,
                                   tree->tokens->items[step->lookahead].symbol);
            g_assert_true(cell_allows(cell, step->action, step->rule));
        }
    }
    g_assert_true(found);
}

static void test_random_precedence(void)
{
    try_random_inputs(72, true, obey_the_table);
}

int main(int argc, char **argv)
{
    test_init(&argc, &argv);
    g_test_add_func("/glr/cases", test_cases);
    g_test_add_func("/glr/catalan-numbers", test_catalan_numbers);
    g_test_add_func("/glr/awkward-grammars", test_awkward_grammars);
    g_test_add_func("/glr/precedence", test_precedence);
    g_test_add_func("/glr/deterministic-is-linear", test_deterministic_is_linear);
    g_test_add_func("/glr/random-counts", test_random_counts);
    g_test_add_func("/glr/random-precedence", test_random_precedence);
    return g_test_run();
}
