/* What a step of a run does and why, and what its story offers a reader who explores it. */
#pragma once

#include "scene/guide.h"
#include "story/compiler/run_script.h"
#include "story/header.h"

Wording run_wording(const RunScript *script, const Theme *theme, int number);

GPtrArray *run_outlines(const RunScript *script, const Theme *theme);
Question *run_question(const RunScript *script, const Theme *theme, int number);
Gloss *run_gloss(const RunScript *script, const Theme *theme, Topic topic);
