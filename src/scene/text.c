#include "scene/text.h"

#include <pango/pangocairo.h>
#include <string.h>

enum {
    SHAPING_SIZE = 100,
    /* Captions are new at every step, so the cache starts afresh when it has this many texts. */
    CACHE_LIMIT = 4096,
};

static const double PANGO_UNIT = 1.0 / (PANGO_SCALE * SHAPING_SIZE);

struct Typesetter {
    PangoFontMap *font_map;
    PangoContext *context;
    PangoLayout *layout;
    PangoFontDescription *fonts[FONT_ROLE_COUNT][2];
    GHashTable *cache; /* a set of Text */
};

const Text *text_ref(const Text *text)
{
    return g_atomic_rc_box_acquire((Text *)text);
}

static void text_clear(gpointer data)
{
    Text *text = data;
    for (int i = 0; i < text->run_count; i++) {
        cairo_font_face_destroy(text->runs[i].face);
        hb_face_destroy(text->runs[i].file_face);
        g_free(text->runs[i].glyphs);
        g_free(text->runs[i].clusters);
    }
    g_free(text->runs);
    g_free(text->string);
}

void text_unref(const Text *text)
{
    if (text)
        g_atomic_rc_box_release_full((Text *)text, text_clear);
}

/* FNV-1a. */
uint64_t text_hash(uint64_t seed, const char *string)
{
    uint64_t hash = (seed ^ 0xCBF29CE484222325U) * 0x100000001B3U;
    for (; *string; string++)
        hash = (hash ^ (unsigned char)*string) * 0x100000001B3U;
    return hash;
}

static guint cached_hash(gconstpointer text)
{
    return (guint)((const Text *)text)->key;
}

static gboolean cached_equal(gconstpointer a, gconstpointer b)
{
    return ((const Text *)a)->key == ((const Text *)b)->key;
}

static void cached_release(gpointer text)
{
    text_unref(text);
}

Typesetter *typesetter_new(char *const families[FONT_ROLE_COUNT])
{
    Typesetter *typesetter = g_new0(Typesetter, 1);
    typesetter->font_map = pango_cairo_font_map_new();
    typesetter->context = pango_font_map_create_context(typesetter->font_map);
    /* Neither the user's locale nor the screen's hinting may change a picture. */
    pango_context_set_language(typesetter->context, pango_language_from_string("en"));
    pango_context_set_round_glyph_positions(typesetter->context, FALSE);
    cairo_font_options_t *options = cairo_font_options_create();
    cairo_font_options_set_hint_style(options, CAIRO_HINT_STYLE_NONE);
    cairo_font_options_set_hint_metrics(options, CAIRO_HINT_METRICS_OFF);
    cairo_font_options_set_antialias(options, CAIRO_ANTIALIAS_GRAY);
    pango_cairo_context_set_font_options(typesetter->context, options);
    cairo_font_options_destroy(options);

    typesetter->layout = pango_layout_new(typesetter->context);
    pango_layout_set_single_paragraph_mode(typesetter->layout, TRUE);
    /* A rule reads left to right even when it starts with a Hebrew or Arabic name. */
    pango_layout_set_auto_dir(typesetter->layout, FALSE);
    /* Ligatures would draw -> and != as other characters. */
    PangoAttrList *attributes = pango_attr_list_new();
    pango_attr_list_insert(attributes, pango_attr_font_features_new("liga 0, clig 0, calt 0"));
    pango_layout_set_attributes(typesetter->layout, attributes);
    pango_attr_list_unref(attributes);
    for (int role = 0; role < FONT_ROLE_COUNT; role++) {
        for (int bold = 0; bold < 2; bold++) {
            PangoFontDescription *font = pango_font_description_new();
            pango_font_description_set_family(font, families[role]);
            pango_font_description_set_weight(font, bold ? PANGO_WEIGHT_BOLD : PANGO_WEIGHT_MEDIUM);
            pango_font_description_set_absolute_size(font, SHAPING_SIZE * PANGO_SCALE);
            typesetter->fonts[role][bold] = font;
        }
    }
    typesetter->cache = g_hash_table_new_full(cached_hash, cached_equal, cached_release, NULL);
    return typesetter;
}

void typesetter_free(Typesetter *typesetter)
{
    if (!typesetter)
        return;
    g_hash_table_unref(typesetter->cache);
    for (int role = 0; role < FONT_ROLE_COUNT; role++) {
        pango_font_description_free(typesetter->fonts[role][0]);
        pango_font_description_free(typesetter->fonts[role][1]);
    }
    g_object_unref(typesetter->layout);
    g_object_unref(typesetter->context);
    g_object_unref(typesetter->font_map);
    g_free(typesetter);
}

