/* The text of a cell as words that are escaped and measured already, so that a long table does that
 * once for each word and not for each cell. */
#pragma once

#include "report/append.h"
#include "report/escape.h"
#include "report/report.h"

/* All zeros until it is first spelled. */
typedef struct {
    Piece *text;
    int width;         /* in a terminal's cells as text, and in hundredths of an em as TeX */
    bool needs_quotes; /* as CSV */
} CellWord;

/* For any format of a grid. The text may hold spaces, but no line break. */
void word_spell(CellWord *word, ReportFormat format, const char *text);
void word_spell_number(CellWord *word, ReportFormat format, int number);
void word_clear(CellWord *word);

enum { MOST_WORDS = 32 };

/* Words with a space between each two, and their sums. */
typedef struct {
    int count, width;
    bool needs_quotes;
    size_t length;
    struct {
        const char *text; /* of a Piece */
        size_t length;
    } words[MOST_WORDS];
} WordList;

static inline void words_empty(WordList *list)
{
    list->count = list->width = 0;
    list->needs_quotes = false;
    list->length = 0;
}

static inline void words_add_text(WordList *restrict list, const char *text, size_t length,
                                  int width, bool needs_quotes)
{
    list->words[list->count].text = text;
    list->words[list->count++].length = length;
    list->length += length;
    list->width += width;
    list->needs_quotes |= needs_quotes;
}

static inline void words_add(WordList *restrict list, const CellWord *word)
{
    words_add_text(list, word->text->str, word->text->len, word->width, word->needs_quotes);
}

static inline int space_width(ReportFormat format)
{
    return format == REPORT_TEX ? TEX_SPACE : 1;
}

static inline int words_width(const WordList *list, int space)
{
    return list->width + space * MAX(list->count - 1, 0);
}

/* After so many spaces, unless there are no words. */
static inline void append_indented_words(GString *out, int indent, const WordList *list)
{
    int count = list->count;
    if (count == 0)
        return;
    char *at = append_reserve(out, list->length + (size_t)(count + indent));
    at = put_piece(put_spaces(at, (size_t)indent), list->words[0].text, list->words[0].length);
    for (int i = 1; i < count; i++) {
        *at = ' ';
        at = put_piece(at + 1, list->words[i].text, list->words[i].length);
    }
    append_until(out, at);
}

static inline void append_words(GString *out, const WordList *list)
{
    append_indented_words(out, 0, list);
}

/* Quoted if need be. An apostrophe goes before what a spreadsheet would compute. */
void append_csv_field(GString *out, const WordList *list);
