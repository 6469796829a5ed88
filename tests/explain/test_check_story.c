#include "story/canvas.h"
#include "story/check/story.h"
#include "support/files.h"
#include "support/floors.h"
#include "support/grammars.h"
#include "support/stories.h"

static const char DANGLING_ELSE[] = "S -> if c then S | if c then S else S | s";
static const char UNTIDY[] =
    "%token SPARE\n%%\n"
    "s: a 'x' 'y' | b 'x' 'z' | c 'x' | d 'x' | e 'x' 'x' | barren | loop;\n"
    "a: 'w'; b: 'w'; c: 'w'; d: 'w'; e: 'w';\n"
    "loop: loop | ; barren: barren 'q'; lost: 'x';";

typedef struct {
    Grammar *grammar;
    Check *check;
    Direction direction;
} Stage;

static void stage_clear(Stage *stage)
{
    check_free(stage->check);
    grammar_free(stage->grammar);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Stage, stage_clear)

/* Takes the grammar. */
static Stage stage_new(Grammar *grammar, Method method, const char *theme)
{
    return (Stage){grammar, check_new(grammar, (ReadOptions){.method = method}, NULL),
                   direction_in(theme)};
}

static void assert_no_fault(char *fault, const Story *story, int step)
{
    if (fault)
        g_error("%.0fx%.0f, step %d: %s", story_size(story).width, story_size(story).height, step,
                fault);
}

/* Two trees side by side are an overview once each has had a step of its own. */
static bool is_overview(Story *story, int step)
{
    g_auto(Caption) before = story_caption(story, MAX(step - 1, 0));
    return g_str_equal(before.headline, "…and another");
}

/* Takes the grammar. */
static void assert_floors(Grammar *grammar, Method method, const char *theme, size_t shapes)
{
    g_auto(Stage) stage = stage_new(grammar, method, theme);
    g_autoptr(Story) figure = check_figure_new(stage.check, &stage.direction, NULL);
    assert_no_fault(resting_fault(figure, 0, false), figure, 0);
    for (size_t i = 0; i < shapes; i++) {
        stage.direction.size = FRAME_SHAPES[i];
        stage.direction.title = i == 2 ? "A title" : NULL;
        g_autoptr(Story) story = check_story_new(stage.check, &stage.direction, NULL);
        for (int step = 0; step <= story_range(story).last; step++) {
            assert_no_fault(resting_fault(story, step, !is_overview(story, step)), story, step);
            if (i == 0)
                assert_no_fault(motion_fault(story, step), story, step);
        }
    }
}

static void test_floors(void)
{
    static const char *const FILES[] = {"dangling-else.y", "expr-ambiguous.txt", "lr1-not-lalr.txt",
                                        "not-lr1.txt", "expr-ll1.txt"};
    for (size_t i = 0; i < G_N_ELEMENTS(FILES); i++)
        assert_floors(grammar_from(FILES[i], METHOD_NONE), METHOD_NONE, "light", SHAPE_COUNT);
    assert_floors(grammar_from_text(UNTIDY), METHOD_NONE, "light", SHAPE_COUNT);
    assert_floors(grammar_from_text(DANGLING_ELSE), METHOD_LL1, "light", SHAPE_COUNT);
}

static void test_floors_in_every_theme(void)
{
    for (const char *const *theme = theme_names(); *theme; theme++)
        assert_floors(grammar_from_text(UNTIDY), METHOD_NONE, *theme, 1);
}

static void test_floors_of_many_states(void)
{
    Grammar *grammar = grammar_from_file(project_file("grammars/small-c.y"));
    g_autoptr(Analysis) analysis = analysis_new(grammar, METHOD_LALR1, NULL, NULL);
    g_assert_cmpint(automaton_state_count(analysis->automaton), >=, 50);
    assert_floors(grammar, METHOD_NONE, "light", SHAPE_COUNT);

    const char *path = "/usr/share/doc/btyacc/examples/ansiC.y";
    if (g_file_test(path, G_FILE_TEST_EXISTS))
        assert_floors(grammar_from_file(path), METHOD_NONE, "light", 1);
}

