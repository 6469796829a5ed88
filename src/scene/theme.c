#include "scene/theme.h"

#include "base/diagnostic.h"
#include "base/embedded.h"
#include "base/suggest.h"
#include "scene/theme_reader.h"
#include "scene/themes.h"

#include <pango/pango.h>
#include <string.h>

static const double WASH = 0.11;
static const double LEGIBLE_CONTRAST = 3;

const char *const *theme_names(void)
{
    static const char *const NAMES[] = {"light",    "dark",        "chalkboard", "print",
                                        "contrast", "transparent", NULL};
    return NAMES;
}

static YamlFile *open_built_in(const char *name)
{
    g_autofree char *file_name = g_strconcat(name, ".yml", NULL);
    g_autoptr(GBytes) bytes = embedded_file(themes_get_resource, "/themes", file_name);
    g_autoptr(Source) source = source_new(file_name, g_bytes_get_data(bytes, NULL));
    g_autoptr(GError) error = NULL;
    YamlFile *file = yaml_file_parse(source, &error);
    g_assert_no_error(error);
    return file;
}

static YamlFile *open_theme(const char *name, GError **error)
{
    if (g_strv_contains(theme_names(), name))
        return open_built_in(name);
    if (!strpbrk(name, "./") && !g_file_test(name, G_FILE_TEST_EXISTS)) {
        g_autofree char *hint = suggestion_text(name, theme_names());
        fail(error, "there is no theme '%s'%s", name, hint);
        return NULL;
    }
    g_autoptr(Source) source = source_load(name, error);
    return source ? yaml_file_parse(source, error) : NULL;
}

/* Reads what the file extends, then the file. Only built-in themes can be extended, so this ends.
 */
static bool apply(Theme *theme, YamlFile *file, const char *usual_parent, GError **error)
{
    const YamlNode *root = yaml_file_root(file);
    const YamlNode *extends = root ? yaml_lookup(file, root, "extends") : NULL;
    const char *parent = extends ? yaml_text(extends) : usual_parent;
    if (extends && (!parent || !g_strv_contains(theme_names(), parent))) {
        g_autofree char *hint = suggestion_text(parent ? parent : "", theme_names());
        return yaml_fail(error, file, extends, "'extends' takes a built-in theme%s", hint);
    }
    if (parent) {
        g_autoptr(YamlFile) parent_file = open_built_in(parent);
        if (!apply(theme, parent_file, NULL, error))
            return false;
    }
    return theme_read(theme, file, error);
}

Theme *theme_load(const char *name, GError **error)
{
    g_autoptr(YamlFile) file = open_theme(name, error);
    if (!file)
        return NULL;
    g_autoptr(Theme) theme = g_new0(Theme, 1);
    theme->palette = g_array_new(FALSE, FALSE, sizeof(Color));
    theme->rule_colors = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free);
    theme->wording = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free);
    g_autoptr(YamlFile) base = open_built_in("base");
    const char *usual_parent = g_strv_contains(theme_names(), name) ? NULL : "light";
    if (!theme_read(theme, base, error) || !apply(theme, file, usual_parent, error))
        return NULL;
    return g_steal_pointer(&theme);
}

void theme_free(Theme *theme)
{
    if (!theme)
        return;
    g_array_unref(theme->palette);
    g_hash_table_unref(theme->rule_colors);
    g_hash_table_unref(theme->wording);
    for (int role = 0; role < FONT_ROLE_COUNT; role++)
        g_free(theme->fonts[role]);
    g_free(theme);
}

bool color_parse(const char *text, Color *color)
{
    PangoColor parsed;
    guint16 alpha = 0;
    if (!pango_color_parse_with_alpha(&parsed, &alpha, text))
        return false;
    const float full = G_MAXUINT16;
    *color = (Color){parsed.red / full, parsed.green / full, parsed.blue / full, alpha / full};
    return true;
}

static double linear_light(double channel)
{
    return channel <= 0.04045 ? channel / 12.92 : pow((channel + 0.055) / 1.055, 2.4);
}

static double luminance(Color color)
{
    return 0.2126 * linear_light(color.red) + 0.7152 * linear_light(color.green) +
           0.0722 * linear_light(color.blue);
}

double color_contrast(Color a, Color b)
{
    double ratio = (luminance(a) + 0.05) / (luminance(b) + 0.05);
    return fmax(ratio, 1 / ratio);
}

static Color made_legible(const Theme *theme, Color color)
{
    const double comfortable = 5;
    const int shades = 20;
    Color matte = theme_matte(theme);
    if (color_contrast(color, matte) >= LEGIBLE_CONTRAST)
        return color;
    Color shade = color;
    for (int i = 1; i <= shades && color_contrast(shade, matte) < comfortable; i++)
        shade = color_mix(color, theme->colors.text, (double)i / shades);
    return shade;
}

void theme_set_palette(Theme *theme, const Color *colors, int count)
{
    g_array_set_size(theme->palette, (guint)count);
    for (int i = 0; i < count; i++)
        g_array_index(theme->palette, Color, i) = made_legible(theme, colors[i]);
}

void theme_check_contrast(const Theme *theme, const char *name, Notes *notes)
{
    Color matte = theme_matte(theme);
    if (fmin(color_contrast(theme->colors.text, matte),
             color_contrast(theme->colors.muted, matte)) < LEGIBLE_CONTRAST)
        note(notes,
             "%s: warning: its text can hardly be read on its background; set 'text' and 'muted' "
             "too, or extend a theme that suits the background",
             name);
    for (guint i = 0; i < theme->palette->len; i++) {
        if (color_contrast(g_array_index(theme->palette, Color, i), matte) < LEGIBLE_CONTRAST) {
            note(notes,
                 "%s: warning: colour %u of 'productions' can hardly be read on its background",
                 name, i + 1);
            break;
        }
    }
}

Color theme_matte(const Theme *theme)
{
    Color matte = theme->colors.background;
    matte.alpha = 1;
    return matte;
}

Color theme_wash(const Theme *theme, Color color)
{
    return color_mix(theme_matte(theme), color, WASH);
}

Color theme_text_on(const Theme *theme, Color fill)
{
    Color matte = theme_matte(theme);
    Color text = theme->colors.text;
    return color_contrast(matte, fill) >= color_contrast(text, fill) ? matte : text;
}

char *theme_rule_key(const char *rule)
{
    GString *key = g_string_new(rule);
    const char *const spellings[][2] = {{"::=", "→"}, {"->", "→"}, {" ", ""}, {"ε", ""}};
    for (size_t i = 0; i < G_N_ELEMENTS(spellings); i++)
        g_string_replace(key, spellings[i][0], spellings[i][1], 0);
    return g_string_free(key, FALSE);
}

const char *theme_word(const Theme *theme, const char *key)
{
    const char *text = g_hash_table_lookup(theme->wording, key);
    g_assert(text);
    return text;
}

const char *placeholder_find(const char *text, size_t *length)
{
    for (const char *open = text; (open = strchr(open, '{')); open++) {
        size_t name = strspn(open + 1, G_CSET_a_2_z G_CSET_A_2_Z "-_");
        *length = name + 2;
        if (name > 0 && open[name + 1] == '}')
            return open;
    }
    return NULL;
}
