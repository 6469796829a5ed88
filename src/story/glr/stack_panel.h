/* The graph-structured stack, growing to the right. */
#pragma once

#include "story/narration.h"
#include "trace/lives.h"

/* A link of the stack. */
enum { TOPIC_LINK = TOPIC_OWN };

typedef struct StackPanel StackPanel;

StackPanel *stack_panel_new(const Narration *narration, const Lives *lives);
void stack_panel_free(StackPanel *panel);

/* The most lanes that a step would like, and the width of the longest stack, at the floor of type.
 */
int stack_panel_lanes_wanted(const StackPanel *panel);
double stack_panel_width_wanted(const StackPanel *panel);

/* With the heading. */
double stack_panel_height(int lanes, double size);

void stack_panel_place(StackPanel *panel, Rect area);

/* With `has_input`, a shifted token comes flying from the input row. */
void stack_panel_draw(const StackPanel *panel, const Canvas *canvas, const Moment *moment,
                      bool has_input);
