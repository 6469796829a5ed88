/* The part of a plate that is in view. If the plate does not fit, the view follows the parser, and
 * stays still for as long as the next edge and its nodes are in it. */
#pragma once

#include "story/hypergraph/plate.h"

typedef struct {
    const Plate *plate;
    Rect area;
    Transform placing; /* from the plate to the frame */
} Lens;

/* With the plate's edge `token` next. */
Lens lens_at(const Plate *plate, Rect area, double largest_type, TokenId token);

/* A rectangle of the plate, in the frame. */
Rect lens_place(const Lens *lens, Rect rect);

/* Whether all of it is in view. */
bool lens_shows(const Lens *lens, Rect rect);

/* Places a cubic segment in the frame, and cuts it to a stretch that is in view, at one of its ends
 * if it can. Returns false if there is none. */
bool lens_cut(const Lens *lens, const Point segment[4], Point shown[4]);
