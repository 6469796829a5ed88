#include "replay/json_record.h"

static void skip_blanks(Line *text)
{
    while (text->at < text->end && (*text->at == ' ' || *text->at == '\n'))
        text->at++;
}

static bool take_mark(Line *text, char mark)
{
    skip_blanks(text);
    bool is_there = text->at < text->end && *text->at == mark;
    text->at += is_there;
    return is_there;
}

/* Of ASCII without escapes, which stands for itself. */
static bool take_plain_string(Line *text, Line *string)
{
    if (!take_mark(text, '"'))
        return false;
    const char *end = text->at;
    while (end < text->end && g_ascii_isprint(*end) && *end != '"' && *end != '\\')
        end++;
    *string = (Line){text->at, end};
    text->at = end + (end < text->end);
    return end < text->end && *end == '"';
}

static bool take_plain_number(Line *text, int *number)
{
    const char *start = text->at;
    return line_take_number(text, number) && (*start != '0' || text->at == start + 1) &&
           text->at < text->end && *text->at != '.' && g_ascii_tolower(*text->at) != 'e';
}

/* NULL if it is not valid. */
static json_t *take_value(Line *text)
{
    skip_blanks(text);
    Line rest = *text;
    Line string;
    int number = 0;
    json_t *value = NULL;
    bool is_number = rest.at < rest.end && g_ascii_isdigit(*rest.at);
    if (!is_number && take_plain_string(&rest, &string)) {
        value = json_stringn_nocheck(string.at, line_length(string));
    } else if (is_number && take_plain_number(&rest, &number)) {
        value = json_integer(number);
    } else {
        json_error_t extent;
        size_t flags = JSON_DECODE_ANY | JSON_DISABLE_EOF_CHECK | JSON_REJECT_DUPLICATES;
        value = json_loadb(text->at, line_length(*text), flags, &extent);
        rest.at = text->at + extent.position;
    }
    *text = rest;
    return value;
}

static bool take_member(Record *record, Line *text)
{
    Line key;
    if (record->count == RECORD_MEMBERS || !take_plain_string(text, &key) ||
        record_member(record, key) || !take_mark(text, ':'))
        return false;
    json_t *value = take_value(text);
    record->members[record->count].key = key;
    record->members[record->count++].value = value;
    return value != NULL;
}

bool record_split(Record *record, Line *text)
{
    Line rest = *text;
    bool is_valid = take_mark(&rest, '{') && take_member(record, &rest);
    while (is_valid && take_mark(&rest, ','))
        is_valid = take_member(record, &rest);
    if (is_valid && take_mark(&rest, '}')) {
        *text = rest;
        return true;
    }
    record_clear(record);
    return false;
}

void record_clear(Record *record)
{
    while (record->count > 0)
        json_decref(record->members[--record->count].value);
    g_clear_pointer(&record->whole, json_decref);
}
