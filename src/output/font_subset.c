#include "output/font_subset.h"

#include "base/foreign.h"

#include <hb-subset.h>
#include <libdeflate.h>

enum {
    SFNT_HEADER_BYTES = 12,
    SFNT_ENTRY_BYTES = 16,
    WOFF_HEADER_BYTES = 44,
    WOFF_ENTRY_BYTES = 20,
    COMPRESSION_LEVEL = 9,
};

struct FontSubset {
    hb_face_t *face;
    hb_subset_input_t *input;
};

FontSubset *font_subset_new(hb_face_t *face)
{
    FontSubset *subset = g_new(FontSubset, 1);
    *subset = (FontSubset){hb_face_reference(face), allocated(hb_subset_input_create_or_fail())};
    hb_subset_input_set_flags(subset->input, HB_SUBSET_FLAGS_NO_HINTING |
                                                 HB_SUBSET_FLAGS_DESUBROUTINIZE |
                                                 HB_SUBSET_FLAGS_NOTDEF_OUTLINE);
    /* Pictures use none of these, and each would bring glyphs of its own along. */
    static const char *const UNUSED_FEATURES[] = {"liga", "clig", "calt", "frac",
                                                  "numr", "dnom", "vert", "vrt2"};
    hb_set_t *features = hb_subset_input_set(subset->input, HB_SUBSET_SETS_LAYOUT_FEATURE_TAG);
    for (size_t i = 0; i < G_N_ELEMENTS(UNUSED_FEATURES); i++)
        hb_set_del(features, hb_tag_from_string(UNUSED_FEATURES[i], -1));
    return subset;
}

void font_subset_free(FontSubset *subset)
{
    if (!subset)
        return;
    hb_subset_input_destroy(subset->input);
    hb_face_destroy(subset->face);
    g_free(subset);
}

void font_subset_add(FontSubset *subset, const char *string, const GlyphRun *run)
{
    for (const char *at = string; *at; at = g_utf8_next_char(at))
        hb_set_add(hb_subset_input_unicode_set(subset->input), g_utf8_get_char(at));
    /* Shaping also reaches characters that are not in the string: mirrored and composed ones. */
    for (int i = 0; i < run->glyph_count; i++)
        hb_set_add(hb_subset_input_glyph_set(subset->input), (hb_codepoint_t)run->glyphs[i].index);
}

static uint32_t read_word(const uint8_t *at)
{
    return (uint32_t)at[0] << 24 | (uint32_t)at[1] << 16 | (uint32_t)at[2] << 8 | at[3];
}

static void write_words(uint8_t *at, const uint32_t *words, size_t count)
{
    for (size_t i = 0; i < 4 * count; i++)
        at[i] = (uint8_t)(words[i / 4] >> (24 - i % 4 * 8));
}

static uint32_t padded(uint32_t size)
{
    return (size + 3) & ~3U;
}

/* WOFF 1.0 is the font's own directory with each table deflated, where that makes it smaller. */
static GBytes *woff_from_sfnt(const uint8_t *sfnt, uint32_t sfnt_size)
{
    uint32_t table_count = read_word(sfnt + 4) >> 16;
    uint32_t size = WOFF_HEADER_BYTES + table_count * WOFF_ENTRY_BYTES;
    uint8_t *woff = g_malloc0(size + sfnt_size);
    struct libdeflate_compressor *compressor =
        allocated(libdeflate_alloc_compressor(COMPRESSION_LEVEL));
    for (uint32_t i = 0; i < table_count; i++) {
        const uint8_t *entry = sfnt + SFNT_HEADER_BYTES + i * SFNT_ENTRY_BYTES;
        const uint8_t *table = sfnt + read_word(entry + 8);
        uint32_t length = read_word(entry + 12);
        uint32_t stored = (uint32_t)libdeflate_zlib_compress(compressor, table, length, woff + size,
                                                             MAX(length, 1) - 1);
        if (stored == 0) {
            stored = length;
            memcpy(woff + size, table, length);
        }
        uint32_t words[] = {read_word(entry), size, stored, length, read_word(entry + 4)};
        write_words(woff + WOFF_HEADER_BYTES + i * WOFF_ENTRY_BYTES, words, G_N_ELEMENTS(words));
        memset(woff + size + stored, 0, padded(stored) - stored);
        size += padded(stored);
    }
    libdeflate_free_compressor(compressor);
    uint32_t header[] = {HB_TAG('w', 'O', 'F', 'F'), read_word(sfnt), size, table_count << 16,
                         sfnt_size};
    write_words(woff, header, G_N_ELEMENTS(header));
    return g_bytes_new_take(woff, size);
}

GBytes *font_subset_woff(const FontSubset *subset)
{
    hb_face_t *face = hb_subset_or_fail(subset->face, subset->input);
    if (!face)
        return NULL;
    hb_blob_t *file = hb_face_reference_blob(face);
    unsigned size;
    const uint8_t *sfnt = (const uint8_t *)hb_blob_get_data(file, &size);
    GBytes *woff = size > 0 ? woff_from_sfnt(sfnt, size) : NULL;
    hb_blob_destroy(file);
    hb_face_destroy(face);
    return woff;
}
