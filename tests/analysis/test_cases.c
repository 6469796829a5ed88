/* Every set, count and verdict of tests/cases/grammars.json. */
#include "support/files.h"
#include "support/grammars.h"
#include "support/reports.h"

static Run *run_case(const json_t *facts, Method method, const char *input)
{
    return run_new(grammar_from_text(json_string_value(json_object_get(facts, "grammar"))), method,
                   input);
}

static void assert_same_members(const json_t *found, const json_t *wanted)
{
    g_assert_true(json_is_array(found));
    g_assert_cmpuint(json_array_size(found), ==, json_array_size(wanted));
    for (size_t i = 0; i < json_array_size(wanted); i++) {
        int matches = 0;
        for (size_t k = 0; k < json_array_size(found); k++)
            matches += json_equal(json_array_get(found, k), json_array_get(wanted, i));
        g_assert_cmpint(matches, ==, 1);
    }
}

static void assert_same_sets(const json_t *found, json_t *wanted)
{
    g_assert_cmpuint(json_object_size(found), ==, json_object_size(wanted));
    const char *symbol = NULL;
    json_t *members = NULL;
    json_object_foreach(wanted, symbol, members)
        assert_same_members(json_object_get(found, symbol), members);
}

static void test_sets(gconstpointer facts)
{
    g_autoptr(Run) run = run_case(facts, METHOD_LL1, NULL);
    g_autoptr(json_t) found = run_report_json(run, SUBJECT_SETS);
    const json_t *wanted = json_object_get(facts, "sets");
    assert_same_members(json_object_get(found, "nullable"), json_object_get(wanted, "nullable"));
    assert_same_sets(json_object_get(found, "first"), json_object_get(wanted, "first"));
    assert_same_sets(json_object_get(found, "follow"), json_object_get(wanted, "follow"));
}

static void test_counts(gconstpointer facts)
{
    g_autoptr(Run) run = run_case(facts, METHOD_LL1, NULL);
    g_autoptr(json_t) check = run_report_json(run, SUBJECT_CHECK);
    g_autofree char *found = json_dumps(json_object_get(check, "algorithms"), JSON_SORT_KEYS);
    g_autofree char *wanted = json_dumps(json_object_get(facts, "algorithms"), JSON_SORT_KEYS);
    g_assert_cmpstr(found, ==, wanted);
}

/* A parser with conflicts may lose a sentence, but must accept nothing else. */
static void test_verdicts(gconstpointer facts)
{
    const char *input = NULL;
    json_t *trees = NULL;
    json_object_foreach(json_object_get(facts, "trees"), input, trees)
    {
        bool is_sentence = json_is_string(trees) || json_integer_value(trees) > 0;
        for (Method method = METHOD_LL1; method < TABLE_METHODS_END; method++) {
            g_autoptr(Run) run = run_case(facts, method, input);
            if (!is_sentence || table_conflicts(run->analysis->table).cells == 0)
                g_assert_cmpint(run->trace->outcome == OUTCOME_ACCEPTED, ==, is_sentence);
        }
    }
}

int main(int argc, char **argv)
{
    test_init(&argc, &argv);
    g_autofree char *path = g_test_build_filename(G_TEST_DIST, "tests/cases/grammars.json", NULL);
    g_autoptr(json_t) cases = json_load_file(path, 0, NULL);
    g_assert_cmpuint(json_array_size(cases), >, 0);
    for (size_t i = 0; i < json_array_size(cases); i++) {
        g_autofree char *sets = g_strdup_printf("/cases/%zu/sets", i);
        g_autofree char *counts = g_strdup_printf("/cases/%zu/counts", i);
        g_autofree char *verdicts = g_strdup_printf("/cases/%zu/verdicts", i);
        g_test_add_data_func(sets, json_array_get(cases, i), test_sets);
        g_test_add_data_func(counts, json_array_get(cases, i), test_counts);
        g_test_add_data_func(verdicts, json_array_get(cases, i), test_verdicts);
    }
    return g_test_run();
}
