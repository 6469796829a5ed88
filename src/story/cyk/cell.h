/* The entries inside one cell of the triangle. */
#pragma once

#include "story/cyk/script.h"
#include "story/phrase.h"

typedef struct {
    const CykScript *script;
    const Color *rule_colors;
    Size cell;
    double size;      /* of type */
    bool has_reasons; /* each entry has a line, with its rule and its split */
} CellStyle;

enum { MOST_CHIPS = 40 }; /* in a cell, however large */

/* An entry as a step shows it. */
typedef struct {
    int finding;
    Reason reason;
    bool is_lit;
    bool is_muted; /* it is no part of the tree on show */
} Chip;

/* The width of a cell that holds a label and no more, and its height, at a type size. */
Size cell_least(double label_ems, double size);

/* Whether the cell would show all of these findings. */
bool cell_holds(const CellStyle *style, const Canvas *gauge, Extent findings);

/* Where there is no room for all, those that are lit come first, and the rest are counted. Chips
 * that `step` finds come in `arrival`. */
void cell_draw(const CellStyle *style, const Canvas *canvas, Rect rect, const GArray *chips,
               int step, Phase arrival);
