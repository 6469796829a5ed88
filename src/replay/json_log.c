#include "replay/json_log.h"

#include "base/suggest.h"
#include "replay/json_edges.h"
#include "replay/json_fields.h"
#include "replay/stacks.h"

enum { VERSION = 1 };

typedef struct {
    Logbook *book;
    RuleTexts *rule_texts;
    bool has_recovery;
    EdgeIndex edges;
} StepReader;

static bool head_text(const JsonDocument *document, const char *key, const char **text,
                      GError **error)
{
    const json_t *value = json_object_get(document->head, key);
    *text = json_string_value(value);
    Span place = json_document_place(document, key);
    bool is_list = place.offset > 0 && document->log->text[place.offset] == '[';
    return *text || json_is_null(value) || (!value && !is_list) ||
           fail_at(error, document->log, place, "'%s' takes a string", key);
}

/* Faults are left for the reading of the steps to find. */
static bool is_top_down(JsonList steps)
{
    Span place;
    g_auto(Record) step = {0};
    while (json_list_next(&steps, &step, &place, NULL)) {
        const char *action = json_string_value(record_get(&step, "action"));
        if (action && g_strv_contains((const char *[]){"shift", "reduce", NULL}, action))
            return false;
        if (action && g_strv_contains((const char *[]){"predict", "match", NULL}, action))
            return true;
    }
    return false;
}

/* yacv's own recursive descent numbers the lookahead of each step. Any other is just a top-down
 * parser. */
static bool is_descent_by_hand(const char *algorithm, JsonList steps)
{
    Span place;
    if (!algorithm || method_from_name(algorithm) != METHOD_RD)
        return false;
    g_auto(Record) first = {0};
    return !json_list_next(&steps, &first, &place, NULL) || !record_get(&first, "lookahead");
}

static bool check_lists(const JsonDocument *document, GError **error)
{
    for (const char *const *key = (const char *[]){"tokens", "steps", NULL}; *key; key++) {
        if (json_object_get(document->head, *key))
            return fail_at(error, document->log, json_document_place(document, *key),
                           "'%s' takes a list", *key);
    }
    return !document->steps.by_lines || !json_object_get(document->places, "nodes") ||
           fail_at(error, document->log, json_document_place(document, "nodes"),
                   "this is a tree without its steps; 'yacv parse -f json' writes them too");
}

bool json_log_read_head(const JsonDocument *document, JsonHead *head, GError **error)
{
    const json_t *version = json_object_get(document->head, "version");
    if (version && json_number_value(version) != VERSION)
        return fail_at(error, document->log, json_document_place(document, "version"),
                       "this yacv reads only version %d of the trace format, written as a number",
                       VERSION);
    const char *algorithm = NULL;
    const char *numbering = NULL;
    if (!check_lists(document, error) || !head_text(document, "algorithm", &algorithm, error) ||
        !head_text(document, "numbering", &numbering, error) ||
        !head_text(document, "parser", &head->parser, error) ||
        !head_text(document, "source", &head->source, error))
        return false;
    if (is_descent_by_hand(algorithm, document->steps))
        algorithm = NULL;
    head->nth = (uint64_t)MAX(json_integer_value(json_object_get(document->head, "nth")), 1);
    head->is_unplaced = json_is_false(json_object_get(document->head, "positions"));
    head->names_method = algorithm != NULL;
    head->has_our_states = algorithm && !json_is_false(json_object_get(document->head, "table"));
    head->method = algorithm                      ? method_from_name(algorithm)
                   : is_top_down(document->steps) ? METHOD_LL1
                                                  : METHOD_LALR1;
    if (head->method == METHOD_NONE)
        return fail_at(
            error, document->log, json_document_place(document, "algorithm"),
            "yacv has no such method; leave 'algorithm' out, and name yours in 'parser'");
    head->numbering = g_strcmp0(numbering, "bison") == 0    ? NUMBERING_BISON
                      : g_strcmp0(numbering, "dragon") == 0 ? NUMBERING_DRAGON
                                                            : NUMBERING_DEFAULT;
    return !numbering || head->numbering != NUMBERING_DEFAULT ||
           fail_at(error, document->log, json_document_place(document, "numbering"),
                   "'numbering' is \"bison\" or \"dragon\"");
}

static LoggedToken read_token(Logbook *book, const Record *object)
{
    const json_t *symbol =
        json_is_string(object->whole) ? object->whole : record_get(object, "symbol");
    return (LoggedToken){
        field_terminal(book, symbol),
        field_text(book, object, "text"),
        {MAX(field_number(book, object, "line"), 0), MAX(field_number(book, object, "column"), 0)},
        book->place,
        field_attached(book, object),
    };
}

