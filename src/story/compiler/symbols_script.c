#include "story/compiler/symbols_script.h"

static TableRowId add_row(SymbolsScript *script, TableRowId above, const CheckEvent *event)
{
    TableRow row = {above, above == NO_TABLE_ROW ? 0 : symbols_row(script, above)->index + 1,
                    event->scope, event->declaration};
    g_array_append_val(script->rows, row);
    return (TableRowId)script->rows->len - 1;
}

static DeclarationId find_named(const SymbolsScript *script, TableRowId row, AbstractId node)
{
    const SyntaxNode *named = &script->syntax->nodes[node];
    for (; row != NO_TABLE_ROW && named->text && named->kind != SYNTAX_STRING;
         row = symbols_row(script, row)->above) {
        DeclarationId id = symbols_row(script, row)->declaration;
        if (id != NO_DECLARATION &&
            g_str_equal(symbol_table_at(script->table, id)->name, named->text))
            return id;
    }
    return NO_DECLARATION;
}

void symbols_script_init(SymbolsScript *script, const Compilation *compilation)
{
    const Syntax *syntax = compilation->syntax;
    *script = (SymbolsScript){compilation,
                              compilation->symbols,
                              syntax,
                              g_array_new(FALSE, FALSE, sizeof(TableRow)),
                              g_array_new(FALSE, FALSE, sizeof(CheckTurn)),
                              g_new(int, (gsize)syntax->tree->count)};
    for (AbstractId id = 0; id < syntax->tree->count; id++)
        script->typed_at[id] = NEVER;
    TableRowId last = NO_TABLE_ROW;
    for (guint i = 0; i < script->table->events->len; i++) {
        CheckEvent event = g_array_index(script->table->events, CheckEvent, i);
        if (event.kind == CHECKED_OPEN || event.kind == CHECKED_DECLARE)
            last = add_row(script, last, &event);
        if (event.kind == CHECKED_ERROR && event.node != NO_ABSTRACT)
            event.declaration = find_named(script, last, event.node);
        if (event.kind != CHECKED_TYPE || syntax->nodes[event.node].kind != SYNTAX_NAME)
            g_array_append_vals(script->turns, &(CheckTurn){event, last}, 1);
        if (event.kind == CHECKED_TYPE)
            script->typed_at[event.node] = (int)script->turns->len;
        while (event.kind == CHECKED_CLOSE && last != NO_TABLE_ROW &&
               symbols_row(script, last)->scope == event.scope)
            last = symbols_row(script, last)->above;
    }
}

void symbols_script_finish(SymbolsScript *script)
{
    g_array_unref(script->rows);
    g_array_unref(script->turns);
    g_free(script->typed_at);
}
