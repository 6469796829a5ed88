/* The program as a process: signals, pipes, terminals and --watch. */
#include "support/program.h"

#include <fcntl.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

/* Far more video than any test waits for. */
#define LONG_JOB "exec yacv calc.y \"$(seq -s + 300)\" --size 720p -o out.json -o out.mp4"

static void stop(GSubprocess *process, int signal_number)
{
    g_subprocess_send_signal(process, signal_number);
    g_assert_true(g_subprocess_wait(process, NULL, NULL));
    g_assert_true(g_subprocess_get_if_signaled(process));
    g_assert_cmpint(g_subprocess_get_term_sig(process), ==, signal_number);
}

/* Returns all that came up to the words. */
static const char *read_until(GSubprocess *process, const char *words)
{
    GString *text = g_string_new(NULL);
    char byte = 0;
    while (!g_str_has_suffix(text->str, words)) {
        if (g_input_stream_read(g_subprocess_get_stderr_pipe(process), &byte, 1, NULL, NULL) != 1)
            g_error("no \"%s\" in:\n%s", words, text->str);
        g_string_append_c(text, byte);
    }
    char *result = g_string_free(text, FALSE);
    g_test_queue_free(result);
    return result;
}

static void await_partial_file(void)
{
    while (!*run("find . -path './.yacv-partial-*' -type f -size +0").out)
        g_usleep(10000);
}

static void test_signal(const void *data)
{
    scratch_write("out.mp4", "an older video");
    g_autoptr(GSubprocess) process = start(LONG_JOB, -1);
    assert_contains(read_until(process, "--collapse-units\n"), "minutes of video");
    await_partial_file();
    stop(process, GPOINTER_TO_INT(data));
    g_assert_cmpstr(scratch_names(), ==, "calc.y expr.txt out.mp4");
    g_assert_cmpstr(scratch_read("out.mp4"), ==, "an older video");
}

/* The second job cannot finish, since nothing reads its pipe. */
static void test_interrupt_in_a_list(void)
{
    run_ok("mkfifo pipe.csv");
    scratch_write("jobs.yml", "grammar: calc.y\n"
                              "jobs: [{input: '1', output: first.csv},\n"
                              "       {input: '2', output: [second.csv, pipe.csv]},\n"
                              "       {input: '3', output: new/last.csv, make-folders: true}]");
    g_autoptr(GSubprocess) process = start("exec yacv jobs.yml", -1);
    while (!strstr(scratch_names(), "first.csv"))
        g_usleep(10000);
    await_partial_file();
    stop(process, SIGINT);
    g_assert_cmpstr(scratch_names(), ==, "calc.y expr.txt first.csv jobs.yml pipe.csv");
}

static void test_kill(void)
{
    scratch_write("out.mp4", "an older video");
    g_autoptr(GSubprocess) process = start(LONG_JOB, -1);
    await_partial_file();
    run_ok("yacv calc.y 1 -o other.csv");
    assert_contains(scratch_names(), ".yacv-partial-");

    stop(process, SIGKILL);
    run_ok("yacv calc.y 1 -o other.csv");
    g_assert_cmpstr(scratch_names(), ==, "calc.y expr.txt other.csv out.mp4");
    g_assert_cmpstr(scratch_read("out.mp4"), ==, "an older video");
}

/* The first job takes longest, so the others are done before their turn. */
static void test_list_keeps_its_order(void)
{
    scratch_write("jobs.yml", "grammar: calc.y\n"
                              "jobs: [{input: '1 + + 2', format: csv, output: [a.pdf, a.html]},\n"
                              "       {input: '3 3', format: json, output: b.svg},\n"
                              "       {command: sets}]");
    Result together = run("yacv jobs.yml");
    g_assert_cmpint(together.status, ==, 1);
    Result alone = run("yacv calc.y '1 + + 2' -f csv -o c.pdf -o c.html;"
                       "yacv calc.y '3 3' -f json -o d.svg; yacv sets calc.y");
    g_assert_cmpstr(together.out, ==, alone.out);
    g_assert_true(
        g_regex_match_simple("jobs.yml:2>.*jobs.yml:3>", together.err, G_REGEX_DOTALL, 0));
    run_ok("cmp a.pdf c.pdf && cmp a.html c.html && cmp b.svg d.svg");
}

