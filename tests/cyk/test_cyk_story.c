#include "parse/cyk.h"
#include "scene/guide.h"
#include "scene/story_class.h"
#include "story/cyk/script.h"
#include "story/cyk/story.h"
#include "story/transform/story.h"
#include "support/files.h"
#include "support/floors.h"
#include "support/grammars.h"
#include "support/random_grammars.h"
#include "support/runs.h"
#include "support/stories.h"

static const char *const NORMAL = "S -> A B | B C\nA -> B A | a\nB -> C C | b\nC -> A B | a";

typedef struct {
    Run *run;
    Direction direction;
    Story *story;
} Told;

static void told_clear(Told *told)
{
    story_free(told->story);
    run_free(told->run);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Told, told_clear)

static Told tell(const char *grammar, const char *input, Size size, const char *theme)
{
    g_autoptr(GError) error = NULL;
    Told told = {run_new(grammar_from(grammar, METHOD_CYK), METHOD_CYK, input),
                 .direction = direction_in(theme)};
    told.direction.size = size;
    told.story = cyk_story_new(told.run->trace, &told.direction, (ParseView){0}, &error);
    g_assert_no_error(error);
    return told;
}

static void assert_told(const char *grammar, const char *input, const char *wanted)
{
    g_auto(Told) told = tell(grammar, input, FRAME_SHAPES[0], "light");
    g_autoptr(GString) found = g_string_new(NULL);
    for (int step = 0; step <= story_range(told.story).last; step++) {
        g_auto(Caption) caption = story_caption(told.story, step);
        g_string_append_printf(found, "%s%s", step > 0 ? "; " : "", caption.headline);
    }
    g_assert_cmpstr(found->str, ==, wanted);
}

/* A negative step counts from the end. */
static void assert_reason(const char *grammar, const char *input, int step, const char *wanted)
{
    g_auto(Told) told = tell(grammar, input, FRAME_SHAPES[0], "light");
    g_auto(Caption) caption =
        story_caption(told.story, step < 0 ? story_range(told.story).last + 1 + step : step);
    g_assert_cmpstr(caption.reason, ==, wanted);
}

static void test_captions(void)
{
    assert_told(
        "S -> a S b | ε", "a b",
        "Parsing with CYK; Convert: a new start symbol; Convert: split long rules; Convert: take "
        "terminals out of pairs; "
        "Convert: remove ε rules; Convert: remove unit rules; One cell for each span; Add <a> over "
        "“a”; Add S1, <b> over “b”; "
        "Add S0, S over “a b”; Accept; Follow the splits back; The tree in the original grammar");
    assert_told(NORMAL, "b b",
                "Parsing with CYK; Add B over “b”; Add B over “b”; Nothing derives “b b”; Reject");
    assert_reason(NORMAL, "b a a b a", 6,
                  "Split at 1: B derives “b” and A derives “a”, so apply A → B A.");
    assert_reason("S -> a b c", "a c b", -1,
                  "The start symbol S is not in the top cell. No sentence starts with “a c”. What "
                  "could have come at position 1: b.");
    assert_reason("S -> a b c", "a b", -1,
                  "The start symbol S is not in the top cell. The input is the start of a "
                  "sentence, but ends too soon. What could have come next: c.");
    assert_reason("S -> a", "", -1,
                  "The empty input would need the rule S → ε, and there is none. What could have "
                  "come next: a.");
    assert_reason("S -> a | ε", "", 1, "The empty input is a sentence, because of the rule S → ε.");
    assert_reason("%left '+'\n%%\ne: e '+' e | 'n';", "n+n+n", 0,
                  "CYK needs a grammar in Chomsky normal form. This one is not, so it is converted "
                  "first. Under CYK, precedence rules no tree out.");
}

static void test_guide(void)
{
    g_auto(Told) told = tell(NORMAL, "b a a b a", FRAME_SHAPES[0], "light");
    g_autoptr(Gloss) cell = story_gloss(told.story, topic_of(TOPIC_SEGMENT, 0, 2));
    g_assert_cmpstr(cell->title, ==, "Cell 0–2: b a");
    g_assert_cmpstr(cell->detail, ==, "A → B A, split at 1\nS → B C, split at 1");
    g_assert_cmpint(cell->jump, ==, 6);
    g_autoptr(Question) pair = story_question(told.story, 6);
    g_assert_cmpstr(pair->choices->pdata[pair->answer], ==, "A → B A");
    g_autoptr(Question) nothing = story_question(told.story, 12);
    g_assert_cmpstr(nothing->choices->pdata[nothing->answer], ==, "None of these");
    g_autoptr(GPtrArray) outlines = story_outlines(told.story);
    g_assert_cmpuint(((Outline *)outlines->pdata[0])->sections->len, ==, 5 + 15);
    g_autoptr(GPtrArray) appendices = story_appendices(told.story);
    g_assert_cmpuint(appendices->len, ==, 2);
}

