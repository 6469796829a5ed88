#include "replay/logbook.h"

#include "base/limits.h"
#include "lexer/hypergraph.h"

enum { MOST_SYMBOLS_QUOTED = 12 };

static bool is_top_down(const Logbook *book)
{
    return book->analysis->method == METHOD_LL1;
}

static const char *label_of(const Logbook *book, SymbolId symbol)
{
    return grammar_label(book->grammar, symbol);
}

static void push(Logbook *book, SymbolId symbol)
{
    LoggedEntry entry = {symbol, NO_STATE, book->at.top, logbook_depth(book) + 1,
                         (StepId)book->moves->len};
    StateId below = logbook_top(book)->own_state;
    if (below != NO_STATE)
        entry.own_state = automaton_goto(book->analysis->automaton, below, symbol);
    book->at.top = (EntryId)book->entries->len;
    g_array_append_val(book->entries, entry);
}

static void pop(Logbook *book, int count)
{
    while (count-- > 0)
        book->at.top = logbook_top(book)->below;
}

Logbook *logbook_new(const Analysis *analysis, const Source *log)
{
    Logbook *book = g_new(Logbook, 1);
    *book = (Logbook){
        .analysis = analysis,
        .grammar = analysis->grammar,
        .log = log,
        .moves = g_array_new(FALSE, FALSE, sizeof(Move)),
        .lineage = g_array_new(FALSE, FALSE, sizeof(Lineage)),
        .entries = g_array_new(FALSE, FALSE, sizeof(LoggedEntry)),
        .tokens = g_array_new(FALSE, FALSE, sizeof(LoggedToken)),
        .values = g_array_new(FALSE, FALSE, sizeof(LoggedValue)),
        .expected = g_array_new(FALSE, FALSE, sizeof(LoggedExpectation)),
        .groups = g_array_new(FALSE, FALSE, sizeof(Group)),
        .texts = g_string_chunk_new(1024),
        .at = {0, NO_STEP, 0},
        .open_group = NO_GROUP,
        .repeats_from = NO_STEP,
        .announced = NO_RULE,
        .stacks = g_hash_table_new_full(NULL, NULL, NULL, g_free),
        .graph_places = g_array_new(FALSE, FALSE, sizeof(GraphPlace)),
        .paths = g_array_sized_new(FALSE, FALSE, sizeof(int32_t), 1),
    };
    LoggedEntry bottom = {END_MARKER, analysis->automaton ? 0 : NO_STATE, NO_ENTRY, 0, NO_STEP};
    g_array_append_val(book->entries, bottom);
    if (is_top_down(book))
        push(book, book->grammar->start);
    return book;
}

void logbook_free(Logbook *book)
{
    if (!book)
        return;
    g_clear_error(&book->error);
    g_array_unref(book->moves);
    g_array_unref(book->lineage);
    g_hash_table_unref(book->stacks);
    g_array_unref(book->graph_places);
    g_array_unref(book->paths);
    g_array_unref(book->entries);
    g_array_unref(book->tokens);
    g_array_unref(book->values);
    g_array_unref(book->expected);
    g_array_unref(book->groups);
    hypergraph_free(book->hypergraph);
    g_clear_pointer(&book->texts, g_string_chunk_free);
    g_free(book);
}

bool logbook_fail(Logbook *book, const char *format, ...)
{
    if (book->error)
        return false;
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *message = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    return fail_at(&book->error, book->log, book->place, "%s", message);
}

const char *logbook_keep(Logbook *book, const char *text, size_t length)
{
    g_autofree char *valid = g_utf8_make_valid(text, (gssize)length);
    return g_string_chunk_insert(book->texts, valid);
}

SymbolId logbook_lookahead(const Logbook *book)
{
    if (book->at.next_token < (int)book->tokens->len)
        return g_array_index(book->tokens, LoggedToken, book->at.next_token).symbol;
    return book->has_end ? END_MARKER : NO_SYMBOL;
}

static Move *last_move(const Logbook *book)
{
    return &g_array_index(book->moves, Move, book->at.last_move);
}

ActionKind logbook_last_action(const Logbook *book)
{
    return book->at.last_move != NO_STEP ? last_move(book)->action : ACTION_GOTO;
}

bool logbook_has_handle(const Logbook *book, RuleId id)
{
    const Rule *rule = &book->grammar->rules[id];
    bool found = rule->length <= logbook_depth(book);
    const LoggedEntry *entry = logbook_top(book);
    for (int i = rule->length - 1; found && i >= 0; i--, entry = logbook_entry(book, entry->below))
        found = entry->symbol == rule->rhs[i];
    return found;
}

