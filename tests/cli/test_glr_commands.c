/* GLR from the command line. */
#include "support/program.h"

#define CXX_TYPES "/usr/share/doc/bison/examples/c/glr/c++-types.y"
#define CXX_JOB CXX_TYPES " 'T (x) = y + z;' --token 'TYPENAME=[A-Z]\\w*'"

static void test_bisons_example(void)
{
    if (!g_file_test(CXX_TYPES, G_FILE_TEST_EXISTS)) {
        g_test_skip("Bison's examples are not installed");
        return;
    }
    Result parse = run("yacv " CXX_JOB " -f json");
    assert_contains(parse.err, "using GLR, as %glr-parser asks");
    assert_contains(parse.out, "\"trees\": 2,");
    const char *cast = run_ok("yacv tree " CXX_JOB);
    assert_lacks(cast, "declarator");
    assert_contains(cast, "Number 1 of 2 trees");
    assert_contains(run_ok("yacv tree " CXX_JOB " --nth 2"), "declarator");
    run_ok("yacv " CXX_JOB " -o both.srt");
    assert_contains(scratch_read("both.srt"), "stmt_merge");
    assert_contains(scratch_read("both.srt"), "The input has two parse trees");
}

static void test_default_method(void)
{
    scratch_write("odd.txt", "S -> a S a | a\n");
    Result rescued = run("yacv odd.txt 'a a a' -f json");
    g_assert_cmpint(rescued.status, ==, 0);
    g_assert_cmpstr(rescued.err, ==,
                    "using GLR, because LALR(1) settles a conflict in a way that would reject this "
                    "sentence\n");
    assert_contains(run_ok("yacv odd.txt a -f json"), "\"lalr1\"");
    Result even = run("yacv odd.txt 'a a' -f json");
    assert_contains(even.out, "\"lalr1\"");
    assert_lacks(even.err, "sentence");

    scratch_write("odd.y", "%%\ns: 'a' s 'a' | 'a';\n");
    Result declared = run("yacv odd.y 'a a a'");
    g_assert_cmpint(declared.status, ==, 1);
    assert_contains(declared.err, "was lost at step 3");
}

static void test_counts_and_picks(void)
{
    scratch_write("e.txt", "E -> E + E | n\n");
    assert_contains(run_ok("yacv tree e.txt -a glr -f json \"n$(printf +n%.0s $(seq 30))\""),
                    "\"trees\": 3814986502092304,");
    assert_contains(run_ok("yacv tree e.txt -a glr -f json \"n$(printf +n%.0s $(seq 31))\""),
                    "\"trees\": \"14544636039226909\",");
    assert_contains(run("yacv e.txt n+ -a glr -f json").out, "\"trees\": 0,");
    assert_contains(run("yacv tree e.txt n+n+n+n --nth 5 -o t.svg").err, "5 trees; this is tree 5");
    assert_refused("yacv tree e.txt n+n+n+n --nth 6", "there is no tree 6: the input has only 5");
    assert_refused("yacv tree e.txt n --nth 0", "nth takes a whole number from 1");
    assert_refused("yacv tree e.txt n --nth 2 -a lalr1", "LALR(1) finds one tree only");
    scratch_write("loop.txt", "S -> S | a\n");
    assert_prints("yacv tree loop.txt a --nth 3",
                  "S\n└─ S\n   └─ S\n      └─ a\n\nNumber 3 of infinitely many trees");
    assert_refused("yacv tree loop.txt a --nth 9000000000", "past the limit");
}

static void test_reports(void)
{
    scratch_write("e.txt", "E -> E + E | n\n");
    const char *steps = run_ok("yacv e.txt n+n+n -a glr -f csv");
    assert_contains(steps, "6,0 1 3 4,$ E + E,'+ n $,reduce 1: E → E + E  (splits)");
    assert_contains(steps, "11,0 1 3 4 3 4,$ E + E + E,$,reduce 1: E → E + E  (merges)");
    assert_contains(steps, "13,0 1 3 4,$ E + E,$,reduce 1: E → E + E  (ambiguous)");
    assert_contains(steps, "accept: 2 trees");
    /* Five tokens, six nodes and two readings; 3 + 4 × 3 edges to children, and 2 to readings. */
    assert_prints("yacv e.txt n+n+n -a glr -f dot | dot -Tplain | grep -c ^node", "13");
    assert_prints("yacv e.txt n+n+n -a glr -f dot | dot -Tplain | grep -c ^edge", "17");
}

static void test_other_commands(void)
{
    scratch_write("e.txt", "E -> E + E | n\n");
    assert_contains(run_ok("yacv table e.txt -a glr"), "s3/r1");
    assert_contains(run_ok("yacv check e.txt -a glr -f json"), "\"lalr1\"");
    assert_refused("yacv compare e.txt n -a lalr1,glr", "GLR has many");
    assert_refused("yacv e.txt n -a glr --recover", "GLR stops at the first error");
    assert_refused("yacv e.txt n -a glr --panels derivation -o a.png", "the panels of GLR are");
    run_ok("yacv e.txt n+n+n -a glr --panels stack,items,source -o a.pdf");
    run_ok("yacv e.txt n+n+n -a glr -o a.html");
}

static void test_recovery(void)
{
    scratch_write("r.y",
                  "%glr-parser\n%%\nlist: | list stmt;\n"
                  "stmt: a 'x' 'y' ';' | b 'x' 'z' ';' | 'k' ';' | error ';';\na: 'n'; b: 'n';\n");
    assert_contains(run("yacv r.y 'n x y; k k; k; k k;'").err,
                    "2 syntax errors; the parser recovered");
    /* On one stack, the sentence "n x z;" would count as an error. */
    assert_contains(run("yacv r.y 'k k; k; n x z;'").err, "GLR does not recover");
    assert_contains(run("yacv r.y 'n x z; k k;'").err, "GLR does not recover");
}

int main(int argc, char **argv)
{
    test_init(&argc, &argv);
    g_test_add_func("/glr-commands/bisons-example", test_bisons_example);
    g_test_add_func("/glr-commands/default-method", test_default_method);
    g_test_add_func("/glr-commands/counts-and-picks", test_counts_and_picks);
    g_test_add_func("/glr-commands/reports", test_reports);
    g_test_add_func("/glr-commands/other-commands", test_other_commands);
    g_test_add_func("/glr-commands/recovery", test_recovery);
    return g_test_run();
}
