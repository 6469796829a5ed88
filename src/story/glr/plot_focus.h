/* Of all the trees in a plot, those on the one stack that a step works on. They cross nowhere, so
 * bringing them forward makes a tangle readable. */
#pragma once

#include "story/glr/plot.h"

enum { NOT_FOLLOWED = NO_READING - 1 };

/* For each spot, the reading that those trees take, NO_READING for a leaf or a fold in them, or
 * NOT_FOLLOWED. NULL if the step neither shifts nor reduces. The caller frees it. */
ReadingId *plot_follow_stack(const Plot *plot, const Trace *trace, StepId step);
