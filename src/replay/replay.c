#include "replay/replay.h"

#include "lexer/visible.h"
#include "parse/cyk.h"
#include "parse/parse.h"
#include "replay/descent.h"
#include "replay/fit.h"
#include "replay/graph.h"
#include "replay/json_fields.h"
#include "replay/json_log.h"
#include "replay/logged_tokens.h"
#include "replay/stacks.h"
#include "replay/text_log.h"

enum { LONGEST_PARSER_NAME = 32 };

struct Replay {
    Source *log;
    ReplayOptions options;
    bool has_invalid_tokens;
    const Dialect *dialect; /* NULL for JSON, which has the rest */
    JsonDocument *document;
    int document_count;
    JsonHead head;
};

static bool fail_too_few(const Replay *replay, int count, GError **error)
{
    if (count > 0)
        return fail(error, "%s: there is no parse %d, as the log holds only %d", replay->log->name,
                    replay->options.parse, count);
    return fail(error,
                "%s: no parse starts in this log; yacv reads the debug output of Bison and byacc "
                "(built with -t, run with yydebug = 1, on standard error), lemon (ParseTrace) and "
                "CUP (debug_parse), and its own JSON",
                replay->log->name);
}

static bool open_json(Replay *replay, GError **error)
{
    GError *fault = NULL;
    replay->document = json_document_find(replay->log, MAX(replay->options.parse, 1),
                                          &replay->document_count, &fault);
    if (fault) {
        g_propagate_error(error, fault);
        return false;
    }
    return replay->document ? json_log_read_head(replay->document, &replay->head, error)
                            : fail_too_few(replay, replay->document_count, error);
}

Replay *replay_open(Source *log, ReplayOptions options, GError **error)
{
    g_autoptr(Replay) replay = g_new(Replay, 1);
    *replay = (Replay){source_ref(log), options, .dialect = text_log_dialect(log)};
    for (const char *const *name = invalid_token_names(); *name; name++)
        replay->has_invalid_tokens |= strstr(log->text, *name) != NULL;
    return replay->dialect || open_json(replay, error) ? g_steal_pointer(&replay) : NULL;
}

void replay_free(Replay *replay)
{
    if (!replay)
        return;
    json_document_free(replay->document);
    source_unref(replay->log);
    g_free(replay);
}

ReadOptions replay_read_options(const Replay *replay, ReadOptions given)
{
    Numbering numbering = replay->dialect ? replay->dialect->numbering : replay->head.numbering;
    given.numbering = numbering != NUMBERING_DEFAULT ? numbering : given.numbering;
    given.method = replay->head.method;
    given.with_invalid_token = replay->options.has_input || replay->has_invalid_tokens;
    return given;
}

Analysis *replay_analyse(const Replay *replay, const Grammar *grammar, GError **error)
{
    if (replay->head.method == METHOD_CYK)
        return g_memdup2(&(Analysis){grammar, .method = METHOD_CYK}, sizeof(Analysis));
    Method method = !replay->dialect                         ? replay->head.method
                    : grammar->declared_method == METHOD_LR1 ? METHOD_LR1
                                                             : METHOD_LALR1;
    return analysis_new(grammar, method, NULL, error);
}

uint64_t replay_nth(const Replay *replay)
{
    return replay->options.nth ? replay->options.nth : MAX(replay->head.nth, 1);
}

static Logbook *read_log(const Replay *replay, const Analysis *analysis, ParseChoice *choice)
{
    if (replay->dialect)
        return text_log_read(replay->dialect, replay->log, analysis, choice);
    choice->count = replay->document_count;
    Logbook *book = logbook_new(analysis, replay->log);
    json_log_read(replay->document, &replay->head, book);
    return book;
}

static void add_values(Trace *trace, const Logbook *book)
{
    for (guint i = 0; i < book->values->len; i++) {
        LoggedValue value = g_array_index(book->values, LoggedValue, i);
        const Step *step = &trace->steps[value.step];
        if (step->node == NO_NODE || step->action == ACTION_POP)
            continue;
        if (!trace->log->values)
            trace->log->values = g_new0(const char *, (gsize)trace->node_count);
        trace->log->values[step->node] = value.text;
    }
}

static void add_groups(Trace *trace, const Logbook *book)
{
    trace->group_count = (int)book->groups->len;
    trace->groups = g_memdup2(book->groups->data, book->groups->len * sizeof(Group));
}

/* What the log says was expected; else what our table says, if that is the parser's too. */
static bool add_expected(Trace *trace, const Logbook *book, GError **error)
{
    bool is_ours = trace->log->fit == FIT_TABLE && !trace->graph;
    if (is_ours)
        parse_find_loss(book->analysis, trace);
    if (is_ours && book->expected->len == 0)
        return parse_find_expected(book->analysis, trace, error);
    const LoggedExpectation *listed = (void *)book->expected->data;
    guint end = 0;
    for (guint first = 0; first < book->expected->len; first = end) {
        while (end < book->expected->len && listed[end].step == listed[first].step)
            end++;
        ParseError *fault = (ParseError *)trace_error_at(trace, listed[first].step);
        if (!fault)
            continue;
        fault->expected = g_new(SymbolId, end - first);
        for (guint i = first; i < end; i++)
            fault->expected[fault->expected_count++] = listed[i].terminal;
    }
    return true;
}

