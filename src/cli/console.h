/* What the user reads on standard error: messages, and on a terminal a progress bar. */
#pragma once

#include "base/diagnostic.h"

typedef struct {
    bool quiet;
    bool is_terminal;
    GHashTable *said; /* jobs that share a grammar would repeat its warnings */

    gint64 bar_started;       /* in microseconds */
    _Atomic gint64 bar_drawn; /* 0 if no bar is on the screen */
} Console;

void console_init(Console *console);
void console_finish(Console *console);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Console, console_finish)

/* Prints even when quiet, but each message only once. */
void console_say(Console *console, const char *message);
void console_error(Console *console, const GError *error);

/* Prints the notes and empties the array. */
void console_notes(Console *console, Notes *notes);

void console_start_progress(Console *console);
void console_progress(Console *console, double done);
void console_end_progress(Console *console);

/* A reader that went away, as `head` does, is no failure. */
bool flush_standard_output(GError **error);
