/* What each command does with -a cyk. */
#include "support/program.h"

static void test_parse(void)
{
    Result result = run("yacv calc.y '1 + 2 * 3' -a cky -o a.png -o a.json -f csv");
    g_assert_cmpint(result.status, ==, 0);
    assert_contains(result.out, "Length,1,+,2,*,3\n");
    assert_contains(result.err, "converted to Chomsky normal form");
    assert_contains(result.err, "precedence rules no tree out");
    assert_contains(scratch_read("a.json"), "\"trees\": 2,");
    run_ok("yacv expr.txt 'id * id' -a cyk --figure -o chart.svg");
    assert_contains(scratch_read("chart.svg"), "T1");
    run_ok("yacv tree expr.txt 'id * id' -a cyk -o tree.svg");
    assert_lacks(scratch_read("tree.svg"), ">T1");
    g_assert_cmpstr(run_ok("yacv tree calc.y 1-2-3 -a cyk"), !=,
                    run_ok("yacv tree calc.y 1-2-3 -a cyk --nth 2"));
}

static void test_rejection(void)
{
    Result result = run("yacv expr.txt 'id * + id' -a cyk -o a.png");
    g_assert_cmpint(result.status, ==, 1);
    assert_contains(result.err, "<input>:1:6: syntax error: unexpected '+'; expected 'id' or '('");
    g_assert_cmpint(run("yacv tree expr.txt '' -a cyk -o b.png -f text").status, ==, 1);
}

/* The normal form is a grammar file, which needs no second conversion. */
static void test_transform(void)
{
    g_assert_cmpstr(run("yacv transform calc.y -a cyk -o normal.txt -o a.png -o a.json").err, ==,
                    "");
    Result result = run("yacv normal.txt '(1 + 2) * 3' -a cyk");
    assert_contains(result.out, "Trees: 1");
    assert_lacks(result.err, "converted");
    assert_contains(scratch_read("a.json"), "\"kind\": \"split\"");
}

static void test_refusals(void)
{
    assert_refused("yacv check expr.txt -a cyk", "CYK fits every grammar");
    assert_refused("yacv table expr.txt -a cyk", "CYK fits every grammar");
    assert_refused("yacv automaton expr.txt -a cyk", "CYK fits every grammar");
    assert_refused("yacv compare expr.txt id -a lr1,cyk", "CYK has none");
    assert_refused("yacv expr.txt id -a cyk --recover", "CYK cannot recover");
    assert_refused("yacv tree expr.txt id -a cyk --nth 2", "there is no tree 2");
    assert_refused("yacv expr.txt id -a cyk --panels stack -o a.png", "CYK has no panel 'stack'");
}

int main(int argc, char **argv)
{
    test_init(&argc, &argv);
    g_test_add_func("/cyk-commands/parse", test_parse);
    g_test_add_func("/cyk-commands/rejection", test_rejection);
    g_test_add_func("/cyk-commands/transform", test_transform);
    g_test_add_func("/cyk-commands/refusals", test_refusals);
    return g_test_run();
}
