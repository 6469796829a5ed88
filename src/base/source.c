#include "base/source.h"

#include "base/diagnostic.h"
#include "base/limits.h"

#include <errno.h>
#include <stdio.h>
#include <string.h>
#include <sys/stat.h>

static const char BYTE_ORDER_MARK[] = "\xEF\xBB\xBF";

Source *source_new(const char *name, const char *text)
{
    if (g_str_has_prefix(text, BYTE_ORDER_MARK))
        text += strlen(BYTE_ORDER_MARK);

    Source *source = g_atomic_rc_box_new0(Source);
    source->name = g_strdup(name);
    source->text = g_malloc(strlen(text) + 1);
    source->line_starts = g_array_new(FALSE, FALSE, sizeof(uint32_t));
    uint32_t length = 0;
    g_array_append_val(source->line_starts, length);
    for (const char *at = text; *at;) {
        size_t line = strcspn(at, "\r\n");
        memcpy(source->text + length, at, line);
        length += (uint32_t)line;
        at += line;
        if (!*at)
            break;
        at += at[0] == '\r' && at[1] == '\n' ? 2 : 1;
        source->text[length++] = '\n';
        g_array_append_val(source->line_starts, length);
    }
    source->text[length] = '\0';
    source->length = length;
    return source;
}

/* Stops just past the limit, so that an endless pipe is refused too. Returns an errno,
 * which past the limit is EFBIG. */
static int read_bounded(FILE *file, size_t limit, GString *bytes)
{
    struct stat status;
    if (fstat(fileno(file), &status) == 0 && S_ISREG(status.st_mode) &&
        (uint64_t)status.st_size > limit)
        return EFBIG;
    char block[1 << 16];
    size_t count = sizeof block;
    while (count == sizeof block && bytes->len <= limit) {
        count = fread(block, 1, sizeof block, file);
        g_string_append_len(bytes, block, (gssize)count);
    }
    if (bytes->len > limit)
        return EFBIG;
    return ferror(file) ? errno : 0;
}

/* UTF-16 keeps its NULs, and is refused for them. */
static void blank_nuls(GString *bytes)
{
    if (g_str_has_prefix(bytes->str, "\xFF\xFE") || g_str_has_prefix(bytes->str, "\xFE\xFF"))
        return;
    for (char *at = bytes->str; (at += strlen(at)) < bytes->str + bytes->len;)
        *at = ' ';
}

static Source *load(const char *path, size_t limit, bool allows_nul, GError **error)
{
    bool is_stdin = g_str_equal(path, "-");
    const char *name = is_stdin ? "<stdin>" : path;
    g_autoptr(GString) bytes = g_string_new(NULL);
    FILE *file = is_stdin ? stdin : fopen(path, "rb");
    int problem = file ? read_bounded(file, limit, bytes) : errno;
    if (file && !is_stdin)
        (void)fclose(file);
    if (allows_nul && !problem)
        blank_nuls(bytes);

    if (problem == EFBIG)
        fail(error, "%s: larger than the limit of %zu MiB for a file", name, limit >> 20);
    else if (problem)
        fail(error, "%s: cannot read it: %s", name, g_strerror(problem));
    else if (strlen(bytes->str) != bytes->len)
        fail(error, "%s: not UTF-8 text (it may be UTF-16 or binary); save it as UTF-8", name);
    else
        return source_new(name, bytes->str);
    return NULL;
}

Source *source_load(const char *path, GError **error)
{
    return load(path, LIMIT_FILE_BYTES, false, error);
}

Source *source_load_output(const char *path, size_t limit, GError **error)
{
    return load(path, limit, true, error);
}

Source *source_ref(Source *source)
{
    return g_atomic_rc_box_acquire(source);
}

static void source_clear(gpointer data)
{
    Source *source = data;
    g_free(source->name);
    g_free(source->text);
    g_array_unref(source->line_starts);
}

void source_unref(Source *source)
{
    if (source)
        g_atomic_rc_box_release_full(source, source_clear);
}

static uint32_t line_start(const Source *source, int line)
{
    return g_array_index(source->line_starts, uint32_t, line - 1);
}

Position source_advance(const Source *source, Position known, uint32_t known_offset,
                        uint32_t offset)
{
    for (uint32_t at = known_offset; at < MIN(offset, source->length); at++) {
        if (source->text[at] == '\n')
            known = (Position){known.line + 1, 1};
        else if (!continues_character(source->text[at]))
            known.column++;
    }
    return known;
}

int source_line_number(const Source *source, uint32_t offset)
{
    int low = 1;
    int high = (int)source->line_starts->len;
    while (low < high) {
        int middle = (low + high + 1) / 2;
        if (line_start(source, middle) <= offset)
            low = middle;
        else
            high = middle - 1;
    }
    return low;
}

Position source_position(const Source *source, uint32_t offset)
{
    int line = source_line_number(source, offset);
    return source_advance(source, (Position){line, 1}, line_start(source, line), offset);
}

Span source_line(const Source *source, int line)
{
    int count = (int)source->line_starts->len;
    if (line > count)
        return (Span){source->length, 0};
    uint32_t start = line_start(source, line);
    uint32_t end = line < count ? line_start(source, line + 1) - 1 : source->length;
    return (Span){start, end - start};
}

Span source_whole(const Source *source)
{
    return (Span){0, source->length};
}

char *source_slice(const Source *source, Span span)
{
    return g_strndup(source->text + span.offset, span.length);
}

bool source_require_utf8(const Source *source, Span span, GError **error)
{
    const char *end = NULL;
    if (g_utf8_validate_len(source->text + span.offset, span.length, &end))
        return true;
    return fail_at(error, source, (Span){(uint32_t)(end - source->text), 1},
                   "this is not UTF-8 text (byte 0x%02X); save the file as UTF-8",
                   (unsigned char)*end);
}
