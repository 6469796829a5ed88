/* The row of tokens under the triangle, with the numbers of the positions between them. */
#include "story/cyk/triangle.h"
#include "story/token_boxes.h"

enum { BAR_DROP = 9, BAR_HEIGHT = 5, MOST_TOKENS_SPELLED = 40 };

char *segment_text(const CykScript *script, const Canvas *gauge, Segment segment, double ems)
{
    return tokens_fitted(gauge, script->trace, segment.start, segment.end, MOST_TOKENS_SPELLED,
                         ems);
}

static double position_x(const Triangle *triangle, int place)
{
    return triangle->origin.x + place * (triangle->style.cell.width + CELL_GAP);
}

static double row_bottom(const Triangle *triangle)
{
    return triangle->origin.y + CELL_GAP + TOKEN_HEIGHT * triangle->token_size;
}

static void draw_tokens(const Triangle *triangle, const Canvas *canvas, const CykStep *step,
                        Page page, int place)
{
    const CykScript *script = triangle->style.script;
    Segment tokens = {page.items[place], page.items[place + 1]};
    bool is_folded = tokens.end > tokens.start + 1;
    double size = is_folded ? fmin(triangle->token_size, TYPE_HEADING) : triangle->token_size;
    Rect rect = triangle_cell(triangle, place, place + 1);
    rect.height = TOKEN_HEIGHT * triangle->token_size;
    rect.y = row_bottom(triangle) - rect.height;
    g_autofree char *text = is_folded ? segment_text(script, canvas, tokens, rect.width / size - 1)
                                      : tokens_spelled(script->trace, tokens.start, tokens.end, 1);
    ShapeId id =
        is_folded ? shape_id("folded", tokens.start, tokens.end) : token_shape(tokens.start);
    Canvas own = canvas_about(canvas, is_folded ? topic_of(TOPIC_SEGMENT, tokens.start, tokens.end)
                                                : topic_of(TOPIC_TOKEN, tokens.start, 0));
    if (step->act == CYK_VERDICT && script->trace->error_count > 0 &&
        script->trace->errors[0].token == tokens.start)
        token_box_draw_lit(&own, id, text, rect, size, canvas->theme->colors.error);
    else
        token_box_draw(&own, id, text, rect, size,
                       tokens.start >= step->cell.start && tokens.end <= step->cell.end);
}

/* A bar under each part of the span. */
static void draw_parts(const Triangle *triangle, const Canvas *canvas, int index, Page page)
{
    const CykScript *script = triangle->style.script;
    const CykStep *step = cyk_step(script, index);
    const TokenId ends[] = {step->cell.start, step->split, step->cell.end};
    Canvas bars =
        canvas_with(canvas, LAYER_LIGHT, motion_in(triangle_phase(triangle, index, 0.1, 0.4)));
    for (int i = 0; i < 2; i++) {
        double left = position_x(triangle, page_find(page, ends[i])) + CELL_GAP / 2.0;
        double right = position_x(triangle, page_find(page, ends[i + 1])) - CELL_GAP / 2.0;
        canvas_box(&bars, shape_id("part", index, i),
                   (Rect){left, row_bottom(triangle) + BAR_DROP, right - left, BAR_HEIGHT},
                   (Paint){triangle->style.rule_colors[cyk_step_rules(script, step)[0]],
                           .radius = BAR_HEIGHT});
    }
}

/* With no token there is no cell either, so ε stands alone. */
static void draw_empty_input(const Triangle *triangle, const Canvas *canvas, const CykStep *step)
{
    const double largest = 96;
    double size = fmin(largest, triangle->style.cell.height / TOKEN_HEIGHT);
    const Colors *colors = &canvas->theme->colors;
    Rect rect = rect_around(rect_center(triangle_cell(triangle, 0, 1)), TOKEN_HEIGHT * size,
                            TOKEN_HEIGHT * size);
    ShapeId id = shape_id("empty-input", 0, 0);
    if (step->act == CYK_VERDICT)
        token_box_draw_lit(canvas, id, "ε", rect, size,
                           triangle->style.script->trace->error_count > 0 ? colors->error
                                                                          : colors->success);
    else
        token_box_draw(canvas, id, "ε", rect, size, false);
}

void triangle_draw_input(const Triangle *triangle, const Canvas *canvas, int step)
{
    const CykStep *told = cyk_step(triangle->style.script, step);
    const Colors *colors = &canvas->theme->colors;
    Page page = triangle_page(triangle, step);
    Canvas row = *canvas;
    row.motion.tint = triangle_phase(triangle, step, 0.04, 0.36);
    if (page.count == 1) {
        draw_empty_input(triangle, &row, told);
        return;
    }
    for (int place = 0; place < page.count; place++) {
        TokenId position = page.items[place];
        bool is_in_play =
            told->act != CYK_CHART && (position == told->cell.start || position == told->cell.end ||
                                       (told->act == CYK_PAIR && position == told->split));
        canvas_number(
            &row, shape_id("position", position, 0), position,
            (Point){position_x(triangle, place), row_bottom(triangle) + POSITION_HEIGHT * 0.7},
            ALIGN_CENTER,
            (TextStyle){SYMBOL, TYPE_FLOOR, is_in_play ? colors->text : colors->muted});
        if (place + 1 < page.count)
            draw_tokens(triangle, &row, told, page, place);
    }
    if (told->act == CYK_PAIR)
        draw_parts(triangle, canvas, step, page);
}
