/* How a node looks and arrives, in a tree and in a packed forest. Lengths are in ems. */
#pragma once

#include "story/narration.h"

static const double NODE_HEIGHT = 1.85;
static const double NODE_PADDING = 0.25;
static const double HALO = 0.28;

/* A circle if the label fits one. */
double pill_width(double label_ems);

/* Lines thin with the type size. */
double pill_line_width(double size, double full);

/* The motion of a thing that appears in this step, after the edges that lead to it. */
Canvas pill_popping(const Canvas *canvas, const Moment *moment, Point center, double start);

/* Where an edge towards `x` leaves the bottom of a pill. */
Point pill_edge_start(Rect pill, double x, double size);

/* The curve of an edge that bends until `level`, and then drops straight to `end`. It sags by `dip`
 * to pass under things. */
enum { EDGE_POINTS = 7 };
void pill_edge(Point start, Point end, double level, double dip, Point points[EDGE_POINTS]);

/* The triangle from a pill down to the tokens that it folds. */
void pill_draw_fold(const Canvas *canvas, ShapeId id, Rect pill, Rect tokens, double size,
                    Paint paint);

void pill_draw_halo(const Canvas *canvas, const Moment *moment, Rect pill, double size, Color color,
                    double start);
