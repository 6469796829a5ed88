/* A parser's log becomes a trace. */
#pragma once

#include "analysis/analysis.h"
#include "grammar/read.h"
#include "trace/log.h"

typedef struct Replay Replay;

/* The numbers count from 1, and are 0 unless the user has asked. */
typedef struct {
    int parse;    /* among those in the log; else the first, and a note tells of any others */
    uint64_t nth; /* among the trees of an ambiguous input; else the one that the log names */
    bool has_input;
} ReplayOptions;

/* Recognises the kind of log. */
Replay *replay_open(Source *log, ReplayOptions options, GError **error);
void replay_free(Replay *replay);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Replay, replay_free)

/* How the grammar must be read for the log's rule numbers to be its own. */
ReadOptions replay_read_options(const Replay *replay, ReadOptions given);

/* The analysis that the log is compared with, of a grammar that was read so. */
Analysis *replay_analyse(const Replay *replay, const Grammar *grammar, GError **error);

/* The number of the tree to show. */
uint64_t replay_nth(const Replay *replay);

/* `scanned` holds the tokens of the input, and may lose some; it is NULL without an input. The
 * trace comes with tokens of its own, which the caller frees after it. Fails at the first line that
 * does not fit the grammar or the input. */
Trace *replay_run(const Replay *replay, const Analysis *analysis, Tokens *scanned, Tokens **tokens,
                  Notes *notes, GError **error);
