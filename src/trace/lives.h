/* When each part of a GLR trace comes and goes. It is worked out with hindsight: a part lasts for
 * as long as a later step needs it or something that rests on it. */
#pragma once

#include "trace/gss.h"

/* The step that made it, and the last that needs it: one that pops it, drops it or ends the parse.
 */
typedef struct {
    StepId born, last;
} Life;

/* The steps that an entry takes as a top. */
typedef struct {
    StepId first, last; /* NO_STEP if there are none */
} Career;

typedef struct {
    Life *entries; /* the bottom is born at NO_STEP */
    Life *nodes;
    StepId *link_births; /* a link goes with the entry above it */
    Career *careers;
    /* From the first step of a career, a chain of the steps that begin each other action. */
    StepId *next_action;
} Lives;

Lives *lives_new(const Trace *trace);

/* Quicker, and enough for lives_events(): a life ends with the last step that names the part. */
Lives *lives_new_unprolonged(const Trace *trace);

void lives_free(Lives *lives);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Lives, lives_free)

static inline bool life_spans(Life life, StepId step)
{
    return life.born <= step && step <= life.last;
}

/* What a step of a GLR trace does beyond its action. */
typedef struct {
    StepId split; /* the first step of its top, if that top takes several actions; or NO_STEP */
    bool repeats; /* its top has taken this action before, along another path */
    bool merges;  /* it gives a second link to a top that was there */
    bool packs;   /* it gives a further reading to a node that was there */
    bool shares;  /* it reduces to a reading that another stack made */
} Events;

Events lives_events(const Lives *lives, const Trace *trace, StepId id);

/* The table's action that a step took. */
Action gss_action(const Trace *trace, StepId id);
