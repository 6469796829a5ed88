/* The stack grows upwards. A frame is a card with its function at the foot and its variables above,
 * and its operands lie on the card. As room runs out, the oldest frames shrink to their foot. */
#include "story/compiler/run_panels.h"
#include "story/phrase.h"

/* In ems. */
static const double PITCH = 1.8;
static const double CELL_HEIGHT = 1.5;
static const double PADDING = 0.5;
static const double NARROWEST_CELL = 3.4;

enum { LARGEST_TYPE = 36, LEAST_TYPE = 26, FEET_KEPT = 3, OPERANDS_KEPT = 3, LEAST_EMS = 12 };

/* How much of a frame is shown. A strip that is not shown whole gets a row that says so. */
typedef struct {
    int locals, operands;
    bool is_open;
} FrameFit;

typedef struct {
    FrameFit frames[MOST_FRAMES];
    int count;
    int hidden; /* frames below them */
} StackFit;

static bool has_card(const FrameShot *frame)
{
    return frame->function != NO_DECLARATION;
}

static int card_rows(const FrameShot *frame, FrameFit fit)
{
    return has_card(frame) + fit.locals + (fit.is_open && fit.locals < frame->locals.total);
}

static int frame_rows(const FrameShot *frame, FrameFit fit)
{
    return card_rows(frame, fit) + fit.operands +
           (fit.is_open && fit.operands < frame->operands.total);
}

static FrameFit whole_fit(const FrameShot *frame)
{
    return (FrameFit){MIN(frame->locals.total, STRIP_REACH),
                      MIN(frame->operands.total, STRIP_REACH), true};
}

static FrameFit squeezed_fit(const FrameShot *frame, int room)
{
    FrameFit fit = whole_fit(frame);
    while (frame_rows(frame, fit) > room && fit.locals + fit.operands > 0) {
        if (fit.locals == 0 || fit.operands > (fit.locals > 1 ? MAX(OPERANDS_KEPT, fit.locals) : 1))
            fit.operands--;
        else
            fit.locals--;
    }
    return fit;
}

static StackFit fit_stack(const RunStep *step, int room)
{
    StackFit fit = {.count = 1, .hidden = MAX(run_frame(step, 0)->level - 1, 0)};
    fit.frames[0] = squeezed_fit(run_frame(step, 0), room - (fit.hidden > 0));
    room -= frame_rows(run_frame(step, 0), fit.frames[0]);
    for (; fit.count < (int)step->frames->len; fit.count++) {
        const FrameShot *frame = run_frame(step, (guint)fit.count);
        int below = MAX(frame->level - 1, 0);
        FrameFit own = whole_fit(frame);
        if (!fit.frames[fit.count - 1].is_open ||
            frame_rows(frame, own) + MIN(below, FEET_KEPT) > room)
            own = (FrameFit){0};
        if (frame_rows(frame, own) + (below > 0) > room)
            break;
        room -= frame_rows(frame, own);
        fit.frames[fit.count] = own;
        fit.hidden = below;
    }
    return fit;
}

StackPanel run_stack_plan(const RunScript *script, const Canvas *gauge, Rect area)
{
    int most = 1;
    for (int number = 0; number < (int)script->steps->len; number++) {
        const RunStep *step = run_step(script, number);
        int rows = 0;
        for (guint i = 0; i < step->frames->len; i++)
            rows += frame_rows(run_frame(step, i), whole_fit(run_frame(step, i)));
        most = MAX(most, rows);
    }
    double height = area.height - HEADING_HEIGHT;
    double cell = fmax(widest_value(script, gauge, false) + 2 * PADDING, NARROWEST_CELL);
    double size = fmin(height / (most * PITCH), area.width / fmax(LEAST_EMS, 2 * cell));
    size = CLAMP(floor(size), LEAST_TYPE, LARGEST_TYPE);
    return (StackPanel){area, size, cell * size, (int)(height / (size * PITCH) + 1e-6)};
}

/* Row 0 is the lowest. */
static Rect row_rect(const StackPanel *panel, int row)
{
    double pitch = PITCH * panel->size;
    double padding = PADDING * panel->size;
    return (Rect){panel->area.x + padding, rect_bottom(panel->area) - (row + 1) * pitch,
                  panel->area.width - 2 * padding, pitch};
}

/* Returns the room to its left. */
static Rect add_spot(const StackPanel *panel, const Held *held, int row, GArray *spots)
{
    Rect rect = row_rect(panel, row);
    Point middle = {rect_right(rect) - panel->cell_width / 2, rect_center(rect).y};
    Spot spot = {*held, rect_around(middle, panel->cell_width, CELL_HEIGHT * panel->size),
                 panel->size};
    g_array_append_val(spots, spot);
    rect.width -= panel->cell_width + PADDING * panel->size;
    return rect;
}

static void draw_cut(const Canvas *canvas, ShapeId id, const char *text, Rect room, Align align,
                     TextStyle style)
{
    g_autoptr(Phrase) phrase = phrase_of(text, style.font, style.color);
    phrase_draw(canvas, id, phrase, (Point){room.x + room.width * align / 2, rect_center(room).y},
                align, style.size, room.width);
}

static int64_t frame_key(const FrameShot *frame)
{
    return (int64_t)frame->born << 32 | frame->level;
}

