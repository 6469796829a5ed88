/* The parse tree as an outline, as `forest` code and as DOT. */
#include "report/escape.h"
#include "report/printer.h"
#include "report/report.h"
#include "report/trace_json.h"

/* Indenting further would make the report grow with the square of the depth. */
enum { DEEPEST_INDENT = 40 };

/* A node met on the way down. The ε under an empty rule is NO_NODE. */
typedef struct {
    NodeId node;
    NodeId parent;
    int depth;
    bool last; /* among its siblings */
} Visit;

typedef struct {
    const Trace *trace;
    GArray *pending; /* of Visit, the next on top */
    GString *label;  /* of the visit in hand */
} Walk;

/* A bottom-up parse that failed leaves a tree for each entry of its stack. */
static Walk walk_start(const Trace *trace)
{
    Walk walk = {trace, g_array_new(FALSE, FALSE, sizeof(Visit)), g_string_new(NULL)};
    Visit root = {trace->root, NO_NODE, 0, true};
    if (trace->root != NO_NODE) {
        g_array_append_val(walk.pending, root);
        return walk;
    }
    for (EntryId id = trace_top_before(trace, trace->step_count); trace->entries[id].depth > 0;
         id = trace->entries[id].below) {
        root.node = trace->entries[id].node;
        g_array_append_val(walk.pending, root);
    }
    return walk;
}

static void walk_finish(Walk *walk)
{
    g_array_unref(walk->pending);
    g_string_free(walk->label, TRUE);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Walk, walk_finish)

static void label_node(Walk *walk, const Node *node)
{
    const Trace *trace = walk->trace;
    g_string_assign(walk->label, grammar_label(trace->grammar, node->symbol));
    if (node->token == NO_TOKEN)
        return;
    g_autofree char *text = tokens_label(trace->tokens, trace->grammar, node->token);
    if (!g_str_equal(text, walk->label->str))
        g_string_append(g_string_append(walk->label, ": "), text);
}

static bool walk_next(Walk *walk, Visit *visit)
{
    if (walk->pending->len == 0)
        return false;
    *visit = g_array_index(walk->pending, Visit, walk->pending->len - 1);
    g_array_set_size(walk->pending, walk->pending->len - 1);
    if (visit->node == NO_NODE) {
        g_string_assign(walk->label, "ε");
        return true;
    }

    const Node *node = &walk->trace->nodes[visit->node];
    label_node(walk, node);
    Visit child = {NO_NODE, visit->node, visit->depth + 1, true};
    if (node->rule != NO_RULE && node->child_count == 0)
        g_array_append_val(walk->pending, child);
    for (int i = node->child_count - 1; i >= 0; i--) {
        child.node = trace_children(walk->trace, visit->node)[i];
        g_array_append_val(walk->pending, child);
        child.last = false;
    }
    return true;
}

static int walk_next_depth(const Walk *walk)
{
    guint count = walk->pending->len;
    return count > 0 ? g_array_index(walk->pending, Visit, count - 1).depth : 0;
}

static void write_outline(Printer *printer, Walk *walk, const char *margin)
{
    g_autoptr(GString) indent = g_string_new(margin);
    gsize indent_lengths[DEEPEST_INDENT + 2] = {indent->len, indent->len}; /* by depth */
    for (Visit visit; walk_next(walk, &visit);) {
        g_string_truncate(indent, indent_lengths[MIN(visit.depth, DEEPEST_INDENT + 1)]);
        g_string_append_len(printer->text, indent->str, (gssize)indent->len);
        if (visit.depth > DEEPEST_INDENT) {
            g_string_append_c(printer->text, '[');
            append_number(printer->text, visit.depth);
            g_string_append(printer->text, "] ");
        } else if (visit.depth > 0) {
            g_string_append(printer->text, visit.last ? "└─ " : "├─ ");
            g_string_append(indent, visit.last ? "   " : "│  ");
            indent_lengths[visit.depth + 1] = indent->len;
        }
        g_string_append(printer->text, walk->label->str);
        printer_end_line(printer);
    }
}

static bool is_terminal(const Trace *trace, Visit visit)
{
    return visit.node != NO_NODE &&
           grammar_is_terminal(trace->grammar, trace->nodes[visit.node].symbol);
}

/* A forest environment takes one tree, so any other number hang from an unseen root. */
static void write_forest(Printer *printer, Walk *walk)
{
    bool one_tree = walk->pending->len == 1;
    printer_line(printer, "\\begin{forest}%s", one_tree ? "" : "\n[,phantom");
    for (Visit visit; walk_next(walk, &visit);) {
        for (int i = 0; i < MIN(visit.depth, DEEPEST_INDENT); i++)
            g_string_append(printer->text, "  ");
        g_string_append(printer->text, "[{");
        escape_tex(printer->text, walk->label->str);
        g_string_append(printer->text, is_terminal(walk->trace, visit) ? "}, tier=input" : "}");
        for (int depth = visit.depth; depth >= walk_next_depth(walk); depth--)
            g_string_append_c(printer->text, ']');
        printer_end_line(printer);
    }
    printer_line(printer, "%s\\end{forest}", one_tree ? "" : "]\n");
}

static void append_dot_name(GString *text, NodeId node, NodeId parent)
{
    g_string_append_c(text, node == NO_NODE ? 'e' : 'n');
    append_number(text, node == NO_NODE ? parent : node);
}

static void write_dot(Printer *printer, Walk *walk)
{
    GString *out = printer->text;
    g_autoptr(GString) leaves = g_string_new(NULL);
    printer_line(printer, "digraph tree {\n  ordering=out;\n  node [shape=plaintext];\n"
                          "  edge [arrowhead=none];");
    for (Visit visit; walk_next(walk, &visit);) {
        append_dot_name(g_string_append(out, "  "), visit.node, visit.parent);
        escape_dot(g_string_append(out, " [label=\""), walk->label->str);
        g_string_append(out, "\"];");
        if (visit.parent != NO_NODE) {
            append_dot_name(g_string_append_c(out, ' '), visit.parent, NO_NODE);
            append_dot_name(g_string_append(out, " -> "), visit.node, visit.parent);
            g_string_append_c(out, ';');
        }
        printer_end_line(printer);
        if (is_terminal(walk->trace, visit))
            append_dot_name(g_string_append(leaves, "; "), visit.node, visit.parent);
    }
    printer_line(printer, "  {rank=sink%s}\n}", leaves->str);
}

void report_tree(Report report, const Trace *trace)
{
    if (report.format == REPORT_JSON) {
        write_trace_json(report.stream, trace, false);
        return;
    }
    g_auto(Printer) printer = printer_start(report.stream);
    g_auto(Walk) walk = walk_start(trace_tree(trace));
    if (report.format == REPORT_TEX)
        write_forest(&printer, &walk);
    else if (report.format == REPORT_DOT)
        write_dot(&printer, &walk);
    else /* No text can end a Markdown code block that is made by indenting. */
        write_outline(&printer, &walk, report.format == REPORT_MD ? "    " : "");
}
