/* Reads the trees of the user's own grammar out of a chart. */
#pragma once

#include "trace/chart.h"
#include "trace/packed.h"

/* The chart must accept its input. Fails past the limit on a forest's size. */
PackedForest *cyk_forest(const Chart *chart, GError **error);
