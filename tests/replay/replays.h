/* Replays for tests. Strings are valid until the test ends. */
#pragma once

#include "replay/replay.h"

typedef struct {
    const char *grammar; /* its text */
    const char *log;
    const char *input; /* or NULL */
    int parse;
} Order;

typedef struct {
    Grammar *grammar;
    Analysis *analysis;
    Tokens *tokens;
    Trace *trace; /* NULL if it was refused */
    GError *error;
    Notes *notes;
} Replayed;

Replayed *replayed_try(Order order);

/* Fails the test if the log is refused. */
Replayed *replayed_new(Order order);
void replayed_free(Replayed *replayed);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Replayed, replayed_free)

/* Asserts that the log is refused with these words. */
void assert_log_refused(Order order, const char *words);

/* The symbols of the tree under the root, in brackets. */
const char *tree_text(const Trace *trace);

/* A word for each step: its action, or for a reduction the left side. */
const char *moves_text(const Trace *trace);

const char *trace_json(const Trace *trace);

/* Its JSON replays to a trace with the same JSON. */
void assert_round_trip(const char *grammar, const Trace *trace);

/* The first outline's name, and a line for each section. */
const char *outline_text(const Replayed *replayed);

/* Checks the floors of the picture on every step, and returns all the captions, one a line. */
const char *checked_captions(const Replayed *replayed);
