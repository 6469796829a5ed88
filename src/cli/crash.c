#include "cli/crash.h"

#include "base/foreign.h"
#include "cli/interrupt.h"

#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

/* GLib raises SIGTRAP when memory runs out. */
static const int SIGNALS[] = {SIGSEGV, SIGBUS, SIGFPE, SIGILL, SIGABRT, SIGTRAP};

static void say(const char *text)
{
    G_GNUC_UNUSED ssize_t written = write(STDERR_FILENO, text, strlen(text));
}

static void report_crash(int number)
{
    const char *library = foreign_library();
    say("yacv: ");
    say(library ? library : "the program");
    say(" crashed; the unfinished jobs changed no file\n");
    interrupt_after_crash(number);
    (void)raise(number);
}

/* Graphviz gives up by exit(1), which would pass for a rejected input. */
static void refuse_foreign_exit(void)
{
    if (foreign_library())
        abort();
}

void crash_handle(void)
{
    struct sigaction report = {.sa_handler = report_crash, .sa_flags = (int)SA_RESETHAND};
    for (size_t i = 0; i < G_N_ELEMENTS(SIGNALS); i++) {
        struct sigaction action;
        if (sigaction(SIGNALS[i], NULL, &action) == 0 && action.sa_handler == SIG_DFL)
            sigaction(SIGNALS[i], &report, NULL);
    }
    (void)atexit(refuse_foreign_exit);
}
