/* What a trace knows because it was read from a parser's log. */
#pragma once

#include "analysis/analysis.h"
#include "trace/trace.h"

/* How much of yacv's own analysis may be shown beside a log without contradicting it. */
typedef enum {
    FIT_NOTHING,
    FIT_ITEMS, /* each logged state stands for one of ours, under whatever number */
    FIT_TABLE, /* the states have our numbers, and every move is the one in our table */
} Fit;

struct TraceLog {
    char *parser;      /* its name, or NULL if the log gives none */
    bool names_method; /* else the trace's method tells only the shape of the parse */
    Fit fit;
    const Analysis *analysis; /* that the fit is with; it must outlive the trace */
    StateId *own_states;      /* for each entry, our state after the same symbols, or NO_STATE */
    const char **values; /* for each node, as the log wrote it, or NULL; NULL if none has one */
    GStringChunk *texts; /* holds the values */
};

/* Whether the table of the trace's method accounts for its steps. */
static inline bool trace_follows_table(const Trace *trace)
{
    return !trace->log || trace->log->fit == FIT_TABLE;
}

/* Whether it is the work of a parser other than yacv's own. */
static inline bool trace_is_foreign(const Trace *trace)
{
    return trace->log && (trace->log->parser || trace->log->fit != FIT_TABLE);
}
