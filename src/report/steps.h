/* The words of the step table. */
#pragma once

#include "trace/trace.h"

/* "reduce 2: E → T". `rule_texts` has a place for each rule, at first NULL; the caller frees what
 * is put there. */
void append_move(GString *cell, const Trace *trace, const Step *step, char **rule_texts);

/* "accepted", "syntax error" and so on. */
const char *outcome_text(Outcome outcome);
