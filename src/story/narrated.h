/* What the stories of a narrated trace start with, and the parts of a guide that follow from it. */
#pragma once

#include "story/narration.h"

typedef struct {
    Story story;
    Narration narration;
    TraceGuide *guide; /* NULL until it is needed */
} Narrated;

void narrated_finish(Narrated *self);

/* Each takes the Story of a Narrated. */
const TraceGuide *narrated_guide(Story *story);
GPtrArray *narrated_outlines(Story *story);
GArray *narrated_tokens(Story *story);
const Source *narrated_source(Story *story);
