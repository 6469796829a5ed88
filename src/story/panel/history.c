/* The headlines of the latest steps. */
#include "story/panel/panel.h"
#include "story/parse/wording.h"

static void draw(G_GNUC_UNUSED const void *plan, const Canvas *canvas, const Narration *narration,
                 const Moment *moment, Rect area)
{
    Rect below = canvas_heading(canvas, "history", area);
    double size = list_type_size(narration, area);
    double indent = canvas_digits_width(canvas, narration->beat_count) * size;
    int first = MAX(moment->beat - list_lines(narration, area) + 1, 1);
    Canvas list = canvas_with(canvas, LAYER_MAIN, list_motion());
    for (int beat = first; beat <= moment->beat; beat++) {
        Moment earlier = narration_moment(narration, beat);
        g_auto(Wording) wording = parse_wording(narration, &earlier);
        for (guint i = 0; i < wording.headline->len; i++)
            g_array_index(wording.headline, TextRun, i).font.bold = false;
        ShapeId id = shape_id("history", beat, 0);
        Point at = {below.x + indent, below.y + (beat - first + 0.5) * LINE_PITCH * size};
        canvas_number(&list, id, beat, at, ALIGN_RIGHT,
                      (TextStyle){SYMBOL, size, canvas->theme->colors.muted});
        at.x += 0.7 * size;
        phrase_draw(&list, id, wording.headline, at, ALIGN_LEFT, size, rect_right(area) - at.x);
    }
}

const PanelClass HISTORY_PANEL = {.needs = list_needs, .draw = draw};
