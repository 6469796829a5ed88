#include "grammar/exact.h"

#include "grammar/cursor.h"
#include "grammar/readers.h"
#include "grammar/token_rule.h"

static const char *const RESERVED[] = {"->", "|", "ε", NULL};
static const char QUOTES[] = "'\"`";

static bool is_plain(gunichar character)
{
    return g_unichar_isgraph(character) && !g_unichar_isspace(character) && !is_blank(character);
}

static bool can_stand_bare(const char *name)
{
    for (const char *at = name; *at; at = g_utf8_next_char(at)) {
        if (!is_plain(g_utf8_get_char(at)))
            return false;
    }
    return !strchr(QUOTES, *name) && !strchr("#%/", *name) && !g_strv_contains(RESERVED, name);
}

void exact_append_symbol(GString *out, const char *text, char quote)
{
    if (!quote && can_stand_bare(text)) {
        g_string_append(out, text);
        return;
    }
    char mark = quote ? quote : '`';
    g_string_append_c(out, mark);
    for (const char *at = text; *at; at = g_utf8_next_char(at)) {
        gunichar character = g_utf8_get_char(at);
        if (*at == '\\' || (quote && *at == quote))
            g_string_append_printf(out, "\\%c", *at);
        else if (*at == '\n' || *at == '\t')
            g_string_append(out, *at == '\n' ? "\\n" : "\\t");
        else if (*at != mark && (*at == ' ' || is_plain(character)))
            g_string_append_unichar(out, character);
        else
            g_string_append_printf(out, character <= 0xFFFF ? "\\u%04X" : "\\U%08X", character);
    }
    g_string_append_c(out, mark);
}

static bool is_at_line_end(Cursor *cursor)
{
    cursor_skip_blanks(cursor);
    if (*cursor->at == '#')
        cursor_skip_line(cursor);
    return cursor_is_at_gap(cursor) || !draft_ok(cursor->draft);
}

static bool take_word(Cursor *cursor, const char *word)
{
    cursor_skip_blanks(cursor);
    Cursor ahead = *cursor;
    if (!cursor_take(&ahead, word) || !cursor_is_at_gap(&ahead))
        return false;
    *cursor = ahead;
    return true;
}

static DraftSymbol *read_symbol(Cursor *cursor)
{
    Draft *draft = cursor->draft;
    bool is_missing = is_at_line_end(cursor);
    const char *start = cursor->at;
    g_autoptr(GString) text = g_string_new(NULL);
    if (!is_missing && strchr(QUOTES, *start)) {
        cursor_read_literal(cursor, text);
    } else {
        cursor_skip_to_gap(cursor);
        g_string_append_len(text, start, cursor->at - start);
        is_missing |= g_strv_contains(RESERVED, text->str) || *start == '%';
    }
    Span span = cursor_span(cursor, start);
    Spelling spelling = *start == '"'    ? SPELLED_STRING
                        : *start == '\'' ? SPELLED_CHARACTER
                                         : SPELLED_NAME;
    if (is_missing || (spelling == SPELLED_NAME && text->len == 0))
        draft_fail(draft, span, "expected a symbol here");
    DraftSymbol *symbol =
        draft_symbol(draft, spelling, draft_require_utf8(draft, span) ? text->str : "", span);
    if (spelling != SPELLED_NAME)
        draft_declare(draft, symbol, KIND_TERMINAL, span);
    return draft_resolve(symbol);
}

static DraftSymbol *read_terminal(Cursor *cursor)
{
    cursor_skip_blanks(cursor);
    const char *start = cursor->at;
    DraftSymbol *terminal = read_symbol(cursor);
    draft_declare(cursor->draft, terminal, KIND_TERMINAL, cursor_span(cursor, start));
    return terminal;
}

static void read_alias(Cursor *cursor)
{
    const char *start = cursor->at;
    DraftSymbol *terminal = read_terminal(cursor);
    DraftSymbol *alias = read_terminal(cursor);
    if (alias->spelling != SPELLED_STRING || terminal->spelling == SPELLED_STRING ||
        terminal->alias) {
        draft_fail(cursor->draft, cursor_span(cursor, start),
                   "expected a token and its one alias, in double quotes");
        return;
    }
    terminal->alias = alias;
    draft_merge(terminal, alias);
}

static void read_declaration(Cursor *cursor)
{
    Draft *draft = cursor->draft;
    if (take_word(cursor, "%token")) {
        while (!is_at_line_end(cursor)) {
            DraftSymbol *terminal = read_terminal(cursor);
            if (!is_at_line_end(cursor) && *cursor->at == '/')
                cursor_read_token_rule(cursor, terminal);
        }
    } else if (take_word(cursor, "%skip")) {
        cursor_skip_blanks(cursor);
        cursor_read_token_rule(cursor, NULL);
    } else if (take_word(cursor, "%alias")) {
        read_alias(cursor);
    } else if (take_word(cursor, "%end")) {
        draft_merge(draft->end_marker, read_terminal(cursor));
    } else if (take_word(cursor, "%error")) {
        draft->error_token = read_terminal(cursor);
    } else if (!take_word(cursor, "%notation") || !take_word(cursor, "exact")) {
        draft_fail(draft, cursor_span(cursor, cursor->at),
                   "this notation declares only %%token, %%skip, %%alias, %%end and %%error");
    }
}

static void read_alternatives(Cursor *cursor, DraftSymbol *lhs)
{
    Draft *draft = cursor->draft;
    g_autoptr(GPtrArray) rhs = g_ptr_array_new();
    for (bool has_more = true; has_more && draft_ok(draft); g_ptr_array_set_size(rhs, 0)) {
        cursor_skip_blanks(cursor);
        const char *start = cursor->at;
        Span span = cursor_span(cursor, start);
        while (!(has_more = take_word(cursor, "|")) && !is_at_line_end(cursor) &&
               draft_check_size(draft, rhs->len, span)) {
            if (!take_word(cursor, "ε"))
                g_ptr_array_add(rhs, read_symbol(cursor));
            span = cursor_span(cursor, start);
        }
        draft_add_rule(draft, lhs, rhs, NULL, span);
    }
}

void read_exact(Draft *draft)
{
    Cursor cursor = cursor_start(draft);
    DraftSymbol *lhs = NULL;
    while (*cursor.at && draft_ok(draft)) {
        if (is_at_line_end(&cursor)) {
            cursor_take(&cursor, "\n");
            continue;
        }
        if (*cursor.at == '%') {
            read_declaration(&cursor);
        } else if (lhs && take_word(&cursor, "|")) {
            read_alternatives(&cursor, lhs);
        } else {
            lhs = read_symbol(&cursor);
            if (take_word(&cursor, "->"))
                read_alternatives(&cursor, lhs);
            else
                draft_fail(draft, cursor_span(&cursor, cursor.at), "expected '->' here");
        }
        if (!is_at_line_end(&cursor))
            cursor_fail_unexpected(&cursor);
    }
}
