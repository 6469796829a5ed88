/* The floors of the picture, over the shipped grammars, random ones and large inputs. */
#include "grammar/shipped.h"
#include "parse/descent.h"
#include "support/files.h"
#include "support/floors.h"
#include "support/grammars.h"
#include "support/random_grammars.h"
#include "support/stories.h"

#include <string.h>

enum { STEPS_CHECKED = 6 };

/* A story is sampled, unless the program is run with `-m slow`. Its last two steps are always
 * checked. */
static void check_story(const Grammar *grammar, Commission commission, bool in_motion)
{
    g_autoptr(Telling) telling = telling_new(grammar, commission);
    int last = story_range(telling->story).last;
    int stride = g_test_slow() ? 1 : last / STEPS_CHECKED + 1;
    for (int step = last; step >= 0; step -= step == last ? 1 : stride) {
        g_auto(Caption) caption = story_caption(telling->story, step);
        bool is_overview = g_str_equal(caption.headline, "The whole parse tree");
        g_autofree char *fault = resting_fault(telling->story, step, !is_overview);
        if (!fault && in_motion)
            fault = motion_fault(telling->story, step);
        if (!fault)
            continue;
        g_test_message("%s, '%.40s', %s, %s, %.0fx%.0f, %s, step %d: %s", grammar->source->name,
                       commission.input, method_key(commission.method), commission.theme,
                       commission.size.width, commission.size.height,
                       commission.view.panels ? commission.view.panels : "usual panels", step,
                       fault);
        g_test_fail();
        return;
    }
}

/* Every frame shape; the themes and the check of motion take turns. */
static void check_shapes(const Grammar *grammar, Commission commission, int turn)
{
    for (int shape = 0; shape < SHAPE_COUNT; shape++) {
        commission.size = FRAME_SHAPES[shape];
        commission.theme = theme_in_turn(turn + shape);
        check_story(grammar, commission, g_test_slow() || shape == turn % SHAPE_COUNT);
    }
}

static void check_shipped(gconstpointer path)
{
    g_autoptr(Grammar) grammar = grammar_from_file(path);
    g_autofree char *input = shipped_grammar_sample(grammar->source);
    for (Method method = METHOD_LL1; method < TABLE_METHODS_END; method++) {
        if (g_test_slow() || (int)method % 2 == grammar->rule_count % 2)
            check_shapes(grammar, (Commission){.input = input, .method = method},
                         (int)method + grammar->rule_count);
    }
}

static const char *nested(const char *open, const char *middle, const char *close, int times)
{
    return text_of("%s%s%s", keep(repeated(open, times)), middle, keep(repeated(close, times)));
}

static void large_inputs(void)
{
    struct {
        const char *grammar;
        const char *input;
        Method method;
    } cases[] = {
        {"grammars/small-c.y", project_text("examples/gcd.txt"), METHOD_LALR1},
        {"grammars/json.y", project_text("examples/course.json"), METHOD_LR1},
        {"grammars/expr.txt", nested("(", "id", ")", 40), METHOD_SLR1},
        {"grammars/expr.txt", nested("(id+", "*", ")", 30), METHOD_LALR1},
        {"grammars/expr-ll1.txt", nested("(", "id", ")", 40), METHOD_LL1},
        {"grammars/expr-ll1.txt", nested("(id+", "*", ")", 30), METHOD_LL1},
        {"grammars/list-right.txt", nested("id,", "id", "", 99), METHOD_LALR1},
        {"grammars/list-left.txt", nested("id,", "id", "", 99), METHOD_LR0},
        {"grammars/statements-ll1.txt", nested("while n do n := n - 1 ; ", "print n", " end", 9),
         METHOD_LL1},
        {"tests/cases/odd-names.y", "$ < & \\ _ % \" , λ S' </script> =1+1 ->", METHOD_LALR1},
        {"tests/cases/odd-names.y", "$ < & \\ _ % \" , λ S' </script> =1+1 ->", METHOD_LL1},
    };
    for (int i = 0; i < (int)G_N_ELEMENTS(cases); i++) {
        g_autoptr(Grammar) grammar = grammar_from_file(project_file(cases[i].grammar));
        Commission commission = {.input = cases[i].input, .method = cases[i].method};
        check_shapes(grammar, commission, i);
        commission.view.collapse_units = true;
        commission.title =
            "A title that is long enough to reach for the counter, even at 16:9, and "
            "then goes on for rather longer than anyone would want it to";
        commission.size = FRAME_SHAPES[i % SHAPE_COUNT];
        commission.theme = "light";
        check_story(grammar, commission, true);
    }
}

