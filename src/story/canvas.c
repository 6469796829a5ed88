#include "story/canvas.h"

#include "base/diagnostic.h"

#include <string.h>

/* From the middle of the capitals down to the baseline, in ems. */
static const double BASELINE_DROP = 0.36;

/* No line has room for more characters than this, so longer strings are cut before shaping. */
enum { MOST_CHARACTERS = 400 };

Canvas canvas_for(const Story *story, Scene *scene)
{
    return (Canvas){
        scene, story->direction.theme, story->typesetter, motion_default(), LAYER_MAIN, NO_TOPIC};
}

Canvas canvas_with(const Canvas *canvas, Layer layer, Motion motion)
{
    return (Canvas){canvas->scene, canvas->theme, canvas->typesetter, motion, layer, canvas->topic};
}

Canvas canvas_about(const Canvas *canvas, Topic topic)
{
    Canvas about = *canvas;
    about.topic = topic;
    return about;
}

/* Keeps `kept` of the string's `length` characters. */
static char *cut_to(const char *string, glong length, glong kept, Cut cut)
{
    glong tail = cut == CUT_MIDDLE ? kept / 2 : 0;
    g_autofree char *head = g_utf8_substring(string, 0, kept - tail);
    return g_strconcat(g_strchomp(head), "…", g_utf8_offset_to_pointer(string, length - tail),
                       NULL);
}

double canvas_measure(const Canvas *canvas, const char *string, Font font)
{
    g_autofree char *start = NULL;
    if (strnlen(string, MOST_CHARACTERS + 1) > MOST_CHARACTERS &&
        g_utf8_strlen(string, -1) > MOST_CHARACTERS)
        start = g_utf8_substring(string, 0, MOST_CHARACTERS);
    return typesetter_shape(canvas->typesetter, start ? start : string, font)->advance;
}

double canvas_digits_width(const Canvas *canvas, int largest)
{
    double widest = fmax(canvas_measure(canvas, "0", SYMBOL), canvas_measure(canvas, "4", SYMBOL));
    return widest * (floor(log10(MAX(largest, 1))) + 1);
}

char *canvas_shorten(const Canvas *canvas, const char *string, Font font, double ems, Cut cut)
{
    const double rounding = 1e-6;
    glong length = g_utf8_strlen(string, -1);
    if (length <= MOST_CHARACTERS && canvas_measure(canvas, string, font) <= ems + rounding)
        return g_strdup(string);
    glong fits = 0;
    glong too_many = MIN(length, MOST_CHARACTERS);
    while (too_many - fits > 1) {
        glong middle = (fits + too_many) / 2;
        g_autofree char *trial = cut_to(string, length, middle, cut);
        *(canvas_measure(canvas, trial, font) <= ems ? &fits : &too_many) = middle;
    }
    return cut_to(string, length, fits, cut);
}

bool canvas_require_glyphs(const Canvas *canvas, const char *string, GError **error)
{
    for (const char *at = string; *at; at = g_utf8_next_char(at)) {
        gunichar character = g_utf8_get_char(at);
        char alone[8] = {0};
        g_unichar_to_utf8(character, alone);
        if (character > 0x7F && !typesetter_shape(canvas->typesetter, alone, SYMBOL)->complete)
            return fail(error,
                        "no installed font has the character %s (U+%04X); install one that does, "
                        "such as Noto Sans (the packages fonts-noto-core and fonts-noto-cjk)",
                        alone, character);
    }
    return true;
}

static void add(const Canvas *canvas, ShapeId id, const Mark *mark)
{
    int layer = (int)canvas->layer + (mark->kind == MARK_TEXT);
    scene_add(canvas->scene, &(Shape){id, layer, *mark, canvas->motion, canvas->topic});
}

void canvas_text(const Canvas *canvas, ShapeId id, const char *string, Point at, Align align,
                 TextStyle style)
{
    const Text *text = typesetter_shape(canvas->typesetter, string, style.font);
    if (rect_is_empty(text->ink))
        return;
    Point origin = {at.x - text->advance * style.size * align / 2,
                    at.y + BASELINE_DROP * style.size};
    add(canvas, id, &(Mark){MARK_TEXT, style.color, .text = {text, origin, style.size}});
}

