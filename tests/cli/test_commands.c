/* The commands, and the options that shape text and data. */
#include "job/options.h"
#include "support/program.h"

static void test_help_and_version(void)
{
    const char *help = run_ok("yacv calc.y --help");
    const char *manual = run_ok("cat \"$PROJECT/docs/commands.md\"");
    for (OptionId id = 0; id < OPTION_COUNT; id++) {
        g_autofree char *name = g_strdup_printf(" --%s ", option_get(id)->name);
        assert_has(help, name, option_get(id)->help != NULL, __FILE__, __LINE__);
        g_autofree char *quoted = g_strdup_printf("`--%s", option_get(id)->name);
        if (option_get(id)->help)
            assert_contains(manual, quoted);
    }
    g_auto(GStrv) lines = g_strsplit(help, "\n", -1);
    for (int i = 0; lines[i]; i++)
        g_assert_cmpint(g_utf8_strlen(lines[i], -1), <=, 80);
    assert_prints("yacv --version", "yacv " YACV_VERSION);
    assert_refused("yacv", "Usage:");
}

static void test_each_command(void)
{
    assert_prints("yacv parse expr.txt 'id * id + id' -a 'SLR(1)' -f json | jq -j "
                  "'.steps[] | .action[:1], (if .action == \"shift\" then .state else .rule end)'",
                  "s5r6r4s7s5r6r3r2s6s5r6r4r1anull");
    assert_prints("yacv tree expr.txt id -f json | jq -c '[.nodes[].symbol] | sort'",
                  "[\"E\",\"F\",\"T\",\"id\"]");
    assert_prints("yacv tokens calc.y '12+3' -f json | jq -c '[.tokens[].text]'",
                  "[\"12\",\"+\",\"3\"]");
    assert_prints("yacv sets expr.txt -f json | jq -c '.first.E | sort'", "[\"(\",\"id\"]");
    assert_prints("yacv check expr.txt -a lr1 -f json | jq -c '.algorithms | map_values(.states)'",
                  "{\"lr1\":22}");
    assert_contains(run_ok("yacv table expr.txt -f csv"), "acc");
    assert_contains(run_ok("yacv automaton expr.txt -f dot"), "digraph");
    assert_contains(run_ok("yacv expr.txt id"), "F → id");
}

static void test_inputs_that_look_like_options(void)
{
    scratch_write("signs.txt", "E -> E + T | T\nT -> - T | id | num\n");
    const char *cases[][2] = {
        {"'-1 + 2'", "-1+2"},   {"-1", "-1"},    {"'-a + b'", "-a+b"}, {"-x", "-x"},
        {"'--x + 1'", "--x+1"}, {"-- -o", "-o"}, {"-id", "-id"},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autofree char *line =
            g_strdup_printf("yacv -f json signs.txt %s | jq -j '.tokens[].text'", cases[i][0]);
        assert_prints(line, cases[i][1]);
    }
}

static void test_options_go_anywhere(void)
{
    const char *usual = run_ok("yacv tree expr.txt 'id + id' -a lr1 -f json");
    g_assert_cmpstr(run_ok("yacv --algorithm=lr1 tree --format json expr.txt 'id + id'"), ==,
                    usual);
}

static void test_input_sources(void)
{
    const char *usual = run_ok("yacv calc.y '1 + 2' -f json");
    scratch_write("sum.txt", "\xEF\xBB\xBF"
                             "1 + 2\r\n");
    g_assert_cmpstr(run_ok("yacv calc.y -i sum.txt -f json"), ==, usual);
    g_assert_cmpstr(run_ok("echo '1 + 2' | yacv calc.y --input-file - -f json"), ==, usual);
    scratch_write("list.txt", "S -> a S | ε\n");
    assert_prints("yacv list.txt '' -f json | jq .accepted", "true");
}

static void test_rejection(void)
{
    Result result = run("yacv calc.y '1 < 2 < 3' -o out.json -o out.png --size 480p");
    g_assert_cmpint(result.status, ==, 1);
    assert_contains(result.err, "<input>:1:7: ");
    g_assert_cmpstr(scratch_names(), ==, "calc.y expr.txt out.json out.png");
    assert_prints("jq .error.token out.json", "3");

    assert_prints("yacv calc.y '1 +' --expect-error -f json | jq .accepted", "false");
    assert_contains(run("yacv calc.y 1 --expect-error").err, "the input was accepted");
}

static void test_numbering_and_notation(void)
{
    assert_prints("yacv check expr.txt -f json | jq .algorithms.lalr1.states", "12");
    assert_prints("yacv check expr.txt --numbering bison -f json | jq .algorithms.lalr1.states",
                  "13");
    assert_refused("yacv check expr.txt --notation yacc", "expr.txt:");
}

static void test_lexer_options(void)
{
    assert_prints("yacv tokens calc.y '0x1F ; hex' --token 'NUM=0x[0-9A-F]+' --skip ';.*' -f json"
                  " | jq -c '[.tokens[].text]'",
                  "[\"0x1F\"]");
    scratch_write("roman.l", "%%\n[IVX]+ return NUM;\n\"plus\" return '+';\n\" \" ;\n");
    assert_prints("yacv tokens calc.y 'IV plus X' -l roman.l -f json | jq -c '[.tokens[].symbol]'",
                  "[\"NUM\",\"+\",\"NUM\"]");
}

