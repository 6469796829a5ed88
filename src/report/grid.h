/* Rows and columns, written as aligned text, CSV, a Markdown table or LaTeX tabulars. */
#pragma once

#include "report/words.h"

enum { ALL_ROWS = G_MAXINT };

typedef enum { GRID_LEFT, GRID_CENTRE, GRID_RIGHT } GridAlignment;

typedef struct {
    const char *title;
    GridAlignment alignment;
    int given_rows;    /* how many rows keep this cell in a blank grid */
    const char *group; /* a heading shared with its neighbours, by pointer; or NULL */
} GridColumn;

/* Cells are asked for in reading order, perhaps several times over, and are never all held at once.
 */
typedef struct {
    const GridColumn *columns;
    int column_count;
    int row_count;
    void (*append_cell)(GString *cell, int row, int column, void *data); /* one line of text */
    void *data;

    /* In place of `append_cell`, for a grid that may have millions of rows. The words are spelled
     * for the report's format. Such a grid is measured on some of its rows only. */
    void (*list_words)(WordList *list, int row, int column, void *data);
} Grid;

void grid_write(Report report, const Grid *grid);
