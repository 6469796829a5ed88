#include "report/grid.h"
#include "report/trace_json.h"
#include "report/wording.h"

enum { COLUMN_LINE, COLUMN_COLUMN, COLUMN_SYMBOL, COLUMN_TEXT };

typedef struct {
    const Grammar *grammar;
    const Tokens *tokens;
    Position position; /* of the row in hand */
} TokenList;

static void append_cell(GString *cell, int row, int column, void *data)
{
    TokenList *list = data;
    const Source *source = list->tokens->source;
    const Token *token = &list->tokens->items[row];
    if (column == COLUMN_LINE) {
        list->position = row == 0 ? source_position(source, token->span.offset)
                                  : source_advance(source, list->position, token[-1].span.offset,
                                                   token->span.offset);
        append_number(cell, list->position.line);
    } else if (column == COLUMN_COLUMN) {
        append_number(cell, list->position.column);
    } else if (column == COLUMN_SYMBOL) {
        append_text(cell, list->grammar->symbols[token->symbol].name);
    } else if (token->span.length > 0) {
        append_token_label(cell, list->tokens, list->grammar, row);
    }
}

void report_tokens(Report report, const Grammar *grammar, const Tokens *tokens)
{
    static const GridColumn COLUMNS[] = {
        [COLUMN_LINE] = {"Line", GRID_RIGHT, ALL_ROWS, NULL},
        [COLUMN_COLUMN] = {"Column", GRID_RIGHT, ALL_ROWS, NULL},
        [COLUMN_SYMBOL] = {"Symbol", GRID_LEFT, ALL_ROWS, NULL},
        [COLUMN_TEXT] = {"Text", GRID_LEFT, ALL_ROWS, NULL},
    };
    TokenList list = {.grammar = grammar, .tokens = tokens};
    if (report.format == REPORT_JSON)
        write_tokens_json(report.stream, grammar, tokens);
    else
        grid_write(report, &(Grid){COLUMNS, G_N_ELEMENTS(COLUMNS), tokens->count, append_cell,
                                   &list, NULL});
}
