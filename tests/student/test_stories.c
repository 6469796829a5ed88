/* The story of a run, and the film. */
#include "programs.h"
#include "random_programs.h"
#include "scene/guide.h"
#include "story/compiler/film.h"
#include "support/files.h"
#include "support/floors.h"
#include "support/stories.h"

#include <string.h>

static const Size SHAPES[] = {{1920, 1080}, {1080, 1920}, {1440, 1080}, {1080, 1080}, {2520, 1080}};

typedef struct {
    Program *program;
    Story *story;
} Showing;

typedef struct {
    const char *input;
    bool is_film;
    int look; /* picks a shape and a theme */
    int most_steps;
    const StepEdit *edit;
} Wish;

static Showing *showing_new(const char *text, Wish wish)
{
    Showing *showing = g_new(Showing, 1);
    showing->program = test_program_new(text, wish.input, 100000);
    Direction direction = direction_in(theme_in_turn(wish.look));
    direction.size = SHAPES[wish.look % G_N_ELEMENTS(SHAPES)];
    direction.edits = wish.edit;
    direction.edit_count = wish.edit != NULL;
    CompilerShow show = {showing->program->compilation, showing->program->vm,
                         .most_steps = wish.most_steps};
    g_autoptr(GError) error = NULL;
    showing->story = (wish.is_film ? film_story_new : stage_story_new)(show, &direction, &error);
    g_assert_no_error(error);
    return showing;
}

static void showing_free(Showing *showing)
{
    story_free(showing->story);
    test_program_free(showing->program);
    g_free(showing);
}
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Showing, showing_free)

/* The first step from `first` on whose headline starts so; it must be there. */
static int step_headed(Story *story, int first, const char *start)
{
    for (int step = first; step <= story_range(story).last; step++) {
        g_auto(Caption) caption = story_caption(story, step);
        if (g_str_has_prefix(caption.headline, start))
            return step;
    }
    g_error("no step from %d on is headed '%s'", first, start);
}

static void assert_floors(const char *text, Wish wish)
{
    g_autoptr(Showing) showing = showing_new(text, wish);
    Story *story = showing->story;
    int stride = g_test_slow() ? 1 : 7;
    for (int step = story_range(story).last; step >= 0; step -= stride) {
        g_auto(Caption) caption = story_caption(story, step);
        g_autofree char *fault =
            resting_fault(story, step, !g_str_has_prefix(caption.headline, "The whole"));
        if (!fault && (g_test_slow() || step % 4 == 0))
            fault = motion_fault(story, step);
        if (fault) {
            g_test_fail_printf("look %d, step %d (%s): %s", wish.look, step, caption.headline,
                               fault);
            g_printerr("look %d, step %d (%s): %s\n", wish.look, step, caption.headline, fault);
            return;
        }
    }
}

/* More of everything than fits: globals, arrays, locals, operands, frames, digits and output. */
static const char CROWDED[] =
    "int[] a_global_with_a_very_long_name_indeed = int[1000];\n"
    "int g1; int g2; int g3; bool g4; char g5; int g6 = -2000000000;\n"
    "int a_function_with_a_name_that_goes_on_and_on(int a, int b, int c, int d, int e, int f) {\n"
    "\tint h; int i; int j; int k; int l; int m; int n; int o; int p; int q; int r; int s; int t;\n"
    "\treturn 1+(2+(3+(4+(5+(6+(7+(8+(9+(10+(11+(12+(13+(14+(15+(16+(17+(a+t)))))))))))))))));\n"
    "}\n"
    "int down(int n) { if (n == 0) { return 1 / n; } return n + down(n - 1); } // ends badly\n"
    "void main() {\n"
    "\tchar[] b = char[2]; bool[] c = bool[40]; int[] d = int[0]; int[] e = int[3];\n"
    "\tread(b[1]); c[39] = g4 or true; a_global_with_a_very_long_name_indeed[500] = g6 * 2;\n"
    "\tprint(\"a line that is too long for the panel, ж\\n\\n\\tb\\nc\\nd\\0\"); print(b[1]);\n"
    "\ta_function_with_a_name_that_goes_on_and_on(1, 2, 3, 4, 5, g6);\n"
    "\tdown(100);\n"
    "}\n";

static void floors_of_runs(void)
{
    const char *cases[][2] = {
        {project_text("tests/cases/squares.student"), "2"},
        {project_text("examples/factorial.student"), "8"},
        {project_text("examples/knapsack.student"), "5 3  2 3  3 4  4 6"},
        {project_text("examples/fibonacci.student"), "35"},
        {CROWDED, "\n é and a great deal more input than one line can hold"},
        {"void main() { }", NULL},
    };
    for (int i = 0; i < (int)G_N_ELEMENTS(cases); i++) {
        for (int look = 0; look < (int)G_N_ELEMENTS(SHAPES); look++) {
            if (g_test_slow() || look == i % (int)G_N_ELEMENTS(SHAPES))
                assert_floors(cases[i][0], (Wish){cases[i][1], .look = look, .most_steps = 160});
        }
    }
}

static void floors_of_random_runs(void)
{
    g_autoptr(GRand) random = g_rand_new_with_seed(11);
    g_autoptr(GString) c = g_string_new(NULL);
    for (int i = 0; i < (g_test_slow() ? 15 : 2); i++) {
        g_autofree char *text = random_program(random, i, c);
        assert_floors(text, (Wish){.look = i, .most_steps = 120});
    }
}

static void floors_of_films(void)
{
    for (int look = 0; look < (g_test_slow() ? (int)G_N_ELEMENTS(SHAPES) : 1); look++) {
        assert_floors(project_text("tests/cases/squares.student"), (Wish){"4", true, .look = look});
        assert_floors("void main() { print(1 @ 2); }", (Wish){.is_film = true, .look = look});
    }
}

