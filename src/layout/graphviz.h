/* The one door to Graphviz, which is not thread safe. */
#pragma once

#include <gvc.h>
#include <stdbool.h>

static const double POINTS_TO_AN_INCH = 72;

typedef void (*GraphFunc)(Agraph_t *graph, void *data);

/* Lets `build` fill a directed graph, runs "dot" or "neato" on it, and lets `read` take the
 * positions, all under one lock. Nodes are unlabelled boxes. Returns false, without calling `read`,
 * if the engine cannot be loaded. An engine that gives up reports no failure, so `read` must check
 * what it finds. */
bool graphviz_lay_out(const char *engine, GraphFunc build, GraphFunc read, void *data);

/* Sets an attribute of a graph, node or edge. */
void graphviz_set(void *object, const char *name, const char *value);
void graphviz_set_number(void *object, const char *name, double value);

/* Adds a node, sized in points. */
Agnode_t *graphviz_add_node(Agraph_t *graph, double width, double height);
