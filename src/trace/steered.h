/* What a Yacc action does to the parser that runs it. */
#pragma once

#include "trace/trace.h"

typedef enum {
    JUMP_NONE,
    JUMP_ERROR,  /* YYERROR */
    JUMP_ABORT,  /* YYABORT */
    JUMP_ACCEPT, /* YYACCEPT */
} Jump;

typedef struct {
    bool ends_quiet;       /* yyerrok */
    bool clears_lookahead; /* yyclearin */
    Jump jump;
} Steering;

static inline bool steering_does_something(Steering steering)
{
    return steering.ends_quiet || steering.clears_lookahead || steering.jump != JUMP_NONE;
}

/* A step whose action was evaluated to find how it steers. */
typedef struct {
    StepId step;
    Steering steering;
    char *complaint; /* what it gave to yyerror(), in quotes; or NULL */
} Steered;
