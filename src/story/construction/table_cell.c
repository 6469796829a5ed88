#include "story/construction/table_cell.h"

static const double RADIUS = 0.25; /* in ems */

/* What comes of a step shows as the travelling ends. A loser stays for as long. */
static const Phase OUTCOME = {0.82, 1};
static const Phase LOSING = {0.55, 0.8};

char *table_entry_text(const Grammar *grammar, Action action, bool spells_rules)
{
    return spells_rules ? grammar_rule_text(grammar, action.target, -1) : action_text(action);
}

static char *entry_text(const CellPainter *painter, Action action)
{
    return table_entry_text(painter->lesson->grammar, action, painter->spells_rules);
}

static Point origin_of(const CellPainter *painter, SymbolId column)
{
    for (guint i = 0; i < painter->evidence->len; i++) {
        const Chip *chip = &g_array_index(painter->evidence, Chip, i);
        if (chip->id == evidence_id(painter->step, column) && !rect_is_empty(chip->place))
            return rect_center(chip->place);
    }
    return painter->elsewhere;
}

/* One cell at one step. */
typedef struct {
    ShapeId id;
    Rect rect;
    const Entry *first;
    GArray *actions; /* of Action, as they are shown */
    int fresh;       /* the one that the step writes, or -1 */
    bool settled;    /* by precedence */
} Content;

static void gather(Content *content, const CellPainter *painter, int row, int count)
{
    const Analysis *analysis = painter->lesson->analysis;
    const Entry *first = content->first;
    if (first->judged > 0 && first->judged <= painter->step) {
        Cell cell = table_cell(analysis->table, analysis_row(analysis, row), first->claim.column);
        content->settled = cell.settlement != SETTLED_BY_DEFAULT;
        if (!content->settled || cell.action.kind != ACTION_ERROR)
            g_array_append_val(content->actions, cell.action);
        if (!content->settled)
            g_array_append_vals(content->actions, cell.rivals, (guint)cell.rival_count);
        return;
    }
    for (const Entry *entry = first; entry < first + count && entry->written <= painter->step;
         entry++) {
        if (entry->written == painter->step)
            content->fresh = (int)content->actions->len;
        g_array_append_val(content->actions, entry->claim.action);
    }
}

static ShapeId action_id(const Content *content, Action action)
{
    return shape_id(action_key(action.kind), (int64_t)content->id, action.target);
}

static void draw_action(const CellPainter *painter, const Canvas *canvas, const Content *content,
                        int index, Rect place)
{
    Action action = g_array_index(content->actions, Action, index);
    Color color = action_color(canvas->theme, painter->lesson->rule_colors, action);
    Canvas own = *canvas;
    if (index == content->fresh) {
        own = canvas_with(canvas, LAYER_FLYING,
                          motion_travelling(origin_of(painter, content->first->claim.column),
                                            rect_center(place), TRAVEL));
        if (content->actions->len == 1)
            canvas_box(&own, action_id(content, action) + 1,
                       rect_around(rect_center(place), place.width + 0.6 * painter->size,
                                   1.26 * painter->size),
                       action.kind == ACTION_REDUCE || action.kind == ACTION_PREDICT
                           ? paint_lit(canvas->theme, color, RADIUS * painter->size)
                           : paint_accent(canvas->theme, canvas->theme->colors.lookahead,
                                          RADIUS * painter->size));
    }
    g_autofree char *text = entry_text(painter, action);
    canvas_label(&own, action_id(content, action), text, place,
                 (TextStyle){SYMBOL, painter->size, color});
}

/* Side by side between slashes, for as long as there is room. */
static void draw_actions(const CellPainter *painter, const Canvas *canvas, const Content *content)
{
    double size = painter->size;
    g_autofree double *widths = g_new0(double, content->actions->len + 1);
    double room = content->rect.width - CELL_PADDING * size + 0.01;
    double total = -CELL_SLASH * size;
    int count = 0;
    for (; count < MIN((int)content->actions->len, SHAPE_PARTS); count++) {
        g_autofree char *text = entry_text(painter, g_array_index(content->actions, Action, count));
        widths[count] = fmin(canvas_measure(canvas, text, SYMBOL) * size, room);
        if (count > 0 && total + CELL_SLASH * size + widths[count] > room)
            break;
        total += CELL_SLASH * size + widths[count];
    }
    Rect place = rect_around(rect_center(content->rect), total, size);
    for (int i = 0; i < count; i++) {
        Canvas late = *canvas;
        if (i == content->fresh)
            late.motion.enter = OUTCOME;
        if (i > 0)
            canvas_text(&late, content->id + (ShapeId)i, "/",
                        (Point){place.x - CELL_SLASH / 2 * size, rect_center(place).y},
                        ALIGN_CENTER, (TextStyle){SYMBOL, size, canvas->theme->colors.error.text});
        place.width = widths[i];
        draw_action(painter, canvas, content, i, place);
        place.x += widths[i] + CELL_SLASH * size;
    }
}

/* Those that precedence rules out sink away once its evidence is on screen. */
static void drop_losers(const Canvas *canvas, const Content *content, int count)
{
    Exit exit = {content->id, {1, {0, content->rect.height / 2}}, LOSING, LOSING, {0, 0, 0, 0}};
    scene_add_exit(canvas->scene, exit);
    for (int i = 0; i < count; i++) {
        exit.thing = action_id(content, content->first[i].claim.action);
        scene_add_exit(canvas->scene, exit);
    }
}

void table_cell_draw(const CellPainter *painter, const Canvas *canvas, int row, const Entry *first,
                     int count, Rect rect)
{
    const Theme *theme = canvas->theme;
    g_autoptr(GArray) actions = g_array_new(FALSE, FALSE, sizeof(Action));
    Content content = {shape_id("cell", row, first->column), rect, first, actions, .fresh = -1};
    gather(&content, painter, row, count);
    bool is_judged = content.first->judged == painter->step;
    Canvas own = *canvas;
    if (is_judged && content.settled) {
        own.motion.tint = OUTCOME;
        if (!painter->has_turned)
            own.motion.move = OUTCOME;
        drop_losers(canvas, &content, count);
    }
    if (content.settled || actions->len > 1) {
        Canvas light = canvas_with(&own, LAYER_LIGHT, own.motion);
        Paint paint =
            paint_accent(theme, content.settled ? theme->colors.success : theme->colors.error,
                         RADIUS * painter->size);
        paint.line_width *= is_judged ? 2 : content.settled ? 0.5 : 1;
        if (content.fresh >= 0)
            light.motion.enter = OUTCOME;
        canvas_box(&light, shape_id("dispute", (int64_t)content.id, 0),
                   rect_grow(content.rect, -3, -3), paint);
    }
    draw_actions(painter, &own, &content);
}
