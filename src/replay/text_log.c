#include "replay/text_log.h"

#include "base/limits.h"

#include <limits.h>

static const Dialect *const DIALECTS[] = {&BISON_DIALECT, &BYACC_DIALECT, &LEMON_DIALECT,
                                          &CUP_DIALECT};

typedef struct {
    Reading reading;
    int number;
} OpenParse;

typedef struct {
    const Dialect *dialect;
    const Source *log;
    const Analysis *analysis;
    const int32_t *lookup;
    ParseChoice *choice;
    GArray *open; /* of OpenParse: the last is being read, and the others wait for it */
    Logbook *wanted;
    bool starts_event[UCHAR_MAX + 1];
} LogReader;

const Dialect *text_log_dialect(const Source *log)
{
    g_autoptr(GString) pattern = g_string_new(NULL);
    for (size_t i = 0; i < G_N_ELEMENTS(DIALECTS); i++)
        g_string_append_printf(pattern, "%s(%s) *+$", i ? "|" : "", DIALECTS[i]->signature);
    g_autoptr(GRegex) regex = g_regex_new(
        pattern->str, G_REGEX_RAW | G_REGEX_MULTILINE | G_REGEX_OPTIMIZE | G_REGEX_NEWLINE_LF, 0,
        NULL);
    g_autoptr(GMatchInfo) match = NULL;
    if (!g_regex_match_full(regex, log->text, log->length, 0, 0, &match, NULL))
        return NULL;
    return DIALECTS[g_match_info_get_match_count(match) - 2];
}

static OpenParse *innermost(const LogReader *reader)
{
    return reader->open->len ? &g_array_index(reader->open, OpenParse, reader->open->len - 1)
                             : NULL;
}

static void close_parse(LogReader *reader)
{
    OpenParse *parse = innermost(reader);
    Logbook *book = parse->reading.book;
    if (reader->dialect->finish && !book->is_over && !book->error)
        reader->dialect->finish(&parse->reading);
    logbook_close(book);
    if (parse->number < reader->choice->wanted && !reader->wanted)
        reader->choice->tokens_before += (int)book->tokens->len;
    if (parse->number == reader->choice->wanted)
        reader->wanted = book;
    else
        logbook_free(book);
    g_free(parse->reading.memory);
    g_array_set_size(reader->open, reader->open->len - 1);
}

static bool has_ended(const OpenParse *parse)
{
    return parse->reading.book->is_over || parse->reading.book->error;
}

static void open_parse(LogReader *reader)
{
    const OpenParse *previous = innermost(reader);
    if (previous && (has_ended(previous) || !reader->dialect->nests ||
                     reader->open->len == LIMIT_NESTED_PARSES))
        close_parse(reader);
    OpenParse parse = {{logbook_new(reader->analysis, reader->log), reader->lookup,
                        g_malloc0(reader->dialect->memory_size)},
                       ++reader->choice->count};
    g_array_append_val(reader->open, parse);
}

/* Finds the first event in the line, and moves past its words. */
static const Event *next_event(const LogReader *reader, Line *line)
{
    for (; line->at < line->end; line->at++) {
        if (!reader->starts_event[(unsigned char)*line->at])
            continue;
        for (const Event *event = reader->dialect->events; event->words; event++) {
            if (event->words[0] == *line->at && line_take(line, event->words))
                return event;
        }
    }
    return NULL;
}

/* A last line without its line break may have been cut, so a fault in it is none. */
static void read_event(LogReader *reader, const Event *event, Line *line, bool may_be_cut)
{
    const char *start = line->at - strlen(event->words);
    OpenParse *parse = innermost(reader);
    if (event->opens_parse && event->opens_parse(parse ? parse->reading.book : NULL, *line))
        open_parse(reader);
    else if (parse && reader->open->len > 1 && parse->reading.book->is_over &&
             !event->follows_parse)
        close_parse(reader);
    parse = innermost(reader);
    if (!parse || parse->reading.book->error || (has_ended(parse) && event->follows_parse))
        return;
    Logbook *book = parse->reading.book;
    book->place = (Span){(uint32_t)(start - reader->log->text), (uint32_t)(line->end - start)};
    event->read(&parse->reading, line);
    if (may_be_cut)
        g_clear_error(&book->error);
}

static void read_lines(LogReader *reader)
{
    int count = (int)reader->log->line_starts->len;
    for (int number = 1; number <= count; number++) {
        Span span = source_line(reader->log, number);
        const char *start = reader->log->text + span.offset;
        Line line = {start, start + span.length};
        if (number == count && span.length > 0 && g_ascii_isdigit(line.end[-1]))
            return;
        while (line_drop_ending(&line, " "))
            continue;
        for (const Event *event; (event = next_event(reader, &line));)
            read_event(reader, event, &line, number == count);
    }
}

Logbook *text_log_read(const Dialect *dialect, const Source *log, const Analysis *analysis,
                       ParseChoice *choice)
{
    g_autofree int32_t *lookup = dialect->prepare ? dialect->prepare(analysis, log) : NULL;
    g_autoptr(GArray) open = g_array_new(FALSE, FALSE, sizeof(OpenParse));
    LogReader reader = {dialect, log, analysis, lookup, choice, .open = open};
    for (const Event *event = dialect->events; event->words; event++)
        reader.starts_event[(unsigned char)event->words[0]] = true;
    read_lines(&reader);
    while (open->len > 0)
        close_parse(&reader);
    return reader.wanted;
}
