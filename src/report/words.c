#include "report/words.h"

static int append_measured(GString *out, const char *text)
{
    int width = 0;
    const char *at = text;
    for (; *at; at = g_utf8_next_char(at))
        width += (unsigned char)*at < 0x80 ? 1 : character_cells(g_utf8_get_char(at));
    append_bytes(out, text, (size_t)(at - text));
    return width;
}

/* Where the comma is the decimal mark, spreadsheets split at semicolons. */
static bool escape_csv(GString *out, const char *text)
{
    bool needs_quotes = false;
    for (const char *at = text; *at; at++) {
        needs_quotes |= *at == ',' || *at == ';' || *at == '"';
        if (*at == '"')
            g_string_append_c(out, '"');
        g_string_append_c(out, *at);
    }
    return needs_quotes;
}

static void word_empty(CellWord *word)
{
    *word = (CellWord){word->text ? emptied(word->text) : piece_new(), 0, false};
}

void word_spell(CellWord *word, ReportFormat format, const char *text)
{
    word_empty(word);
    if (format == REPORT_CSV)
        word->needs_quotes = escape_csv(word->text, text);
    else if (format == REPORT_MD)
        escape_markdown(word->text, text);
    else if (format == REPORT_TEX)
        word->width = escape_tex(word->text, text);
    else
        word->width = append_measured(word->text, text);
}

void word_spell_number(CellWord *word, ReportFormat format, int number)
{
    word_empty(word);
    append_number(word->text, number);
    word->width = (int)word->text->len * (format == REPORT_TEX ? TEX_DIGIT : 1);
}

void word_clear(CellWord *word)
{
    if (word->text)
        g_string_free(g_steal_pointer(&word->text), TRUE);
}

/* A sign alone is no formula, and scripts look for the column of "+" by that name. */
static bool could_be_formula(const WordList *list)
{
    if (list->length == 0)
        return false;
    const char *text = list->words[0].text;
    const char *last = text + list->words[0].length - 1;
    while (*text == ' ' && text < last)
        text++;
    return (*text == '=' || *text == '+' || *text == '-' || *text == '@') &&
           (text < last || list->count > 1);
}

void append_csv_field(GString *out, const WordList *list)
{
    if (list->needs_quotes)
        append_text(out, "\"");
    if (could_be_formula(list))
        append_text(out, "'");
    append_words(out, list);
    if (list->needs_quotes)
        append_text(out, "\"");
}
