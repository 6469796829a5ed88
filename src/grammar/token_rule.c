#include "grammar/token_rule.h"

/* A slash closes the pattern unless it is escaped or in a class. */
static void skip_pattern(Cursor *cursor)
{
    bool in_class = false;
    while (*cursor->at && *cursor->at != '\n' && (in_class || *cursor->at != '/')) {
        gunichar character = cursor_next(cursor);
        if (character == '\\' && *cursor->at != '\n') {
            cursor_next(cursor);
        } else if (character == '[' && !in_class) {
            in_class = true;
            cursor_take(cursor, "^");
            cursor_take(cursor, "]");
        } else if (character == '[' && cursor_take(cursor, ":")) {
            cursor_take_word(cursor, "^");
            cursor_take(cursor, ":]");
        } else if (character == ']') {
            in_class = false;
        }
    }
}

static bool take_keyword(Cursor *cursor, const char *keyword)
{
    cursor_skip_blanks(cursor);
    Cursor ahead = *cursor;
    if (!cursor_take(&ahead, keyword) || is_word_character(cursor_peek(&ahead)))
        return false;
    *cursor = ahead;
    return true;
}

static char *read_mode(Cursor *cursor)
{
    cursor_skip_blanks(cursor);
    const char *start = cursor->at;
    if (!cursor_take_word(cursor, ""))
        draft_fail(cursor->draft, cursor_span(cursor, start), "expected the name of a mode here");
    return g_strndup(start, (gsize)(cursor->at - start));
}

/* After the arrow. */
static void read_mode_change(Cursor *cursor, TokenRule *rule)
{
    rule->pops = take_keyword(cursor, "popMode");
    rule->pushes = !rule->pops && cursor_take(cursor, "pushMode(");
    rule->next_mode = rule->pops ? NULL : read_mode(cursor);
    cursor_skip_blanks(cursor);
    if (rule->pushes && !cursor_take(cursor, ")"))
        draft_fail(cursor->draft, cursor_span(cursor, cursor->at), "expected ')' here");
}

void cursor_read_token_rule(Cursor *cursor, DraftSymbol *terminal)
{
    Draft *draft = cursor->draft;
    if (!cursor_take(cursor, "/")) {
        draft_fail(draft, cursor_span(cursor, cursor->at), "expected a /pattern/ here");
        return;
    }
    const char *start = cursor->at;
    skip_pattern(cursor);
    Span span = cursor_span(cursor, start);
    if (!cursor_take(cursor, "/"))
        draft_fail(draft, (Span){span.offset - 1, 1}, "this pattern is never closed");
    if (!draft_require_utf8(draft, span))
        return;
    g_autofree char *pattern = source_slice(draft->source, span);
    TokenRule *rule = draft_add_token_rule(draft, terminal, pattern, span);
    if (!terminal && take_keyword(cursor, "more"))
        rule->role = PATTERN_MORE;
    if (take_keyword(cursor, "in"))
        rule->mode = read_mode(cursor);
    cursor_skip_blanks(cursor);
    if (cursor_take(cursor, "->") || cursor_take(cursor, "→"))
        read_mode_change(cursor, rule);
}
