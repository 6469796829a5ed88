/* The stories of the sets, the automaton and the table, against the floors of the picture. */
#include "scene/story_class.h"
#include "scene/theme.h"
#include "story/construction/stories.h"
#include "support/files.h"
#include "support/floors.h"
#include "support/grammars.h"
#include "support/random_grammars.h"
#include "support/stories.h"

static const char LONG_NAMES[] =
    "the_whole_translation_unit_of_a_program -> a_rather_long_list_of_declarations "
    "END_OF_THE_TEXT\n"
    "a_rather_long_list_of_declarations -> ε | a_rather_long_list_of_declarations one_declaration\n"
    "one_declaration -> KEYWORD_THAT_OPENS_A_DECLARATION optional_qualifiers_and_attributes NAME ( "
    "a_rather_long_list_of_declarations ) { a_rather_long_list_of_declarations } , ;\n"
    "  | optional_qualifiers_and_attributes\n"
    "optional_qualifiers_and_attributes -> ε | "
    "AN_EXTRAORDINARILY_LONG_QUALIFIER_KEYWORD_OF_THE_LANGUAGE\n";

typedef enum { SETS, AUTOMATON, TABLE } Kind;

/* About `samples` steps are looked at, and with `-m slow` all. */
static void check_story(const Analysis *analysis, Kind kind, const Direction *direction,
                        int samples)
{
    g_autoptr(GError) error = NULL;
    g_autoptr(Story) story = kind == SETS    ? sets_story_new(analysis->grammar, direction, &error)
                             : kind == TABLE ? table_story_new(analysis, direction, &error)
                                             : automaton_story_new(analysis, direction, &error);
    g_assert_no_error(error);
    int last = story_range(story).last;
    int stride = g_test_slow() ? 1 : last / samples + 1;
    for (int step = last; step >= 0; step -= stride) {
        g_autofree char *fault = resting_fault(story, step, kind != AUTOMATON || step < last);
        if (!fault)
            fault = motion_fault(story, step);
        if (!fault)
            continue;
        g_test_fail();
        g_test_message("%s, at step %d of story %d under %s at %.0fx%.0f, for %.70s", fault, step,
                       kind, method_title(analysis->method), direction->size.width,
                       direction->size.height, analysis->grammar->source->text);
        return;
    }
}

static void check_stories(const Grammar *grammar, Method method, const char *theme_name, Size size,
                          int samples)
{
    g_autoptr(Analysis) analysis = analysis_new(grammar, method, NULL, NULL);
    Direction direction = direction_in(theme_name);
    direction.size = size;
    check_story(analysis, method == METHOD_LL1 ? SETS : AUTOMATON, &direction, samples);
    check_story(analysis, TABLE, &direction, samples);
}

static void check_shapes(const Grammar *grammar, Method method, int samples)
{
    for (size_t i = 0; i < SHAPE_COUNT; i++)
        check_stories(grammar, method, "light", FRAME_SHAPES[i], samples + (int)i % 2);
}

static void test_textbook(void)
{
    g_autoptr(Grammar) expressions = grammar_from_file(project_file("grammars/expr.txt"));
    g_autoptr(Grammar) predictive = grammar_from_file(project_file("grammars/expr-ll1.txt"));
    g_autoptr(Grammar) pairs = grammar_from_file(project_file("grammars/pairs.txt"));
    check_shapes(expressions, METHOD_SLR1, 5);
    check_shapes(predictive, METHOD_LL1, 5);
    check_shapes(pairs, METHOD_LR1, 5);
    check_shapes(pairs, METHOD_LALR1, 7);
}

static void test_themes(void)
{
    g_autoptr(Grammar) grammar = grammar_from_file(project_file("grammars/calc.y"));
    for (const char *const *theme = theme_names(); *theme; theme++) {
        check_stories(grammar, METHOD_LALR1, *theme, FRAME_SHAPES[0], 3);
        check_stories(grammar, METHOD_LL1, *theme, FRAME_SHAPES[0], 2);
    }
}

static void test_long_names(void)
{
    g_autoptr(Grammar) grammar = grammar_from_text(LONG_NAMES);
    check_shapes(grammar, METHOD_LL1, 3);
    check_shapes(grammar, METHOD_LALR1, 3);
    check_shapes(grammar, METHOD_LR1, 3);
}

/* It has over a hundred states. */
static void test_large(void)
{
    g_autoptr(Grammar) grammar = grammar_from_file(project_file("grammars/small-c.y"));
    check_shapes(grammar, METHOD_LL1, 3);
    check_shapes(grammar, METHOD_LALR1, 3);
}

static void test_random(void)
{
    g_autoptr(GRand) random = g_rand_new_with_seed(6);
    for (int round = 0; round < (g_test_slow() ? 40 : 10); round++) {
        g_autofree char *text = random_grammar_text(random, round % 3);
        g_autoptr(Grammar) grammar = grammar_from_text(text);
        check_stories(grammar, (Method)(METHOD_LL1 + round % (TABLE_METHODS_END - 1)), "light",
                      FRAME_SHAPES[round % 4], 4);
    }
}

int main(int argc, char **argv)
{
    test_init(&argc, &argv);
    g_test_add_func("/construction/floors/textbook", test_textbook);
    g_test_add_func("/construction/floors/themes", test_themes);
    g_test_add_func("/construction/floors/long-names", test_long_names);
    g_test_add_func("/construction/floors/large", test_large);
    g_test_add_func("/construction/floors/random", test_random);
    return g_test_run();
}
