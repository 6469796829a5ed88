/* The program never calls setlocale(): its text is UTF-8 and its numbers have a decimal point,
 * whatever the user's locale. */
#include "cli/catalogue.h"
#include "cli/completion.h"
#include "cli/console.h"
#include "cli/crash.h"
#include "cli/help.h"
#include "cli/run.h"

#include <fcntl.h>
#include <signal.h>
#include <unistd.h>

static Status report_failure(const GError *error)
{
    g_auto(Console) console;
    console_init(&console);
    console_error(&console, error);
    return STATUS_FAILED;
}

static Status run_and_watch(const Arguments *arguments)
{
    bool watching = false;
    for (;;) {
        g_autoptr(Watch) watch = watch_new();
        Status status = run_once(arguments, watch, &watching);
        if (!watching)
            return status;
        watch_wait(watch);
    }
}

static void print_wish(const Arguments *arguments, char **words)
{
    if (arguments->wish == WISH_HELP)
        help_print(stdout);
    else if (arguments->wish == WISH_MANUAL)
        help_print_manual(stdout);
    else if (arguments->wish == WISH_COMPLETION)
        completion_print(stdout, words + 1);
    else if (arguments->wish == WISH_VERSION)
        (void)puts("yacv " YACV_VERSION);
    else if (arguments->shipped)
        (void)fputs(arguments->shipped->text, stdout);
    else
        catalogue_print(stdout);
}

/* If one is closed, an output file would get its number, and with it the messages or the report.
 * Each is opened the wrong way round, so that it still cannot be used. */
static void occupy_standard_streams(void)
{
    for (int stream = STDIN_FILENO; stream <= STDERR_FILENO; stream++) {
        if (fcntl(stream, F_GETFD) < 0)
            open("/dev/null", stream == STDIN_FILENO ? O_WRONLY : O_RDONLY);
    }
}

int main(int argc, char **argv)
{
    /* A closed pipe and a quota become failed writes, which leave time to clean up. */
    (void)signal(SIGPIPE, SIG_IGN);
    (void)signal(SIGXFSZ, SIG_IGN);
    crash_handle();
    occupy_standard_streams();

    if (argc < 2) {
        help_print_usage(stderr);
        return STATUS_FAILED;
    }
    g_auto(Arguments) arguments = {0};
    g_autoptr(GError) error = NULL;
    if (!arguments_read(&arguments, argv + 1, &error))
        return (int)report_failure(error);
    if (arguments.wish == WISH_RUN)
        return (int)run_and_watch(&arguments);
    print_wish(&arguments, argv + 1);
    return (int)(flush_standard_output(&error) ? STATUS_DONE : report_failure(error));
}
