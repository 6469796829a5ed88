#include "report/trace_json.h"

#include "lexer/hypergraph.h"
#include "report/chart.h"
#include "report/forest.h"
#include "report/json.h"
#include "report/values.h"
#include "trace/log.h"

/* The last text that a terminal had. Most tokens repeat it, and need not be escaped again. */
typedef struct {
    Span span;
    GString *quoted;
} Spelling;

typedef struct {
    const Tokens *tokens;
    const Trace *trace;
    const Translation *translation;
    GStrv openings;    /* `{"symbol": "E"` for each symbol */
    Position position; /* of the last token written */
    Spelling *spellings;
    GroupId next_group, open_group;
} Listing;

static const char *quoted_text(Spelling *last, const Source *source, Span span)
{
    const char *text = source->text + span.offset;
    if (last->quoted->len == 0 || last->span.length != span.length ||
        memcmp(source->text + last->span.offset, text, span.length) != 0) {
        last->span = span;
        append_json(g_string_truncate(last->quoted, 0), json_stringn(text, span.length));
    }
    return last->quoted->str;
}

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
    append_text(text, listing->openings[token->symbol]);
    append_text(text, ", \"text\": ");
    append_text(text, quoted_text(&listing->spellings[token->symbol], source, token->span));
    append_member(text, ", \"line\": ", listing->position.line);
    append_member(text, ", \"column\": ", listing->position.column);
    if (listing->tokens->graph)
        append_attached(text, listing->tokens->graph, index);
    g_string_append_c(text, '}');
}

static void print_tokens(Printer *printer, Listing *listing, const Grammar *grammar)
{
    listing->spellings = g_new0(Spelling, (size_t)grammar->terminal_count);
    for (SymbolId terminal = 0; terminal < grammar->terminal_count; terminal++)
        listing->spellings[terminal].quoted = g_string_new(NULL);
    print_json_list(printer, "tokens", listing->tokens->count, append_token, listing);
    for (SymbolId terminal = 0; terminal < grammar->terminal_count; terminal++)
        g_string_free(listing->spellings[terminal].quoted, TRUE);
    g_free(listing->spellings);
}

/* Both add nothing for NULL. */
static void append_keyword(GString *text, const char *opening, const char *keyword)
{
    if (!keyword)
        return;
    append_text(text, opening);
    append_text(text, keyword);
    g_string_append_c(text, '"');
}

static void append_string(GString *text, const char *opening, const char *string)
{
    if (!string)
        return;
    append_text(text, opening);
    append_json(text, json_string(string));
}

/* The steps alone are enough for a replay. */
static void append_error_details(GString *text, const Trace *trace, StepId step)
{
    const ParseError *error = trace_error_at(trace, step);
    if (error && error->expected_count > 0) {
        append_text(text, ", \"expected\": ");
        append_json(text, json_symbols(trace->grammar, error->expected, error->expected_count));
    }
    if (step < trace->step_count - 1)
        return;
    append_keyword(text, ", \"kind\": \"", loop_key(trace->outcome));
    append_member(text, ", \"repeats_from\": ", trace->repeats_from);
}

static void append_step(GString *text, int index, void *data)
{
    Listing *listing = data;
    const Trace *trace = listing->trace;
    const Step *step = &trace->steps[index];
    while (listing->next_group < trace->group_count &&
           trace->groups[listing->next_group].first == index) {
        listing->open_group = listing->next_group++;
        append_string(
            text, "{\"action\": \"begin\", \"group\": ", trace->groups[listing->open_group].name);
        append_text(text, "}, ");
    }
    append_text(text, "{\"action\": \"");
    append_text(text, action_key(step->action));
    g_string_append_c(text, '"');
    append_member(text, ", \"rule\": ", step->rule);
    if (step->action == ACTION_SHIFT || step->action == ACTION_SHIFT_ERROR ||
        step->action == ACTION_REDUCE)
        append_member(text, step->action == ACTION_REDUCE ? ", \"goto\": " : ", \"state\": ",
                      trace->entries[step->top].state);
    append_member(text, ", \"lookahead\": ", step->lookahead);
    if (trace->graph)
        append_graph_step_json(text, trace, index);
    else
        append_member(text, ", \"node\": ", trace_node_in_tree(trace, index));
    append_keyword(text, ", \"settled\": \"", settlement_key(step->settlement));
    append_keyword(text, ", \"remark\": \"", remark_key(step->remark));
    if (trace->log && trace->log->values && step->node != NO_NODE && step->action != ACTION_POP)
        append_string(text, ", \"value\": ", trace->log->values[step->node]);
    if (step->action == ACTION_ERROR)
        append_error_details(text, trace, index);
    g_string_append_c(text, '}');
    for (; listing->open_group != NO_GROUP && trace->groups[listing->open_group].last == index;
         listing->open_group = trace->groups[listing->open_group].parent)
        append_text(text, ", {\"action\": \"end\"}");
}

