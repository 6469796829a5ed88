/* The steps in which a parse tree melts. Step 0 shows it; then each rule that changes anything has
 * two steps, one to mark what it will change and one to change it. */
#pragma once

#include "story/abstract/abstract_guide.h"
#include "story/abstract/glimpse_view.h"
#include "story/header.h"
#include "translate/melt/melt.h"

typedef struct Melting Melting;

/* Fails past the limit on nodes. */
Melting *melting_new(const Trace *trace, Canvas gauge, GError **error);
void melting_free(Melting *melting);

void melting_add_rule(Melting *melting, MeltRule rule);

/* Instead of rules: what the tree does not use goes, then what only hands a value on. */
void melting_add_built(Melting *melting, const AbstractTree *built);

/* Follows the additions, and chooses what each step shows. */
void melting_plan(Melting *melting, Rect area);

int melting_last_step(const Melting *melting);

/* The tree that a step shows. */
const AbstractTree *melting_tree(const Melting *melting, int step);

/* The source of what is in view. */
Span melting_span(const Melting *melting, int step);

/* The source of the node that the view was chosen for; empty for the root. */
Span melting_focus(const Melting *melting, int step);

/* Whether the last step leaves some of the tree out. */
bool melting_hides_some(const Melting *melting);

Wording melting_wording(const Melting *melting, int step);
StepPace melting_pace(const Melting *melting, int step);
void melting_draw(const Melting *melting, const Canvas *canvas, int step);

/* How a node of the last tree looks at rest. */
NodeLook melting_last_look(const void *melting, AbstractId node);

/* A section for each rule. */
void melting_outline(const Melting *melting, Outline *outline);

/* Of a TOPIC_ABSTRACT, whose second number is from 1. */
Gloss *melting_gloss(const Melting *melting, Topic topic);
