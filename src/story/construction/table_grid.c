#include "story/construction/table_grid.h"

/* In ems. */
static const double PITCH = 1.42;
static const double LOOSEST_PITCH = 2.3;
static const double PADDING = 0.9;
static const double LONGEST_LABEL = 13;
static const double SLASH = 0.62;
static const double RADIUS = 0.25;

/* The most that the rows' labels take of the width. */
static const double STUB_SHARE = 0.4;

/* What comes of a step shows as the travelling ends. A loser stays for as long. */
static const Phase OUTCOME = {0.82, 1};
static const Phase LOSING = {0.55, 0.8};

/* The part of the table that a step shows. */
typedef struct {
    const TableGrid *grid;
    int step;
    Page rows, columns;
    double *edges; /* of the columns, left to right */
    double top;    /* of the columns' labels */
    const Chips *evidence;
    Point elsewhere;
} Sheet;

static char *entry_text(const TableGrid *grid, Action action)
{
    return grid->spells_rules ? grammar_rule_text(grid->lesson->grammar, action.target, -1)
                              : action_text(action);
}

static char *row_label(const Analysis *analysis, int row)
{
    return analysis->automaton
               ? g_strdup_printf("%d", row)
               : g_strdup(grammar_label(analysis->grammar, analysis_row(analysis, row)));
}

/* A column is as wide as its fullest cell ever is. Returns the whole width. */
static double measure_columns(TableGrid *grid, const Canvas *gauge)
{
    const TableScript *script = grid->script;
    const Analysis *analysis = script->analysis;
    const Grammar *grammar = analysis->grammar;
    for (int column = 0; column < analysis_column_count(analysis); column++) {
        double label =
            canvas_measure(gauge, grammar_label(grammar, grammar->columns[column]), SYMBOL_BOLD);
        grid->widths[column] = CLAMP(label, 1.2, LONGEST_LABEL);
    }
    for (int row = 0; row < analysis_row_count(analysis); row++) {
        g_autofree char *label = row_label(analysis, row);
        grid->stub = fmax(grid->stub,
                          fmin(canvas_measure(gauge, label, SYMBOL_BOLD), LONGEST_LABEL) + PADDING);
        double cell = 0;
        for (int i = script->row_starts[row]; i < script->row_starts[row + 1]; i++) {
            const Entry *entry = table_script_entry(script, i);
            g_autofree char *text = entry_text(grid, entry->claim.action);
            bool joins = i > script->row_starts[row] && entry[-1].column == entry->column;
            cell = (joins ? cell + SLASH : 0) + canvas_measure(gauge, text, SYMBOL);
            grid->widths[entry->column] = fmax(grid->widths[entry->column], cell);
        }
    }
    double total = grid->stub;
    for (int column = 0; column < analysis_column_count(analysis); column++) {
        grid->widths[column] += PADDING;
        total += grid->widths[column];
    }
    return total;
}

static int rows_needed(const void *data, int step, int needed[WINDOW_MOST_NEEDED])
{
    needed[0] = table_script_step(((const TableGrid *)data)->script, step)->row;
    return needed[0] >= 0;
}

static int columns_needed(const void *data, int step, int needed[WINDOW_MOST_NEEDED])
{
    const TableGrid *grid = data;
    g_autoptr(GPtrArray) entries = table_script_entries(grid->script, step);
    double room = grid->room;
    int count = 0;
    for (guint i = 0; i < entries->len && count < WINDOW_MOST_NEEDED; i++) {
        int column = ((const Entry *)entries->pdata[i])->column;
        room -= grid->widths[column];
        if (room >= 0)
            needed[count++] = column;
    }
    return count;
}

