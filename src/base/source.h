/* A named text, and positions in it. */
#pragma once

#include <glib.h>
#include <stdbool.h>
#include <stdint.h>

/* A stretch of a source, in bytes. */
typedef struct {
    uint32_t offset;
    uint32_t length;
} Span;

/* Both count from 1; columns count characters. */
typedef struct {
    int line;
    int column;
} Position;

/* Immutable and reference counted. The text has no byte-order mark and no NUL but the closing one,
 * and its lines end in LF. It may hold bytes that are not UTF-8, which is harmless in a comment:
 * readers call source_require_utf8() on what they use. */
typedef struct {
    char *name;
    char *text;
    uint32_t length;
    GArray *line_starts; /* of uint32_t */
} Source;

/* Whether a byte of UTF-8 is one of those after a character's first. */
static inline bool continues_character(char byte)
{
    return ((unsigned char)byte & 0xC0) == 0x80;
}

Source *source_new(const char *name, const char *text);

/* Reads a file, or standard input for "-". Fails on a file that cannot be read, is past the size
 * limit or holds a NUL byte. */
Source *source_load(const char *path, GError **error);

/* The same for what a program printed, with a limit of its own. A NUL byte is read as a space. */
Source *source_load_output(const char *path, size_t limit, GError **error);

Source *source_ref(Source *source);
void source_unref(Source *source);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Source, source_unref)

int source_line_number(const Source *source, uint32_t offset);

/* Takes time in proportion to the column; see source_advance() for walking a text. */
Position source_position(const Source *source, uint32_t offset);

/* The position of `offset`, given the position of an earlier offset. */
Position source_advance(const Source *source, Position known, uint32_t known_offset,
                        uint32_t offset);

/* A line without its line break. */
Span source_line(const Source *source, int line);

Span source_whole(const Source *source);

/* A copy of the span's text, for the caller to free. */
char *source_slice(const Source *source, Span span);

/* Fails at the first byte of the span that is not UTF-8. */
bool source_require_utf8(const Source *source, Span span, GError **error);
