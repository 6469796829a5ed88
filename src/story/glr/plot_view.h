/* A plot set into an area of the frame, and drawn. */
#pragma once

#include "story/glr/plot.h"

/* The room that a plot takes at type size 1, with its ranks as close as they may come. */
Size plot_extent(const Plot *plot);

/* The further height, in ems, that an arranged plot can use to tell crossing edges apart. */
double plot_fans_height(const Plot *plot);

typedef struct {
    const Narration *narration;
    const Lives *lives;
    const Plot *plot; /* arranged */
    Rect area;        /* the input row lies along its bottom */
    double size;
} PlotView;

/* Draws what stands at `moment`, or with none the finished forest. What is older than the moment
 * uses the canvas's motion. */
void plot_draw(const PlotView *view, const Canvas *canvas, const Moment *moment);

/* The colour of a node's rule once `step` is over; that of text for a token or an ambiguous node.
 */
Color packed_node_color(const Narration *narration, NodeId node, StepId step);
