#include "output/html/block.h"

#include "base/foreign.h"

#include <libdeflate.h>

enum { COMPRESSION_LEVEL = 7, SIGNIFICANT_DIGITS = 6 };

struct Blocks {
    GString *markup;
    int count;
    struct libdeflate_compressor *compressor;
};

Blocks *blocks_new(void)
{
    Blocks *blocks = g_new(Blocks, 1);
    *blocks =
        (Blocks){g_string_new(NULL), 0, allocated(libdeflate_alloc_compressor(COMPRESSION_LEVEL))};
    return blocks;
}

void blocks_free(Blocks *blocks)
{
    g_string_free(blocks->markup, TRUE);
    libdeflate_free_compressor(blocks->compressor);
    g_free(blocks);
}

static int append_dumped(const char *text, size_t size, void *out)
{
    g_string_append_len(out, text, (gssize)size);
    return 0;
}

int blocks_add(Blocks *blocks, json_t *head, const void *bytes, size_t size)
{
    g_autoptr(GString) plain = g_string_new(NULL);
    json_dump_callback(head, append_dumped, plain,
                       JSON_COMPACT | JSON_REAL_PRECISION(SIGNIFICANT_DIGITS));
    json_decref(head);
    g_string_append_c(plain, '\n');
    g_string_append_len(plain, bytes, (gssize)size);

    size_t room = libdeflate_zlib_compress_bound(blocks->compressor, plain->len);
    g_autofree guchar *packed = g_malloc(room);
    size_t used =
        libdeflate_zlib_compress(blocks->compressor, plain->str, plain->len, packed, room);
    g_autofree char *encoded = g_base64_encode(packed, used);
    g_string_append_printf(blocks->markup, "<script type=\"text/plain\">%s</script>\n", encoded);
    return blocks->count++;
}

const char *blocks_markup(const Blocks *blocks)
{
    return blocks->markup->str;
}

json_t *json_text(const char *text)
{
    g_autofree char *valid = g_utf8_make_valid(text ? text : "", -1);
    return json_string_nocheck(valid);
}
