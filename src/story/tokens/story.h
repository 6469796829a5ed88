/* The story of a lexer at work: the rules compete, the longest match wins, and tokens drop out. */
#pragma once

#include "lexer/lexer.h"
#include "scene/direction.h"

/* Scans the input again, watching. The lexer and the grammar must outlive the story. Fails where
 * lexer_scan() does, on steps that the story does not have, and past the limit on a story's steps.
 */
Story *tokens_story_new(Lexer *lexer, const Grammar *grammar, Source *input,
                        const Direction *direction, GError **error);
