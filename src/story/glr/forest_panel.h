/* The packed forest over the input. A forest that outgrows its panel is shown a stretch of steps at
 * a time, with what is older folded. */
#pragma once

#include "story/glr/plot.h"

typedef struct ForestPanel ForestPanel;

/* The room for the whole forest at a type size, with the heading and the note under the input; zero
 * if it is too large for any frame. */
Size forest_panel_whole(const Narration *narration, const Lives *lives, double size);

ForestPanel *forest_panel_new(const Narration *narration, const Lives *lives, Rect area);
void forest_panel_free(ForestPanel *panel);

/* Whether it is ever folded, and whether the view changes as a beat begins. */
bool forest_panel_hides_some(const ForestPanel *panel);
bool forest_panel_moves_at(const ForestPanel *panel, int beat);

void forest_panel_draw(ForestPanel *panel, const Canvas *canvas, const Moment *moment);