static void chosen_panels(void)
{
    const char *const choices[] = {"tree",
                                   "stack",
                                   "input",
                                   "grammar",
                                   "table",
                                   "items",
                                   "automaton",
                                   "derivation",
                                   "source",
                                   "history",
                                   "tree,items",
                                   "tree,automaton",
                                   "tree,source",
                                   "stack,input,table,history",
                                   "tree,derivation,history",
                                   "input,stack,items,automaton"};
    g_autoptr(Grammar) small = grammar_from_file(project_file("grammars/expr-ll1.txt"));
    g_autoptr(Grammar) large = grammar_from_file(project_file("grammars/small-c.y"));
    const char *program = project_text("examples/gcd.txt");
    for (int i = 0; i < (int)G_N_ELEMENTS(choices); i++) {
        bool needs_states = strstr(choices[i], "items") || strstr(choices[i], "automaton");
        ParseView view = {.panels = choices[i]};
        check_shapes(
            small,
            (Commission){"id + (id * id)", needs_states ? METHOD_LR1 : METHOD_LL1, .view = view},
            i);
        Commission commission = {program, METHOD_LALR1, "light", FRAME_SHAPES[i % SHAPE_COUNT],
                                 .view = view};
        if (g_test_slow())
            check_shapes(large, commission, i);
        else
            check_story(large, commission, true);
    }
}

/* Long names, and an input that is sometimes wrong. */
static void random_grammars(void)
{
    g_autoptr(GRand) random = g_rand_new_with_seed(2027);
    g_autoptr(GRegex) nonterminal = g_regex_new("(?<![%'\\w])[A-Za-z]\\w*", 0, 0, NULL);
    const char *const names[] = {"\\0", "\\0_list", "a_rather_long_name_for_\\0"};
    for (int round = 0; round < (g_test_slow() ? 1000 : 30); round++) {
        g_autofree char *plain = random_grammar_text(random, round % 2);
        g_autofree char *text =
            g_regex_replace(nonterminal, plain, -1, 0, names[round % 3], 0, NULL);
        g_autoptr(Grammar) grammar = grammar_from_text(text);
        g_autoptr(GArray) sentence = random_sentence(random, grammar, 2 + round % 4 * 8);
        if (round % 4 == 1)
            damage_sentence(random, grammar, sentence);
        g_autoptr(Tokens) tokens = sentence_tokens(grammar, sentence);
        Commission commission = {tokens->source->text, METHOD_LL1 + round % 5,
                                 .view.collapse_units = round % 7 == 0};
        check_shapes(grammar, commission, round);
    }
}

static void recovery(void)
{
    const char *const statements = "grammars/recovery.y";
    struct {
        const char *grammar;
        const char *input;
        Method method;
    } cases[] = {
        {statements, nested("a = 1 + * 2 ; b = (3 4) ; ", "c", "", 5), METHOD_LALR1},
        {statements, nested("a = 1 ; ", "b = = ", "2 * ", 12), METHOD_LR1},
        {statements,
         nested("", "a = 1 + (2 * 3 + 4) * 5 + 6 * (7 + 8) * 9 + 10 * 11 + 12 x", " ;", 1),
         METHOD_LALR1},
        {"grammars/expr-ll1.txt", nested("( id id id * + ", "id", " ) id", 8), METHOD_LL1},
        {"grammars/expr-ll1.txt", nested(") * ", "( id + ", "", 20), METHOD_LL1},
    };
    for (int i = 0; i < (int)G_N_ELEMENTS(cases); i++) {
        g_autoptr(Grammar) grammar = grammar_from_file(project_file(cases[i].grammar));
        Commission commission = {cases[i].input, cases[i].method, .recovery = RECOVER_ALWAYS};
        check_shapes(grammar, commission, i);
        commission.view.panels = "input,stack,errors,derivation,history";
        commission.theme = "light";
        check_story(grammar, commission, true);
    }
}