void table_grid_init(TableGrid *grid, const Lesson *lesson, const TableScript *script,
                     const Canvas *gauge, Rect area, double largest_type)
{
    const Analysis *analysis = script->analysis;
    int rows = analysis_row_count(analysis);
    int columns = analysis_column_count(analysis);
    *grid = (TableGrid){lesson, script, area, .spells_rules = !analysis->automaton,
                        .widths = g_new0(double, (size_t)columns)};
    double total = measure_columns(grid, gauge);
    if (grid->spells_rules && total * TYPE_FLOOR > area.width) {
        grid->spells_rules = false;
        total = measure_columns(grid, gauge);
    }
    double height = area.height - HEADING_HEIGHT;
    double size = floor(fmin(area.width / total, height / ((rows + 1) * PITCH)));
    grid->size = CLAMP(size, TYPE_FLOOR, largest_type);
    grid->stub = fmin(grid->stub, area.width / grid->size * STUB_SHARE);
    grid->room = area.width / grid->size - grid->stub;
    for (int column = 0; column < columns; column++)
        grid->widths[column] = fmin(grid->widths[column], grid->room);

    int shown = MIN((int)(height / (PITCH * grid->size) + 1e-6) - 1, rows);
    grid->pitch = fmin(height / (shown + 1), LOOSEST_PITCH * grid->size);
    int steps = (int)script->steps->len;
    grid->rows = window_plan((WindowSpec){rows, NULL, shown, steps, rows_needed, grid});
    grid->columns =
        window_plan((WindowSpec){columns, grid->widths, grid->room, steps, columns_needed, grid});
}

void table_grid_finish(TableGrid *grid)
{
    g_free(grid->widths);
    window_free(grid->rows);
    window_free(grid->columns);
}

/* Both count on the page. Row -1 holds the columns' labels. */
static Rect cell_rect(const Sheet *sheet, int row, int column)
{
    return (Rect){sheet->edges[column], sheet->top + (row + 1) * sheet->grid->pitch,
                  sheet->edges[column + 1] - sheet->edges[column], sheet->grid->pitch};
}

