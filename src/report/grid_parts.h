/* What the writers of a grid's formats share. */
#pragma once

#include "report/grid.h"
#include "report/printer.h"

enum { GROUP_ROW = -2, TITLE_ROW = -1 };

typedef struct {
    const Grid *grid;
    Report report;
    Printer printer;
    int *widths; /* of the columns, once they are measured */

    WordList words; /* of the cell in hand */
    GString *text;  /* these two make one word of a cell that comes as text */
    CellWord word;
} GridWriter;

void grid_spell_cell(GridWriter *writer, int row, int column);

/* The words last until the next call. */
static inline const WordList *grid_true_words(GridWriter *writer, int row, int column)
{
    words_empty(&writer->words);
    if (row >= 0 && writer->grid->words)
        writer->grid->words->list(&writer->words, row, column, writer->grid->data);
    else
        grid_spell_cell(writer, row, column);
    return &writer->words;
}

static inline bool grid_is_blank(const GridWriter *writer, int row, int column)
{
    return writer->report.blank && row >= writer->grid->columns[column].given_rows;
}

static inline const WordList *grid_words(GridWriter *writer, int row, int column)
{
    static const WordList NOTHING = {0};
    return grid_is_blank(writer, row, column) ? &NOTHING : grid_true_words(writer, row, column);
}

/* A blank column is as wide as its answers, and the centred ones all alike, to give no hint. */
void grid_measure(GridWriter *writer, int widest);

static inline bool grid_has_groups(const Grid *grid)
{
    return grid->columns[grid->column_count - 1].group != NULL;
}

static inline bool grid_starts_group(const Grid *grid, int column)
{
    return column > 0 && grid->columns[column].group != grid->columns[column - 1].group;
}

int grid_group_end(const Grid *grid, int column);

/* With its line break. */
typedef void (*AppendRow)(GridWriter *writer, int row);

/* Those under the headings. */
void grid_write_rows(GridWriter *writer, AppendRow append_row);

void write_grid_text(GridWriter *writer);
void write_grid_tex(GridWriter *writer);
