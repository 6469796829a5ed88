#include "grammar/textbook/pieces.h"

#include "grammar/textbook/asides.h"
#include "grammar/textbook/signs.h"

/* How far ahead, in bytes, the end of a literal, a class or an angle name is looked for. */
enum { REACH = 256 };

static bool is_within_reach(const Cursor *ahead, const char *start)
{
    return *ahead->at && *ahead->at != '\n' && ahead->at - start < REACH;
}

bool is_epsilon_sign(const char *text)
{
    static const char *const SIGNS[] = {"ε", "ϵ", "ɛ", "%empty", "\\epsilon", "\\varepsilon", NULL};
    return g_strv_contains(SIGNS, text);
}

/* C's escapes are read, but '\' and '\d' mean what they show, as in notations that have none. */
static gunichar read_after_backslash(Cursor *ahead, char family)
{
    Cursor escape = *ahead;
    bool is_quote = quote_family(cursor_peek(ahead)) == family;
    gunichar character = cursor_read_escape(&escape);
    if (!character || !g_unichar_validate(character) || (is_quote && cursor_is_at_gap(&escape)) ||
        (is_quote && strchr("|)]},", *escape.at)))
        return '\\';
    *ahead = escape;
    return character;
}

bool cursor_take_quoted(Cursor *cursor, GString *text)
{
    Cursor ahead = *cursor;
    gunichar opener = cursor_next(&ahead);
    char family = quote_family(opener);
    g_string_truncate(text, 0);
    if (cursor_take(&ahead, "''") && family == '\'') {
        g_string_append_c(text, '\'');
        *cursor = ahead;
        return true;
    }
    ahead = *cursor;
    cursor_next(&ahead);
    /* In " chars " the quotes are terminals. */
    bool is_padded = is_blank(cursor_peek(&ahead));
    while (family && is_within_reach(&ahead, cursor->at)) {
        gunichar character = cursor_next(&ahead);
        if (quote_family(character) == family) {
            draft_require_utf8(cursor->draft, cursor_span(&ahead, cursor->at));
            *cursor = ahead;
            return true;
        }
        if (is_padded && !is_blank(character))
            break;
        if (character == '\\')
            character = read_after_backslash(&ahead, family);
        else if (opener >= 0x80 && quote_family(character))
            character = (gunichar)quote_family(character);
        g_string_append_unichar(text, character == NOT_UTF8 ? '?' : character);
    }
    g_string_truncate(text, 0);
    return false;
}

/* After a word, the quote in E'+'T opens a literal, and the one in E'+T' is a prime. */
static bool opens_quoted_sign(Cursor ahead)
{
    cursor_next(&ahead);
    size_t length = strspn(ahead.at, "!#$%&()*+,-./:;<=>?@[]^{}~");
    bool is_arrow = cursor_is_at(&ahead, "->") || cursor_is_at(&ahead, "::=");
    ahead.at += length;
    return length > 0 && length <= 2 && !is_arrow && quote_family(cursor_peek(&ahead)) == '\'';
}

static void take_primes(Cursor *cursor, GString *text)
{
    while (prime_count(cursor_peek(cursor)) && !opens_quoted_sign(*cursor))
        g_string_append_len(text, "''", prime_count(cursor_next(cursor)));
}

/* Equation editors have letters of their own (𝑆, ℎ), and PDF files have ligatures (ﬁ). */
static bool is_styled_letter(gunichar character)
{
    return (character >= U'𝐀' && character <= U'𝟿') || character == U'ℎ' ||
           (character >= U'ﬀ' && character <= U'ﬆ');
}

static void append_plain_letters(GString *text, const char *start, const char *end)
{
    for (const char *at = start; at < end; at = g_utf8_next_char(at)) {
        gssize length = g_utf8_next_char(at) - at;
        g_autofree char *plain = is_styled_letter(g_utf8_get_char(at))
                                     ? g_utf8_normalize(at, length, G_NORMALIZE_NFKC)
                                     : NULL;
        g_string_append_len(text, plain ? plain : at, plain ? -1 : length);
    }
}

