/* What the files that draw a plot share. */
#pragma once

#include "story/glr/plot_focus.h"
#include "story/glr/plot_view.h"
#include "story/token_boxes.h"
#include "story/tree/pill.h"

/* What dots add to the height of their rank, in ems. */
static const double DOT_ROW = 1.4;

enum { PART_LABEL = 1 };

typedef struct {
    const PlotView *view;
    const Plot *plot;
    const PackedForest *forest;
    const Theme *theme;
    const Canvas *canvas;
    const Moment *moment; /* or NULL */
    StepId step;
    ReadingId active;          /* the reading that the step is about */
    const ReadingId *followed; /* as plot_follow_stack() gives it */
    bool drops;                /* the step throws away what ends with it */
    double left, spread;
    double *levels; /* the middle of each rank */
} Painter;

static inline Point center_of(const Painter *painter, const Spot *spot)
{
    return (Point){painter->left + spot->x * painter->spread, painter->levels[spot->rank]};
}

static inline Rect box_of(const Painter *painter, const Spot *spot)
{
    double size = painter->view->size;
    return rect_around(center_of(painter, spot), spot->width * size,
                       (spot->rank > 0 ? NODE_HEIGHT : TOKEN_HEIGHT) * size);
}

static inline Life life_of(const Painter *painter, NodeId node)
{
    return painter->view->lives->nodes[node];
}

static inline bool is_doomed(const Painter *painter, NodeId node)
{
    return painter->drops && life_of(painter, node).last == painter->step;
}

/* Whether a spot belongs only to other stacks or readings than the step's. */
static inline bool is_aside(const Painter *painter, int spot)
{
    return painter->followed && painter->followed[spot] == NOT_FOLLOWED;
}

/* What is older than the step takes its new look once the cause has lit up. */
static inline Canvas settled(const Painter *painter, Layer layer)
{
    Canvas canvas = canvas_with(painter->canvas, layer, painter->canvas->motion);
    if (painter->moment)
        canvas.motion.tint = moment_phase(painter->moment, 0.3, 0.7);
    return canvas;
}

/* The edges and dots of the readings that stand, with the leaves that belong to one alone. */
void painter_draw_edges(const Painter *painter);
