/* One rewriting at close quarters: the rules that it reads, divided into the textbook's α and β,
 * and under them the rules that it writes. */
#pragma once

#include "story/transform/sheet.h"

/* Until `is_done`, only the old rules are there; they come from the sheet at `grammar_place`. */
void bench_draw(const Canvas *canvas, const Transformation *transformation, int rewrite,
                bool is_done, Rect area, ShapeId grammar_place);
