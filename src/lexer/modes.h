/* The mode that a scan is in, and how actions change it. */
#pragma once

#include "lexer/rule.h"

#define NOWHERE UINT32_MAX

typedef struct {
    int current;
    int previous;
    GArray *stack;        /* of int */
    int nesting;          /* the levels that are open inside the one that the mode began with */
    Span opener;          /* the text that left the first mode */
    uint32_t piece_start; /* where the skipped text began that may be part of a token, or NOWHERE */
} Modes;

/* Whether the action only closes an inner level of a nested comment, which it then does. */
bool modes_close_level(Modes *modes, const LexAction *action);

/* The mode that an action leads to. Any push or pop is done. */
int modes_next(Modes *modes, const LexAction *action);

/* Goes to that mode, once the action has taken `text`. */
void modes_enter(Modes *modes, int mode, const LexAction *action, Span text);