static void random_recovery(void)
{
    g_autoptr(GRand) random = g_rand_new_with_seed(1975);
    for (int round = 0; round < (g_test_slow() ? 150 : 6); round++) {
        g_autofree char *text = random_recovering_grammar_text(random);
        g_autoptr(Grammar) grammar = grammar_from_text(text);
        g_autoptr(GArray) sentence = random_faulty_sentence(random, grammar, 2 + round % 4 * 8);
        g_autoptr(Tokens) tokens = sentence_tokens(grammar, sentence);
        Commission commission = {tokens->source->text, round % 3 ? METHOD_LALR1 : METHOD_LL1,
                                 .view.collapse_units = round % 7 == 0, .recovery = RECOVER_ALWAYS};
        check_shapes(grammar, commission, round);
    }
}

static void recursive_descent(void)
{
    const char *const sums = "E -> T + E | T\nT -> n * T | n | ( E )";
    struct {
        const char *grammar;
        const char *input;
    } cases[] = {
        {"S -> c A d\nA -> a | a b", "c a b d"},
        {sums, "( n + n ) * n"},
        {sums, nested("n * n + ", "( n )", "", 7)},
        {"S -> a S a | a a", nested("a ", "", "a ", 8)},
        {"S -> L x | L y\nL -> i L | i", nested("i ", "y", "", 20)},
        {"S -> x A\nA -> B C y | z\nB -> ε\nC -> A", "x z y"},
    };
    for (int i = 0; i < (int)G_N_ELEMENTS(cases); i++) {
        g_autoptr(Grammar) grammar = grammar_from_text(cases[i].grammar);
        Commission commission = {.input = cases[i].input, .method = METHOD_RD};
        check_shapes(grammar, commission, i);
        commission.view.panels =
            i % 2 ? "input,stack,procedures,history" : "tree,grammar,table,source";
        commission.theme = "light";
        check_story(grammar, commission, true);
    }
}

static void random_descent(void)
{
    g_autoptr(GRand) random = g_rand_new_with_seed(1961);
    g_autoptr(GRegex) nonterminal = g_regex_new("(?<![%'\\w])[A-Za-z]\\w*", 0, 0, NULL);
    for (int round = 0, left = g_test_slow() ? 100 : 4; left > 0; round++) {
        g_autofree char *plain = random_grammar_text(random, false);
        g_autofree char *text = g_regex_replace(
            nonterminal, plain, -1, 0, left % 3 ? "\\0" : "a_rather_long_name_for_\\0", 0, NULL);
        g_autoptr(Grammar) grammar = grammar_from_text(text);
        g_autoptr(Analysis) analysis = analysis_new(grammar, METHOD_RD, NULL, NULL);
        g_autoptr(GArray) sentence = random_sentence(random, grammar, 2 + round % 3 * 6);
        if (round % 2)
            damage_sentence(random, grammar, sentence);
        g_autoptr(Tokens) tokens = sentence_tokens(grammar, sentence);
        g_autoptr(Trace) trace = descent_run(analysis, tokens, NULL);
        if (trace && trace->step_count < 200 && trace->node_count > trace->tree->node_count)
            check_shapes(grammar, (Commission){.input = tokens->source->text, .method = METHOD_RD},
                         left--);
    }
}

int main(int argc, char **argv)
{
    test_init(&argc, &argv);
    g_autofree char *folder = g_test_build_filename(G_TEST_DIST, "grammars", NULL);
    g_autoptr(GDir) listing = g_dir_open(folder, 0, NULL);
    int count = 0;
    for (const char *name; (name = g_dir_read_name(listing)); count++) {
        g_autofree char *test = g_strconcat("/geometry/shipped/", name, NULL);
        g_test_add_data_func_full(test, g_build_filename(folder, name, NULL), check_shipped,
                                  g_free);
    }
    g_assert_cmpint(count, >=, 20);
    g_test_add_func("/geometry/random", random_grammars);
    g_test_add_func("/geometry/large", large_inputs);
    g_test_add_func("/geometry/recovery/chosen", recovery);
    g_test_add_func("/geometry/recovery/random", random_recovery);
    g_test_add_func("/geometry/descent/chosen", recursive_descent);
    g_test_add_func("/geometry/descent/random", random_descent);
    g_test_add_func("/geometry/panels", chosen_panels);
    return g_test_run();
}
