/* The sizes of a stack's entries, and which of them are in sight at each beat. */
#pragma once

#include "story/panel/panel.h"
#include "story/values/tags.h"

/* In ems. */
static const double CELL_GAP = 0.28;
static const double CELL_PADDING = 0.42;

enum { LANE_GAP = 14, NOTE_HEIGHT = 34 };

typedef struct {
    bool is_row;
    double size;
    double label_ems; /* the room for a symbol: in a column, the widest's */
    double state_ems;
    double value_ems; /* likewise for a value */
    int most_entries;
    Point start;    /* the outer corner of the bottom entry's lane */
    double room;    /* along the lane */
    double reserve; /* of that, for saying how many entries are out of sight */
    int *bases;     /* for each beat, the depth of the lowest entry in sight */
} StackPlan;

Needs stack_column_needs(const Narration *narration, double width);
Needs stack_row_needs(const Narration *narration, double width);
void *stack_column_plan(const Narration *narration, Rect area);
void *stack_row_plan(const Narration *narration, Rect area);
void stack_plan_free(gpointer plan);

const char *stack_entry_label(const Narration *narration, EntryId entry);

/* A bottom-up stack holds results, and a top-down one what is inherited. */
TagSide stack_tag_side(const Narration *narration);
double stack_value_ems(const Narration *narration, EntryId entry);

/* What an entry takes along its lane, with the gap after it. */
double stack_entry_length(const StackPlan *plan, const Narration *narration, EntryId entry);

/* The place of something `length` long, `along` the first or second lane. */
Rect stack_slot(const StackPlan *plan, bool second_lane, double along, double length);
