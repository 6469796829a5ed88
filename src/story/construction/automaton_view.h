/* The graph of the states, as far as a step has revealed it. */
#pragma once

#include "story/construction/automaton_map.h"

void automaton_map_draw(const AutomatonMap *map, const Canvas *canvas, int step);

/* All of it, however small. */
void automaton_map_draw_whole(const AutomatonMap *map, const Canvas *canvas, Rect area);
