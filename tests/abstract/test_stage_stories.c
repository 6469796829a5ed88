/* The stories of STUDENT's abstract tree, checker and generator. */
#include "scene/guide.h"
#include "story/compiler/stories.h"
#include "support/files.h"
#include "support/floors.h"
#include "support/stories.h"

typedef struct {
    Compilation *compilation;
    Story *story;
} Showing;

static void showing_clear(Showing *showing)
{
    story_free(showing->story);
    compilation_free(showing->compilation);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Showing, showing_clear)

/* The variant picks the theme and the frame; 0 gives the usual ones. */
static Showing show(const char *program, CompilerStage stage, int variant)
{
    static const Size SIZES[] = {
        {1920, 1080}, {1080, 1920}, {1080, 1080}, {1440, 1080}, {2520, 1080}};
    g_autoptr(Source) source = source_new("test.student", program);
    Showing showing = {compilation_new(source, (CompileOptions){stage, true}, NULL),

                       NULL};
    g_assert_cmpint(showing.compilation->reached, ==, stage);
    Direction direction = direction_in(theme_in_turn(variant));
    direction.size = SIZES[(size_t)variant % G_N_ELEMENTS(SIZES)];
    showing.story =
        (stage == STAGE_AST       ? compiler_ast_story_new
         : stage == STAGE_SYMBOLS ? compiler_symbols_story_new
                                  : compiler_code_story_new)(showing.compilation, &direction, NULL);
    return showing;
}

static const char SQUARES[] = "tests/cases/squares.student";

/* Long names, wide calls, deep blocks and expressions, and more names than the table has room for.
 */
static char *awkward_program(void)
{
    GString *text = g_string_new("bool[] a_function_with_a_very_long_name_indeed(int p0");
    for (int i = 1; i < 22; i++)
        g_string_append_printf(text, ", int parameter_%d", i);
    g_string_append(text,
                    ") { return bool[p0]; }\nvoid nothing() { return; }\nint main() {\nint x;\n");
    for (int i = 0; i < 6; i++)
        g_string_append_printf(
            text, "if (x == %d or not true) { int x = -x; } else if (false) {} else {\n", i);
    g_string_append(text, "x = 1+2+3+4+5+6+7+8+9+10+11+12*(x-(x-(x-(x-1))));\n"
                          "a_function_with_a_very_long_name_indeed(0");
    for (int i = 1; i < 22; i++)
        g_string_append_printf(text, ", %d", i * 1000000);
    g_string_append(
        text,
        ");\nprint(\"a string that is much too long for any panel to show in full\");\n}}}}}} }");
    return g_string_free(text, FALSE);
}

/* Without `-m slow`, only every `stride`th step. */
static void assert_floors(const char *program, CompilerStage stage, int variant, int stride)
{
    g_auto(Showing) showing = show(program, stage, variant);
    int last = story_range(showing.story).last;
    for (int step = last; step >= 0; step -= g_test_slow() ? 1 : stride) {
        g_autofree char *fault =
            resting_fault(showing.story, step, stage != STAGE_AST || step < last);
        if (!fault && (g_test_slow() || step % 4 == 0))
            fault = motion_fault(showing.story, step);
        if (fault)
            g_error("%.12s %s, variant %d, step %d: %s", program, stage_names()[stage], variant,
                    step, fault);
    }
}

static void test_floors(void)
{
    const char *squares = project_text(SQUARES);
    g_autofree char *awkward = awkward_program();
    for (int variant = 0; variant < (g_test_slow() ? 6 : 3); variant++) {
        for (CompilerStage stage = STAGE_AST; stage <= STAGE_CODE; stage++) {
            assert_floors(squares, stage, variant, variant == 0 ? 1 : 7);
            assert_floors(awkward, stage, variant, 23);
            assert_floors("void main() {}", stage, variant, 1);
        }
    }
}

static void test_examples(void)
{
    static const char *const PATHS[] = {"examples/factorial.student", "examples/fibonacci.student",
                                        "examples/knapsack.student"};
    for (size_t i = 0; i < G_N_ELEMENTS(PATHS); i++) {
        const char *program = project_text(PATHS[i]);
        for (CompilerStage stage = STAGE_AST; stage <= STAGE_CODE; stage++)
            assert_floors(program, stage, 0, 11);
    }
}

