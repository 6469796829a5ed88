/* The sizes of the table's columns, and which rows and columns are in sight at each beat. */
#pragma once

#include "story/panel/panel.h"
#include "story/window.h"

static const double COLUMN_PADDING = 0.6; /* in ems */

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

Needs table_plan_needs(const Narration *narration, double width);
void *table_plan_new(const Narration *narration, Rect area);
void table_plan_free(gpointer data);

/* The place of a state's or a nonterminal's row. */
int table_plan_row(const TablePlan *plan, int key);

/* -1 for a token that no rule uses, which has no column. */
int table_plan_column(const TablePlan *plan, SymbolId symbol);

Cell table_plan_cell(const TablePlan *plan, int row, int column);

/* The entry that a reduction uncovers, whose state picks the goto; else NULL. */
const StackEntry *goto_entry(const Narration *narration, const Moment *moment);
