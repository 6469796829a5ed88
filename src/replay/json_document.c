#include "replay/json_document.h"

#include "lexer/visible.h"

static const char *const BLANKS = " \t\n";

static Span span_of(const Source *log, const char *start, const char *end)
{
    return (Span){(uint32_t)(start - log->text), (uint32_t)(end - start)};
}

static const char *text_end(const Source *log)
{
    return log->text + log->length;
}

static const char *skip_blanks(const char *at)
{
    return at + strspn(at, BLANKS);
}

/* Moves `at` past the value. A value that the end of the log cuts short is NULL without an error,
 * and leaves `at` there. */
static json_t *read_value(const Source *log, const char **at, const char *end, GError **error)
{
    json_error_t problem;
    size_t flags = JSON_DECODE_ANY | JSON_DISABLE_EOF_CHECK | JSON_REJECT_DUPLICATES;
    json_t *value = json_loadb(*at, (size_t)(end - *at), flags, &problem);
    *at += problem.position;
    if (value)
        return value;
    bool is_closed = problem.position > 0 && strchr("}]", (*at)[-1]) &&
                     json_error_code(&problem) != json_error_premature_end_of_input;
    /* Jansson quotes the log, and may cut a character in two. */
    g_autofree char *reason = visible_text(problem.text, strlen(problem.text));
    if (skip_blanks(*at) == text_end(log) && !is_closed)
        *at = text_end(log);
    else
        fail_at(error, log, span_of(log, *at - (problem.position > 0), *at),
                "this is not valid JSON: %s", reason);
    return NULL;
}

static bool read_record(JsonList *list, Record *record, Span *place, GError **error)
{
    const char *start = list->at;
    const char *end = list->by_lines ? list->end : text_end(list->log);
    Line text = {start, end};
    record_clear(record);
    if (record_split(record, &text))
        list->at = text.at;
    else
        record->whole = read_value(list->log, &list->at, end, error);
    *place = span_of(list->log, start, list->at);
    return record->count > 0 || record->whole;
}

/* Whether a string is open at `end`, given whether one is at `start`. None outlasts its line. */
static bool is_in_string(const char *start, const char *end, bool at_start)
{
    const char *at = end;
    while (at > start && at[-1] != '\n')
        at--;
    bool is_open = at == start && at_start;
    for (; at < end; at++) {
        is_open ^= *at == '"';
        at += is_open && *at == '\\';
    }
    return is_open;
}

/* Returns what follows the array, or NULL if the log ends inside it. */
static const char *skip_array(const char *at)
{
    bool in_string = false;
    for (int depth = 0;; at++) {
        const char *start = at;
        at += strcspn(at, "[]");
        if (!*at)
            return NULL;
        in_string = is_in_string(start, at, in_string);
        depth += in_string ? 0 : *at == '[' ? 1 : -1;
        if (depth == 0)
            return at + 1;
    }
}

static bool fail_expected(const Source *log, const char *at, const char *what, GError **error)
{
    return !*at || fail_at(error, log, span_of(log, at, at + 1),
                           "this is not valid JSON: expected %s", what);
}

static bool read_member(JsonDocument *document, const char **at, GError **error)
{
    const Source *log = document->log;
    if (**at != '"')
        return fail_expected(log, *at, "a key in double quotes", error);
    g_autoptr(json_t) name = read_value(log, at, text_end(log), error);
    *at = skip_blanks(*at);
    if (!name || **at != ':')
        return !*error && fail_expected(log, *at, "':'", error);
    *at = skip_blanks(*at + 1);
    const char *key = json_string_value(name);
    json_object_set_new(document->places, key, json_integer(*at - log->text));
    if (**at != '[') {
        json_t *value = read_value(log, at, text_end(log), error);
        if (value)
            json_object_set_new(document->head, key, value);
        return !*error;
    }
    const char *end = skip_array(*at);
    JsonList list = {log, *at, end ? end : text_end(log), .is_cut = !end};
    if (g_str_equal(key, "steps"))
        document->steps = list;
    else if (g_str_equal(key, "tokens"))
        document->tokens = list;
    *at = list.end;
    return true;
}

/* `at` is on the opening brace, and ends up as far as the object could be read. */
static bool read_members(JsonDocument *document, const char **at, GError **error)
{
    do {
        *at = skip_blanks(*at + 1);
        if (!read_member(document, at, error))
            return false;
        *at = skip_blanks(*at);
    } while (**at == ',');
    if (**at != '}')
        return fail_expected(document->log, *at, "',' or '}'", error);
    ++*at;
    return true;
}

