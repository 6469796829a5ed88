/* Parse trees and abstract trees as outlines, as `forest` code and as DOT. */
#include "report/escape.h"
#include "report/forest.h"
#include "report/report.h"
#include "report/trace_json.h"
#include "report/tree_data.h"
#include "trace/trees.h"

static void write_outline(Printer *printer, Walk *walk, const char *margin)
{
    g_autoptr(GString) indent = g_string_new(margin);
    gsize indent_lengths[DEEPEST_INDENT + 2] = {indent->len, indent->len}; /* by depth */
    for (Visit visit; walk_next(walk, &visit);) {
        append_until(indent, indent->str + indent_lengths[MIN(visit.depth, DEEPEST_INDENT + 1)]);
        append_bytes(printer->text, indent->str, indent->len);
        if (visit.depth > DEEPEST_INDENT) {
            append_numbered(printer->text, "[", visit.depth);
            append_text(printer->text, "] ");
        } else if (visit.depth > 0) {
            append_text(printer->text, visit.last ? "└─ " : "├─ ");
            append_text(indent, visit.last ? "   " : "│  ");
            indent_lengths[visit.depth + 1] = indent->len;
        }
        append_text(printer->text, walk_label(walk, visit));
        printer_end_line(printer);
    }
}

/* A forest environment takes one tree, so any other number hang from an unseen root. */
static void write_forest(Printer *printer, Walk *walk)
{
    bool one_tree = walk->root_count == 1;
    printer_line(printer, "\\begin{forest}%s", one_tree ? "" : "\n[,phantom");
    for (Visit visit; walk_next(walk, &visit);) {
        append_indent(printer->text, visit.depth);
        append_text(printer->text, "[{");
        escape_tex(printer->text, walk_label(walk, visit));
        append_text(printer->text, visit.is_input ? "}, tier=input" : "}");
        for (int depth = visit.depth; depth >= walk_next_depth(walk); depth--)
            g_string_append_c(printer->text, ']');
        printer_end_line(printer);
    }
    printer_line(printer, "%s\\end{forest}", one_tree ? "" : "]\n");
}

static inline void append_dot_name(GString *text, const char *gap, NodeId node, NodeId parent)
{
    append_text(text, gap);
    if (node == NO_NODE)
        append_numbered(text, "e", parent);
    else
        append_numbered(text, "n", node);
}

static void write_dot(Printer *printer, Walk *walk)
{
    GString *out = printer->text;
    g_autoptr(GString) leaves = g_string_new(NULL);
    printer_line(printer, "digraph tree {\n  ordering=out;\n  node [shape=plaintext];\n"
                          "  edge [arrowhead=none];");
    for (Visit visit; walk_next(walk, &visit);) {
        append_dot_name(out, "  ", visit.node, visit.parent);
        append_text(out, " [label=\"");
        escape_dot(out, walk_label(walk, visit));
        append_text(out, "\"];");
        if (visit.parent != NO_NODE) {
            append_dot_name(out, " ", visit.parent, NO_NODE);
            append_dot_name(out, " -> ", visit.node, visit.parent);
            g_string_append_c(out, ';');
        }
        printer_end_line(printer);
        if (visit.is_input)
            append_dot_name(leaves, "; ", visit.node, visit.parent);
    }
    if (leaves->len > 0)
        printer_line(printer, "  {rank=sink%s}", leaves->str);
    printer_line(printer, "}");
}

static void write_tree(Report report, Walk *walk)
{
    g_auto(Printer) printer = printer_start(report.stream);
    if (report.format == REPORT_JSON)
        write_abstract_json(&printer, walk->tree);
    else if (report.format == REPORT_XML)
        write_tree_xml(&printer, walk);
    else if (report.format == REPORT_TEX)
        write_forest(&printer, walk);
    else if (report.format == REPORT_DOT)
        write_dot(&printer, walk);
    else /* No text can end a Markdown code block that is made by indenting. */
        write_outline(&printer, walk, report.format == REPORT_MD ? "    " : "");
}

void report_tree(Report report, const Trace *trace)
{
    if (report.format == REPORT_JSON) {
        write_trace_json(report.stream, trace, report.translation, false);
        return;
    }
    g_auto(Walk) walk = walk_parse_tree(trace_tree(trace));
    write_tree(report, &walk);
    if (report.format == REPORT_TEXT && trace->trees && trees_count_value(trace->trees) > 1) {
        g_auto(Printer) printer = printer_start(report.stream);
        g_string_append_printf(printer.text, "\nNumber %" G_GUINT64_FORMAT " of ",
                               trace_tree(trace)->nth);
        append_tree_count(printer.text, trace->trees);
        printer_end_line(&printer);
    }
}

void report_abstract_tree(Report report, const AbstractTree *tree)
{
    g_auto(Walk) walk = walk_abstract_tree(tree);
    write_tree(report, &walk);
}
