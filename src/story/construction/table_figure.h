/* The parse table as a figure. */
#pragma once

#include "analysis/analysis.h"
#include "scene/direction.h"

/* A story of one step, cropped to the table and the numbered rules. A blank table is ruled and
 * empty, as an exercise. The analysis must outlive it. Fails on a table too large for any page. */
Story *table_figure_new(const Analysis *analysis, const Direction *direction, bool blank,
                        GError **error);

/* Fails past the limit on the cells of a figure or a story. */
bool table_fits_a_picture(const Analysis *analysis, GError **error);