static void test_list_stops_at_a_failure(void)
{
    scratch_write("jobs.yml", "grammar: calc.y\n"
                              "jobs: [{input: '1 + 2', output: 'a%d.svg', steps: 1},\n"
                              "       {command: table, output: a1.svg},\n"
                              "       {input: '1 1', format: csv, output: new/b.csv,\n"
                              "        make-folders: true}]");
    Result result = run("yacv jobs.yml");
    g_assert_cmpint(result.status, ==, 2);
    assert_contains(result.err, "a1.svg: two outputs have this name");
    assert_lacks(result.err, "unexpected");
    g_assert_cmpstr(result.out, ==, "");
    g_assert_cmpstr(scratch_names(), ==, "a1.svg calc.y expr.txt jobs.yml");
}

static void test_progress_on_a_terminal(void)
{
    int screen = posix_openpt(O_RDWR | O_NOCTTY);
    g_assert_true(screen >= 0 && grantpt(screen) == 0 && unlockpt(screen) == 0);
    g_autoptr(GSubprocess) process =
        start("export TERM=xterm; " LONG_JOB, open(ptsname(screen), O_WRONLY | O_NOCTTY));
    g_autoptr(GString) shown = g_string_new(NULL);
    for (char byte = 0; !g_str_has_suffix(shown->str, "%\033[K") && !strstr(shown->str, " left");) {
        g_assert_cmpint(read(screen, &byte, 1), ==, 1);
        g_string_append_c(shown, byte);
    }
    assert_contains(shown->str, "\r[");
    stop(process, SIGTERM);
    close(screen);
}

static void test_no_progress_elsewhere(void)
{
    g_assert_cmpstr(run("yacv calc.y '1 + 2' -a lalr1 -o out.mp4").err, ==, "");
}

static void test_closed_pipe(void)
{
    Result result = run("yacv calc.y \"$(seq -s + 3000)\" -q -f json -o out.csv | head -c 1");
    g_assert_cmpint(result.status, ==, 0);
    g_assert_cmpstr(result.out, ==, "{");
    g_assert_cmpstr(result.err, ==, "");
    assert_contains(scratch_read("out.csv"), "accept");
}

static void test_no_room(void)
{
    scratch_write("jobs.yml",
                  "[{command: sets, grammar: calc.y}, {command: table, grammar: calc.y}]");
    assert_refused("yacv jobs.yml >&-", "standard output: Bad file descriptor");
    assert_refused("yacv calc.y 1 -f json -o out.csv >/dev/full", "No space left");
    assert_refused("ulimit -f 1; yacv calc.y \"$(seq -s + 99)\" -o out.json", "File too large");
    const char *outputs[] = {"calc.y 1+2 -o a.html", "tree calc.y 1+2+3+4+5 -o a.xml",
                             "calc.y 1 --size 120x120 -o a.pptx", "calc.y 1 -o a.svg",
                             "calc.y 1 -o a.tex"};
    for (size_t i = 0; i < G_N_ELEMENTS(outputs); i++) {
        g_autofree char *command = g_strconcat("ulimit -f 1; yacv ", outputs[i], NULL);
        assert_refused(command, "File too large");
    }
}

/* Runs yacv with a function of a library replaced. */
static Result run_broken(const char *function, const char *body, const char *arguments)
{
    g_autofree char *command = g_strdup_printf(
        "echo '#include <stdlib.h>\nint %s(void) { %s; }' | cc -shared -fPIC -xc - -o fake.so && "
        "ulimit -c 0 && ASAN_OPTIONS=verify_asan_link_order=0 LD_PRELOAD=./fake.so yacv %s; exit "
        "$?",
        function, body, arguments);
    return run(command);
}

