#include "cli/console.h"

#include "base/writing.h"

#include <errno.h>
#include <stdio.h>
#include <sys/ioctl.h>
#include <unistd.h>

/* In microseconds. Work that ends before the first redraw shows no bar. */
enum { REDRAW_INTERVAL = 100000, ESTIMATE_DELAY = 1000000 };

/* In cells. A line that wrapped could not be drawn over. */
enum { WIDEST_BAR = 40, ROOM_FOR_FIGURES = 24 };

static const char ERASE_REST_OF_LINE[] = "\033[K";

void console_init(Console *console)
{
    *console = (Console){
        .is_terminal = isatty(STDERR_FILENO) && g_strcmp0(g_getenv("TERM"), "dumb") != 0,
        .said = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL),
    };
}

void console_finish(Console *console)
{
    g_hash_table_unref(console->said);
}

/* Messages quote the user's files and arguments, which must not steer the terminal. */
static char *without_controls(const char *message)
{
    g_autofree char *valid = g_utf8_make_valid(message, -1);
    GString *text = g_string_new(NULL);
    for (const char *at = valid; *at; at = g_utf8_next_char(at)) {
        gunichar character = g_utf8_get_char(at);
        bool is_safe = character == '\n' || character == '\t' || !g_unichar_iscntrl(character);
        g_string_append_unichar(text, is_safe ? character : 0xFFFD);
    }
    return g_string_free(text, FALSE);
}

void console_say(Console *console, const char *message)
{
    g_autofree char *text = without_controls(message);
    if (g_hash_table_add(console->said, g_strdup(text)))
        (void)fprintf(stderr, "%s\n", text);
}

void console_error(Console *console, const GError *error)
{
    bool is_located = g_error_matches(error, YACV_ERROR, FAILURE_LOCATED);
    g_autofree char *message = g_strconcat(is_located ? "" : "yacv: ", error->message, NULL);
    console_say(console, message);
}

void console_notes(Console *console, Notes *notes)
{
    for (guint i = 0; i < notes->len && !console->quiet; i++)
        console_say(console, notes->pdata[i]);
    g_ptr_array_set_size(notes, 0);
}

void console_start_progress(Console *console)
{
    console->bar_started = g_get_monotonic_time();
}

static int bar_width(void)
{
    struct winsize window;
    if (ioctl(STDERR_FILENO, TIOCGWINSZ, &window) != 0 || window.ws_col == 0)
        return WIDEST_BAR;
    return CLAMP(window.ws_col - ROOM_FOR_FIGURES, 0, WIDEST_BAR);
}

void console_progress(Console *console, double done)
{
    gint64 now = g_get_monotonic_time();
    if (!console->is_terminal || console->quiet ||
        now - MAX(console->bar_drawn, console->bar_started) < REDRAW_INTERVAL)
        return;
    console->bar_drawn = now;

    g_autoptr(GString) line = g_string_new("\r[");
    int width = bar_width();
    for (int cell = 0; cell < width; cell++)
        g_string_append_c(line, cell < (int)(done * width) ? '#' : '.');
    g_string_append_printf(line, "] %3d%%", (int)(done * 100));
    gint64 spent = now - console->bar_started;
    if (spent > ESTIMATE_DELAY && done > 0.001) {
        int left = (int)((double)spent / G_USEC_PER_SEC * (1 - done) / done) + 1;
        g_string_append_printf(line, "  %d:%02d left", left / 60, left % 60);
    }
    (void)fprintf(stderr, "%s%s", line->str, ERASE_REST_OF_LINE);
}

void console_end_progress(Console *console)
{
    if (console->bar_drawn)
        (void)fprintf(stderr, "\r%s", ERASE_REST_OF_LINE);
    console->bar_drawn = 0;
}

bool flush_standard_output(GError **error)
{
    bool flushed = fflush(stdout) == 0 && !ferror(stdout);
    clearerr(stdout);
    return flushed || errno == EPIPE || fail_to_write(error, "standard output", errno);
}
