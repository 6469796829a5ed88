/* What a Yacc action does to the parser that runs it, as far as its text alone can tell. */
#pragma once

#include "grammar/grammar.h"

typedef enum {
    JUMP_NONE,
    JUMP_ERROR,  /* YYERROR */
    JUMP_ABORT,  /* YYABORT */
    JUMP_ACCEPT, /* YYACCEPT */
} Jump;

/* Only what happens every time counts, so nothing under a condition does. */
typedef struct {
    bool ends_quiet;       /* yyerrok */
    bool clears_lookahead; /* yyclearin */
    Jump jump;
} Steering;

Steering steering_of(const Grammar *grammar, RuleId rule);

/* Whether any action has a jump. */
bool steering_has_jumps(const Grammar *grammar);

/* The string literal that an action always gives to yyerror(), with its quotes; else NULL. The
 * caller frees it. */
char *steering_complaint(const Grammar *grammar, RuleId rule);
