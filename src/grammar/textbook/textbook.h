/* The stages that read the rules of slides and books. Each settles one question for the whole
 * file, and where the file does not settle it, says which reading it took. */
#pragma once

#include "grammar/textbook/asides.h"

typedef enum { STYLE_UNKNOWN, STYLE_BNF, STYLE_COMPACT, STYLE_EBNF, STYLE_W3C } Style;

typedef enum {
    ARROW_NONE,
    ARROW_RIGHT,  /* -> */
    ARROW_DEFINE, /* ::= */
    ARROW_COLON,
    ARROW_EQUALS,
    ARROW_ASSIGN, /* := */
    ARROW_DOUBLE, /* => */
} Arrow;

Arrow arrow_of(const Piece *piece);

/* The other arrows are also everyday terminals. */
static inline bool is_strong(Arrow arrow)
{
    return arrow == ARROW_RIGHT || arrow == ARROW_DEFINE;
}

typedef struct {
    Piece head;
    Span arrow;
    int number;   /* as the file gives it, or -1 */
    GArray *body; /* of Piece, ending like those of pieces_new() */
} Production;

typedef struct {
    Draft *draft;
    Style style; /* as the user gave it */
    GStringChunk *texts;
    Asides *asides;

    GArray *productions; /* of Production */
    GArray *directives;  /* of Span */
    GHashTable *heads;   /* the names of the nonterminals */
    Arrow arrow;
    bool has_angle_heads;
    bool is_terminated; /* each rule ends in . or ; */
    Span stray;         /* the first line that is no rule, if any */
    bool stray_has_arrow;

    bool is_compact;
    bool is_strict; /* EBNF in which every terminal sign is quoted */
} Textbook;

/* Groups the pieces into productions, replacing any earlier ones. */
void textbook_split_productions(Textbook *book, const GArray *pieces);

/* Takes off what ends a rule, and settles what its line breaks mean. */
void textbook_trim_productions(Textbook *book);

/* Reads %token, %left and the like. */
void textbook_read_directives(Textbook *book);

/* Makes one name of each of ISO EBNF's "? special sequences ?" and names of several words. */
void textbook_join_iso_names(Textbook *book);

/* Whether books use this word as a terminal. */
bool is_common_word(const char *word);

/* Splits aSb and E-T into their symbols. */
void textbook_split_words(Textbook *book);

/* Decides which signs belong to the notation, and marks them. */
void textbook_mark_operators(Textbook *book);

/* Makes E of E₁, and warns of terminals that were probably meant otherwise. */
void textbook_review_symbols(Textbook *book);

void textbook_define_productions(Textbook *book, Ebnf *ebnf);

/* A nonterminal, or a terminal, which is the same one with and without quotes. */
DraftSymbol *textbook_symbol(Textbook *book, const char *text, bool is_quoted, Span span);

/* Takes the end marker off a start rule, and recognises the added rule S' → S. */
void textbook_settle_start_rule(Draft *draft, bool first_is_number_zero);

static inline Production *production_at(const Textbook *book, guint index)
{
    return &g_array_index(book->productions, Production, index);
}

static inline bool is_head(const Textbook *book, const char *text)
{
    return g_hash_table_contains(book->heads, text);
}
