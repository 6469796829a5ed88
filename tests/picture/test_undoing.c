/* What the parse story says and shows when a parser recovers or backtracks. */
#include "support/files.h"
#include "support/grammars.h"
#include "support/stories.h"

#include "scene/guide.h"
#include "story/canvas.h"

static void backtracking_is_explained(void)
{
    g_autoptr(Grammar) grammar = grammar_from_text("S -> c A d e\nA -> a | a b");
    g_autoptr(Telling) telling =
        telling_new(grammar, (Commission){.input = "c a d d", .method = METHOD_RD});
    assert_caption(telling->story, 3, "Call A(): try A → a", "2 rules fit a");
    assert_caption(telling->story, 7, "Dead end at d", "S() needs e here");
    assert_caption(telling->story, 8, "Backtrack: undo A → a", "A() had returned");
    assert_caption(telling->story, 12, "Syntax error at d",
                   "came furthest. What could have come next: e.");
    g_autofree char *texts = story_texts(telling->story, 8);
    assert_contains(texts, "\nback to here\n");
    assert_contains(texts, "\nA()\n");
}

static int count_strikes(Story *story, int step)
{
    g_autoptr(Scene) scene = story_scene(story, step);
    int count = 0;
    for (guint i = 0; i < scene->shapes->len; i++) {
        const Shape *shape = &g_array_index(scene->shapes, Shape, i);
        count += shape->layer == LAYER_STRIKE && shape->mark.kind == MARK_PATH;
    }
    return count;
}

static void recovery_is_explained(void)
{
    g_autoptr(Grammar) grammar = grammar_from_file(project_file("grammars/recovery.y"));
    Commission commission = {"a = 1 + * 2 ; b = (3 4) ;", METHOD_LALR1, .view.panels = "tree"};
    g_autoptr(Telling) telling = telling_new(grammar, commission);
    Story *story = telling->story;
    assert_caption(story, 8, "Pop expr", "State 12 cannot shift error");
    assert_caption(story, 12, "Discard *", "No token has been shifted since error");
    assert_caption(story, 18, "Shift ;", "token 1 of the 3");
    assert_caption(story, 19, "Reduce by stmt → error ;", "yyerrok");
    assert_caption(story, 25, "Reduce by default: expr → NUM", "default reduction, r10");
    assert_caption(story, 38, "Rejected, with 2 errors", "at 1:9 and 1:22.");

    const int strikes[][2] = {{6, 0}, {7, 1}, {10, 4}, {12, 5}, {18, 6}, {38, 8}};
    for (size_t i = 0; i < G_N_ELEMENTS(strikes); i++)
        g_assert_cmpint(count_strikes(story, strikes[i][0]), ==, strikes[i][1]);
    g_assert_true(story_shows(story, 10, "expr"));
    g_assert_false(story_shows(story, 12, "expr"));

    g_autoptr(Question) question = story_question(story, 12);
    g_assert_cmpstr(question->choices->pdata[question->answer], ==, "Discard the lookahead");
}

static void panic_mode_is_explained(void)
{
    g_autoptr(Grammar) grammar = grammar_from_file(project_file("grammars/expr-ll1.txt"));
    g_autoptr(Telling) telling =
        telling_new(grammar, (Commission){") id * + id", METHOD_LL1, .recovery = RECOVER_ALWAYS});
    assert_caption(telling->story, 2, "Discard )", "all that is left to parse");
    assert_caption(telling->story, 10, "Pop F", "+ is in FOLLOW(F)");
    g_assert_cmpint(count_strikes(telling->story, 19), ==, 1);
    g_assert_true(story_shows(telling->story, 19, "Errors"));
}

int main(int argc, char **argv)
{
    test_init(&argc, &argv);
    g_test_add_func("/undoing/recovery", recovery_is_explained);
    g_test_add_func("/undoing/panic", panic_mode_is_explained);
    g_test_add_func("/undoing/backtracking", backtracking_is_explained);
    return g_test_run();
}