static void append_node(GString *text, int index, void *data)
{
    const Listing *listing = data;
    const Node *node = &listing->trace->nodes[index];
    append_text(text, listing->openings[node->symbol]);
    append_member(text, ", \"rule\": ", node->rule);
    append_member(text, ", \"token\": ", node->token);
    append_member(text, ", \"died\": ", node->died == NEVER ? NO_STEP : node->died);
    append_text(text, ", \"children\": [");
    for (int i = 0; i < node->child_count; i++)
        append_member(text, i > 0 ? ", " : "", trace_children(listing->trace, index)[i]);
    g_string_append_c(text, ']');
    if (listing->translation)
        append_node_values_json(text, listing->translation, index);
    g_string_append_c(text, '}');
}

static void append_error(GString *text, int index, void *data)
{
    const Trace *trace = ((const Listing *)data)->trace;
    const ParseError *error = &trace->errors[index];
    json_t *object =
        json_pack("{ss si so si si si}", "kind",
                  index < trace_syntax_error_count(trace) ? "syntax" : loop_key(trace->outcome),
                  "token", error->token, "expected",
                  json_symbols(trace->grammar, error->expected, error->expected_count), "step",
                  error->step, "line", error->position.line, "column", error->position.column);
    Loss loss = index == 0 ? trace->loss : (Loss){LOSS_UNASKED, NO_STEP};
    if (loss.kind == LOSS_CERTAIN || loss.kind == LOSS_NO_SENTENCE)
        json_object_set_new(object, "sentence", json_boolean(loss.kind == LOSS_CERTAIN));
    if (loss.kind == LOSS_CERTAIN)
        json_object_set_new(object, "lost_at", json_integer(loss.step));
    append_json(text, object);
}

void write_tokens_json(FILE *stream, const Grammar *grammar, const Tokens *tokens)
{
    g_auto(Printer) printer = printer_start(stream);
    g_auto(GStrv) openings = json_symbol_openings(grammar);
    Listing listing = {.tokens = tokens, .openings = openings};
    printer_line(&printer, "{");
    print_tokens(&printer, &listing, grammar);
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
    append_keyword(text, ", \"algorithm\": \"",
                   !log || log->names_method ? method_key(trace->method) : NULL);
    append_string(text, ", \"parser\": ", log ? log->parser : NULL);
    if (trace->tokens->is_unplaced)
        append_text(text, ", \"positions\": false");
    if (!trace_follows_table(trace))
        append_text(text, ", \"table\": false");
    append_keyword(text, ", \"numbering\": \"",
                   trace->grammar->numbering == NUMBERING_BISON ? "bison" : "dragon");
    printer_line(printer, ", \"accepted\": %s,%s%s",
                 trace->outcome == OUTCOME_ACCEPTED ? "true" : "false",
                 trace->outcome == OUTCOME_STOPPED ? " \"stopped\": true," : "",
                 trace->tokens->is_open ? " \"more_tokens\": true," : "");
    if (!with_steps)
        return;
    append_text(text, " \"source\": ");
    append_json(text, json_stringn(trace->tokens->source->text, significant_length(trace)));
    printer_line(printer, ",");
}

void write_trace_json(FILE *stream, const Trace *trace, const Translation *translation,
                      bool with_steps)
{
    g_auto(Printer) printer = printer_start(stream);
    g_auto(GStrv) openings = json_symbol_openings(trace->grammar);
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
    print_tokens(&printer, &listing, trace->grammar);
    printer_line(&printer, ",");
    if (with_steps && trace->chart) {
        print_chart_json(&printer, trace->chart);
    } else if (with_steps) {
        print_json_list(&printer, "steps", trace->step_count, append_step, &listing);
        printer_line(&printer, ",");
    }
    print_forest_json(&printer, trace, with_steps && !trace->chart);
    listing.trace = trace = trace_tree(trace);
    print_json_list(&printer, "nodes", trace->node_count, append_node, &listing);
    printer_line(&printer, ",");
    if (trace->root == NO_NODE)
        printer_line(&printer, " \"root\": null}");
    else
        printer_line(&printer, " \"root\": %d}", trace->root);
}
