/* How productions look: one colour each, the same in every panel and story. */
#pragma once

#include "analysis/table.h"
#include "story/phrase.h"

/* A colour for each rule; the added start rule has that of text. The caller frees the array. */
Color *production_colors(const Theme *theme, const Grammar *grammar);

/* The colour of a table cell's text: its rule's, or that of text. */
Color action_color(const Theme *theme, const Color *rule_colors, Action action);

/* The width of the longest useful rule, in ems; very long ones count as cut. */
double widest_rule(const Canvas *gauge, const Grammar *grammar);

/* "E → E • + T", followed by a word and the item's lookaheads if it has any. */
Phrase *item_phrase(const Theme *theme, const Grammar *grammar, const Color *rule_colors,
                    Item item);

/* Fails if no installed font can draw one of the grammar's symbols. */
bool grammar_require_glyphs(const Canvas *canvas, const Grammar *grammar, GError **error);
