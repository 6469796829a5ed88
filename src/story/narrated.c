#include "story/narrated.h"

void narrated_finish(Narrated *self)
{
    trace_guide_free(self->guide);
    narration_finish(&self->narration);
}

const TraceGuide *narrated_guide(Story *story)
{
    Narrated *self = (Narrated *)story;
    if (!self->guide)
        self->guide = narration_guide(&self->narration);
    return self->guide;
}

GPtrArray *narrated_outlines(Story *story)
{
    return trace_outlines(narrated_guide(story));
}

GArray *narrated_tokens(Story *story)
{
    const Trace *trace = ((Narrated *)story)->narration.trace;
    return token_list(trace->grammar, trace->tokens);
}

const Source *narrated_source(Story *story)
{
    return ((Narrated *)story)->narration.trace->tokens->source;
}
