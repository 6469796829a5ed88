/* A grid as aligned text. */
#include "report/grid_parts.h"

/* A longer cell pushes its own row out of line, and does not widen all the others. */
enum { WIDEST_COLUMN = 120 };

enum { PLAIN_GAP = 2, RULED_GAP = 3 };

static int gap_before(const GridWriter *writer, int column)
{
    if (column == 0)
        return 0;
    return writer->report.blank || grid_starts_group(writer->grid, column) ? RULED_GAP : PLAIN_GAP;
}

/* Spaces are owed until something comes after them. Returns how many are owed now. */
static inline int append_gap(const GridWriter *writer, int column, int owed)
{
    if (gap_before(writer, column) != RULED_GAP)
        return owed + gap_before(writer, column);
    append_spaces(writer->printer.text, owed);
    append_text(writer->printer.text, " │");
    return 1;
}

static inline int append_padded(GString *out, const WordList *words, int before, int after)
{
    append_indented_words(out, before, words);
    return words->count > 0 ? after : before + after;
}

/* Widens the last column of a group that is narrower than its heading. */
static void write_groups(GridWriter *writer)
{
    const Grid *grid = writer->grid;
    for (int first = 0, owed = 0; first < grid->column_count; first = grid_group_end(grid, first)) {
        const WordList *heading = grid_words(writer, GROUP_ROW, first);
        int end = grid_group_end(grid, first);
        int spare = writer->widths[first] - words_width(heading, 1);
        for (int column = first + 1; column < end; column++)
            spare += gap_before(writer, column) + writer->widths[column];
        writer->widths[end - 1] += MAX(-spare, 0);
        owed = append_padded(writer->printer.text, heading, append_gap(writer, first, owed),
                             MAX(spare, 0));
    }
    printer_end_line(&writer->printer);
}

static void write_rule(GridWriter *writer)
{
    static const char *const GAPS[] = {"", [PLAIN_GAP] = "──", [RULED_GAP] = "─┼─"};
    for (int column = 0; column < writer->grid->column_count; column++) {
        append_text(writer->printer.text, GAPS[gap_before(writer, column)]);
        for (int i = 0; i < writer->widths[column]; i++)
            append_text(writer->printer.text, "─");
    }
    printer_end_line(&writer->printer);
}

static void append_row(GridWriter *writer, int row)
{
    const Grid *grid = writer->grid;
    for (int column = 0, owed = 0; column < grid->column_count; column++) {
        const WordList *words = grid_words(writer, row, column);
        int spare = writer->widths[column] - words_width(words, 1);
        spare = MAX(spare, 0);
        int before = grid->columns[column].alignment == GRID_RIGHT ? spare : 0;
        owed = append_padded(writer->printer.text, words, append_gap(writer, column, owed) + before,
                             spare - before);
    }
    append_text(writer->printer.text, "\n");
}

void write_grid_text(GridWriter *writer)
{
    grid_measure(writer, WIDEST_COLUMN);
    if (grid_has_groups(writer->grid))
        write_groups(writer);
    append_row(writer, TITLE_ROW);
    write_rule(writer);
    grid_write_rows(writer, append_row);
}
