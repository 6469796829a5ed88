/* The story of a GLR parse: what it says, what it links, and the floors of its picture. */
#include "scene/guide.h"
#include "story/glr/gallery.h"
#include "story/glr/stack_panel.h"
#include "story/glr/story.h"
#include "support/files.h"
#include "support/floors.h"
#include "support/grammars.h"
#include "support/random_grammars.h"
#include "support/stories.h"

static const char SUMS[] = "E -> E + E | n";
static const char DECLARATIONS[] =
    "%token typename \"T\"\n%right '='\n%left '+'\n%%\n"
    "program: %empty | program statement;\n"
    "statement: expression ';' %dprec 1 | declaration %dprec 2;\n"
    "expression: 'x' | typename '(' expression ')' | expression '+' expression\n"
    "          | expression '=' expression;\n"
    "declaration: typename declarator ';' | typename declarator '=' expression ';';\n"
    "declarator: 'x' | '(' declarator ')';";

enum { STEPS_SAMPLED = 8 };

static void assert_says(const char *text, const char *input, int step, const char *headline,
                        const char *words)
{
    g_autoptr(Grammar) grammar = grammar_from_text(text);
    g_autoptr(Telling) telling =
        telling_new(grammar, (Commission){.input = input, .method = METHOD_GLR});
    assert_caption(telling->story, step, headline, words);
}

static void test_captions(void)
{
    const char *three = "n + n + n";
    assert_says(SUMS, three, 6, "Split · Reduce by E → E + E",
                "State 4 with lookahead + says r1 and s3: the stack splits to try each, first r1");
    assert_says(SUMS, three, 7, "Shift +", "this branch takes s3");
    assert_says(SUMS, three, 8, "Merge · Shift +", "they share one top");
    assert_says(SUMS, three, 11, "Merge · Reduce by E → E + E", "from state 3 on E to state 4");
    assert_says(SUMS, three, 13, "Ambiguity · Reduce by E → E + E",
                "already covers n + n + n, so that node now packs 2 readings");
    assert_says(SUMS, three, 14, "Accept", "The forest holds 2 trees");
    assert_says(SUMS, three, 15, "The input has two parse trees", "");
    assert_says(SUMS, "n + n + n + n", 26, "Trees 3 and 4 of 5", "");
    assert_says(SUMS, "n + +", 4, "Syntax error at +", "What could have come next: n.");
    assert_says(DECLARATIONS, "T (x) + x;", 10, "A branch dies", "no action for lookahead +");
    assert_says(DECLARATIONS, "T (x);", 17, "Prefer statement → declaration",
                "the highest %dprec, 2");
    assert_says("S -> S | a", "a", 5, "Trees 1 and 2 of infinitely many", "");
}

static void test_counts_in_words(void)
{
    g_autoptr(Theme) theme = theme_load("light", NULL);
    const char *const cases[][2] = {{"429", "429"},
                                    {"1767263190", "1,767,263,190"},
                                    {"1978261657756160653623774456", "about 1.97 × 10²⁷"}};
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autofree char *text = tree_count_text(theme, cases[i][0]);
        g_assert_cmpstr(text, ==, cases[i][1]);
    }
}

static int count_shapes(Story *story, int step, int kind, MarkKind mark)
{
    g_autoptr(Scene) scene = story_scene(story, step);
    int count = 0;
    for (guint i = 0; i < scene->shapes->len; i++) {
        const Shape *shape = &g_array_index(scene->shapes, Shape, i);
        count += topic_kind(shape->topic) == kind && shape->mark.kind == mark;
    }
    return count;
}

