/* Whether a parser that has come so far could still accept, if it were free to choose its moves. */
#pragma once

#include "analysis/sets.h"
#include "trace/trace.h"

typedef enum { COMPLETION_NONE, COMPLETION_EXISTS, COMPLETION_UNKNOWN } Completion;

/* From the stack and the input as they were before `step`, by the grammar's rules alone. The answer
 * is unknown if it would take more than `most_work` items. */
Completion completion_find(const Trace *trace, const Sets *sets, StepId step, int64_t most_work);
