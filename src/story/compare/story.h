/* Two parsers side by side on one input, in step by token. */
#pragma once

#include "scene/direction.h"
#include "trace/comparison.h"

/* The comparison must outlive the result. Both fail past a limit on pictures, and if no font can
 * draw a symbol. */

Story *compare_story_new(const Comparison *comparison, const Direction *direction,
                         bool collapse_units, GError **error);

/* Both trees over the table of scores, cropped. */
Story *compare_figure_new(const Comparison *comparison, const Direction *direction, GError **error);
