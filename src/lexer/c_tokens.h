/* The C of a Flex file as tokens, marked with just enough structure to tell what an action does. */
#pragma once

#include "grammar/draft.h"

#include <string.h>

typedef struct {
    const char *text;   /* a character literal is a quote and its character; a string, a double
                           quote and its source; the end of a directive, a line break */
    int result;         /* the same number on all of one returned expression; else 0 */
    bool conditional;   /* it may not run */
    bool otherwise;     /* it is under a last `else` */
    bool guarded;       /* it is in a branch that reports an error */
    bool in_function;   /* it is in a function that the action calls */
    const void *origin; /* the definition it came from, or NULL */
} CToken;

/* In a returned expression, stands for a call of a function whose body follows. */
#define C_DELEGATED "<call>"

/* Appends to `tokens`. Their texts are kept in `strings`. */
void c_tokenise(Draft *draft, Span span, GStringChunk *strings, GArray *tokens);

/* Whether code names something, outside its comments and strings. */
bool c_mentions(Source *source, Span code, const char *name);

/* Sets the marks that follow from `tokens` alone. `results` is the last number given out. */
void c_mark(GArray *tokens, int *results);

/* The text of a token, or "" outside the array. */
static inline const char *c_text(const GArray *tokens, guint index)
{
    return index < tokens->len ? g_array_index(tokens, CToken, index).text : "";
}

static inline bool c_is(const GArray *tokens, guint index, const char *text)
{
    return strcmp(c_text(tokens, index), text) == 0;
}

static inline CToken *c_token(const GArray *tokens, guint index)
{
    return &g_array_index(tokens, CToken, index);
}

static inline bool c_is_name(const char *text)
{
    return g_ascii_isalpha(*text) || *text == '_';
}

/* The index just past the bracket that closes the one at `open`. */
guint c_skip_brackets(const GArray *tokens, guint open);

/* The index of the line break that ends the directive at `start`. */
guint c_directive_end(const GArray *tokens, guint start);

/* Whether this name changes the start condition. */
bool is_mode_call(const char *name);

/* Whether a token calls something that reports an error or exits, or prints a complaint. */
bool c_reports_error(const GArray *tokens, guint index);
