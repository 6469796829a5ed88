#include "report/values.h"

#include "base/limits.h"
#include "report/json.h"

/* A node's term holds those of all the nodes below it, so they cannot all be written in full. */
enum { NODE_TEXT_BYTES = 100, NAME_BYTES = 1000 };

static void append_string(GString *text, const char *string, gsize most_bytes)
{
    gsize length = strnlen(string, most_bytes);
    while (continues_character(string[length]) && length > 0)
        length--;
    append_json_string(text, string, length);
    if (string[length])
        append_text(g_string_truncate(text, text->len - 1), "…\"");
}

static void append_term(GString *text, Value value, gsize most_bytes)
{
    g_autofree char *written = value_text(value, most_bytes);
    append_string_member(text, "{\"term\": ", written);
    g_string_append_c(text, '}');
}

static void append_simple(GString *text, Value value, gsize most_bytes)
{
    if (sort_is_integer(value.sort) && value.sort > SORT_CHAR &&
        (uint64_t)value.integer <= G_MAXINT)
        append_number(text, (int)value.integer);
    else if (value.sort == SORT_CHAR)
        g_string_append_printf(text, "%d", (int)value.integer);
    else if (sort_is_number(value.sort))
        value_append(text, value, most_bytes);
    else if (value.sort == SORT_STRING)
        append_string(text, value.text, most_bytes);
    else if (value.sort == SORT_TOKEN || !value_is_known(value))
        append_text(text, "null");
    else
        append_term(text, value, most_bytes);
}

static void append_value(GString *text, Value value, gsize most_bytes)
{
    if (value.sort != SORT_RECORD) {
        append_simple(text, value, most_bytes);
        return;
    }
    for (int i = 0; i < value.term->count; i++) {
        append_text(text, i == 0 ? "{" : ", ");
        append_string(text, value.term->arguments[i].label, NAME_BYTES);
        append_text(text, ": ");
        append_simple(text, value.term->arguments[i].value, most_bytes);
    }
    g_string_append_c(text, '}');
}

void append_node_values_json(GString *text, const Translation *translation, NodeId node)
{
    if (translation->inherited && translation->inherited[node].sort != SORT_NONE) {
        append_text(text, ", \"inherited\": ");
        append_value(text, translation->inherited[node], NODE_TEXT_BYTES);
    }
    if (translation->values[node].sort != SORT_NONE) {
        append_text(text, ", \"value\": ");
        append_value(text, value_unwrap(translation->values[node]), NODE_TEXT_BYTES);
    }
}

static void print_variables(Printer *printer, const GArray *variables)
{
    for (guint i = 0; i < variables->len; i++) {
        const Holding *holding = &g_array_index(variables, Holding, i);
        append_text(printer->text, i == 0 ? " \"variables\": {" : "  ");
        append_string(printer->text, holding->name, G_MAXSIZE);
        append_text(printer->text, ": ");
        append_value(printer->text, holding->value, NAME_BYTES);
        printer_line(printer, i + 1 < variables->len ? "," : "},");
    }
}

void print_translation_json(Printer *printer, const Translation *translation)
{
    const Fault *fault = &translation->fault;
    append_text(printer->text, " \"value\": ");
    append_value(printer->text, value_unwrap(translation->value), LIMIT_VALUE_TEXT_BYTES);
    printer_line(printer, ",");
    if (translation->output->len > 0) {
        append_text(printer->text, " \"output\": ");
        append_string(printer->text, translation->output->str, G_MAXSIZE);
        printer_line(printer, ", \"output_known\": %s,",
                     translation->output_has_gaps ? "false" : "true");
    }
    print_variables(printer, translation->variables);
    if (fault->kind == FAULT_NONE)
        return;
    g_autofree char *message = fault_message(fault);
    append_text(printer->text, " \"fault\": ");
    append_json(printer->text, json_pack("{ss ss si si}", "kind", fault_key(fault->kind), "message",
                                         message, "node", fault->node, "token", fault->first));
    printer_line(printer, ",");
}

/* Control characters, which could steer a terminal, are written as C would. */
static void print_output(Printer *printer, const GString *output)
{
    printer_line(printer, "Output:");
    g_autofree char *valid = g_utf8_make_valid(output->str, (gssize)output->len);
    for (const char *at = valid; *at; at += *at == '\n') {
        append_text(printer->text, *at == '\n' ? "" : "  ");
        for (; *at && *at != '\n'; at++) {
            if (g_ascii_iscntrl(*at) && *at != '\t')
                g_string_append_printf(printer->text, "\\%03o", *at);
            else
                g_string_append_c(printer->text, *at);
        }
        printer_end_line(printer);
    }
}

void write_translation_text(FILE *stream, const Translation *translation)
{
    g_auto(Printer) printer = printer_start(stream);
    Value value = value_unwrap(translation->value);
    bool has_value = value_is_known(value) && value.sort != SORT_TOKEN;
    bool has_output = translation->output->str[strspn(translation->output->str, "?")];
    if (has_value || has_output || translation->variables->len > 0)
        printer_end_line(&printer);
    if (has_output)
        print_output(&printer, translation->output);
    for (guint i = 0; i < translation->variables->len; i++) {
        const Holding *holding = &g_array_index(translation->variables, Holding, i);
        g_autofree char *text = value_text(holding->value, NAME_BYTES);
        printer_line(&printer, "%s  %s = %s", i == 0 ? "Variables:\n" : "", holding->name, text);
    }
    if (has_value) {
        g_autofree char *text = value_text(value, LIMIT_VALUE_TEXT_BYTES);
        printer_line(&printer, "Value: %s", text);
    }
}
