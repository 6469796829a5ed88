#include "grammar/cursor.h"

bool is_blank(gunichar character)
{
    if (character < 0x80)
        return character == ' ' || character == '\t' || character == '\f' || character == '\v';
    return g_unichar_isspace(character) || g_unichar_type(character) == G_UNICODE_FORMAT;
}

bool is_line_break(gunichar character)
{
    return character == '\n' || character == '\v' || character == 0x2028 || character == 0x2029;
}

bool is_printable(gunichar character)
{
    return g_unichar_isgraph(character) && g_unichar_type(character) != G_UNICODE_PRIVATE_USE;
}

bool is_word_character(gunichar character)
{
    if (character < 0x80)
        return g_ascii_isalnum(character) || character == '_';
    return g_unichar_isalnum(character) || g_unichar_ismark(character);
}

char quote_family(gunichar character)
{
    switch (character) {
    case '\'':
    case U'‘':
    case U'’':
    case U'‚':
        return '\'';
    case '"':
    case U'“':
    case U'”':
    case U'„':
        return '"';
    default:
        return 0;
    }
}

gunichar cursor_peek(const Cursor *cursor)
{
    unsigned char byte = (unsigned char)*cursor->at;
    if (byte < 0x80)
        return byte;
    return MIN(g_utf8_get_char_validated(cursor->at, -1), NOT_UTF8);
}

gunichar cursor_next(Cursor *cursor)
{
    gunichar character = cursor_peek(cursor);
    if (character)
        cursor->at = character == NOT_UTF8 ? cursor->at + 1 : g_utf8_next_char(cursor->at);
    return character;
}

bool cursor_take(Cursor *cursor, const char *text)
{
    size_t length = 0;
    while (text[length] && text[length] == cursor->at[length])
        length++;
    if (text[length])
        return false;
    cursor->at += length;
    return true;
}

bool cursor_is_at(const Cursor *cursor, const char *text)
{
    Cursor ahead = *cursor;
    return cursor_take(&ahead, text);
}

bool cursor_take_any(Cursor *cursor, const char *const *texts)
{
    while (*texts && !cursor_take(cursor, *texts))
        texts++;
    return *texts != NULL;
}

bool cursor_take_word(Cursor *cursor, const char *also)
{
    const char *start = cursor->at;
    while (is_word_character(cursor_peek(cursor)) || (*cursor->at && strchr(also, *cursor->at)))
        cursor_next(cursor);
    return cursor->at > start;
}

static void give_up(Cursor *cursor)
{
    cursor->at = cursor->draft->source->text + cursor->draft->source->length;
}

static void fail_unclosed(Cursor *cursor, Span opened, const char *what)
{
    draft_fail(cursor->draft, opened, "this %s is never closed", what);
    give_up(cursor);
}

void cursor_skip_past(Cursor *cursor, const char *closer, Span opened, const char *what)
{
    while (!cursor_take(cursor, closer)) {
        if (!*cursor->at) {
            fail_unclosed(cursor, opened, what);
            return;
        }
        cursor->at++;
    }
}

void cursor_skip_to_gap(Cursor *cursor)
{
    while (!cursor_is_at_gap(cursor))
        cursor_next(cursor);
}

void cursor_skip_line(Cursor *cursor)
{
    while (*cursor->at && *cursor->at != '\n')
        cursor->at++;
}

bool cursor_skip_blanks(Cursor *cursor)
{
    const char *start = cursor->at;
    while (is_blank(cursor_peek(cursor)))
        cursor_next(cursor);
    return cursor->at > start;
}

bool cursor_skip_comment(Cursor *cursor, CommentStyles styles)
{
    const char *start = cursor->at;
    if ((styles & COMMENTS_C) && cursor_take(cursor, "//"))
        cursor_skip_line(cursor);
    else if ((styles & COMMENTS_C) && cursor_take(cursor, "/*"))
        cursor_skip_past(cursor, "*/", cursor_span(cursor, start), "comment");
    else if ((styles & COMMENTS_PASCAL) && cursor_take(cursor, "(*"))
        cursor_skip_past(cursor, "*)", cursor_span(cursor, start), "comment");
    return cursor->at > start;
}

void cursor_skip_space(Cursor *cursor, CommentStyles styles)
{
    do
        cursor_skip_blanks(cursor);
    while (cursor_take(cursor, "\n") || cursor_skip_comment(cursor, styles));
}