static void test_branches_come_and_go(void)
{
    g_autoptr(Grammar) grammar = grammar_from_text(DECLARATIONS);
    g_autoptr(Telling) telling =
        telling_new(grammar, (Commission){.input = "T (x) + x;", .method = METHOD_GLR});
    /* `$ program` carries `expression` and `typename ( declarator )`, and then `expression +`. */
    g_assert_cmpint(count_shapes(telling->story, 10, TOPIC_ENTRY, MARK_BOX), ==, 7);
    g_assert_cmpint(count_shapes(telling->story, 10, TOPIC_LINK, MARK_PATH), ==, 6);
    g_assert_cmpint(count_shapes(telling->story, 11, TOPIC_ENTRY, MARK_BOX), ==, 4);
    g_assert_cmpint(count_shapes(telling->story, 10, TOPIC_NODE, MARK_BOX), ==, 4);
    g_assert_cmpint(count_shapes(telling->story, 11, TOPIC_NODE, MARK_BOX), ==, 3);
}

/* Of all its edges, a step brings forward those of one stack's trees. */
static void test_one_stack_is_followed(void)
{
    enum { EDGE_POINTS = 7 };
    g_autoptr(Grammar) grammar = grammar_from_text(SUMS);
    g_autoptr(Telling) telling =
        telling_new(grammar, (Commission){.input = "n + n + n + n", .method = METHOD_GLR});
    g_autoptr(Scene) scene = story_scene(telling->story, telling->trace->step_count - 1);
    int edges = 0, in_front = 0;
    for (guint i = 0; i < scene->shapes->len; i++) {
        const Shape *shape = &g_array_index(scene->shapes, Shape, i);
        if (topic_kind(shape->topic) != TOPIC_NODE || shape->mark.kind != MARK_PATH ||
            shape->mark.path.count != EDGE_POINTS)
            continue;
        edges++;
        in_front += shape->layer > LAYER_LINE;
    }
    g_assert_cmpint(edges, ==, 4 + 10 * 3);
    g_assert_cmpint(in_front, ==, 4 + 3 * 3);
}

static void test_guide(void)
{
    g_autoptr(Grammar) grammar = grammar_from_text(SUMS);
    g_autoptr(Telling) telling =
        telling_new(grammar, (Commission){.input = "n + n + n", .method = METHOD_GLR});
    const Trace *trace = telling->trace;
    g_autoptr(Gloss) link =
        story_gloss(telling->story, topic_of(TOPIC_LINK, trace->graph->steps[10].link, 0));
    g_assert_cmpstr(link->title, ==, "E “n + n”");
    g_assert_cmpuint(g_array_index(link->marks, Topic, 0), ==,
                     topic_of(TOPIC_NODE, trace->steps[10].node, 0));
    g_autoptr(Gloss) root =
        story_gloss(telling->story, topic_of(TOPIC_NODE, trace->packed->root, 0));
    g_assert_true(g_str_has_suffix(root->detail, "Readings: 2"));
    g_assert_cmpint(g_array_index(root->steps, int, 1), ==, 13);
    g_assert_null(story_question(telling->story, 6));
    g_autoptr(Question) question = story_question(telling->story, 2);
    g_assert_cmpstr(question->choices->pdata[question->answer], ==, "Reduce by E → n");
    g_autoptr(GPtrArray) appendices = story_appendices(telling->story);
    Story *forest = ((Appendix *)appendices->pdata[0])->figure;
    g_autofree char *fault = graph_fault(forest, 0, false);
    g_assert_cmpstr(fault, ==, NULL);
}

static void check_floors(const Grammar *grammar, const char *input, int turn, bool every_step)
{
    Commission commission = {.input = input,
                             .method = METHOD_GLR,
                             .size = FRAME_SHAPES[turn % SHAPE_COUNT],
                             .theme = theme_in_turn(turn)};
    g_autoptr(Telling) telling = telling_new(grammar, commission);
    int last = story_range(telling->story).last;
    int stride = every_step ? 1 : last / (STEPS_SAMPLED * (g_test_slow() ? 40 : 1)) + 1;
    for (int step = last; step >= 0; step -= step > last - 3 ? 1 : stride) {
        g_autofree char *fault = step > telling->trace->step_count
                                     ? resting_fault(telling->story, step, false)
                                     : graph_fault(telling->story, step, true);
        if (!fault && (g_test_slow() || step % 3 == turn % 3))
            fault = motion_fault(telling->story, step);
        if (!fault)
            continue;
        g_test_message("%s\n'%.60s', %s, %.0fx%.0f, step %d: %s", grammar->source->text, input,
                       commission.theme, commission.size.width, commission.size.height, step,
                       fault);
        g_test_fail();
        return;
    }
}