bool logbook_can_accept(const Logbook *book)
{
    int depth = logbook_depth(book);
    if (logbook_lookahead(book) != END_MARKER || is_top_down(book))
        return logbook_lookahead(book) == END_MARKER && depth == 0;
    /* Only a shift just before the accept leaves the end marker out of the tree. */
    const LoggedEntry *root = logbook_top(book);
    if (root->symbol == END_MARKER && logbook_last_action(book) == ACTION_SHIFT)
        root = logbook_entry(book, root->below);
    return root->depth == 1 && root->symbol == book->grammar->start;
}

void logbook_add_token(Logbook *book, LoggedToken token)
{
    book->end_place = token.place;
    if (token.symbol == END_MARKER)
        book->has_end = true;
    else if (book->has_end)
        logbook_fail(book, "the token %s comes after the end of the input",
                     label_of(book, token.symbol));
    else if (book->tokens->len >= LIMIT_TOKENS)
        logbook_fail(book, "the log has more than the limit of %d tokens", LIMIT_TOKENS);
    else if (!book->error)
        g_array_append_val(book->tokens, token);
}

void logbook_see_at(Logbook *book, SymbolId terminal, const char *text, Position position)
{
    SymbolId known = logbook_lookahead(book);
    if (known == terminal)
        return;
    if (known == NO_SYMBOL || known == END_MARKER)
        logbook_add_token(book, (LoggedToken){terminal, text, position, .place = book->place});
    else
        logbook_fail(book, "the lookahead here is %s, not %s", label_of(book, known),
                     label_of(book, terminal));
}

/* The top `count` symbols of a bottom-up stack. */
static char *stack_text(const Logbook *book, int count)
{
    int shown = MIN(MIN(count, logbook_depth(book)), MOST_SYMBOLS_QUOTED);
    GString *text = g_string_new(shown == 0 ? "nothing" : "");
    const LoggedEntry *entry = logbook_top(book);
    for (; shown-- > 0; entry = logbook_entry(book, entry->below))
        g_string_prepend(g_string_prepend_c(text, ' '), label_of(book, entry->symbol));
    return g_strchomp(g_string_free(g_string_prepend(text, entry->depth > 0 ? "… " : ""), FALSE));
}

static bool take_token(Logbook *book)
{
    if (logbook_lookahead(book) == NO_SYMBOL)
        return logbook_fail(book, "the log has not said which token this is");
    book->at.next_token = MIN(book->at.next_token + 1, (int)book->tokens->len);
    return true;
}

static bool shift(Logbook *book)
{
    SymbolId terminal = logbook_lookahead(book);
    if (!take_token(book))
        return false;
    push(book, terminal);
    book->quiet_shifts = MAX(book->quiet_shifts - 1, 0);
    return true;
}

static bool reduce(Logbook *book, RuleId id)
{
    const Rule *rule = &book->grammar->rules[id];
    if (!logbook_has_handle(book, id)) {
        g_autofree char *text = grammar_rule_text(book->grammar, id, -1);
        g_autofree char *stack = stack_text(book, rule->length);
        return logbook_fail(book, "this does not fit %s: it reduces by %s, but the stack holds %s",
                            book->grammar->source->name, text, stack);
    }
    pop(book, rule->length);
    push(book, rule->lhs);
    return true;
}

/* Top-down, takes the symbol that a move works on off the stack. */
static bool take_top(Logbook *book, SymbolId symbol, const char *verb)
{
    SymbolId top = logbook_top(book)->symbol;
    if (top != symbol || logbook_depth(book) == 0)
        return logbook_fail(book, "this does not fit %s: it %s %s, but the parse has come to %s",
                            book->grammar->source->name, verb, label_of(book, symbol),
                            logbook_depth(book) ? label_of(book, top) : "its end");
    pop(book, 1);
    return true;
}

static bool predict(Logbook *book, RuleId id)
{
    const Rule *rule = &book->grammar->rules[id];
    if (!take_top(book, rule->lhs, "expands"))
        return false;
    for (int i = rule->length - 1; i >= 0; i--)
        push(book, rule->rhs[i]);
    book->effort += rule->length;
    return true;
}

static bool match(Logbook *book)
{
    SymbolId top = logbook_top(book)->symbol;
    if (!grammar_is_terminal(book->grammar, top))
        return logbook_fail(book, "this matches a token, but %s has yet to be expanded",
                            label_of(book, top));
    if (logbook_lookahead(book) == NO_SYMBOL)
        logbook_see(book, top, NULL);
    return !book->error && take_top(book, logbook_lookahead(book), "matches") && take_token(book);
}