static void a_run_shows_the_machine(void)
{
    g_autoptr(Showing) showing =
        showing_new(project_text("tests/cases/squares.student"), (Wish){.input = "4"});
    Story *story = showing->story;
    g_assert_cmpint(story_range(story).last, ==, showing->program->vm->steps);
    int call = step_headed(story, 0, "Call square(3)");
    assert_shows(story, call, "square\nreturns to 33\n0\nn\n");
    g_assert_cmpint(step_headed(story, call, "3 * 3 gives 9"), ==, call + 3);
    g_assert_cmpint(step_headed(story, call, "Return 9 from square"), ==, call + 4);
    g_assert_cmpint(step_headed(story, call, "Store 9 in element 3 of #1"), ==, call + 5);
    assert_shows(story, call + 6, "\n#1\n0\n1\n4\n9\n0\n");
    assert_shows(story, step_headed(story, call, "The program ends"), "Output\ns\nu\nm\n:\n1\n4\n");

    g_autoptr(Question) question = story_question(story, call + 3);
    g_assert_cmpstr(question->choices->pdata[question->answer], ==, "9");
    g_autoptr(GPtrArray) outlines = story_outlines(story);
    const GArray *calls = ((Outline *)outlines->pdata[0])->sections;
    g_assert_cmpint(calls->len, ==, 5);
    g_assert_cmpstr(g_array_index(calls, Section, 4).title, ==, "square(3)");
    g_assert_cmpint(g_array_index(calls, Section, 4).steps.last, ==, call + 4);
}

static void a_long_run_is_shown_in_part(void)
{
    g_autoptr(Showing) showing =
        showing_new("void main() { int i; while (i < 5000) { i = i + 1; } print(i); }", (Wish){0});
    Story *story = showing->story;
    int skip = step_headed(story, 0, "Skip ");
    g_auto(Caption) opening = story_caption(story, 0);
    g_auto(Caption) skipping = story_caption(story, skip);
    assert_contains(opening.reason, "shown in part");
    g_assert_cmpint(g_ascii_strtoll(skipping.headline + strlen("Skip "), NULL, 10) +
                        story_range(story).last - 1,
                    ==, showing->program->vm->steps);
    g_assert_cmpint(story_range(story).last, <, 60);
    step_headed(story, step_headed(story, skip, "Leave the loop"), "Print 5000");
}

static void stories_end_on_the_error(void)
{
    const char *cases[][2] = {
        {"void main() { print(1 @ 2); }", "no token starts with '@'"},
        {"@", "no token starts with '@'"},
        {"void main() { print(010); }", "octal"},
        {"void main() { print(1 / 0); }", "division by zero"},
        {"void main() { while (true) { } }", "limit of 100000 steps"},
    };
    for (size_t i = 0; i < 2 * G_N_ELEMENTS(cases); i++) {
        g_autoptr(Showing) showing = showing_new(cases[i / 2][0], (Wish){.is_film = i % 2});
        g_auto(Caption) caption = story_caption(showing->story, story_range(showing->story).last);
        assert_contains(caption.reason, cases[i / 2][1]);
    }
}

static void assert_glosses(Story *story, int step)
{
    g_autoptr(Scene) scene = story_scene(story, step);
    for (guint i = 0; i < scene->shapes->len; i++) {
        Topic topic = g_array_index(scene->shapes, Shape, i).topic;
        g_autoptr(Gloss) gloss = topic == NO_TOPIC ? NULL : story_gloss(story, topic);
        g_assert_true(topic == NO_TOPIC || (gloss && gloss->jump <= story_range(story).last));
    }
}

static void the_film_is_one_story(void)
{
    const StepEdit edit = {20, "My own words", NULL, -1};
    g_autoptr(Showing) showing =
        showing_new(project_text("tests/cases/squares.student"), (Wish){"4", true, .edit = &edit});
    Story *story = showing->story;
    int last = story_range(story).last;
    g_assert_cmpfloat(story_duration(story), <, 3.5 * 60);
    assert_shows(story, 20, "My own words");
    step_headed(story, step_headed(story, 0, "Skip ahead"), "Patch");

    g_autoptr(GPtrArray) outlines = story_outlines(story);
    const GArray *sections = ((Outline *)outlines->pdata[0])->sections;
    int next = 1;
    int chapters = 0;
    for (guint i = 0; i < sections->len; i++) {
        const Section *section = &g_array_index(sections, Section, i);
        if (section->depth > 0) {
            g_assert_cmpint(section->steps.last, <, next);
            continue;
        }
        g_assert_cmpint(section->steps.first, ==, next);
        if (chapters++ < STAGE_COUNT)
            g_assert_cmpint(step_headed(story, next, "Stage "), ==, next);
        next = section->steps.last + 1;
    }
    g_assert_cmpint(chapters, ==, STAGE_COUNT + 1);
    g_assert_cmpint(next, ==, last + 1);
    for (int step = 1; step <= last; step += 3) {
        g_autofree char *counter = g_strdup_printf("%d\n of \n%d\n", last, step);
        assert_shows(story, step, counter);
        assert_glosses(story, step);
    }
}

int main(int argc, char **argv)
{
    test_init(&argc, &argv);
    g_test_add_func("/student/run/machine", a_run_shows_the_machine);
    g_test_add_func("/student/run/in-part", a_long_run_is_shown_in_part);
    g_test_add_func("/student/run/floors", floors_of_runs);
    g_test_add_func("/student/run/random-floors", floors_of_random_runs);
    g_test_add_func("/student/film/errors", stories_end_on_the_error);
    g_test_add_func("/student/film/whole", the_film_is_one_story);
    g_test_add_func("/student/film/floors", floors_of_films);
    return g_test_run();
}
