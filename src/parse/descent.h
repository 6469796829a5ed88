/* Recursive descent. A procedure tries, in the grammar's order, the rules that can start with the
 * lookahead. At a dead end the parser goes back to the latest choice, even in a call that has
 * returned, so it accepts every sentence unless it meets left recursion. */
#pragma once

#include "analysis/analysis.h"
#include "trace/trace.h"

/* The analysis is that of LL(1). A rejected input still gives a trace; this fails only past the
 * limit on steps. */
Trace *descent_run(const Analysis *analysis, const Tokens *tokens, GError **error);