static bool take_word(Cursor *cursor, bool may_have_prefix, GString *text)
{
    const char *start = cursor->at;
    if (may_have_prefix && strchr("#$%@\\", *start) && g_ascii_isalpha(start[1]) &&
        !is_at_latex_sign(*cursor))
        cursor->at++;
    bool is_binder = cursor_take(cursor, "λ") && g_ascii_isalpha(*cursor->at); /* λx.e */
    if (!is_binder && !cursor_take_word(cursor, "") && cursor->at == start)
        return false;
    while (!is_binder && !g_ascii_isdigit(*start) && (*cursor->at == '-' || *cursor->at == '.')) {
        Cursor ahead = {cursor->draft, cursor->at + 1};
        if (!cursor_take_word(&ahead, ""))
            break;
        *cursor = ahead;
    }
    append_plain_letters(text, start, cursor->at);
    take_primes(cursor, text);
    return true;
}

/* W3C's #x20. */
static bool take_code_point(Cursor *cursor, GString *text)
{
    Cursor ahead = *cursor;
    if (!cursor_take(&ahead, "#") || *ahead.at != 'x')
        return false;
    gunichar character = cursor_read_escape(&ahead);
    if (!character || !g_unichar_validate(character) || is_word_character(cursor_peek(&ahead)))
        return false;
    g_string_append_unichar(text, character);
    *cursor = ahead;
    return true;
}

/* Blanks inside a name count as one space. */
static bool take_angle_name(Cursor *cursor, bool must_stand_apart, bool is_spaced, GString *text)
{
    static const char *const OPENERS[] = {"<", "⟨", "〈", "‹", NULL};
    static const char *const CLOSERS[] = {">", "⟩", "〉", "›", NULL};
    Cursor ahead = *cursor;
    if (!cursor_take_any(&ahead, OPENERS) || !is_word_character(cursor_peek(&ahead)))
        return false;
    g_string_append_c(text, '<');
    for (bool has_word = true; has_word && is_within_reach(&ahead, cursor->at);) {
        const char *word = ahead.at;
        has_word = cursor_take_word(&ahead, "-./");
        append_plain_letters(text, word, ahead.at);
        take_primes(&ahead, text);
        if (has_word && cursor_take_any(&ahead, CLOSERS)) {
            if (must_stand_apart && !(is_spaced && cursor_is_at_gap(&ahead)))
                break;
            g_string_append_c(text, '>');
            take_primes(&ahead, text);
            *cursor = ahead;
            return true;
        }
        if (cursor_skip_blanks(&ahead))
            g_string_append_c(text, ' ');
    }
    g_string_truncate(text, 0);
    return false;
}

static bool is_evident_class(const char *members)
{
    if (g_str_equal(members, "+-") || g_str_equal(members, "-+"))
        return true;
    if ((members[0] == '^' && members[1] && !strchr(members + 2, ' ')) || members[0] == '#')
        return members[0] == '^' || (members[1] == 'x' && g_ascii_isxdigit(members[2]));
    static const char *const RANGES[] = {"a-z", "A-Z", "a-f", "A-F", "0-9", "1-9", "0-7", "0-1"};
    for (size_t i = 0; i < G_N_ELEMENTS(RANGES); i++) {
        if (strstr(members, RANGES[i]))
            return !strchr(members, ' ') && strlen(members) < 40;
    }
    return false;
}

static bool is_class(const char *members, PieceOptions options)
{
    if (options.classes == CLASSES_ALL || is_evident_class(members))
        return true;
    bool has_literal = (members[0] == '\'' || members[0] == '"') && strchr(members + 1, members[0]);
    return options.classes == CLASSES_LIKELY && !has_literal && members[0] != '<' &&
           !g_hash_table_contains(options.heads, members) &&
           (!strchr(members, ' ') || strchr(members, '\\'));
}

static bool take_class(Cursor *cursor, PieceOptions options, GString *text)
{
    Cursor ahead = *cursor;
    if (options.classes == CLASSES_NONE || !cursor_take(&ahead, "["))
        return false;
    while (is_within_reach(&ahead, cursor->at) && *ahead.at != ']') {
        /* W3C has no escapes, so \] closes the class unless another ] follows closely. */
        bool is_escape =
            ahead.at[0] == '\\' &&
            (ahead.at[1] == '\\' ||
             (ahead.at[1] == ']' && ahead.at[2 + strcspn(ahead.at + 2, "[] \n")] == ']'));
        ahead.at += 1 + is_escape;
    }
    g_string_append_len(text, cursor->at + 1, ahead.at - cursor->at - 1);
    if (!text->len || !cursor_take(&ahead, "]") || !is_class(text->str, options)) {
        g_string_truncate(text, 0);
        return false;
    }
    draft_require_utf8(cursor->draft, cursor_span(&ahead, cursor->at));
    *cursor = ahead;
    return true;
}

