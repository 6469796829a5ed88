/* The chart as a pyramid over the input, each cell above the middle of its span.
 *
 * The cells between any choice of positions make a triangle again. So a long input shows a window
 * of positions, which holds the three that a split needs, and folds the tokens between them. */
#pragma once

#include "story/cyk/cell.h"
#include "story/window.h"

enum { CELL_GAP = 14, POSITION_HEIGHT = 50 };

typedef struct {
    CellStyle style;
    Rect area;
    int columns;  /* also the rows */
    Point origin; /* the first position, at the foot of the cells */
    double token_size;
    Window *window; /* of positions */
} Triangle;

/* Fits it into `area`. `obstacle` may stand in the top right corner. */
Triangle triangle_plan(const CykScript *script, const Color *rule_colors, const Canvas *gauge,
                       Rect area, Rect obstacle);

/* The whole chart with no entry left out, from the origin, in whatever room that takes. */
Triangle triangle_plan_whole(const CykScript *script, const Color *rule_colors,
                             const Canvas *gauge);

void triangle_clear(Triangle *triangle);

static inline bool triangle_is_whole(const Triangle *triangle)
{
    return triangle->columns >= triangle->style.script->trace->tokens->count;
}

/* The positions in view; after the verdict, those of the verdict. */
Page triangle_page(const Triangle *triangle, int step);

bool triangle_turns_at(const Triangle *triangle, int step);

/* When something happens within a step, after any turn of the page. */
Phase triangle_phase(const Triangle *triangle, int step, double start, double end);

/* The cell between two places on the page. */
Rect triangle_cell(const Triangle *triangle, int from, int to);

void triangle_draw(const Triangle *triangle, const Canvas *canvas, int step);

/* Its parts. */
void triangle_draw_input(const Triangle *triangle, const Canvas *canvas, int step);

/* The two edges of a split, which run in the gaps between the cells. They grow up or down. */
void triangle_draw_split(const Triangle *triangle, const Canvas *canvas, int step,
                         const Finding *branch, Phase phase, bool upwards);

/* "a + b", or "a + … b" if that is wider than `ems`. The caller frees it. */
char *segment_text(const CykScript *script, const Canvas *gauge, Segment segment, double ems);
