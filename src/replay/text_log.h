/* The debug output of a generated parser: lines that hold known words, among any other output. */
#pragma once

#include "replay/generated.h"

/* One parse while it is being read. */
typedef struct {
    Logbook *book;
    const int32_t *lookup; /* see Dialect.prepare */
    void *memory;          /* the dialect's own; it starts as zeros */
} Reading;

typedef struct {
    const char *words;

    /* Is given the line after the words. What it leaves is searched for more events. */
    void (*read)(Reading *reading, Line *rest);

    /* Whether this is the first event of a new parse; `book` is NULL before the first. */
    bool (*opens_parse)(const Logbook *book, Line rest);

    bool follows_parse; /* it may come after its parse has ended */
} Event;

typedef struct {
    const char *parser;
    const char *signature; /* a pattern for a line that only this kind of log has */
    Numbering numbering;   /* that gives the grammar's rules this generator's order */
    bool has_our_states;
    bool nests;          /* a parse that an action starts can be told from the next one */
    const Event *events; /* up to one without words */
    size_t memory_size;

    /* These may be NULL. `prepare` makes a table for all the parses of a log, to be freed. */
    int32_t *(*prepare)(const Analysis *analysis, const Source *log);
    void (*finish)(Reading *reading);
} Dialect;

extern const Dialect BISON_DIALECT, BYACC_DIALECT, LEMON_DIALECT, CUP_DIALECT;

/* The one whose signature comes first, or NULL. */
const Dialect *text_log_dialect(const Source *log);

/* Where the wanted parse stands among all those of a log. */
typedef struct {
    int wanted; /* from 1 */
    int count;
    int tokens_before;
} ParseChoice;

/* The closed logbook of the wanted parse, which may hold a fault; NULL if there are too few. */
Logbook *text_log_read(const Dialect *dialect, const Source *log, const Analysis *analysis,
                       ParseChoice *choice);
