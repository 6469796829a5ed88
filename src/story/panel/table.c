/* The parse table, or the rows and columns that matter, with the deciding cell lit. */
#include "story/panel/panel.h"
#include "story/window.h"

/* In ems. */
static const double PITCH = 1.36;
static const double LOOSEST_PITCH = 1.7;
static const double PADDING = 0.6;
static const double LONGEST_LABEL = 13;

enum { LEAST_ROWS = 4, MOST_CELLS_MEASURED = 6000, MOST_LABELS_MEASURED = 400 };

typedef struct {
    const Narration *narration;
    int row_count, column_count;
    int *index_of;  /* a symbol's place among the grammar's columns */
    double *widths; /* of the columns, in ems */
    double stub;    /* the width of the rows' labels, in ems */
    double total;   /* the width of the whole table, in ems */
    double size, pitch;
    Window *rows, *columns;
} TablePlan;

/* The part of the table that is on screen. */
typedef struct {
    const TablePlan *plan;
    const Moment *moment;
    Page rows, columns;
    Rect grid;     /* with the labels */
    double *edges; /* of the columns, left to right */
} Sheet;

static void plan_free(gpointer data)
{
    TablePlan *plan = data;
    g_free(plan->index_of);
    g_free(plan->widths);
    window_free(plan->rows);
    window_free(plan->columns);
    g_free(plan);
}

static int row_index(const TablePlan *plan, int key)
{
    const Narration *narration = plan->narration;
    return narration->top_down ? plan->index_of[key] - narration->grammar->terminal_column_count
                               : key;
}

static Cell cell_at(const TablePlan *plan, int row, int column)
{
    const Narration *narration = plan->narration;
    return table_cell(narration->analysis->table, analysis_row(narration->analysis, row),
                      narration->grammar->columns[column]);
}

static double label_width(const Narration *narration, int column)
{
    const char *label = grammar_label(narration->grammar, narration->grammar->columns[column]);
    /* A real grammar has too many symbols to shape them all for the few that are shown. */
    double ems = narration->grammar->column_count > MOST_LABELS_MEASURED
                     ? 0.68 * (double)g_utf8_strlen(label, -1)
                     : canvas_measure(&narration->gauge, label, SYMBOL_BOLD);
    return fmin(ems, LONGEST_LABEL);
}

static double cells_width(const TablePlan *plan, int column)
{
    const Canvas *gauge = &plan->narration->gauge;
    if ((int64_t)plan->row_count * plan->column_count > MOST_CELLS_MEASURED) {
        int largest = MAX(plan->row_count, plan->narration->grammar->rule_count);
        return canvas_digits_width(gauge, largest * 10);
    }
    double widest = 1.1;
    for (int row = 0; row < plan->row_count; row++) {
        g_autofree char *text = cell_text(cell_at(plan, row, column));
        widest = fmax(widest, canvas_measure(gauge, text, SYMBOL));
    }
    return fmin(widest, LONGEST_LABEL / 2);
}

static TablePlan *measure_table(const Narration *narration)
{
    const Grammar *grammar = narration->grammar;
    TablePlan *plan = g_new0(TablePlan, 1);
    plan->narration = narration;
    plan->row_count = analysis_row_count(narration->analysis);
    plan->column_count = analysis_column_count(narration->analysis);
    plan->index_of = g_new0(int, (gsize)grammar->symbol_count);
    plan->widths = g_new0(double, (gsize)grammar->column_count);
    plan->stub =
        narration->top_down ? 1 : canvas_digits_width(&narration->gauge, plan->row_count - 1);
    for (int column = 0; column < grammar->column_count; column++) {
        plan->index_of[grammar->columns[column]] = column;
        if (column >= plan->column_count) {
            plan->stub = fmax(plan->stub, label_width(narration, column));
            continue;
        }
        plan->widths[column] =
            fmax(label_width(narration, column), cells_width(plan, column)) + PADDING;
        plan->total += plan->widths[column];
    }
    plan->stub += 1.4 * PADDING;
    plan->total += plan->stub;
    return plan;
}

static double height_for(int rows, double size)
{
    return HEADING_HEIGHT + (rows + 1) * PITCH * size;
}

static Needs needs(const Narration *narration, G_GNUC_UNUSED double width)
{
    TablePlan *plan = measure_table(narration);
    Size whole = {fmax(plan->total * TYPE_FLOOR, 300), height_for(plan->row_count, TYPE_FLOOR)};
    Size least = {fmin(whole.width, 420), fmin(whole.height, height_for(LEAST_ROWS, TYPE_FLOOR))};
    plan_free(plan);
    return (Needs){least, whole};
}

/* The entry that a reduction uncovers, whose state picks the goto; else NULL. */
static const StackEntry *uncovered(const Narration *narration, const Moment *moment)
{
    return moment->action == ACTION_REDUCE
               ? narration_entry(narration, trace_uncovered(narration->trace, moment->last))
               : NULL;
}

