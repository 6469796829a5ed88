/* The moves of several stacks become a graph-structured stack and a packed forest. */
#pragma once

#include "replay/logbook.h"

/* Moves the logbook's groups and expectations to the steps that their moves become. On a fault,
 * which goes to the logbook, it returns NULL. */
Trace *graph_trace_new(Logbook *book, const Tokens *tokens);
