/* Places a directed graph of boxes in ranks, with room for a label on each edge. */
#pragma once

#include "scene/geometry.h"

#include <glib.h>

typedef struct {
    int from, to;
    Rect label;    /* its size is given, and its place is found; empty for none */
    bool leading;  /* it matters most that this edge is short and straight */
    GArray *curve; /* of Point: a start, then three for each cubic segment */
    Point tip;     /* of the arrowhead, which starts where the curve ends */
    bool is_plain; /* it has no arrowhead, so the tip is the end of the curve */
} GraphEdge;

typedef enum { RANKS_ROOMY_ACROSS, RANKS_TIGHT_ACROSS, RANKS_TIGHT_DOWN } Ranks;

typedef struct {
    GArray *boxes; /* of Rect: their sizes are given, and their places are found */
    GArray *edges; /* of GraphEdge */
    Rect bounds;   /* holds everything */
    bool tangled;  /* some label found no place clear of all edges */
    Ranks ranks;
    int spread;      /* steps of more room than usual between the boxes of a rank */
    int round_count; /* so many of the last boxes are ellipses */
} Graph;

Graph *graph_new(void);
void graph_free(Graph *graph);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Graph, graph_free)

/* Boxes and edges are numbered from 0 as they are added. The edge is valid until the next. */
void graph_add_box(Graph *graph, Size size);
GraphEdge *graph_add_edge(Graph *graph, int from, int to, Size label, bool leading);

static inline bool graph_box_is_round(const Graph *graph, int box)
{
    return box >= (int)graph->boxes->len - graph->round_count;
}

/* It may be called again, for other ranks. */
bool graph_lay_out(Graph *graph, GError **error);
