/* The values of the machine, and how each travels in a step. */
#pragma once

#include "story/compiler/run_panels.h"

typedef struct {
    const GArray *spots;  /* of Spot */
    const GArray *before; /* those of the step before */
    Point instruction;    /* where its operand is in the listing */
    Point stream;         /* what was read or printed; zero if that is not shown */
} ValueStage;

void run_values_draw(const RunScript *script, const Canvas *canvas, int step, ValueStage stage);
