#include "story/source_rows.h"

#include <string.h>

enum { TAB_COLUMNS = 4, HANGING_COLUMNS = 4 };

char *source_rows_text(const Source *source, int start, int end)
{
    GString *text = g_string_new(NULL);
    for (const char *at = source->text + start; at < source->text + end; at++) {
        if (*at == '\t')
            g_string_append_printf(text, "%*s", TAB_COLUMNS, "");
        else
            g_string_append_c(text, g_ascii_iscntrl(*at) ? ' ' : *at);
    }
    return g_string_free(text, FALSE);
}

static int next_character(const Source *source, int offset)
{
    return (int)(g_utf8_next_char(source->text + offset) - source->text);
}

static double character_ems(const Source *source, const Canvas *gauge, int offset, double column)
{
    const char *at = source->text + offset;
    if ((unsigned char)*at < 0x80)
        return *at == '\t' ? TAB_COLUMNS * column : column;
    g_autofree char *alone = source_rows_text(source, offset, next_character(source, offset));
    return canvas_measure(gauge, alone, CODE);
}

double source_rows_measure(const Source *source, const Canvas *gauge, int start, int end)
{
    double column = canvas_measure(gauge, "M", CODE);
    double ems = 0;
    for (int at = start; at < end; at = next_character(source, at))
        ems += character_ems(source, gauge, at, column);
    return ems;
}

TokenId source_rows_token_from(const Tokens *tokens, int offset)
{
    TokenId low = 0;
    for (TokenId high = tokens->count; low < high;) {
        TokenId middle = low + (high - low) / 2;
        Span span = tokens->items[middle].span;
        if ((int)(span.offset + span.length) > offset)
            high = middle;
        else
            low = middle + 1;
    }
    return low;
}

/* Where the part of a line ends that must be shown. */
static int essential_end(ListedText text, int start, int end)
{
    while (end > start && g_ascii_isspace(text.source->text[end - 1]))
        end--;
    TokenId after = source_rows_token_from(text.tokens, end);
    if ((int)text.tokens->items[after].span.offset < end)
        return end; /* a token goes on to the next line, or the tokens stop here */
    Span last = after > 0 ? text.tokens->items[after - 1].span : (Span){0};
    return MAX((int)(last.offset + last.length), start);
}

/* The end of a row that has `room`: after a space if there is one in its latter part. */
static int break_row(const Source *source, const Canvas *gauge, int start, int end, double room,
                     double *width)
{
    double column = canvas_measure(gauge, "M", CODE);
    int after_space = start;
    int at = start;
    for (*width = 0; at < end; at = next_character(source, at)) {
        double ems = character_ems(source, gauge, at, column);
        if (at > start && *width + ems > room + 1e-6)
            return after_space > start ? after_space : at;
        *width += ems;
        if (source->text[at] == ' ' && *width > room / 2)
            after_space = at + 1;
    }
    return at;
}

static void wrap_line(SourceRows *rows, ListedText text, const Canvas *gauge, int line, double ems)
{
    const Source *source = text.source;
    Span span = source_line(source, line);
    int start = (int)span.offset;
    int line_end = start + (int)span.length;
    int end = essential_end(text, start, line_end);
    int blanks = (int)strspn(source->text + start, " \t");
    double hang = source_rows_measure(source, gauge, start, start + blanks) +
                  HANGING_COLUMNS * canvas_measure(gauge, "M", CODE);
    SourceRow row = {line, start, 0};
    do {
        double width = 0;
        g_array_append_val(rows->starts, row.end);
        row.end = break_row(source, gauge, row.end, end, ems - row.indent, &width);
        row.end = row.end < end ? row.end : line_end;
        g_array_append_val(rows->rows, row);
        rows->widest = fmax(rows->widest, row.indent + width);
        row.indent = fmin(hang, ems * 0.4);
    } while (row.end < end);
}

SourceRows source_rows_wrap(ListedText text, const Canvas *gauge, double ems)
{
    SourceRows rows = {g_array_new(FALSE, FALSE, sizeof(int)),
                       g_array_new(FALSE, FALSE, sizeof(SourceRow)), 0};
    int lines = (int)text.source->line_starts->len;
    lines -= lines > 1 && source_line(text.source, lines).length == 0;
    for (int line = 1; line <= lines; line++)
        wrap_line(&rows, text, gauge, line, ems);
    return rows;
}

void source_rows_clear(SourceRows *rows)
{
    g_array_unref(rows->starts);
    g_array_unref(rows->rows);
}
