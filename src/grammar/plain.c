/* One rule a line, such as "A -> B C", in which every word between blanks is a symbol and '' is
 * the empty string. The Python yacv reads this. */
#include "grammar/cursor.h"
#include "grammar/readers.h"

/* The next word of the line; empty at its end. */
static Span take_word(Cursor *cursor, bool ends_at_arrow)
{
    cursor_skip_blanks(cursor);
    const char *start = cursor->at;
    while (!cursor_is_at_gap(cursor) && !(ends_at_arrow && cursor_is_at(cursor, "->")))
        cursor_next(cursor);
    return cursor_span(cursor, start);
}

static void read_line(Cursor *cursor)
{
    static const char *const ARROWS[] = {"->", "→", NULL};
    Draft *draft = cursor->draft;
    Span head = take_word(cursor, true);
    cursor_skip_blanks(cursor);
    if (!draft_require_utf8(draft, head) || !head.length || !cursor_take_any(cursor, ARROWS)) {
        draft_fail(draft, head, "expected a rule here, such as A -> B C");
        return;
    }
    g_autofree char *name = source_slice(draft->source, head);
    DraftSymbol *lhs = draft_symbol(draft, SPELLED_NAME, name, head);
    g_autoptr(GPtrArray) rhs = g_ptr_array_new();
    Span rule = head;
    for (Span word = take_word(cursor, false);
         word.length && draft_require_utf8(draft, word) && draft_check_size(draft, rhs->len, word);
         word = take_word(cursor, false)) {
        g_autofree char *text = source_slice(draft->source, word);
        if (!g_str_equal(text, "''"))
            g_ptr_array_add(rhs, draft_symbol(draft, SPELLED_NAME, text, word));
        rule = span_join(rule, word);
    }
    draft_add_rule(draft, lhs, rhs, NULL, rule);
}

void read_plain(Draft *draft)
{
    Cursor cursor = cursor_start(draft);
    for (cursor_skip_space(&cursor, 0); *cursor.at && draft_ok(draft);
         cursor_skip_space(&cursor, 0))
        read_line(&cursor);
}
