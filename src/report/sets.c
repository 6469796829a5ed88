#include "report/grid.h"
#include "report/json.h"
#include "report/wording.h"

enum { COLUMN_NONTERMINAL, COLUMN_NULLABLE, COLUMN_FIRST, COLUMN_FOLLOW };

typedef struct {
    const Grammar *grammar;
    const Sets *sets;
    const SymbolId *nonterminals;
    int count;
} SetTable;

static void append_cell(GString *cell, int row, int column, void *data)
{
    const SetTable *table = data;
    SymbolId symbol = table->nonterminals[row];
    bool nullable = sets_nullable(table->sets, symbol);
    if (column == COLUMN_NONTERMINAL) {
        g_string_append(cell, grammar_label(table->grammar, symbol));
    } else if (column == COLUMN_NULLABLE) {
        g_string_append(cell, nullable ? "yes" : "no");
    } else if (column == COLUMN_FOLLOW) {
        append_terminals(cell, table->grammar, sets_follow(table->sets, symbol));
    } else {
        append_terminals(cell, table->grammar, sets_first(table->sets, symbol));
        if (nullable)
            g_string_append(cell, cell->len > 0 ? " ε" : "ε");
    }
}

static void print_json_sets(Printer *printer, const SetTable *table, const char *key,
                            const BitWord *(*set_of)(const Sets *, SymbolId))
{
    g_string_append_printf(printer->text, ",\n \"%s\": {", key);
    for (int i = 0; i < table->count; i++) {
        SymbolId symbol = table->nonterminals[i];
        printer_line(printer, "%s", i > 0 ? "," : "");
        append_json(g_string_append(printer->text, "  "),
                    json_string(table->grammar->symbols[symbol].name));
        append_json(g_string_append(printer->text, ": "),
                    json_terminals(table->grammar, set_of(table->sets, symbol)));
    }
    g_string_append_c(printer->text, '}');
}

static void write_json(FILE *stream, const SetTable *table)
{
    json_t *nullable = json_array();
    for (int i = 0; i < table->count; i++) {
        SymbolId symbol = table->nonterminals[i];
        if (sets_nullable(table->sets, symbol))
            json_array_append_new(nullable, json_string(table->grammar->symbols[symbol].name));
    }
    g_auto(Printer) printer = printer_start(stream);
    append_json(g_string_append(printer.text, "{\"nullable\": "), nullable);
    print_json_sets(&printer, table, "first", sets_first);
    print_json_sets(&printer, table, "follow", sets_follow);
    printer_line(&printer, "}");
}

void report_sets(Report report, const Grammar *grammar, const Sets *sets)
{
    static const GridColumn COLUMNS[] = {
        [COLUMN_NONTERMINAL] = {"Nonterminal", GRID_LEFT, ALL_ROWS, NULL},
        [COLUMN_NULLABLE] = {"Nullable", GRID_CENTRE, 0, NULL},
        [COLUMN_FIRST] = {"FIRST", GRID_LEFT, 0, NULL},
        [COLUMN_FOLLOW] = {"FOLLOW", GRID_LEFT, 0, NULL},
    };
    SetTable table = {grammar, sets, grammar->columns + grammar->terminal_column_count,
                      grammar->column_count - grammar->terminal_column_count};
    if (report.format == REPORT_JSON)
        write_json(report.stream, &table);
    else
        grid_write(report,
                   &(Grid){COLUMNS, G_N_ELEMENTS(COLUMNS), table.count, append_cell, &table, NULL});
}
