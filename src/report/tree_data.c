#include "report/tree_data.h"

#include "report/escape.h"
#include "report/json.h"

enum { MILESTONE_BYTES = 16 };

/* Finds positions in any order, however long the lines are. */
typedef struct {
    const Source *source;
    Position *milestones;
} Locator;

static Locator locator_start(const Source *source)
{
    uint32_t count = source->length / MILESTONE_BYTES + 1;
    Locator locator = {source, g_new(Position, count)};
    locator.milestones[0] = (Position){1, 1};
    for (uint32_t i = 1; i < count; i++)
        locator.milestones[i] = source_advance(source, locator.milestones[i - 1],
                                               (i - 1) * MILESTONE_BYTES, i * MILESTONE_BYTES);
    return locator;
}

static void locator_finish(Locator *locator)
{
    g_free(locator->milestones);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Locator, locator_finish)

static Position locate(const Locator *locator, uint32_t offset)
{
    uint32_t milestone = offset / MILESTONE_BYTES;
    return source_advance(locator->source, locator->milestones[milestone],
                          milestone * MILESTONE_BYTES, offset);
}

static inline void append_attribute(GString *out, const char *opening, const char *value)
{
    append_text(out, opening);
    escape_xml(out, value);
    append_text(out, "\"");
}

static void append_position(GString *out, const Locator *locator, Span span)
{
    if (span.length == 0)
        return;
    Position position = locate(locator, span.offset);
    append_numbered(out, " line=\"", position.line);
    append_numbered(out, "\" column=\"", position.column);
    g_string_append_c(out, '"');
}

static inline void close_leaf(GString *out, const char *text, const char *end_tag)
{
    append_text(out, ">");
    escape_xml(out, text);
    append_text(out, end_tag);
}

/* Both write a leaf whole, and return false; or leave a node's tag open, and return true. */

static bool start_parse_element(GString *out, const Trace *trace, NodeId id, const Locator *locator)
{
    const Node *node = &trace->nodes[id];
    bool is_token = grammar_is_terminal(trace->grammar, node->symbol);
    append_attribute(out, is_token ? "<token symbol=\"" : "<node symbol=\"",
                     trace->grammar->symbols[node->symbol].name);
    if (node->rule != NO_RULE) {
        append_numbered(out, " rule=\"", node->rule);
        g_string_append_c(out, '"');
    }
    if (!is_token)
        return true;
    Span span = node->token == NO_TOKEN ? (Span){0} : trace->tokens->items[node->token].span;
    g_autofree char *text = source_slice(locator->source, span);
    append_position(out, locator, span);
    close_leaf(out, text, "</token>");
    return false;
}

static bool start_abstract_element(GString *out, const AbstractNode *node, const Locator *locator)
{
    bool is_atom = node->form == FORM_ATOM && node->child_count == 0;
    append_attribute(out, is_atom ? "<atom kind=\"" : "<node kind=\"", node->kind);
    if (node->text && !is_atom)
        append_attribute(out, " text=\"", node->text);
    if (node->type)
        append_attribute(out, " type=\"", node->type);
    append_position(out, locator, node->span);
    if (is_atom)
        close_leaf(out, node->text ? node->text : "", "</atom>");
    return !is_atom;
}

void write_tree_xml(Printer *printer, Walk *walk)
{
    GString *out = printer->text;
    const char *document = walk->tree ? "abstract-tree" : "parse-tree";
    g_auto(Locator) locator =
        locator_start(walk->tree ? walk->tree->source : walk->trace->tokens->source);
    printer_line(printer, "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n<%s>", document);
    for (Visit visit; walk_next(walk, &visit);) {
        append_indent(out, visit.depth + 1);
        if (visit.node == NO_NODE)
            append_text(out, "<empty/>");
        else if (walk->tree ? start_abstract_element(out, &walk->tree->nodes[visit.node], &locator)
                            : start_parse_element(out, walk->trace, visit.node, &locator))
            append_text(out, walk_next_depth(walk) > visit.depth ? ">" : "/>");
        printer_end_line(printer);
        for (int depth = visit.depth; depth > walk_next_depth(walk); depth--) {
            append_indent(out, depth);
            append_text(out, "</node>");
            printer_end_line(printer);
        }
    }
    printer_line(printer, "</%s>", document);
}

typedef struct {
    const AbstractTree *tree;
    const Locator *locator;
} Listing;

static void append_siblings(GString *out, const AbstractTree *tree, AbstractId first,
                            AbstractId end)
{
    g_string_append_c(out, '[');
    for (AbstractId id = first; id < end; id = tree->nodes[id].end)
        append_numbered(out, id > first ? ", " : "", id);
    g_string_append_c(out, ']');
}

static void append_abstract_node(GString *out, int index, void *data)
{
    const Listing *listing = data;
    const AbstractNode *node = &listing->tree->nodes[index];
    append_string_member(out, "{\"label\": ", node->label);
    append_string_member(out, ", \"kind\": ", node->kind);
    append_string_member(out, ", \"text\": ", node->text);
    append_string_member(out, ", \"type\": ", node->type);
    if (node->span.length > 0) {
        Position start = locate(listing->locator, node->span.offset);
        Position end = locate(listing->locator, node->span.offset + node->span.length);
        append_numbered(out, ", \"line\": ", start.line);
        append_numbered(out, ", \"column\": ", start.column);
        append_numbered(out, ", \"end_line\": ", end.line);
        append_numbered(out, ", \"end_column\": ", end.column);
    }
    if (node->origin != NO_NODE)
        append_numbered(out, ", \"origin\": ", node->origin);
    if (node->form == FORM_CONSTRUCT || node->child_count > 0)
        append_siblings(g_string_append(out, ", \"children\": "), listing->tree, index + 1,
                        node->end);
    g_string_append_c(out, '}');
}

void write_abstract_json(Printer *printer, const AbstractTree *tree)
{
    g_auto(Locator) locator = locator_start(tree->source);
    g_string_append_printf(printer->text, "{\"version\": 1, \"root\": %s, \"roots\": ",
                           tree->root_count == 1 ? "0" : "null");
    append_siblings(printer->text, tree, 0, tree->count);
    printer_line(printer, ",");
    print_json_list(printer, "nodes", tree->count, append_abstract_node,
                    &(Listing){tree, &locator});
    printer_line(printer, "}");
}
