/* What stories tell a reader who explores them. */
#include "scene/guide.h"
#include "scene/story_class.h"
#include "story/topics.h"
#include "support/files.h"
#include "support/grammars.h"
#include "support/stories.h"

static const char *const EXPRESSIONS = "E -> E + T | T\nT -> T * F | F\nF -> ( E ) | id";
static const char *const LIST = "S -> a L\nL -> b L | ε";

static char *outline_text(const Outline *outline)
{
    GString *text = g_string_new(NULL);
    for (guint i = 0; i < outline->sections->len; i++) {
        const Section *section = &g_array_index(outline->sections, Section, i);
        g_string_append_printf(text, "%*s%s %d-%d\n", section->depth, "", section->title,
                               section->steps.first, section->steps.last);
    }
    return g_string_free(text, FALSE);
}

static char *steps_text(const Gloss *gloss)
{
    GString *text = g_string_new(NULL);
    for (guint i = 0; i < gloss->steps->len; i++)
        g_string_append_printf(text, "%s%d", i ? " " : "", g_array_index(gloss->steps, int, i));
    return g_string_free(text, FALSE);
}

static void check_outline(Story *story, guint index, const char *expected)
{
    g_autoptr(GPtrArray) outlines = story_outlines(story);
    g_autofree char *text = outline_text(outlines->pdata[index]);
    g_assert_cmpstr(text, ==, expected);
}

static void check_steps(Story *story, Topic topic, const char *expected)
{
    g_autoptr(Gloss) gloss = story_gloss(story, topic);
    g_autofree char *text = steps_text(gloss);
    g_assert_cmpstr(text, ==, expected);
}

/* The moves are s5 r6 r4 s7 s5 r6 r3 r2 s6 s5 r6 r4 r1 accept. */
static void test_bottom_up(void)
{
    g_autoptr(Grammar) grammar = grammar_from_text(EXPRESSIONS);
    g_autoptr(Telling) telling =
        telling_new(grammar, (Commission){.input = "id * id + id", .method = METHOD_SLR1});
    Story *story = telling->story;
    check_outline(story, 0, "id 1-1\n* 2-4\nid 5-5\n+ 6-9\nid 10-10\nEnd of the input 11-14\n");
    check_outline(story, 1,
                  "E “id * id + id” 1-13\n E “id * id” 1-8\n  T “id” 1-3\n  F “id” 5-6\n"
                  " T “id” 10-12\n");
    check_steps(story, topic_of(TOPIC_RULE, 6, 0), "2 6 11");
    check_steps(story, topic_of(TOPIC_CELL, 5, grammar_find_symbol(grammar, "+")), "6");
    check_steps(story, topic_of(TOPIC_CELL, 0, grammar_find_symbol(grammar, "T")), "3 7");

    g_autoptr(Gloss) plus = story_gloss(story, topic_of(TOPIC_TOKEN, 3, 0));
    g_assert_cmpint(plus->jump, ==, 9);
    g_autoptr(Gloss) product =
        story_gloss(story, topic_of(TOPIC_NODE, telling->trace->steps[6].node, 0));
    g_assert_cmpstr(product->detail, ==, "Rule 3: T → T * F\nNodes in its subtree: 7");
    g_assert_cmpuint(product->span.offset, ==, 0);
    g_assert_cmpuint(product->span.length, ==, strlen("id * id"));
    g_assert_cmpuint(product->marks->len, ==, 3);
    g_autoptr(Gloss) entry =
        story_gloss(story, topic_of(TOPIC_ENTRY, telling->trace->steps[6].top, 0));
    g_assert_cmpstr(entry->detail, ==, "State 2\nE → T •\nT → T • * F");
    g_assert_cmpuint(g_array_index(entry->marks, Topic, 0), ==,
                     topic_of(TOPIC_NODE, telling->trace->steps[6].node, 0));

    g_autoptr(GPtrArray) appendices = story_appendices(story);
    g_assert_cmpuint(appendices->len, ==, 3);
}

static void test_top_down(void)
{
    g_autoptr(Grammar) grammar = grammar_from_text(LIST);
    g_autoptr(Telling) telling =
        telling_new(grammar, (Commission){.input = "a b b", .method = METHOD_LL1});
    check_outline(telling->story, 1, "S “a b b” 1-7\n L “b b” 3-7\n  L “b” 5-7\n");
    check_steps(
        telling->story,
        topic_of(TOPIC_CELL, grammar_find_symbol(grammar, "L"), grammar_find_symbol(grammar, "b")),
        "3 5");
    g_autoptr(Question) question = story_question(telling->story, 7);
    g_ptr_array_add(question->choices, NULL);
    g_autofree char *choices = g_strjoinv("|", (GStrv)question->choices->pdata);
    g_assert_cmpstr(choices, ==, "Match|Predict L → b L|Predict L → ε|Accept|Syntax error");
    g_assert_cmpint(question->answer, ==, 2);
}

/* The right answer is what the step's headline then says, and every shape's topic has a gloss. */
static void test_every_step(void)
{
    const Commission commissions[] = {
        {.input = "( id + id ) * id", .method = METHOD_LALR1},
        {.input = "id + * id", .method = METHOD_LR1, .view = {"stack,automaton,table", false}},
        {.input = "id", .method = METHOD_LL1},
    };
    g_autoptr(Grammar) grammar = grammar_from_text(EXPRESSIONS);
    for (size_t i = 0; i < G_N_ELEMENTS(commissions); i++) {
        g_autoptr(Telling) telling = telling_new(grammar, commissions[i]);
        for (int step = 1; step <= telling->trace->step_count; step++) {
            g_autoptr(Question) question = story_question(telling->story, step);
            g_auto(Caption) caption = story_caption(telling->story, step);
            if (g_str_equal(caption.headline, "Left recursion"))
                g_assert_null(question);
            else
                g_assert_true(
                    g_str_has_prefix(caption.headline, question->choices->pdata[question->answer]));
            g_autoptr(Scene) scene = story_scene(telling->story, step);
            for (guint j = 0; j < scene->shapes->len; j++) {
                Topic topic = g_array_index(scene->shapes, Shape, j).topic;
                g_autoptr(Gloss) gloss = topic ? story_gloss(telling->story, topic) : NULL;
                g_assert_true(!topic || *gloss->title);
            }
        }
    }
}

int main(int argc, char **argv)
{
    test_init(&argc, &argv);
    g_test_add_func("/guide/bottom-up", test_bottom_up);
    g_test_add_func("/guide/top-down", test_top_down);
    g_test_add_func("/guide/every-step", test_every_step);
    return g_test_run();
}
