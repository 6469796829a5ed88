/* A position in a grammar file, and the lexical pieces that notations have in common.
 *
 * A fault goes to the draft, and moves the cursor to the end of the file. */
#pragma once

#include "grammar/draft.h"

typedef struct {
    Draft *draft;
    const char *at;
} Cursor;

/* What cursor_peek() gives for a byte that is not UTF-8. */
enum { NOT_UTF8 = 0x110000 };

typedef enum {
    COMMENTS_C = 1 << 0,      /* both of C's forms */
    COMMENTS_PASCAL = 1 << 1, /* (* … *) */
} CommentStyles;

static inline Cursor cursor_start(Draft *draft)
{
    return (Cursor){draft, draft->source->text};
}

/* The stretch from `start` up to the cursor. */
static inline Span cursor_span(const Cursor *cursor, const char *start)
{
    return (Span){(uint32_t)(start - cursor->draft->source->text), (uint32_t)(cursor->at - start)};
}

static inline Span span_join(Span first, Span last)
{
    return (Span){first.offset, last.offset + last.length - first.offset};
}

/* Without `width` bytes at either end. */
static inline Span span_inside(Span span, uint32_t width)
{
    return span.length < 2 * width ? (Span){0}
                                   : (Span){span.offset + width, span.length - 2 * width};
}

gunichar cursor_peek(const Cursor *cursor);

/* Moves over one character, and returns it. Stays at the end of the file. */
gunichar cursor_next(Cursor *cursor);

/* Whether `text` comes next. Newer GLib's g_str_has_prefix() would measure the rest of the file. */
bool cursor_is_at(const Cursor *cursor, const char *text);

/* Moves over `text` if it comes next. */
bool cursor_take(Cursor *cursor, const char *text);

/* Moves over the first of the NULL-terminated `texts` that comes next. */
bool cursor_take_any(Cursor *cursor, const char *const *texts);

/* Moves over letters, digits, underscores and the ASCII characters of `also`. */
bool cursor_take_word(Cursor *cursor, const char *also);

/* Moves past the next `closer`, or fails at `opened`: "this <what> is never closed". */
void cursor_skip_past(Cursor *cursor, const char *closer, Span opened, const char *what);

/* Moves up to a blank, a line break or the end of the text. */
void cursor_skip_to_gap(Cursor *cursor);

/* Stops before the line break. */
void cursor_skip_line(Cursor *cursor);

/* Moves over blanks within the line, and says whether there were any. */
bool cursor_skip_blanks(Cursor *cursor);

bool cursor_skip_comment(Cursor *cursor, CommentStyles styles);

/* Moves over blanks, line breaks and comments. */
void cursor_skip_space(Cursor *cursor, CommentStyles styles);

/* Moves over one comment, string or character of program text. */
void cursor_skip_code_piece(Cursor *cursor);

/* At a "{": moves over program text to just past the matching "}". */
void cursor_skip_braces(Cursor *cursor);

/* At a quote: reads a literal with C's escapes into `text`. */
void cursor_read_literal(Cursor *cursor, GString *text);

/* Moves over at most `most` digits, and returns their value, or G_MAXINT if that is less. */
int cursor_read_number(Cursor *cursor, int base, int most);

/* After a backslash: the character that the escape stands for, or 0 if it is none. */
gunichar cursor_read_escape(Cursor *cursor);

/* Whether a blank, a line break or the end of the text comes next. */
bool cursor_is_at_gap(const Cursor *cursor);

/* Fails at the next character, as one that has no place here or is not UTF-8. */
void cursor_fail_unexpected(Cursor *cursor);

/* Spaces of every width, the no-break and zero-width ones too, but not the line break. */
bool is_blank(gunichar character);

/* Also the soft breaks of Word and PowerPoint, which are blanks where lines do not matter. */
bool is_line_break(gunichar character);

/* Whether it looks the same in any font. */
bool is_printable(gunichar character);

bool is_word_character(gunichar character);

/* '\'' or '"' for a straight or typographic quote of that family; else 0. */
char quote_family(gunichar character);
