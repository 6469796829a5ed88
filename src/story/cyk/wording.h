/* What the captions of a CYK parse say. */
#pragma once

#include "story/cyk/script.h"
#include "story/header.h"

Wording cyk_wording(const CykScript *script, const Canvas *gauge, const Color *rule_colors,
                    int step);
