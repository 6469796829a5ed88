/* The headline and reason of each step of the tokens story. */
#pragma once

#include "story/header.h"
#include "story/tokens/script.h"

Wording tokens_wording(const TokensScript *script, int step);
