/* A trace as it is told: which steps go together, and what is in play at each. */
#pragma once

#include "analysis/analysis.h"
#include "story/guide/trace_guide.h"
#include "story/hypergraph/plate.h"
#include "story/productions.h"
#include "story/values/view.h"

/* One step of the story: one step of the trace, or a collapsed chain of unit rules. Beat 0 is the
 * opening, and has none; nor has a beat that only runs an action. */
typedef struct {
    StepId first, last;
    bool quick;
} Beat;

typedef struct Commentary Commentary;

typedef struct {
    const Trace *trace;
    const Grammar *grammar;
    const Analysis *analysis; /* NULL for a log that does not follow its table */
    bool top_down;
    bool descends; /* recursive descent, whose stack holds calls */
    bool recovers; /* the parser goes on after an error */
    Beat *beats;
    int beat_count;
    StepId end_taken; /* the step that makes the end marker a leaf, as a Bison rule may; or NEVER */
    Commentary *commentary; /* NULL unless values are shown */
    Color *rule_colors;
    GStrv calls;         /* if it descends, how a call of each symbol is written */
    Canvas gauge;        /* for measuring */
    double widest_rule;  /* in ems; very long ones are cut */
    double largest_type; /* in the side panels, which must not outshine the tree */
    Plates *plates;      /* NULL unless the input is a hypergraph */
} Narration;

typedef struct {
    int beat;
    StepId first, last; /* when recursive descent gives up, the step of its furthest failure */
    bool is_opening, is_final;
    ActionKind action; /* ACTION_GOTO at the opening, since no step has that action */
    RuleId rule;       /* of the node that the beat leaves on show, or NO_RULE */
    NodeId node;
    Color color; /* the rule's, or that of text */
    EntryId before, after;
    TokenId token;
    SymbolId lookahead;
    int row;         /* of the table cell that decided; -1 if none did */
    SymbolId column; /* the lookahead, or `error` while recovery looks for a state that shifts it */
    Cell cell;
    Remark remark;
    bool by_log; /* only a log accounts for it; its cell then holds just its action */
    bool failed;
    NodeId stuck;                 /* top-down, the node at which it failed; else NO_NODE */
    const ParseError *error;      /* the one that the beat reports, or NULL */
    const Evaluation *evaluation; /* the first that the beat shows, or NULL */
    bool only_evaluates;          /* then it has no action or rule, but the rule's colour */
    double prelude;               /* the share of the motion that the camera takes first */
} Moment;

void narration_init(Narration *narration, const Trace *trace, const Analysis *analysis,
                    Canvas gauge, bool collapse_units);
void narration_finish(Narration *narration);

/* Both fail if no installed font can draw a symbol or the input. */
bool trace_require_glyphs(const Canvas *gauge, const Trace *trace, GError **error);
bool narration_require_glyphs(const Narration *narration, GError **error);

/* The node that is collapsed away with a step of a beat other than its last. */
static inline NodeId narration_hidden_node(const Narration *narration, StepId step)
{
    return narration->trace->steps[step + narration->top_down].node;
}

Moment narration_moment(const Narration *narration, int beat);

/* For a story whose steps are the beats. The caller frees it. */
TraceGuide *narration_guide(const Narration *narration);

static inline const StackEntry *narration_entry(const Narration *narration, EntryId entry)
{
    return &narration->trace->entries[entry];
}

/* The automaton whose items may be shown, or NULL; and an entry's state in that. */
const Automaton *narration_automaton(const Narration *narration);
StateId narration_own_state(const Narration *narration, EntryId entry);

/* The colour of a node's production as known after `step`, or that of text. */
Color narration_node_color(const Narration *narration, NodeId node, StepId step);

/* How the beat marks its token and its table cell. */
Accent moment_accent(const Moment *moment, const Theme *theme);

/* Times within the beat's own action, which follows the camera's. */
Phase moment_phase(const Moment *moment, double start, double end);

/* The table cell, the rule and the handle light up first. */
Motion moment_cause(const Moment *moment);
