#include "grammar/generators/scanner.h"

/* Tags nest, and may hold "->": <std::function<auto()->int>>. */
static void skip_tag(Cursor *cursor)
{
    Span opened = {cursor_span(cursor, cursor->at).offset, 1};
    int depth = 0;
    do {
        gunichar character = cursor_take(cursor, "->") ? ' ' : cursor_next(cursor);
        depth += (character == '<') - (character == '>');
    } while (depth > 0 && *cursor->at);
    if (depth > 0)
        draft_fail(cursor->draft, opened, "this '<' is never closed");
}

static void skip_brackets(Cursor *cursor)
{
    Span opened = {cursor_span(cursor, cursor->at).offset, 1};
    while (*cursor->at && *cursor->at != ']') {
        if (cursor_next(cursor) == '\\')
            cursor_next(cursor);
    }
    cursor_skip_past(cursor, "]", opened, "'['");
}

static void skip_prologue(Cursor *cursor, Span opened)
{
    while (*cursor->at && !cursor_is_at(cursor, "%}"))
        cursor_skip_code_piece(cursor);
    cursor_skip_past(cursor, "%}", opened, "'%{'");
}

/* Bison's _("text") marks an alias for translation. */
static bool take_translated_string(Cursor *cursor, GString *text)
{
    Cursor ahead = *cursor;
    if (!cursor_take(&ahead, "_(") || quote_family(cursor_peek(&ahead)) != '"')
        return false;
    cursor_read_literal(&ahead, text);
    if (!cursor_take(&ahead, ")"))
        draft_fail(ahead.draft, cursor_span(&ahead, ahead.at), "expected ')' after the alias");
    *cursor = ahead;
    return true;
}

/* Scans a lexeme whose text is not its spelling; LEXEME_END if none is next. */
static LexemeKind scan_enclosed(Scanner *scanner)
{
    Cursor *cursor = &scanner->cursor;
    const char *start = cursor->at;
    char quote = quote_family(cursor_peek(cursor));
    if (scanner->dialect == DIALECT_ANTLR && cursor_take(cursor, "'\\u0000'")) {
        return LEXEME_CHARACTER; /* the one character that a C string cannot hold */
    }
    if (quote) {
        cursor_read_literal(cursor, scanner->text);
        return quote == '"' ? LEXEME_STRING : LEXEME_CHARACTER;
    }
    if (take_translated_string(cursor, scanner->text))
        return LEXEME_STRING;
    if (cursor_take(cursor, "%{")) {
        skip_prologue(cursor, cursor_span(cursor, start));
        return LEXEME_PROLOGUE;
    }
    if (scanner->dialect == DIALECT_CUP && cursor_take(cursor, "{:")) {
        cursor_skip_past(cursor, ":}", cursor_span(cursor, start), "'{:'");
        return LEXEME_CODE;
    }
    if (scanner->dialect == DIALECT_ANTLR && *start == '[') {
        skip_brackets(cursor);
        return LEXEME_BRACKETS;
    }
    if (cursor_take(cursor, "%?"))
        cursor_skip_space(cursor, COMMENTS_C);
    if (*cursor->at == '{') {
        cursor_skip_braces(cursor);
        return LEXEME_CODE;
    }
    cursor->at = start;
    if (*start != '<')
        return LEXEME_END;
    skip_tag(cursor);
    return LEXEME_TAG;
}

