/* Removing left recursion and left-factoring, one rewriting at a time. */
#pragma once

#include "scene/direction.h"
#include "transform/transformation.h"

/* The transformation must outlive the result. Both fail if no font can draw a symbol. */

Story *transform_story_new(const Transformation *transformation, const Direction *direction,
                           GError **error);

/* The grammar before and after, cropped. Fails past the limit on a figure's size. */
Story *transform_figure_new(const Transformation *transformation, const Direction *direction,
                            GError **error);
