/* The step at which a parser with settled conflicts loses a sentence, against the list of its
 * trees.
 */
#include "parse/glr.h"
#include "support/files.h"
#include "support/grammars.h"
#include "support/random_grammars.h"
#include "support/reports.h"
#include "trace/trees.h"

enum { MOST_TREES = 300 };

static void assert_message(const char *grammar, Method method, const char *input, const char *end)
{
    g_autoptr(Run) run = run_new(grammar_from_text(grammar), method, input);
    g_autofree char *message = parse_explain_rejection(run->trace);
    *strchr(message, '\n') = '\0';
    g_assert_cmpstr(message + MAX(strlen(message), strlen(end)) - strlen(end), ==, end);
}

static void test_messages(void)
{
    const char *two = "S -> A ; x | B ; y\nA -> n\nB -> n";
    assert_message(
        two, METHOD_LALR1, "n ; y",
        "the input is a sentence of the grammar, and was lost at step 2, which settled a "
        "conflict; -a glr tries every action of one");
    assert_message(two, METHOD_LALR1, "n ; n", "expected 'x'");
    assert_message("S -> a b | a c", METHOD_LL1, "a c",
                   "lost at step 1, which settled a conflict; -a glr tries every action of one");
    assert_message("%left 'a' 'b'\n%%\ns: x 'b' | 'a' 'b' 'c'; x: 'a';", METHOD_LALR1, "a b c",
                   "was lost at step 2, which precedence decided");
    assert_message("%nonassoc '<'\n%%\ne: e '<' e | 'n';", METHOD_LALR1, "n < n < n",
                   "expected the end of the input");
    assert_message("E -> E + n | n", METHOD_LL1, "n + n",
                   "; the input is a sentence of the grammar");
}

/* The last conflict is not the one to blame: the third `a` is shifted where it must be reduced. */
static void test_json(void)
{
    const char *palindromes = "S -> a S a | a";
    g_autoptr(Run) run = run_new(grammar_from_text(palindromes), METHOD_LALR1, "a a a a a");
    g_autoptr(json_t) report = run_report_json(run, SUBJECT_PARSE);
    const json_t *error = json_object_get(report, "error");
    g_assert_true(json_is_true(json_object_get(error, "sentence")));
    g_assert_cmpint(json_integer_value(json_object_get(error, "lost_at")), ==, 3);

    g_autoptr(Run) even = run_new(grammar_from_text(palindromes), METHOD_LALR1, "a a a a");
    g_autoptr(json_t) refusal = run_report_json(even, SUBJECT_PARSE);
    g_assert_true(json_is_false(json_object_get(json_object_get(refusal, "error"), "sentence")));
}

/* A tree's rules and tokens in the order in which a top-down parser meets them. */
static void list_preorder(const Trace *tree, NodeId node, GArray *rules)
{
    g_array_append_val(rules, tree->nodes[node].rule);
    for (int i = 0; i < tree->nodes[node].child_count; i++)
        list_preorder(tree, trace_children(tree, node)[i], rules);
}

static int steps_in_common(const Trace *trace, const Trace *tree)
{
    g_autoptr(GArray) rules = g_array_new(FALSE, FALSE, sizeof(RuleId));
    if (trace->method == METHOD_LL1)
        list_preorder(tree, tree->root, rules);
    for (NodeId node = 0; trace->method != METHOD_LL1 && node < tree->node_count; node++)
        g_array_append_val(rules, tree->nodes[node].rule);
    int count = 0;
    while (count < MIN((int)rules->len, trace->errors[0].step) &&
           g_array_index(rules, RuleId, count) == trace->steps[count].rule)
        count++;
    return count;
}

/* Returns whether a sentence was lost. */
static bool check_loss(const Trace *trace, const Trace *forest)
{
    uint64_t count = trees_count_value(forest->trees);
    g_assert_cmpint(trace->loss.kind == LOSS_CERTAIN, ==, count > 0);
    int longest = 0;
    for (uint64_t nth = 1; nth <= MIN(count, MOST_TREES); nth++) {
        g_autoptr(Trace) tree = trees_pick(forest, NULL, nth, NULL);
        longest = MAX(longest, steps_in_common(trace, tree));
    }
    if (count > MOST_TREES)
        g_assert_cmpint(trace->loss.step, >=, longest);
    else if (count > 0)
        g_assert_cmpint(trace->loss.step, ==, longest);
    return count > 0;
}

static void test_random(void)
{
    g_autoptr(GRand) random = g_rand_new_with_seed(73);
    int losses = 0;
    for (int round = 0; round < (g_test_slow() ? 3000 : 400); round++) {
        g_autofree char *text = random_grammar_text(random, false);
        Method method = (Method)(METHOD_LL1 + round % (TABLE_METHODS_END - 1));
        ReadOptions options = {.numbering = round % 2 ? NUMBERING_BISON : NUMBERING_DRAGON};
        g_autoptr(Run) run = run_new(grammar_from_text_with(text, options), method, NULL);
        g_autoptr(Analysis) general = analysis_new(run->grammar, METHOD_GLR, NULL, NULL);
        for (int i = 0; i < 5; i++) {
            g_autoptr(GArray) sentence = random_sentence(random, run->grammar, 2 + i);
            if (i == 3)
                damage_sentence(random, run->grammar, sentence);
            g_autoptr(Tokens) tokens = sentence_tokens(run->grammar, sentence);
            g_autoptr(Trace) trace = parse_run(run->analysis, tokens, NULL);
            if (trace->outcome == OUTCOME_ACCEPTED || sentence->len > 8)
                continue;
            g_autoptr(Trace) forest = glr_run(general, tokens, NULL);
            losses += check_loss(trace, forest);
        }
    }
    g_assert_cmpint(losses, >, 100);
}

int main(int argc, char **argv)
{
    test_init(&argc, &argv);
    g_test_add_func("/loss/messages", test_messages);
    g_test_add_func("/loss/json", test_json);
    g_test_add_func("/loss/random", test_random);
    return g_test_run();
}
