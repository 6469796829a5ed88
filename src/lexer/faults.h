/* What a scan says of the written rule that stopped it. Those that set an error return false. */
#pragma once

#include "base/diagnostic.h"
#include "lexer/rule.h"

/* The action is an error, or cannot be decided. */
bool fail_in_action(GError **error, const Source *input, Span text, const LexRule *rule);

/* The same at the end of the input. `opener` left the first mode; NULL in that mode. */
bool fail_at_end(GError **error, const Source *input, const Span *opener, const LexRule *rule);

bool fail_idle(GError **error, const Source *input, Span text, const LexRule *rule);
bool fail_runaway(GError **error, const Source *input, Span text, const LexRule *rule);

/* If any text follows `offset`, where the rule ended the input. */
void warn_of_rest(Notes *notes, const Source *input, uint32_t offset, const LexRule *rule);

/* Flex's default rule took the text. */
void warn_of_echo(Notes *notes, const Source *input, Span text);
