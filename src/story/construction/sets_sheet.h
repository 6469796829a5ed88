/* The table of the sets, for the story and the figure. */
#pragma once

#include "story/canvas.h"
#include "story/construction/sets_script.h"
#include "story/window.h"

typedef struct {
    const SetsScript *script;
    double size;
    Point corner;
    double lefts[SET_KIND_COUNT + 1]; /* of each kind's column and of the end, from the corner */
    double heading_height;
    double slack;    /* above and below the content of each row */
    double *heights; /* of the rows */
    double height;   /* of the whole table */
} SetsSheet;

/* What a step shows. */
typedef struct {
    int step;
    Page rows;
    const Color *rule_colors; /* NULL for a plain table with nothing lit */
    Point from;               /* where the step's additions set out */
} SetsView;

extern const char *const SET_KEYS[SET_KIND_COUNT];

/* Wraps the sets to fit the width of `room`; no row is taller than its height. */
SetsSheet sets_sheet_plan(const SetsScript *script, const Canvas *gauge, double size, Size room);
void sets_sheet_finish(SetsSheet *sheet);

/* Spreads its rows, as far as looks well, over a greater height. */
void sets_sheet_loosen(SetsSheet *sheet, double height);

void sets_sheet_draw(const SetsSheet *sheet, const Canvas *canvas, SetsView view);