static Trace *make_trace(const Replay *replay, Logbook *book, const Tokens *tokens, GError **error)
{
    const Dialect *dialect = replay->dialect;
    g_autoptr(Trace) trace =
        logbook_has_graph(book)
            ? graph_trace_new(book, tokens)
            : trace_new(book->grammar, tokens, book->analysis->method,
                        &g_array_index(book->moves, Move, 0), (int)book->moves->len);
    if (!trace)
        return NULL;
    if (book->repeats_from != NO_STEP) {
        trace->outcome = book->loop;
        trace->repeats_from = book->repeats_from;
    }
    if (trace_is_rejection(trace) && trace->error_count == 0) {
        book->place = g_array_index(book->lineage, Lineage, book->lineage->len - 1).place;
        logbook_fail(book, "the parse fails here, but no step has reported an error");
        return NULL;
    }
    trace->log = g_new0(TraceLog, 1);
    const char *parser = dialect ? dialect->parser : replay->head.parser;
    if (parser && *parser)
        trace->log->parser = visible_excerpt(parser, strlen(parser), LONGEST_PARSER_NAME);
    trace->log->names_method = dialect || replay->head.names_method;
    trace->log->texts = g_steal_pointer(&book->texts);
    trace->log->analysis = book->analysis;
    if (!trace->graph)
        add_values(trace, book);
    add_groups(trace, book);
    fit_judge(trace, book->analysis,
              dialect ? dialect->has_our_states : replay->head.has_our_states);
    return add_expected(trace, book, error) ? g_steal_pointer(&trace) : NULL;
}

/* CYK makes no choices: its chart follows from the grammar and the tokens. */
static Trace *refill_chart(const Replay *replay, Logbook *book, const Tokens *tokens,
                           GError **error)
{
    g_autoptr(Trace) trace = cyk_run(book->grammar, tokens, replay_nth(replay), error);
    const char *trees = field_text(book, &(Record){.whole = replay->document->head}, "trees");
    book->place = json_document_place(replay->document, trees ? "trees" : "algorithm");
    if (trace && !trees)
        logbook_fail(book, "a trace of CYK must be whole, with its 'trees'");
    else if (trace && !g_str_equal(trees, trace->trees))
        logbook_fail(book, "this does not fit %s, by which the count of trees is %s",
                     book->grammar->source->name, trace->trees);
    return book->error ? NULL : g_steal_pointer(&trace);
}

static Trace *trace_by_method(const Replay *replay, Logbook *book, const Tokens *tokens,
                              GError **error)
{
    if (replay->head.method == METHOD_CYK)
        return refill_chart(replay, book, tokens, error);
    if (replay->head.method == METHOD_RD)
        return descend_again(replay->document, book, tokens, error);
    return make_trace(replay, book, tokens, error);
}

/* If the parser never saw an invalid token, its lexer passed over such text. */
static void drop_invalid(Tokens *tokens, SymbolId invalid)
{
    int kept = 0;
    for (TokenId token = 0; token <= tokens->count; token++) {
        if (tokens->items[token].symbol != invalid)
            tokens->items[kept++] = tokens->items[token];
    }
    tokens->count = kept - 1;
}

static Tokens *make_tokens(const Replay *replay, Logbook *book, Tokens *scanned, ParseChoice choice,
                           Notes *notes)
{
    if (scanned && !replay->has_invalid_tokens)
        drop_invalid(scanned, book->grammar->invalid_token);
    Tokens *tokens = scanned ? logged_tokens_in(book, scanned,
                                                choice.count > 1 ? choice.tokens_before : -1, notes)
                             : logged_tokens_new(book, replay->head.source);
    if (!tokens)
        return NULL;
    tokens->graph = g_steal_pointer(&book->hypergraph);
    tokens->is_unplaced |= !scanned && replay->head.is_unplaced;
    return tokens;
}

static void warn_of_stop(const Logbook *book, const Trace *trace, Span place, Notes *notes)
{
    RuleId rule = trace->steps[trace->step_count - 1].rule;
    g_autofree char *text = rule != NO_RULE ? grammar_rule_text(trace->grammar, rule, -1) : NULL;
    if (trace->steps[trace->step_count - 1].remark == REMARK_ACCEPTED) {
        note(notes, "the parse ends early: the action of %s calls YYACCEPT", text);
        return;
    }
    place = source_line(book->log, source_line_number(book->log, place.offset));
    if (book->ends_either_way)
        warn_at(notes, book->log, place,
                "the action of %s ends the parse, and no log tells whether by its YYABORT or by "
                "its YYACCEPT",
                text);
    else
        warn_at(notes, book->log, place, "the log stops short, and plays up to here%s%s",
                text ? ": the action of " : "", text ? text : "");
}

Trace *replay_run(const Replay *replay, const Analysis *analysis, Tokens *scanned, Tokens **tokens,
                  Notes *notes, GError **error)
{
    ParseChoice choice = {.wanted = MAX(replay->options.parse, 1)};
    g_autoptr(Logbook) book = read_log(replay, analysis, &choice);
    if (!book) {
        fail_too_few(replay, choice.count, error);
        return NULL;
    }
    if (choice.count > 1 && replay->options.parse == 0)
        note(notes, "the log holds %d parses; this is the first, and --parse N picks another",
             choice.count);
    if (!book->error && book->has_split && stacks_have_recovery(book)) {
        note(notes,
             "the parser both splits its stack and recovers from an error; only the stack that "
             "survives is shown");
        stacks_keep_survivor(book);
    }
    Span last_place = book->place;
    *tokens = book->error ? NULL : make_tokens(replay, book, scanned, choice, notes);
    Trace *trace = *tokens ? trace_by_method(replay, book, *tokens, error) : NULL;
    if (book->error)
        g_propagate_error(error, g_steal_pointer(&book->error));
    if (trace && trace->outcome == OUTCOME_STOPPED && !trace_is_aborted(trace))
        warn_of_stop(book, trace, last_place, notes);
    return trace;
}
