/* The patterns that a grammar file may give its tokens:
 *
 *     %token NAME /pattern/ in MODE -> NEXT_MODE
 *     %token NAME /pattern/ -> pushMode(NEXT_MODE)
 *     %skip /pattern/ more -> popMode
 */
#pragma once

#include "grammar/cursor.h"

/* Reads from the opening slash to the end of the modes. `terminal` is NULL for a skip. */
void cursor_read_token_rule(Cursor *cursor, DraftSymbol *terminal);
