/* Shares the frame of a GLR parse: the forest over the stack, and the lists beside or above. */
#pragma once

#include "story/arrangement.h"
#include "story/glr/stack_panel.h"

typedef struct {
    Rect forest, stack;
    Slot slots[MOST_PANELS];
    int slot_count;
} FloorPlan;

/* `stack` is NULL if it is not shown. Side panels that cannot be read are left out, the last first.
 */
FloorPlan floor_plan(const Narration *narration, const Lives *lives, const StackPanel *stack,
                     const PanelChoice *choice, Rect body);
