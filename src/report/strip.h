/* Words at consecutive positions, joined into one text. A cell that shows a stretch of a stack or
 * of the input is then a single copy, and a step costs only the words that it changes. */
#pragma once

#include "base/grow.h"
#include "report/words.h"

/* The sums of the words before a position, each with a space in front. */
typedef struct {
    int length, width, quoted;
    int id; /* of the word at that position; the caller's own */
} StripMark;

/* All zeros until it is first restarted. */
typedef struct {
    Piece *text;
    int space; /* its width */
    int first, end;
    StripMark *marks; /* from `first` to `end`, both included */
    int capacity;
} Strip;

static inline StripMark *strip_mark(const Strip *strip, int position)
{
    return &strip->marks[position - strip->first];
}

static inline void strip_restart(Strip *strip, ReportFormat format, int first)
{
    strip->text = strip->text ? emptied(strip->text) : piece_new();
    strip->space = space_width(format);
    strip->first = strip->end = first;
    GROW(strip->marks, strip->capacity, 1);
    strip->marks[0] = (StripMark){0};
}

static inline void strip_clear(Strip *strip)
{
    if (strip->text)
        g_string_free(strip->text, TRUE);
    g_free(strip->marks);
}

static inline bool strip_holds(const Strip *strip, int position, int id)
{
    return strip->first <= position && position < strip->end &&
           strip_mark(strip, position)->id == id;
}

static inline void strip_cut(Strip *strip, int end)
{
    strip->end = end;
    strip->text->len = (gsize)strip_mark(strip, end)->length;
}

/* A NULL word takes a position and shows nothing. */
static inline void strip_push(Strip *strip, const CellWord *word, int id)
{
    GROW(strip->marks, strip->capacity, strip->end - strip->first + 2);
    StripMark *mark = strip_mark(strip, strip->end++);
    StripMark sums = *mark;
    mark->id = id;
    if (word) {
        char *at = append_reserve(strip->text, word->text->len + 1);
        sums = (StripMark){sums.length + 1 + (int)word->text->len,
                           sums.width + strip->space + word->width,
                           sums.quoted + word->needs_quotes, 0};
        *at = ' ';
        append_until(strip->text, put_piece(at + 1, word->text->str, word->text->len));
    }
    mark[1] = sums;
}

/* Adds the words from one position up to another, as one. */
static inline void words_add_stretch(WordList *restrict list, const Strip *strip, int from, int to)
{
    StripMark start = *strip_mark(strip, from), end = *strip_mark(strip, to);
    if (start.length < end.length)
        words_add_text(list, strip->text->str + start.length + 1,
                       (size_t)(end.length - start.length - 1),
                       end.width - start.width - strip->space, start.quoted < end.quoted);
}
