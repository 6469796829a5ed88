/* Program text cut into words. */
#pragma once

#include "translate/store.h"

typedef enum {
    WORD_END,
    WORD_NAME, /* with any qualifiers but std::, as in Math.sqrt */
    WORD_NUMBER,
    WORD_CHARACTER, /* its text has no quotes or escapes; likewise a string's */
    WORD_STRING,
    WORD_REFERENCE, /* its text is what follows the $ and any tag */
    WORD_SIGN,
    WORD_DIRECTIVE, /* the # of the preprocessor */
    WORD_LINE_END,  /* of a directive */
} WordKind;

typedef struct Word {
    WordKind kind;
    const char *text; /* a name in the store */
    Span span;
    Span tag; /* of $<tag>1 */
    bool starts_line;
    const struct Word *last; /* the partner of an opening bracket or of a #; else the word itself */
} Word;

/* The words last as long as the store, and end with one of kind WORD_END. In a textbook, names
 * have primes and indices, and signs may be typeset. */
const Word *words_cut(Store *store, Source *source, Span span, bool is_textbook);

static inline bool word_is(const Word *word, const char *text)
{
    return (word->kind == WORD_SIGN || word->kind == WORD_NAME) && g_str_equal(word->text, text);
}

/* Whether it is one of the names or signs in a list parted by spaces. */
bool word_is_any(const Word *word, const char *list);

/* Past a word, or past all that it opens. It stays at the end. */
static inline const Word *word_skip(const Word *word)
{
    return word->last + (word->last->kind != WORD_END);
}
