/* The graph of the states' numbers. It is placed once and revealed, under a camera that looks ahead
 * and stays put for as many steps as it can. */
#pragma once

#include "layout/graph_layout.h"
#include "story/canvas.h"
#include "story/construction/automaton_script.h"

/* In the graph's own units. */
enum { MAP_TYPE = 28, MAP_INSET = 6 };

typedef struct {
    const AutomatonScript *script;
    Graph *graph;        /* box i is state i */
    GArray *tellers;     /* of int: the step that draws each edge */
    bool all_arrows;     /* else only those that find a state */
    double number_width; /* of the part of a box that holds its number */
    Rect area;
    Transform *cameras; /* by step */
} AutomatonMap;

/* Lays out the graph. The map must be finished even if that fails. */
bool automaton_map_init(AutomatonMap *map, const AutomatonScript *script, const Canvas *gauge,
                        GError **error);
void automaton_map_finish(AutomatonMap *map);

/* The width at which all of it can be read. */
double automaton_map_width(const AutomatonMap *map);

void automaton_map_place(AutomatonMap *map, Rect area);

/* The camera that shows all of it in an area. */
Transform automaton_map_fit(const AutomatonMap *map, Rect area);