/* A quote with no partner on its line, such as the one in 1'000, is a plain character. */
static void skip_code_literal(Cursor *cursor)
{
    char family = quote_family(cursor_peek(cursor));
    bool is_straight = cursor_next(cursor) < 0x80;
    Cursor ahead = *cursor;
    while (*ahead.at && *ahead.at != '\n') {
        gunichar character = cursor_next(&ahead);
        if (is_straight ? character == (gunichar)family : quote_family(character) == family) {
            *cursor = ahead;
            return;
        }
        if (character == '\\')
            cursor_next(&ahead);
    }
    if (family == '"')
        *cursor = ahead;
}

void cursor_skip_code_piece(Cursor *cursor)
{
    if (quote_family(cursor_peek(cursor)))
        skip_code_literal(cursor);
    else if (cursor_take(cursor, "\\") || *cursor->at != '/' ||
             !cursor_skip_comment(cursor, COMMENTS_C))
        cursor_next(cursor);
}

void cursor_skip_braces(Cursor *cursor)
{
    Span opened = {cursor_span(cursor, cursor->at).offset, 1};
    int depth = 0;
    do {
        cursor->at += strcspn(cursor->at, "{}<%/\\'\"\xE2");
        if (cursor_take(cursor, "{") || cursor_take(cursor, "<%"))
            depth++;
        else if (cursor_take(cursor, "}") || cursor_take(cursor, "%>"))
            depth--;
        else if (!cursor_take(cursor, "<<"))
            cursor_skip_code_piece(cursor);
    } while (depth > 0 && *cursor->at);
    if (depth > 0)
        fail_unclosed(cursor, opened, "'{'");
}

int cursor_read_number(Cursor *cursor, int base, int most)
{
    gint64 value = 0;
    for (; most > 0; most--, cursor->at++) {
        int digit = g_ascii_xdigit_value(*cursor->at);
        if (digit < 0 || digit >= base)
            break;
        value = MIN(value * base + digit, G_MAXINT);
    }
    return (int)value;
}

static gunichar read_digits(Cursor *cursor, int base, int most)
{
    int value = cursor_read_number(cursor, base, most);
    return value < NOT_UTF8 ? (gunichar)value : 0;
}

gunichar cursor_read_escape(Cursor *cursor)
{
    static const char LETTERS[] = "abfnrtv\\?";
    if (g_ascii_isdigit(*cursor->at))
        return read_digits(cursor, 8, 3);
    if (cursor_take(cursor, "u{")) {
        gunichar character = read_digits(cursor, 16, 6);
        return cursor_take(cursor, "}") ? character : 0;
    }
    gunichar letter = cursor_next(cursor);
    if (letter == 'x' || letter == 'u' || letter == 'U')
        return read_digits(cursor, 16, letter == 'u' ? 4 : 8);
    if (quote_family(letter))
        return (gunichar)quote_family(letter);
    const char *known = letter && letter < 0x80 ? strchr(LETTERS, (int)letter) : NULL;
    return known ? (gunichar) "\a\b\f\n\r\t\v\\?"[known - LETTERS] : 0;
}

void cursor_read_literal(Cursor *cursor, GString *text)
{
    const char *start = cursor->at;
    gunichar opener = cursor_next(cursor);
    Span opened = cursor_span(cursor, start);
    g_string_truncate(text, 0);
    while (*cursor->at && *cursor->at != '\n') {
        const char *piece = cursor->at;
        gunichar character = cursor_next(cursor);
        if (opener < 0x80 ? character == opener : quote_family(character) == quote_family(opener))
            return;
        if (character == '\\')
            character = cursor_read_escape(cursor);
        if (character == 0 || !g_unichar_validate(character)) {
            if (draft_require_utf8(cursor->draft, cursor_span(cursor, piece)))
                draft_fail(cursor->draft, cursor_span(cursor, piece), "this escape is not valid");
            break;
        }
        /* A word processor that curled the outer quotes curled the inner ones too. */
        bool was_curled = opener >= 0x80 && quote_family(character);
        g_string_append_unichar(text, was_curled ? (gunichar)quote_family(character) : character);
    }
    fail_unclosed(cursor, opened, "quote");
}

void cursor_fail_unexpected(Cursor *cursor)
{
    const char *start = cursor->at;
    gunichar character = cursor_next(cursor);
    Span span = cursor_span(cursor, start);
    if (draft_require_utf8(cursor->draft, span) && is_printable(character))
        draft_fail(cursor->draft, span, "unexpected '%.*s'", (int)span.length, start);
    else
        draft_fail(cursor->draft, span, "unexpected character U+%04X", character);
    give_up(cursor);
}

bool cursor_is_at_gap(const Cursor *cursor)
{
    return !*cursor->at || *cursor->at == '\n' || is_blank(cursor_peek(cursor));
}
