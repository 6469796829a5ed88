/* The input of a graph parser. Each token is a hyperedge, attached to a list of named nodes. */
#pragma once

#include "lexer/tokens.h"

struct Hypergraph {
    GPtrArray *names;    /* of the nodes, by first mention */
    GHashTable *numbers; /* from a name to its node, plus one */
    GArray *attached;    /* of int: the nodes of one edge after another */
    GArray *ends;        /* of int: where each edge's nodes end */
};

Hypergraph *hypergraph_new(void);
void hypergraph_free(Hypergraph *graph);

/* Attaches an edge to one more node. No later edge may have a node yet. */
void hypergraph_attach(Hypergraph *graph, TokenId edge, const char *name);

/* An edge's nodes, in order. There are none if it was never attached. */
const int *hypergraph_nodes(const Hypergraph *graph, TokenId edge, int *count);

static inline const char *hypergraph_name(const Hypergraph *graph, int node)
{
    return graph->names->pdata[node];
}

/* What a picture shows for a node: the start of its name, with control characters escaped. The
 * caller frees it. */
char *hypergraph_label(const Hypergraph *graph, int node);

/* "label(x,y)", the text of an edge that is given no other. The caller frees it. */
char *hypergraph_spell(const Hypergraph *graph, TokenId edge, const char *label);
