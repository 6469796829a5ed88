/* The stages of the compiler, and the error that stops one. */
#pragma once

#include "translate/abstract_tree.h"

typedef enum {
    STAGE_TOKENS,
    STAGE_PARSE,
    STAGE_AST,
    STAGE_SYMBOLS,
    STAGE_CODE,
    STAGE_RUN,
    STAGE_COUNT,
} CompilerStage;

/* "tokens", "parse" and so on, by stage; NULL-terminated. */
const char *const *stage_names(void);

/* An error in the user's program. It starts zeroed. */
typedef struct {
    char *message; /* without its position; NULL while there is no error */
    Span span;
    AbstractId node; /* or NO_ABSTRACT */
} ProgramFault;

/* Returns false. */
bool fault_set(ProgramFault *fault, AbstractId node, Span span, const char *format, ...)
    G_GNUC_PRINTF(4, 5);
void fault_clear(ProgramFault *fault);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(ProgramFault, fault_clear)
