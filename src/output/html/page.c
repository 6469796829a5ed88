#include "output/html/page.h"

#include "base/embedded.h"
#include "output/html/contents.h"
#include "output/player.h"
#include "output/template.h"
#include "output/xml.h"
#include "scene/theme.h"

enum { SHA256_BYTES = 32 };

static void append_file(GString *out, const char *name)
{
    g_autoptr(GBytes) file = embedded_file(player_get_resource, "/player", name);
    g_string_append(out, g_bytes_get_data(file, NULL));
}

/* The player's files of one kind, in the order of their names. */
static GString *joined_files(const char *extension)
{
    g_auto(GStrv) names = embedded_names(player_get_resource, "/player");
    GString *out = g_string_new("\n");
    for (char **name = names; *name; name++) {
        if (g_str_has_suffix(*name, extension))
            append_file(out, *name);
    }
    return out;
}

/* The modules become one, so their top-level names must differ, and none may use another as it
 * loads. */
static char *script_text(void)
{
    g_autoptr(GString) modules = joined_files(".js");
    g_autoptr(GRegex) links = g_regex_new("^import [^;]*;\n|^export ", G_REGEX_MULTILINE, 0, NULL);
    return g_regex_replace_literal(links, modules->str, -1, 0, "", 0, NULL);
}

static void append_color(GString *out, const char *name, Color color)
{
    g_string_append_printf(out, "--%s:#%06x%02lx;", name, color_rgb(color),
                           (unsigned long)lroundf(color.alpha * 255));
}

static void append_accent(GString *out, const char *name, Accent accent)
{
    g_autofree char *fill = g_strconcat(name, "-fill", NULL);
    g_autofree char *line = g_strconcat(name, "-line", NULL);
    append_color(out, name, accent.text);
    append_color(out, fill, accent.fill);
    append_color(out, line, accent.line);
}

/* The page's own words use the installed font, or else the reader's usual one. */
static void append_family(GString *out, const char *name, const char *families)
{
    g_autofree char *first = g_strndup(families, strcspn(families, ","));
    g_string_append_printf(out, "--%s:'%s';", name, css_family(first));
}

static void append_theme(GString *out, const Theme *theme)
{
    const Colors *colors = &theme->colors;
    Color matte = theme_matte(theme);
    Color white = {1, 1, 1, 1};
    Color accent = g_array_index(theme->palette, Color, 0);
    bool is_dark = color_contrast(matte, white) > color_contrast(colors->text, white);
    g_string_append_printf(out, ":root{color-scheme:%s;", is_dark ? "dark" : "light");
    append_color(out, "background", colors->background);
    append_color(out, "matte", matte);
    append_color(out, "text", colors->text);
    append_color(out, "muted", colors->muted);
    append_color(out, "surface", colors->surface);
    append_color(out, "line", colors->line);
    append_color(out, "accent", accent);
    append_color(out, "accent-fill", theme_wash(theme, accent));
    append_color(out, "on-accent", theme_text_on(theme, accent));
    append_accent(out, "marked", colors->lookahead);
    append_accent(out, "wrong", colors->error);
    append_accent(out, "right", colors->success);
    append_family(out, "prose", theme->fonts[FONT_PROSE]);
    append_family(out, "code", theme->fonts[FONT_CODE]);
    g_string_append(out, "}\n");
}

/* Sets the field of an element, and that of the hash by which the page's policy allows it. */
static void set_element(Fields *fields, const char *name, const char *hash_name, const char *text)
{
    g_autoptr(GChecksum) checksum = g_checksum_new(G_CHECKSUM_SHA256);
    g_checksum_update(checksum, (const guchar *)text, -1);
    guint8 digest[SHA256_BYTES];
    g_checksum_get_digest(checksum, digest, &(gsize){sizeof digest});
    g_autofree char *hash = g_base64_encode(digest, sizeof digest);
    fields_set(fields, hash_name, "sha256-%s", hash);
    fields_set(fields, name, "<%s>%s</%s>", name, text, name);
}

static void set_text(Fields *fields, const char *name, const char *text)
{
    g_autofree char *escaped = xml_escape(text);
    fields_set(fields, name, "%s", escaped);
}

static GBytes *page_of(Story *story, const Stock *stock)
{
    const Theme *theme = story_theme(story);
    g_autoptr(GString) style = joined_files(".css");
    append_theme(style, theme);
    svg_fonts_append_style(stock->fonts, style);
    g_autofree char *modules = script_text();
    g_autofree char *script = g_strconcat("\n\"use strict\";\n{", modules, "}\n", NULL);

    g_autoptr(Fields) fields = fields_new();
    set_element(fields, "style", "style-hash", style->str);
    set_element(fields, "script", "script-hash", script);
    set_text(fields, "title", story_title(story));
    set_text(fields, "no-script", theme_word(theme, "player-no-script"));
    fields_set(fields, "blocks", "%s", blocks_markup(stock->blocks));
    g_autoptr(GString) markup = g_string_new(NULL);
    append_file(markup, "page.html");
    char *page = fields_fill(fields, markup->str);
    return g_bytes_new_take(page, strlen(page));
}

bool write_html(Render *render, const char *path, GError **error)
{
    Stock stock = {blocks_new(), glossary_new(), svg_fonts_new()};
    g_autoptr(GBytes) page =
        contents_pack(render, &stock, error) ? page_of(render->story, &stock) : NULL;
    blocks_free(stock.blocks);
    glossary_free(stock.glossary);
    svg_fonts_free(stock.fonts);
    return page && render_stage(render, path, page, error);
}
