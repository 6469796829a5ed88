/* A shot set into an area of the frame, and drawn. */
#pragma once

#include "story/tree/shot.h"

/* The length, in ems, of the dotted edge over a root that has a parent. */
static const double STUB = 0.9;

typedef struct {
    const Forest *forest;
    const Shot *shot;
    Rect area;
    double size;   /* of type */
    double spread; /* pixels to an em of distance across; at least `size` */
    double pitch;  /* from rank to rank */
    Point origin;  /* x = 0 on the token row */
    double node_height;
    double name_height; /* edges finish their bend this far above a rank's middle, for names beside
                           dots */
    double lift; /* of every rank above the tokens, where the pitch alone would not clear them */
} View;

/* The room that a shot takes at type size 1, with its ranks as close as they may come. */
Size shot_extent(const Shot *shot);

/* The largest type size at which the shot fits. */
double shot_fitting_size(const Shot *shot, Size room);

/* Centres the shot across `area`, with its token row at the bottom, and loosens it as room allows.
 */
View view_of(const Forest *forest, const Shot *shot, Rect area, double size);

Point view_center(const View *view, int piece);

/* A box as wide as a piece, on a rank over or under it. The height is in ems. */
Rect view_box(const View *view, int piece, int rank, double height);

/* A nonterminal's pill after a beat, by which time it may not wear all its values yet. */
Rect view_node_box(const View *view, int piece, int beat);

/* The id under which a piece is drawn. Its edge or triangle is a part of it. */
ShapeId piece_shape(const Piece *piece);

/* Draws what stands at `moment`, or with none the finished picture. Pieces that are older than the
 * moment use the canvas's motion. */
void view_draw(const View *view, const Canvas *canvas, const Moment *moment);
