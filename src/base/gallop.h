/* A search in few tries, for a number that is likely to be near where it starts. */
#pragma once

#include <stdbool.h>

typedef bool (*GallopTest)(int number, void *data);

/* The furthest number from `good` towards `goal` that passes a test, which `good` is taken to pass.
 * The strides double until one fails, and then halve. */
int gallop(int good, int goal, int first_stride, GallopTest passes, void *data);
