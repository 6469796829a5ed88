#include "story/phrase.h"

#include <pango/pango.h>
#include <string.h>

static void run_clear(gpointer run)
{
    g_free(((TextRun *)run)->text);
}

static TextRun *run_at(const Phrase *phrase, guint index)
{
    return &g_array_index(phrase, TextRun, index);
}

Phrase *phrase_new(void)
{
    Phrase *phrase = g_array_new(FALSE, FALSE, sizeof(TextRun));
    g_array_set_clear_func(phrase, run_clear);
    return phrase;
}

void phrase_free(Phrase *phrase)
{
    if (phrase)
        g_array_unref(phrase);
}

static void add_part(Phrase *phrase, const char *text, size_t length, Font font, Color color)
{
    if (length == 0)
        return;
    TextRun run = {g_strndup(text, length), font, color};
    g_array_append_val(phrase, run);
}

void phrase_add(Phrase *phrase, const char *text, Font font, Color color)
{
    add_part(phrase, text, strlen(text), font, color);
}

Phrase *phrase_of(const char *text, Font font, Color color)
{
    Phrase *phrase = phrase_new();
    phrase_add(phrase, text, font, color);
    return phrase;
}

void phrase_append(Phrase *phrase, const Phrase *other)
{
    for (guint i = 0; i < other->len; i++) {
        const TextRun *run = run_at(other, i);
        phrase_add(phrase, run->text, run->font, run->color);
    }
}

static void add_filler(Phrase *phrase, const Filler *filler, Font font, Color color)
{
    if (filler->phrase) {
        phrase_append(phrase, filler->phrase);
        return;
    }
    char digits[16];
    g_snprintf(digits, sizeof digits, "%d", filler->number);
    phrase_add(phrase, filler->text ? filler->text : digits, filler->font ? *filler->font : font,
               filler->color ? *filler->color : color);
}

void phrase_add_wording(Phrase *phrase, const Theme *theme, const char *key, Font font, Color color,
                        const Filler *fillers)
{
    const char *rest = theme_word(theme, key);
    size_t length = 0;
    for (const char *found; (found = placeholder_find(rest, &length)); rest = found + length) {
        add_part(phrase, rest, (size_t)(found - rest), font, color);
        const Filler *filler = fillers;
        while (filler && filler->name &&
               (strlen(filler->name) != length - 2 ||
                strncmp(filler->name, found + 1, length - 2) != 0))
            filler++;
        g_assert(filler && filler->name);
        add_filler(phrase, filler, font, color);
    }
    phrase_add(phrase, rest, font, color);
}

Phrase *phrase_worded(const Theme *theme, const char *key, Font font, Color color,
                      const Filler *fillers)
{
    Phrase *phrase = phrase_new();
    phrase_add_wording(phrase, theme, key, font, color, fillers);
    return phrase;
}

Phrase *phrase_muted(const Theme *theme, const char *key, const Filler *fillers)
{
    return phrase_worded(theme, key, PROSE, theme->colors.muted, fillers);
}

Phrase *phrase_more(const Theme *theme, int count)
{
    return phrase_muted(theme, "more", (Filler[]){{"count", .number = count}, {0}});
}

Phrase *phrase_shown(const Theme *theme, const char *key, int shown, int count)
{
    if (shown >= count)
        return phrase_new();
    return phrase_muted(theme, key,
                        (Filler[]){{"shown", .number = shown}, {"count", .number = count}, {0}});
}

void phrase_add_sentence(Phrase *reason, const Theme *theme, const char *key, const Filler *fillers)
{
    if (reason->len > 0)
        phrase_add(reason, " ", PROSE, theme->colors.muted);
    phrase_add_wording(reason, theme, key, PROSE, theme->colors.muted, fillers);
}

char *phrase_plain(const Phrase *phrase)
{
    GString *text = g_string_new(NULL);
    for (guint i = 0; i < phrase->len; i++)
        g_string_append(text, run_at(phrase, i)->text);
    return g_string_free(text, FALSE);
}

char *wording_plain(const Theme *theme, const char *key, const Filler *fillers)
{
    g_autoptr(Phrase) phrase = phrase_worded(theme, key, PROSE, theme->colors.text, fillers);
    return phrase_plain(phrase);
}

double phrase_measure(const Canvas *canvas, const Phrase *phrase)
{
    double ems = 0;
    for (guint i = 0; i < phrase->len; i++)
        ems += canvas_measure(canvas, run_at(phrase, i)->text, run_at(phrase, i)->font);
    return ems;
}

