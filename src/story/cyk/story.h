/* A CYK parse, cell by cell. */
#pragma once

#include "story/parse/story.h"

/* The trace has a chart, and must outlive the story. Fails past the limit on steps, for a panel
 * that CYK does not have, and if no font can draw a symbol. */
Story *cyk_story_new(const Trace *trace, const Direction *direction, ParseView view,
                     GError **error);

/* The finished triangle, cropped. Fails past the limit on a figure's size. */
Story *cyk_figure_new(const Trace *trace, const Direction *direction, GError **error);