static Point origin_of(const Sheet *sheet, SymbolId column)
{
    for (guint i = 0; i < sheet->evidence->len; i++) {
        const Chip *chip = &g_array_index(sheet->evidence, Chip, i);
        if (chip->id == evidence_id(sheet->step, column) && !rect_is_empty(chip->place))
            return rect_center(chip->place);
    }
    return sheet->elsewhere;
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

static void gather(Content *content, const Sheet *sheet, int row, int count)
{
    const Analysis *analysis = sheet->grid->script->analysis;
    const Entry *first = content->first;
    if (first->judged > 0 && first->judged <= sheet->step) {
        Cell cell = table_cell(analysis->table, analysis_row(analysis, row), first->claim.column);
        content->settled = cell.settlement != SETTLED_BY_DEFAULT;
        if (!content->settled || cell.action.kind != ACTION_ERROR)
            g_array_append_val(content->actions, cell.action);
        if (!content->settled)
            g_array_append_vals(content->actions, cell.rivals, (guint)cell.rival_count);
        return;
    }
    for (const Entry *entry = first; entry < first + count && entry->written <= sheet->step;
         entry++) {
        if (entry->written == sheet->step)
            content->fresh = (int)content->actions->len;
        g_array_append_val(content->actions, entry->claim.action);
    }
}

static ShapeId action_id(const Content *content, Action action)
{
    return shape_id(action_key(action.kind), (int64_t)content->id, action.target);
}

static void draw_action(const Sheet *sheet, const Canvas *canvas, const Content *content, int index,
                        Rect place)
{
    const TableGrid *grid = sheet->grid;
    Action action = g_array_index(content->actions, Action, index);
    Color color = action_color(canvas->theme, grid->lesson->rule_colors, action);
    Canvas own = *canvas;
    if (index == content->fresh) {
        own = canvas_with(canvas, LAYER_FLYING,
                          motion_travelling(origin_of(sheet, content->first->claim.column),
                                            rect_center(place), TRAVEL));
        if (content->actions->len == 1)
            canvas_box(
                &own, action_id(content, action) + 1,
                rect_around(rect_center(place), place.width + 0.6 * grid->size, 1.26 * grid->size),
                action.kind == ACTION_REDUCE || action.kind == ACTION_PREDICT
                    ? paint_lit(canvas->theme, color, RADIUS * grid->size)
                    : paint_accent(canvas->theme, canvas->theme->colors.lookahead,
                                   RADIUS * grid->size));
    }
    g_autofree char *text = entry_text(grid, action);
    canvas_label(&own, action_id(content, action), text, place,
                 (TextStyle){SYMBOL, grid->size, color});
}

/* Side by side between slashes, for as long as there is room. */
static void draw_actions(const Sheet *sheet, const Canvas *canvas, const Content *content)
{
    double size = sheet->grid->size;
    g_autofree double *widths = g_new0(double, content->actions->len + 1);
    double room = content->rect.width - PADDING * size + 0.01;
    double total = -SLASH * size;
    int count = 0;
    for (; count < MIN((int)content->actions->len, SHAPE_PARTS); count++) {
        g_autofree char *text =
            entry_text(sheet->grid, g_array_index(content->actions, Action, count));
        widths[count] = fmin(canvas_measure(canvas, text, SYMBOL) * size, room);
        if (count > 0 && total + SLASH * size + widths[count] > room)
            break;
        total += SLASH * size + widths[count];
    }
    Rect place = rect_around(rect_center(content->rect), total, size);
    for (int i = 0; i < count; i++) {
        Canvas late = *canvas;
        if (i == content->fresh)
            late.motion.enter = OUTCOME;
        if (i > 0)
            canvas_text(&late, content->id + (ShapeId)i, "/",
                        (Point){place.x - SLASH / 2 * size, rect_center(place).y}, ALIGN_CENTER,
                        (TextStyle){SYMBOL, size, canvas->theme->colors.error.text});
        place.width = widths[i];
        draw_action(sheet, canvas, content, i, place);
        place.x += widths[i] + SLASH * size;
    }
}

/* Those that precedence rules out sink away once its evidence is on screen. */
static void drop_losers(const Sheet *sheet, const Canvas *canvas, const Content *content, int count)
{
    Exit exit = {content->id, {1, {0, sheet->grid->pitch / 2}}, LOSING, LOSING, {0, 0, 0, 0}};
    scene_add_exit(canvas->scene, exit);
    for (int i = 0; i < count; i++) {
        exit.thing = action_id(content, content->first[i].claim.action);
        scene_add_exit(canvas->scene, exit);
    }
}

static void draw_cell(const Sheet *sheet, const Canvas *canvas, Content content, int row, int count)
{
    const Theme *theme = canvas->theme;
    g_autoptr(GArray) actions = g_array_new(FALSE, FALSE, sizeof(Action));
    content.actions = actions;
    gather(&content, sheet, row, count);
    bool is_judged = content.first->judged == sheet->step;
    Canvas own = *canvas;
    if (is_judged && content.settled) {
        own.motion.tint = OUTCOME;
        if (window_page(sheet->grid->columns, sheet->step - 1).items == sheet->columns.items)
            own.motion.move = OUTCOME;
        drop_losers(sheet, canvas, &content, count);
    }
    if (content.settled || actions->len > 1) {
        Canvas light = canvas_with(&own, LAYER_LIGHT, own.motion);
        Paint paint =
            paint_accent(theme, content.settled ? theme->colors.success : theme->colors.error,
                         RADIUS * sheet->grid->size);
        paint.line_width *= is_judged ? 2 : content.settled ? 0.5 : 1;
        if (content.fresh >= 0)
            light.motion.enter = OUTCOME;
        canvas_box(&light, shape_id("dispute", (int64_t)content.id, 0),
                   rect_grow(content.rect, -3, -3), paint);
    }
    draw_actions(sheet, &own, &content);
}

static void draw_row(const Sheet *sheet, const Canvas *canvas, int place)
{
    const TableGrid *grid = sheet->grid;
    const TableScript *script = grid->script;
    const Colors *colors = &canvas->theme->colors;
    int row = sheet->rows.items[place];
    bool in_hand = row == table_script_step(script, sheet->step)->row;
    Rect band = {grid->area.x, cell_rect(sheet, place, 0).y,
                 sheet->edges[sheet->columns.count] - grid->area.x, grid->pitch};
    Canvas behind = canvas_with(canvas, LAYER_BAND, canvas->motion);
    if (in_hand)
        canvas_box(&behind, shape_id("row-band", 0, 0), band, (Paint){.fill = colors->surface});
    g_autofree char *label = row_label(script->analysis, row);
    band.width = grid->stub * grid->size;
    canvas_label(
        canvas, shape_id("row", row, 0), label, rect_grow(band, -PADDING / 3 * grid->size, 0),
        (TextStyle){SYMBOL_BOLD, grid->size,
                    in_hand || !script->analysis->automaton ? colors->text : colors->muted});

    for (int i = script->row_starts[row], end = i; i < script->row_starts[row + 1]; i = end) {
        const Entry *first = table_script_entry(script, i);
        while (end < script->row_starts[row + 1] &&
               table_script_entry(script, end)->column == first->column)
            end++;
        int column = page_find(sheet->columns, first->column);
        Canvas about = canvas_about(
            canvas, topic_of(TOPIC_CELL, analysis_row(script->analysis, row), first->claim.column));
        if (column >= 0)
            draw_cell(sheet, &about,
                      (Content){shape_id("cell", row, first->column),
                                cell_rect(sheet, place, column), first, .fresh = -1},
                      row, end - i);
    }
}

/* The line before an item of a page. It is dotted where some are left out. */
static void draw_divider(const Canvas *canvas, const char *kind, Page page, int place, int count,
                         const Point ends[2], bool strong)
{
    int before = place > 0 ? page.items[place - 1] : -1;
    int after = place < page.count ? page.items[place] : count;
    bool skips = after != before + 1;
    Paint paint =
        paint_line(strong || skips ? canvas->theme->colors.muted : canvas->theme->colors.line,
                   strong ? 2 : 1.5);
    paint.dash = skips ? 5 : 0;
    Canvas lines = canvas_with(canvas, LAYER_BAND + 1, canvas->motion);
    canvas_lines(&lines, shape_id(kind, before, 0), ends, 2, paint);
}

static void draw_frame(const Sheet *sheet, const Canvas *canvas)
{
    const TableGrid *grid = sheet->grid;
    const Analysis *analysis = grid->script->analysis;
    const Grammar *grammar = analysis->grammar;
    Point corner = {sheet->edges[sheet->columns.count], cell_rect(sheet, sheet->rows.count, 0).y};
    for (int i = 0; i <= sheet->rows.count; i++) {
        double y = cell_rect(sheet, i, 0).y;
        draw_divider(canvas, "across", sheet->rows, i, analysis_row_count(analysis),
                     (Point[]){{grid->area.x, y}, {corner.x, y}}, i == 0);
    }
    int actions = 0;
    for (int i = 0; i < sheet->columns.count; i++) {
        int column = sheet->columns.items[i];
        actions += column < grammar->terminal_column_count;
        canvas_label(canvas, shape_id("column", column, 0),
                     grammar_label(grammar, grammar->columns[column]),
                     rect_grow(cell_rect(sheet, -1, i), -PADDING / 3 * grid->size, 0),
                     (TextStyle){SYMBOL_BOLD, grid->size, canvas->theme->colors.text});
    }
    for (int i = 0; i <= sheet->columns.count; i++)
        draw_divider(canvas, "down", sheet->columns, i, analysis_column_count(analysis),
                     (Point[]){{sheet->edges[i], sheet->top}, {sheet->edges[i], corner.y}},
                     i == 0 || (i == actions && i < sheet->columns.count));

    Rect heading = {sheet->edges[0], grid->area.y, corner.x - sheet->edges[0], 0};
    if (actions < sheet->columns.count) {
        double word =
            canvas_measure(canvas, theme_word(canvas->theme, "goto"), PROSE_BOLD) * TYPE_HEADING +
            1;
        double left = fmin(sheet->edges[actions] + 10, rect_right(grid->area) - word);
        canvas_heading(canvas, "goto", (Rect){left, heading.y, word, 0});
        heading.width = left - heading.x - 8;
    }
    if (actions > 0 && heading.width > TYPE_HEADING)
        canvas_heading(canvas, analysis->automaton ? "action" : "table-ll", heading);
}

void table_grid_draw(const TableGrid *grid, const Canvas *canvas, int step, const Chips *evidence,
                     Point elsewhere)
{
    Page columns = window_page(grid->columns, step);
    g_autofree double *edges = g_new0(double, (size_t)columns.count + 1);
    double spare = grid->room;
    for (int i = 0; i < columns.count; i++)
        spare -= grid->widths[columns.items[i]];
    edges[0] = grid->area.x + grid->stub * grid->size;
    for (int i = 0; i < columns.count; i++)
        edges[i + 1] =
            edges[i] +
            (grid->widths[columns.items[i]] + fmin(spare / columns.count, 3)) * grid->size;

    Sheet sheet = {grid,     step,     window_page(grid->rows, step),
                   columns,  edges,    grid->area.y + HEADING_HEIGHT,
                   evidence, elsewhere};
    Canvas paged = canvas_with(canvas, LAYER_MAIN, window_motion());
    draw_frame(&sheet, &paged);
    for (int place = 0; place < sheet.rows.count; place++)
        draw_row(&sheet, &paged, place);
}