static void test_floors(void)
{
    const char *const cases[][2] = {
        {SUMS, "n + n + n + n"},
        {DECLARATIONS, "T (x) = x + x; T (x) + x;"},
        {"S -> A S b | x\nA -> a | ε", "a x b b"},
        {"S -> S S | a | ε", "a"},
        {SUMS, "n + n + n n"},
        {"%token END 0\n%%\ns: 'x' a; a: b | END; b: END;", "x"},
        {"%token END 0\n%%\ns: a END END; a: 'x' | b; b: 'x';", "x"},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autoptr(Grammar) grammar = grammar_from_text(cases[i][0]);
        for (int turn = 0; turn < (g_test_slow() ? SHAPE_COUNT : 1); turn++)
            check_floors(grammar, cases[i][1], turn + (i < 2 ? 0 : (int)i), true);
    }
}

static void test_floors_when_large(void)
{
    const struct {
        const char *grammar, *more, *last;
        int times;
    } cases[] = {
        {SUMS, "n + ", "n", 11},
        {DECLARATIONS, "T (((x))) = x + x; ", "", 12},
        {"L -> a L | a", "a ", "a", 60},
        {"S -> a S a | a", "a a ", "a", 12},
        {"S -> A | B\nA -> a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a "
         "a\n"
         "B -> a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a a",
         "a ", "", 36},
        {"a_very_long_name_for_a_list_of_things -> a_very_long_name_for_a_list_of_things "
         "a_very_long_name_for_a_list_of_things | an_equally_long_name_for_one_of_them",
         "an_equally_long_name_for_one_of_them ", "", 5},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autoptr(Grammar) grammar = grammar_from_text(cases[i].grammar);
        g_autoptr(GString) input = g_string_new(NULL);
        for (int time = 0; time <= cases[i].times; time++)
            g_string_append(input, time < cases[i].times ? cases[i].more : cases[i].last);
        for (int turn = 0; turn < (g_test_slow() ? SHAPE_COUNT : 1); turn++)
            check_floors(grammar, input->str, turn + (int)i, false);
    }
}

static void test_floors_at_random(void)
{
    g_autoptr(GRand) random = g_rand_new_with_seed(76);
    for (int round = 0; round < (g_test_slow() ? 200 : 10); round++) {
        g_autofree char *text = random_grammar_text(random, round % 4 == 0);
        g_autoptr(Grammar) grammar = grammar_from_text(text);
        g_autoptr(GArray) sentence = random_sentence(random, grammar, 3 + round % 5);
        if (round % 7 == 0)
            damage_sentence(random, grammar, sentence);
        g_array_set_size(sentence, MIN(sentence->len, 7));
        g_autoptr(Tokens) tokens = sentence_tokens(grammar, sentence);
        check_floors(grammar, tokens->source->text, round, false);
    }
}

int main(int argc, char **argv)
{
    test_init(&argc, &argv);
    g_test_add_func("/glr-story/captions", test_captions);
    g_test_add_func("/glr-story/counts-in-words", test_counts_in_words);
    g_test_add_func("/glr-story/branches-come-and-go", test_branches_come_and_go);
    g_test_add_func("/glr-story/one-stack-is-followed", test_one_stack_is_followed);
    g_test_add_func("/glr-story/guide", test_guide);
    g_test_add_func("/glr-story/floors", test_floors);
    g_test_add_func("/glr-story/floors-when-large", test_floors_when_large);
    g_test_add_func("/glr-story/floors-at-random", test_floors_at_random);
    return g_test_run();
}
