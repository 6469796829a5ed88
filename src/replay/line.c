#include "replay/line.h"

#include <glib.h>
#include <string.h>

bool line_take(Line *line, const char *words)
{
    size_t length = strlen(words);
    if (line_length(*line) < length || memcmp(line->at, words, length) != 0)
        return false;
    line->at += length;
    return true;
}

bool line_take_until(Line *line, const char *words, Line *before)
{
    const char *found = g_strstr_len(line->at, (gssize)line_length(*line), words);
    if (!found)
        return false;
    *before = (Line){line->at, found};
    line->at = found + strlen(words);
    return true;
}

bool line_find(Line *line, const char *words)
{
    Line before;
    return line_take_until(line, words, &before);
}

bool line_take_number(Line *line, int *number)
{
    const int most_digits = 9;
    int digits = 0;
    int value = 0;
    for (; line->at + digits < line->end && g_ascii_isdigit(line->at[digits]); digits++) {
        if (digits == most_digits)
            return false;
        value = value * 10 + (line->at[digits] - '0');
    }
    if (digits == 0)
        return false;
    line->at += digits;
    *number = value;
    return true;
}

bool line_drop_ending(Line *line, const char *words)
{
    size_t length = strlen(words);
    if (line_length(*line) < length || memcmp(line->end - length, words, length) != 0)
        return false;
    line->end -= length;
    return true;
}

bool line_is(Line line, const char *words)
{
    return line_take(&line, words) && line.at == line.end;
}

char *line_copy(Line line)
{
    return g_strndup(line.at, line_length(line));
}
