#include "report/grid_parts.h"

enum { SAMPLED_ROWS = 20000 };

void grid_spell_cell(GridWriter *writer, int row, int column)
{
    const Grid *grid = writer->grid;
    if (row >= 0)
        grid->append_cell(emptied(writer->text), row, column, grid->data);
    const char *text = row >= 0           ? writer->text->str
                       : row == TITLE_ROW ? grid->columns[column].title
                                          : grid->columns[column].group;
    if (text && *text) {
        word_spell(&writer->word, writer->report.format, text);
        words_add(&writer->words, &writer->word);
    }
}

void grid_measure(GridWriter *writer, int widest)
{
    const Grid *grid = writer->grid;
    int widest_answer = 0;
    int stride = grid->words ? grid->row_count / SAMPLED_ROWS + 1 : 1;
    for (int row = TITLE_ROW; row < grid->row_count;
         row = row == TITLE_ROW ? MAX(grid->row_count - 1, 0) % stride : row + stride) {
        for (int column = 0; column < grid->column_count; column++) {
            int width = words_width(grid_true_words(writer, row, column),
                                    space_width(writer->report.format));
            writer->widths[column] = CLAMP(width, writer->widths[column], widest);
            if (row >= 0 && grid->columns[column].alignment == GRID_CENTRE)
                widest_answer = CLAMP(width, widest_answer, widest);
        }
    }
    for (int column = 0; column < grid->column_count && writer->report.blank; column++) {
        if (grid->columns[column].alignment == GRID_CENTRE)
            writer->widths[column] = MAX(writer->widths[column], widest_answer);
    }
}

int grid_group_end(const Grid *grid, int column)
{
    do
        column++;
    while (column < grid->column_count && !grid_starts_group(grid, column));
    return column;
}

static void append_csv_row(GridWriter *writer, int row)
{
    for (int column = 0; column < writer->grid->column_count; column++) {
        if (column > 0)
            append_text(writer->printer.text, ",");
        append_csv_field(writer->printer.text, grid_words(writer, row, column));
    }
    append_text(writer->printer.text, "\n");
}

static void write_csv(GridWriter *writer)
{
    if (grid_has_groups(writer->grid))
        append_csv_row(writer, GROUP_ROW);
    append_csv_row(writer, TITLE_ROW);
    grid_write_rows(writer, append_csv_row);
}

static void append_markdown_row(GridWriter *writer, int row)
{
    GString *out = writer->printer.text;
    append_text(out, "| ");
    for (int column = 0; column < writer->grid->column_count; column++) {
        if (column > 0)
            append_text(out, " | ");
        append_words(out, grid_words(writer, row, column));
    }
    append_text(out, " |\n");
}

/* Markdown has one row of headings, so groups are left out. */
static void write_markdown(GridWriter *writer)
{
    static const char *const RULES[] = {
        [GRID_LEFT] = "| :-- ", [GRID_CENTRE] = "| :-: ", [GRID_RIGHT] = "| --: "};
    append_markdown_row(writer, TITLE_ROW);
    for (int column = 0; column < writer->grid->column_count; column++)
        append_text(writer->printer.text, RULES[writer->grid->columns[column].alignment]);
    printer_line(&writer->printer, "|");
    grid_write_rows(writer, append_markdown_row);
}

void grid_write(Report report, const Grid *grid)
{
    static void (*const WRITERS[REPORT_FORMAT_COUNT])(GridWriter *) = {
        [REPORT_TEXT] = write_grid_text,
        [REPORT_CSV] = write_csv,
        [REPORT_MD] = write_markdown,
        [REPORT_TEX] = write_grid_tex,
    };
    g_autoptr(GString) text = g_string_new(NULL);
    g_autofree int *widths = g_new0(int, (size_t)grid->column_count);
    GridWriter writer = {grid, report, printer_start(report.stream), widths, .text = text};
    WRITERS[report.format](&writer);
    word_clear(&writer.word);
    printer_finish(&writer.printer);
}
