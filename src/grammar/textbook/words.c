/* Decides where the symbols of a right side end, when blanks do not say. */
#include "grammar/textbook/textbook.h"

/* Words that stay whole among one-letter symbols. */
static const char *const COMMON_WORDS[] = {
    "and",  "begin",   "bool",   "char",  "const", "digit",  "do",    "else", "empty", "end",
    "eps",  "epsilon", "false",  "float", "for",   "id",     "ident", "if",   "int",   "lambda",
    "let",  "letter",  "name",   "not",   "num",   "number", "op",    "or",   "other", "print",
    "real", "return",  "string", "then",  "true",  "var",    "while", NULL};

static const char JOINERS[] = "-.#$%@\\";

typedef struct {
    Textbook *book;
    GHashTable *mentioned; /* every word that is a piece of its own */
    bool is_spaced;        /* blanks separate symbols somewhere */
} Words;

bool is_common_word(const char *word)
{
    return g_strv_contains(COMMON_WORDS, word);
}

static bool is_declared(const Textbook *book, const char *word)
{
    return is_head(book, word) || draft_find(book->draft, SPELLED_NAME, word);
}

static void collect_words(Words *words)
{
    const Textbook *book = words->book;
    g_hash_table_remove_all(words->mentioned);
    for (guint i = 0; i < book->productions->len; i++) {
        for (const Piece *at = pieces_first(production_at(book, i)->body); at->kind; at++) {
            if (at->kind == PIECE_WORD)
                g_hash_table_add(words->mentioned, g_strdup(at->text));
        }
    }
}

/* Rewrites each right side, piece by piece. */
static void rewrite(Words *words, void (*append)(Words *, const Piece *, GArray *))
{
    Textbook *book = words->book;
    gsize size = 0;
    for (guint i = 0; i < book->productions->len; i++) {
        Production *production = production_at(book, i);
        GArray *body = pieces_new();
        for (const Piece *at = pieces_first(production->body);
             at->kind && draft_check_size(book->draft, (size + body->len) / 2, at->span); at++)
            append(words, at, body);
        size += body->len;
        g_array_unref(production->body);
        production->body = body;
    }
}

/* Appends `length` bytes of the piece's text, from `part`, as a piece. */
static void append_part(Words *words, const Piece *whole, const char *part, size_t length,
                        GArray *body)
{
    Piece piece = *whole;
    piece.text = g_string_chunk_insert_len(words->book->texts, part, (gssize)length);
    piece.kind = is_word_character(g_utf8_get_char(part)) ? PIECE_WORD : PIECE_SIGN;
    if (part != whole->text) {
        piece.is_spaced = piece.is_far = false;
        piece.indent = -1;
    }
    /* Typographic primes and signs are longer in the file than in the text. */
    if (part[length] || part != whole->text) {
        uint32_t skipped = MIN((uint32_t)(part - whole->text), whole->span.length - 1);
        piece.span = (Span){whole->span.offset + skipped,
                            MIN((uint32_t)length, whole->span.length - skipped)};
    }
    g_array_append_val(body, piece);
}

/* E-T is three symbols if both parts are symbols elsewhere; if-stmt is one. */
static bool is_compound(const Words *words, const char *word)
{
    if (!strpbrk(word, JOINERS) || is_declared(words->book, word))
        return false;
    if (strchr(JOINERS, word[0]))
        return is_head(words->book, word + 1);
    g_auto(GStrv) parts = g_strsplit_set(word, JOINERS, -1);
    bool all_known = true;
    bool all_equal = true;
    for (char **part = parts; *part; part++) {
        all_known &= is_one_character(*part) || is_declared(words->book, *part) ||
                     g_hash_table_contains(words->mentioned, *part);
        all_equal &= g_str_equal(*part, parts[0]);
    }
    return all_known || all_equal;
}

static void append_compound(Words *words, const Piece *piece, GArray *body)
{
    if (piece->kind != PIECE_WORD || !is_compound(words, piece->text)) {
        g_array_append_vals(body, piece, 1);
        return;
    }
    for (const char *part = piece->text; *part;) {
        size_t length = MAX(strcspn(part, JOINERS), 1);
        append_part(words, piece, part, length, body);
        part += length;
    }
}

/* A letter with its primes and subscripts, or the longest nonterminal such as A1 that starts here.
 */
static size_t letter_length(const Textbook *book, const char *at)
{
    const char *end = g_utf8_next_char(at);
    while (*end == '\'' || g_unichar_ismark(g_utf8_get_char(end)) ||
           g_unichar_type(g_utf8_get_char(end)) == G_UNICODE_OTHER_NUMBER)
        end = g_utf8_next_char(end);
    enum { LONGEST_INDEX = 4 };
    for (size_t extra = MIN(strspn(end, "0123456789_'"), LONGEST_INDEX); extra > 0; extra--) {
        g_autofree char *name = g_strndup(at, (gsize)(end - at) + extra);
        if (is_head(book, name))
            return strlen(name);
    }
    return (size_t)(end - at);
}

static size_t lowercase_length(const char *at)
{
    return strspn(at, "abcdefghijklmnopqrstuvwxyz");
}

static bool letters_are_mentioned(const Words *words, const char *word)
{
    for (const char *at = word; *at; at++) {
        if (!g_hash_table_contains(words->mentioned, (char[]){*at, '\0'}))
            return false;
    }
    return true;
}

static bool stays_whole(const Words *words, const char *word)
{
    return is_declared(words->book, word) ||
           (words->book->style != STYLE_COMPACT && is_common_word(word) &&
            !letters_are_mentioned(words, word));
}

