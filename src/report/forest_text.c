/* A packed forest in words and as DOT. */
#include "report/escape.h"
#include "report/forest.h"
#include "report/wording.h"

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
        append_numbered(text, "  (split at step ", events.split + 1);
        g_string_append_c(text, ')');
    }
    if (events.merges)
        append_text(text, "  (merges)");
    if (events.packs)
        append_text(text, "  (ambiguous)");
}

/* `label` is working space. */
static void append_node(GString *out, const Trace *trace, NodeId id, int readings, GString *label)
{
    const PackedNode *node = &trace->packed->nodes[id];
    append_numbered(out, "  n", id);
    if (node->symbol == NO_SYMBOL) {
        append_text(out, " [shape=point];\n");
        return;
    }
    append_text(out, " [label=\"");
    if (node->readings == NO_READING) {
        append_leaf_label(emptied(label), trace->tokens, trace->grammar, node->first);
        escape_dot(out, label->str);
        append_text(out, "\", shape=box];\n");
        return;
    }
    escape_dot(out, grammar_label(trace->grammar, node->symbol));
    append_numbered(out, " ", node->first);
    append_numbered(out, "–", node->end);
    append_text(out, readings > 1 ? "\", peripheries=2];\n" : "\"];\n");
}

static inline void append_edge(GString *out, const char *from, int tail, const char *to, int head)
{
    append_numbered(out, from, tail);
    append_numbered(out, to, head);
    append_text(out, ";\n");
}

/* The readings of an ambiguous node are points between it and their children. */
static void append_readings(GString *out, const PackedForest *forest, NodeId id, bool is_ambiguous)
{
    for (ReadingId reading = forest->nodes[id].readings; reading != NO_READING;
         reading = forest->readings[reading].next) {
        if (forest->readings[reading].died != NEVER)
            continue;
        int parent = is_ambiguous ? reading : id;
        if (is_ambiguous) {
            append_numbered(out, "  r", reading);
            append_edge(out, " [shape=point]; n", id, " -> r", reading);
        }
        if (forest->readings[reading].child_count == 0) {
            append_numbered(out, "  e", reading);
            append_text(out, " [label=\"ε\", shape=plaintext];");
            append_edge(out, is_ambiguous ? " r" : " n", parent, " -> e", reading);
        }
        for (int i = 0; i < forest->readings[reading].child_count; i++)
            append_edge(out, is_ambiguous ? "  r" : "  n", parent, " -> n",
                        reading_children(forest, reading)[i]);
    }
}

void write_forest_dot(FILE *stream, const Trace *trace)
{
    const PackedForest *forest = trace->packed;
    g_auto(Printer) printer = printer_start(stream);
    g_autoptr(GArray) order = packed_postorder(forest, &forest->root, 1, NULL);
    g_autoptr(GString) row = g_string_new(NULL);
    g_autoptr(GString) label = g_string_new(NULL);
    printer_line(&printer, "digraph forest {\n  ordering=out;\n  edge [arrowhead=none];");
    for (guint i = 0; i < order->len; i++) {
        NodeId id = g_array_index(order, NodeId, i);
        int readings = packed_reading_count(forest, id, NEVER - 1);
        append_node(printer.text, trace, id, readings, label);
        append_readings(printer.text, forest, id, readings > 1);
        printer_pause(&printer);
        if (readings == 0)
            append_numbered(row, "; n", id);
    }
    if (row->len > 0)
        printer_line(&printer, "  {rank=sink%s}", row->str);
    printer_line(&printer, "}");
}
