/* What the tokens story tells: the turns of the scanning loop that get a step, and the rules that
 * get a row. */
#pragma once

#include "lexer/lexer.h"
#include "story/phrase.h"

/* A rule's match in one turn. */
typedef struct {
    int row;
    uint32_t length;
} Bid;

typedef enum { TURN_OPENING, TURN_TOKEN, TURN_SKIP, TURN_END } TurnKind;

typedef struct {
    TurnKind kind;
    Span taken; /* within the input */
    guint
        first_bid; /* in TokensScript.bids: the winner's, then the rest from longest to shortest */
    int bid_count;
    int repeats; /* times that a skipping rule won in a row */
    bool by_fallback;
    bool is_supplied; /* the input lacks the line break that the turn took */
    bool is_blank;    /* a skip of white space */
    int mode, next_mode;
    int token_count; /* after it; at the end, with the end marker */
} Turn;

typedef struct {
    const Grammar *grammar;
    const Theme *theme;
    Tokens *tokens;
    Position *positions; /* of each token */
    Listing *listing;
    GArray *rows;  /* of int: the listed rules that are shown */
    GArray *turns; /* of Turn, one a step */
    GArray *bids;  /* of Bid */
} TokensScript;

bool tokens_script_init(TokensScript *script, Lexer *lexer, Source *input, GError **error);
void tokens_script_finish(TokensScript *script);

static inline const Turn *script_turn(const TokensScript *script, int step)
{
    return &g_array_index(script->turns, Turn, step);
}

static inline const Bid *script_bids(const TokensScript *script, const Turn *turn)
{
    return &g_array_index(script->bids, Bid, turn->first_bid);
}

static inline const ListedRule *script_rule(const TokensScript *script, int row)
{
    return &script->listing->rules[g_array_index(script->rows, int, row)];
}

/* One colour a terminal, in the text, the rules and the tokens; muted for NO_SYMBOL. */
Color script_color(const TokensScript *script, SymbolId terminal);

/* The colour of the token that a turn gives, or muted. */
Color script_turn_color(const TokensScript *script, const Turn *turn);

/* The start of the text that a turn matched, printable, and its length in characters. The caller
 * frees it. */
char *script_excerpt(const TokensScript *script, const Turn *turn, uint32_t length);
int script_characters(const TokensScript *script, const Turn *turn, uint32_t length);