static void test_blank(void)
{
    assert_lacks(run_ok("yacv table expr.txt --blank -f csv"), "acc");
    run_ok("yacv expr.txt id --blank -o exercise.tex");
    assert_contains(scratch_read("exercise.tex"), "tabular");
    assert_lacks(scratch_read("exercise.tex"), "reduce");
}

static void test_notes(void)
{
    assert_contains(run("yacv expr.txt table").err, "a command goes before the grammar");
    assert_contains(run("yacv sets expr.txt --panels tree").err,
                    "'panels' has no effect on 'sets'");
    assert_contains(run("yacv expr.txt id --frames -o a.pdf").err,
                    "'frames' has no effect on these");
    assert_contains(run("yacv expr.txt id").err, "LALR(1)");
    g_assert_cmpstr(run("yacv expr.txt id --quiet --speed 2").err, ==, "");
    assert_contains(run("yacv expr.txt 'id +' -q").err, "<input>:1:5: ");
    assert_contains(run("yacv calc.y expr.txt").err, "-i reads the file");
}

static void test_locales(void)
{
    scratch_write("грамматика.txt", "Сумма -> Сумма плюс 数 | 数\n");
    run_ok("localedef -i de_DE -f ISO-8859-1 ./de_DE");
    const char *locales[] = {"LC_ALL=C", "LOCPATH=. LC_ALL=de_DE"};
    for (size_t i = 0; i < G_N_ELEMENTS(locales); i++) {
        g_autofree char *line = g_strdup_printf(
            "%s yacv грамматика.txt '数 плюс 数' --title Größe --hold 0.25 --speed 1.5 -o é%zu.svg "
            "-o é%zu.srt -f json | jq -j '.tokens[].text'",
            locales[i], i, i);
        assert_prints(line, "数плюс数");
    }
    run_ok("cmp é0.svg é1.svg && cmp é0.srt é1.srt && grep -q Größe é0.svg");
    assert_refused("LC_ALL=C yacv нет.y 1", "нет.y: cannot read it");
}

static void test_recovery_and_descent(void)
{
    Result result = run("yacv expr-ll1 ') id * + id' -a ll1 --recover -f json");
    g_assert_cmpint(result.status, ==, 1);
    assert_contains(result.err, "<input>:1:1: syntax error");
    assert_contains(result.err, "<input>:1:8: syntax error");
    assert_contains(result.out, "\"recovered\": true");
    assert_lacks(run("yacv recovery 'a = = 1 ;' --recover=false").out, "pop");
    assert_refused("yacv expr id -a slr --recover", "panic mode needs -a ll1");

    assert_contains(run_ok("yacv backtrack 'c a b d' -a rd"), "backtrack to A");
    assert_refused("yacv table backtrack -a rd", "no table or automaton of its own");
    assert_refused("yacv expr id --panels procedures -o a.png", "needs -a rd");
}

static void test_steps_of_a_tree(void)
{
    g_assert_cmpstr(run("yacv tree calc.y 1+2 -a lr1 --steps 2-3 -o t.pdf").err, ==, "");
    assert_prints("pdfinfo t.pdf | awk '/^Pages/ {print $2}'", "2");
}

static void test_verdict(void)
{
    assert_prints("yacv calc.y '1 + 2' --verdict", "accepted");
    assert_prints("yacv calc.y '1 + 2' --verdict -o t.json && jq .accepted t.json",
                  "accepted\ntrue");
    Result rejected = run("yacv calc.y '1 +' --verdict");
    g_assert_cmpint(rejected.status, ==, 1);
    g_assert_cmpstr(rejected.out, ==, "rejected\n");
    assert_contains(rejected.err, "<input>:1:4: ");
    assert_prints("yacv calc.y '1 +' --verdict --expect-error -q", "rejected");
    assert_refused("yacv sets calc.y --verdict", "'sets' has no verdict");
    assert_refused("yacv calc.y 1 --verdict -f json", "prints one word");
}

int main(int argc, char **argv)
{
    test_init(&argc, &argv);
    g_test_add_func("/commands/help-and-version", test_help_and_version);
    g_test_add_func("/commands/each", test_each_command);
    g_test_add_func("/commands/inputs-like-options", test_inputs_that_look_like_options);
    g_test_add_func("/commands/options-anywhere", test_options_go_anywhere);
    g_test_add_func("/commands/input-sources", test_input_sources);
    g_test_add_func("/commands/rejection", test_rejection);
    g_test_add_func("/commands/numbering-and-notation", test_numbering_and_notation);
    g_test_add_func("/commands/lexer-options", test_lexer_options);
    g_test_add_func("/commands/recovery-and-descent", test_recovery_and_descent);
    g_test_add_func("/commands/blank", test_blank);
    g_test_add_func("/commands/notes", test_notes);
    g_test_add_func("/commands/steps-of-a-tree", test_steps_of_a_tree);
    g_test_add_func("/commands/verdict", test_verdict);
    g_test_add_func("/commands/locales", test_locales);
    return g_test_run();
}