static void read_tokens(const JsonDocument *document, Logbook *book)
{
    JsonList list = document->tokens;
    g_auto(Record) token = {0};
    while (!book->error && json_list_next(&list, &token, &book->place, &book->error))
        logbook_add_token(book, read_token(book, &token));
    book->has_end |=
        list.at && !list.is_cut && !json_is_true(json_object_get(document->head, "more_tokens"));
}

static void read_lookahead(StepReader *reader, const Record *step)
{
    Logbook *book = reader->book;
    if (!record_get(step, "symbol"))
        return;
    LoggedToken token = read_token(book, step);
    if (logbook_lookahead(book) == NO_SYMBOL)
        logbook_add_token(book, token);
    else if (token.attached)
        edges_choose(&reader->edges, book, token);
    else
        logbook_see(book, token.symbol, NULL);
}

static void read_error(Logbook *book, const Record *step)
{
    const json_t *expected = record_get(step, "expected");
    if (expected && !json_is_array(expected))
        logbook_fail(book, "'expected' takes a list of terminals");
    for (size_t i = 0; i < json_array_size(expected); i++) {
        LoggedExpectation each = {book->at.last_move,
                                  field_terminal(book, json_array_get(expected, i))};
        g_array_append_val(book->expected, each);
    }
    const char *kind = field_text(book, step, "kind");
    for (Outcome outcome = 0; kind && outcome < OUTCOME_COUNT; outcome++) {
        if (g_strcmp0(kind, loop_key(outcome)) != 0)
            continue;
        book->loop = outcome;
        book->repeats_from = field_number(book, step, "repeats_from");
        book->is_over = true;
        if (book->repeats_from < 0 || book->repeats_from > book->at.last_move ||
            logbook_has_graph(book))
            logbook_fail(book, "an error of this kind needs 'repeats_from', an earlier step");
    }
}

static Remark read_remark(Logbook *book, const Record *step)
{
    const char *key = json_string_value(record_get(step, "remark"));
    for (Remark remark = REMARK_NONE + 1; key && remark < REMARK_COUNT; remark++) {
        if (g_str_equal(key, remark_key(remark)))
            return remark;
    }
    if (key)
        logbook_fail(book, "there is no such remark");
    return REMARK_NONE;
}

/* A graph is given for all the steps or for none. */
static void read_graph_place(Logbook *book, const Record *step, Move move)
{
    GraphPlace place = {field_number(book, step, "from"), field_number(book, step, "top"),
                        (int)book->paths->len};
    if (book->graph_places->len == 0 && place.from == NO_ENTRY)
        return;
    if (book->graph_places->len != book->moves->len || book->has_split ||
        book->analysis->method == METHOD_LL1)
        logbook_fail(book, "'from' is for every step of a bottom-up parse, or for none");
    const json_t *path = record_get(step, "path");
    int length =
        move.action == ACTION_REDUCE && !book->error ? book->grammar->rules[move.rule].length : 0;
    if (json_array_size(path) != (size_t)length)
        logbook_fail(book, "the 'path' needs a link for each symbol of the rule's right side");
    for (size_t i = 0; i < json_array_size(path); i++) {
        int32_t link = (int32_t)CLAMP(json_integer_value(json_array_get(path, i)), -1, INT32_MAX);
        g_array_append_val(book->paths, link);
    }
    g_array_append_val(book->graph_places, place);
}

static void choose_stack(Logbook *book, const Record *step)
{
    stacks_choose(book, MAX(field_number(book, step, "stack"), 0));
}

static void refuse_recovery_on_graph(StepReader *reader, ActionKind action)
{
    reader->has_recovery |= logbook_last_action(reader->book) == ACTION_ERROR ||
                            (action >= ACTION_POP && action <= ACTION_GIVE_UP);
    if (reader->has_recovery && logbook_has_graph(reader->book))
        logbook_fail(reader->book, "a parse with several stacks ends at its first error; a stack "
                                   "that fails while others go on takes the action \"die\"");
}

static Move read_operands(StepReader *reader, const Record *step, ActionKind action)
{
    Logbook *book = reader->book;
    Move move = plain_move(action);
    move.remark = read_remark(book, step);
    const json_t *rule = record_get(step, "rule");
    if (action == ACTION_REDUCE || action == ACTION_PREDICT ||
        (action == ACTION_STOP && (rule || move.remark != REMARK_NONE)) ||
        (action == ACTION_ERROR && move.remark == REMARK_RAISED))
        move.rule = field_rule(book, reader->rule_texts, rule);
    if (action == ACTION_SHIFT || action == ACTION_SHIFT_ERROR || action == ACTION_REDUCE)
        move.state = field_number(book, step, record_get(step, "goto") ? "goto" : "state");
    return move;
}

