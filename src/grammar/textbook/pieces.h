/* Cuts textbook rules into words, signs and literals, before it is known what they mean. */
#pragma once

#include "grammar/textbook/comments.h"

typedef enum {
    PIECE_END,
    PIECE_WORD,      /* with its primes, inner hyphens and dots, or a prefix as in %empty */
    PIECE_ANGLE,     /* <noun phrase> */
    PIECE_QUOTED,    /* its text has no quotes */
    PIECE_CLASS,     /* [a-z] */
    PIECE_SIGN,      /* typographic forms are given their plain spelling */
    PIECE_DIRECTIVE, /* a whole line, such as %left + - */
} PieceKind;

typedef struct {
    PieceKind kind;
    const char *text;
    Span span;
    int indent;       /* blanks before it, if it starts a line; else -1 */
    bool is_spaced;   /* a blank or a line break precedes it */
    bool is_far;      /* a tab or several blanks precede it */
    bool is_operator; /* a sign that belongs to the notation; any other is a terminal */
    int partner;      /* in a right side, the index of the matching bracket, or -1 */
    bool holds_bar;   /* an opening bracket with a bar directly inside */
} Piece;

typedef enum {
    CLASSES_NONE,
    CLASSES_EVIDENT, /* brackets that hold a range such as a-z, a leading ^ or a #x20 */
    CLASSES_LIKELY,  /* also those that hold no blank, no literal and no nonterminal */
    CLASSES_ALL,
} ClassReading;

typedef struct Asides Asides;

typedef struct {
    ClassReading classes;
    bool angles_stand_apart; /* <T> is a name only between blanks, so that List<T> is not one */
    bool is_latex;           /* so $, & and \\ are layout */
    GHashTable *heads;       /* the nonterminals' names, for CLASSES_LIKELY */
    Asides *asides;
} PieceOptions;

/* An array of Piece, followed in memory by one of kind PIECE_END. Texts are kept in `texts`. */
GArray *pieces_cut(Draft *draft, Comments *comments, PieceOptions options, GStringChunk *texts);

/* Whether `text` spells the empty string wherever it stands. */
bool is_epsilon_sign(const char *text);

/* At a quote: reads a literal into `text` if the quote opens one. */
bool cursor_take_quoted(Cursor *cursor, GString *text);

static inline bool piece_is_sign(const Piece *piece, const char *text)
{
    return piece->kind == PIECE_SIGN && g_str_equal(piece->text, text);
}

/* Whether it is one of the one-character `signs`. */
static inline bool piece_is_any(const Piece *piece, const char *signs)
{
    return piece->kind == PIECE_SIGN && !piece->text[1] && strchr(signs, piece->text[0]);
}

static inline bool piece_is_name(const Piece *piece)
{
    return piece->kind == PIECE_WORD || piece->kind == PIECE_ANGLE;
}

/* Keeps the first piece to which something applies. */
static inline void note_first(const Piece **first, const Piece *piece, bool applies)
{
    if (applies && !*first)
        *first = piece;
}

static inline Piece piece_bar(Span span, int indent)
{
    return (Piece){.kind = PIECE_SIGN,
                   .text = "|",
                   .span = span,
                   .indent = indent,
                   .is_spaced = true,
                   .partner = -1};
}

/* The end is all zeros, as a zero-terminated GArray provides. */
static inline GArray *pieces_new(void)
{
    return g_array_sized_new(TRUE, TRUE, sizeof(Piece), 1);
}

static inline Piece *pieces_first(const GArray *pieces)
{
    return &g_array_index(pieces, Piece, 0);
}

/* The end, if there is no other piece. */
static inline Piece *pieces_last(const GArray *pieces)
{
    return pieces_first(pieces) + MAX(pieces->len, 1) - 1;
}
