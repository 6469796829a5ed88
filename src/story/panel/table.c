/* The parse table, or the rows and columns that matter, with the deciding cell lit. */
#include "story/panel/table_plan.h"

/* The part of the table that is on screen. */
typedef struct {
    const TablePlan *plan;
    const Moment *moment;
    Page rows, columns;
    Rect grid;     /* with the labels */
    double *edges; /* of the columns, left to right */
} Sheet;

/* Row -1 holds the columns' labels. */
static Rect sheet_cell(const Sheet *sheet, int row, int column)
{
    return (Rect){sheet->edges[column], sheet->grid.y + (row + 1) * sheet->plan->pitch,
                  sheet->edges[column + 1] - sheet->edges[column], sheet->plan->pitch};
}

static void draw_cell(const Sheet *sheet, const Canvas *canvas, int row, int column)
{
    const TablePlan *plan = sheet->plan;
    Cell cell = table_plan_cell(plan, sheet->rows.items[row], sheet->columns.items[column]);
    if (cell.action.kind == ACTION_ERROR)
        return;
    Rect rect = sheet_cell(sheet, row, column);
    ShapeId id = shape_id("cell", sheet->rows.items[row], sheet->columns.items[column]);
    g_autoptr(Phrase) text = phrase_new();
    int shown = cell.settlement == SETTLED_BY_DEFAULT ? cell.rival_count : 0;
    for (int i = -1; i < shown; i++) {
        Action action = i < 0 ? cell.action : cell.rivals[i];
        g_autofree char *own = cell_text((Cell){.action = action});
        g_autofree char *run = g_strconcat(i < 0 ? "" : "/", own, NULL);
        if (i >= 0 &&
            (phrase_measure(canvas, text) + canvas_measure(canvas, run, SYMBOL)) * plan->size >
                rect.width)
            break;
        phrase_add(text, run, SYMBOL,
                   action_color(canvas->theme, plan->narration->rule_colors, action));
    }
    phrase_draw(canvas, id, text, rect_center(rect), ALIGN_CENTER, plan->size, rect.width);
    if (cell.settlement == SETTLED_BY_DEFAULT) {
        Canvas band = canvas_with(canvas, LAYER_BAND + 1, canvas->motion);
        canvas_box(&band, id + 1, rect_grow(rect, -2, -2),
                   (Paint){.fill = canvas->theme->colors.error.fill, .radius = 6});
    }
}

static void draw_labels(const Sheet *sheet, const Canvas *canvas)
{
    const TablePlan *plan = sheet->plan;
    const Grammar *grammar = plan->narration->grammar;
    const Colors *colors = &canvas->theme->colors;
    for (int i = 0; i < sheet->columns.count; i++) {
        SymbolId symbol = grammar->columns[sheet->columns.items[i]];
        canvas_label(canvas, shape_id("column", symbol, 0), grammar_label(grammar, symbol),
                     rect_grow(sheet_cell(sheet, -1, i), -COLUMN_PADDING * plan->size / 2 + 0.1, 0),
                     (TextStyle){SYMBOL_BOLD, plan->size, colors->text});
    }
    for (int i = 0; i < sheet->rows.count; i++) {
        int key = analysis_row(plan->narration->analysis, sheet->rows.items[i]);
        Rect rect = {sheet->grid.x, sheet_cell(sheet, i, 0).y, sheet->edges[0] - sheet->grid.x,
                     plan->pitch};
        Canvas state = canvas_about(canvas, topic_of(TOPIC_STATE, key, 0));
        if (plan->narration->top_down)
            canvas_label(canvas, shape_id("row", key, 0), grammar_label(grammar, key),
                         rect_grow(rect, -COLUMN_PADDING * plan->size / 2, 0),
                         (TextStyle){SYMBOL_BOLD, plan->size, colors->text});
        else
            canvas_number(&state, shape_id("row", key, 0), key, rect_center(rect), ALIGN_CENTER,
                          (TextStyle){SYMBOL, plan->size,
                                      key == sheet->moment->row ? colors->text : colors->muted});
    }
}

