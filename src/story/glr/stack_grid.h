/* The measures of the stack's panel, for the files that plan it and draw it. Lengths are in ems. */
#pragma once

#include "story/glr/lanes.h"
#include "story/glr/stack_panel.h"

static const double ENTRY_HEIGHT = 1.75;
static const double ENTRY_PADDING = 0.42;
static const double LONGEST_ENTRY_LABEL = 8;
static const double LANE_GAP = 0.55;
static const double TURNING_ROOM = 0.45; /* for a link that turns back, past its entry's end */

struct StackPanel {
    LaneSpec spec;
    double *entry_ems; /* the width of an entry, for each symbol */
    double widest;
    double state_ems;
    double note_ems; /* for saying how many entries are out of sight */

    /* The most that any step would like. */
    int lanes_wanted;
    int columns_wanted;
    double ems_wanted; /* along a stack that lies down */

    Rect area;
    bool upright;
    double size;
};

/* Across a lane, without the gap. */
static inline double lane_breadth(const StackPanel *panel, bool upright)
{
    return upright ? panel->widest : ENTRY_HEIGHT;
}

/* "… 12 more", or in an upright lane "+12". The caller frees it. */
char *stack_hidden_note(const Theme *theme, int count, bool upright);
