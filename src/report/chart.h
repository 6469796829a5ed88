/* The chart of a CYK parse, as text and data. */
#pragma once

#include "report/printer.h"
#include "report/report.h"

/* The triangle, in any format of a grid. As text it comes between the normal form and the count of
 * trees. */
void report_chart(Report report, const Trace *trace);

/* Writes the normal form, and the entries as the steps. Each member ends in a comma. */
void print_chart_json(Printer *printer, const Chart *chart);
