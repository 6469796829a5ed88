/* The steps in which an automaton grew, as its builder reported them. Under LALR(1) the LR(0)
 * states come first, and then a step for each shows the LR(1) states that fall together in it. */
#pragma once

#include "analysis/analysis.h"

typedef enum {
    GROW_OPENING,
    GROW_CLOSURE,
    GROW_FIRST,
    GROW_HANDOVER,
    GROW_NEW,
    GROW_KNOWN,
    GROW_ALL_KNOWN, /* a run of transitions to known states, in a dense automaton */
    GROW_CORES,     /* the LR(0) states are all there */
    GROW_MERGE,
    GROW_ALONE,
    GROW_CLOSING,
} GrowKind;

typedef struct {
    GrowKind kind;
    StateId state;  /* in hand */
    int first, end; /* its events */
    StateId target; /* of a transition; else NO_STATE */
    bool quick;
} GrowStep;

typedef struct {
    GArray *members; /* of StateId: under LALR(1), the LR(1) states with its core */
    StateId twin;    /* the first state found with its core */
    int first_event, end_event;
    int found, taken, merged; /* the steps that find it, take it in hand and merge into it, or 0 */
} StateHistory;

typedef struct {
    const Analysis *analysis;
    Analysis *canonical; /* LR(1), under LALR(1); else NULL */
    int state_count;
    GArray *events; /* of BuildEvent */
    GArray *steps;  /* of GrowStep */
    StateHistory *states;
} AutomatonScript;

/* With more transitions than this, an automaton is dense: arrows for all would be a tangle. */
enum { MOST_ARROWS = 40 };

/* Fails past the limits of a picture. It must be finished in either case. */
bool automaton_script_init(AutomatonScript *script, const Analysis *analysis, GError **error);
void automaton_script_finish(AutomatonScript *script);

/* Where an event leads; NO_STATE if it is no transition, or one that was dropped. */
StateId automaton_script_target(const AutomatonScript *script, StateId state, int event);

/* The symbol of a step's transition. */
const char *automaton_script_label(const AutomatonScript *script, int step);

static inline const GrowStep *automaton_script_step(const AutomatonScript *script, int step)
{
    return &g_array_index(script->steps, GrowStep, step);
}

static inline const BuildEvent *automaton_script_event(const AutomatonScript *script, int index)
{
    return &g_array_index(script->events, BuildEvent, index);
}
