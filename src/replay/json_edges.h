/* Tokens that are hyperedges, in a trace's JSON. Faults are reported to the logbook. */
#pragma once

#include "replay/json_record.h"
#include "replay/logbook.h"

/* A token's `attached`, as a list of strings in JSON; NULL if it has none. The logbook keeps it. */
const char *field_attached(Logbook *book, const Record *token);

/* Finds the edges that a log has listed. It is all zeros at first. */
typedef struct {
    GHashTable *numbers; /* from an edge's symbol and nodes to a GQueue of such edges' numbers */
    TokenId *place_of;   /* by number */
    int *number_at;      /* by place among the tokens */
} EdgeIndex;

void edge_index_clear(EdgeIndex *index);

/* A graph has no order, so its parser may take any edge that is unread. Makes that the lookahead.
 */
void edges_choose(EdgeIndex *index, Logbook *book, LoggedToken edge);

/* Once all the tokens are in order: makes the logbook's graph if any is attached, and gives a text
 * to those that have none. */
void edges_make_graph(Logbook *book);
