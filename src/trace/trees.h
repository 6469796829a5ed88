/* The trees of a packed forest: how many there are, and any one of them, without listing them. */
#pragma once

#include "analysis/analysis.h"
#include "trace/packed.h"

/* In decimal digits, or "infinite". The caller frees it. */
char *trees_count(const PackedForest *forest);

/* Such a count as a number; UINT64_MAX for that many or more. */
uint64_t trees_count_value(const char *count);

/* Tree number `nth`, from 1, of a trace that has `packed` and `trees`, as the plain bottom-up parse
 * that builds it. Of a rejected input it is what the last stack held. The states are those of
 * `automaton`, which may be NULL. The trace must outlive the result. Fails past the last tree, and
 * past the limit on repeated nodes. */
Trace *trees_pick(const Trace *trace, const Automaton *automaton, uint64_t nth, GError **error);
