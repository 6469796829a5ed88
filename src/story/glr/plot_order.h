/* The spots of a plot from left to right. All ranks share one order, so no two trunks cross. */
#pragma once

#include "story/glr/plot.h"

/* Each spot by the middle of its tokens. The ranks must be set. The caller frees it. */
int *plot_order(const Plot *plot);
