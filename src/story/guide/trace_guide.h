/* The parts of a guide that serve any story of a Trace. */
#pragma once

#include "story/guide/grammar_guide.h"
#include "trace/trace.h"

/* What is under a node, itself included. Of a packed node, its first reading counts. */
typedef struct {
    TokenId first, end;           /* equal if it has no token */
    StepId first_step, last_step; /* of those that settled its nodes; NEVER and NO_STEP if none */
    int64_t size;                 /* in nodes; 0 until it is measured */
} Subtree;

typedef struct {
    const Trace *trace;
    const Analysis *analysis; /* NULL if the trace's states and steps are not from its table */
    const Theme *theme;
    int *shown_at;     /* for each step of the trace, the story's step that shows it */
    Subtree *subtrees; /* for each node */
    int *takings;      /* for each token, the story's last step that used it up, or -1 */
    GHashTable *uses;  /* from a rule's, state's or cell's Topic to a GArray of the story's steps */
} TraceGuide;

/* Takes over `shown_at`. If that is NULL, the story shows step i of the trace as its step i + 1. It
 * takes time in proportion to the trace, so make it when it is first needed. */
TraceGuide *trace_guide_new(const Trace *trace, const Analysis *analysis, const Theme *theme,
                            int *shown_at);
void trace_guide_free(TraceGuide *guide);

/* Of a token, node, stack entry, rule, state or cell; else NULL. */
Gloss *trace_gloss(const TraceGuide *guide, Topic topic);

/* The parts of such glosses: the title and the span of a symbol over some tokens, the items of a
 * state, and a mark on a topic unless it is NO_TOPIC. */
Gloss *trace_gloss_of_tokens(const TraceGuide *guide, SymbolId symbol, TokenId first, TokenId end);
void trace_gloss_add_state(const TraceGuide *guide, Gloss *gloss, StateId id);
void gloss_mark(Gloss *gloss, Topic topic);

/* A node's symbol with the start of its text. The caller frees it. */
char *trace_guide_node_title(const TraceGuide *guide, NodeId node);

/* By group, by token and by subtree; for a trace with one stack, whose subtrees are built one at a
 * time. */
GPtrArray *trace_outlines(const TraceGuide *guide);

/* Asks what a deterministic parser does at a step of the trace; NULL for a step of another sort. */
Question *trace_question(const TraceGuide *guide, StepId id);

/* The tree, and with an analysis the table and the automaton. `tree` is a trace with one tree. */
GPtrArray *trace_appendices(const TraceGuide *guide, const Trace *tree);
