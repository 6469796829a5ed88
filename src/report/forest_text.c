/* A packed forest in words and as DOT. */
#include "report/escape.h"
#include "report/forest.h"
#include "trace/trees.h"

void append_tree_count(GString *text, const char *count)
{
    append_text(text, g_ascii_isdigit(count[0]) ? count : "infinitely many");
    append_text(text, g_str_equal(count, "1") ? " tree" : " trees");
}

void append_events(GString *text, const Trace *trace, const Lives *lives, StepId step)
{
    Events events = lives_events(lives, trace, step);
    if (trace->steps[step].action == ACTION_PREFER)
        append_text(text, "  (by %dprec)");
    if (events.split == step) {
        append_text(text, "  (splits)");
    } else if (events.split != NO_STEP) {
        append_text(text, "  (split at step ");
        append_number(text, events.split + 1);
        g_string_append_c(text, ')');
    }
    if (events.merges)
        append_text(text, "  (merges)");
    if (events.packs)
        append_text(text, "  (ambiguous)");
}

static void print_node(Printer *printer, const Trace *trace, NodeId id, bool is_ambiguous)
{
    const PackedNode *node = &trace->packed->nodes[id];
    if (node->symbol == NO_SYMBOL) {
        printer_line(printer, "  n%d [shape=point];", id);
        return;
    }
    g_autoptr(GString) label = g_string_new(NULL);
    const char *name = grammar_label(trace->grammar, node->symbol);
    escape_dot(label, name);
    if (node->readings == NO_READING) {
        g_autofree char *text = tokens_label(trace->tokens, trace->grammar, node->first);
        if (!g_str_equal(text, name))
            escape_dot(g_string_append(label, ": "), text);
        printer_line(printer, "  n%d [label=\"%s\", shape=box];", id, label->str);
        return;
    }
    printer_line(printer, "  n%d [label=\"%s %d–%d\"%s];", id, label->str, node->first, node->end,
                 is_ambiguous ? ", peripheries=2" : "");
}

/* The readings of an ambiguous node are points between it and their children. */
static void print_readings(Printer *printer, const PackedForest *forest, NodeId id,
                           bool is_ambiguous)
{
    for (ReadingId reading = forest->nodes[id].readings; reading != NO_READING;
         reading = forest->readings[reading].next) {
        if (forest->readings[reading].died != NEVER)
            continue;
        char kind = is_ambiguous ? 'r' : 'n';
        int number = is_ambiguous ? reading : id;
        if (is_ambiguous)
            printer_line(printer, "  r%d [shape=point]; n%d -> r%d;", reading, id, reading);
        if (forest->readings[reading].child_count == 0)
            printer_line(printer, "  e%d [label=\"ε\", shape=plaintext]; %c%d -> e%d;", reading,
                         kind, number, reading);
        for (int i = 0; i < forest->readings[reading].child_count; i++)
            printer_line(printer, "  %c%d -> n%d;", kind, number,
                         reading_children(forest, reading)[i]);
    }
}

void write_forest_dot(FILE *stream, const Trace *trace)
{
    const PackedForest *forest = trace->packed;
    g_auto(Printer) printer = printer_start(stream);
    g_autoptr(GArray) order = packed_postorder(forest, &forest->root, 1, NULL);
    g_autoptr(GString) row = g_string_new(NULL);
    printer_line(&printer, "digraph forest {\n  ordering=out;\n  edge [arrowhead=none];");
    for (guint i = 0; i < order->len; i++) {
        NodeId id = g_array_index(order, NodeId, i);
        int readings = packed_reading_count(forest, id, NEVER - 1);
        print_node(&printer, trace, id, readings > 1);
        print_readings(&printer, forest, id, readings > 1);
        if (readings == 0)
            g_string_append_printf(row, "; n%d", id);
    }
    if (row->len > 0)
        printer_line(&printer, "  {rank=sink%s}", row->str);
    printer_line(&printer, "}");
}
