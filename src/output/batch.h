/* Makes numbered pieces on several threads and hands them over in order, holding few at a time. */
#pragma once

#include "output/render.h"

#include <stdatomic.h>

typedef struct {
    void *tools;                /* NULL at first; whatever `make` keeps from piece to piece */
    const atomic_bool *stopped; /* once it is set, `make` may return anything */
} Worker;

typedef struct {
    const char *product; /* equal products have equal pieces, so outputs can share them */
    int first, last;
    /* A piece must not depend on which worker makes it. Returns NULL on an error. */
    GBytes *(*make)(int number, Worker *worker, const void *recipe, GError **error);
    const void *recipe;
    GDestroyNotify free_tools;
    size_t worker_bytes; /* about what one worker needs, which limits their number */
} Batch;

/* Whether each worker can have some more memory than it needs. */
bool batch_has_room(const Render *render, size_t worker_bytes, size_t extra_bytes);

bool batch_run(Render *render, const Batch *batch, PieceSink sink, void *data, GError **error);
