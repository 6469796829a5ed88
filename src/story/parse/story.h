/* The story of a parse, top-down or bottom-up. */
#pragma once

#include "analysis/analysis.h"
#include "scene/direction.h"
#include "story/values/view.h"

typedef struct {
    const char *panels;  /* names between commas; NULL for the usual ones */
    bool collapse_units; /* a chain of unit rules is one step and one edge */
    ValueView values;
} ParseView;

/* NULL-terminated. */
const char *const *parse_story_panel_names(void);

/* The trace and the analysis must outlive the story. Fails on a panel that is unknown or does not
 * suit the method, on steps that the story does not have, and past the limit on a story's steps. */
Story *parse_story_new(const Trace *trace, const Analysis *analysis, const Direction *direction,
                       ParseView view, GError **error);
