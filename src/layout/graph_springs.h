/* Places a graph as if its edges were springs, which shows its shape and takes little room. */
#pragma once

#include "layout/graph_layout.h"

/* Turns the graph to suit a room `aspect` times as wide as high; edges are straight. Returns false
 * if they would cross much, or could not be kept clear of the boxes and labels. */
bool graph_lay_out_by_springs(Graph *graph, double aspect);
