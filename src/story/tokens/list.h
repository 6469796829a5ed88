/* The tokens so far, the newest last, each with its name, text, line and column. */
#pragma once

#include "story/tokens/script.h"

typedef struct {
    Rect area;
    double size;
    double row_height;
    int shown_rows;
    double text_x;
    double text_width;
    double line_right; /* the columns' right edge is the area's */
} ListPanel;

/* The height in which all the tokens are at ease. */
double list_panel_height(const TokensScript *script);

/* `size` is that of the rules' type. */
void list_panel_init(ListPanel *panel, const TokensScript *script, const Canvas *gauge, Rect area,
                     double size);

/* A token that the step gives flies in from `source`. */
void list_panel_draw(const ListPanel *panel, const TokensScript *script, const Canvas *canvas,
                     int step, Point source);
