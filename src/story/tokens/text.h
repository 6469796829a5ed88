/* The text being scanned, a character a cell, with the tokens found so far washed in colour. */
#pragma once

#include "story/tokens/script.h"

typedef struct {
    Rect area; /* as high as it needs to be */
    double size;
    double gutter; /* for line numbers */
    int columns;
    int shown_rows;
    GArray *row_starts; /* of int: offsets, and last the text's length */
    int *first_rows;    /* for each step */
} TextPanel;

/* Takes at most the height of `room`. */
void text_panel_init(TextPanel *panel, const TokensScript *script, const Canvas *gauge, Rect room);
void text_panel_finish(TextPanel *panel);

void text_panel_draw(const TextPanel *panel, const TokensScript *script, const Canvas *canvas,
                     int step);
