/* Checks any story against the floors of the picture. Each returns a description of the first
 * fault, for the caller to free, or NULL. */
#pragma once

#include "scene/story.h"

/* The resting picture: type size, margins, overlaps, crossings and contrast. An overview or a
 * figure is not `full_size`: its type may be small and its margins narrow. */
char *resting_fault(Story *story, int step, bool full_size);

/* The same for a picture of a graph that is no tree, whose edges may cross. */
char *graph_fault(Story *story, int step, bool full_size);

/* The motion into a step at 60 frames a second: it starts on the step before and ends on its own,
 * nothing jumps or pops, and no two texts cross-fade in one place. */
char *motion_fault(Story *story, int step);