static bool accept(Logbook *book)
{
    if (logbook_lookahead(book) == NO_SYMBOL)
        logbook_see(book, END_MARKER, NULL);
    if (logbook_can_accept(book))
        return true;
    if (logbook_lookahead(book) != END_MARKER)
        return logbook_fail(book, "this accepts, but the token %s is still unread",
                            label_of(book, logbook_lookahead(book)));
    if (is_top_down(book))
        return logbook_fail(book, "this accepts, but %s is still to come",
                            label_of(book, logbook_top(book)->symbol));
    g_autofree char *stack = stack_text(book, logbook_depth(book));
    return logbook_fail(book,
                        "this does not fit %s: it accepts, but the stack holds %s, not just %s",
                        book->grammar->source->name, stack, label_of(book, book->grammar->start));
}

static bool shift_error(Logbook *book)
{
    if (book->grammar->error_token == NO_SYMBOL)
        return logbook_fail(book, "this shifts the token error, which %s does not have",
                            book->grammar->source->name);
    push(book, book->grammar->error_token);
    return true;
}

static bool suits_direction(const Logbook *book, ActionKind action)
{
    if (action == ACTION_PREDICT || action == ACTION_MATCH)
        return is_top_down(book);
    return !is_top_down(book) ||
           (action != ACTION_SHIFT && action != ACTION_REDUCE && action != ACTION_SHIFT_ERROR &&
            action != ACTION_DIE && action != ACTION_PREFER);
}

static bool play(Logbook *book, Move move)
{
    switch (move.action) {
    case ACTION_SHIFT:
        return shift(book);
    case ACTION_REDUCE:
        return reduce(book, move.rule);
    case ACTION_PREDICT:
        return predict(book, move.rule);
    case ACTION_MATCH:
        return match(book);
    case ACTION_ACCEPT:
        return accept(book);
    case ACTION_SHIFT_ERROR:
        return shift_error(book);
    case ACTION_DISCARD:
        return take_token(book);
    case ACTION_POP:
        if (logbook_depth(book) == 0)
            return logbook_fail(book, "this pops the stack, which is empty");
        pop(book, 1);
        return true;
    default:
        return true;
    }
}

void logbook_move(Logbook *book, Move move)
{
    if (book->is_over)
        logbook_fail(book, "the parse has already ended");
    else if (!suits_direction(book, move.action))
        logbook_fail(book, "a %s parse has no move '%s'",
                     is_top_down(book) ? "top-down" : "bottom-up", action_key(move.action));
    else if (++book->effort > LIMIT_STEPS)
        logbook_fail(book, "the parse is past the limit of %d steps", LIMIT_STEPS);
    if (book->error || (book->graph_places->len == 0 && !play(book, move)))
        return;
    Lineage lineage = {book->at.last_move, NO_STEP, book->place};
    g_array_append_val(book->lineage, lineage);
    book->at.last_move = (StepId)book->moves->len;
    g_array_append_val(book->moves, move);
    book->is_over =
        move.action == ACTION_ACCEPT || move.action == ACTION_GIVE_UP || move.action == ACTION_STOP;
}

void logbook_enter(Logbook *book, StateId state)
{
    ActionKind action = logbook_last_action(book);
    if (action == ACTION_SHIFT || action == ACTION_REDUCE || action == ACTION_SHIFT_ERROR)
        last_move(book)->state = state;
}

void logbook_value(Logbook *book, const char *value)
{
    LoggedValue logged = {(StepId)book->moves->len - 1, value};
    if (value && !book->error && logged.step != NO_STEP)
        g_array_append_val(book->values, logged);
}

void logbook_begin_group(Logbook *book, const char *name)
{
    Group group = {name, (StepId)book->moves->len, NO_STEP, book->open_group};
    book->open_group = (GroupId)book->groups->len;
    g_array_append_val(book->groups, group);
}

/* A group with no steps is dropped. Those inside it have been, so it is the last. */
void logbook_end_group(Logbook *book)
{
    if (book->open_group == NO_GROUP) {
        logbook_fail(book, "this ends a group, but none is open");
        return;
    }
    Group *group = &g_array_index(book->groups, Group, book->open_group);
    group->last = (StepId)book->moves->len - 1;
    book->open_group = group->parent;
    if (group->last < group->first)
        g_array_set_size(book->groups, book->groups->len - 1);
}

void logbook_close(Logbook *book)
{
    if (!book->is_over && (logbook_last_action(book) != ACTION_ERROR ||
                           book->at.last_move + 1 != (StepId)book->moves->len))
        logbook_move(book,
                     (Move){.action = ACTION_STOP, .rule = book->announced, .state = NO_STATE});
    book->is_over = true;
    while (book->open_group != NO_GROUP)
        logbook_end_group(book);
}
