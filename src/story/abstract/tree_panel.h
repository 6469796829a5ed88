/* An abstract tree through the steps of a story. If it fits it is laid out once. If not, the panel
 * shows the part that each step is about, and keeps one view for as long as that will do. */
#pragma once

#include "story/abstract/glimpse_view.h"

typedef struct TreePanel TreePanel;

typedef struct {
    AbstractId node;   /* must be in view */
    AbstractId anchor; /* the node or an ancestor, whose subtree should be in view as a whole */
    bool may_be_folded;
} TreeFocus;

typedef TreeFocus (*FocusFunc)(const void *data, int step);

/* Both functions are given the subject's data. */
TreePanel *tree_panel_new(const GlimpseSubject *subject, Rect area, int step_count,
                          FocusFunc focus);
void tree_panel_free(TreePanel *panel);

/* A step in which the view changes takes longer. */
StepPace tree_panel_pace(const TreePanel *panel, int step);

/* For glimpse_draw(), with the motion of tree_panel_canvas(). */
GlimpseView tree_panel_view(const TreePanel *panel, int step, LookFunc look, const void *data);
Canvas tree_panel_canvas(const TreePanel *panel, int step, const Canvas *canvas);

/* The whole tree if it fits the area at the floor of type; else NULL. */
Glimpse *glimpse_if_whole(const GlimpseSubject *subject, Rect area);

/* The room that an area has for a part of a tree, and the type size for a glimpse in it. */
Size glimpse_room_in(Rect area);
double glimpse_size_in(const Glimpse *glimpse, Rect area);
