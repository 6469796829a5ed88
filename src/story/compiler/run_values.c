#include "story/compiler/run_values.h"

/* Operands go first, and what is made of them follows. */
static const Phase SET_OUT = {0.22, 0.34};
static const Phase GATHER = {0.3, 0.62};
static const Phase GATHERED = {0.44, 0.6};
static const Phase RESULT = {0.62, 0.9};
static const Phase ARRIVED = {0.56, 0.72};

static const Spot *find_spot(const GArray *spots, ShapeId id)
{
    for (guint i = 0; i < spots->len; i++) {
        if (g_array_index(spots, Spot, i).held.id == id)
            return &g_array_index(spots, Spot, i);
    }
    return NULL;
}

static Opcode opcode_of(const RunScript *script, const RunStep *step)
{
    return bytecode_at(script->compilation->code, step->done)->opcode;
}

/* A copy cannot set out from a value that is itself only coming into view, or moving. */
static bool stays_put(ValueStage stage, ShapeId id)
{
    const Spot *now = find_spot(stage.spots, id);
    const Spot *before = find_spot(stage.before, id);
    return now && before && now->rect.x == before->rect.x && now->rect.y == before->rect.y;
}

/* Of the value that the step wrote. */
static Motion arrival(const RunScript *script, const RunStep *step, ValueStage stage, Rect rect)
{
    Opcode opcode = opcode_of(script, step);
    Motion motion = run_motion();
    motion.tint = RUN_TRAVEL;
    motion.enter = step->taken_count > 0 ? RESULT : SET_OUT;
    if (stays_put(stage, step->copied)) {
        motion.origin = step->copied;
        if (step->taken_count > 0) {
            motion.enter = (Phase){0.5, 0.62};
            motion.move = motion.tint = (Phase){0.62, 1};
        }
        return motion;
    }
    Point start = opcode == OP_READ ? stage.stream : stage.instruction;
    if (step->taken_count > 0 || step->copied != NO_SHAPE || start.x == 0)
        motion.enter = RESULT;
    else
        motion.from = transform_between(rect_center(rect), start, 0.8);
    return motion;
}

static bool is_taken(const RunStep *step, ShapeId id)
{
    for (int i = 0; i < step->taken_count; i++) {
        if (step->taken[i].id == id)
            return true;
    }
    return false;
}

static void draw_value(const RunScript *script, const Canvas *canvas, const RunStep *step,
                       ValueStage stage, const Spot *spot)
{
    const Theme *theme = canvas->theme;
    const Held *held = &spot->held;
    bool is_array = type_is_array(held->word.type);
    Color ink = is_array ? array_color(theme, held->word.bits) : theme->colors.text;
    Paint paint = {theme_matte(theme), held->node == NO_ABSTRACT ? theme->colors.line : ink, 2,
                   corner_radius(theme->terminal_corners, spot->rect.height), 0};
    Canvas own = canvas_about(canvas, topic_of(TOPIC_VARIABLE, held->variable, 0));
    if (held->id == step->given.id) {
        paint = paint_accent(theme, theme->colors.lookahead, paint.radius);
        own = canvas_with(&own, LAYER_FLYING, arrival(script, step, stage, spot->rect));
    } else if (held->id == step->copied) {
        paint.stroke = theme->colors.lookahead.line;
        paint.line_width = theme->lines.outline;
    } else if (step->kind == RUN_ERROR && is_taken(step, held->id)) {
        paint = paint_accent(theme, theme->colors.error, paint.radius);
    }
    g_autofree char *text = word_text(held->word);
    canvas_box(&own, held->id, spot->rect, paint);
    canvas_label(&own, held->id + 1, text, spot->rect, (TextStyle){SYMBOL_BOLD, spot->size, ink});
}

/* Operands go to where they are used: the result, the element, the output or the instruction. */
static void add_exits(const RunScript *script, const Canvas *canvas, const RunStep *step,
                      ValueStage stage)
{
    Opcode opcode = opcode_of(script, step);
    const Spot *goal = find_spot(stage.spots, step->copied ? step->copied : step->given.id);
    Point to = goal                 ? rect_center(goal->rect)
               : opcode == OP_PRINT ? stage.stream
                                    : stage.instruction;
    bool is_spent = step->given.id == NO_SHAPE;
    for (int i = 0; i < step->taken_count && to.x != 0 && (goal || is_spent); i++) {
        const Spot *from = find_spot(stage.before, step->taken[i].id);
        if (from && from->held.id != step->given.id)
            scene_add_exit(canvas->scene,
                           (Exit){from->held.id, transform_between(rect_center(from->rect), to, 1),
                                  is_spent ? (Phase){0.3, 0.74} : GATHER,
                                  .fade = is_spent ? ARRIVED : GATHERED});
    }
}

void run_values_draw(const RunScript *script, const Canvas *canvas, int step, ValueStage stage)
{
    const RunStep *shot = run_step(script, step);
    for (guint i = 0; i < stage.spots->len; i++)
        draw_value(script, canvas, shot, stage, &g_array_index(stage.spots, Spot, i));
    if (shot->kind == RUN_INSTRUCTION)
        add_exits(script, canvas, shot, stage);
}
