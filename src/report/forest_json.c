#include "report/forest.h"
#include "report/json.h"
#include "trace/trees.h"

/* Past this, a reader of JSON may round a number. */
static const uint64_t LARGEST_EXACT = (uint64_t)1 << 53;

typedef struct {
    const Trace *trace;
    const GPtrArray *openings;
} Listing;

void append_graph_step_json(GString *text, const Trace *trace, StepId id)
{
    const Step *step = &trace->steps[id];
    const GraphStep *on_graph = &trace->graph->steps[id];
    append_member(text, ", \"from\": ", on_graph->from);
    if (step->action == ACTION_REDUCE)
        append_ids(text, ", \"path\": [", gss_path(trace, id),
                   trace->grammar->rules[step->rule].length);
    if (on_graph->link != NO_LINK) {
        append_numbered(text, ", \"top\": ", step->top);
        append_numbered(text, ", \"link\": ", on_graph->link);
    }
    append_member(text, ", \"forest_node\": ", step->node);
}

static void append_forest_node(GString *text, int index, void *data)
{
    const Listing *listing = data;
    const PackedForest *forest = listing->trace->packed;
    const PackedNode *node = &forest->nodes[index];
    append_piece(text, listing->openings->pdata[node->symbol]);
    append_member(text, ", \"first\": ", node->first);
    append_member(text, ", \"end\": ", node->end);
    append_text(text, ", \"readings\": [");
    for (ReadingId id = node->readings; id != NO_READING; id = forest->readings[id].next) {
        const Reading *reading = &forest->readings[id];
        if (id != node->readings)
            append_text(text, ", ");
        append_ids(text, "{\"children\": [", reading_children(forest, id), reading->child_count);
        append_member(text, ", \"rule\": ", reading->rule);
        if (reading->died != NEVER)
            append_text(text, ", \"dropped\": true");
        append_text(text, "}");
    }
    append_text(text, "]}");
}

static void append_link(GString *text, int index, void *data)
{
    const Link *link = &((const Listing *)data)->trace->graph->links[index];
    append_member(text, "{\"above\": ", link->above);
    append_member(text, ", \"below\": ", link->below);
    append_text(text, "}");
}

void print_forest_json(Printer *printer, const Trace *trace, bool with_steps)
{
    if (!trace->trees)
        return;
    const char *quote = trees_count_value(trace->trees) > LARGEST_EXACT ? "\"" : "";
    printer_line(printer, " \"trees\": %s%s%s,", quote, trace->trees, quote);
    if (trace_tree(trace)->nth > 0)
        printer_line(printer, " \"nth\": %" G_GUINT64_FORMAT ",", trace_tree(trace)->nth);
    if (!trace->graph || !with_steps)
        return;
    g_autoptr(GPtrArray) openings = json_symbol_openings(trace->grammar);
    Listing listing = {trace, openings};
    printer_line(printer, " \"shares_nodes\": %s,", trace->graph->shares_nodes ? "true" : "false");
    print_json_list(printer, "links", trace->graph->link_count, append_link, &listing);
    printer_line(printer, ",");
    print_json_list(printer, "forest", trace->packed->node_count, append_forest_node, &listing);
    printer_line(printer, ",");
    if (trace->packed->root != NO_NODE)
        printer_line(printer, " \"forest_root\": %d,", trace->packed->root);
}
