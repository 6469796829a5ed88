/* One cell of the table as it fills: its entries arrive, dispute it, and are judged. */
#pragma once

#include "story/construction/table_wording.h"

/* In ems: around a cell's entries in all, and between two of them. */
static const double CELL_PADDING = 0.9;
static const double CELL_SLASH = 0.62;

/* What the cells of one step share. */
typedef struct {
    const Lesson *lesson;
    double size;
    bool spells_rules; /* an LL(1) cell holds its rule, and not just the number */
    int step;
    bool has_turned;       /* the columns are others than in the step before */
    const Chips *evidence; /* new entries travel from their chips in it */
    Point elsewhere;       /* or else from here */
} CellPainter;

/* The caller frees it. */
char *table_entry_text(const Grammar *grammar, Action action, bool spells_rules);

/* The cell's entries are the `count` from `first` on. */
void table_cell_draw(const CellPainter *painter, const Canvas *canvas, int row, const Entry *first,
                     int count, Rect rect);
