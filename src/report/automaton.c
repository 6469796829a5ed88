/* The item sets: a row for each item, or a graph. */
#include "report/escape.h"
#include "report/grid.h"
#include "report/json.h"
#include "report/wording.h"

enum { COLUMN_STATE, COLUMN_ITEM, COLUMN_GOTO, COLUMN_LOOKAHEADS };

/* Holds the items of one state at a time, and moves on as the rows do. */
typedef struct {
    const Analysis *analysis;
    bool names_state_once;
    StateId state;
    int first_row;
    ItemSet *items;
} ItemTable;

static void turn_to(ItemTable *table, StateId state, int first_row)
{
    item_set_free(table->items);
    table->items = automaton_items(table->analysis->automaton, state);
    table->state = state;
    table->first_row = first_row;
}

static void append_goto(GString *cell, const ItemTable *table, Item item)
{
    const Rule *rule = &table->analysis->grammar->rules[item.rule];
    if (item.dot == rule->length)
        return;
    StateId target = automaton_goto(table->analysis->automaton, table->state, rule->rhs[item.dot]);
    if (target != NO_STATE)
        append_number(cell, target);
}

static void append_cell(GString *cell, int row, int column, void *data)
{
    ItemTable *table = data;
    if (row < table->first_row)
        turn_to(table, 0, 0);
    else if (row == table->first_row + table->items->count)
        turn_to(table, table->state + 1, row);

    Item item = table->items->items[row - table->first_row];
    if (column == COLUMN_STATE && (row == table->first_row || !table->names_state_once))
        append_number(cell, table->state);
    else if (column == COLUMN_ITEM)
        append_rule_text(cell, table->analysis->grammar, item.rule, item.dot);
    else if (column == COLUMN_GOTO)
        append_goto(cell, table, item);
    else if (column == COLUMN_LOOKAHEADS && item.lookaheads)
        append_terminals(cell, table->analysis->grammar, item.lookaheads);
}

static void write_grid(Report report, const Analysis *analysis)
{
    static const GridColumn COLUMNS[] = {
        [COLUMN_STATE] = {"State", GRID_RIGHT, ALL_ROWS, NULL},
        [COLUMN_ITEM] = {"Item", GRID_LEFT, ALL_ROWS, NULL},
        [COLUMN_GOTO] = {"Goto", GRID_RIGHT, ALL_ROWS, NULL},
        [COLUMN_LOOKAHEADS] = {"Lookaheads", GRID_LEFT, ALL_ROWS, NULL},
    };
    ItemTable table = {.analysis = analysis, .names_state_once = report.format != REPORT_CSV};
    int row_count = 0;
    for (StateId state = 0; state < automaton_state_count(analysis->automaton); state++) {
        turn_to(&table, state, row_count);
        row_count += table.items->count;
    }
    bool has_lookaheads = analysis->method == METHOD_LALR1 || analysis->method == METHOD_LR1;
    grid_write(report, &(Grid){COLUMNS, COLUMN_LOOKAHEADS + has_lookaheads, row_count, append_cell,
                               &table, NULL});
    item_set_free(table.items);
}

static void append_json_state(GString *text, int state, void *data)
{
    const Analysis *analysis = data;
    const Grammar *grammar = analysis->grammar;
    g_autoptr(ItemSet) set = automaton_items(analysis->automaton, state);
    json_t *items = json_array();
    for (int i = 0; i < set->count; i++) {
        Item item = set->items[i];
        json_t *lookaheads = item.lookaheads ? json_terminals(grammar, item.lookaheads) : NULL;
        json_array_append_new(items,
                              json_pack("{si si sb so*}", "rule", item.rule, "dot", item.dot,
                                        "kernel", i < set->kernel_count, "lookaheads", lookaheads));
    }
    int count = 0;
    const Transition *transitions = automaton_transitions(analysis->automaton, state, &count);
    json_t *targets = json_object();
    for (int i = 0; i < count; i++)
        json_object_set_new(targets, grammar->symbols[transitions[i].symbol].name,
                            json_integer(transitions[i].target));
    append_json(text,
                json_pack("{si so so}", "state", state, "items", items, "transitions", targets));
}

/* A string for each item, since Graphviz limits the length of one. */
static void print_dot_state(Printer *printer, const Analysis *analysis, StateId state)
{
    bool accepts = table_action(analysis->table, state, END_MARKER).kind == ACTION_ACCEPT;
    g_string_append_printf(printer->text, "  s%d [%s%slabel=\"State %d\\n\"", state,
                           accepts ? "peripheries=2, " : "",
                           analysis_row_has_conflict(analysis, state) ? "color=red, " : "", state);
    g_autoptr(ItemSet) set = automaton_items(analysis->automaton, state);
    g_autoptr(GString) line = g_string_new(NULL);
    for (int i = 0; i < set->count; i++) {
        Item item = set->items[i];
        append_rule_text(g_string_truncate(line, 0), analysis->grammar, item.rule, item.dot);
        if (item.lookaheads)
            append_terminals(g_string_append(line, " ,  "), analysis->grammar, item.lookaheads);
        printer_end_line(printer);
        escape_dot(g_string_append(printer->text, "    + \""), line->str);
        g_string_append(printer->text, "\\l\"");
    }
    printer_line(printer, "];");
}

static void write_dot(FILE *stream, const Analysis *analysis)
{
    g_auto(Printer) printer = printer_start(stream);
    printer_line(&printer, "digraph automaton {\n  rankdir=LR;\n  node [shape=box];");
    for (StateId state = 0; state < automaton_state_count(analysis->automaton); state++) {
        print_dot_state(&printer, analysis, state);
        int count = 0;
        const Transition *transitions = automaton_transitions(analysis->automaton, state, &count);
        for (int i = 0; i < count; i++) {
            g_string_append_printf(printer.text, "  s%d -> s%d [label=\"", state,
                                   transitions[i].target);
            escape_dot(printer.text, grammar_label(analysis->grammar, transitions[i].symbol));
            printer_line(&printer, "\"];");
        }
    }
    printer_line(&printer, "}");
}

void report_automaton(Report report, const Analysis *analysis)
{
    if (report.format == REPORT_JSON)
        write_json_rows(report.stream, analysis, "states", append_json_state);
    else if (report.format == REPORT_DOT)
        write_dot(report.stream, analysis);
    else
        write_grid(report, analysis);
}
