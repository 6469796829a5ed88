/* Finds the step at which a deterministic parser lost a sentence. Only a step whose cell had a
 * choice can do so, and what is lost stays lost, so a search over those steps finds it. */
#include "base/limits.h"
#include "parse/completion.h"
#include "parse/parse.h"

/* The steps with a choice, and the error. NULL if the question does not arise. */
static GArray *list_suspects(const Trace *trace)
{
    if (trace->error_count == 0 || trace->errors[0].nonassociative ||
        trace->steps[trace->errors[0].step].remark == REMARK_RAISED)
        return NULL;
    g_autoptr(GArray) suspects = g_array_new(FALSE, FALSE, sizeof(StepId));
    for (StepId step = 0; step < trace->errors[0].step; step++) {
        /* What is parsed after `yyclearin` is no longer the input. */
        if (trace->steps[step].action == ACTION_DISCARD)
            return NULL;
        if (trace->steps[step].settlement != SETTLED_NOTHING)
            g_array_append_val(suspects, step);
    }
    g_array_append_val(suspects, trace->errors[0].step);
    return suspects->len > 1 ? g_steal_pointer(&suspects) : NULL;
}

/* The last of them before which a completion exists, as one does before the first. It is usually
 * near the error, so the strides start small from there. */
static int last_hopeful(const Trace *trace, const Sets *sets, const GArray *suspects)
{
    int hopeful = 0, hopeless = (int)suspects->len;
    for (int stride = 1; hopeless - hopeful > 1; stride = MIN(2 * stride, hopeless)) {
        int probe = MAX(hopeless - stride, hopeful + (hopeless - hopeful) / 2);
        StepId step = g_array_index(suspects, StepId, probe);
        if (completion_find(trace, sets, step, INT64_MAX) == COMPLETION_EXISTS)
            hopeful = probe;
        else
            hopeless = probe;
    }
    return hopeful;
}

static StepId last_conflict(const Trace *trace)
{
    StepId step = trace->errors[0].step;
    while (step != NO_STEP && trace->steps[step].settlement != SETTLED_BY_DEFAULT)
        step--;
    return step;
}

void parse_find_loss(const Analysis *analysis, Trace *trace)
{
    g_autoptr(GArray) suspects = list_suspects(trace);
    if (!suspects)
        return;
    Completion at_first = completion_find(trace, analysis->sets, g_array_index(suspects, StepId, 0),
                                          LIMIT_SENTENCE_WORK);
    if (at_first == COMPLETION_NONE) {
        trace->loss = (Loss){LOSS_NO_SENTENCE, NO_STEP};
    } else if (at_first == COMPLETION_EXISTS) {
        StepId step =
            g_array_index(suspects, StepId, last_hopeful(trace, analysis->sets, suspects));
        trace->loss = (Loss){LOSS_CERTAIN, step};
    } else if (last_conflict(trace) != NO_STEP) {
        trace->loss = (Loss){LOSS_POSSIBLE, last_conflict(trace)};
    }
}