static LexemeKind scan_plain(Scanner *scanner)
{
    static const char *const SIGNS[] = {"%%", "::=", NULL};
    static const char *const ANTLR_SIGNS[] = {"->", "→", "..", "+=", NULL};
    static const char *const NAME_SIGNS[] = {
        [DIALECT_YACC] = ".-", [DIALECT_LEMON] = "", [DIALECT_CUP] = ".$", [DIALECT_ANTLR] = ""};
    Cursor *cursor = &scanner->cursor;
    if (cursor_take_any(cursor, scanner->dialect == DIALECT_ANTLR ? ANTLR_SIGNS : SIGNS))
        return LEXEME_SIGN;
    if (cursor->at[0] == '%' && g_ascii_isalpha(cursor->at[1])) {
        cursor->at++;
        cursor_take_word(cursor, "-");
        return LEXEME_DIRECTIVE;
    }
    if (g_ascii_isdigit(*cursor->at)) {
        cursor_take_word(cursor, "");
        return LEXEME_NUMBER;
    }
    if (*cursor->at != '-' && cursor_take_word(cursor, NAME_SIGNS[scanner->dialect]))
        return LEXEME_NAME;
    if (g_unichar_isgraph(cursor_peek(cursor)))
        cursor_next(cursor);
    else
        cursor_fail_unexpected(cursor);
    return LEXEME_SIGN;
}

void scanner_advance(Scanner *scanner)
{
    Cursor *cursor = &scanner->cursor;
    cursor_skip_space(cursor, COMMENTS_C);
    while (cursor_take(cursor, "#line ")) {
        cursor_skip_line(cursor);
        cursor_skip_space(cursor, COMMENTS_C);
    }
    const char *start = cursor->at;
    g_string_truncate(scanner->text, 0);
    scanner->kind = scan_enclosed(scanner);
    if (scanner->kind == LEXEME_END && *start) {
        scanner->kind = scan_plain(scanner);
        g_string_append_len(scanner->text, start, cursor->at - start);
    }
    if (scanner->kind == LEXEME_DIRECTIVE)
        g_strdelimit(g_string_erase(scanner->text, 0, 1)->str, "_", '-');
    scanner->previous = scanner->span;
    scanner->span = cursor_span(cursor, start);
    if (!draft_ok(cursor->draft))
        scanner->kind = LEXEME_END;
}

Scanner scanner_start(Draft *draft, Dialect dialect)
{
    Scanner scanner = {.cursor = cursor_start(draft), .dialect = dialect, .text = g_string_new("")};
    scanner_advance(&scanner);
    return scanner;
}

void scanner_clear(Scanner *scanner)
{
    g_string_free(scanner->text, TRUE);
}

bool scanner_is(const Scanner *scanner, LexemeKind kind, const char *text)
{
    return scanner->kind == kind && g_str_equal(scanner->text->str, text);
}

bool scanner_take(Scanner *scanner, LexemeKind kind, const char *text)
{
    return scanner_is(scanner, kind, text) && scanner_take_kind(scanner, kind);
}

bool scanner_take_kind(Scanner *scanner, LexemeKind kind)
{
    if (scanner->kind != kind)
        return false;
    scanner_advance(scanner);
    return true;
}

bool scanner_fail_expected(Scanner *scanner, const char *what)
{
    Draft *draft = scanner->cursor.draft;
    if (scanner->kind == LEXEME_END)
        draft_fail(draft, scanner->previous, "expected %s after this, but the file ends", what);
    else
        draft_fail(draft, scanner->span, "expected %s here", what);
    scanner->kind = LEXEME_END;
    return false;
}

bool scanner_expect_sign(Scanner *scanner, const char *sign)
{
    if (scanner_take(scanner, LEXEME_SIGN, sign))
        return true;
    g_autofree char *quoted = g_strdup_printf("'%s'", sign);
    return scanner_fail_expected(scanner, quoted);
}

int scanner_expect_number(Scanner *scanner)
{
    const char *text = scanner->text->str;
    bool is_hexadecimal = g_ascii_strncasecmp(text, "0x", 2) == 0;
    guint64 value = 0;
    if (scanner->kind == LEXEME_NUMBER &&
        g_ascii_string_to_unsigned(is_hexadecimal ? text + 2 : text, is_hexadecimal ? 16 : 10, 0,
                                   G_MAXINT, &value, NULL))
        scanner_advance(scanner);
    else
        scanner_fail_expected(scanner, "a number");
    return (int)value;
}
