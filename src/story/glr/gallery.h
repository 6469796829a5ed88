/* The closing steps of a story about an ambiguous input: its first few trees, two at a time. */
#pragma once

#include "story/header.h"
#include "trace/trace.h"

typedef struct Gallery Gallery;

/* The shapes of its trees have topics of owners from 2 up to this. */
enum { GALLERY_OWNERS = 5 };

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

/* The tree whose shapes have topics of this owner, or NULL. */
const Trace *gallery_tree_of(const Gallery *gallery, int owner);

/* "1,430", "infinitely many", or past what a caption can hold "about 1.98 × 10²⁷". The caller frees
 * it. */
char *tree_count_text(const Theme *theme, const char *count);
