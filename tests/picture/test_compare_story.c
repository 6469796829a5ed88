#include "scene/guide.h"
#include "story/canvas.h"
#include "story/compare/story.h"
#include "support/files.h"
#include "support/floors.h"
#include "support/grammars.h"
#include "support/runs.h"
#include "support/stories.h"

/* A grammar is its text, or the name of a shipped one. */
typedef struct {
    const char *grammars[2];
    Method methods[2];
    const char *input;
} Case;

typedef struct {
    Run *runs[2];
    Comparison *comparison;
} Match;

static void match_clear(Match *match)
{
    comparison_free(match->comparison);
    run_free(match->runs[0]);
    run_free(match->runs[1]);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Match, match_clear)

static Match play(Case each)
{
    Match match = {0};
    for (int i = 0; i < 2; i++) {
        const char *given = each.grammars[i] ? each.grammars[i] : each.grammars[0];
        match.runs[i] = run_new(grammar_from(given, METHOD_NONE), each.methods[i], each.input);
    }
    match.comparison =
        comparison_new((const Analysis *[]){match.runs[0]->analysis, match.runs[1]->analysis},
                       (const Trace *[]){match.runs[0]->trace, match.runs[1]->trace});
    return match;
}

/* Each round as the first letters of its two actions, with a dot for none. */
static void assert_rounds(Case each, const char *expected)
{
    g_auto(Match) match = play(each);
    g_autoptr(GString) rounds = g_string_new(NULL);
    for (int round = 1; round < (int)match.comparison->rounds->len; round++) {
        g_string_append(rounds, round > 1 ? " " : "");
        for (int side = 0; side < 2; side++) {
            StepId step = comparison_step(match.comparison, round, side);
            const Step *steps = match.runs[side]->trace->steps;
            g_string_append_c(rounds, step == NO_STEP ? '.' : *action_key(steps[step].action));
        }
    }
    g_assert_cmpstr(rounds->str, ==, expected);
}

static void test_in_step(void)
{
    assert_rounds((Case){{"S -> a S | b"}, {METHOD_LL1, METHOD_LR0}, "a b"},
                  "p. ms p. ms .r .r aa");
    assert_rounds((Case){{"L -> L a | a", "L -> a L | a"}, {METHOD_SLR1, METHOD_SLR1}, "a a"},
                  "ss r. ss rr .r aa");
    assert_rounds((Case){{"S -> 'ab' c", "S -> a b c"}, {METHOD_LR0, METHOD_LR0}, "abc"},
                  "ss .s ss rr aa");
    assert_rounds((Case){{"S -> a b", "S -> a a b"}, {METHOD_LR0, METHOD_LR0}, "a a b"},
                  "ss es .s .r .a");
    assert_rounds((Case){{"pairs.txt"}, {METHOD_LR1, METHOD_LALR1}, "c c d"},
                  "ss ss ss er .r .r .e");
}

static void test_scores(void)
{
    g_auto(Match) lists =
        play((Case){{"list-left.txt", "list-right.txt"}, {METHOD_LALR1, METHOD_LALR1}, "id,id,id"});
    g_assert_cmpstr(lists.comparison->sides[0].title, ==, "list-left.txt, LALR(1)");
    g_assert_cmpint(lists.comparison->sides[0].stack_depth, ==, 3);
    g_assert_cmpint(lists.comparison->sides[1].stack_depth, ==, 5);

    g_auto(Match) pairs =
        play((Case){{"S -> C C\nC -> c C | d"}, {METHOD_LR1, METHOD_LALR1}, "dd"});
    g_assert_cmpint(pairs.comparison->sides[0].states, ==, 10);
    g_assert_cmpint(pairs.comparison->sides[1].states, ==, 7);

    g_auto(Match) sums = play((Case){{"expr.txt"}, {METHOD_LL1, METHOD_LR0}, "id"});
    g_assert_cmpint(sums.comparison->sides[0].states, ==, -1);
    g_assert_cmpint(sums.comparison->sides[0].conflicts, ==, 4);
    g_assert_cmpint(sums.comparison->sides[1].conflicts, ==, 2);
}

static void test_captions(void)
{
    static const char *const HEADLINES[] = {"LL(1) beside LR(0)", "Lookahead a", "Both read a",
                                            "LL(1) stops at a",   "Lookahead $", "LR(0) accepts",
                                            "Only LR(0) accepts"};
    g_auto(Match) match = play((Case){{"S -> a b | a a"}, {METHOD_LL1, METHOD_LR0}, "a a"});
    Direction direction = direction_in("light");
    g_autoptr(Story) story = compare_story_new(match.comparison, &direction, false, NULL);
    assert_headlines(story, HEADLINES, G_N_ELEMENTS(HEADLINES));
    g_autofree char *waiting = story_texts(story, 1);
    assert_contains(waiting, "\nLR(0)\nwaits\n");
    g_autofree char *ending = story_texts(story, 6);
    assert_contains(ending, "\nLL(1)\nsyntax error\n3\n2\n–\n1\nLR(0)\naccepted\n4\n2\n5\n0\n");
}

