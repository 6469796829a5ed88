/* The errors that were reported so far, each with its place in the input. */
#include "story/panel/panel.h"
#include "story/parse/wording.h"

enum { MOST_LINES = 6, LEAST_LINES = 2, LEAST_WIDTH = 300, WHOLE_WIDTH = 400 };

static Needs needs(const Narration *narration, G_GNUC_UNUSED double width)
{
    const double pitch = TYPE_FLOOR * LINE_PITCH;
    int lines = CLAMP(narration->trace->error_count, 1, MOST_LINES);
    return (Needs){{LEAST_WIDTH, HEADING_HEIGHT + MIN(lines, LEAST_LINES) * pitch},
                   {WHOLE_WIDTH, HEADING_HEIGHT + lines * pitch}};
}

static void draw(G_GNUC_UNUSED const void *plan, const Canvas *canvas, const Narration *narration,
                 const Moment *moment, Rect area)
{
    const Trace *trace = narration->trace;
    const Theme *theme = canvas->theme;
    int count =
        narration->descends ? moment->error != NULL : trace_errors_until(trace, moment->last);
    g_autoptr(Phrase) remark = phrase_muted(theme, count > 0 ? "errors-so-far" : "errors-none",
                                            (Filler[]){{"count", .number = count}, {0}});
    Rect line = heading_draw(canvas, "errors", remark, area);

    double size = list_type_size(narration, area);
    line.height = LINE_PITCH * size;
    Canvas list = canvas_with(canvas, LAYER_MAIN, list_motion());
    for (int i = MAX(count - list_lines(narration, area), 0); i < count; i++) {
        const ParseError *error = &trace->errors[i];
        ShapeId id = shape_id("error", i, 0);
        g_autoptr(Phrase) text = error_phrase(narration, error);
        list.topic = topic_of(TOPIC_TOKEN, error->token, 0);
        phrase_draw(&list, id, text, (Point){line.x + 0.35 * size, rect_center(line).y}, ALIGN_LEFT,
                    size, line.width - 0.7 * size);
        if (error == moment->error || moment->is_final) {
            Canvas light = canvas_with(&list, LAYER_LIGHT, list.motion);
            canvas_box(&light, id, rect_grow(line, 0, -2),
                       (Paint){.fill = theme->colors.error.fill, .radius = 0.3 * size});
        }
        line.y += line.height;
    }
}

const PanelClass ERRORS_PANEL = {.needs = needs, .draw = draw};
