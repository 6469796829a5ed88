#include "story/tokens/style.h"

/* In ems. */
static const double CHIP_HEIGHT = 1.28;
static const double CHIP_PADDING = 0.36;

Motion scan_motion_lasting(void)
{
    return (Motion){.leave = {0, 0.08},
                    .move = SCAN_CLEARING,
                    .tint = SCAN_CLEARING,
                    .enter = {0.18, 0.28},
                    .from = IDENTITY};
}

Motion scan_motion_in(Phase phase)
{
    Motion motion = motion_in(phase);
    motion.leave = scan_motion_lasting().leave;
    return motion;
}

void scan_growing_box(const Canvas *canvas, ShapeId id, Rect rect, Paint paint)
{
    Canvas growing = *canvas;
    growing.motion.origin = shape_id("seed", (int64_t)id, 0);
    growing.motion.enter.end = growing.motion.enter.start + 0.07;
    canvas_box(canvas, growing.motion.origin, (Rect){rect.x, rect.y, 0, rect.height}, (Paint){0});
    canvas_box(&growing, id, rect, paint);
}

void scan_column_title(const Canvas *canvas, const char *key, Point at, Align align, double width)
{
    g_autoptr(Phrase) title =
        phrase_of(theme_word(canvas->theme, key), PROSE_BOLD, canvas->theme->colors.muted);
    at.y += TYPE_HEADING * 0.6;
    phrase_draw(canvas, shape_id(key, 0, 0), title, at, align, TYPE_HEADING, width);
}

double digits_width(const Canvas *canvas, int largest, Font font)
{
    g_autofree char *widest = g_strdelimit(g_strdup_printf("%d", largest), "012356789", '4');
    return canvas_measure(canvas, widest, font);
}

Rect chip_fit(const Canvas *canvas, Chip chip, char **shown)
{
    *shown =
        canvas_shorten(canvas, chip.text, CODE, chip.room / chip.size - 2 * CHIP_PADDING, CUT_END);
    double width = (canvas_measure(canvas, *shown, CODE) + 2 * CHIP_PADDING) * chip.size;
    double height = CHIP_HEIGHT * chip.size;
    return (Rect){chip.left.x, chip.left.y - height / 2, width, height};
}

void chip_draw_text(const Canvas *canvas, ShapeId id, Chip chip, const char *shown)
{
    canvas_text(canvas, id, shown, (Point){chip.left.x + CHIP_PADDING * chip.size, chip.left.y},
                ALIGN_LEFT, (TextStyle){CODE, chip.size, chip.color});
}

Paint chip_paint(const Theme *theme, Chip chip, bool outlined)
{
    Paint paint = paint_lit(theme, chip.color,
                            corner_radius(theme->terminal_corners, CHIP_HEIGHT * chip.size));
    paint.stroke.alpha = outlined ? paint.stroke.alpha : 0;
    return paint;
}
