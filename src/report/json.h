/* The parts that JSON reports share. A long list is written one element at a time. */
#pragma once

#include "analysis/analysis.h"
#include "report/printer.h"

#include <jansson.h>

/* Appends the value on one line, and releases it. */
void append_json(GString *text, json_t *value);

/* Leaves out an id that stands for none. */
static inline void append_member(GString *text, const char *opening, int number)
{
    if (number < 0)
        return;
    append_text(text, opening);
    append_number(text, number);
}

/* `{"symbol": "E"` for each symbol. */
GStrv json_symbol_openings(const Grammar *grammar);

typedef void (*AppendElement)(GString *text, int index, void *data);

/* Writes `"key": [`, a line for each element, and `]`. */
void print_json_list(Printer *printer, const char *key, int count, AppendElement append_element,
                     void *data);

/* NULL where nothing was settled. */
const char *settlement_key(Settlement settlement);

json_t *json_symbols(const Grammar *grammar, const SymbolId *symbols, int count);
json_t *json_terminals(const Grammar *grammar, const BitWord *set);
json_t *json_cell(Cell cell);

/* An object that names a row of the table: its state or its nonterminal. */
json_t *json_row(const Analysis *analysis, int row);

/* Writes `"grammar": […]`: the rules, each at the index of its number. */
void print_json_grammar(Printer *printer, const Grammar *grammar);

/* A whole document: the method, the grammar, and an element for each row of the table.
 * `append_row` is given the analysis. */
void write_json_rows(FILE *stream, const Analysis *analysis, const char *key,
                     AppendElement append_row);
