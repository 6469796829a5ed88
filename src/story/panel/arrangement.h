/* Shares the frame among the panels, by trying the plausible arrangements on the actual content. */
#pragma once

#include "story/panel/choice.h"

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
