#include "support/files.h"
#include "support/grammars.h"
#include "support/random_grammars.h"
#include "support/runs.h"

static const char EXPRESSIONS[] = "E -> E + T | T\nT -> T * F | F\nF -> ( E ) | id";

static void assert_moves(const Trace *trace, const char *wanted)
{
    g_autoptr(GString) moves = g_string_new(NULL);
    for (int i = 0; i < trace->step_count; i++) {
        const Step *step = &trace->steps[i];
        if (step->action == ACTION_SHIFT)
            g_string_append_printf(moves, "s%d ", trace->entries[step->top].state);
        else if (step->rule != NO_RULE)
            g_string_append_printf(moves, "%c%d ", step->action == ACTION_REDUCE ? 'r' : 'p',
                                   step->rule);
        else if (step->action == ACTION_MATCH)
            g_string_append(moves, "m ");
        else
            g_string_append(moves, step->action == ACTION_ACCEPT ? "accept" : "error");
    }
    g_assert_cmpstr(moves->str, ==, wanted);
}

static void assert_explanation(const Trace *trace, const char *wanted)
{
    g_autofree char *explanation = parse_explain_rejection(trace);
    explanation[strcspn(explanation, "\n")] = '\0';
    g_assert_cmpstr(explanation, ==, wanted);
}

static void test_dragon_moves(void)
{
    g_autoptr(Run) run = run_new(grammar_from_text(EXPRESSIONS), METHOD_SLR1, "id * id + id");
    assert_moves(run->trace, "s5 r6 r4 s7 s5 r6 r3 r2 s6 s5 r6 r4 r1 accept");
}

static void test_bison_shifts_the_end_marker(void)
{
    g_autoptr(Run) run = run_new(grammar_from_text("%%\ns: 'a';"), METHOD_LALR1, "a");
    assert_moves(run->trace, "s1 r1 s3 accept");
    g_assert_cmpint(run->trace->steps[2].node, ==, NO_NODE);
    g_assert_cmpint(run->trace->node_count, ==, 2);
}

/* Does what the actions of calc.y would do. A child's id is less than its parent's. */
static long evaluate(const Trace *trace)
{
    g_autofree long *values = g_new0(long, (size_t)trace->node_count);
    for (NodeId id = 0; id < trace->node_count; id++) {
        const Node *node = &trace->nodes[id];
        const NodeId *children = trace_children(trace, id);
        if (node->token != NO_TOKEN) {
            uint32_t offset = trace->tokens->items[node->token].span.offset;
            values[id] = strtol(trace->tokens->source->text + offset, NULL, 10);
            continue;
        }
        long first = values[children[0]];
        long last = values[children[node->child_count - 1]];
        long by_rule[] = {0,
                          first < last,
                          first + last,
                          first - last,
                          first * last,
                          last ? first / last : 0,
                          -last,
                          values[children[node->child_count / 2]],
                          first};
        values[id] = by_rule[node->rule];
    }
    return values[trace->root];
}

static Run *run_calc(Method method, const char *input)
{
    return run_new(grammar_from_file(project_file("tests/cases/calc.y")), method, input);
}

static void test_calc(void)
{
    static const struct {
        const char *input;
        long value;
    } CASES[] = {{"1 + 2 * 3", 7}, {"-(8 - 2) / 3", -2}, {"2-1-1", 0}};
    for (Method method = METHOD_LR0; method < TABLE_METHODS_END; method++) {
        for (size_t i = 0; i < G_N_ELEMENTS(CASES); i++) {
            g_autoptr(Run) run = run_calc(method, CASES[i].input);
            g_assert_cmpint(run->trace->outcome, ==, OUTCOME_ACCEPTED);
            g_assert_cmpint(evaluate(run->trace), ==, CASES[i].value);
        }
        g_autoptr(Run) chained = run_calc(method, "1 < 2 < 3");
        assert_explanation(chained->trace,
                           "input:1:7: syntax error: unexpected '<', which is non-associative; "
                           "expected '+', '-', '*', '/' or the end of the input");
    }
}

/* SLR(1) reduces all the way on ")", after which it could no longer shift "*". */
static void test_expected_ignores_wasted_reductions(void)
{
    g_autoptr(Run) run = run_new(grammar_from_text(EXPRESSIONS), METHOD_SLR1, "id )");
    assert_moves(run->trace, "s5 r6 r4 r2 error");
    assert_explanation(run->trace, "input:1:4: syntax error: unexpected ')'; "
                                   "expected '+', '*' or the end of the input");
}

static void test_error_token_is_not_expected(void)
{
    g_autoptr(Run) run = run_new(grammar_from_text("%%\ns: 'a' | error;"), METHOD_LALR1, "");
    assert_explanation(run->trace,
                       "input:1:1: syntax error: unexpected end of input; expected 'a'");
}