/* The part between two byte offsets of the plain text. */
static Phrase *phrase_slice(const Phrase *phrase, size_t start, size_t end)
{
    Phrase *slice = phrase_new();
    size_t offset = 0;
    for (guint i = 0; i < phrase->len; i++) {
        const TextRun *run = run_at(phrase, i);
        size_t from = MAX(start, offset);
        size_t to = MIN(end, offset + strlen(run->text));
        if (from < to)
            add_part(slice, run->text + (from - offset), to - from, run->font, run->color);
        offset += strlen(run->text);
    }
    return slice;
}

/* The offsets at which a line may start, and last the length. Unicode's rules serve scripts with no
 * spaces; elsewhere only spaces count, since those rules would split a symbol such as `a-b`. A
 * number stays with the word before it, as in "state 14". */
static GArray *break_offsets(const char *text)
{
    int count = (int)g_utf8_strlen(text, -1) + 1;
    g_autofree PangoLogAttr *attributes = g_new0(PangoLogAttr, (gsize)count);
    pango_get_log_attrs(text, -1, -1, pango_language_from_string("en"), attributes, count);
    GArray *offsets = g_array_new(FALSE, FALSE, sizeof(size_t));
    const char *at = text;
    for (int i = 1; i < count; i++) {
        gunichar before = g_utf8_get_char(at);
        at = g_utf8_next_char(at);
        size_t offset = (size_t)(at - text);
        if (!*at || (before == ' ' && !g_ascii_isdigit(*at)) ||
            (before > 0x7F && attributes[i].is_line_break))
            g_array_append_val(offsets, offset);
    }
    return offsets;
}

GPtrArray *phrase_wrap(const Canvas *canvas, const Phrase *phrase, double ems, int most_lines)
{
    GPtrArray *lines = g_ptr_array_new_with_free_func((GDestroyNotify)phrase_free);
    size_t line_start = 0;
    if (phrase_measure(canvas, phrase) > ems) {
        g_autofree char *text = phrase_plain(phrase);
        g_autoptr(GArray) offsets = break_offsets(text);
        size_t word_start = 0;
        double used = 0;
        for (guint i = 0; i < offsets->len && (int)lines->len + 1 < most_lines; i++) {
            size_t word_end = g_array_index(offsets, size_t, i);
            g_autoptr(Phrase) word = phrase_slice(phrase, word_start, word_end);
            double width = phrase_measure(canvas, word);
            if (used > 0 && used + width > ems) {
                g_ptr_array_add(lines, phrase_slice(phrase, line_start, word_start));
                line_start = word_start;
                used = 0;
            }
            used += width;
            word_start = word_end;
        }
    }
    g_ptr_array_add(lines, phrase_slice(phrase, line_start, G_MAXSIZE));
    return lines;
}

void phrase_draw(const Canvas *canvas, ShapeId id, const Phrase *phrase, Point at, Align align,
                 double size, double width)
{
    double room = width / size;
    double left = phrase_measure(canvas, phrase);
    at.x -= fmin(left, room) * size * align / 2;
    uint64_t prefix = 0;
    for (guint i = 0; i < phrase->len; i++) {
        const TextRun *run = run_at(phrase, i);
        double advance = canvas_measure(canvas, run->text, run->font);
        /* A run must leave room for an ellipsis if what follows it will be cut. */
        bool is_cut =
            left > room + 1e-6 && advance + canvas_measure(canvas, "…", SYMBOL_BOLD) > room;
        g_autofree char *longer = is_cut ? g_strconcat(run->text, "  …", NULL) : NULL;
        g_autofree char *shown = NULL;
        if (is_cut)
            shown = canvas_shorten(canvas, longer, run->font, room, CUT_END);
        prefix = text_hash(prefix, run->text);
        canvas_text(canvas, shape_id("run", (int64_t)id, (int64_t)prefix),
                    shown ? shown : run->text, at, ALIGN_LEFT,
                    (TextStyle){run->font, size, run->color});
        if (is_cut)
            return;
        at.x += advance * size;
        room -= advance;
        left -= advance;
    }
}

Rect heading_draw(const Canvas *canvas, const char *key, const Phrase *remark, Rect area)
{
    double taken =
        (canvas_measure(canvas, theme_word(canvas->theme, key), PROSE_BOLD) + 0.5) * TYPE_HEADING;
    if (taken + phrase_measure(canvas, remark) * TYPE_FLOOR <= area.width)
        phrase_draw(canvas, shape_id(key, -1, -2), remark,
                    (Point){area.x + taken, area.y + TYPE_HEADING * 0.6 + 0.7}, ALIGN_LEFT,
                    TYPE_FLOOR, area.width - taken);
    return canvas_heading(canvas, key, area);
}
