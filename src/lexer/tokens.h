/* The tokens of one input. */
#pragma once

#include "grammar/grammar.h"

typedef int32_t TokenId;
enum { NO_TOKEN = -1 };

typedef struct {
    SymbolId symbol;
    Span span; /* empty for the end marker and for a token that was supplied */
} Token;

typedef struct Hypergraph Hypergraph; /* see hypergraph.h */

typedef struct {
    Source *source;
    Token *items; /* `count` tokens, then the end marker */
    int count;
    bool is_open;      /* the end marker only stands for what a log did not reach */
    Hypergraph *graph; /* NULL unless the tokens are its edges */
    bool is_unplaced;  /* its source was made up for a log that tells no positions */
} Tokens;

static inline bool tokens_know(const Tokens *tokens, TokenId token)
{
    return token < tokens->count || !tokens->is_open;
}

void tokens_free(Tokens *tokens);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Tokens, tokens_free)

/* What a picture or a step table shows for a token: its text with control characters escaped, or
 * its symbol's label if it has no text. The caller frees it. */
char *tokens_label(const Tokens *tokens, const Grammar *grammar, TokenId token);