void canvas_number(const Canvas *canvas, ShapeId id, int number, Point at, Align align,
                   TextStyle style)
{
    char digits[16];
    g_snprintf(digits, sizeof digits, "%d", number);
    canvas_text(canvas, id, digits, at, align, style);
}

void canvas_label(const Canvas *canvas, ShapeId id, const char *string, Rect rect, TextStyle style)
{
    g_autofree char *shown =
        canvas_shorten(canvas, string, style.font, rect.width / style.size, CUT_MIDDLE);
    canvas_text(canvas, id, shown, rect_center(rect), ALIGN_CENTER, style);
}

static Mark painted(MarkKind kind, Paint paint)
{
    return (Mark){kind, paint.fill, paint.stroke, paint.line_width, .dash = paint.dash};
}

void canvas_box(const Canvas *canvas, ShapeId id, Rect rect, Paint paint)
{
    Mark mark = painted(MARK_BOX, paint);
    mark.box.rect = rect;
    mark.box.radius = fmin(paint.radius, fmin(rect.width, rect.height) / 2);
    add(canvas, id, &mark);
}

void canvas_curve(const Canvas *canvas, ShapeId id, const Point *points, int count, Paint paint)
{
    g_assert(count <= PATH_MAX_POINTS);
    Mark mark = painted(MARK_PATH, paint);
    memcpy(mark.path.points, points, (size_t)count * sizeof *points);
    mark.path.count = count;
    mark.path.closed = paint.fill.alpha > 0;
    add(canvas, id, &mark);
}

void canvas_lines(const Canvas *canvas, ShapeId id, const Point *points, int count, Paint paint)
{
    Point curve[PATH_MAX_POINTS] = {points[0]};
    int length = 3 * count - 2;
    g_assert(length <= PATH_MAX_POINTS);
    for (int i = 1; i < length; i++) {
        int segment = (i - 1) / 3;
        curve[i] = point_lerp(points[segment], points[segment + 1], (i - 3 * segment) / 3.0);
    }
    canvas_curve(canvas, id, curve, length, paint);
}

void canvas_arrowhead(const Canvas *canvas, ShapeId id, Point tail, Point tip, double length,
                      Color color)
{
    double angle = atan2(tail.y - tip.y, tail.x - tip.x);
    const double spread = 0.4;
    Point corners[] = {
        tip,
        {tip.x + length * cos(angle - spread), tip.y + length * sin(angle - spread)},
        {tip.x + length * cos(angle + spread), tip.y + length * sin(angle + spread)},
    };
    canvas_lines(canvas, id, corners, 3, (Paint){.fill = color});
}

Rect canvas_heading(const Canvas *canvas, const char *key, Rect area)
{
    TextStyle style = {PROSE_BOLD, TYPE_HEADING, canvas->theme->colors.muted};
    g_autofree char *name = canvas_shorten(canvas, theme_word(canvas->theme, key), style.font,
                                           area.width / style.size, CUT_END);
    canvas_text(canvas, shape_id(key, -1, -1), name, (Point){area.x, area.y + style.size * 0.6},
                ALIGN_LEFT, style);
    return (Rect){area.x, area.y + HEADING_HEIGHT, area.width, area.height - HEADING_HEIGHT};
}

Paint paint_line(Color color, double width)
{
    return (Paint){.stroke = color, .line_width = width};
}

Paint paint_accent(const Theme *theme, Accent accent, double radius)
{
    return (Paint){accent.fill, accent.line, theme->lines.outline, radius, 0};
}

Paint paint_lit(const Theme *theme, Color color, double radius)
{
    return (Paint){theme_wash(theme, color), color, theme->lines.outline, radius, 0};
}

double corner_radius(Corners corners, double height)
{
    return corners == CORNERS_ROUND ? height / 2 : corners == CORNERS_ROUNDED ? height * 0.19 : 0;
}
