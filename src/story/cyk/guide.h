/* What the story of a CYK parse offers a reader who explores it. */
#pragma once

#include "story/cyk/script.h"
#include "story/guide/trace_guide.h"

/* The conversion, and then each length of span with its cells. */
GPtrArray *cyk_outlines(const CykScript *script, const Theme *theme);

/* Asks what a step puts into its cell, or whether the input is accepted; else NULL. */
Question *cyk_question(const CykScript *script, const Theme *theme, int step);

/* Of a cell, an entry, a token or a rule of the normal form; else NULL. */
Gloss *cyk_gloss(const CykScript *script, const Theme *theme, Topic topic);