typedef enum {
    SHAPE_WORD,     /* NUM, Float, id */
    SHAPE_LETTERS,  /* ab, where a and b are symbols */
    SHAPE_CAPITALS, /* AB or Ab, where the capitals are nonterminals */
    SHAPE_MIXED,    /* aSb or TE' */
} Shape;

static Shape shape_of(const Words *words, const char *word)
{
    if (stays_whole(words, word) || !word[letter_length(words->book, word)] ||
        strchr("%\\", word[0]))
        return SHAPE_WORD;
    int heads = 0;
    bool is_mixed = strchr(word, '\'') != NULL;
    for (const char *at = word; *at; at += letter_length(words->book, at)) {
        g_autofree char *letter = g_strndup(at, letter_length(words->book, at));
        bool is_capital = g_unichar_isupper(g_utf8_get_char(at));
        if (*at == '_' || (is_capital && !is_head(words->book, letter)))
            return SHAPE_WORD;
        heads += is_capital;
        is_mixed |= is_capital && at > word && !g_ascii_isupper(word[0]);
    }
    if (heads == 0)
        return letters_are_mentioned(words, word) ? SHAPE_LETTERS : SHAPE_WORD;
    if (heads == 1 && !is_mixed && words->is_spaced && lowercase_length(word + 1) >= 3)
        return SHAPE_WORD;
    return is_mixed ? SHAPE_MIXED : SHAPE_CAPITALS;
}

/* Unless the user says that each character is a symbol, operators such as <= stay whole, and so
 * do longer words where blanks separate symbols. */
static bool is_several_symbols(const Words *words, const Piece *piece)
{
    bool is_forced = words->book->style == STYLE_COMPACT;
    const char *text = piece->text;
    if (piece->kind == PIECE_SIGN)
        return !is_declared(words->book, text) &&
               !text[strspn(text, is_forced ? "+-*|&<>=!:/.$" : "+-*")];
    if (piece->kind != PIECE_WORD || strchr("%\\", text[0]) || stays_whole(words, text))
        return false;
    return is_forced || !words->is_spaced || strlen(text) <= 2 ||
           shape_of(words, text) != SHAPE_WORD;
}

static void append_letters(Words *words, const Piece *piece, GArray *body)
{
    const Textbook *book = words->book;
    if (!is_several_symbols(words, piece)) {
        g_array_append_vals(body, piece, 1);
        return;
    }
    for (const char *at = piece->text; *at;) {
        bool starts_run = at == piece->text || !g_ascii_islower(at[-1]);
        g_autofree char *run = g_strndup(at, starts_run ? lowercase_length(at) : 0);
        size_t length =
            strlen(run) > 1 && stays_whole(words, run) ? strlen(run) : letter_length(book, at);
        append_part(words, piece, at, length, body);
        at += length;
    }
}

/* Whether the nonterminals are single letters and no terminal is quoted. Also finds `is_spaced`. */
static bool may_be_compact(Words *words)
{
    const Textbook *book = words->book;
    bool is_possible = !book->has_angle_heads;
    for (guint i = 0; i < book->productions->len; i++) {
        const Production *production = production_at(book, i);
        is_possible &= !production->head.text[letter_length(book, production->head.text)];
        for (const Piece *at = pieces_first(production->body); at->kind; at++) {
            is_possible &= at->kind != PIECE_QUOTED || !at->text[0] || at->text[0] == '|';
            words->is_spaced |=
                at[1].is_spaced && !piece_is_any(at, "|") && !piece_is_any(at + 1, "|");
        }
    }
    return is_possible;
}

/* Rules are compact if a word can only be several symbols. Beside spaced symbols, AB may be one,
 * unless that would leave a nonterminal unused. */
static bool is_compact(Words *words)
{
    const Textbook *book = words->book;
    const Piece *doubt = NULL;
    bool has_capitals = false;
    bool has_unused_head = false;
    for (guint i = 0; i < book->productions->len; i++) {
        const Production *production = production_at(book, i);
        has_unused_head |= !g_str_equal(production->head.text, production_at(book, 0)->head.text) &&
                           !g_hash_table_contains(words->mentioned, production->head.text);
        for (const Piece *at = pieces_first(production->body); at->kind; at++) {
            Shape shape = at->kind == PIECE_WORD ? shape_of(words, at->text) : SHAPE_WORD;
            if (shape == SHAPE_MIXED || (shape != SHAPE_WORD && !words->is_spaced))
                return true;
            note_first(&doubt, at, shape != SHAPE_WORD);
            has_capitals |= shape == SHAPE_CAPITALS;
        }
    }
    if (has_capitals && has_unused_head)
        return true;
    if (doubt)
        warn_at(book->draft->notes, book->draft->source, doubt->span,
                "'%s' is read as one terminal; if each letter is a symbol, use --notation compact",
                doubt->text);
    return false;
}

void textbook_split_words(Textbook *book)
{
    g_autoptr(GHashTable) mentioned = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    Words words = {book, mentioned, false};
    collect_words(&words);
    rewrite(&words, append_compound);
    if (!draft_ok(book->draft))
        return;
    collect_words(&words);
    bool is_possible = may_be_compact(&words);
    book->is_compact = book->style == STYLE_COMPACT ||
                       (book->style == STYLE_UNKNOWN && is_possible && is_compact(&words));
    if (book->is_compact)
        rewrite(&words, append_letters);
}
