/* Shares the frame of a GLR parse: the stack beside the forest, or in a narrow frame under it. */
#pragma once

#include "story/glr/stack_panel.h"
#include "story/panel/arrangement.h"

typedef struct {
    Rect forest, stack;
    bool stack_is_upright;
    Slot slots[MOST_PANELS];
    int slot_count;
} FloorPlan;

/* `stack` is NULL if it is not shown. Side panels that cannot be read are left out.
 */
FloorPlan floor_plan(const Narration *narration, const Lives *lives, const StackPanel *stack,
                     const PanelChoice *choice, bool were_chosen, Rect body);