static void test_left_recursion(void)
{
    g_autoptr(Run) run = run_new(grammar_from_text("S -> x A\nA -> N B a\nB -> A b | c\nN -> ε"),
                                 METHOD_LL1, "x c a");
    assert_moves(run->trace, "p1 m p2 p5 p3 error");
    g_assert_cmpint(run->trace->repeats_from, ==, 2);
    assert_explanation(
        run->trace,
        "input:1:3: left recursion: expanding A → N B a, N → ε and B → A b brings A "
        "back to the top of the stack with no token matched, so LL(1) would never "
        "stop; remove the left recursion (yacv transform) or use an LR method; the input is a "
        "sentence of the grammar, and was lost at step 5, which settled a conflict; "
        "-a glr tries every action of one");
}

static void test_repeated_expansion_is_no_recursion(void)
{
    g_autoptr(Run) run = run_new(grammar_from_text("S -> N N N a\nN -> ε"), METHOD_LL1, "a");
    assert_moves(run->trace, "p1 p2 p2 p2 m accept");
}

static void test_endless_reductions(void)
{
    g_autoptr(Run) growing = run_new(grammar_from_text("S -> N S b | a\nN -> ε"), METHOD_LR0, "b");
    assert_moves(growing->trace, "r3 r3 r3 error");
    assert_explanation(growing->trace,
                       "input:1:1: endless reductions: the parser would go on reducing by N → ε "
                       "and never take another token, because the grammar has a cycle or hidden "
                       "left recursion");

    g_autoptr(Run) cycle =
        run_new(grammar_from_text("%start s\n%%\nb: a; s: a; a: b | 'k';"), METHOD_LALR1, "k");
    g_assert_cmpint(cycle->trace->outcome, ==, OUTCOME_ENDLESS_REDUCTIONS);
    assert_moves(cycle->trace, "s1 r4 r1 r3 error");
}

static void test_end_marker_in_rules(void)
{
    for (Method method = METHOD_LL1; method < TABLE_METHODS_END; method++) {
        g_autoptr(Run) once =
            run_new(grammar_from_text("%token END 0\n%%\ns: 'a' END;"), method, "a");
        g_assert_cmpint(once->trace->outcome, ==, OUTCOME_ACCEPTED);
        g_assert_cmpint(once->trace->nodes[trace_children(once->trace, once->trace->root)[1]].token,
                        ==, 1);

        g_autoptr(Run) always =
            run_new(grammar_from_text("%token END 0\n%%\ns: END s | 'a';"), method, "");
        g_assert_cmpint(always->trace->repeats_from, !=, NO_STEP);
    }
}

/* The empty input has a tree of 2^(depth + 1) - 1 nodes. */
static Grammar *doubling_grammar(int depth)
{
    g_autoptr(GString) text = g_string_new(NULL);
    for (int i = 0; i < depth; i++)
        g_string_append_printf(text, "A%d -> A%d A%d\n", i, i + 1, i + 1);
    g_string_append_printf(text, "A%d -> ε\n", depth);
    return grammar_from_text(text->str);
}

static void test_many_steps_a_token(void)
{
    g_autoptr(Run) run = run_new(doubling_grammar(20), METHOD_LL1, "");
    g_assert_cmpint(run->trace->outcome, ==, OUTCOME_ACCEPTED);
    g_assert_cmpint(run->trace->step_count, ==, 1 << 21);
}

static void test_limit_on_steps(void)
{
    g_autoptr(Run) run = run_new(doubling_grammar(40), METHOD_LL1, NULL);
    g_autoptr(GArray) nothing = g_array_new(FALSE, FALSE, sizeof(SymbolId));
    g_autoptr(Tokens) tokens = sentence_tokens(run->grammar, nothing);
    g_autoptr(GError) error = NULL;
    g_assert_null(parse_run(run->analysis, tokens, &error));
    g_assert_true(g_str_has_prefix(error->message, "the parse is past the limit of "));
}

int main(int argc, char **argv)
{
    test_init(&argc, &argv);
    g_test_add_func("/parse/dragon-moves", test_dragon_moves);
    g_test_add_func("/parse/bison-shifts-end-marker", test_bison_shifts_the_end_marker);
    g_test_add_func("/parse/many-steps-a-token", test_many_steps_a_token);
    g_test_add_func("/parse/calc", test_calc);
    g_test_add_func("/parse/expected", test_expected_ignores_wasted_reductions);
    g_test_add_func("/parse/error-token", test_error_token_is_not_expected);
    g_test_add_func("/parse/left-recursion", test_left_recursion);
    g_test_add_func("/parse/repeated-expansion", test_repeated_expansion_is_no_recursion);
    g_test_add_func("/parse/endless-reductions", test_endless_reductions);
    g_test_add_func("/parse/end-marker-in-rules", test_end_marker_in_rules);
    g_test_add_func("/parse/limit-on-steps", test_limit_on_steps);
    return g_test_run();
}
