/* Cuts a story into stretches whose shots each fit the camera's area at its type size. */
#pragma once

#include "story/tree/camera.h"

enum { MOST_CONTEXT = 64 };

struct Camera {
    const Forest *forest;
    Rect area; /* without the note under the tokens */
    double size;
    bool hides_some;
    Shot *whole;      /* NULL if there are stretches */
    GArray *starts;   /* of int: the first beat of each stretch */
    GArray *framings; /* of Framing */
};

/* When recursive descent gives up, it looks back at its furthest failure. */
static inline bool looks_back(const Narration *narration)
{
    return narration->descends &&
           narration->trace->steps[narration->trace->step_count - 1].action == ACTION_GIVE_UP;
}

/* Backtracking ends an attempt, and each attempt has a layout of its own. */
StepId end_of_attempt(const Narration *narration, StepId first);

double camera_fitting_size(const Camera *camera, const Shot *shot);

/* Raises one number of a framing that fits as far as it still does. */
void camera_widen(const Camera *camera, Framing *framing, int *number, int most);

/* The first stretch has the opening too. */
void camera_add_stretch(Camera *camera, int first_beat, Framing framing);

void camera_plan_stretches(Camera *camera);
