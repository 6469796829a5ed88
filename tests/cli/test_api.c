/* The shared library, through its public header alone. */
#include "support/commands.h"
#include "support/files.h"

#include <locale.h>
#include <stdlib.h>
#include <string.h>
#include <yacv/yacv.h>

static YacvGrammar *load_calc(void)
{
    YacvGrammar *grammar = yacv_grammar_load(project_file("tests/cases/calc.y"),
                                             (const char *[]){"numbering", "dragon", NULL}, NULL);
    g_assert_nonnull(grammar);
    g_test_queue_destroy((GDestroyNotify)yacv_grammar_free, grammar);
    return grammar;
}

static YacvParse *parse_calc(const char *input)
{
    YacvParse *parse = yacv_parse(load_calc(), input, NULL, NULL);
    g_assert_nonnull(parse);
    g_test_queue_destroy((GDestroyNotify)yacv_parse_free, parse);
    return parse;
}

static void test_trace(void)
{
    YacvParse *parse = parse_calc("10 * 2");
    g_assert_null(yacv_parse_rejection(parse));
    g_autoptr(GString) actions = g_string_new(NULL);
    for (int i = 0; i < yacv_parse_step_count(parse); i++)
        g_string_append_printf(actions, "%s ", yacv_parse_step(parse, i).action);
    g_assert_cmpstr(actions->str, ==, "shift reduce shift shift reduce reduce accept ");
    g_assert_cmpint(yacv_parse_step(parse, 5).rule, ==, 4);
    g_assert_cmpint(yacv_parse_step(parse, 5).node, ==, yacv_parse_root(parse));

    YacvNode root = yacv_parse_node(parse, yacv_parse_root(parse));
    g_assert_cmpstr(root.symbol, ==, "expr");
    g_assert_cmpint(root.child_count, ==, 3);
    YacvNode left = yacv_parse_node(parse, root.children[0]);
    YacvToken number = yacv_parse_token(parse, yacv_parse_node(parse, left.children[0]).token);
    g_assert_cmpstr(number.symbol, ==, "NUM");
    g_assert_cmpmem(number.text, number.length, "10", 2);

    g_assert_null(yacv_parse_step(parse, 7).action);
    g_assert_null(yacv_parse_node(parse, -1).symbol);
    g_assert_null(yacv_parse_token(parse, 4).symbol);
}

static void test_render(void)
{
    YacvParse *parse = parse_calc("1 + 2");
    const char *path = scratch_file("step.png");
    g_assert_true(yacv_render(parse, path, (const char *[]){"size", "256x128", NULL}, NULL));
    const char *png = text_in(path);
    g_assert_cmpmem(png + 12, 12, "IHDR\0\0\1\0\0\0\0\x80", 12);

    path = scratch_file("tree.tex");
    g_assert_true(yacv_render(parse, path, (const char *[]){"command", "tree", NULL}, NULL));
    const char *tex = text_in(path);
    assert_contains(tex, "\\begin{forest}");
}

static void assert_message(char *error, const char *words)
{
    assert_contains(error, words);
    free(error);
}

static void test_failures(void)
{
    char *error = NULL;
    g_assert_null(yacv_grammar_load(scratch_file("nope.y"), NULL, &error));
    assert_message(error, "nope.y: cannot read it");
    g_assert_null(yacv_parse(load_calc(), "1 @", NULL, &error));
    assert_message(error, "<input>:1:3: ");
    g_assert_null(yacv_parse(load_calc(), "1", (const char *[]){"method", "lr1", NULL}, &error));
    assert_message(error, "unknown option 'method'");

    YacvParse *rejected = parse_calc("1 +");
    g_assert_true(g_str_has_prefix(yacv_parse_rejection(rejected), "<input>:1:4: "));
    g_assert_false(yacv_render(rejected, scratch_file("no/out.png"), NULL, &error));
    assert_message(error, "its folder does not exist");
    g_assert_false(yacv_render(rejected, scratch_file("out.png"),
                               (const char *[]){"algorithm", "ll1", NULL}, &error));
    assert_message(error, "'algorithm' is an option of yacv_parse()");
}

