/* Fills CYK's chart, and finds in it where a rejected input went wrong. */
#pragma once

#include "trace/chart.h"

/* Fails past the limits on tokens, work and memory. */
Chart *cyk_fill_chart(const Grammar *grammar, const Tokens *tokens, GError **error);

/* The length of the longest start of the input that also starts a sentence. `next` is a set of
 * terminals of the user's grammar, and gains those that could follow. */
TokenId cyk_viable_prefix(const Chart *chart, BitWord *next);
