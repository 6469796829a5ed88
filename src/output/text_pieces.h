/* A shaped text as SVG's text elements. */
#pragma once

#include "scene/text.h"

/* Lengths are for type size 1. */
typedef struct {
    char *string;
    const GlyphRun *run; /* its first */
    double start;        /* where the pen sets out: at the right if it runs backward */
    double width;        /* 0 for a single character, which has no spacing to adjust */
    bool backward;
} TextPiece;

/* Of TextPiece, from left to right. The caller frees it. */
GArray *text_pieces(const Text *text);
