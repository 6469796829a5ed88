#include "report/compiler_parts.h"
#include "report/grid.h"

enum { COLUMN_SCOPE, COLUMN_NAME, COLUMN_KIND, COLUMN_TYPE, COLUMN_SLOT, COLUMN_LINE };

static int line_of(const SymbolTable *table, AbstractId node)
{
    return source_line_number(table->syntax->tree->source, table->syntax->nodes[node].token.offset);
}

static const Scope *scope_at(const SymbolTable *table, ScopeId scope)
{
    return &g_array_index(table->scopes, Scope, scope);
}

static void append_scope_name(GString *cell, const SymbolTable *table, const Scope *scope)
{
    if (scope->depth == 0)
        append_text(cell, "program");
    else if (scope->depth == 1)
        g_string_append_printf(cell, "%s()", table->syntax->nodes[scope->node].text);
    else
        g_string_append_printf(cell, "block on line %d", line_of(table, scope->node));
}

static void append_cell(GString *cell, int row, int column, void *data)
{
    const SymbolTable *table = data;
    const Declaration *declaration = symbol_table_at(table, row);
    if (column == COLUMN_SCOPE) {
        append_scope_name(cell, table, scope_at(table, declaration->scope));
    } else if (column == COLUMN_NAME) {
        append_text(cell, declaration->name);
    } else if (column == COLUMN_KIND) {
        append_text(cell, declaration_kind_key(declaration->kind));
    } else if (column == COLUMN_TYPE) {
        g_autofree char *type = symbol_table_type_text(table, row);
        append_text(cell, type);
    } else if (column == COLUMN_LINE) {
        append_number(cell, line_of(table, declaration->node));
    } else if (declaration->slot >= 0) {
        append_number(cell, declaration->slot);
    }
}

void write_symbols_grid(Report report, const SymbolTable *table)
{
    static const GridColumn COLUMNS[] = {
        [COLUMN_SCOPE] = {"Scope", GRID_LEFT, ALL_ROWS, NULL},
        [COLUMN_NAME] = {"Name", GRID_LEFT, ALL_ROWS, NULL},
        [COLUMN_KIND] = {"Kind", GRID_LEFT, ALL_ROWS, NULL},
        [COLUMN_TYPE] = {"Type", GRID_LEFT, ALL_ROWS, NULL},
        [COLUMN_SLOT] = {"Slot", GRID_RIGHT, ALL_ROWS, NULL},
        [COLUMN_LINE] = {"Line", GRID_RIGHT, ALL_ROWS, NULL},
    };
    grid_write(report, &(Grid){COLUMNS, G_N_ELEMENTS(COLUMNS), (int)table->declarations->len,
                               append_cell, (void *)table, NULL});
}

/* NULL, which leaves its key out, for a negative one. */
static json_t *json_index(int index)
{
    return index >= 0 ? json_integer(index) : NULL;
}

static void append_scope(GString *text, int index, void *data)
{
    const SymbolTable *table = data;
    const Scope *scope = scope_at(table, index);
    const char *kind = scope->depth == 0 ? "program" : scope->depth == 1 ? "function" : "block";
    append_json(text, json_pack("{ss ss* so* si si}", "kind", kind, "name",
                                table->syntax->nodes[scope->node].text, "parent",
                                json_index(scope->parent), "node", scope->node, "line",
                                line_of(table, scope->node)));
}

static json_t *json_parameters(const SymbolTable *table, const Declaration *function)
{
    if (function->kind != DECLARED_FUNCTION)
        return NULL;
    json_t *types = json_array();
    for (int i = 1; i <= function->parameter_count; i++)
        json_array_append_new(
            types, json_string(type_name(table->syntax->nodes[function->node + i].type)));
    return types;
}

static void append_symbol(GString *text, int index, void *data)
{
    const SymbolTable *table = data;
    const Declaration *symbol = symbol_table_at(table, index);
    append_json(text,
                json_pack("{ss ss ss so* si so* so* si si}", "name", symbol->name, "kind",
                          declaration_kind_key(symbol->kind), "type", type_name(symbol->type),
                          "parameters", json_parameters(table, symbol), "scope", symbol->scope,
                          "slot", json_index(symbol->slot), "hides", json_index(symbol->hides),
                          "node", symbol->node, "line", line_of(table, symbol->node)));
}

typedef struct {
    const SymbolTable *table;
    AbstractId node; /* the latest that was written */
} Expressions;

static void append_expression(GString *text, G_GNUC_UNUSED int index, void *data)
{
    Expressions *list = data;
    const SymbolTable *table = list->table;
    do
        list->node++;
    while (table->types[list->node] == TYPE_VOID);
    append_json(text, json_pack("{si ss ss so* si}", "node", list->node, "label",
                                syntax_shape(table->syntax, list->node)->label, "type",
                                type_name(table->types[list->node]), "symbol",
                                json_index(table->named[list->node]), "line",
                                line_of(table, list->node)));
}

void print_symbols_json(Printer *printer, const SymbolTable *table)
{
    int typed = 0;
    for (AbstractId node = 0; node < table->syntax->tree->count; node++)
        typed += table->types[node] != TYPE_VOID;
    print_json_list(printer, "scopes", (int)table->scopes->len, append_scope, (void *)table);
    printer_line(printer, ",");
    print_json_list(printer, "symbols", (int)table->declarations->len, append_symbol,
                    (void *)table);
    printer_line(printer, ",");
    print_json_list(printer, "expressions", typed, append_expression, &(Expressions){table, 0});
    printer_line(printer, ",");
}
