/* The declarations that textbook rules borrow from Yacc, each on a line of its own. */
#include "base/suggest.h"
#include "grammar/textbook/textbook.h"
#include "grammar/token_rule.h"

static bool is_at_end(Cursor *cursor)
{
    cursor_skip_blanks(cursor);
    Cursor ahead = *cursor;
    bool is_comment = cursor_take(&ahead, "/*") ||
                      ((cursor_take(&ahead, "//") || cursor_take(&ahead, "#")) &&
                       cursor_skip_blanks(&ahead) && is_word_character(cursor_peek(&ahead)));
    return is_comment || !*cursor->at || *cursor->at == '\n' || !draft_ok(cursor->draft);
}

/* Symbols are separated by blanks, and signs need no quotes. */
static DraftSymbol *take_symbol(Textbook *book, Cursor *cursor, Span *span)
{
    if (is_at_end(cursor))
        return NULL;
    const char *start = cursor->at;
    g_autoptr(GString) text = g_string_new(NULL);
    bool is_quoted = cursor_take_quoted(cursor, text) && text->len > 0;
    if (!is_quoted) {
        size_t angle = *start == '<' && g_ascii_isalpha(start[1]) ? strcspn(start + 1, "<>\n") : 0;
        cursor->at += start[angle + 1] == '>' ? angle : 0;
        cursor_skip_to_gap(cursor);
        g_string_append_len(text, start, cursor->at - start);
    }
    *span = cursor_span(cursor, start);
    if (!draft_require_utf8(book->draft, *span))
        return NULL;
    return textbook_symbol(book, text->str, is_quoted, *span);
}

/* In "%token + /", the slash is one more token. */
static bool is_at_pattern(Cursor *cursor)
{
    if (is_at_end(cursor) || *cursor->at != '/')
        return false;
    Cursor ahead = {cursor->draft, cursor->at + 1};
    return ahead.at[strcspn(ahead.at, "/\n")] == '/' ||
           (!is_at_end(&ahead) && ahead.at == cursor->at + 1);
}

static void read_terminals(Textbook *book, Cursor *cursor, const char *name, int *levels)
{
    bool is_token = g_str_equal(name, "token");
    *levels += !is_token;
    Span span = {0};
    for (DraftSymbol *terminal; (terminal = take_symbol(book, cursor, &span));) {
        if (!is_token)
            draft_set_precedence(book->draft, terminal, *levels, associativity_named(name), span);
        else if (is_at_pattern(cursor))
            cursor_read_token_rule(cursor, terminal);
        else
            draft_declare(book->draft, terminal, KIND_TERMINAL, span);
    }
}

static void read_value_type(Cursor *cursor, Span directive)
{
    cursor_skip_blanks(cursor);
    const char *start = cursor->at;
    if (!cursor_take_any(cursor, (const char *const[]){"int", "long", "float", "double", NULL}))
        draft_fail(cursor->draft, directive, "expected int, long, float or double after this");
    cursor->draft->semantics.value_type = cursor_span(cursor, start);
}

static void read_directive(Textbook *book, Cursor *cursor, int *levels)
{
    static const char *const NAMES[] = {"%token",    "%skip",       "%start", "%left", "%right",
                                        "%nonassoc", "%precedence", "%type",  NULL};
    const char *start = cursor->at++;
    cursor_take_word(cursor, "-");
    Span span = cursor_span(cursor, start);
    g_autofree char *name = source_slice(book->draft->source, span);
    if (!g_strv_contains(NAMES, name)) {
        g_autofree char *hint = suggestion_text(name, NAMES);
        draft_fail(book->draft, span, "unknown declaration '%s'%s", name, hint);
    } else if (g_str_equal(name, "%skip")) {
        cursor_skip_blanks(cursor);
        cursor_read_token_rule(cursor, NULL);
    } else if (g_str_equal(name, "%type")) {
        read_value_type(cursor, span);
    } else if (g_str_equal(name, "%start")) {
        book->draft->start = take_symbol(book, cursor, &span);
        if (!book->draft->start)
            draft_fail(book->draft, span, "expected the start symbol after this");
    } else {
        read_terminals(book, cursor, name + 1, levels);
    }
    if (!is_at_end(cursor))
        cursor_fail_unexpected(cursor);
}

void textbook_read_directives(Textbook *book)
{
    int levels = 0;
    for (guint i = 0; i < book->directives->len && draft_ok(book->draft); i++) {
        Span line = g_array_index(book->directives, Span, i);
        Cursor cursor = {book->draft, book->draft->source->text + line.offset};
        read_directive(book, &cursor, &levels);
    }
}
