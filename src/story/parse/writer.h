/* What the files that word a parse's captions share. Each `key` is one of the theme's wording. */
#pragma once

#include "story/parse/wording.h"

enum { LONGEST_TOKEN_EMS = 14 };

/* The wording being written, and the words that most sentences need. */
typedef struct {
    const Narration *narration;
    const Moment *moment;
    const Theme *theme;
    Wording wording;
    const char *lookahead;
    const char *top; /* the symbol on top of the stack */
    const char *cell;
} Writer;

/* With empty wording. `cell` is the text of the action taken. */
Writer writer_start(const Narration *narration, const Moment *moment, const char *cell);

void writer_headline(Writer *writer, const char *key, Color color, const Filler *fillers);
void writer_token_headline(Writer *writer, const char *key, Color color, Color token_color);
void writer_rule_headline(Writer *writer, const char *key);
void writer_chain_headline(Writer *writer);
void writer_pop_headline(Writer *writer);

/* Adds a sentence. Besides `own`, it may name the state, the lookahead, the cell and the top. */
void writer_reason(Writer *writer, const char *key, const Filler *own);

/* Whether the lookahead is in FIRST of the moment's rule. */
bool rule_starts_with_lookahead(const Writer *writer);

/* Adds why the cell holds what it does, if the grammar allowed something else. */
void explain_settlement(Writer *writer);

/* Words a syntax error or a loop. */
void write_failure(Writer *writer);

/* Adds why the lookahead does not fit. */
void explain_refusal(Writer *writer);

/* Adds the sentence that says what could have come instead. */
void writer_expected(Writer *writer, const ParseError *error);

Filler writer_symbol(const Writer *writer, const char *name, const char *label);

Filler writer_error_filler(const Writer *writer);

/* Names a token, with its text where that is not just its symbol. */
Phrase *token_phrase(const Narration *narration, TokenId token, Color color);

/* Adds how a shift or a reduction bears on the time in which errors are not reported. */
void explain_quiet_tokens(Writer *writer);

/* Words the opening of another parser's log, and a step that only its log accounts for. Returns
 * false for any other. */
bool write_logged(Writer *writer);

/* Adds the sentence that says where the errors are. */
void writer_list_errors(Writer *writer);

/* Words any moment of recursive descent. */
void write_descent(Writer *writer);

/* Words a step that only a parser which recovers can take. Returns false for any other. */
bool write_recovery(Writer *writer);
