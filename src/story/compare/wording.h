/* What the captions of a comparison say. */
#pragma once

#include "story/header.h"
#include "story/narration.h"
#include "trace/comparison.h"

/* One parser at one step of the story. */
typedef struct {
    const Contender *contender;
    const Narration *narration;
    Moment moment; /* its latest */
    bool acts;     /* that moment is in this step */
} Stance;

Wording round_wording(const Stance stances[2]);

/* What stands beside a parser's name: its move, that it waits, or at the opening its kind. */
Phrase *stance_phrase(const Stance *stance, bool is_opening);

/* Whether they agree, on the input and on its tree. */
Wording ending_wording(const Theme *theme, const Comparison *comparison, bool trees_differ);
