/* Which panels a parse shows: those that were named, or the usual ones. */
#pragma once

#include "story/panel/panel.h"

enum { MOST_PANELS = 15 };

typedef struct {
    bool tree, stack, input;
    Size tree_extent; /* at type size 1 */
    const PanelClass *sides[MOST_PANELS];
    int side_count;
} PanelChoice;

/* NULL-terminated. */
extern const char *const PANEL_NAMES[];

/* Reads a list of names between commas; NULL stands for the usual ones. Fails on a panel that is
 * unknown or does not suit the parse. */
bool panels_choose(const Narration *narration, const char *list, PanelChoice *choice,
                   GError **error);
