/* A raster's picture as an encoder takes it: limited-range BT.709, or indices into a palette. Only
 * damaged tiles are converted, which libswscale has no way to do. */
#pragma once

#include "output/codec.h"

typedef struct {
    const Film *film;
    AVFrame *frame;   /* its buffers cover all of the raster's tiles */
    uint8_t *changed; /* for each tile, row by row: whether the latest update changed it */
    uint64_t *flat;   /* for each tile: 1 more than its colour if it has only one, and else 0 */
    PaletteMemo *memo;
} Planes;

void planes_init(Planes *planes, const Film *film);
void planes_finish(Planes *planes);

/* Converts the raster's damage. Returns whether any sample changed. */
bool planes_update(Planes *planes, const Raster *raster);
