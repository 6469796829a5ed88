#include "support/program.h"

#include <string.h>

static const char *scratch_folder(void)
{
    if (!g_file_test(scratch_file("calc.y"), G_FILE_TEST_EXISTS)) {
        scratch_write("calc.y", project_text("tests/cases/calc.y"));
        scratch_write("expr.txt", "E -> E + T | T\nT -> T * F | F\nF -> ( E ) | id\n");
    }
    return scratch_file(".");
}

GSubprocess *start(const char *command_line, int terminal)
{
    g_autoptr(GSubprocessLauncher) launcher = g_subprocess_launcher_new(
        G_SUBPROCESS_FLAGS_STDOUT_PIPE | (terminal < 0 ? G_SUBPROCESS_FLAGS_STDERR_PIPE : 0));
    if (terminal >= 0)
        g_subprocess_launcher_take_stderr_fd(launcher, terminal);
    g_autofree char *path = g_strconcat(g_test_get_dir(G_TEST_BUILT), ":", g_getenv("PATH"), NULL);
    g_subprocess_launcher_setenv(launcher, "PATH", path, TRUE);
    g_subprocess_launcher_setenv(launcher, "PROJECT", g_test_get_dir(G_TEST_DIST), TRUE);
    g_subprocess_launcher_set_cwd(launcher, scratch_folder());
    g_autoptr(GError) error = NULL;
    GSubprocess *process = g_subprocess_launcher_spawn(launcher, &error, "bash", "-o", "pipefail",
                                                       "-c", command_line, NULL);
    g_assert_no_error(error);
    return process;
}

Result run(const char *command_line)
{
    g_autoptr(GSubprocess) process = start(command_line, -1);
    char *out = NULL;
    char *err = NULL;
    g_autoptr(GError) error = NULL;
    g_subprocess_communicate_utf8(process, NULL, NULL, &out, &err, &error);
    g_assert_no_error(error);

    /* A sanitizer exits with 1, as a rejection does. */
    if (!g_subprocess_get_if_exited(process) || strstr(err, "Sanitizer") ||
        strstr(err, "runtime error"))
        g_error("%s\n%s", command_line, err);
    return (Result){g_subprocess_get_exit_status(process), keep(out), keep(err)};
}

static Result run_expecting(const char *command_line, int status)
{
    Result result = run(command_line);
    if (result.status != status)
        g_error("%s\nexited with %d, not %d:\n%s", command_line, result.status, status, result.err);
    return result;
}

const char *run_ok(const char *command_line)
{
    return run_expecting(command_line, 0).out;
}

Result assert_refused(const char *command_line, const char *words)
{
    scratch_folder();
    const char *before = scratch_names();
    Result result = run_expecting(command_line, 2);
    assert_contains(result.err, words);
    g_assert_cmpstr(result.out, ==, "");
    g_assert_cmpstr(scratch_names(), ==, before);
    return result;
}
