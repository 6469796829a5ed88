/* What a grammar's actions make of an input, as one line. */
#pragma once

#include "grammar/method.h"

#include <glib.h>
#include <stdbool.h>

typedef struct {
    const char *grammar, *input;
    const char *outcome; /* such as `7`, `? prints a b`, `- x=1` or `overflow at 2` */
} Case;

/* The value, or - for none; each variable; and what was printed. `flex_text` may be NULL. The
 * caller frees it. */
char *outcome_of(const char *grammar_text, const char *input_text, const char *flex_text,
                 Method method);

void check_cases(const Case *cases, gsize count, Method method);
