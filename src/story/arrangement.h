/* Shares the frame among the panels, by trying the plausible arrangements on the actual content. */
#pragma once

#include "story/panel/panel.h"

enum { MOST_PANELS = 15 };

typedef struct {
    bool tree, stack, input;
    Size tree_extent; /* at type size 1 */
    const PanelClass *sides[MOST_PANELS];
    int side_count;
} PanelChoice;

typedef struct {
    const PanelClass *class;
    Rect area;
} Slot;

typedef struct {
    Rect tree;
    Slot slots[MOST_PANELS];
    int slot_count;
} Arrangement;

/* Returns false if the panels cannot all be read in `body`. */
bool arrange(const Narration *narration, const PanelChoice *choice, Rect body, Arrangement *best);

/* Reads a list of the parse story's panels between commas; NULL stands for the usual ones. */
bool parse_story_choose_panels(const Narration *narration, const char *list, PanelChoice *choice,
                               GError **error);
