#include "report/trace_json.h"

#include "lexer/hypergraph.h"
#include "report/chart.h"
#include "report/forest.h"
#include "report/json.h"
#include "report/values.h"
#include "trace/log.h"

typedef struct {
    const Tokens *tokens;
    const Trace *trace;
    const Translation *translation;
    const GPtrArray *openings; /* `{"symbol": "E"` for each symbol */
    Position position;         /* of the last token written */
    GroupId next_group, open_group;
} Listing;

static void append_attached(GString *text, const Hypergraph *graph, TokenId edge)
{
    int count = 0;
    const int *nodes = hypergraph_nodes(graph, edge, &count);
    json_t *names = json_array();
    for (int i = 0; i < count; i++)
        json_array_append_new(names, json_string(hypergraph_name(graph, nodes[i])));
    append_json(g_string_append(text, ", \"attached\": "), names);
}

static void append_token(GString *text, int index, void *data)
{
    Listing *listing = data;
    const Source *source = listing->tokens->source;
    const Token *token = &listing->tokens->items[index];
    listing->position = index == 0 ? source_position(source, token->span.offset)
                                   : source_advance(source, listing->position,
                                                    token[-1].span.offset, token->span.offset);
    append_piece(text, listing->openings->pdata[token->symbol]);
    append_text(text, ", \"text\": ");
    append_json_string(text, source->text + token->span.offset, token->span.length);
    append_member(text, ", \"line\": ", listing->position.line);
    append_member(text, ", \"column\": ", listing->position.column);
    if (listing->tokens->graph)
        append_attached(text, listing->tokens->graph, index);
    append_text(text, "}");
}

static void append_expected(GString *text, const Grammar *grammar, const ParseError *error)
{
    append_text(text, ", \"expected\": [");
    for (int i = 0; i < error->expected_count; i++)
        append_string_member(text, i > 0 ? ", " : "", grammar->symbols[error->expected[i]].name);
    append_text(text, "]");
}

/* The steps alone are enough for a replay. */
static void append_error_details(GString *text, const Trace *trace, StepId step)
{
    const ParseError *error = trace_error_at(trace, step);
    if (error && error->expected_count > 0)
        append_expected(text, trace->grammar, error);
    if (step < trace->step_count - 1)
        return;
    append_string_member(text, ", \"kind\": ", loop_key(trace->outcome));
    append_member(text, ", \"repeats_from\": ", trace->repeats_from);
}

static void append_move(GString *text, const Trace *trace, const Step *step)
{
    if (step->action == ACTION_SHIFT) {
        append_text(text, "{\"action\": \"shift\"");
        append_member(text, ", \"state\": ", trace->entries[step->top].state);
    } else if (step->action == ACTION_REDUCE) {
        append_numbered(text, "{\"action\": \"reduce\", \"rule\": ", step->rule);
        append_member(text, ", \"goto\": ", trace->entries[step->top].state);
    } else {
        append_string_member(text, "{\"action\": ", action_key(step->action));
        append_member(text, ", \"rule\": ", step->rule);
        if (step->action == ACTION_SHIFT_ERROR)
            append_member(text, ", \"state\": ", trace->entries[step->top].state);
    }
}

static void append_step(GString *text, int index, void *data)
{
    Listing *listing = data;
    const Trace *trace = listing->trace;
    const Step *step = &trace->steps[index];
    while (listing->next_group < trace->group_count &&
           trace->groups[listing->next_group].first == index) {
        listing->open_group = listing->next_group++;
        append_string_member(
            text, "{\"action\": \"begin\", \"group\": ", trace->groups[listing->open_group].name);
        append_text(text, "}, ");
    }
    append_move(text, trace, step);
    append_member(text, ", \"lookahead\": ", step->lookahead);
    if (trace->graph)
        append_graph_step_json(text, trace, index);
    else
        append_member(text, ", \"node\": ", trace_node_in_tree(trace, index));
    if (step->settlement != SETTLED_NOTHING)
        append_string_member(text, ", \"settled\": ", settlement_key(step->settlement));
    if (step->remark != REMARK_NONE)
        append_string_member(text, ", \"remark\": ", remark_key(step->remark));
    if (trace->log && trace->log->values && step->node != NO_NODE && step->action != ACTION_POP)
        append_string_member(text, ", \"value\": ", trace->log->values[step->node]);
    if (step->action == ACTION_ERROR)
        append_error_details(text, trace, index);
    append_text(text, "}");
    for (; listing->open_group != NO_GROUP && trace->groups[listing->open_group].last == index;
         listing->open_group = trace->groups[listing->open_group].parent)
        append_text(text, ", {\"action\": \"end\"}");
}

static void append_node(GString *text, int index, void *data)
{
    const Listing *listing = data;
    const Node *node = &listing->trace->nodes[index];
    append_piece(text, listing->openings->pdata[node->symbol]);
    append_member(text, ", \"rule\": ", node->rule);
    append_member(text, ", \"token\": ", node->token);
    append_member(text, ", \"died\": ", node->died == NEVER ? NO_STEP : node->died);
    append_ids(text, ", \"children\": [", trace_children(listing->trace, index), node->child_count);
    if (listing->translation)
        append_node_values_json(text, listing->translation, index);
    append_text(text, "}");
}

