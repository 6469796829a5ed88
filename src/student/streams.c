#include "student/streams.h"

#include "base/limits.h"
#include "lexer/visible.h"

#include <string.h>

enum { BYTE_ORDER_MARK = 0xFEFF, QUOTED_CHARACTERS = 20, NUMBER_BYTES = 12 };

void streams_init(Streams *streams, const char *given, FILE *from, FILE *echo)
{
    *streams = (Streams){g_string_new(given), 0, from, g_string_new(NULL), 0, echo};
}

void streams_finish(Streams *streams)
{
    g_string_free(streams->input, TRUE);
    g_string_free(streams->output, TRUE);
}

void streams_flush(Streams *streams)
{
    if (!streams->echo || streams->echoed == streams->output->len)
        return;
    fwrite(streams->output->str + streams->echoed, 1, streams->output->len - streams->echoed,
           streams->echo);
    fflush(streams->echo);
    streams->echoed = streams->output->len;
}

char *streams_write(Streams *streams, const char *bytes, size_t length)
{
    if (streams->output->len + length > LIMIT_RUN_TEXT_BYTES)
        return g_strdup_printf("the output is past the limit of %d MiB",
                               LIMIT_RUN_TEXT_BYTES >> 20);
    g_string_append_len(streams->output, bytes, (gssize)length);
    return NULL;
}

char *streams_print(Streams *streams, Word word)
{
    char text[NUMBER_BYTES];
    int length = word.type == TYPE_CHAR ? g_unichar_to_utf8((gunichar)word.bits, text)
                 : word.type == TYPE_INT
                     ? snprintf(text, sizeof text, "%d", word.bits)
                     : snprintf(text, sizeof text, word.bits ? "true" : "false");
    return streams_write(streams, text, (size_t)length);
}

/* A byte after those consumed, or 0 at the end of the input. */
static char peek(Streams *streams, size_t ahead)
{
    size_t offset = streams->consumed + ahead;
    while (streams->from && offset >= streams->input->len && offset < LIMIT_RUN_TEXT_BYTES) {
        streams_flush(streams); /* the prompt */
        int byte = getc(streams->from);
        if (byte == EOF)
            streams->from = NULL;
        else
            g_string_append_c(streams->input, byte ? (char)byte : ' ');
    }
    return streams->input->str[MIN(offset, streams->input->len)];
}

/* 0 at the end of the input, and no valid character where it is not UTF-8. */
static gunichar peek_character(Streams *streams, size_t *length)
{
    *length = (size_t)g_utf8_skip[(unsigned char)peek(streams, 0)];
    peek(streams, *length - 1);
    const char *text = streams->input->str + streams->consumed;
    return *text ? g_utf8_get_char_validated(text, -1) : 0;
}

static void skip_space(Streams *streams)
{
    for (size_t length = 0;; streams->consumed += length) {
        gunichar next = peek_character(streams, &length);
        if (next != BYTE_ORDER_MARK && !(g_unichar_validate(next) && g_unichar_isspace(next)))
            return;
    }
}

/* Each reader returns the bytes that the value takes, or 0 if there is none. */

static size_t read_int(Streams *streams, int32_t *bits)
{
    bool is_negative = peek(streams, 0) == '-';
    size_t start = is_negative || peek(streams, 0) == '+';
    size_t end = start;
    int64_t number = 0;
    for (; g_ascii_isdigit(peek(streams, end)); end++) {
        number = 10 * number + (peek(streams, end) - '0');
        if (number > (int64_t)INT32_MAX + is_negative)
            return 0;
    }
    bool has_fraction = peek(streams, end) == '.' && g_ascii_isdigit(peek(streams, end + 1));
    *bits = (int32_t)(is_negative ? -number : number);
    return end > start && !has_fraction ? end : 0;
}

static size_t read_bool(Streams *streams, int32_t *bits)
{
    *bits = peek(streams, 0) == 't';
    const char *word = *bits ? "true" : "false";
    size_t length = 0;
    while (word[length] && peek(streams, length) == word[length])
        length++;
    return word[length] || g_ascii_isalnum(peek(streams, length)) ? 0 : length;
}

static size_t read_char(Streams *streams, int32_t *bits)
{
    size_t length = 0;
    gunichar character = peek_character(streams, &length);
    *bits = (int32_t)character;
    return character && g_unichar_validate(character) ? length : 0;
}

static char *explain_misreading(Streams *streams, DataType type)
{
    const char *wanted = type == TYPE_INT    ? "an int"
                         : type == TYPE_BOOL ? "true or false"
                                             : "a character of UTF-8";
    size_t length = 0;
    while (length <= QUOTED_CHARACTERS && peek(streams, length) &&
           !g_ascii_isspace(peek(streams, length)))
        length++;
    if (length == 0)
        return g_strdup_printf("the input has ended, where %s was to be read", wanted);
    g_autofree char *valid =
        g_utf8_make_valid(streams->input->str + streams->consumed, (gssize)length);
    g_autofree char *shown = visible_excerpt(valid, strlen(valid), QUOTED_CHARACTERS);
    return g_strdup_printf("the input has '%s', where %s was to be read", shown, wanted);
}

char *streams_read(Streams *streams, DataType type, Word *word)
{
    skip_space(streams);
    word->type = type;
    size_t length = type == TYPE_INT    ? read_int(streams, &word->bits)
                    : type == TYPE_BOOL ? read_bool(streams, &word->bits)
                                        : read_char(streams, &word->bits);
    if (streams->consumed + length >= LIMIT_RUN_TEXT_BYTES)
        return g_strdup_printf("the input is past the limit of %d MiB", LIMIT_RUN_TEXT_BYTES >> 20);
    streams->consumed += length;
    return length > 0 ? NULL : explain_misreading(streams, type);
}
