/* The parts that JSON reports share. A long list is written one element at a time. */
#pragma once

#include "analysis/analysis.h"
#include "report/printer.h"

#include <jansson.h>

/* Appends the value on one line, and releases it. */
void append_json(GString *text, json_t *value);

/* As Jansson writes it, without the cost of making a value. Bytes that are not UTF-8 become U+FFFD.
 */
void append_json_string(GString *text, const char *string, size_t length);

/* After the opening; adds nothing for NULL. */
static inline void append_string_member(GString *text, const char *opening, const char *string)
{
    if (!string)
        return;
    append_text(text, opening);
    append_json_string(text, string, strlen(string));
}

/* Leaves out an id that stands for none. */
static inline void append_member(GString *text, const char *opening, int number)
{
    if (number >= 0)
        append_numbered(text, opening, number);
}

/* The opening ends in a bracket, which this closes. */
static inline void append_ids(GString *text, const char *opening, const int32_t *ids, int count)
{
    append_text(text, opening);
    for (int i = 0; i < count; i++) {
        if (i == 0)
            append_number(text, ids[i]);
        else
            append_numbered(text, ", ", ids[i]);
    }
    append_text(text, "]");
}

/* Writes `"key": value,` and releases the value. */
void print_json_member(Printer *printer, const char *key, json_t *value);

/* A Piece for each symbol: `{"symbol": "E"`. */
GPtrArray *json_symbol_openings(const Grammar *grammar);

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