static void assert_step(Story *story, const char *headline, const char *reason,
                        const char *on_screen)
{
    int step = find_step(story, headline);
    g_auto(Caption) caption = story_caption(story, step);
    g_autofree char *texts = story_texts(story, step);
    if (!strstr(caption.reason, reason) || !strstr(texts, on_screen))
        g_error("%s: %s\n%s", headline, caption.reason, texts);
}

static void test_ast(void)
{
    const char *squares = project_text(SQUARES);
    g_auto(Showing) showing = show(squares, STAGE_AST, 0);
    assert_step(showing.story, "Line 15: build =", "rises",
                "Abstract tree\n=\nsum\n+\nsum\n[ ]\nsquares\ni\n");
    assert_step(showing.story, "Line 4: build int square()", "parameters",
                "int square()\nint n\n{ }\n");
    g_assert_cmpint(story_range(showing.story).last, <, 32);
}

static void test_symbols(void)
{
    g_auto(Showing) showing =
        show("int x;\nvoid main() {\n  { char x = 'a';\n    bool b = x < 'z'; }\n  x = 1;\n}",
             STAGE_SYMBOLS, 0);
    Story *story = showing.story;
    assert_step(story, "Declare b", "slot 1", "block on line 3\nx\nchar\n");
    assert_step(story, "Look up x", "line 3, of type char", "global\nx\nint\n");
    assert_step(story, "x < 'z' has type bool", "here char", "<\nchar\nx\nchar\n'z'\n");
    g_auto(Caption) outer = story_caption(story, find_step(story, "Close the block’s scope") + 1);
    assert_contains(outer.reason, "line 1, of type int");
    g_assert_cmpint(find_step(story, "The program is well typed"), ==, story_range(story).last);
    g_autoptr(Question) asked = story_question(story, find_step(story, "x < 'z' has type bool"));
    g_assert_cmpstr(asked->choices->pdata[asked->answer], ==, "bool");
}

static void test_errors(void)
{
    static const char *const CASES[][3] = {
        {"void main() {\n  int x = 1 + true;\n}", "Error on line 2", "needs two ints"},
        {"void main() {\n  { int y; }\n  y = 1;\n}", "Error on line 3", "not in scope"},
        {"int x;\nbool x;", "Error on line 2", "already declared"},
        {"int f() {\n}\nvoid main() {}", "Error on line 2", "without returning"},
        {"", "Error on line 1", "no function 'main'"},
    };
    for (int i = 0; i < (int)G_N_ELEMENTS(CASES); i++) {
        g_auto(Showing) showing = show(CASES[i][0], STAGE_SYMBOLS, 0);
        g_assert_cmpint(find_step(showing.story, CASES[i][1]), ==, story_range(showing.story).last);
        assert_step(showing.story, CASES[i][1], CASES[i][2], "Symbol table");
        assert_floors(CASES[i][0], STAGE_SYMBOLS, i, 1);
        assert_floors(CASES[i][0], STAGE_AST, i, 5);
    }
}

static void test_code(void)
{
    g_auto(Showing) showing =
        show("void main() { int i; while (i < 3) { i = i + 1; } }", STAGE_CODE, 0);
    Story *story = showing.story;
    assert_step(story, "Emit IF_FALSE ?", "leave the loop", "7\nIF_FALSE\n?\n");
    assert_step(story, "Emit GOTO 4", "known already", "7\nIF_FALSE\n?\n");
    assert_step(story, "Patch the jump at 7", "next address, 13", "7\nIF_FALSE\n13\n");
    g_autoptr(Question) asked = story_question(story, find_step(story, "Emit IADD"));
    g_assert_cmpstr(asked->choices->pdata[asked->answer], ==, "IADD");
    g_autoptr(Gloss) jump = story_gloss(story, topic_of(TOPIC_INSTRUCTION, 7, 0));
    g_assert_cmpint(g_array_index(jump->steps, int, 1), ==,
                    find_step(story, "Patch the jump at 7"));
    g_autoptr(GPtrArray) outlines = story_outlines(story);
    const GArray *sections = ((Outline *)outlines->pdata[0])->sections;
    g_assert_cmpstr(g_array_index(sections, Section, 0).title, ==, "void main()");
}

int main(int argc, char **argv)
{
    test_init(&argc, &argv);
    g_test_add_func("/stage-stories/ast", test_ast);
    g_test_add_func("/stage-stories/symbols", test_symbols);
    g_test_add_func("/stage-stories/code", test_code);
    g_test_add_func("/stage-stories/errors", test_errors);
    g_test_add_func("/stage-stories/examples", test_examples);
    g_test_add_func("/stage-stories/floors", test_floors);
    return g_test_run();
}
