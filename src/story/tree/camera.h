/* The growing tree. If it fits, it is laid out once and revealed. If not, the story is cut into
 * stretches that each fit; between two of them, finished subtrees fold and the view pans. */
#pragma once

#include "story/tree/view.h"

typedef struct Camera Camera;

enum { TREE_LEAST_WIDTH = 500, TREE_LEAST_HEIGHT = 380 };

/* The share of a step's motion that a move of the camera takes. */
static const double CAMERA_SHARE = 0.56;

/* At type size 1. */
typedef struct {
    Size extent;   /* of the whole tree and its input; of recursive descent, of any one attempt */
    double widest; /* of the pieces */
} TreeSurvey;

TreeSurvey camera_survey(const Forest *forest);

/* The type size at which such a tree would fit an area; it may be under the floor. */
double camera_whole_size(Size extent, Size area);

Camera *camera_new(const Forest *forest, TreeSurvey whole, Rect area);
void camera_free(Camera *camera);

double camera_type_size(const Camera *camera);

/* Gives two trees that are shown together the smaller of their type sizes. */
void cameras_match(Camera *one, Camera *other);

/* Whether the view changes as the beat begins. */
bool camera_moves_at(const Camera *camera, int beat);

/* Whether some of the tree is out of sight at the end. */
bool camera_hides_some(const Camera *camera);

void camera_draw(const Camera *camera, const Canvas *canvas, const Moment *moment);
