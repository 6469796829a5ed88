/* The input hypergraph, laid out. An edge is a box, a node is a ring, and a *tentacle* joins the
 * two.
 *
 * Graphviz's time grows much faster than a graph, so a large one is cut into plates of consecutive
 * edges. Each is laid out once, when it is first needed. */
#pragma once

#include "layout/graph_layout.h"
#include "lexer/hypergraph.h"
#include "story/canvas.h"

/* In pixels at the floor of type size. */
typedef struct {
    TokenId first, end;
    Graph *graph;      /* its boxes are the edges and then the nodes; its edges are the tentacles */
    GPtrArray *labels; /* of the boxes */
    GArray *nodes;     /* of int: those of the hypergraph, in the order of their boxes */
    GArray *places;    /* of int: for each tentacle, its place in its edge, from 1 */
} Plate;

typedef struct Plates Plates;

/* The tokens have a graph, and must outlive the plates. */
Plates *plates_new(const Tokens *tokens, const Grammar *grammar, Canvas gauge);
void plates_free(Plates *plates);

/* Lays out the first plate, before any is asked for. Fails if Graphviz does. */
bool plates_begin(Plates *plates, GError **error);

/* The one that has a token; for the end marker, the last. */
const Plate *plates_find(Plates *plates, TokenId token);

static inline int plate_edge_count(const Plate *plate)
{
    return plate->end - plate->first;
}

/* The box of the edge that a tentacle belongs to. */
static inline int tentacle_owner(const GraphEdge *tentacle)
{
    return MIN(tentacle->from, tentacle->to);
}
