/* A line under the caption that names the groups of a log around the current step. */
#pragma once

#include "story/canvas.h"
#include "trace/trace.h"

/* Takes the line off the top of `body`, if the trace has groups. */
Rect group_trail_reserve(const Trace *trace, Rect *body);

/* `step` may be NO_STEP. */
void group_trail_draw(const Canvas *canvas, const Trace *trace, StepId step, Rect area);

/* Its name on one short line. The caller frees it. */
char *group_title(const Group *group);
