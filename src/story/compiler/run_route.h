/* Which instructions of a run are shown. */
#pragma once

#include "student/vm.h"

/* Counted in steps of the machine; `end` is one past the last. */
typedef struct {
    int64_t start, end;
} Leg;

/* An array of Leg, in order. A run of up to `most_steps` is shown whole. Of a longer one, loops and
 * recursions are shown for their first rounds, and the end is always shown. */
GArray *run_route_new(const Vm *finished, int most_steps);
