/* The item sets and their transitions as a figure. */
#pragma once

#include "analysis/analysis.h"
#include "scene/direction.h"

/* A story of one step, cropped to the graph. The analysis must be of an LR method and outlive it.
 * Fails on an automaton too large for any page. */
Story *automaton_figure_new(const Analysis *analysis, const Direction *direction, GError **error);

/* Fails past the limits on the states and items of a figure or a story. */
bool automaton_fits_a_picture(const Automaton *automaton, GError **error);