static void test_quiz(void)
{
    static const char *const ASKED[][2] = {{NULL},
                                           {"LL(1): S is", "Predict S → a b"},
                                           {"LL(1): a is", "Match"},
                                           {"LR(0): a with", "Shift"},
                                           {"LR(0): a with", "Reduce by S → a a"},
                                           {"LR(0): S with", "Accept"},
                                           {NULL}};
    g_auto(Match) match = play((Case){{"S -> a b | a a"}, {METHOD_LL1, METHOD_LR0}, "a a"});
    Direction direction = direction_in("light");
    g_autoptr(Story) story = compare_story_new(match.comparison, &direction, false, NULL);
    for (int step = 0; step < (int)G_N_ELEMENTS(ASKED); step++) {
        g_autoptr(Question) question = story_question(story, step);
        g_assert_cmpstr(question ? question->choices->pdata[question->answer] : NULL, ==,
                        ASKED[step][1]);
        g_assert_true(!question || g_str_has_prefix(question->prompt, ASKED[step][0]));
    }
}

/* The one conflict falls on any step of a story too long for every caption to be measured. */
static void test_rare_caption_is_whole(void)
{
    Direction direction = direction_in("light");
    for (int length = 300; length < 304; length++) {
        g_autofree char *letters = g_strnfill((gsize)length, 'a');
        g_autofree char *input = g_strconcat(letters, "b", NULL);
        g_auto(Match) match =
            play((Case){{"S -> a S | A | B\nA -> b\nB -> b"}, {METHOD_LR1, METHOD_LALR1}, input});
        g_autoptr(Story) story = compare_story_new(match.comparison, &direction, false, NULL);
        g_autoptr(Scene) scene = story_scene(story, length + 2);
        double size = 0;
        for (guint i = 0; i < scene->shapes->len; i++) {
            const Mark *mark = &g_array_index(scene->shapes, Shape, i).mark;
            if (mark->kind == MARK_TEXT && strstr(mark->text.shaped->string, "rule wins."))
                size = mark->text.size;
        }
        g_assert_cmpfloat(size, ==, TYPE_BODY);
    }
}

static void report(char *fault, const Match *match, Size size, int step)
{
    if (fault) {
        g_test_message("%s, %gx%g, step %d: %s", match->comparison->sides[0].title, size.width,
                       size.height, step, fault);
        g_test_fail();
    }
    g_free(fault);
}

static void assert_floors(Case each, const char *theme_name, bool collapse_units, int stride)
{
    g_auto(Match) match = play(each);
    Direction direction = direction_in(theme_name);
    g_autoptr(Story) figure = compare_figure_new(match.comparison, &direction, NULL);
    report(resting_fault(figure, 0, false), &match, story_size(figure), 0);
    for (int shape = 0; shape < SHAPE_COUNT; shape++) {
        direction.size = FRAME_SHAPES[shape];
        g_autoptr(Story) story =
            compare_story_new(match.comparison, &direction, collapse_units, NULL);
        int last = story_range(story).last;
        for (int step = 0; step <= last; step++) {
            report(resting_fault(story, step, step < last), &match, direction.size, step);
            if (g_test_slow() || (step + shape) % stride == 0)
                report(motion_fault(story, step), &match, direction.size, step);
        }
    }
}

static void test_floors(void)
{
    const char *long_names =
        "a_nonterminal_with_a_very_long_name_indeed -> a_terminal_with_a_long_name_as_well "
        "a_nonterminal_with_a_very_long_name_indeed another_long_terminal | ε";
    g_autofree char *nested =
        g_strdup_printf("%.*s%.*s", 20, "((((((((((((((((((((", 20, "))))))))))))))))))))");
    const Case methods = {{"expr-ll1.txt"}, {METHOD_LL1, METHOD_LALR1}, "id + id * id"};
    assert_floors(methods, "light", false, 2);
    assert_floors((Case){{"backtrack.txt"}, {METHOD_RD, METHOD_LALR1}, "c a d d"}, "light", false,
                  2);
    assert_floors((Case){{"recovery.y"}, {METHOD_LR1, METHOD_LALR1}, "a = (3 4) ; b"}, "light",
                  false, 3);
    assert_floors((Case){{"expr.txt"}, {METHOD_LL1, METHOD_SLR1}, "id * id"}, "dark", true, 2);
    assert_floors((Case){{"expr-ll1.txt", "expr.txt"}, {METHOD_LL1, METHOD_LR1}, "( id + ) id"},
                  "light", false, 3);
    assert_floors((Case){{long_names},
                         {METHOD_LL1, METHOD_LR1},
                         "a_terminal_with_a_long_name_as_well another_long_terminal"},
                  "light", false, 2);
    assert_floors((Case){{"parentheses.txt"}, {METHOD_LL1, METHOD_LALR1}, nested}, "light", false,
                  17);
    assert_floors((Case){{"small-c.y"},
                         {METHOD_LALR1, METHOD_LR1},
                         "int f(int n) { while (n > 1) n = n - 2; return n; }"},
                  "light", false, 17);
}

int main(int argc, char **argv)
{
    test_init(&argc, &argv);
    g_test_add_func("/compare/in-step", test_in_step);
    g_test_add_func("/compare/scores", test_scores);
    g_test_add_func("/compare/captions", test_captions);
    g_test_add_func("/compare/rare-caption-is-whole", test_rare_caption_is_whole);
    g_test_add_func("/compare/quiz", test_quiz);
    g_test_add_func("/compare/floors", test_floors);
    return g_test_run();
}