static void read_move(StepReader *reader, const Record *step, ActionKind action)
{
    Logbook *book = reader->book;
    Move move = read_operands(reader, step, action);
    read_graph_place(book, step, move);
    bool follows_death = book->stack == NO_STACK && action == ACTION_ERROR;
    if (book->graph_places->len == 0 && !follows_death)
        choose_stack(book, step);
    if (action != ACTION_REDUCE && action != ACTION_PREDICT)
        read_lookahead(reader, step);
    refuse_recovery_on_graph(reader, action);
    if ((action == ACTION_DIE || action == ACTION_PREFER) && !logbook_has_graph(book))
        logbook_fail(book, "this needs several stacks; the only one ends with \"error\"");
    if (action == ACTION_DIE && book->graph_places->len == 0)
        stacks_die(book);
    else
        logbook_move(book, move);
    logbook_value(book, field_text(book, step, "value"));
    if (action == ACTION_ERROR)
        read_error(book, step);
}

static const ActionKind ACTIONS[] = {
    ACTION_SHIFT, ACTION_REDUCE, ACTION_PREDICT,     ACTION_MATCH,   ACTION_ACCEPT,
    ACTION_ERROR, ACTION_POP,    ACTION_SHIFT_ERROR, ACTION_DISCARD, ACTION_GIVE_UP,
    ACTION_STOP,  ACTION_DIE,    ACTION_PREFER,
};

static void read_begin(StepReader *reader, const Record *step)
{
    const char *name = field_text(reader->book, step, "group");
    if (!name || !*name)
        logbook_fail(reader->book, "'begin' needs the name of its 'group'");
    else
        logbook_begin_group(reader->book, name);
}

static void read_end(StepReader *reader, G_GNUC_UNUSED const Record *step)
{
    logbook_end_group(reader->book);
}

static void read_split(StepReader *reader, const Record *step)
{
    Logbook *book = reader->book;
    choose_stack(book, step);
    int copy = field_number(book, step, "copy");
    if (copy < 0 || book->graph_places->len > 0)
        logbook_fail(book, "'split' needs a number for its 'copy', and does not go with 'from'");
    stacks_split(book, copy);
    refuse_recovery_on_graph(reader, ACTION_GOTO);
}

/* The steps that are no moves. */
static const struct {
    const char *action;
    void (*read)(StepReader *reader, const Record *step);
} MARKS[] = {{"begin", read_begin}, {"end", read_end}, {"split", read_split}};

static void read_step(StepReader *reader, const Record *step)
{
    const char *action = json_string_value(record_get(step, "action"));
    if (!action) {
        logbook_fail(reader->book, "a step is an object with an 'action', such as \"shift\"");
        return;
    }
    const char *names[G_N_ELEMENTS(ACTIONS) + G_N_ELEMENTS(MARKS) + 1] = {NULL};
    for (size_t i = 0; i < G_N_ELEMENTS(ACTIONS); i++) {
        names[i] = action_key(ACTIONS[i]);
        if (g_str_equal(action, names[i])) {
            read_move(reader, step, ACTIONS[i]);
            return;
        }
    }
    for (size_t i = 0; i < G_N_ELEMENTS(MARKS); i++) {
        names[G_N_ELEMENTS(ACTIONS) + i] = MARKS[i].action;
        if (g_str_equal(action, MARKS[i].action)) {
            MARKS[i].read(reader, step);
            return;
        }
    }
    g_autofree char *hint = suggestion_text(action, names);
    logbook_fail(reader->book, "there is no such action%s", hint);
}

void json_log_read(const JsonDocument *document, const JsonHead *head, Logbook *book)
{
    read_tokens(document, book);
    if (head->method == METHOD_CYK || head->method == METHOD_RD)
        return;
    g_autoptr(RuleTexts) rule_texts = rule_texts_new(book->grammar);
    StepReader reader = {book, rule_texts, false, {0}};
    book->shares_nodes = json_is_true(json_object_get(document->head, "shares_nodes"));
    JsonList list = document->steps;
    g_auto(Record) step = {0};
    while (!book->error && json_list_next(&list, &step, &book->place, &book->error))
        read_step(&reader, &step);
    edge_index_clear(&reader.edges);
    edges_make_graph(book);
    logbook_close(book);
}
