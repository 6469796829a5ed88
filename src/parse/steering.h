/* How actions steer the parser: by their text alone, or as something that evaluates them says. */
#pragma once

#include "trace/steered.h"

/* Of yyerrok, YYERROR and their like; of any other name, none. */
Steering steering_named(const char *name);

/* What comes of one and then the other. */
Steering steering_join(Steering first, Steering second);

/* Only what happens every time counts, so nothing under a condition does. */
Steering steering_of(const Grammar *grammar, RuleId rule);

/* Whether the action may do more than that, or less. */
bool steering_is_conditional(const Grammar *grammar, RuleId rule);

/* Whether any action has a jump. */
bool steering_has_jumps(const Grammar *grammar);

/* What the action of a step's rule did there. */
Steering steering_at(const Trace *trace, StepId step);

/* The string that it gave to yyerror(), with its quotes; else NULL. The caller frees it. */
char *steering_complaint(const Trace *trace, StepId step);

/* Evaluates the actions as a bottom-up parser moves, and so can follow their conditions. */
typedef struct Steersman Steersman;
struct Steersman {
    void (*start)(Steersman *self); /* a long parse is run twice */

    /* With the rule's handle on the stack. `certain` is steering_of() the rule. */
    Steering (*run_action)(Steersman *self, RuleId rule, Steering certain);

    void (*follow)(Steersman *self, Move move, TokenId lookahead);
};
