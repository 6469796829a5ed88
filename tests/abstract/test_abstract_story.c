/* The figure of an abstract tree, and the story in which a parse tree melts. */
#include "scene/guide.h"
#include "story/abstract/stories.h"
#include "support/files.h"
#include "support/floors.h"
#include "support/grammars.h"
#include "support/random_grammars.h"
#include "support/runs.h"
#include "support/stories.h"
#include "translate/built_tree.h"
#include "translate/melt/melt.h"

static Run *run_file(const char *name, Method method, const char *input)
{
    return run_new(grammar_from(name, method), method, input);
}

static void assert_floors(const Run *run, const AbstractTree *built, int variant)
{
    static const Size SIZES[] = {{1920, 1080}, {1080, 1920}, {1080, 1080}};
    Direction direction = direction_in(theme_in_turn(variant));
    direction.size = SIZES[(size_t)variant % G_N_ELEMENTS(SIZES)];
    g_autoptr(Story) story = melt_story_new(run->trace, built, &direction, NULL);
    for (int step = 0; step <= story_range(story).last; step++) {
        g_auto(Caption) caption = story_caption(story, step);
        bool is_overview = g_str_equal(caption.headline, "The whole abstract tree");
        g_autofree char *fault = resting_fault(story, step, !is_overview);
        if (!fault && (g_test_slow() || step % 3 == variant % 3))
            fault = motion_fault(story, step);
        if (fault)
            g_error("%s, variant %d, step %d: %s", run->tokens->source->text, variant, step, fault);
    }
    g_autoptr(AbstractTree) tree = melt_fully(run->trace);
    g_autoptr(Story) figure =
        abstract_figure_new(built ? built : tree, run->grammar, &direction, NULL);
    g_assert_cmpstr(resting_fault(figure, 0, false), ==, NULL);
}

static void test_floors(void)
{
    static const struct {
        const char *name;
        Method method;
    } GRAMMARS[] = {{"expr-ll1.txt", METHOD_LL1}, {"small-c.y", METHOD_LALR1},
                    {"json.y", METHOD_LALR1},     {"state-machine.ebnf", METHOD_LL1},
                    {"student.ebnf", METHOD_LL1}, {"parentheses.txt", METHOD_LALR1},
                    {"calc.y", METHOD_LALR1}};
    g_autoptr(GRand) random = g_rand_new_with_seed(4);
    for (int i = 0; i < (g_test_slow() ? 140 : 7); i++) {
        size_t which = (size_t)i % G_N_ELEMENTS(GRAMMARS);
        g_autoptr(Run) run = run_file(GRAMMARS[which].name, GRAMMARS[which].method, NULL);
        g_autoptr(GArray) sentence = random_sentence(random, run->grammar, 20 + i * 37 % 150);
        if (i % 5 == 4)
            damage_sentence(random, run->grammar, sentence);
        run->tokens = sentence_tokens(run->grammar, sentence);
        run->trace = parse_run(run->analysis, run->tokens, NULL);
        assert_floors(run, NULL, i);
    }
}

static void test_odd_inputs(void)
{
    g_autoptr(GString) list = g_string_new("[0");
    for (int i = 0; i < 150; i++)
        g_string_append_printf(list, ", \"%0*d\"", i, i);
    const char *const inputs[] = {"", "]", "1", "[1, 2 3", g_string_append_c(list, ']')->str};
    for (int i = 0; i < (int)G_N_ELEMENTS(inputs); i++) {
        g_autoptr(Run) run = run_file("json.y", METHOD_LALR1, inputs[i]);
        assert_floors(run, NULL, i);
    }
}

static void test_actions(void)
{
    static const char GRAMMAR[] =
        "%token ID NUM\n%%\n"
        "l: s | l s { $$ = Seq($1, $2); };\n"
        "s: ID '=' e ';' { $$ = new Assign(Name($1), $3, NULL); };\n"
        "e: e '+' t { $$ = mknode('+', $1, $3); } | t;\n"
        "t: '(' e ')' { $$ = $2; } | NUM { $$ = Num($1); } | ID { $$ = Pair($1, $1); };";
    g_autoptr(GString) input = g_string_new(NULL);
    for (int i = 0; i < 3; i++) {
        g_string_append(input, "x = (a + 1) + 2;");
        g_autoptr(Run) run = run_new(grammar_from_text(GRAMMAR), METHOD_LALR1, input->str);
        g_autoptr(Translation) translation = translation_new(run->trace, (TranslationOptions){0});
        g_autoptr(AbstractTree) built = NULL;
        g_assert_true(built_tree_find(translation, &built, NULL));
        g_assert_cmpint(built->count, ==, 14 * i + 13);
        assert_floors(run, built, i);
    }
}

static void test_nulls_around_a_leaf(void)
{
    static const char GRAMMAR[] =
        "%token ID NUM\n%%\ne: e '+' t { $$ = mknode($1, $3, \"+\"); } | t;\n"
        "t: ID { $$ = mknode(NULL, 0, $1); }\n"
        "| NUM NUM NUM { $$ = Point($1, $2, $3); };";
    g_autoptr(Run) run = run_new(grammar_from_text(GRAMMAR), METHOD_LALR1, "a + 0 0 5");
    g_autoptr(Translation) translation = translation_new(run->trace, (TranslationOptions){0});
    g_autoptr(AbstractTree) built = NULL;
    g_assert_true(built_tree_find(translation, &built, NULL));
    g_assert_cmpint(built->count, ==, 6);
    g_assert_cmpstr(built->nodes[1].label, ==, "a");
    assert_floors(run, built, 0);
}

static void test_captions(void)
{
    g_autoptr(Run) run = run_file("expr-ll1.txt", METHOD_LL1, "(a + b) * c");
    Direction direction = direction_in("light");
    g_autoptr(Story) story = melt_story_new(run->trace, NULL, &direction, NULL);
    g_assert_cmpint(story_range(story).last, ==, 10);
    g_auto(Caption) marked = story_caption(story, 5);
    g_assert_cmpstr(marked.headline, ==, "Drop the punctuation");
    g_assert_true(g_str_has_suffix(marked.reason, "To go: (  )"));
    g_auto(Caption) last = story_caption(story, 10);
    assert_contains(last.reason, "7 nodes become 5. This is the abstract tree.");

    g_autoptr(GPtrArray) outlines = story_outlines(story);
    g_assert_cmpuint(((Outline *)outlines->pdata[0])->sections->len, ==, 5);
    g_autoptr(Gloss) sum = story_gloss(story, topic_of(TOPIC_OWN, 1, 6));
    g_assert_cmpstr(sum->detail, ==, "E: a + b");
}

int main(int argc, char **argv)
{
    test_init(&argc, &argv);
    g_test_add_func("/abstract-story/captions", test_captions);
    g_test_add_func("/abstract-story/actions", test_actions);
    g_test_add_func("/abstract-story/odd-inputs", test_odd_inputs);
    g_test_add_func("/abstract-story/floors", test_floors);
    g_test_add_func("/abstract-story/nulls", test_nulls_around_a_leaf);
    return g_test_run();
}