static void test_headlines(void)
{
    static const char *const HEADLINES[] = {
        "Which methods fit this grammar?",
        "The verdicts",
        "Conflict 1: shift or reduce on “else”?",
        "One sentence, one tree…",
        "Ambiguous: one sentence, two trees",
        "Conflict 2: which rule of S on “if”?",
        "The same ambiguity",
        "The grammar is ambiguous",
    };
    g_auto(Stage) stage = stage_new(grammar_from_text(DANGLING_ELSE), METHOD_NONE, "light");
    g_autoptr(Story) story = check_story_new(stage.check, &stage.direction, NULL);
    assert_headlines(story, HEADLINES, G_N_ELEMENTS(HEADLINES));
}

static void assert_reason(const char *grammar, int step, const char *words)
{
    g_auto(Stage) stage = stage_new(grammar_from_text(grammar), METHOD_NONE, "light");
    g_autoptr(Story) story = check_story_new(stage.check, &stage.direction, NULL);
    g_auto(Caption) caption = story_caption(story, step);
    assert_contains(caption.reason, words);
}

static void test_reasons(void)
{
    assert_reason("S -> S a | b", 2, "suits the LR methods");
    assert_reason("S -> B S a | b\nB -> ε", 2, "LR too");
    assert_reason("S -> S | x", 4, "whether to stop or to reduce");
    assert_reason("%left '+'\n%%\ne: e '+' e | 'n';", 4, "has precedence");
    assert_reason("L -> L ; S | S\nS -> if S | if S else S | s", 9, "repeats by right recursion");
}

static int count_lines(const char *text, const char *line)
{
    g_auto(GStrv) lines = g_strsplit(text, "\n", -1);
    int count = 0;
    for (int i = 0; lines[i]; i++)
        count += g_str_equal(lines[i], line);
    return count;
}

static void test_figure_has_both_trees(void)
{
    g_auto(Stage) stage = stage_new(grammar_from_text("E -> E + E | n"), METHOD_NONE, "light");
    g_autoptr(Story) figure = check_figure_new(stage.check, &stage.direction, NULL);
    g_autofree char *texts = story_texts(figure, 0);
    g_assert_cmpint(count_lines(texts, "n"), ==, 6);
    g_assert_cmpint(count_lines(texts, "E"), ==, 10);
}

/* A node that derives ε groups no tokens, so the bracket goes to one that does. */
static void test_both_trees_have_a_bracket(void)
{
    g_auto(Stage) stage =
        stage_new(grammar_from_text("S -> if S E | s\nE -> else S | ε"), METHOD_NONE, "light");
    g_autoptr(Story) figure = check_figure_new(stage.check, &stage.direction, NULL);
    g_autoptr(Scene) scene = story_scene(figure, 0);
    int brackets = 0;
    for (guint i = 0; i < scene->shapes->len; i++) {
        const Shape *shape = &g_array_index(scene->shapes, Shape, i);
        brackets += shape->layer == LAYER_LIGHT && shape->mark.kind == MARK_PATH;
    }
    g_assert_cmpint(brackets, ==, 2);
}

int main(int argc, char **argv)
{
    test_init(&argc, &argv);
    g_test_add_func("/check-story/headlines", test_headlines);
    g_test_add_func("/check-story/reasons", test_reasons);
    g_test_add_func("/check-story/figure", test_figure_has_both_trees);
    g_test_add_func("/check-story/brackets", test_both_trees_have_a_bracket);
    g_test_add_func("/check-story/floors", test_floors);
    g_test_add_func("/check-story/floors-in-every-theme", test_floors_in_every_theme);
    g_test_add_func("/check-story/floors-of-many-states", test_floors_of_many_states);
    return g_test_run();
}
