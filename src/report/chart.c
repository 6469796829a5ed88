#include "report/chart.h"

#include "report/grid.h"
#include "report/json.h"
#include "trace/chart.h"

/* No terminal is wide enough for a larger triangle, so as text it becomes a list of entries. */
enum { MOST_TOKENS_AS_TRIANGLE = 40 };

/* Goes through the entries in the order of their cells, from short spans to long. */
typedef struct {
    const Chart *chart;
    Segment cell;
    GArray *reasons; /* the cell's */
    guint next;
} EntryCursor;

static EntryCursor cursor_start(const Chart *chart)
{
    return (EntryCursor){chart, {-1, 0}, g_array_new(FALSE, FALSE, sizeof(Reason)), 0};
}

static void cursor_clear(EntryCursor *cursor)
{
    g_array_unref(cursor->reasons);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(EntryCursor, cursor_clear)

/* There must be another. */
static Reason cursor_next(EntryCursor *cursor)
{
    while (cursor->next == cursor->reasons->len) {
        cursor->cell = chart_next_filled(cursor->chart, cursor->cell);
        chart_reasons(cursor->chart, cursor->cell, REASONS_FIRST, cursor->reasons);
        cursor->next = 0;
    }
    return g_array_index(cursor->reasons, Reason, cursor->next++);
}

typedef struct {
    const Chart *chart;
    GArray *entries;
} Cells;

/* Column 0 has the length, and each other the cell that starts at its token. */
static void append_cell(GString *text, int row, int column, void *data)
{
    const Cells *cells = data;
    Segment cell = {column - 1, column + row};
    if (column == 0)
        append_number(text, row + 1);
    if (column == 0 || cell.end > cells->chart->tokens->count)
        return;
    chart_entries(cells->chart, cell, cells->entries);
    if (cells->entries->len == 0)
        append_text(text, "∅");
    for (guint i = 0; i < cells->entries->len; i++) {
        append_text(text, i > 0 ? ", " : "");
        append_text(
            text, grammar_label(cells->chart->grammar, g_array_index(cells->entries, SymbolId, i)));
    }
}

static void write_triangle(Report report, const Chart *chart)
{
    int count = chart->tokens->count;
    g_autoptr(GPtrArray) titles = g_ptr_array_new_with_free_func(g_free);
    g_autofree GridColumn *columns = g_new(GridColumn, (gsize)count + 1);
    columns[0] = (GridColumn){"Length", GRID_RIGHT, ALL_ROWS, NULL};
    for (TokenId token = 0; token < count; token++) {
        g_ptr_array_add(titles, tokens_label(chart->tokens, chart->form->original, token));
        columns[token + 1] = (GridColumn){titles->pdata[token], GRID_CENTRE, 0, NULL};
    }
    g_autoptr(GArray) entries = g_array_new(FALSE, FALSE, sizeof(SymbolId));
    grid_write(report,
               &(Grid){columns, count + 1, count, append_cell, &(Cells){chart, entries}, NULL});
}

static void write_entries(Printer *printer, const Chart *chart)
{
    g_auto(EntryCursor) cursor = cursor_start(chart);
    printer_line(printer, "Start    End  Split  Rule");
    for (int64_t left = chart_entry_count(chart); left > 0; left--) {
        Reason reason = cursor_next(&cursor);
        g_autofree char *rule = grammar_rule_text(chart->grammar, reason.rule, -1);
        /* A precision of 0 leaves the number 0 out, and no split is at position 0. */
        printer_line(printer, "%5d  %5d  %5.0d  %s", cursor.cell.start, cursor.cell.end,
                     MAX(reason.split, 0), rule);
    }
}

static void write_normal_form(FILE *stream, const Grammar *grammar)
{
    g_auto(Printer) printer = printer_start(stream);
    printer_line(&printer, "Chomsky normal form:");
    for (RuleId rule = START_RULE + 1; rule < grammar->rule_count; rule++) {
        g_autofree char *text = grammar_rule_text(grammar, rule, -1);
        printer_line(&printer, "%5d  %s", rule, text);
    }
    printer_end_line(&printer);
}

void report_chart(Report report, const Trace *trace)
{
    const Chart *chart = trace->chart;
    bool is_text = report.format == REPORT_TEXT;
    bool is_list = is_text && !report.blank && trace->tokens->count > MOST_TOKENS_AS_TRIANGLE;
    if (is_text && normal_form_is_converted(chart->form))
        write_normal_form(report.stream, chart->grammar);
    if (!is_list && !(is_text && trace->tokens->count == 0))
        write_triangle(report, chart);
    g_auto(Printer) printer = printer_start(report.stream);
    if (is_list)
        write_entries(&printer, chart);
    if (is_text && !report.blank)
        printer_line(&printer, "%sTrees: %s",
                     trace->tokens->count > 0 ? "\n"
                                              : "The input is empty, so there are no cells.\n",
                     trace->trees);
}

typedef struct {
    EntryCursor cursor;
    const GPtrArray *openings;
} Entries;

static void append_entry(GString *text, G_GNUC_UNUSED int index, void *data)
{
    Entries *entries = data;
    Reason reason = cursor_next(&entries->cursor);
    append_piece(text,
                 entries->openings->pdata[entries->cursor.chart->grammar->rules[reason.rule].lhs]);
    append_member(text, ", \"action\": \"add\", \"rule\": ", reason.rule);
    append_member(text, ", \"start\": ", entries->cursor.cell.start);
    append_member(text, ", \"split\": ", reason.split);
    append_member(text, ", \"end\": ", entries->cursor.cell.end);
    append_text(text, "}");
}

void print_chart_json(Printer *printer, const Chart *chart)
{
    printer_line(printer, " \"normal_form\": {\"converted\": %s,",
                 normal_form_is_converted(chart->form) ? "true" : "false");
    print_json_grammar(printer, chart->grammar);
    printer_line(printer, "},");
    g_autoptr(GPtrArray) openings = json_symbol_openings(chart->grammar);
    Entries entries = {cursor_start(chart), openings};
    print_json_list(printer, "steps", (int)chart_entry_count(chart), append_entry, &entries);
    printer_line(printer, ",");
    cursor_clear(&entries.cursor);
}
