/* The graph-structured stack: upright, or lying down and growing to the right. */
#pragma once

#include "story/narration.h"
#include "trace/lives.h"

/* A link of the stack. */
enum { TOPIC_LINK = TOPIC_OWN };

typedef struct StackPanel StackPanel;

enum { LARGEST_STACK_TYPE = 38 };

StackPanel *stack_panel_new(const Narration *narration, const Lives *lives);
void stack_panel_free(StackPanel *panel);

int stack_panel_lanes_wanted(const StackPanel *panel);

/* The room for so many lanes and the longest stack, with the heading. */
Size stack_panel_extent(const StackPanel *panel, bool upright, int lanes, double size);

void stack_panel_place(StackPanel *panel, Rect area, bool upright);

/* With `has_input`, a shifted token comes flying from the input row. */
void stack_panel_draw(const StackPanel *panel, const Canvas *canvas, const Moment *moment,
                      bool has_input);
