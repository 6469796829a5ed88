/* The lexer's rules, each with a bar for the text that it matches at this step. */
#pragma once

#include "story/tokens/script.h"
#include "story/window.h"

typedef struct {
    Rect area;
    double size;
    double row_height;
    double pattern_x, result_x, bar_x;
    double length_width;
    Window *window;
} RulesPanel;

/* The height in which all the rules are at ease. */
double rules_panel_height(const TokensScript *script);

void rules_panel_init(RulesPanel *panel, const TokensScript *script, const Canvas *gauge,
                      Rect area);
void rules_panel_finish(RulesPanel *panel);

/* Returns the left end of the winner's bar, from which its token sets out. */
Point rules_panel_draw(const RulesPanel *panel, const TokensScript *script, const Canvas *canvas,
                       int step);
