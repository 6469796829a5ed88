/* The pictures of `tree --ast`. All that they are given must outlive them. */
#pragma once

#include "scene/direction.h"
#include "story/abstract/glimpse_view.h"

/* The whole tree, cropped. Each node's tag is a rule of the grammar, or NO_RULE. */
Story *abstract_figure_new(const AbstractTree *tree, const Grammar *grammar,
                           const Direction *direction, GError **error);

typedef Color (*NodeColorFunc)(const void *data, const Theme *theme, AbstractId node);

/* The same, in the caller's colours. */
Story *abstract_figure_colored(const AbstractTree *tree, NodeColorFunc color, const void *data,
                               const Direction *direction, GError **error);

/* The parse tree melts by the rules, or into `built` if the actions built a tree. */
Story *melt_story_new(const Trace *trace, const AbstractTree *built, const Direction *direction,
                      GError **error);
