#include "report/tree_data.h"

#include "report/escape.h"
#include "report/json.h"

enum { MILESTONE_BYTES = 64 };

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

static void append_attribute(GString *out, const char *name, const char *value)
{
    g_string_append(g_string_append(g_string_append_c(out, ' '), name), "=\"");
    escape_xml(out, value);
    g_string_append_c(out, '"');
}

static void append_position(GString *out, const Locator *locator, Span span)
{
    if (span.length == 0)
        return;
    Position position = locate(locator, span.offset);
    append_number(g_string_append(out, " line=\""), position.line);
    append_number(g_string_append(out, "\" column=\""), position.column);
    g_string_append_c(out, '"');
}

static void close_leaf(GString *out, const char *element, const char *text)
{
    escape_xml(g_string_append_c(out, '>'), text);
    g_string_append_c(g_string_append(g_string_append(out, "</"), element), '>');
}

/* Both write a leaf whole, and return false; or leave a node's tag open, and return true. */

static bool start_parse_element(GString *out, const Trace *trace, NodeId id, const Locator *locator)
{
    const Node *node = &trace->nodes[id];
    bool is_token = grammar_is_terminal(trace->grammar, node->symbol);
    append_attribute(g_string_append(out, is_token ? "<token" : "<node"), "symbol",
                     trace->grammar->symbols[node->symbol].name);
    if (node->rule != NO_RULE) {
        append_number(g_string_append(out, " rule=\""), node->rule);
        g_string_append_c(out, '"');
    }
    if (!is_token)
        return true;
    Span span = node->token == NO_TOKEN ? (Span){0} : trace->tokens->items[node->token].span;
    g_autofree char *text = source_slice(locator->source, span);
    append_position(out, locator, span);
    close_leaf(out, "token", text);
    return false;
}

static bool start_abstract_element(GString *out, const AbstractNode *node, const Locator *locator)
{
    bool is_atom = node->form == FORM_ATOM && node->child_count == 0;
    append_attribute(g_string_append(out, is_atom ? "<atom" : "<node"), "kind", node->kind);
    if (node->text && !is_atom)
        append_attribute(out, "text", node->text);
    if (node->type)
        append_attribute(out, "type", node->type);
    append_position(out, locator, node->span);
    if (is_atom)
        close_leaf(out, "atom", node->text ? node->text : "");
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
            g_string_append(out, "<empty/>");
        else if (walk->tree ? start_abstract_element(out, &walk->tree->nodes[visit.node], &locator)
                            : start_parse_element(out, walk->trace, visit.node, &locator))
            g_string_append(out, walk_next_depth(walk) > visit.depth ? ">" : "/>");
        printer_end_line(printer);
        for (int depth = visit.depth; depth > walk_next_depth(walk); depth--) {
            append_indent(out, depth);
            g_string_append(out, "</node>");
            printer_end_line(printer);
        }
    }
    printer_line(printer, "</%s>", document);
}

typedef struct {
    const AbstractTree *tree;
    const Locator *locator;
    GHashTable *quoted; /* from each text so far to its JSON, since most come many times */
} Listing;

static void append_quoted(GString *out, const Listing *listing, const char *text)
{
    const char *known = g_hash_table_lookup(listing->quoted, text);
    if (known) {
        g_string_append(out, known);
        return;
    }
    gsize start = out->len;
    append_json(out, json_string(text));
    g_hash_table_insert(listing->quoted, (gpointer)text, g_strdup(out->str + start));
}

static void append_siblings(GString *out, const AbstractTree *tree, AbstractId first,
                            AbstractId end)
{
    g_string_append_c(out, '[');
    for (AbstractId id = first; id < end; id = tree->nodes[id].end)
        append_number(g_string_append(out, id > first ? ", " : ""), id);
    g_string_append_c(out, ']');
}

static void append_abstract_node(GString *out, int index, void *data)
{
    const Listing *listing = data;
    const AbstractNode *node = &listing->tree->nodes[index];
    append_quoted(g_string_append(out, "{\"label\": "), listing, node->label);
    append_quoted(g_string_append(out, ", \"kind\": "), listing, node->kind);
    if (node->text)
        append_quoted(g_string_append(out, ", \"text\": "), listing, node->text);
    if (node->type)
        append_quoted(g_string_append(out, ", \"type\": "), listing, node->type);
    if (node->span.length > 0) {
        Position start = locate(listing->locator, node->span.offset);
        Position end = locate(listing->locator, node->span.offset + node->span.length);
        append_number(g_string_append(out, ", \"line\": "), start.line);
        append_number(g_string_append(out, ", \"column\": "), start.column);
        append_number(g_string_append(out, ", \"end_line\": "), end.line);
        append_number(g_string_append(out, ", \"end_column\": "), end.column);
    }
    if (node->origin != NO_NODE)
        append_number(g_string_append(out, ", \"origin\": "), node->origin);
    if (node->form == FORM_CONSTRUCT || node->child_count > 0)
        append_siblings(g_string_append(out, ", \"children\": "), listing->tree, index + 1,
                        node->end);
    g_string_append_c(out, '}');
}

void write_abstract_json(Printer *printer, const AbstractTree *tree)
{
    g_auto(Locator) locator = locator_start(tree->source);
    g_autoptr(GHashTable) quoted = g_hash_table_new_full(g_str_hash, g_str_equal, NULL, g_free);
    g_string_append_printf(printer->text, "{\"version\": 1, \"root\": %s, \"roots\": ",
                           tree->root_count == 1 ? "0" : "null");
    append_siblings(printer->text, tree, 0, tree->count);
    printer_line(printer, ",");
    print_json_list(printer, "nodes", tree->count, append_abstract_node,
                    &(Listing){tree, &locator, quoted});
    printer_line(printer, "}");
}
