/* The stages of the conversion to Chomsky normal form, each as the grammar before and after. */
#pragma once

#include "story/cyk/script.h"
#include "story/transform/listing.h"

typedef struct {
    const Transformation *transformation;
    Rect areas[2];
    double lhs_width; /* in ems; the widest of any stage, so that the arrows stay put */
} Conversion;

Conversion conversion_plan(const CykScript *script, const Canvas *gauge, Rect body);

/* For a step that shows the user's grammar or a stage. */
void conversion_draw(const Conversion *conversion, const Canvas *canvas, const CykStep *step);
