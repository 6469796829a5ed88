/* The state of a GLR parser, for the files that move it. */
#pragma once

#include "parse/agenda.h"
#include "parse/lookup.h"
#include "trace/gss.h"

/* An entry at the current token. */
typedef struct {
    EntryId entry;
    Cell cell;
    int waiting;  /* how many of its moves are in the queue */
    bool carries; /* another entry rests on it */
} Top;

/* A reduction along one path, or a shift of an end marker that the grammar's own rules name. */
typedef struct {
    int top;
    Action action;
    int first_link; /* in `paths` */
    EntryId below;
} Candidate;

/* A link in the path being looked for. */
typedef struct {
    LinkId link;
    int tried; /* how many of the `level_links` */
} Choice;

typedef struct {
    const Analysis *analysis;
    const Grammar *grammar;
    Lookup *lookup;
    GssRecorder *recorder;
    const Trace *trace;
    const StackGraph *graph;
    int64_t effort; /* spent on more than one parser would do */

    /* All that follows concerns the current token. */
    TokenId position;
    SymbolId lookahead;
    EntryId first_entry; /* top number i is the entry this much later */
    Top *tops;
    int top_count, top_capacity;
    int *top_in_state;   /* a guess for each state, which must be checked */
    GArray *level_links; /* of LinkId: those from one top to another */
    Agenda *queue;
    Candidate *candidates;
    int candidate_count, candidate_capacity;
    LinkId *paths;
    int path_count, path_capacity;
    Choice *choices;
    int choice_capacity;
} Engine;

Engine engine_start(const Analysis *analysis, const Tokens *tokens, bool shares_nodes);
void engine_finish(Engine *engine);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Engine, engine_finish)

/* Makes every move that stays at the token, from the entries that the last shifts made. Fails past
 * the limits. */
bool engine_reduce_all(Engine *engine, SymbolId lookahead, GError **error);

void engine_shift_all(Engine *engine);
EntryId engine_shift(Engine *engine, const Top *top, EntryId onto);

/* Queues a top's moves that stay at the token; with a `required` link, those that go down it. */
void engine_find_moves(Engine *engine, int top, LinkId required);

static inline bool shifts_to_accept(const Engine *engine, Action action)
{
    return action.kind == ACTION_SHIFT && engine->lookahead == END_MARKER &&
           engine->grammar->numbering == NUMBERING_BISON &&
           table_action(engine->analysis->table, action.target, END_MARKER).kind == ACTION_ACCEPT;
}

/* The end marker is never used up, so shifting it is like reducing by an ε rule. */
static inline bool stays_at_token(const Engine *engine, Action action)
{
    return action.kind == ACTION_REDUCE ||
           (action.kind == ACTION_SHIFT && engine->lookahead == END_MARKER &&
            !shifts_to_accept(engine, action));
}
