/* The measures, motions and small shapes that the panels of the tokens story share. */
#pragma once

#include "story/phrase.h"

/* A row's height and the gap between columns, in ems; the room inside a row's band, in pixels. */
static const double SCAN_ROW = 1.68;
static const double SCAN_GAP = 0.8;
enum { SCAN_INDENT = 12 };

/* The parts of a step's motion, in order. */
static const Phase SCAN_CLEARING = {0.04, 0.24};
static const Phase SCAN_RACING = {0.26, 0.52};
static const Phase SCAN_CHOOSING = {0.52, 0.66};
static const Phase SCAN_DROPPING = {0.68, 1};

/* For what stays from step to step, and for what a step brings in during one phase. */
Motion scan_motion_lasting(void);
Motion scan_motion_in(Phase phase);

/* A box that grows from its left edge. */
void scan_growing_box(const Canvas *canvas, ShapeId id, Rect rect, Paint paint);

/* `at.y` is the top of the panel. */
void scan_column_title(const Canvas *canvas, const char *key, Point at, Align align, double width);

/* The ems that any number up to `largest` fits in. */
double digits_width(const Canvas *canvas, int largest, Font font);

/* A match or a token's text in a box of its colour, at most `room` wide. */
typedef struct {
    const char *text;
    Point left; /* of the box, at half its height */
    double room;
    double size;
    Color color;
} Chip;

/* The box, and in `shown` the text as far as it fits, for the caller to free. */
Rect chip_fit(const Canvas *canvas, Chip chip, char **shown);
void chip_draw_text(const Canvas *canvas, ShapeId id, Chip chip, const char *shown);
Paint chip_paint(const Theme *theme, Chip chip, bool outlined);
