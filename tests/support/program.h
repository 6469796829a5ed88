/* Runs the real program from a shell, in the running test's scratch folder. That folder starts with
 * calc.y, and with the Dragon book's expression grammar as expr.txt. */
#pragma once

#include "support/files.h"

#include <gio/gio.h>
#include <stdbool.h>

/* The strings are valid until the test ends. */
typedef struct {
    int status;
    const char *out;
    const char *err;
} Result;

Result run(const char *command_line);

/* Asserts the exit status 0, and returns what was printed. */
const char *run_ok(const char *command_line);

/* Asserts the exit status 2, nothing on standard output, no new file and the given words. */
Result assert_refused(const char *command_line, const char *words);

/* Starts a command with `terminal` as its standard error, or with a pipe for -1. */
GSubprocess *start(const char *command_line, int terminal);

/* Runs a command and compares what it prints, without the last line break. */
#define assert_prints(command_line, expected)                                                      \
    g_assert_cmpstr(g_strchomp((char *)run_ok(command_line)), ==, expected)