static PieceKind take_piece(Cursor *cursor, const Piece *piece, bool follows_sign,
                            PieceOptions options, GString *text)
{
    if (piece->indent >= 0 && *cursor->at == '%' && !cursor_is_at(cursor, "%empty") &&
        !cursor_is_at(cursor, "%prec ")) {
        cursor_skip_line(cursor);
        return PIECE_DIRECTIVE;
    }
    if (take_code_point(cursor, text) || cursor_take_quoted(cursor, text))
        return PIECE_QUOTED;
    if (take_word(cursor, piece->is_spaced || follows_sign || options.is_latex, text))
        return PIECE_WORD;
    if (take_angle_name(cursor, options.angles_stand_apart, piece->is_spaced, text))
        return PIECE_ANGLE;
    if (take_class(cursor, options, text))
        return PIECE_CLASS;
    cursor_take_sign(cursor, piece->is_spaced, text);
    return PIECE_SIGN;
}

/* Returns how many columns they take at least. */
static int skip_blanks(Cursor *cursor, bool is_latex)
{
    static const char *const LAYOUT[] = {"$", "&", "\\\\", "\\,", "\\;", "\\ ", "\\quad", NULL};
    int blanks = 0;
    while (true) {
        if (is_blank(cursor_peek(cursor)) && !is_line_break(cursor_peek(cursor)))
            blanks += 1 + (cursor_next(cursor) == '\t');
        else if (!is_latex || !cursor_take_any(cursor, LAYOUT))
            return blanks;
    }
}

/* Moves to the next piece, and returns what the gap says about it. */
static Piece skip_gap(Cursor *cursor, Comments *comments, CommentPlace place, PieceOptions options)
{
    Piece piece = {.indent = -1, .is_spaced = place == PLACE_LINE_START, .partner = -1};
    while (true) {
        int blanks = skip_blanks(cursor, options.is_latex);
        piece.is_spaced |= blanks > 0;
        piece.is_far = blanks > 1;
        if (place == PLACE_LINE_START && piece.indent < 0)
            piece.indent = blanks;
        if (is_line_break(cursor_peek(cursor))) {
            cursor_next(cursor);
            place = PLACE_LINE_START;
            piece.indent = -1;
        } else if (asides_skip(options.asides, cursor, &piece)) {
            place = place == PLACE_LINE_START ? place : PLACE_NO_TERMINAL;
        } else if (!comments_skip(comments, cursor, place, blanks)) {
            return piece;
        }
        piece.is_spaced = true;
    }
}

GArray *pieces_cut(Draft *draft, Comments *comments, PieceOptions options, GStringChunk *texts)
{
    static const char *const BEFORE_ALTERNATIVE[] = {"|", "->", "→", "::=", NULL};
    GArray *pieces = pieces_new();
    g_autoptr(GString) text = g_string_new(NULL);
    Cursor cursor = cursor_start(draft);
    CommentPlace place = PLACE_LINE_START;
    bool quotes_signs = false;
    bool follows_sign = false;
    comments->terminals_until = cursor.at;
    asides_restart(options.asides);
    while (true) {
        Piece piece = skip_gap(&cursor, comments, place, options);
        const char *start = cursor.at;
        if (!*start || !draft_check_size(draft, pieces->len / 2, cursor_span(&cursor, start)))
            return pieces;
        g_string_truncate(text, 0);
        piece.kind = take_piece(&cursor, &piece, follows_sign, options, text);
        piece.span = cursor_span(&cursor, start);
        asides_follow(options.asides, &cursor, &piece, text);
        piece.text = g_string_chunk_insert(texts, text->str);
        draft_check_length(draft, piece.text, piece.span);
        g_array_append_val(pieces, piece);
        quotes_signs |= piece.kind == PIECE_QUOTED && text->len && text->str[0] != '|';
        place = quotes_signs || piece_is_any(&piece, ";.") ? PLACE_NO_TERMINAL : PLACE_IN_RULE;
        if (piece.kind == PIECE_SIGN && g_strv_contains(BEFORE_ALTERNATIVE, piece.text))
            place = PLACE_BEFORE_ALTERNATIVE;
        follows_sign = piece.kind == PIECE_SIGN;
    }
}
