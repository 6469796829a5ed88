/* One parse as a log tells it. Every reader reports its events here, where they are checked against
 * the grammar and become moves.
 *
 * A logbook keeps its first fault and ignores all events after that. */
#pragma once

#include "analysis/analysis.h"
#include "trace/trace.h"

typedef struct {
    SymbolId symbol;
    const char *text;     /* NULL if the log has none */
    Position position;    /* zero if the log has none */
    Span place;           /* in the log */
    const char *attached; /* the nodes of a hyperedge; see json_edges.h */
} LoggedToken;

typedef struct {
    SymbolId symbol;
    StateId own_state; /* in yacv's automaton, or NO_STATE */
    EntryId below;
    int depth;
    StepId pushed_by;
} LoggedEntry;

/* How far one stack has come. A copy of it is a second stack. */
typedef struct {
    EntryId top;
    StepId last_move;
    TokenId next_token;
} Progress;

typedef struct {
    StepId previous;  /* the move before it on its stack */
    StepId preferred; /* a move that pushed the same entry with a higher %dprec, or NO_STEP */
    Span place;       /* in the log */
} Lineage;

/* Where a move works, in a log that gives the graph of its stacks and not the stacks. */
typedef struct {
    EntryId from, top;
    int first_link; /* in the paths */
} GraphPlace;

enum { NO_STACK = -1 };

typedef struct {
    StepId step; /* that makes the node */
    const char *text;
} LoggedValue;

typedef struct {
    StepId step; /* of the error */
    SymbolId terminal;
} LoggedExpectation;

typedef struct {
    const Analysis *analysis;
    const Grammar *grammar;
    const Source *log;
    Span place; /* of the event being read; the reader keeps it up to date */
    GError *error;

    GArray *moves;    /* of Move */
    GArray *lineage;  /* of Lineage, for each move */
    GArray *entries;  /* of LoggedEntry, which share their tails; the first is the end marker */
    GArray *tokens;   /* of LoggedToken, without the end marker */
    GArray *values;   /* of LoggedValue */
    GArray *expected; /* of LoggedExpectation */
    GArray *groups;   /* of Group */
    Hypergraph *hypergraph; /* NULL unless the tokens are its edges */
    GStringChunk *texts;

    Progress at;  /* of the stack that the next move works on */
    bool has_end; /* the end marker follows the tokens */
    Span end_place;
    bool is_over;
    bool ends_either_way; /* in an action that may abort and may accept */
    Outcome loop;         /* of the parser, if `repeats_from` is a step */
    StepId repeats_from;
    GroupId open_group;
    RuleId announced; /* a reduction whose action is running, or NO_RULE */
    int quiet_shifts; /* how many more tokens must be shifted before an error is reported again */
    int64_t effort;

    /* Of a parser with several stacks. */
    int stack;          /* the number of the one in `at`; NO_STACK once that has ended */
    GHashTable *stacks; /* the others, from their numbers to their Progress */
    bool has_split;
    GArray *graph_places; /* of GraphPlace: for each move, or none. Such moves are checked later. */
    GArray *paths;        /* of LinkId */
    bool shares_nodes;
} Logbook;

/* The analysis tells whether the parse is top-down. It and the log must outlive the logbook. */
Logbook *logbook_new(const Analysis *analysis, const Source *log);
void logbook_free(Logbook *book);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Logbook, logbook_free)

/* Returns false. */
bool logbook_fail(Logbook *book, const char *format, ...) G_GNUC_PRINTF(2, 3);

/* A valid UTF-8 copy that lasts as long as the logbook. */
const char *logbook_keep(Logbook *book, const char *text, size_t length);

static inline const LoggedEntry *logbook_entry(const Logbook *book, EntryId entry)
{
    return &g_array_index(book->entries, LoggedEntry, entry);
}

static inline const LoggedEntry *logbook_top(const Logbook *book)
{
    return logbook_entry(book, book->at.top);
}

/* The number of entries above the bottom. */
static inline int logbook_depth(const Logbook *book)
{
    return logbook_top(book)->depth;
}

/* NO_SYMBOL while the log has not named it. */
SymbolId logbook_lookahead(const Logbook *book);

/* ACTION_GOTO before the first move. */
ActionKind logbook_last_action(const Logbook *book);

/* Whether the rule's right side is on top of the stack. */
bool logbook_has_handle(const Logbook *book, RuleId rule);

/* Whether the stack and the lookahead are those of a sentence that is all reduced. */
bool logbook_can_accept(const Logbook *book);

/* Adds a token, or the end marker, after those that are known. */
void logbook_add_token(Logbook *book, LoggedToken token);

/* Names the lookahead, which must be the same if it is known already. `text` may be NULL. */
void logbook_see_at(Logbook *book, SymbolId terminal, const char *text, Position position);

static inline void logbook_see(Logbook *book, SymbolId terminal, const char *text)
{
    logbook_see_at(book, terminal, text, (Position){0});
}

/* Adds a move of any kind as it is. */
void logbook_move(Logbook *book, Move move);

/* Give the entry that the last move pushed its state, and its node a kept value. */
void logbook_enter(Logbook *book, StateId state);
void logbook_value(Logbook *book, const char *value);

void logbook_begin_group(Logbook *book, const char *name);
void logbook_end_group(Logbook *book);

/* Whether the moves need a graph-structured stack. */
static inline bool logbook_has_graph(const Logbook *book)
{
    return book->has_split || book->graph_places->len > 0 || book->analysis->method == METHOD_GLR;
}

/* Ends the moves; with a stop, unless the parse is over or has just failed. */
void logbook_close(Logbook *book);

static inline void logbook_do(Logbook *book, ActionKind action)
{
    logbook_move(book, plain_move(action));
}
