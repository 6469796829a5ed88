/* The closing steps of a story about an ambiguous input: its first few trees, two at a time. */
#pragma once

#include "story/guide/trace_guide.h"
#include "story/header.h"

typedef struct Gallery Gallery;

/* For a trace with a packed forest and a picked tree, which is always among those shown. With fewer
 * than two trees it has no steps. */
Gallery *gallery_new(const Trace *trace, Canvas gauge);
void gallery_free(Gallery *gallery);

int gallery_step_count(const Gallery *gallery);

/* Call it before drawing. */
void gallery_place(Gallery *gallery, Rect area);

/* Steps count from 0. */
Wording gallery_wording(const Gallery *gallery, int step);
void gallery_draw(const Gallery *gallery, const Canvas *canvas, int step);

/* Of a shape of its trees, whose topics have owners from 2 on. */
Gloss *gallery_gloss(Gallery *gallery, Topic topic);

/* Of a shape of any tree that comes whole, and so has no steps to go to. */
Gloss *finished_tree_gloss(const TraceGuide *guide, Topic topic);

/* "1,430", "infinitely many", or past what a caption can hold "about 1.98 × 10²⁷". The caller frees
 * it. */
char *tree_count_text(const Theme *theme, const char *count);