static void test_broken_library(void)
{
    const char *figure = "automaton calc.y -o out.pdf";
    const char *video = "calc.y 1 --size 120x120 -o out.pdf -o out.gif";
    const struct {
        const char *function, *body, *arguments;
        int status;
        const char *words;
    } cases[] = {
        {"gvLayout", "return -1", figure, 2, "Graphviz could not lay out"},
        {"gvLayout", "exit(1)", figure, 128 + SIGABRT, "Graphviz crashed"},
        {"av_frame_ref", "return -22", video, 2, "cannot encode GIF"},
        {"pwrite64", "abort()", video, 128 + SIGABRT, "FFmpeg crashed"},
        {"dlopen", "return 0", video, 2, "cannot load FFmpeg's libavformat"},
        {"cairo_status", "return 1", "calc.y 1 --size 120x120 -o a.png", 2, "Cairo could not draw"},
    };
    scratch_write("out.pdf", "older");
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        Result result = run_broken(cases[i].function, cases[i].body, cases[i].arguments);
        assert_contains(result.err, cases[i].words);
        g_assert_cmpint(result.status, ==, cases[i].status);
        g_assert_cmpstr(scratch_names(), ==, "calc.y expr.txt fake.so out.pdf");
        g_assert_cmpstr(scratch_read("out.pdf"), ==, "older");
    }
}

static void test_watch(void)
{
    scratch_write("g.txt", "S -> a\n");
    scratch_write("job.yml", "{command: sets, grammar: g.txt, output: one.json}");
    g_autoptr(GSubprocess) process = start("exec yacv job.yml --watch", -1);
    read_until(process, "watching");
    assert_prints("jq -c .first.S one.json", "[\"a\"]");

    run_ok("echo 'S -> b' >new && mv new g.txt");
    read_until(process, "watching");
    assert_prints("jq -c .first.S one.json", "[\"b\"]");

    run_ok("rm g.txt");
    assert_contains(read_until(process, "watching"), "g.txt: cannot read it");
    scratch_write("g.txt", "S -> c\n");
    read_until(process, "watching");
    assert_prints("jq -c .first.S one.json", "[\"c\"]");

    scratch_write("job.yml", "{command: sets, gramar: expr.txt}");
    assert_contains(read_until(process, "watching"), "did you mean 'grammar'?");
    scratch_write("job.yml", "{command: sets, grammar: expr.txt, output: two.json}");
    read_until(process, "watching");
    assert_prints("jq -c '.first | keys' two.json", "[\"E\",\"F\",\"T\"]");
    stop(process, SIGINT);
}

int main(int argc, char **argv)
{
    /* A test that a shell started in the background would pass on an ignored SIGINT. */
    (void)signal(SIGINT, SIG_DFL);
    test_init(&argc, &argv);
    g_test_add_data_func("/process/interrupt", GINT_TO_POINTER(SIGINT), test_signal);
    g_test_add_data_func("/process/terminate", GINT_TO_POINTER(SIGTERM), test_signal);
    g_test_add_func("/process/interrupt-in-a-list", test_interrupt_in_a_list);
    g_test_add_func("/process/kill", test_kill);
    g_test_add_func("/process/list-keeps-its-order", test_list_keeps_its_order);
    g_test_add_func("/process/list-stops-at-a-failure", test_list_stops_at_a_failure);
    g_test_add_func("/process/progress-on-a-terminal", test_progress_on_a_terminal);
    g_test_add_func("/process/no-progress-elsewhere", test_no_progress_elsewhere);
    g_test_add_func("/process/closed-pipe", test_closed_pipe);
    g_test_add_func("/process/no-room", test_no_room);
    g_test_add_func("/process/broken-library", test_broken_library);
    g_test_add_func("/process/watch", test_watch);
    return g_test_run();
}
