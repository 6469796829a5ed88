#include "story/token_boxes.h"

#include "story/parse/wording.h"

static const double PADDING = 0.42;

enum { PART_STRIKE = SHAPE_PARTS - 1 };

ShapeId token_shape(TokenId token)
{
    return shape_id("token", token, 0);
}

char *tokens_spelled(const Trace *trace, TokenId from, TokenId end, int most)
{
    int tail = most / 2;
    int head = most - tail;
    GString *text = g_string_new(NULL);
    for (TokenId token = from; token < end; token++) {
        if (token == from + head && token < end - tail) {
            g_string_append(text, " …");
            token = end - tail - 1;
            continue;
        }
        g_autofree char *label = tokens_label(trace->tokens, trace->grammar, token);
        g_string_append_printf(text, "%s%s", token > from ? " " : "", label);
    }
    return g_string_free(text, FALSE);
}

char *tokens_fitted(const Canvas *gauge, const Trace *trace, TokenId from, TokenId end, int most,
                    double ems)
{
    for (int kept = MIN(end - from, most);; kept--) {
        g_autofree char *text = tokens_spelled(trace, from, end, kept);
        if (kept <= 1 || canvas_measure(gauge, text, SYMBOL_BOLD) <= ems)
            return canvas_shorten(gauge, text, SYMBOL_BOLD, ems, CUT_END);
    }
}

double token_box_width(double text_ems)
{
    return fmax(text_ems + 2 * PADDING, 1.95);
}

double token_text_width(const Narration *narration, TokenId token)
{
    g_autofree char *text = tokens_label(narration->trace->tokens, narration->grammar, token);
    return fmin(canvas_measure(&narration->gauge, text, SYMBOL_BOLD), LONGEST_TOKEN);
}

static void draw_box(const Canvas *canvas, ShapeId id, const char *text, Rect rect, double size,
                     Paint paint, Color color)
{
    paint.radius = corner_radius(canvas->theme->terminal_corners, rect.height);
    paint.line_width *= fmin(size / TYPE_FLOOR, 1);
    canvas_box(canvas, id, rect, paint);
    if (size >= SMALLEST_LEGIBLE)
        canvas_label(canvas, id + 1, text, rect_grow(rect, -PADDING * size, 0),
                     (TextStyle){SYMBOL_BOLD, size, color});
}

void token_box_draw(const Canvas *canvas, ShapeId id, const char *text, Rect rect, double size,
                    bool read)
{
    const Colors *colors = &canvas->theme->colors;
    Paint paint = {colors->surface, color_fade(colors->text, read), canvas->theme->lines.outline, 0,
                   0};
    draw_box(canvas, id, text, rect, size, paint, read ? colors->text : colors->muted);
}

void token_box_draw_lit(const Canvas *canvas, ShapeId id, const char *text, Rect rect, double size,
                        Accent accent)
{
    draw_box(canvas, id, text, rect, size, paint_accent(canvas->theme, accent, 0),
             canvas->theme->colors.text);
}

/* The line is slanted, since a level one would turn one operator into another. */
static void draw_strike(const Canvas *canvas, ShapeId id, Rect rect, double size)
{
    Canvas over = canvas_with(canvas, LAYER_STRIKE, canvas->motion);
    rect = rect_grow(rect, -0.22 * size, -0.3 * size);
    canvas_lines(&over, id + PART_STRIKE,
                 (Point[]){{rect.x, rect_bottom(rect)}, {rect_right(rect), rect.y}}, 2,
                 paint_line(color_fade(canvas->theme->colors.error.line, 0.65), size / 13));
}

void token_box_draw_thrown(const Canvas *canvas, ShapeId id, const char *text, Rect rect,
                           double size)
{
    Paint paint = paint_accent(canvas->theme, canvas->theme->colors.error, 0);
    paint.stroke = color_fade(paint.stroke, 0);
    draw_strike(canvas, id, rect, size);
    draw_box(canvas, id, text, rect, size, paint, canvas->theme->colors.text);
}

static const char *note_key(const Moment *moment)
{
    return moment->action == ACTION_SHIFT       ? "shifted"
           : moment->action == ACTION_MATCH     ? "matched"
           : moment->action == ACTION_BACKTRACK ? "rd-back-here"
           : moment->action == ACTION_DISCARD   ? "discarded"
           : moment->action == ACTION_ACCEPT    ? "end-of-input"
                                                : "lookahead";
}

/* While the stack is being repaired, or loses a branch, the lookahead is not at fault. */
static Accent token_accent(const Moment *moment, const Theme *theme)
{
    bool waits = moment->action == ACTION_POP || moment->action == ACTION_SHIFT_ERROR ||
                 moment->action == ACTION_DIE || moment->action == ACTION_RETURN ||
                 moment->action == ACTION_BACKTRACK;
    return waits ? theme->colors.lookahead : moment_accent(moment, theme);
}

static void draw_note(const Canvas *canvas, const Narration *narration, const Moment *moment,
                      Rect rect, Rect area)
{
    const Theme *theme = canvas->theme;
    bool lists_expected = moment->error && moment->error->expected_count > 0;
    const char *key = lists_expected ? "expected-here" : note_key(moment);
    g_autoptr(Phrase) expected =
        lists_expected ? expected_phrase(narration, moment->error, 6, theme->colors.success.text)
                       : phrase_new();
    g_autoptr(Phrase) note = phrase_worded(theme, key, PROSE, token_accent(moment, theme).text,
                                           (Filler[]){{"expected", .phrase = expected}, {0}});

    double half = fmin(phrase_measure(canvas, note) * TYPE_HEADING, area.width) / 2;
    Point at = {CLAMP(rect_center(rect).x, area.x + half, rect_right(area) - half),
                rect_bottom(rect) + TOKEN_NOTE_HEIGHT * 0.6};
    Canvas late = canvas_with(canvas, LAYER_MAIN, motion_default());
    late.topic = NO_TOPIC;
    late.motion.move = canvas->motion.move;
    bool consumes = moment->action == ACTION_SHIFT || moment->action == ACTION_MATCH;
    late.motion.enter =
        consumes ? moment_phase(moment, 0.45, 0.8) : moment_phase(moment, 0.18, 0.42);
    phrase_draw(&late, shape_id("token-note", moment->token, 0), note, at, ALIGN_CENTER,
                TYPE_HEADING, area.width);
}

void token_draw(const Canvas *canvas, const Narration *narration, const Moment *moment,
                TokenId token, Rect rect, double size, Rect area)
{
    g_autofree char *text = tokens_label(narration->trace->tokens, narration->grammar, token);
    Canvas about = canvas_about(canvas, topic_of(TOPIC_TOKEN, token, 0));
    StepId thrown = trace_thrown_at(narration->trace, token);
    if (thrown != NEVER && (!moment || thrown <= moment->last)) {
        if (moment && thrown >= moment->first) {
            about.motion.tint = moment_cause(moment).tint;
            about.motion.enter = moment_phase(moment, 0.35, 0.75);
        }
        token_box_draw_thrown(&about, token_shape(token), text, rect, size);
        if (moment && token == moment->token)
            draw_note(canvas, narration, moment, rect, area);
        return;
    }
    if (!moment || token != moment->token) {
        token_box_draw(&about, token_shape(token), text, rect, size,
                       !moment || token < moment->token);
        return;
    }
    const Theme *theme = canvas->theme;
    about.motion.tint = moment_cause(moment).tint;
    token_box_draw_lit(&about, token_shape(token), text, rect, size, token_accent(moment, theme));
    draw_note(canvas, narration, moment, rect, area);
}