static void test_render_other_commands(void)
{
    YacvParse *parse = parse_calc("(1 + 2)");
    const char *path = scratch_file("out.txt");
    const char *cases[][2] = {{"check", "LALR(1)"}, {"transform", "expr'"}, {"table", "acc"}};
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        const char *options[] = {"command", cases[i][0], NULL};
        g_assert_true(yacv_render(parse, path, options, NULL));
        assert_contains(text_in(path), cases[i][1]);
    }
    const char *abstract[] = {"command", "tree", "ast", "true", NULL};
    g_assert_true(yacv_render(parse, path, abstract, NULL));
    g_assert_null(strchr(text_in(path), '('));

    char *error = NULL;
    g_assert_false(yacv_render(parse, path, (const char *[]){"command", "replay", NULL}, &error));
    assert_message(error, "needs a 'log'");
    g_assert_false(yacv_render(parse, path, (const char *[]){"nth", "2", NULL}, &error));
    assert_message(error, "'nth' is an option of yacv_parse()");
}

static void test_run(void)
{
    const char *path = scratch_file("out.txt");
    const char *program[] = {
        "program", project_file("examples/factorial.student"), "input", "5", "output", path, NULL};
    g_assert_cmpint(yacv_run(program, NULL), ==, YACV_DONE);
    assert_contains(text_in(path), "120");

    char *message = NULL;
    const char *rejected[] = {"grammar", "calc", "input", "1 +", "output", path, NULL};
    g_assert_cmpint(yacv_run(rejected, &message), ==, YACV_REJECTED);
    assert_message(message, "<input>:1:4: ");
    assert_contains(text_in(path), "shift");

    g_assert_cmpint(yacv_run((const char *[]){"grammar", "calc", NULL}, &message), ==, YACV_FAILED);
    assert_message(message, "needs either an 'input'");
    const char *onto_input[] = {"grammar", "calc", "input-file", path, "output", path, NULL};
    g_assert_cmpint(yacv_run(onto_input, &message), ==, YACV_FAILED);
    assert_message(message, "one of the inputs");
}

static void render_in_locale(const char *locale, const char *folder)
{
    g_assert_nonnull(setlocale(LC_ALL, locale));
    const char *jobs[][2] = {
        {"automaton", "a.svg"}, {"parse", "b.html"}, {"parse", "c.webm"}, {"parse", "d%d.png"}};
    for (size_t i = 0; i < G_N_ELEMENTS(jobs); i++) {
        g_autofree char *path = g_build_filename(scratch_file(folder), jobs[i][1], NULL);
        const char *options[] = {"command",      jobs[i][0], "grammar", "expr", "input",
                                 "id",           "size",     "214x120", "fps",  "4",
                                 "make-folders", "true",     "output",  path,   NULL};
        g_assert_cmpint(yacv_run(options, NULL), ==, YACV_DONE);
    }
    g_assert_cmpstr(localeconv()->decimal_point, ==, g_str_equal(locale, "C") ? "." : ",");
}

/* Turkish has a decimal comma, and its own lower case of I. */
static void test_host_locale(void)
{
    run_program("localedef", "-i", "tr_TR", "-f", "ISO-8859-9", "./tr_TR");
    g_setenv("LOCPATH", scratch_file("."), TRUE);
    render_in_locale("tr_TR", "turkish");
    render_in_locale("C", "plain");
    run_program("diff", "-rq", "turkish", "plain");
}

int main(int argc, char **argv)
{
    test_init(&argc, &argv);
    g_test_add_func("/api/trace", test_trace);
    g_test_add_func("/api/render", test_render);
    g_test_add_func("/api/failures", test_failures);
    g_test_add_func("/api/render-other-commands", test_render_other_commands);
    g_test_add_func("/api/run", test_run);
    g_test_add_func("/api/host-locale", test_host_locale);
    return g_test_run();
}
