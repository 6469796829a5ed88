/* The figures of the automaton and the table. */
#include "story/construction/automaton_figure.h"
#include "story/construction/table_figure.h"
#include "support/files.h"
#include "support/floors.h"
#include "support/grammars.h"
#include "support/random_grammars.h"
#include "support/runs.h"
#include "support/stories.h"

static const char EXPRESSIONS[] = "E -> E + T | T\nT -> T * F | F\nF -> ( E ) | id";

typedef enum { AUTOMATON, TABLE, BLANK_TABLE } Kind;

/* Checks the floors and returns the figure's texts, each after a line break. */
static char *draw_figure(const Analysis *analysis, Kind kind, const char *theme_name,
                         GError **error)
{
    g_autoptr(Theme) theme = theme_load(theme_name, NULL);
    Direction direction = direction_defaults(theme);
    g_autoptr(Story) story =
        kind == AUTOMATON ? automaton_figure_new(analysis, &direction, error)
                          : table_figure_new(analysis, &direction, kind == BLANK_TABLE, error);
    if (!story)
        return NULL;
    g_autofree char *fault = resting_fault(story, 0, false);
    if (fault)
        g_error("%s, in figure %d under %s and the %s theme, for\n%s", fault, kind,
                method_title(analysis->method), theme_name, analysis->grammar->source->text);
    g_autofree char *texts = story_texts(story, 0);
    return g_strconcat("\n", texts, "\n", NULL);
}

static char *texts_of(Grammar *grammar, Method method, Kind kind)
{
    g_autoptr(Run) run = run_new(grammar, method, NULL);
    char *texts = draw_figure(run->analysis, kind, "light", NULL);
    g_assert_nonnull(texts);
    return texts;
}

static int count_text(const char *texts, const char *wanted)
{
    g_autofree char *line = g_strconcat("\n", wanted, "\n", NULL);
    int count = 0;
    for (const char *at = strstr(texts, line); at; at = strstr(at + 1, line))
        count++;
    return count;
}

static void test_small_automaton_has_every_arrow(void)
{
    g_autofree char *texts = texts_of(grammar_from_text(EXPRESSIONS), METHOD_LR0, AUTOMATON);
    g_assert_cmpint(count_text(texts, "State "), ==, 12);
    g_assert_cmpint(count_text(texts, "F → • id"), ==, 4);
    g_assert_cmpint(count_text(texts, "id"), ==, 4);
    g_assert_cmpint(count_text(texts, "s7/r2"), ==, 1);
    g_assert_cmpint(count_text(texts, ", accepting"), ==, 1);
    assert_lacks(texts, "A boxed number");
}

/* Eight states go to state 1 on NUM: one by an arrow, the others by its number. */
static void test_dense_automaton_has_numbers(void)
{
    g_autofree char *texts =
        texts_of(grammar_from_file(project_file("tests/cases/calc.y")), METHOD_LALR1, AUTOMATON);
    g_assert_cmpint(count_text(texts, "NUM"), ==, 1);
    g_assert_cmpint(count_text(texts, "expr → • NUM\n1"), ==, 7);
    assert_contains(texts, "A boxed number");
}

static void test_tables(void)
{
    g_autofree char *filled = texts_of(grammar_from_text(EXPRESSIONS), METHOD_SLR1, TABLE);
    g_assert_cmpint(count_text(filled, "r6"), ==, 4);
    g_assert_cmpint(count_text(filled, "acc"), ==, 1);

    g_autofree char *blank = texts_of(grammar_from_text(EXPRESSIONS), METHOD_SLR1, BLANK_TABLE);
    g_assert_cmpint(count_text(blank, "r6") + count_text(blank, "acc"), ==, 0);
    g_assert_cmpint(count_text(blank, "11"), ==, 1);
    g_assert_cmpint(count_text(blank, "F → id"), ==, 1);

    g_autofree char *predictions = texts_of(grammar_from_text(EXPRESSIONS), METHOD_LL1, TABLE);
    g_assert_cmpint(count_text(predictions, "E → E + T\nE → T"), ==, 2);
}

static void check_floors(const Grammar *grammar, Method method, const char *theme)
{
    g_autoptr(Analysis) analysis = analysis_new(grammar, method, NULL, NULL);
    for (Kind kind = method == METHOD_LL1 ? TABLE : AUTOMATON; kind <= BLANK_TABLE; kind++) {
        g_autoptr(GError) error = NULL;
        g_free(draw_figure(analysis, kind, theme, &error));
        g_assert_no_error(error);
    }
}

static void test_floors_in_every_theme(void)
{
    g_autoptr(Grammar) grammar = grammar_from_text(EXPRESSIONS);
    for (const char *const *theme = theme_names(); *theme; theme++) {
        check_floors(grammar, METHOD_LR0, *theme);
        check_floors(grammar, METHOD_LL1, *theme);
    }
}

static void test_floors_on_real_grammars(void)
{
    static const char *const PATHS[] = {"grammars/json.y", "grammars/small-c.y",
                                        "tests/cases/odd-names.y"};
    for (size_t i = 0; i < G_N_ELEMENTS(PATHS); i++) {
        g_autoptr(Grammar) grammar = grammar_from_file(project_file(PATHS[i]));
        check_floors(grammar, METHOD_LALR1, "light");
    }
}

static void test_floors_on_random_grammars(void)
{
    g_autoptr(GRand) random = g_rand_new_with_seed(5);
    for (int round = 0; round < (g_test_slow() ? 600 : 15); round++) {
        g_autofree char *text = random_grammar_text(random, round % 2);
        g_autoptr(Grammar) grammar = grammar_from_text(text);
        check_floors(grammar, (Method)(METHOD_LL1 + round % (TABLE_METHODS_END - 1)), "light");
    }
}

static void test_limits(void)
{
    g_autoptr(GString) text = g_string_new("S ->");
    for (int i = 0; i < 600; i++)
        g_string_append_printf(text, " t%d", i);
    g_autoptr(Run) run = run_new(grammar_from_text(text->str), METHOD_LR0, NULL);
    for (Kind kind = AUTOMATON; kind <= TABLE; kind++) {
        g_autoptr(GError) error = NULL;
        g_assert_null(draw_figure(run->analysis, kind, "light", &error));
        assert_contains(error->message, kind == TABLE ? "100000 cells" : "500 states");
    }
}

int main(int argc, char **argv)
{
    test_init(&argc, &argv);
    g_test_add_func("/figures/small-automaton", test_small_automaton_has_every_arrow);
    g_test_add_func("/figures/dense-automaton", test_dense_automaton_has_numbers);
    g_test_add_func("/figures/tables", test_tables);
    g_test_add_func("/figures/floors/themes", test_floors_in_every_theme);
    g_test_add_func("/figures/floors/real", test_floors_on_real_grammars);
    g_test_add_func("/figures/floors/random", test_floors_on_random_grammars);
    g_test_add_func("/figures/limits", test_limits);
    return g_test_run();
}
