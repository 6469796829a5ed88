/* Appending to a GString in place. Reports of millions of rows would otherwise spend most of their
 * time in calls to GString, memcpy and printf. */
#pragma once

#include <glib.h>
#include <stdint.h>
#include <string.h>

/* Copying this many bytes takes two instructions, so anything shorter is copied as if it were this
 * long, and the excess is written over by what follows. */
enum { SHORT_BYTES = 32 };

/* The end of the text, with room for `length` bytes and that excess. See append_until(). */
static inline char *append_reserve(GString *text, size_t length)
{
    size_t start = text->len;
    if (G_UNLIKELY(start + length + SHORT_BYTES >= text->allocated_len))
        g_string_truncate(g_string_set_size(text, start + length + SHORT_BYTES), start);
    return text->str + start;
}

static inline void append_until(GString *text, char *end)
{
    text->len = (gsize)(end - text->str);
    *end = '\0';
}

/* A text that is appended many times, and can be read past its end. */
typedef GString Piece;

static inline Piece *piece_new(void)
{
    return g_string_sized_new(SHORT_BYTES);
}

/* These three write into reserved room, and return the end of what they wrote. */

static inline char *put_piece(char *at, const char *text, size_t length)
{
    if (length <= SHORT_BYTES)
        memcpy(at, text, SHORT_BYTES);
    else
        memcpy(at, text, length);
    return at + length;
}

static inline char *put_spaces(char *at, size_t count)
{
    if (count <= SHORT_BYTES)
        memset(at, ' ', SHORT_BYTES);
    else
        memset(at, ' ', count);
    return at + count;
}

/* Up to eight. What follows a number need then not wait for its digits. */
static inline int count_digits(uint32_t number)
{
    if (number < 10000)
        return number < 100 ? 1 + (number >= 10) : 3 + (number >= 1000);
    return number < 1000000 ? 5 + (number >= 100000) : 7 + (number >= 10000000);
}

/* Splits the number into halves, quarters and digits, side by side in one word, by multiplying with
 * 2^20 / 100 and 2^10 / 10. It takes none of the room beyond the excess. */
static inline char *put_number(char *at, uint32_t number)
{
    const uint32_t nine_digits = 100000000;
    if (G_UNLIKELY(number >= nine_digits))
        return at + g_snprintf(at, SHORT_BYTES, "%u", number);
    uint64_t halves = number / 10000 | (uint64_t)(number % 10000) << 32;
    uint64_t hundreds = (halves * 10486 >> 20) & UINT64_C(0x0000007F0000007F);
    uint64_t quarters = hundreds | (halves - 100 * hundreds) << 16;
    uint64_t tens = (quarters * 103 >> 10) & UINT64_C(0x000F000F000F000F);
    uint64_t digits = tens | (quarters - 10 * tens) << 8;
    int length = count_digits(number);
    uint64_t bytes = GUINT64_TO_LE((digits | UINT64_C(0x3030303030303030)) >> 8 * (8 - length));
    memcpy(at, &bytes, sizeof bytes);
    return at + length;
}

static inline void append_bytes(GString *text, const char *more, size_t length)
{
    append_until(text, (char *)memcpy(append_reserve(text, length), more, length) + length);
}

static inline void append_text(GString *text, const char *more)
{
    append_bytes(text, more, strlen(more));
}

static inline void append_piece(GString *text, const Piece *piece)
{
    append_until(text, put_piece(append_reserve(text, piece->len), piece->str, piece->len));
}

/* None if the count is negative. */
static inline void append_spaces(GString *text, int count)
{
    size_t length = (size_t)MAX(count, 0);
    append_until(text, put_spaces(append_reserve(text, length), length));
}

/* The number must not be negative, here and below. */
static inline void append_number(GString *text, int number)
{
    append_until(text, put_number(append_reserve(text, 0), (uint32_t)number));
}

static inline void append_numbered(GString *text, const char *opening, int number)
{
    size_t length = strlen(opening);
    char *at = memcpy(append_reserve(text, length), opening, length);
    append_until(text, put_number(at + length, (uint32_t)number));
}

static inline GString *emptied(GString *text)
{
    append_until(text, text->str);
    return text;
}