static JsonDocument *document_new(const Source *log)
{
    JsonDocument *document = g_new(JsonDocument, 1);
    *document = (JsonDocument){log, json_object(), .places = json_object()};
    return document;
}

void json_document_free(JsonDocument *document)
{
    if (!document)
        return;
    json_decref(document->head);
    json_decref(document->places);
    g_free(document);
}

Span json_document_place(const JsonDocument *document, const char *key)
{
    return (Span){(uint32_t)json_integer_value(json_object_get(document->places, key)), 1};
}

/* The next brace that a key follows, or NULL. */
static const char *next_object(const char *at, const char *end)
{
    while (at < end && (at = memchr(at, '{', (size_t)(end - at)))) {
        if (*skip_blanks(at + 1) == '"')
            return at;
        at++;
    }
    return NULL;
}

/* Tells most steps from a head without the cost of reading them as a document. */
static bool is_plainly_step(const char *object, const char *end)
{
    const char *key = "\"action\"";
    if (strncmp(skip_blanks(object + 1), key, strlen(key)) == 0)
        return true;
    const ptrdiff_t longest = 256;
    g_auto(Record) record = {0};
    return record_split(&record, &(Line){object, object + MIN(end - object, longest)}) &&
           record_get(&record, "action") && !record_get(&record, "version") &&
           !record_get(&record, "steps");
}

/* Reads the object at `at` if it is a trace's. Any other is passed over, valid or not, unless the
 * file starts with it. */
static JsonDocument *read_document(const Source *log, const char **at, bool *is_step,
                                   GError **error)
{
    bool is_first = skip_blanks(log->text) == *at;
    g_autoptr(JsonDocument) document = document_new(log);
    g_autoptr(GError) fault = NULL;
    bool is_valid = read_members(document, at, &fault);
    const json_t *version = json_object_get(document->head, "version");
    bool is_trace = json_is_number(version) || g_strcmp0(json_string_value(version), "1") == 0 ||
                    json_object_get(document->places, "steps");
    *is_step = !is_trace && json_object_get(document->places, "action");
    if (!is_valid && (is_trace || is_first))
        g_propagate_error(error, g_steal_pointer(&fault));
    return is_valid && is_trace ? g_steal_pointer(&document) : NULL;
}

JsonDocument *json_document_find(const Source *log, int wanted, int *count, GError **error)
{
    g_autoptr(JsonDocument) found = NULL;
    const char *at = log->text;
    *count = 0;
    for (const char *start; (start = at = next_object(at, text_end(log)));) {
        g_autoptr(GError) fault = NULL;
        bool is_step = is_plainly_step(start, text_end(log));
        g_autoptr(JsonDocument) document =
            is_step ? NULL : read_document(log, &at, &is_step, &fault);
        if (fault) {
            g_propagate_error(error, g_steal_pointer(&fault));
            return NULL;
        }
        const char *steps = document ? at : start;
        if (at == start)
            at += strcspn(at, "\n");
        if (is_step && *count == 0)
            document = document_new(log);
        if (!document)
            continue;
        if (found && found->steps.by_lines && *count == wanted)
            found->steps.end = start;
        if (!document->steps.at)
            document->steps = (JsonList){log, steps, text_end(log), .by_lines = true};
        if (++*count == wanted)
            found = g_steal_pointer(&document);
    }
    return g_steal_pointer(&found);
}

/* Objects without an action are other output. */
static bool next_loose_step(JsonList *list, Record *record, Span *place, GError **error)
{
    for (const char *start; (start = next_object(list->at, list->end));) {
        g_autoptr(GError) fault = NULL;
        list->at = start;
        if (read_record(list, record, place, &fault) && record_get(record, "action"))
            return true;
        Line read = {start, list->at};
        if (fault && line_find(&read, "\"action\"")) {
            g_propagate_error(error, g_steal_pointer(&fault));
            return false;
        }
        list->at = MAX(list->at, start + 1);
    }
    return false;
}

bool json_list_next(JsonList *list, Record *record, Span *place, GError **error)
{
    if (!list->at || list->by_lines)
        return list->at && next_loose_step(list, record, place, error);
    const char *mark = skip_blanks(list->at);
    const char *start = *mark ? skip_blanks(mark + 1) : mark;
    if (*mark == ']' || (*mark == '[' && *start == ']'))
        return false;
    if (*mark != '[' && *mark != ',') {
        fail_expected(list->log, mark, "',' or ']'", error);
        return false;
    }
    list->at = start;
    return read_record(list, record, place, error);
}
