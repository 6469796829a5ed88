/* Recursive descent tries its rules in a fixed order, so its steps follow from the grammar and the
 * tokens. A replay takes them afresh, and checks the logged ones against them. */
#pragma once

#include "replay/json_document.h"
#include "replay/logbook.h"

/* A step that differs is a fault of the logbook; then, and past a limit, the result is NULL. */
Trace *descend_again(const JsonDocument *document, Logbook *book, const Tokens *tokens,
                     GError **error);
