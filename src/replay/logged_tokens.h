/* The tokens of a replay, and the text that they stand in. Both functions report a fault to the
 * logbook, and then return NULL. */
#pragma once

#include "replay/logbook.h"

/* `text` is the input, if the log holds it. Otherwise one is made of what the log says of each
 * token. */
Tokens *logged_tokens_new(Logbook *book, const char *text);

/* The log's tokens with their places in a scanned input, and those after them if the log does not
 * reach the end. Where the log holds other parses, `tokens_before` were read by the earlier ones;
 * else it is -1. */
Tokens *logged_tokens_in(Logbook *book, const Tokens *scanned, int tokens_before, Notes *notes);
