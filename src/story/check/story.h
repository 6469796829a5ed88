/* Which methods fit a grammar and why the others do not, as a story and as a figure. */
#pragma once

#include "explain/check.h"
#include "scene/direction.h"

/* The check must outlive either. */
Story *check_story_new(const Check *check, const Direction *direction, GError **error);

/* The verdicts over the gravest cause: its two trees, or else its actions and examples. */
Story *check_figure_new(const Check *check, const Direction *direction, GError **error);
