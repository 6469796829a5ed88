#include "story/construction/table_grid.h"

#include "story/construction/table_cell.h"

/* In ems. */
static const double PITCH = 1.42;
static const double LOOSEST_PITCH = 2.9;
static const double LONGEST_LABEL = 13;

/* The most that the rows' labels take of the width. */
static const double STUB_SHARE = 0.4;

/* The part of the table that a step shows. */
typedef struct {
    const TableGrid *grid;
    int step;
    Page rows, columns;
    double *edges; /* of the columns, left to right */
    double top;    /* of the columns' labels */
    CellPainter cells;
} Sheet;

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
        grid->stub =
            fmax(grid->stub,
                 fmin(canvas_measure(gauge, label, SYMBOL_BOLD), LONGEST_LABEL) + CELL_PADDING);
        double cell = 0;
        for (int i = script->row_starts[row]; i < script->row_starts[row + 1]; i++) {
            const Entry *entry = table_script_entry(script, i);
            g_autofree char *text =
                table_entry_text(grammar, entry->claim.action, grid->spells_rules);
            bool joins = i > script->row_starts[row] && entry[-1].column == entry->column;
            cell = (joins ? cell + CELL_SLASH : 0) + canvas_measure(gauge, text, SYMBOL);
            grid->widths[entry->column] = fmax(grid->widths[entry->column], cell);
        }
    }
    double total = grid->stub;
    for (int column = 0; column < analysis_column_count(analysis); column++) {
        grid->widths[column] += CELL_PADDING;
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
        canvas, shape_id("row", row, 0), label, rect_grow(band, -CELL_PADDING / 3 * grid->size, 0),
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
            table_cell_draw(&sheet->cells, &about, row, first, end - i,
                            cell_rect(sheet, place, column));
    }
}

static void draw_frame(const Sheet *sheet, const Canvas *canvas)
{
    const TableGrid *grid = sheet->grid;
    const Analysis *analysis = grid->script->analysis;
    const Grammar *grammar = analysis->grammar;
    Point corner = {sheet->edges[sheet->columns.count], cell_rect(sheet, sheet->rows.count, 0).y};
    for (int i = 0; i <= sheet->rows.count; i++) {
        double y = cell_rect(sheet, i, 0).y;
        divider_draw(canvas, "across", sheet->rows, i, analysis_row_count(analysis),
                     (Point[]){{grid->area.x, y}, {corner.x, y}}, i == 0);
    }
    int actions = 0;
    for (int i = 0; i < sheet->columns.count; i++) {
        int column = sheet->columns.items[i];
        actions += column < grammar->terminal_column_count;
        canvas_label(canvas, shape_id("column", column, 0),
                     grammar_label(grammar, grammar->columns[column]),
                     rect_grow(cell_rect(sheet, -1, i), -CELL_PADDING / 3 * grid->size, 0),
                     (TextStyle){SYMBOL_BOLD, grid->size, canvas->theme->colors.text});
    }
    for (int i = 0; i <= sheet->columns.count; i++)
        divider_draw(canvas, "down", sheet->columns, i, analysis_column_count(analysis),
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

    bool has_turned = step > 0 && window_page(grid->columns, step - 1).items != columns.items;
    Sheet sheet = {
        grid,
        step,
        window_page(grid->rows, step),
        columns,
        edges,
        grid->area.y + HEADING_HEIGHT,
        {grid->lesson, grid->size, grid->spells_rules, step, has_turned, evidence, elsewhere}};
    Canvas paged = canvas_with(canvas, LAYER_MAIN, window_motion());
    draw_frame(&sheet, &paged);
    for (int place = 0; place < sheet.rows.count; place++)
        draw_row(&sheet, &paged, place);
}
