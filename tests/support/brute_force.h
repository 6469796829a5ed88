/* Counts parse trees by trying every split, sharing nothing with the parsers but the grammar. */
#pragma once

#include "lexer/tokens.h"

/* In decimal digits, or "infinite". Precedence is ignored. For short inputs; the caller frees it.
 */
char *brute_force_count(const Grammar *grammar, const Tokens *tokens);