static void draw_rule(const Canvas *canvas, ShapeId id, Point from, Point to, double dash)
{
    Canvas lines = canvas_with(canvas, LAYER_BAND + 1, canvas->motion);
    const Colors *colors = &canvas->theme->colors;
    Paint paint = dash > 0 ? paint_line(colors->muted, 1.5) : paint_line(colors->line, 2);
    paint.dash = dash;
    canvas_lines(&lines, id, (Point[]){from, to}, 2, paint);
}

/* A dotted line among the labels stands where rows or columns are left out. */
static void draw_gaps(const Sheet *sheet, const Canvas *canvas)
{
    const double dash = 4;
    Rect grid = sheet->grid;
    for (int i = 0; i <= sheet->rows.count; i++) {
        int next = i < sheet->rows.count ? sheet->rows.items[i] : sheet->plan->row_count;
        double y = sheet_cell(sheet, i, 0).y + (i == 0 ? dash : 0);
        if (next != (i > 0 ? sheet->rows.items[i - 1] + 1 : 0))
            draw_rule(canvas, shape_id("row-gap", next, 0), (Point){grid.x + 4, y},
                      (Point){sheet->edges[0] - 4, y}, dash);
    }
    for (int i = 0; i <= sheet->columns.count; i++) {
        int next = i < sheet->columns.count ? sheet->columns.items[i] : sheet->plan->column_count;
        double x = sheet->edges[i] + (i == 0 ? dash : 0);
        if (next != (i > 0 ? sheet->columns.items[i - 1] + 1 : 0))
            draw_rule(canvas, shape_id("column-gap", next, 0), (Point){x, grid.y + 4},
                      (Point){x, grid.y + sheet->plan->pitch - 4}, dash);
    }
}

static void draw_rules_and_headings(const Sheet *sheet, const Canvas *canvas, Rect area)
{
    const Narration *narration = sheet->plan->narration;
    Rect grid = sheet->grid;
    Point corner = {sheet->edges[0], grid.y + sheet->plan->pitch};
    draw_rule(canvas, shape_id("table-across", 0, 0), (Point){grid.x, corner.y},
              (Point){rect_right(grid), corner.y}, 0);
    draw_rule(canvas, shape_id("table-down", 0, 0), (Point){corner.x, grid.y},
              (Point){corner.x, rect_bottom(grid)}, 0);

    int actions = 0;
    while (actions < sheet->columns.count &&
           sheet->columns.items[actions] < narration->grammar->terminal_column_count)
        actions++;
    double split = rect_right(area);
    if (actions < sheet->columns.count) {
        split = sheet->edges[actions];
        draw_rule(canvas, shape_id("table-down", 1, 0), (Point){split, grid.y},
                  (Point){split, rect_bottom(grid)}, 0);
        double word = canvas_measure(canvas, theme_word(canvas->theme, "goto"), PROSE_BOLD);
        split = fmin(split + 8, rect_right(area) - word * TYPE_HEADING);
        split = fmax(split, area.x + area.width * 0.3);
        canvas_heading(canvas, "goto", (Rect){split, area.y, rect_right(area) - split, 0});
    }
    bool is_whole = sheet->rows.count == sheet->plan->row_count &&
                    sheet->columns.count == sheet->plan->column_count;
    const char *key = narration->top_down ? "table-ll" : "action";
    g_autoptr(Phrase) note = phrase_of(is_whole ? "" : theme_word(canvas->theme, "excerpt"), PROSE,
                                       canvas->theme->colors.muted);
    heading_draw(canvas, key, note, (Rect){area.x, area.y, split - area.x - 12, 0});
}

