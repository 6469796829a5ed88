#include "report/json.h"

static int append_dumped(const char *piece, size_t size, void *text)
{
    append_bytes(text, piece, size);
    return 0;
}

void append_json(GString *text, json_t *value)
{
    json_dump_callback(value, append_dumped, text, JSON_ENCODE_ANY);
    json_decref(value);
}

static void append_escaped(GString *text, char byte)
{
    static const char LETTERS[] = {['"'] = '"',  ['\\'] = '\\', ['\b'] = 'b', ['\f'] = 'f',
                                   ['\n'] = 'n', ['\r'] = 'r',  ['\t'] = 't'};
    if (LETTERS[(int)byte])
        append_bytes(text, (char[]){'\\', LETTERS[(int)byte]}, 2);
    else
        g_string_append_printf(text, "\\u%04X", byte);
}

void append_json_string(GString *text, const char *string, size_t length)
{
    append_text(text, "\"");
    for (const char *at = string, *end = string + length; at < end; at++) {
        const char *plain = at;
        while (at < end && (signed char)*at >= ' ' && *at != '"' && *at != '\\')
            at++;
        append_bytes(text, plain, (size_t)(at - plain));
        if (at == end)
            break;
        if ((unsigned char)*at >= 0x80) {
            bool is_valid = g_unichar_validate(g_utf8_get_char_validated(at, end - at));
            const char *character = is_valid ? at : "\uFFFD";
            append_bytes(text, character, (size_t)(g_utf8_next_char(character) - character));
            at = is_valid ? g_utf8_next_char(at) - 1 : at;
        } else {
            append_escaped(text, *at);
        }
    }
    append_text(text, "\"");
}

void print_json_member(Printer *printer, const char *key, json_t *value)
{
    g_string_append_printf(printer->text, " \"%s\": ", key);
    append_json(printer->text, value);
    printer_line(printer, ",");
}

void print_json_list(Printer *printer, const char *key, int count, AppendElement append_element,
                     void *data)
{
    g_string_append_printf(printer->text, " \"%s\": [", key);
    for (int i = 0; i < count; i++) {
        if (i == 0)
            append_text(printer->text, "\n  ");
        else
            append_text(printer->text, ",\n  ");
        append_element(printer->text, i, data);
        printer_pause(printer);
    }
    g_string_append_c(printer->text, ']');
}

const char *settlement_key(Settlement settlement)
{
    static const char *const KEYS[] = {
        [SETTLED_PRECEDENCE] = "precedence", [SETTLED_LEFT] = "left",
        [SETTLED_RIGHT] = "right",           [SETTLED_NONASSOC] = "nonassoc",
        [SETTLED_BY_DEFAULT] = "conflict",
    };
    return KEYS[settlement];
}

json_t *json_symbols(const Grammar *grammar, const SymbolId *symbols, int count)
{
    json_t *names = json_array();
    for (int i = 0; i < count; i++)
        json_array_append_new(names, json_string(grammar->symbols[symbols[i]].name));
    return names;
}

json_t *json_terminals(const Grammar *grammar, const BitWord *set)
{
    json_t *names = json_array();
    for (int i = 0; i < grammar->terminal_column_count; i++) {
        if (bitset_has(set, grammar->columns[i]))
            json_array_append_new(names, json_string(grammar->symbols[grammar->columns[i]].name));
    }
    return names;
}

static json_t *json_action(Action action)
{
    json_t *object = json_pack("{ss}", "action", action_key(action.kind));
    if (action.kind == ACTION_REDUCE || action.kind == ACTION_PREDICT)
        json_object_set_new(object, "rule", json_integer(action.target));
    else if ((action.kind == ACTION_SHIFT || action.kind == ACTION_GOTO) &&
             action.target != NO_STATE)
        json_object_set_new(object, "state", json_integer(action.target));
    return object;
}

json_t *json_cell(Cell cell)
{
    json_t *object = json_action(cell.action);
    if (cell.settlement == SETTLED_NOTHING)
        return object;
    json_t *rivals = json_array();
    for (int i = 0; i < cell.rival_count; i++)
        json_array_append_new(rivals, json_action(cell.rivals[i]));
    json_object_set_new(object, "settled", json_string(settlement_key(cell.settlement)));
    json_object_set_new(object, "rivals", rivals);
    return object;
}

json_t *json_row(const Analysis *analysis, int row)
{
    return analysis->automaton
               ? json_pack("{si}", "state", row)
               : json_pack("{ss}", "nonterminal", analysis->grammar->symbols[row].name);
}

static void append_rule(GString *text, int index, void *data)
{
    const Grammar *grammar = data;
    const Rule *rule = &grammar->rules[index];
    append_json(text, json_pack("{ss so so*}", "lhs", grammar->symbols[rule->lhs].name, "rhs",
                                json_symbols(grammar, rule->rhs, rule->length), "useless",
                                rule->useless ? json_true() : NULL));
}

void print_json_grammar(Printer *printer, const Grammar *grammar)
{
    print_json_list(printer, "grammar", grammar->rule_count, append_rule, (void *)grammar);
}

void write_json_rows(FILE *stream, const Analysis *analysis, const char *key,
                     AppendElement append_row)
{
    g_auto(Printer) printer = printer_start(stream);
    printer_line(&printer, "{\"algorithm\": \"%s\",", method_key(analysis->method));
    print_json_grammar(&printer, analysis->grammar);
    printer_line(&printer, ",");
    print_json_list(&printer, key, analysis_row_count(analysis), append_row, (void *)analysis);
    printer_line(&printer, "}");
}

static void free_piece(gpointer piece)
{
    g_string_free(piece, TRUE);
}

GPtrArray *json_symbol_openings(const Grammar *grammar)
{
    GPtrArray *openings = g_ptr_array_new_with_free_func(free_piece);
    for (SymbolId symbol = 0; symbol < grammar->symbol_count; symbol++) {
        g_ptr_array_add(openings, piece_new());
        append_string_member(openings->pdata[symbol],
                             "{\"symbol\": ", grammar->symbols[symbol].name);
    }
    return openings;
}
