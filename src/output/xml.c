#include "output/xml.h"

enum { FIRST_CONTROL_PICTURE = 0x2400, REPLACEMENT_CHARACTER = 0xFFFD };

static gunichar printable(gunichar character)
{
    if (character == '\t' || character == '\n' || character == '\r')
        return ' ';
    if (character < ' ')
        return FIRST_CONTROL_PICTURE + character;
    bool is_allowed = !g_unichar_iscntrl(character) && character != 0xFFFE && character != 0xFFFF;
    return is_allowed ? character : REPLACEMENT_CHARACTER;
}

char *xml_printable(const char *text)
{
    g_autofree char *valid = g_utf8_make_valid(text, -1);
    GString *out = g_string_new(NULL);
    for (const char *at = valid; *at; at = g_utf8_next_char(at))
        g_string_append_unichar(out, printable(g_utf8_get_char(at)));
    return g_string_free(out, FALSE);
}

char *xml_escape(const char *text)
{
    g_autofree char *line = xml_printable(text);
    return g_markup_escape_text(line, -1);
}

char *xml_description(Story *story, int step)
{
    g_auto(Caption) caption = story_caption(story, step);
    const char *separator = *caption.headline && *caption.reason ? " — " : "";
    g_autofree char *text = g_strconcat(caption.headline, separator, caption.reason, NULL);
    return xml_escape(text);
}

unsigned color_rgb(Color color)
{
    return (unsigned)(lroundf(color.red * 255) << 16 | lroundf(color.green * 255) << 8 |
                      lroundf(color.blue * 255));
}

char *css_family(char *family)
{
    return g_strcanon(family, G_CSET_A_2_Z G_CSET_a_2_z G_CSET_DIGITS "-+._", ' ');
}
