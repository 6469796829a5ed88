#include "story/transform/story.h"
#include "support/files.h"
#include "support/floors.h"
#include "support/grammars.h"
#include "support/stories.h"

typedef struct {
    Grammar *grammar;
    Transformation *transformation;
    Story *story, *figure;
} Told;

static void told_clear(Told *told)
{
    story_free(told->story);
    story_free(told->figure);
    transformation_free(told->transformation);
    grammar_free(told->grammar);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Told, told_clear)

static Told tell(const char *grammar, Size size, const char *theme)
{
    Told told = {.grammar = grammar_from(grammar, METHOD_NONE)};
    Direction direction = direction_in(theme);
    direction.size = size;
    told.transformation = transformation_new(told.grammar, GOAL_TOP_DOWN, NULL);
    told.story = transform_story_new(told.transformation, &direction, NULL);
    told.figure = transform_figure_new(told.transformation, &direction, NULL);
    return told;
}

static void test_captions(void)
{
    static const char *const HEADLINES[] = {"Rewriting for a top-down parser",
                                            "A is left recursive through S",
                                            "Substitute for S",
                                            "A is left recursive",
                                            "Move the repetition into A'",
                                            "The result is not LL(1)"};
    g_auto(Told) told = tell("S -> A a | b\nA -> A c | S d | ε", FRAME_SHAPES[0], "light");
    assert_headlines(told.story, HEADLINES, G_N_ELEMENTS(HEADLINES));
    g_autofree char *texts = story_texts(told.story, 4);
    g_strdelimit(texts, "\n", ' ');
    assert_contains(texts, "α₁ α₂ β₁ β₂ β₁ α₁ α₂");
    assert_contains(texts, "A → A c | A a d | b d | ε A → b d A' | A' A' → c A' | a d A' | ε");
}

static void assert_floors(const char *grammar, Size size, const char *theme, int motion_stride)
{
    g_auto(Told) told = tell(grammar, size, theme);
    g_autofree char *in_figure = resting_fault(told.figure, 0, false);
    g_assert_cmpstr(in_figure, ==, NULL);
    for (int step = 0; step <= story_range(told.story).last; step++) {
        g_autofree char *fault = resting_fault(told.story, step, true);
        if (!fault && (step % motion_stride == 0 || g_test_slow()))
            fault = motion_fault(told.story, step);
        if (fault)
            g_test_fail_printf("%.30s, %gx%g, step %d: %s", grammar, size.width, size.height, step,
                               fault);
    }
}

static void test_floors(void)
{
    g_autoptr(GString) long_names = g_string_new(NULL);
    const char *name = "a_nonterminal_with_a_name_that_is_much_longer_than_any_should_be";
    g_string_printf(long_names, "%s -> x", name);
    for (int i = 0; i < 30; i++)
        g_string_append_printf(long_names, " | %s operator_%d %s", name, i, name);
    for (int i = 0; i < 120; i++)
        g_string_append_printf(long_names, "%s word%d", i % 60 ? "" : " |", i % 60 + i / 119);
    for (size_t i = 0; i < SHAPE_COUNT; i++) {
        assert_floors("expr.txt", FRAME_SHAPES[i], "light", 1);
        assert_floors("dangling-else.y", FRAME_SHAPES[i], "light", 1);
        assert_floors("calc.y", FRAME_SHAPES[i], "light", 1);
        assert_floors("expr-ll1.txt", FRAME_SHAPES[i], "light", 1);
        assert_floors("A -> B A c | C | d | d\nB -> b | ε\nC -> A B", FRAME_SHAPES[i], "dark", 3);
        assert_floors(long_names->str, FRAME_SHAPES[i], "light", 5);
        assert_floors("small-c.y", FRAME_SHAPES[i], "light", 19);
    }
    for (const char *const *theme = theme_names(); *theme; theme++)
        assert_floors("S -> A a | b\nA -> A c | S d | ε", FRAME_SHAPES[0], *theme, 9);
}

int main(int argc, char **argv)
{
    test_init(&argc, &argv);
    g_test_add_func("/transform-story/captions", test_captions);
    g_test_add_func("/transform-story/floors", test_floors);
    return g_test_run();
}
