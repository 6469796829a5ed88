/* A GLR parse, told step by step: the stack as it splits and merges, under the packed forest. */
#pragma once

#include "story/parse/story.h"

/* The trace must have a graph-structured stack and a picked tree. `analysis` is NULL if its states
 * are not those of a table of ours. */
Story *glr_story_new(const Trace *trace, const Analysis *analysis, const Direction *direction,
                     ParseView view, GError **error);

/* The finished forest, with every reading. */
Story *forest_figure_new(const Trace *trace, const Direction *direction, GError **error);
