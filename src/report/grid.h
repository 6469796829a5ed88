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

/* The cells of a grid that may have millions of rows. It is measured on some of them only. */
typedef struct {
    /* Spelled for the report's format. The rows may be asked for in any order. */
    void (*list)(WordList *list, int row, int column, void *data);

    /* Data for a second thread, made while the first is at work on its own. Both may be NULL. */
    void *(*copy_data)(const void *data);
    void (*free_data)(void *data);
} GridWords;

/* Cells are asked for in reading order, perhaps several times over, and are never all held at once.
 */
typedef struct {
    const GridColumn *columns;
    int column_count;
    int row_count;
    void (*append_cell)(GString *cell, int row, int column, void *data); /* one line of text */
    void *data;
    const GridWords *words; /* in place of `append_cell`, or NULL */
} Grid;

void grid_write(Report report, const Grid *grid);
