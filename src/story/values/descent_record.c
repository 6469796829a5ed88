#include "story/values/descent_record.h"

#include "trace/descent.h"

/* For each node of the tree, the one that it was in the descent, or NO_NODE. */
static NodeId *find_originals(const Trace *tree, const Trace *descent)
{
    NodeId *originals = g_new(NodeId, (gsize)tree->node_count);
    for (NodeId node = 0; node < tree->node_count; node++)
        originals[node] = NO_NODE;
    for (NodeId node = 0; node < descent->node_count; node++) {
        if (descent->ancestry[node].in_tree != NO_NODE)
            originals[descent->ancestry[node].in_tree] = node;
    }
    return originals;
}

/* An action runs once the calls before it have returned. A child has no node to show what it
 * inherits until the attempt that is kept has begun. */
static StepId date(const Trace *descent, const Evaluation *evaluation, StepId earliest)
{
    StepId step = MAX(earliest, descent->nodes[evaluation->target].settled);
    while (evaluation->target == evaluation->node && step + 1 < descent->step_count &&
           descent->steps[step + 1].action == ACTION_RETURN &&
           descent->steps[step + 1].node != evaluation->node)
        step++;
    return step;
}

void move_record_to_descent(Translation *translation, const Trace *descent)
{
    const Trace *tree = translation->trace;
    g_autofree NodeId *originals = find_originals(tree, descent);
    StepId now = 0;
    for (guint i = 0; i < translation->evaluations->len; i++) {
        Evaluation *evaluation = &g_array_index(translation->evaluations, Evaluation, i);
        NodeId latest = tree->steps[evaluation->step].node;
        if (latest != NO_NODE && originals[latest] != NO_NODE)
            now = MAX(now, descent->nodes[originals[latest]].settled);
        evaluation->node = originals[evaluation->node];
        evaluation->target = originals[evaluation->target];
        /* The parse failed before it came to the heir. */
        if (evaluation->target == NO_NODE || descent->nodes[evaluation->target].settled == NEVER) {
            evaluation->target = evaluation->node;
            evaluation->result = (Value){0};
        }
        for (int j = 0; j < evaluation->source_count; j++)
            evaluation->sources[j] = originals[evaluation->sources[j]];
        evaluation->step = now = date(descent, evaluation, MIN(now, descent->step_count - 1));
    }
}
