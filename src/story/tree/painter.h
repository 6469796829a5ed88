/* What the files that draw a view share. Pieces go by their index in the shot. */
#pragma once

#include "story/tree/view.h"

enum { PART_LABEL = 1, PART_EDGE, PART_HALO, PART_STUB };

typedef struct {
    const View *view;
    const Canvas *canvas;
    const Narration *narration;
    const Moment *moment; /* or NULL */
    StepId first, last;   /* the steps on show; earlier ones are past */
    GHashTable *inked;    /* in a very small picture, the edges that were drawn */
} Painter;

double painter_line_width(const Painter *painter, double full);

Rect painter_node_box(const Painter *painter, int index);

/* The motion of a piece that appears in this step, after the edges that lead to it. */
Canvas painter_popping(const Painter *painter, Point center, double start);

/* Bends within the gap below the parent, then drops straight to `end`. */
void painter_draw_edge(const Painter *painter, int index, Point end, bool dashed);
void painter_draw_halo(const Painter *painter, int index, Color color);

static inline int painter_beat(const Painter *painter)
{
    return painter->moment ? painter->moment->beat : G_MAXINT;
}

/* When a pill grows to take a value, its edges move with it. */
static inline Phase painter_growth(const Painter *painter)
{
    const Moment *moment = painter->moment;
    return moment && moment->prelude == 0 ? moment_phase(moment, 0.35, 0.85)
                                          : painter->canvas->motion.move;
}

/* A dead node is first a ghost, and then gone. */
static inline bool painter_is_dead(const Painter *painter, NodeId node)
{
    return painter->narration->trace->nodes[node].died <= painter->last;
}

/* Backtracking leaves a node in sight, as it was before it was settled, if its parent stays. */
static inline bool painter_is_undone(const Painter *painter, NodeId node)
{
    return painter_is_dead(painter, node) && painter->narration->descends &&
           painter->view->forest->nodes[node].successor != NO_NODE;
}

static inline bool painter_is_gone(const Painter *painter, NodeId node)
{
    return painter->view->forest->nodes[node].gone <= painter->last;
}

static inline const Node *painter_node(const Painter *painter, int index)
{
    return &painter->narration->trace->nodes[shot_piece(painter->view->shot, index)->node];
}

/* When the piece's place in the tree was made. */
static inline StepId painter_born_at(const Painter *painter, int index)
{
    return painter->narration->trace->nodes[shot_piece(painter->view->shot, index)->place].born;
}

/* Whether the step on show gave the piece its parent's edge. */
static inline bool painter_hangs_newly(const Painter *painter, int index)
{
    int parent = shot_place(painter->view->shot, index)->parent;
    return parent >= 0 && painter_node(painter, parent)->settled >= painter->first;
}

static inline bool painter_hangs_yet(const Painter *painter, int index)
{
    int parent = shot_place(painter->view->shot, index)->parent;
    const Piece *above = parent < 0 ? NULL : shot_piece(painter->view->shot, parent);
    return above && above->kind != PIECE_ERROR && !painter_is_gone(painter, above->node) &&
           painter_node(painter, parent)->settled <= painter->last;
}

Paint ghost_paint(const Theme *theme, double radius);

/* Yacc's `error`, over a wedge that reaches down to the tokens that it stands for. */
void painter_draw_error(const Painter *painter, int index);
