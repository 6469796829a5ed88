/* What actions compute, through the real program. */
#include "support/program.h"

static void json_has_the_value(void)
{
    assert_prints("yacv calc.y '1 + 2 * 3' -f json | jq .value", "7");
    assert_prints("yacv calc.y '-(8 - 2) / 3' -f json | jq .value", "-2");
    assert_prints(
        "yacv calc.y 2-1-1 -f json | jq -c '[.value, .nodes[.root].value, .nodes[1].value]'",
        "[0,0,2]");
    assert_prints("yacv calc.y '1 < 2 < 3' --expect-error -f json | jq -c '[.value, .error.token]'",
                  "[null,3]");
    assert_prints("yacv calc.y 'NUM + NUM' -f json | jq .value", "null");
    assert_prints("yacv expr.txt id -f json | jq 'has(\"value\")'", "false");
    assert_prints(
        "yacv calc-variables 'r = 2; print r / 4;' -f json | jq -c '[.output, .variables]'",
        "[\"0.5\\n\",{\"memory[\\\"r\\\"]\":2}]");
    assert_prints("yacv binary .1 -a ll1 -f json | jq -c '[.nodes[].inherited.weight | numbers]'",
                  "[0.5,0.25]");
}

static void every_method_gives_it(void)
{
    assert_prints("for a in ll1 rd slr1 lalr1 lr1 glr cyk; do "
                  "yacv expr-inherited '9 - 2 * (1 + 2) - 1' -a $a -f json | jq .value; done | "
                  "uniq -c | xargs",
                  "7 2");
    scratch_write("minus.txt", "E -> E - E { $$ = $1 - $3 } | num");
    assert_prints("for n in 1 2; do yacv minus.txt 9-5-2 -a glr --nth $n -f json | jq .value; done "
                  "| sort | xargs",
                  "2 6");
}

static void recursive_descent_draws_it(void)
{
    run_ok("yacv binary .101 -a rd --panels tree -o steps.pdf");
    assert_contains(run_ok("pdftotext steps.pdf -"), "↑0.625");
}

static void the_text_report_ends_with_it(void)
{
    assert_prints("yacv calc.y '6 * 7' | tail -1", "Value: 42");
    assert_prints("yacv calc-variables 'x = 1; print x;' | tail -4",
                  "Output:\n  1\nVariables:\n  memory[\"x\"] = 1");
    assert_lacks(run_ok("yacv calc.y '6 * 7' --blank"), "42");
}

static void a_fault_is_a_rejection(void)
{
    Result result = run("yacv calc.y '1 + 4 / (2 - 2)' -f json -o out.pdf");
    g_assert_cmpint(result.status, ==, 1);
    assert_contains(result.err, "<input>:1:5: division by zero");
    assert_contains(result.out, "\"kind\": \"division_by_zero\"");
    assert_contains(scratch_names(), "out.pdf");
    assert_contains(run("yacv calc.y '65536 * 65536'").err, "<input>:1:1: overflow");
    run_ok("yacv calc.y '1 / 0' --expect-error");
    assert_lacks(run_ok("yacv calc.y '1 / 0' --values off -f json"), "value");
}

static void the_choice_is_explained(void)
{
    assert_contains(run("yacv calc.y 'NUM + 1' --values on").err, "calc.y:12:");
    assert_contains(run("yacv expr.txt id --values on").err, "has no actions");
    assert_refused("yacv expr.txt id --panels tree,output -o out.pdf", "none run here");
    assert_refused("yacv calc.y 1 --values maybe", "auto");
}

static void test_actions_that_end_the_parse(void)
{
    scratch_write("q.y", "%token NUM\n%%\nline: NUM ';' { printf(\"=%d\", $1); YYACCEPT; }\n"
                         "| 'x' { yyerror(\"no x\"); YYABORT; };\n");
    assert_contains(run_ok("yacv q.y '7; 8'"), "stop: line → NUM ;  (YYACCEPT)\n\nOutput:\n  =7");
    assert_contains(run_ok("yacv q.y '7;'"), "accept");
    assert_contains(run("yacv q.y x").err, "parse aborted by the action of line → x: \"no x\"");
    assert_contains(run_ok("yacv q.y '7; 8' -f json > q.json && yacv replay q.y q.json"),
                    "YYACCEPT");
    run_ok("yacv compare q.y '7; 8' -a lalr1,slr1 -o q.pdf");
}

static void test_steering_under_conditions(void)
{
    scratch_write("s.y", "%token NUM\n%%\nlines: | lines NUM ';' { printf(\"%d \", $2); }\n"
                         "| lines half ';' | lines error ';' { if (yychar) yyerrok; };\n"
                         "half: '/' NUM { if ($2 % 2) { yyerror(\"odd\"); YYERROR; } };\n");
    g_assert_cmpstr(run("yacv s.y '1; /2; 3;' -a lalr1").err, ==, "");
    assert_contains(run("yacv s.y '1; /5; 3;'").out, "Output:\n  1 3");
    const char *said = run("yacv s.y '1; /5; 3;' --values off").err;
    assert_contains(said, "error raised by the action of half → / NUM: \"odd\"");
    assert_contains(said, "s.y:4:50: warning: whether this steers the parser cannot be evaluated");
}

int main(int argc, char **argv)
{
    test_init(&argc, &argv);
    g_test_add_func("/values/json", json_has_the_value);
    g_test_add_func("/values/methods", every_method_gives_it);
    g_test_add_func("/values/descent", recursive_descent_draws_it);
    g_test_add_func("/values/text", the_text_report_ends_with_it);
    g_test_add_func("/values/fault", a_fault_is_a_rejection);
    g_test_add_func("/values/choice", the_choice_is_explained);
    g_test_add_func("/values/actions-that-end-the-parse", test_actions_that_end_the_parse);
    g_test_add_func("/values/steering", test_steering_under_conditions);
    return g_test_run();
}
