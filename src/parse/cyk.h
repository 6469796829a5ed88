/* The Cocke-Younger-Kasami parser. */
#pragma once

#include "base/diagnostic.h"
#include "trace/trace.h"

/* The trace has the chart, and of a sentence the forest in the user's grammar. Its steps and nodes
 * are those that build tree number `nth`, from 1. Fails past the limits and the last tree, and for
 * a rule that names the end marker. */
Trace *cyk_run(const Grammar *grammar, const Tokens *tokens, uint64_t nth, GError **error);

/* Says if the grammar was converted, and which of its declarations CYK had no use for. */
void cyk_announce(const Trace *trace, Notes *notes);
