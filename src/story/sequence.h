/* One story made of stretches of others, with a fade between them. Its steps are numbered through,
 * and its outline, questions and glosses are those of its parts. */
#pragma once

#include "scene/direction.h"

typedef struct Sequence Sequence;

/* It must be ended with sequence_close(), and is freed as a story. */
Sequence *sequence_new(const Direction *direction, const char *title);
Story *sequence_story(Sequence *sequence);

/* The direction for its parts, which have no selection of steps and no captions from the user. */
const Direction *sequence_direction(const Sequence *sequence);

/* Takes a story over. The first one gives the sequence its source, tokens and appendices. */
void sequence_adopt(Sequence *sequence, Story *part);

/* Starts a section of the outline with the next step. Takes the title. */
void sequence_add_chapter(Sequence *sequence, char *title);

/* Adds steps of an adopted story. Takes the caption, which if it has a headline replaces that of
 * the first of them. */
void sequence_add(Sequence *sequence, Story *part, StepRange steps, Caption caption);

/* Adds the part from step 0 to step `last`, which the latest stretch must reach. The steps between
 * the ascending `stretches`, unless they are few, give way to one that says so. */
void sequence_add_excerpt(Sequence *sequence, Story *part, const StepRange *stretches, int count,
                          int last);

/* The caption of a step that stands for `count` of a part's `steps`. */
Caption sequence_skip_caption(const Sequence *sequence, int count, int steps);

/* Fails as story_set_length() does. */
bool sequence_close(Sequence *sequence, GError **error);