char *typesetter_stand_in(Typesetter *typesetter, FontRole role)
{
    const char *const generic[] = {"monospace", "sans", "sans-serif", "serif", "system-ui", NULL};
    const PangoFontDescription *wanted = typesetter->fonts[role][0];
    g_autoptr(PangoFont) font = pango_context_load_font(typesetter->context, wanted);
    if (!font)
        return NULL;
    PangoFontDescription *found = pango_font_describe(font);
    g_autofree char *family = g_strdup(pango_font_description_get_family(found));
    pango_font_description_free(found);
    g_autofree char *list = g_ascii_strdown(pango_font_description_get_family(wanted), -1);
    g_auto(GStrv) names = g_strsplit(list, ",", -1);
    for (char **name = names; *name; name++) {
        if (g_ascii_strcasecmp(g_strstrip(*name), family) == 0 || g_strv_contains(generic, *name))
            return NULL;
    }
    return g_steal_pointer(&family);
}

/* Pango's empty glyphs take room but draw nothing, so they are not counted. */
static void add_cluster(GlyphRun *run, const PangoGlyphItemIter *cluster)
{
    int first = MIN(cluster->start_glyph, cluster->end_glyph + 1);
    int end = MAX(cluster->end_glyph, cluster->start_glyph + 1);
    int count = 0;
    for (int i = first; i < end; i++)
        count += cluster->glyph_item->glyphs->glyphs[i].glyph != PANGO_GLYPH_EMPTY;
    run->clusters[run->cluster_count++] =
        (cairo_text_cluster_t){cluster->end_index - cluster->start_index, count};
}

/* Returns false if the font lacks one of the characters. */
static bool convert_run(GlyphRun *run, PangoGlyphItem *item, const char *string, double *x)
{
    PangoFont *font = item->item->analysis.font;
    cairo_scaled_font_t *scaled = pango_cairo_font_get_scaled_font(PANGO_CAIRO_FONT(font));
    int count = item->glyphs->num_glyphs;
    *run = (GlyphRun){
        .face = cairo_font_face_reference(cairo_scaled_font_get_font_face(scaled)),
        .file_face = hb_face_reference(hb_font_get_face(pango_font_get_hb_font(font))),
        .string = string + item->item->offset,
        .length = item->item->length,
        .glyphs = g_new(cairo_glyph_t, (gsize)count),
        .clusters = g_new(cairo_text_cluster_t, (gsize)count),
        .cluster_flags = item->item->analysis.level % 2 ? CAIRO_TEXT_CLUSTER_FLAG_BACKWARD : 0,
    };
    bool complete = true;
    for (int i = 0; i < count; i++) {
        const PangoGlyphInfo *glyph = &item->glyphs->glyphs[i];
        bool unknown = glyph->glyph & PANGO_GLYPH_UNKNOWN_FLAG;
        complete &= !unknown;
        if (glyph->glyph != PANGO_GLYPH_EMPTY)
            run->glyphs[run->glyph_count++] = (cairo_glyph_t){
                unknown ? 0 : glyph->glyph, *x + glyph->geometry.x_offset * PANGO_UNIT,
                glyph->geometry.y_offset * PANGO_UNIT};
        *x += glyph->geometry.width * PANGO_UNIT;
    }
    PangoGlyphItemIter cluster;
    for (gboolean more = pango_glyph_item_iter_init_start(&cluster, item, string); more;
         more = pango_glyph_item_iter_next_cluster(&cluster))
        add_cluster(run, &cluster);
    return complete;
}

/* The machine may have no fonts at all, or a font's file may be unreadable. */
static bool is_usable(PangoFont *font)
{
    return font && pango_cairo_font_get_scaled_font(PANGO_CAIRO_FONT(font)) &&
           pango_font_get_hb_font(font);
}

static Text *shape(Typesetter *typesetter, const char *string, Font font)
{
    Text *text = g_atomic_rc_box_new0(Text);
    text->string = g_utf8_make_valid(string, -1);
    g_strdelimit(text->string, "\t\n\r", ' ');
    text->font = font;
    text->complete = true;
    pango_layout_set_font_description(typesetter->layout, typesetter->fonts[font.role][font.bold]);
    pango_layout_set_text(typesetter->layout, text->string, -1);

    PangoLayoutLine *line = pango_layout_get_line_readonly(typesetter->layout, 0);
    text->runs = g_new0(GlyphRun, g_slist_length(line->runs));
    for (const GSList *link = line->runs; link; link = link->next) {
        PangoGlyphItem *item = link->data;
        if (!is_usable(item->item->analysis.font))
            text->complete = false;
        else
            text->complete &=
                convert_run(&text->runs[text->run_count++], item, text->string, &text->advance);
    }
    PangoRectangle ink;
    pango_layout_line_get_extents(line, &ink, NULL);
    text->ink = (Rect){ink.x * PANGO_UNIT, ink.y * PANGO_UNIT, ink.width * PANGO_UNIT,
                       ink.height * PANGO_UNIT};
    return text;
}

const Text *typesetter_shape(Typesetter *typesetter, const char *string, Font font)
{
    Text wanted = {.key = text_hash(2U * font.role + font.bold, string)};
    Text *text = g_hash_table_lookup(typesetter->cache, &wanted);
    if (text)
        return text;
    text = shape(typesetter, string, font);
    text->key = wanted.key;
    if (g_hash_table_size(typesetter->cache) >= CACHE_LIMIT)
        g_hash_table_remove_all(typesetter->cache);
    g_hash_table_add(typesetter->cache, text);
    return text;
}
