/* What the captions of a transformation say. */
#pragma once

#include "story/header.h"
#include "transform/transformation.h"

Wording transform_opening_wording(const Theme *theme, const Transformation *transformation);

/* First what is wrong, and once `is_done` what was done about it. */
Wording rewrite_wording(const Theme *theme, const Transformation *transformation,
                        const Rewrite *rewrite, bool is_done);

/* The general form of the rules that a kind of rewriting reads, or of those that it writes. */
Phrase *pattern_phrase(const Theme *theme, RewriteKind kind, bool is_done);

/* Whether the result is LL(1), and what was left out of it. */
Wording verdict_wording(const Theme *theme, const Transformation *transformation);
