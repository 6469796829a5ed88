/* The coverage of a mark's fill or stroke, pixel by pixel. One mask serves every mark of the same
 * shape, whatever its colour and wherever it stands, so fades and pans draw few new outlines. */
#pragma once

#include "scene/mark.h"

#include <pixman.h>

typedef pixman_box32_t PixelBox;

typedef enum { INK_FILL, INK_STROKE } Ink;

typedef struct {
    pixman_image_t *coverage; /* borrowed until the next call; NULL if there is none */
    PixelBox box;
} Mask;

/* It serves one thread at a time. */
typedef struct MaskCache MaskCache;

MaskCache *mask_cache_new(double scale, size_t max_bytes);
void mask_cache_free(MaskCache *cache);

/* The part of the mark that lies in `window`. The result does not depend on what is cached. */
Mask mask_cache_get(MaskCache *cache, const Mark *mark, Ink ink, PixelBox window);

/* Fails if one of the masks so far could not be drawn, and so is blank. */
bool mask_cache_check(const MaskCache *cache, GError **error);

/* The pixels of `window` that lie under `rect` or within `margin` pixels of it. A mask stays within
 * one pixel of its mark's bounds. */
PixelBox pixel_box_around(Rect rect, double scale, double margin, PixelBox window);

static inline bool pixel_box_is_empty(PixelBox box)
{
    return box.x1 >= box.x2 || box.y1 >= box.y2;
}
