#include "report/grid.h"
#include "report/json.h"
#include "report/wording.h"

static void append_json_row(GString *text, int index, void *data)
{
    const Analysis *analysis = data;
    const Grammar *grammar = analysis->grammar;
    int row = analysis_row(analysis, index);
    json_t *cells = json_object();
    for (int i = 0; i < analysis_column_count(analysis); i++) {
        Cell cell = table_cell(analysis->table, row, grammar->columns[i]);
        if (cell.action.kind != ACTION_ERROR || cell.settlement != SETTLED_NOTHING)
            json_object_set_new(cells, grammar->symbols[grammar->columns[i]].name, json_cell(cell));
    }
    json_t *object = json_row(analysis, row);
    json_object_set_new(object, "cells", cells);
    append_json(text, object);
}

/* An LL(1) cell spells out its rules, as textbooks do. */
static void append_predictions(GString *text, const Grammar *grammar, Cell cell)
{
    append_rule_text(text, grammar, cell.action.target, -1);
    for (int i = 0; i < cell.rival_count; i++)
        append_rule_text(g_string_append(text, " / "), grammar, cell.rivals[i].target, -1);
}

static void append_cell(GString *text, int index, int column, void *data)
{
    const Analysis *analysis = data;
    const Grammar *grammar = analysis->grammar;
    int row = analysis_row(analysis, index);
    if (column == 0) {
        if (analysis->automaton)
            append_number(text, row);
        else
            g_string_append(text, grammar_label(grammar, row));
        return;
    }
    Cell cell = table_cell(analysis->table, row, grammar->columns[column - 1]);
    if (cell.action.kind == ACTION_PREDICT) {
        append_predictions(text, grammar, cell);
    } else if (cell.action.kind != ACTION_ERROR || cell.settlement != SETTLED_NOTHING) {
        g_autofree char *written = cell_text(cell);
        g_string_append(text, written);
    }
}

static void write_grid(Report report, const Analysis *analysis)
{
    static const char *const GROUPS[] = {"ACTION", "GOTO"};
    const Grammar *grammar = analysis->grammar;
    bool is_lr = analysis->automaton != NULL;
    int count = analysis_column_count(analysis);
    g_autofree GridColumn *columns = g_new(GridColumn, (size_t)count + 1);

    /* The corner of the CSV is empty, as data frames write it. */
    const char *corner = is_lr && report.format != REPORT_CSV ? "State" : "";
    columns[0] = (GridColumn){corner, is_lr ? GRID_RIGHT : GRID_LEFT, ALL_ROWS, NULL};
    for (int i = 0; i < count; i++)
        columns[i + 1] = (GridColumn){grammar_label(grammar, grammar->columns[i]), GRID_CENTRE, 0,
                                      is_lr ? GROUPS[i >= grammar->terminal_column_count] : NULL};
    grid_write(report, &(Grid){columns, count + 1, analysis_row_count(analysis), append_cell,
                               (void *)analysis, NULL});
}

void report_table(Report report, const Analysis *analysis)
{
    if (report.format == REPORT_JSON) {
        write_json_rows(report.stream, analysis, "rows", append_json_row);
        return;
    }
    write_grid(report, analysis);
    if (report.format == REPORT_TEXT && analysis->automaton) {
        g_auto(Printer) printer = printer_start(report.stream);
        printer_end_line(&printer);
        print_rules(&printer, analysis->grammar, START_RULE + 1);
    }
}
