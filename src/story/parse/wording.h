/* What a parse's captions say. */
#pragma once

#include "story/header.h"
#include "story/narration.h"

Wording parse_wording(const Narration *narration, const Moment *moment);
Wording overview_wording(const Narration *narration);

/* "a, b or c", with at most `most` of them by name. */
Phrase *terminals_phrase(const Narration *narration, const SymbolId *terminals, int count, int most,
                         Color color);

/* The same for the terminals that could have come next. */
Phrase *expected_phrase(const Narration *narration, const ParseError *error, int most, Color color);

/* An error's position and its token, for a list. */
Phrase *error_phrase(const Narration *narration, const ParseError *error);

/* The method; or for another parser's log, that parser. It belongs to the trace or the theme. */
const char *parser_title(const Trace *trace, const Theme *theme);
