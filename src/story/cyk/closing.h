/* The tree on which a CYK parse closes, with the user's own grammar beside it. */
#pragma once

#include "story/cyk/script.h"
#include "story/parse/story.h"
#include "story/rule_list.h"
#include "story/tree/forest.h"

enum { RULES_TYPE = 32 };

typedef struct {
    Narration narration;
    Forest *forest;
    Rect tree_area;
    RuleList *rules; /* NULL if the tree needs all the room */
} Closing;

/* Gives `rules` its share of `body`, at the side of a wide frame and at the top of any other, and
 * returns the rest. */
Rect share_with_rules(const RuleList *rules, Rect body, Rect *rules_area);

/* For an accepted trace. */
void closing_init(Closing *closing, const Trace *trace, Canvas gauge, Rect body, ParseView view);
void closing_finish(Closing *closing);

void closing_draw(const Closing *closing, const Canvas *canvas);
