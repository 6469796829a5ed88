#include "support/program.h"

static void copy_squares(void)
{
    scratch_write("s.student", project_text("tests/cases/squares.student"));
}

static void input_comes_from_anywhere(void)
{
    copy_squares();
    scratch_write("in.txt", "\xEF\xBB\xBF"
                            "4\r\n");
    Result piped = run("echo 4 | yacv compile s.student");
    g_assert_cmpstr(piped.out, ==, "sum: 14\n");
    g_assert_cmpstr(piped.err, ==, "");
    assert_prints("yacv compile s.student --stage run -i - < in.txt", "sum: 14");
    assert_prints("yacv compile s.student -i in.txt", "sum: 14");
    assert_prints("yacv s.student 3", "odd sum: 5");
    assert_refused("yacv compile s.student -i missing.txt", "missing.txt");
    assert_refused("yacv compile", "a STUDENT program is missing");
}

/* The pipe never ends, so a yacv that read more than the program asks for would wait for ever. */
static void input_is_read_on_demand(void)
{
    scratch_write("quiet.student", "void main() { print(1); }");
    scratch_write("ask.student", "void main() { print(\"n?\\n\"); int n; read(n); print(n); }");
    run_ok("mkfifo pipe && exec 3<>pipe && yacv compile quiet.student --stage run -o q.srt <&3");
    assert_prints(
        "exec 3<>pipe && yacv compile ask.student <&3 | { read prompt; echo 7 >&3; cat; }", "7");
}

static void stages_print_their_work(void)
{
    copy_squares();
    assert_contains(run_ok("yacv compile s.student --stage tokens"), "] : ]\nid : squares\n");
    assert_contains(run_ok("yacv compile s.student --stage parse"), "program → definition program");
    assert_contains(run_ok("yacv compile s.student --stage ast"), "├─ int square()\n│  ├─ int n\n");
    assert_contains(run_ok("yacv compile s.student --stage ast -f xml"), "kind=\"While\"");
    assert_contains(run_ok("yacv compile s.student --stage symbols -f csv"),
                    "square(),n,parameter,int,0,4");
    assert_contains(run_ok("yacv compile s.student --stage symbols -f json"),
                    "\"label\": \"==\", \"type\": \"bool\", \"line\": 18");
    assert_contains(run_ok("yacv compile s.student --stage code"),
                    "square:\n   5  ILOAD       0          ; line 5: n\n");
    assert_contains(run_ok("yacv compile s.student --stage code -f json"),
                    "{\"address\": 32, \"opcode\": \"CALL\", \"operand\": 5, \"name\": \"square\"");
    assert_contains(run_ok("yacv compile s.student 4 -f json"),
                    "\"output\": \"sum: 14\\n\",\n \"steps\": 168");
    assert_refused("yacv compile s.student --stage code -f xml", "has no xml form");
    assert_refused("yacv compile s.student --stage cod", "did you mean 'code'?");
}

static void errors_exit_with_one(void)
{
    const char *cases[][3] = {
        {"print(1 @ 2);", "", "p.student:1:23: no token"},
        {"print(1)", "", "p.student:1:24: syntax error"},
        {"print(n);", "", "p.student:1:21: 'n' is not declared"},
        {"print(1); print(1 / 0);", "1", "p.student:1:31: division by zero"},
        {"while (true) { }", "", "limit of 1000 steps"},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autofree char *text = g_strdup_printf("void main() { %s }", cases[i][0]);
        scratch_write("p.student", text);
        Result result = run("yacv compile p.student --max-steps 1000 -f text -o p.json");
        g_assert_cmpint(result.status, ==, 1);
        g_assert_cmpstr(result.out, ==, cases[i][1]);
        assert_contains(result.err, cases[i][2]);
        assert_contains(scratch_read("p.json"), "\"error\": {\"stage\": ");
    }
    run_ok("yacv compile p.student --max-steps 1000 --expect-error");
}

static void job_files_compile(void)
{
    copy_squares();
    scratch_write(
        "job.yml",
        "defaults: {program: s.student}\n"
        "jobs:\n"
        "  - {stage: code, output: code.txt}\n"
        "  - {command: compile, input: 4, steps: 1, size: 480p, output: [a.txt, a.png]}\n");
    g_assert_cmpstr(run("yacv job.yml").err, ==, "");
    assert_contains(scratch_read("code.txt"), "IALOAD");
    g_assert_cmpstr(scratch_read("a.txt"), ==, "sum: 14\n");
    assert_contains(scratch_names(), "a.png");
    scratch_write("bad.yml", "command: compile\ngrammar: s.student\n");
    assert_refused("yacv bad.yml", "this job needs a 'program'");
}

int main(int argc, char **argv)
{
    test_init(&argc, &argv);
    g_test_add_func("/compile/input", input_comes_from_anywhere);
    g_test_add_func("/compile/on-demand", input_is_read_on_demand);
    g_test_add_func("/compile/stages", stages_print_their_work);
    g_test_add_func("/compile/errors", errors_exit_with_one);
    g_test_add_func("/compile/job-files", job_files_compile);
    return g_test_run();
}
