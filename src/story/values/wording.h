/* What captions and panels say of values. */
#pragma once

#include "story/parse/writer.h"

/* One line of an evaluation's working, which ends at a line break. */
void phrase_add_working(Phrase *phrase, const char *line, Color code, Color values);

/* Words a beat that only runs an action. Returns false for any other. */
bool write_evaluation(Writer *writer);

/* Adds the value of the whole input to the caption of an accept, if there is one. */
void explain_value(Writer *writer);
