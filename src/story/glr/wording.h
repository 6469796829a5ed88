/* What the captions of a GLR parse say. */
#pragma once

#include "story/header.h"
#include "story/narration.h"
#include "trace/lives.h"

Wording glr_wording(const Narration *narration, const Lives *lives, const Moment *moment);
