/* The finished tree as a figure. */
#pragma once

#include "story/parse/story.h"

/* A story of one step, cropped to the tree; for a rejected input, to what was built. The trace and
 * the analysis must outlive it. Fails on a tree too large for any page. */
Story *tree_figure_new(const Trace *trace, const Analysis *analysis, const Direction *direction,
                       ParseView view, GError **error);
