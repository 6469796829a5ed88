/* Compares a logged parse with what yacv's own table would have done. */
#pragma once

#include "analysis/analysis.h"
#include "trace/log.h"

/* Sets the fit and the own states of the trace's log. Where all moves are the table's, the steps
 * learn how their cells were settled. The fit reaches FIT_TABLE only if `may_be_ours`, and entries
 * without a state then get theirs. */
void fit_judge(Trace *trace, const Analysis *analysis, bool may_be_ours);
