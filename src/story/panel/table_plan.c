#include "story/panel/table_plan.h"

/* In ems. */
static const double PITCH = 1.36;
static const double LOOSEST_PITCH = 1.7;
static const double LONGEST_LABEL = 13;

enum { LEAST_ROWS = 4, MOST_CELLS_MEASURED = 6000, MOST_LABELS_MEASURED = 400 };

void table_plan_free(gpointer data)
{
    TablePlan *plan = data;
    g_free(plan->index_of);
    g_free(plan->widths);
    window_free(plan->rows);
    window_free(plan->columns);
    g_free(plan);
}

int table_plan_row(const TablePlan *plan, int key)
{
    const Narration *narration = plan->narration;
    return narration->top_down ? plan->index_of[key] - narration->grammar->terminal_column_count
                               : key;
}

Cell table_plan_cell(const TablePlan *plan, int row, int column)
{
    const Narration *narration = plan->narration;
    return table_cell(narration->analysis->table, analysis_row(narration->analysis, row),
                      narration->grammar->columns[column]);
}

static double label_width(const Narration *narration, int column)
{
    const char *label = grammar_label(narration->grammar, narration->grammar->columns[column]);
    /* A real grammar has too many symbols to shape them all for the few that are shown. */
    double ems = narration->grammar->column_count > MOST_LABELS_MEASURED
                     ? 0.68 * (double)g_utf8_strlen(label, -1)
                     : canvas_measure(&narration->gauge, label, SYMBOL_BOLD);
    return fmin(ems, LONGEST_LABEL);
}

static double cells_width(const TablePlan *plan, int column)
{
    const Canvas *gauge = &plan->narration->gauge;
    if ((int64_t)plan->row_count * plan->column_count > MOST_CELLS_MEASURED) {
        int largest = MAX(plan->row_count, plan->narration->grammar->rule_count);
        return canvas_digits_width(gauge, largest * 10);
    }
    double widest = 1.1;
    for (int row = 0; row < plan->row_count; row++) {
        g_autofree char *text = cell_text(table_plan_cell(plan, row, column));
        widest = fmax(widest, canvas_measure(gauge, text, SYMBOL));
    }
    return fmin(widest, LONGEST_LABEL / 2);
}

static TablePlan *measure_table(const Narration *narration)
{
    const Grammar *grammar = narration->grammar;
    TablePlan *plan = g_new0(TablePlan, 1);
    plan->narration = narration;
    plan->row_count = analysis_row_count(narration->analysis);
    plan->column_count = analysis_column_count(narration->analysis);
    plan->index_of = g_new0(int, (gsize)grammar->symbol_count);
    plan->widths = g_new0(double, (gsize)grammar->column_count);
    plan->stub =
        narration->top_down ? 1 : canvas_digits_width(&narration->gauge, plan->row_count - 1);
    for (int column = 0; column < grammar->column_count; column++) {
        plan->index_of[grammar->columns[column]] = column;
        if (column >= plan->column_count) {
            plan->stub = fmax(plan->stub, label_width(narration, column));
            continue;
        }
        plan->widths[column] =
            fmax(label_width(narration, column), cells_width(plan, column)) + COLUMN_PADDING;
        plan->total += plan->widths[column];
    }
    plan->stub += 1.4 * COLUMN_PADDING;
    plan->total += plan->stub;
    return plan;
}

static double height_for(int rows, double size)
{
    return HEADING_HEIGHT + (rows + 1) * PITCH * size;
}

Needs table_plan_needs(const Narration *narration, G_GNUC_UNUSED double width)
{
    TablePlan *plan = measure_table(narration);
    Size whole = {fmax(plan->total * TYPE_FLOOR, 300), height_for(plan->row_count, TYPE_FLOOR)};
    Size least = {fmin(whole.width, 420), fmin(whole.height, height_for(LEAST_ROWS, TYPE_FLOOR))};
    table_plan_free(plan);
    return (Needs){least, whole};
}

const StackEntry *goto_entry(const Narration *narration, const Moment *moment)
{
    return moment->action == ACTION_REDUCE
               ? narration_entry(narration, trace_uncovered(narration->trace, moment->last))
               : NULL;
}

static int rows_needed(const void *data, int beat, int needed[WINDOW_MOST_NEEDED])
{
    const TablePlan *plan = data;
    Moment moment = narration_moment(plan->narration, beat);
    const StackEntry *below = goto_entry(plan->narration, &moment);
    int count = 0;
    if (moment.row >= 0)
        needed[count++] = table_plan_row(plan, moment.row);
    if (below)
        needed[count++] = below->state;
    return count;
}

int table_plan_column(const TablePlan *plan, SymbolId symbol)
{
    int column = plan->index_of[symbol];
    return plan->narration->grammar->columns[column] == symbol ? column : -1;
}

static int columns_needed(const void *data, int beat, int needed[WINDOW_MOST_NEEDED])
{
    const TablePlan *plan = data;
    Moment moment = narration_moment(plan->narration, beat);
    int count = 0;
    if (table_plan_column(plan, moment.column) >= 0)
        needed[count++] = table_plan_column(plan, moment.column);
    if (moment.action == ACTION_REDUCE)
        needed[count++] = table_plan_column(plan, plan->narration->grammar->rules[moment.rule].lhs);
    return count;
}

/* Narrows the widest labels until any step's columns fit side by side. */
static void narrow_columns(TablePlan *plan, double ems)
{
    const Narration *narration = plan->narration;
    int terminals = narration->grammar->terminal_column_count;
    plan->stub = fmin(plan->stub, ems * 0.58);
    double room = ems - plan->stub;
    double widest_terminal = 0;
    for (int column = 0; column < plan->column_count; column++) {
        double most = column >= terminals   ? room - widest_terminal
                      : narration->top_down ? room
                                            : room * 0.42;
        plan->widths[column] = fmin(plan->widths[column], most);
        if (column < terminals)
            widest_terminal = fmax(widest_terminal, plan->widths[column]);
    }
}

void *table_plan_new(const Narration *narration, Rect area)
{
    TablePlan *plan = measure_table(narration);
    double height = area.height - HEADING_HEIGHT + 0.5;
    double size = fmin(area.width / plan->total, height / ((plan->row_count + 1) * PITCH));
    plan->size = CLAMP(size, TYPE_FLOOR, narration->largest_type);
    double ems = area.width / plan->size + 1e-3;
    if (plan->total > ems)
        narrow_columns(plan, ems);
    int rows = MIN((int)(height / (PITCH * plan->size) + 1e-3) - 1, plan->row_count);
    plan->pitch = fmin(height / (rows + 1), LOOSEST_PITCH * plan->size);
    plan->rows = window_plan(
        (WindowSpec){plan->row_count, NULL, rows, narration->beat_count, rows_needed, plan});
    plan->columns = window_plan((WindowSpec){plan->column_count, plan->widths, ems - plan->stub,
                                             narration->beat_count, columns_needed, plan});
    return plan;
}