static void draw_lights(const Sheet *sheet, const Canvas *canvas)
{
    const TablePlan *plan = sheet->plan;
    const Moment *moment = sheet->moment;
    const Theme *theme = canvas->theme;
    double radius = 0.27 * plan->size;
    Paint band = {.fill = theme->colors.surface, .radius = radius};
    Canvas bands = canvas_with(canvas, LAYER_BAND, moment_cause(moment));
    Canvas light = canvas_with(canvas, LAYER_LIGHT, moment_cause(moment));
    int column = page_find(sheet->columns, table_plan_column(plan, moment->column));
    int row = moment->row < 0 ? -1 : page_find(sheet->rows, table_plan_row(plan, moment->row));
    Rect cell = sheet_cell(sheet, row, MAX(column, 0));
    if (row >= 0)
        canvas_box(&bands, shape_id("row-band", 0, 0),
                   (Rect){sheet->grid.x, cell.y, sheet->grid.width, cell.height}, band);
    if (column >= 0 && !moment->is_opening && !moment->only_evaluates && !moment->by_log)
        canvas_box(&bands, shape_id("column-band", 0, 0),
                   (Rect){cell.x, sheet->grid.y, cell.width, sheet->grid.height}, band);
    Paint deciding = paint_accent(theme, moment_accent(moment, theme), radius);
    deciding.dash = moment->remark == REMARK_DEFAULT ? 5 : 0;
    if (row >= 0 && column >= 0)
        canvas_box(&light, shape_id("deciding-cell", 0, 0), cell, deciding);

    if (row >= 0 && column >= 0 && moment->cell.action.kind == ACTION_ERROR)
        canvas_text(canvas, shape_id("no-action", 0, 0), "×", rect_center(cell), ALIGN_CENTER,
                    (TextStyle){SYMBOL_BOLD, plan->size, theme->colors.error.text});

    if (row >= 0 && column >= 0 && moment->remark == REMARK_DEFAULT) {
        g_autofree char *text = cell_text(moment->cell);
        canvas_label(canvas, shape_id("default-action", moment->beat, 0), text, cell,
                     (TextStyle){SYMBOL, plan->size, theme->colors.text});
    }

    const StackEntry *below = goto_entry(plan->narration, moment);
    if (!below)
        return;
    SymbolId symbol = plan->narration->grammar->rules[moment->rule].lhs;
    light.motion = motion_in(moment_phase(moment, 0.6, 0.92));
    canvas_box(&light, shape_id("goto-cell", moment->beat, 0),
               sheet_cell(sheet, page_find(sheet->rows, below->state),
                          page_find(sheet->columns, table_plan_column(plan, symbol))),
               paint_lit(theme, moment->color, radius));
}

static void draw(const void *data, const Canvas *canvas, const Narration *narration,
                 const Moment *moment, Rect area)
{
    const TablePlan *plan = data;
    Sheet sheet = {plan, moment, window_page(plan->rows, moment->beat),
                   window_page(plan->columns, moment->beat), .edges = NULL};
    g_autofree double *edges = g_new0(double, (gsize)sheet.columns.count + 1);
    double ems = 0;
    for (int i = 0; i < sheet.columns.count; i++)
        ems += plan->widths[sheet.columns.items[i]];
    double spare = area.width - (plan->stub + ems) * plan->size;
    double extra = fmin(spare / sheet.columns.count, 2 * plan->size);
    edges[0] = area.x + plan->stub * plan->size;
    for (int i = 0; i < sheet.columns.count; i++)
        edges[i + 1] = edges[i] + plan->widths[sheet.columns.items[i]] * plan->size + extra;
    sheet.edges = edges;
    sheet.grid = (Rect){area.x, area.y + HEADING_HEIGHT, edges[sheet.columns.count] - area.x,
                        (sheet.rows.count + 1) * plan->pitch - 0.5};

    Canvas paged = canvas_with(canvas, LAYER_MAIN, window_motion());
    draw_lights(&sheet, &paged);
    draw_rules_and_headings(&sheet, &paged, area);
    draw_gaps(&sheet, &paged);
    draw_labels(&sheet, &paged);
    for (int row = 0; row < sheet.rows.count; row++) {
        for (int column = 0; column < sheet.columns.count; column++) {
            paged.topic =
                topic_of(TOPIC_CELL, analysis_row(narration->analysis, sheet.rows.items[row]),
                         narration->grammar->columns[sheet.columns.items[column]]);
            draw_cell(&sheet, &paged, row, column);
        }
    }
}

const PanelClass TABLE_PANEL = {
    .needs = table_plan_needs, .plan = table_plan_new, .draw = draw, .free_plan = table_plan_free};