static void append_error(GString *text, int index, void *data)
{
    const Trace *trace = ((const Listing *)data)->trace;
    const ParseError *error = &trace->errors[index];
    append_string_member(text, "{\"kind\": ",
                         index < trace_syntax_error_count(trace) ? "syntax"
                                                                 : loop_key(trace->outcome));
    append_numbered(text, ", \"token\": ", error->token);
    append_expected(text, trace->grammar, error);
    append_numbered(text, ", \"step\": ", error->step);
    append_numbered(text, ", \"line\": ", error->position.line);
    append_numbered(text, ", \"column\": ", error->position.column);
    if (index == 0 && trace->loss.kind == LOSS_NO_SENTENCE)
        append_text(text, ", \"sentence\": false");
    if (index == 0 && trace->loss.kind == LOSS_CERTAIN)
        append_numbered(text, ", \"sentence\": true, \"lost_at\": ", trace->loss.step);
    append_text(text, "}");
}

void write_tokens_json(FILE *stream, const Grammar *grammar, const Tokens *tokens)
{
    g_auto(Printer) printer = printer_start(stream);
    g_autoptr(GPtrArray) openings = json_symbol_openings(grammar);
    Listing listing = {.tokens = tokens, .openings = openings};
    printer_line(&printer, "{");
    print_json_list(&printer, "tokens", tokens->count, append_token, &listing);
    printer_line(&printer, "}");
}

/* Without a last line break on which nothing stands, so that a file gives what its text does. */
static size_t significant_length(const Trace *trace)
{
    const Tokens *tokens = trace->tokens;
    const Source *source = tokens->source;
    Span last = tokens->count > 0 ? tokens->items[tokens->count - 1].span : (Span){0};
    bool fails_at_end =
        trace->error_count > 0 && trace->errors[trace->error_count - 1].token == tokens->count;
    bool is_idle = last.offset + last.length < source->length && !fails_at_end &&
                   g_str_has_suffix(source->text, "\n") && !g_str_has_suffix(source->text, "\n\n");
    return source->length - is_idle;
}

static void print_head(Printer *printer, const Trace *trace, bool with_steps)
{
    const TraceLog *log = trace->log;
    GString *text = printer->text;
    append_text(text, "{\"version\": 1");
    append_string_member(
        text, ", \"algorithm\": ", !log || log->names_method ? method_key(trace->method) : NULL);
    append_string_member(text, ", \"parser\": ", log ? log->parser : NULL);
    if (trace->tokens->is_unplaced)
        append_text(text, ", \"positions\": false");
    if (!trace_follows_table(trace))
        append_text(text, ", \"table\": false");
    append_string_member(text, ", \"numbering\": ",
                         trace->grammar->numbering == NUMBERING_BISON ? "bison" : "dragon");
    printer_line(printer, ", \"accepted\": %s,%s%s",
                 trace->outcome == OUTCOME_ACCEPTED ? "true" : "false",
                 trace->outcome == OUTCOME_STOPPED ? " \"stopped\": true," : "",
                 trace->tokens->is_open ? " \"more_tokens\": true," : "");
    if (!with_steps)
        return;
    append_text(text, " \"source\": ");
    append_json_string(text, trace->tokens->source->text, significant_length(trace));
    printer_line(printer, ",");
}

void write_trace_json(FILE *stream, const Trace *trace, const Translation *translation,
                      bool with_steps)
{
    g_auto(Printer) printer = printer_start(stream);
    g_autoptr(GPtrArray) openings = json_symbol_openings(trace->grammar);
    Listing listing = {.tokens = trace->tokens,
                       .trace = trace,
                       .translation = translation,
                       .openings = openings,
                       .open_group = NO_GROUP};
    print_head(&printer, trace, with_steps);
    if (trace_is_rejection(trace)) {
        append_text(printer.text, " \"error\": ");
        append_error(printer.text, 0, &listing);
        printer_line(&printer, ", \"recovered\": %s,",
                     trace->outcome == OUTCOME_RECOVERED ? "true" : "false");
        print_json_list(&printer, "errors", trace->error_count, append_error, &listing);
        printer_line(&printer, ",");
    }
    if (translation)
        print_translation_json(&printer, translation);
    print_json_list(&printer, "tokens", trace->tokens->count, append_token, &listing);
    printer_line(&printer, ",");
    if (with_steps && trace->chart) {
        print_chart_json(&printer, trace->chart);
    } else if (with_steps) {
        print_json_list(&printer, "steps", trace->step_count, append_step, &listing);
        printer_line(&printer, ",");
    }
    print_forest_json(&printer, trace, with_steps);
    listing.trace = trace = trace_tree(trace);
    print_json_list(&printer, "nodes", trace->node_count, append_node, &listing);
    printer_line(&printer, ",");
    if (trace->root == NO_NODE)
        printer_line(&printer, " \"root\": null}");
    else
        printer_line(&printer, " \"root\": %d}", trace->root);
}
