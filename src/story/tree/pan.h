/* The move from one view of a tree to the next. */
#pragma once

#include "story/tree/view.h"

/* Sends off what `after` lacks, and returns the motion of what it has. */
Motion pan_views(const View *before, const View *after, const Moment *moment, Scene *scene);
