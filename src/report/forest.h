/* A packed forest and a graph-structured stack, as text and data. */
#pragma once

#include "report/printer.h"
#include "report/report.h"
#include "trace/lives.h"

/* The members that a step has in a GLR trace, each after a comma. */
void append_graph_step_json(GString *text, const Trace *trace, StepId id);

/* Writes the count of trees, and with the steps the forest and the links of the stack, as far as
 * the trace has them. Each member ends in a comma. */
void print_forest_json(Printer *printer, const Trace *trace, bool with_steps);

/* "1 tree", "42 trees" or "infinitely many trees". */
void append_tree_count(GString *text, const char *count);

/* Whether a step of a GLR parse splits the stack, merges it or packs a node, as remarks. */
void append_events(GString *text, const Trace *trace, const Lives *lives, StepId step);

/* Every tree of an accepted input at once. */
void write_forest_dot(FILE *stream, const Trace *trace);
