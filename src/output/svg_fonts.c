#include "output/svg_fonts.h"

#include "base/diagnostic.h"
#include "output/font_subset.h"
#include "output/xml.h"

#include <hb-ot.h>

enum { MEDIUM = 500, BOLD = 700, MAX_FAMILY_BYTES = 128, NAME_DIGITS = 6 };

typedef struct {
    hb_face_t *face;
    Font font; /* of the first text in it */
    FontSubset *subset;
    char *encoded; /* the subset in Base64 */
    /* Of the class and of the embedded family. Pictures that are pasted into one page share their
     * style sheets, so it comes from the content. */
    char *name;
} SvgFont;

struct SvgFonts {
    GArray *fonts; /* of SvgFont */
};

/* Each story loads its own faces. A font's head table holds the checksum of its file. */
static bool same_face(hb_face_t *a, hb_face_t *b)
{
    if (a == b || hb_face_get_index(a) != hb_face_get_index(b))
        return a == b;
    hb_blob_t *heads[] = {hb_face_reference_table(a, HB_TAG('h', 'e', 'a', 'd')),
                          hb_face_reference_table(b, HB_TAG('h', 'e', 'a', 'd'))};
    unsigned size = hb_blob_get_length(heads[0]);
    bool same =
        size > 0 && size == hb_blob_get_length(heads[1]) &&
        memcmp(hb_blob_get_data(heads[0], NULL), hb_blob_get_data(heads[1], NULL), size) == 0;
    hb_blob_destroy(heads[0]);
    hb_blob_destroy(heads[1]);
    return same;
}

static SvgFont *font_at(const SvgFonts *fonts, int number)
{
    return &g_array_index(fonts->fonts, SvgFont, number);
}

int svg_fonts_count(const SvgFonts *fonts)
{
    return (int)fonts->fonts->len;
}

int svg_fonts_find(const SvgFonts *fonts, const Text *text, const GlyphRun *run)
{
    for (int i = 0; i < svg_fonts_count(fonts); i++) {
        const SvgFont *font = font_at(fonts, i);
        if (font->font.bold == text->font.bold && same_face(font->face, run->file_face))
            return i;
    }
    return -1;
}

void svg_fonts_add(SvgFonts *fonts, const Text *text)
{
    for (const GlyphRun *run = text->runs; run < text->runs + text->run_count; run++) {
        int number = svg_fonts_find(fonts, text, run);
        if (number < 0) {
            number = svg_fonts_count(fonts);
            SvgFont font = {run->file_face, text->font, .subset = font_subset_new(run->file_face)};
            g_array_append_val(fonts->fonts, font);
        }
        g_autofree char *string = g_strndup(run->string, (gsize)run->length);
        g_autofree char *shown = xml_printable(string);
        font_subset_add(font_at(fonts, number)->subset, shown, run);
    }
}

/* The name under which editors that ignore embedded fonts can find the installed one. The caller
 * frees it. */
static char *family_of(hb_face_t *face)
{
    hb_ot_name_id_t id = HB_OT_NAME_ID_TYPOGRAPHIC_FAMILY;
    if (hb_ot_name_get_utf8(face, id, HB_LANGUAGE_INVALID, NULL, NULL) == 0)
        id = HB_OT_NAME_ID_FONT_FAMILY;
    unsigned size = MAX_FAMILY_BYTES;
    char *family = g_malloc0(size);
    hb_ot_name_get_utf8(face, id, HB_LANGUAGE_INVALID, &size, family);
    return css_family(family);
}

static bool encode(SvgFont *font, GError **error)
{
    g_autoptr(GBytes) file = font_subset_woff(font->subset);
    if (!file) {
        g_autofree char *family = family_of(font->face);
        return fail(error, "cannot embed the font '%s'", family);
    }
    font->encoded = g_base64_encode(g_bytes_get_data(file, NULL), g_bytes_get_size(file));
    g_autofree char *digest = g_compute_checksum_for_bytes(G_CHECKSUM_SHA256, file);
    font->name = g_strdup_printf("%c%.*s", font->font.bold ? 'b' : 'm', NAME_DIGITS, digest);
    return true;
}

static void font_clear(void *data)
{
    SvgFont *font = data;
    font_subset_free(font->subset);
    g_free(font->encoded);
    g_free(font->name);
}

SvgFonts *svg_fonts_new(void)
{
    SvgFonts *fonts = g_new(SvgFonts, 1);
    fonts->fonts = g_array_new(FALSE, FALSE, sizeof(SvgFont));
    g_array_set_clear_func(fonts->fonts, font_clear);
    return fonts;
}

bool svg_fonts_embed(SvgFonts *fonts, GError **error)
{
    for (int i = 0; i < svg_fonts_count(fonts); i++) {
        if (!encode(font_at(fonts, i), error))
            return false;
    }
    return true;
}

void svg_fonts_free(SvgFonts *fonts)
{
    if (!fonts)
        return;
    g_array_unref(fonts->fonts);
    g_free(fonts);
}

/* A browser that is told the face's own weights thickens it, or moves along its axis, where
 * Fontconfig does. */
static void append_weights(GString *out, hb_face_t *face)
{
    hb_ot_var_axis_info_t axis;
    if (hb_ot_var_find_axis_info(face, HB_OT_TAG_VAR_AXIS_WEIGHT, &axis)) {
        g_string_append_printf(out, "%d %d", (int)axis.min_value, (int)axis.max_value);
    } else {
        hb_font_t *font = hb_font_create(face);
        g_string_append_printf(out, "%d", (int)hb_style_get_value(font, HB_STYLE_TAG_WEIGHT));
        hb_font_destroy(font);
    }
}

static void append_font(GString *out, const SvgFont *font)
{
    g_string_append_printf(out, "@font-face{font-family:%s;font-weight:", font->name);
    append_weights(out, font->face);
    g_string_append_printf(out, ";src:url(data:font/woff;base64,%s)}\n", font->encoded);
    g_autofree char *family = family_of(font->face);
    g_string_append_printf(out,
                           ".%s{font-family:%s,'%s',%s;font-weight:%d;white-space:pre;"
                           "font-feature-settings:'liga' 0,'clig' 0,'calt' 0}\n",
                           font->name, font->name, family,
                           font->font.role == FONT_CODE ? "monospace" : "sans-serif",
                           font->font.bold ? BOLD : MEDIUM);
}

void svg_fonts_append_style(const SvgFonts *fonts, GString *out)
{
    for (int i = 0; i < svg_fonts_count(fonts); i++)
        append_font(out, font_at(fonts, i));
}

const char *svg_fonts_class(const SvgFonts *fonts, int font)
{
    return font_at(fonts, font)->name;
}
