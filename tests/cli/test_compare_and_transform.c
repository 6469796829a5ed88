#include "support/program.h"
#include "support/reports.h"

static json_t *printed_json(const char *command_line)
{
    json_t *json = json_loads(run_ok(command_line), JSON_REJECT_DUPLICATES, NULL);
    g_assert_nonnull(json);
    return json;
}

static void test_transform(void)
{
    run_ok("yacv transform expr.txt -o new.txt -o new.csv -o story.srt");
    assert_contains(scratch_read("new.txt"), "# This grammar is LL(1).\nE  -> T E'\n");
    assert_contains(scratch_read("new.csv"), "3,E',ε");
    assert_contains(scratch_read("story.srt"), "Move the repetition into T'");
    assert_contains(run_ok("yacv new.txt 'id + id * id' -a ll1"), "accept");
    assert_contains(run_ok("yacv transform calc.y"), "Precedence declarations are left out");
    assert_refused("yacv transform expr.txt -o expr.txt", "expr.txt");

    g_autoptr(json_t) json = printed_json("yacv transform expr.txt -f json");
    const json_t *step = json_array_get(json_object_get(json, "steps"), 1);
    assert_json(json_object_get(json, "ll1"), "true");
    assert_json(json_object_get(step, "new"), "'T''");
    assert_json(json_array_get(json_object_get(step, "after"), 0),
                "{'lhs': 'T', 'rhs': ['F', 'T'']}");

    scratch_write("list.ebnf", "list = \"x\" { \",\" \"x\" } .");
    assert_contains(run_ok("yacv transform list.ebnf"), "There was no left recursion");
}

static void test_compare(void)
{
    assert_contains(run_ok("yacv compare expr.txt 'id * id' -a slr1,lr1 -f csv"),
                    "SLR(1),accepted,9,3,12,0");
    g_autoptr(json_t) json =
        printed_json("printf '1 + 2' | yacv compare expr.txt calc.y -i - --token 'id=\\d' -f json");
    const json_t *second = json_array_get(json_object_get(json, "parsers"), 1);
    assert_json(json_object_get(second, "name"), "'calc.y, LALR(1)'");
    assert_json(json_object_get(json_object_get(second, "parse"), "accepted"), "true");
    assert_json(json_array_get(json_object_get(json, "rounds"), 2), "[2, null]");

    scratch_write("list.ebnf", "list = \"x\" { \",\" \"x\" } .");
    run_ok("yacv compare list.ebnf x,x -a lalr1,ll1");
    scratch_write("if.txt", "S -> i S e S | i S | a");
    run_ok("yacv compare if.txt a -a lr0,lr1 -o same.srt");
    assert_contains(scratch_read("same.srt"), "The same tree");
    scratch_write("sum.txt", "S -> A A\nA -> a | ε");
    run_ok("yacv compare sum.txt '' -a ll1,lr1 --figure -o empty.svg");
}

static void test_compare_failures(void)
{
    Result result = run("yacv compare expr.txt id -a ll1,slr1");
    g_assert_cmpint(result.status, ==, 1);
    assert_contains(result.out, "left recursion");
    assert_contains(result.err, "LL(1) stops:");
    assert_lacks(result.err, "SLR(1) stops");
    run_ok("yacv compare expr.txt id -a slr1,ll1 --expect-error");

    assert_refused("yacv compare expr.txt id", "needs two methods");
    assert_refused("yacv compare expr.txt id -a ll1,lalr2", "unknown algorithm 'lalr2'");
    assert_refused("yacv compare expr.txt id -a ll1,lr0,lr1", "or two to compare");
    assert_refused("yacv expr.txt id -a ll1,lr1", "takes one method");
    assert_refused("yacv compare expr.txt calc.y id + id", "one argument too many");
    assert_refused("yacv compare calc.y expr.txt '1 - 2'", "expr.txt cannot tokenise");
    assert_refused("yacv compare calc.y expr.txt 1 --token nope=x", "nope");
    assert_refused("yacv compare calc.y expr.txt 1 -o expr.txt", "expr.txt");
}

static void test_job_file(void)
{
    scratch_write("first.yml", "{command: transform, grammar: expr.txt, output: new.txt}\n");
    run_ok("yacv first.yml");
    scratch_write("both.yml", "- command: compare\n"
                              "  grammar: new.txt\n"
                              "  second-grammar: expr.txt\n"
                              "  algorithm: [ll1, lalr1]\n"
                              "  input: id + id\n"
                              "  output: scores.md\n");
    run_ok("yacv both.yml");
    assert_contains(scratch_read("scores.md"), "LALR(1)");
    assert_lacks(scratch_read("scores.md"), "error");
}

int main(int argc, char **argv)
{
    test_init(&argc, &argv);
    g_test_add_func("/commands/transform", test_transform);
    g_test_add_func("/commands/compare", test_compare);
    g_test_add_func("/commands/compare-failures", test_compare_failures);
    g_test_add_func("/commands/compare-and-transform-jobs", test_job_file);
    return g_test_run();
}