static void draw_foot(const StackPanel *panel, const RunScript *script, const Canvas *canvas,
                      const FrameShot *frame, FrameFit fit, int row)
{
    const Compilation *compilation = script->compilation;
    Color color = routine_color(canvas->theme, compilation->code, frame->function);
    Canvas band = canvas_with(canvas, LAYER_BAND, canvas->motion);
    band.motion.enter = (Phase){0.45, 0.8};
    Rect card = rect_union(row_rect(panel, row), row_rect(panel, row + card_rows(frame, fit) - 1));
    canvas_box(&band, shape_id("frame", frame_key(frame), 0),
               rect_grow(card, PADDING * panel->size, -0.05 * panel->size),
               (Paint){.fill = theme_wash(canvas->theme, color), .radius = 0.4 * panel->size});

    Rect room = row_rect(panel, row);
    g_autofree char *title =
        fit.is_open ? g_strdup(symbol_table_at(compilation->symbols, frame->function)->name)
                    : frame_title(script, frame);
    draw_cut(canvas, shape_id("frame-title", frame_key(frame), 0), title, room, ALIGN_LEFT,
             (TextStyle){SYMBOL_BOLD, panel->size, color});
    double taken = (canvas_measure(canvas, title, SYMBOL_BOLD) + PADDING) * panel->size;
    remark_draw(canvas, shape_id("frame-resume", frame_key(frame), 0), "run-resume", frame->resume,
                (Rect){room.x + taken, room.y, room.width - taken, room.height}, ALIGN_RIGHT);
}

static void draw_local(const StackPanel *panel, const RunScript *script, const Canvas *canvas,
                       const FrameShot *frame, const Held *held, Rect room)
{
    const Colors *colors = &canvas->theme->colors;
    const Declaration *local = symbol_table_at(script->compilation->symbols, held->variable);
    Canvas about = canvas_about(canvas, topic_of(TOPIC_VARIABLE, held->variable, 0));
    canvas_number(&about, shape_id("slot", frame_key(frame), held->variable), local->slot,
                  (Point){room.x, rect_center(room).y}, ALIGN_LEFT,
                  (TextStyle){SYMBOL, TYPE_FLOOR, colors->muted});
    double number = (canvas_digits_width(canvas, local->slot) + PADDING) * TYPE_FLOOR;
    draw_cut(&about, shape_id("local", frame_key(frame), held->variable), local->name,
             (Rect){room.x + number, room.y, room.width - number, room.height}, ALIGN_RIGHT,
             (TextStyle){CODE, panel->size, colors->text});
}

/* An operand is labelled with its source, unless that is just the value. */
static void draw_operand(const RunScript *script, const Canvas *canvas, const Held *held, Rect room)
{
    SyntaxKind kind = script->compilation->syntax->nodes[held->node].kind;
    if (kind == SYNTAX_CONSTANT || kind == SYNTAX_VARIABLE || kind == SYNTAX_FUNCTION ||
        kind == SYNTAX_PROGRAM)
        return;
    g_autofree char *text = node_excerpt(script->compilation, held->node);
    draw_cut(canvas, shape_id("operand", (int64_t)held->id, held->node), text, room, ALIGN_RIGHT,
             (TextStyle){CODE, TYPE_FLOOR, canvas->theme->colors.muted});
}

/* Returns the row above it. */
static int draw_frame(const StackPanel *panel, const RunScript *script, const Canvas *canvas,
                      const FrameShot *frame, FrameFit fit, int row, GArray *spots)
{
    if (has_card(frame))
        draw_foot(panel, script, canvas, frame, fit, row++);
    if (!fit.is_open)
        return row;
    if (fit.locals < frame->locals.total)
        remark_draw(canvas, shape_id("more-locals", frame_key(frame), 0), "more",
                    frame->locals.total - fit.locals, row_rect(panel, row++), ALIGN_RIGHT);
    for (int i = 0; i < fit.locals; i++) {
        const Held *held = strip_at(&frame->locals, strip_page(&frame->locals, fit.locals) + i);
        draw_local(panel, script, canvas, frame, held, add_spot(panel, held, row++, spots));
    }
    int hidden = frame->operands.total - fit.operands;
    if (hidden > 0)
        remark_draw(canvas, shape_id("more-operands", frame_key(frame), 0), "more", hidden,
                    row_rect(panel, row++), ALIGN_RIGHT);
    for (int i = hidden; i < frame->operands.total; i++) {
        const Held *held = strip_at(&frame->operands, i);
        draw_operand(script, canvas, held, add_spot(panel, held, row++, spots));
    }
    return row;
}

void run_stack_draw(const StackPanel *panel, const RunScript *script, const Canvas *canvas,
                    int step, GArray *spots)
{
    const RunStep *shot = run_step(script, step);
    Rect area = panel->area;
    canvas_heading(canvas, "run-stack", area);
    Canvas band = canvas_with(canvas, LAYER_BAND, canvas->motion);
    canvas_box(&band, shape_id("stack-floor", 0, 0),
               (Rect){area.x, rect_bottom(area), area.width, 4},
               (Paint){.fill = canvas->theme->colors.line, .radius = 2});
    StackFit fit = fit_stack(shot, panel->rows);
    int row = 0;
    if (fit.hidden > 0)
        remark_draw(canvas, shape_id("more-frames", 0, 0), "run-more-frames", fit.hidden,
                    row_rect(panel, row++), ALIGN_LEFT);
    for (int i = fit.count - 1; i >= 0; i--)
        row =
            draw_frame(panel, script, canvas, run_frame(shot, (guint)i), fit.frames[i], row, spots);
}
