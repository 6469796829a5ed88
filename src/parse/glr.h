/* Generalised LR parsing: where a cell holds several actions, it takes them all. */
#pragma once

#include "analysis/analysis.h"
#include "trace/trace.h"

/* Runs on the table of any LR method. The trace has a graph-structured stack, a packed forest and a
 * count of trees. A rejected input still gives one; this fails only past the limits on work. */
Trace *glr_run(const Analysis *analysis, const Tokens *tokens, GError **error);
