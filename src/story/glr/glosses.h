/* What the player tells of the shapes of a GLR parse. */
#pragma once

#include "story/guide/trace_guide.h"
#include "trace/lives.h"

/* Of a node of the packed forest, an entry or a link of the stack, or what any trace has. */
Gloss *glr_gloss(const TraceGuide *guide, const Lives *lives, Topic topic);
