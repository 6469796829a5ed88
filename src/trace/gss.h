/* A graph-structured stack: many stacks at once, which share their tails and may share their tops.
 *
 * The trace's entries are its vertices, and an entry's `below` and `node` are those of its first
 * link. Each step works on one top. The nodes of steps, entries and links are those of the packed
 * forest; the trace has no nodes of its own. */
#pragma once

#include "trace/packed.h"

typedef int32_t LinkId;
enum { NO_LINK = -1 };

typedef struct {
    EntryId above, below;
    NodeId node; /* NO_NODE for the end marker that is shifted in order to accept */
    LinkId next; /* the one that `above` had before */
} Link;

typedef struct {
    TokenId position; /* how many tokens lie under it */
    LinkId links;     /* the latest */
} Vertex;

/* What a step did to the graph. Entries, links and nodes are numbered in order of birth. */
typedef struct {
    EntryId from;       /* the top that acted; NO_ENTRY for ACTION_PREFER */
    LinkId link;        /* that a shift or a reduction made, or found made; else NO_LINK */
    ReadingId reading;  /* that a reduction made, or found made; or that %dprec preferred */
    int32_t first_link; /* see gss_path() */
} GraphStep;

struct StackGraph {
    Vertex *vertices; /* one for each entry */
    Link *links;
    int link_count;
    GraphStep *steps; /* one for each step */
    LinkId *paths;
    bool shares_nodes; /* links with one symbol and stretch have one node, whatever they rest on */
};

void stack_graph_free(StackGraph *graph);

/* Whether every step works on the top that the one before it made, and makes a new top and node. */
bool gss_is_one_stack(const Trace *trace);

/* The links that a reduction went down, from the top; as many as its rule is long. */
static inline const LinkId *gss_path(const Trace *trace, StepId step)
{
    return trace->graph->paths + trace->graph->steps[step].first_link;
}

/* Writes the trace of a GLR parse, move by move. Entry 0 is the bottom, in state 0. Every move at
 * one token must come before those at the next. */
typedef struct GssRecorder GssRecorder;

GssRecorder *gss_recorder_new(const Grammar *grammar, const Tokens *tokens, bool shares_nodes);
void gss_recorder_free(GssRecorder *recorder);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(GssRecorder, gss_recorder_free)

/* From now on it keeps the graph alone, with no steps or readings, and cannot be finished. */
void gss_keep_graph_only(GssRecorder *recorder);

/* The trace so far. It follows later moves, but its arrays may move. */
const Trace *gss_trace(const GssRecorder *recorder);

typedef struct {
    EntryId from;
    RuleId rule; /* NO_RULE for a shift */
    /* The links to go down, from the top. NULL follows each entry's first link. */
    const LinkId *path;
    StateId state; /* to push */
    /* A top in that state and at that token, to merge with; NO_ENTRY makes a new one. */
    EntryId onto;
    Settlement settlement;
    Remark remark;
    bool accepts; /* it shifts the end marker of the added start rule */
} GraphMove;

/* Shifts or reduces, and returns the resulting top. If the symbol has been pushed on the same entry
 * at this token before, that top serves again, and its node gains a reading. */
EntryId gss_push(GssRecorder *recorder, const GraphMove *move);

/* Records that a top can go no further, while others can. */
void gss_die(GssRecorder *recorder, EntryId top, Settlement settlement);

/* Applies %dprec to the nodes that have gained a second reading since the last call, with a step
 * for each that loses one. Call it when the reductions at a token are over. */
void gss_prefer(GssRecorder *recorder);

/* Ends on ACTION_ACCEPT or ACTION_ERROR at `top`, and counts the trees. After an error the caller
 * fills in what was expected. The recorder can then only be freed. */
Trace *gss_finish(GssRecorder *recorder, ActionKind action, EntryId top, Settlement settlement);

/* Forgets the steps from `step` on, which must be the first at its token. */
void gss_rewind(GssRecorder *recorder, StepId step);
