/* What any story can tell of a grammar, its table and its input. */
#pragma once

#include "analysis/analysis.h"
#include "lexer/tokens.h"
#include "scene/guide.h"
#include "story/phrase.h"
#include "story/topics.h"

/* The gloss of a rule, a state or a cell, with no steps; NULL for another topic, and for a state or
 * a cell if `analysis` is NULL. */
Gloss *grammar_gloss(const Grammar *grammar, const Analysis *analysis, const Theme *theme,
                     Topic topic);

/* "Shift, and go to state 5", "Reduce by E → T" and the like. The caller frees it. */
char *action_in_words(const Grammar *grammar, const Theme *theme, Action action);

/* "State 5". The caller frees it. */
char *state_title(const Theme *theme, StateId state);

/* Its kind and its text. */
Gloss *token_gloss(const Grammar *grammar, const Tokens *tokens, const Theme *theme, TokenId token);

/* An array of GuideToken, without the end marker. */
GArray *token_list(const Grammar *grammar, const Tokens *tokens);

/* Adds the table and the automaton, unless they are too large for a figure. */
void appendices_add_analysis(GPtrArray *appendices, const Analysis *analysis, const Theme *theme);

/* Takes over a line, and adds it to the gloss's detail. */
void gloss_add_line(Gloss *gloss, char *line);
