/* A glimpse set into an area of the frame, and drawn. Its story says how each node looks. */
#pragma once

#include "story/abstract/glimpse.h"

typedef enum {
    STANDING_PLAIN,
    STANDING_FAINT, /* its turn is still to come */
    STANDING_LIT,
    STANDING_DOOMED,
    STANDING_FAULTY,
} Standing;

typedef struct {
    ShapeId id; /* lasts through the story */
    Topic topic;
    Color color; /* of a construct, and of the edges under it */
    Standing standing;
    bool is_new;    /* it arrives with the step's action */
    ShapeId origin; /* that a new node sets out from, if any */

    char badge[24]; /* empty for none */
    Color badge_color;
    bool badge_is_new;
    ShapeId badge_origin;
} NodeLook;

typedef NodeLook (*LookFunc)(const void *data, AbstractId node);

typedef struct {
    const Glimpse *glimpse;
    Rect area;
    double size;  /* of type */
    Phase action; /* the part of the step's motion that follows any move of the view */
    LookFunc look;
    const void *data;
} GlimpseView;

/* Centres the glimpse in its area, and loosens it as room allows. What is not new has the canvas's
 * motion. */
void glimpse_draw(const GlimpseView *view, const Canvas *canvas);

/* The box of a node that is in view. */
Rect glimpse_box(const GlimpseView *view, AbstractId node);

/* For GlimpseSubject.badge_width. */
double badge_measure(const Canvas *gauge, const char *text);

/* The thing that a node's badge is, for another shape to set out from. */
ShapeId badge_shape(ShapeId node);
