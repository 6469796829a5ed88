/* Tokens and traces as JSON. They can run to millions of elements, so Jansson builds none of them.
 */
#pragma once

#include "translate/translation.h"

#include <stdio.h>

void write_tokens_json(FILE *stream, const Grammar *grammar, const Tokens *tokens);

/* `translation` may be NULL. */
void write_trace_json(FILE *stream, const Trace *trace, const Translation *translation,
                      bool with_steps);
