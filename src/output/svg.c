#include "output/svg.h"

#include "output/batch.h"
#include "output/svg_fonts.h"
#include "output/text_pieces.h"
#include "output/xml.h"

enum { WORKER_BYTES = 8 << 20 };

typedef struct {
    GString *out;
    const SvgFonts *fonts;
} Drawing;

/* To a hundredth, with no trailing zeros, and with a point whatever the locale. */
static void append_number(GString *out, double value)
{
    char digits[G_ASCII_DTOSTR_BUF_SIZE];
    double rounded = round(value * 100) / 100;
    g_string_append(out, g_ascii_formatd(digits, sizeof digits, "%.12g", rounded ? rounded : 0));
}

static void append_attribute(GString *out, const char *name, double value)
{
    g_string_append_printf(out, " %s=\"", name);
    append_number(out, value);
    g_string_append_c(out, '"');
}

static void append_point(GString *out, const char *before, Point point)
{
    g_string_append(out, before);
    append_number(out, point.x);
    g_string_append_c(out, ' ');
    append_number(out, point.y);
}

static void append_paint(GString *out, const char *name, Color color)
{
    g_string_append_printf(out, " %s=\"#%06x\"", name, color_rgb(color));
    if (color.alpha < 1) {
        g_autofree char *opacity = g_strconcat(name, "-opacity", NULL);
        append_attribute(out, opacity, color.alpha);
    }
}

static void open_rect(GString *out, Rect rect, double radius)
{
    g_string_append(out, "<rect");
    append_attribute(out, "x", rect.x);
    append_attribute(out, "y", rect.y);
    append_attribute(out, "width", rect.width);
    append_attribute(out, "height", rect.height);
    if (radius > 0)
        append_attribute(out, "rx", radius);
}

static void open_path(GString *out, const Mark *mark)
{
    append_point(out, "<path d=\"M", mark->path.points[0]);
    for (int i = 1; i < mark->path.count; i++)
        append_point(out, i == 1 ? "C" : " ", mark->path.points[i]);
    g_string_append(out, mark->path.closed ? "Z\"" : "\"");
}

static void append_dashes(GString *out, const Mark *mark)
{
    append_attribute(out, "stroke-dasharray", mark->dash);
    /* In the other formats, a rounded box's dashes start at the far end of its top side. */
    if (mark->kind == MARK_BOX && mark->box.radius > 0)
        append_attribute(out, "stroke-dashoffset", 2 * mark->box.radius - mark->box.rect.width);
}

static void append_shape(GString *out, const Mark *mark)
{
    if (mark->kind == MARK_BOX)
        open_rect(out, mark->box.rect, mark->box.radius);
    else
        open_path(out, mark);
    if (mark->fill.alpha > 0)
        append_paint(out, "fill", mark->fill);
    if (mark->stroke.alpha > 0 && mark->line_width > 0) {
        append_paint(out, "stroke", mark->stroke);
        append_attribute(out, "stroke-width", mark->line_width);
        if (mark->dash > 0)
            append_dashes(out, mark);
    }
    g_string_append(out, "/>\n");
}

/* The browser shapes a piece again, and textLength holds it to its place if it ever comes to
 * another width. */
static void append_piece(const Drawing *drawing, const Mark *mark, const TextPiece *piece)
{
    GString *out = drawing->out;
    double size = mark->text.size;
    g_string_append(out, "<text");
    append_attribute(out, "x", mark->text.origin.x + piece->start * size);
    append_attribute(out, "y", mark->text.origin.y);
    append_attribute(out, "font-size", size);
    if (piece->width > 0)
        append_attribute(out, "textLength", piece->width * size);
    if (piece->backward)
        g_string_append(out, " direction=\"rtl\" unicode-bidi=\"bidi-override\"");
    append_paint(out, "fill", mark->fill);
    g_autofree char *escaped = xml_escape(piece->string);
    int font = svg_fonts_find(drawing->fonts, mark->text.shaped, piece->run);
    g_string_append_printf(out, " class=\"%s\">%s</text>\n", svg_fonts_class(drawing->fonts, font),
                           escaped);
}

static void append_text(const Drawing *drawing, const Mark *mark)
{
    g_autoptr(GArray) pieces = text_pieces(mark->text.shaped);
    for (guint i = 0; i < pieces->len; i++)
        append_piece(drawing, mark, &g_array_index(pieces, TextPiece, i));
}

static void append_mark(const Drawing *drawing, const Mark *mark)
{
    if (rect_is_empty(mark_bounds(mark)))
        return;
    if (mark->kind == MARK_TEXT)
        append_text(drawing, mark);
    else
        append_shape(drawing->out, mark);
}

/* The whole pixels that the PNG has, in the story's units. */
static Rect view_of(RasterFormat format)
{
    return (Rect){0, 0, format.width / format.scale, format.height / format.scale};
}

static void open_document(GString *out, Story *story, int step, RasterFormat format)
{
    g_string_append_printf(out,
                           "<svg xmlns=\"http://www.w3.org/2000/svg\" width=\"%d\" height=\"%d\"",
                           format.width, format.height);
    Rect view = view_of(format);
    append_point(out, " viewBox=\"0 0 ", (Point){view.width, view.height});
    g_string_append(out, "\" role=\"img\" xml:space=\"preserve\" fill=\"none\""
                         " stroke-linecap=\"round\" stroke-linejoin=\"round\""
                         " text-rendering=\"geometricPrecision\">\n");
    g_autofree char *title = xml_escape(story_title(story));
    g_autofree char *description = xml_description(story, step);
    g_string_append_printf(out, "<title>%s</title>\n<desc>%s</desc>\n", title, description);
}

static GBytes *make_step(int step, Worker *worker G_GNUC_UNUSED, const void *data, GError **error)
{
    const Render *render = data;
    g_autoptr(Tween) still = story_still(render->story, step);
    Frame frame = tween_frame(still, 1);
    g_autoptr(SvgFonts) fonts = svg_fonts_new();
    for (const Mark *mark = frame.marks; mark < frame.marks + frame.count; mark++) {
        if (mark->kind == MARK_TEXT && !rect_is_empty(mark_bounds(mark)))
            svg_fonts_add(fonts, mark->text.shaped);
    }
    if (!svg_fonts_embed(fonts, error))
        return NULL;
    Drawing drawing = {g_string_new(NULL), fonts};
    RasterFormat format = render_raster_format(render);

    open_document(drawing.out, render->story, step, format);
    g_string_append(drawing.out, "<style>\n");
    svg_fonts_append_style(fonts, drawing.out);
    g_string_append(drawing.out, "</style>\n");
    append_mark(&drawing,
                &(Mark){.kind = MARK_BOX, .fill = frame.background, .box.rect = view_of(format)});
    for (int i = 0; i < frame.count; i++)
        append_mark(&drawing, &frame.marks[i]);
    g_string_append(drawing.out, "</svg>\n");
    return g_string_free_to_bytes(drawing.out);
}

static bool write_svgs(Render *render, StepRange steps, const char *path, GError **error)
{
    Batch batch = {.product = "svg",
                   .first = steps.first,
                   .last = steps.last,
                   .make = make_step,
                   .recipe = render,
                   .worker_bytes = WORKER_BYTES};
    return batch_run(render, &batch, stage_piece, &(Destination){render, path}, error);
}

bool write_last_svg(Render *render, const char *path, GError **error)
{
    int last = story_range(render->story).last;
    return write_svgs(render, (StepRange){last, last}, path, error);
}

bool write_numbered_svgs(Render *render, const char *path, GError **error)
{
    return write_svgs(render, story_range(render->story), path, error);
}
