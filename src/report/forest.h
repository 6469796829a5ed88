/* A packed forest and a graph-structured stack, as text and data. */
#pragma once

#include "report/printer.h"
#include "report/report.h"
#include "trace/gss.h"

/* The members that a step has in a GLR trace, each after a comma. */
void append_graph_step_json(GString *text, const Trace *trace, StepId step);

/* Writes the count of trees, and with the steps the forest and the links of the stack, as far as
 * the trace has them. Each member ends in a comma. */
void print_forest_json(Printer *printer, const Trace *trace, bool with_steps);