static void assert_sound(char *fault, const char *what, int step)
{
    if (fault)
        g_error("%s, step %d: %s", what, step, fault);
}

static void check_steps(Story *story, const char *what, int stride)
{
    int last = story_range(story).last;
    for (int step = 0; step <= last; step++) {
        if (step % stride != 0 && step < last - 3)
            continue;
        g_auto(Caption) caption = story_caption(story, step);
        bool is_overview =
            g_regex_match_simple("\\btrees?\\b", caption.headline, G_REGEX_CASELESS, 0);
        assert_sound(resting_fault(story, step, !is_overview), what, step);
        if (g_test_slow() || step % 5 == 0)
            assert_sound(motion_fault(story, step), what, step);
        g_autoptr(Scene) scene = story_scene(story, step);
        for (guint i = 0; step >= last - 3 && i < scene->shapes->len; i++)
            gloss_free(story_gloss(story, g_array_index(scene->shapes, Shape, i).topic));
    }
}

static void test_floors(void)
{
    static const char *const CASES[][2] = {
        {NORMAL, "b a a b a"},
        {"expr.txt", "id * ( id + id ) + id"},
        {"expr-ll1.txt", "id + * id"},
        {"expr-ambiguous.txt", "id + id * id + id + id * id + id + id * id + id"},
        {"parentheses.txt", ""},
        {"json.y", "{\"a\": [1, true, {\"long key of an object\": null}], \"b\": 2}"},
        {"small-c.y", "int f(int x) { return x * 2 + 1; }"},
        {"small-c.y", "int f(int x) { if (x) return x * * 2 + 1 1; }"},
        {"S -> S S | A | a\nA -> S | ε", "a a"},
        {"S -> a", "a"},
        {"S -> a", ""},
        {"a_very_long_name_for_a_start_symbol_of_a_grammar -> "
         "another_name_that_is_longer_than_any_cell_could_hold x | "
         "a_very_long_name_for_a_start_symbol_of_a_grammar x "
         "x\nanother_name_that_is_longer_than_any_cell_could_hold -> x",
         "x x x x x x"},
    };
    for (guint i = 0; i < G_N_ELEMENTS(CASES); i++) {
        for (guint shape = 0; shape < SHAPE_COUNT; shape++) {
            if (!g_test_slow() && shape != i % SHAPE_COUNT)
                continue;
            g_auto(Told) told = tell(CASES[i][0], CASES[i][1], FRAME_SHAPES[shape],
                                     theme_in_turn((int)(i + shape)));
            g_autofree char *what = g_strdup_printf("case %u, shape %u", i, shape);
            check_steps(told.story, what,
                        g_test_slow() ? 1 : story_range(told.story).last / 20 + 1);
            g_autoptr(Story) figure = cyk_figure_new(told.run->trace, &told.direction, NULL);
            assert_sound(resting_fault(figure, 0, false), what, 0);
        }
    }
}

static void test_random(void)
{
    g_autoptr(GRand) random = g_rand_new_with_seed(11);
    for (int round = 0; round < (g_test_slow() ? 150 : 8); round++) {
        g_autofree char *text = random_grammar_text(random, false);
        g_autoptr(Grammar) grammar = grammar_from_text(text);
        g_autoptr(GArray) sentence = random_sentence(random, grammar, round % 8);
        if (round % 3 == 0)
            damage_sentence(random, grammar, sentence);
        g_autoptr(Tokens) tokens = sentence_tokens(grammar, sentence);
        g_auto(Told) told = tell(text, tokens->source->text, FRAME_SHAPES[round % 4], "light");
        check_steps(told.story, text, story_range(told.story).last / 10 + 1);
    }
}

static void test_transform(void)
{
    static const char *const GRAMMARS[] = {
        "S -> a S b S c d e f g h i j k l m n o p | A\nA -> S | ε",
        "E -> E + T | T\nT -> ( E ) | id", NORMAL};
    for (guint i = 0; i < G_N_ELEMENTS(GRAMMARS); i++) {
        g_auto(Told) told = tell(GRAMMARS[i], "", FRAME_SHAPES[i], "light");
        g_autoptr(Story) story = transform_story_new(told.run->trace->chart->form->transformation,
                                                     &told.direction, NULL);
        check_steps(story, GRAMMARS[i], g_test_slow() ? 1 : 3);
    }
}

int main(int argc, char **argv)
{
    test_init(&argc, &argv);
    g_test_add_func("/cyk-story/captions", test_captions);
    g_test_add_func("/cyk-story/guide", test_guide);
    g_test_add_func("/cyk-story/floors", test_floors);
    g_test_add_func("/cyk-story/random", test_random);
    g_test_add_func("/cyk-story/transform", test_transform);
    return g_test_run();
}