static int rows_needed(const void *data, int beat, int needed[WINDOW_MOST_NEEDED])
{
    const TablePlan *plan = data;
    Moment moment = narration_moment(plan->narration, beat);
    const StackEntry *below = uncovered(plan->narration, &moment);
    int count = 0;
    if (moment.row >= 0)
        needed[count++] = row_index(plan, moment.row);
    if (below)
        needed[count++] = below->state;
    return count;
}

/* A token that no rule uses has no column. */
static int column_of(const TablePlan *plan, SymbolId symbol)
{
    int column = plan->index_of[symbol];
    return plan->narration->grammar->columns[column] == symbol ? column : -1;
}

static int columns_needed(const void *data, int beat, int needed[WINDOW_MOST_NEEDED])
{
    const TablePlan *plan = data;
    Moment moment = narration_moment(plan->narration, beat);
    int count = 0;
    if (column_of(plan, moment.column) >= 0)
        needed[count++] = column_of(plan, moment.column);
    if (moment.action == ACTION_REDUCE)
        needed[count++] = column_of(plan, plan->narration->grammar->rules[moment.rule].lhs);
    return count;
}

/* Narrows the widest labels until any step's columns fit side by side. */
static void narrow_columns(TablePlan *plan, double ems)
{
    const Narration *narration = plan->narration;
    int terminals = narration->grammar->terminal_column_count;
    plan->stub = fmin(plan->stub, ems * 0.58);
    double room = ems - plan->stub;
    double widest_terminal = 0;
    for (int column = 0; column < plan->column_count; column++) {
        double most = column >= terminals   ? room - widest_terminal
                      : narration->top_down ? room
                                            : room * 0.42;
        plan->widths[column] = fmin(plan->widths[column], most);
        if (column < terminals)
            widest_terminal = fmax(widest_terminal, plan->widths[column]);
    }
}

static void *plan_table(const Narration *narration, Rect area)
{
    TablePlan *plan = measure_table(narration);
    double height = area.height - HEADING_HEIGHT + 0.5;
    double size = fmin(area.width / plan->total, height / ((plan->row_count + 1) * PITCH));
    plan->size = CLAMP(size, TYPE_FLOOR, narration->largest_type);
    double ems = area.width / plan->size + 1e-3;
    if (plan->total > ems)
        narrow_columns(plan, ems);
    int rows = MIN((int)(height / (PITCH * plan->size) + 1e-3) - 1, plan->row_count);
    plan->pitch = fmin(height / (rows + 1), LOOSEST_PITCH * plan->size);
    plan->rows = window_plan(
        (WindowSpec){plan->row_count, NULL, rows, narration->beat_count, rows_needed, plan});
    plan->columns = window_plan((WindowSpec){plan->column_count, plan->widths, ems - plan->stub,
                                             narration->beat_count, columns_needed, plan});
    return plan;
}

/* Row -1 holds the columns' labels. */
static Rect sheet_cell(const Sheet *sheet, int row, int column)
{
    return (Rect){sheet->edges[column], sheet->grid.y + (row + 1) * sheet->plan->pitch,
                  sheet->edges[column + 1] - sheet->edges[column], sheet->plan->pitch};
}

static void draw_cell(const Sheet *sheet, const Canvas *canvas, int row, int column)
{
    const TablePlan *plan = sheet->plan;
    Cell cell = cell_at(plan, sheet->rows.items[row], sheet->columns.items[column]);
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
                     rect_grow(sheet_cell(sheet, -1, i), -PADDING * plan->size / 2 + 0.1, 0),
                     (TextStyle){SYMBOL_BOLD, plan->size, colors->text});
    }
    for (int i = 0; i < sheet->rows.count; i++) {
        int key = analysis_row(plan->narration->analysis, sheet->rows.items[i]);
        Rect rect = {sheet->grid.x, sheet_cell(sheet, i, 0).y, sheet->edges[0] - sheet->grid.x,
                     plan->pitch};
        Canvas state = canvas_about(canvas, topic_of(TOPIC_STATE, key, 0));
        if (plan->narration->top_down)
            canvas_label(canvas, shape_id("row", key, 0), grammar_label(grammar, key),
                         rect_grow(rect, -PADDING * plan->size / 2, 0),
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
    int column = page_find(sheet->columns, column_of(plan, moment->column));
    int row = moment->row < 0 ? -1 : page_find(sheet->rows, row_index(plan, moment->row));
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

    const StackEntry *below = uncovered(plan->narration, moment);
    if (!below)
        return;
    SymbolId symbol = plan->narration->grammar->rules[moment->rule].lhs;
    light.motion = motion_in(moment_phase(moment, 0.6, 0.92));
    canvas_box(&light, shape_id("goto-cell", moment->beat, 0),
               sheet_cell(sheet, page_find(sheet->rows, below->state),
                          page_find(sheet->columns, column_of(plan, symbol))),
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

const PanelClass TABLE_PANEL = {needs, plan_table, draw, plan_free};
