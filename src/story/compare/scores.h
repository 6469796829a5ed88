/* How a comparison ends: both trees, and a table of steps, stack depth, states and conflicts. */
#pragma once

#include "story/tree/pair.h"
#include "trace/comparison.h"

/* With the gap above the table. */
enum { SCORES_HEIGHT = 196 };

/* The room for the trees in an area that holds the table too. */
static inline Size room_above_scores(Rect area)
{
    return (Size){area.width, area.height - SCORES_HEIGHT};
}

double scores_width(const Canvas *gauge, const Comparison *comparison);

/* The trees take the ids that scene_rename() gives to owners 0 and 1. */
void ending_draw(const Canvas *canvas, const Comparison *comparison, const TreePair *pair,
                 Rect area);

/* Fails if no installed font can draw a parser's name. */
bool names_require_glyphs(const Canvas *gauge, const Comparison *comparison, GError **error);
