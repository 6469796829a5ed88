/* The log of a parser made by lemon. Its rules have numbers of their own, so they are found by
 * their text. Unless it is run with -c, lemon skips each unit rule that has no action and that a
 * state would reduce by whatever comes; those reductions are put back. */
#include "replay/text_log.h"

typedef struct {
    bool has_goto; /* the last move was a reduction that the log has given a state or a sequel */
    StateId goto_state;
    bool has_error; /* on the current token */
} LemonMemory;

/* The unit rule that is a state's only action, or NO_RULE. */
static RuleId forced_unit_rule(const Analysis *analysis, StateId state)
{
    const Grammar *grammar = analysis->grammar;
    RuleId found = NO_RULE;
    for (int i = 0; i < grammar->terminal_column_count; i++) {
        Action action = table_action(analysis->table, state, grammar->columns[i]);
        if (action.kind == ACTION_ERROR)
            continue;
        if (action.kind != ACTION_REDUCE || (found != NO_RULE && found != action.target))
            return NO_RULE;
        found = action.target;
        const Rule *rule = &grammar->rules[found];
        if (rule->length != 1 || grammar_is_terminal(grammar, rule->rhs[0]))
            return NO_RULE;
    }
    return found;
}

/* A parser made with -c has no pending reductions but the accept, and skips nothing. */
static int32_t *prepare(const Analysis *analysis, const Source *log)
{
    bool is_compressed = g_regex_match_simple("pending reduce \\d", log->text, G_REGEX_RAW, 0);
    if (!is_compressed)
        return NULL;
    int count = automaton_state_count(analysis->automaton);
    RuleId *rules = g_new(RuleId, (gsize)count);
    for (StateId state = 0; state < count; state++)
        rules[state] = forced_unit_rule(analysis, state);
    return rules;
}

/* Whether a word, such as PLUS|MINUS, names the symbol. */
static bool names_symbol(Line word, const char *name)
{
    Line choice;
    while (line_take_until(&word, "|", &choice)) {
        if (line_is(choice, name))
            return true;
    }
    return line_is(word, name);
}

/* Whether the text, such as "e ::= e PLUS|MINUS e", stands for the rule. */
static bool is_rule(const Grammar *grammar, Line text, RuleId id)
{
    const Rule *rule = &grammar->rules[id];
    bool fits = line_take(&text, grammar->symbols[rule->lhs].text) && line_take(&text, " ::=");
    for (int i = 0; fits && i < rule->length; i++) {
        fits = line_take(&text, " ");
        const char *space = memchr(text.at, ' ', line_length(text));
        Line word = {text.at, space ? space : text.end};
        fits = fits && names_symbol(word, grammar->symbols[rule->rhs[i]].text);
        text.at = word.end;
    }
    return fits && line_length(text) == 0;
}

/* Restores skipped reductions, up to the rule that the log names next. The state that it gave
 * belongs to the last of them. */
static void restore_skipped(Reading *reading, Line next_rule)
{
    Logbook *book = reading->book;
    LemonMemory *memory = reading->memory;
    if (!memory->has_goto)
        return;
    memory->has_goto = false;
    for (int chain = 0; reading->lookup && chain < book->grammar->symbol_count; chain++) {
        StateId top = logbook_top(book)->own_state;
        RuleId rule = top == NO_STATE ? NO_RULE : reading->lookup[top];
        if (rule == NO_RULE || book->error || is_rule(book->grammar, next_rule, rule))
            break;
        logbook_move(book, (Move){.action = ACTION_REDUCE,
                                  .remark = REMARK_UNLOGGED,
                                  .rule = rule,
                                  .state = NO_STATE});
    }
    logbook_enter(book, memory->goto_state);
}

static void settle(Reading *reading)
{
    const char *none = "";
    restore_skipped(reading, (Line){none, none});
}

static bool opens_parse(const Logbook *book, Line rest)
{
    return line_drop_ending(&rest, "' in state 0") &&
           (!book || book->is_over || logbook_depth(book) > 0);
}

static void read_input(Reading *reading, Line *rest)
{
    Line name;
    ((LemonMemory *)reading->memory)->has_error = false;
    if (line_take_until(rest, "' ", &name) &&
        (line_take(rest, "in state ") || line_take(rest, "with pending ")))
        logbook_see(reading->book, require_terminal(reading->book, name), NULL);
}

/* Reads "KEYWORD => ID". The token keeps its own name as its text. */
static void read_fallback(Reading *reading, Line *rest)
{
    Logbook *book = reading->book;
    Line name;
    if (!line_take_until(rest, " => ", &name) || logbook_lookahead(book) <= END_MARKER)
        return;
    LoggedToken *token = &g_array_index(book->tokens, LoggedToken, book->at.next_token);
    SymbolId taken_as = require_terminal(book, *rest);
    if (!token->text)
        token->text = grammar_label(book->grammar, token->symbol);
    if (taken_as != END_MARKER)
        token->symbol = taken_as;
}

/* A state that would only reduce is left out of the parser, and has no number. */
static StateId read_target(Line *rest)
{
    int state = NO_STATE;
    if (line_take(rest, "go to state "))
        line_take_number(rest, &state);
    return state;
}

static void read_shift(Reading *reading, Line *rest)
{
    Line name;
    if (!line_take_until(rest, "', ", &name))
        return;
    settle(reading);
    if (line_is(name, "error"))
        recover_by_shift(reading->book);
    else
        logbook_do(reading->book, ACTION_SHIFT);
    logbook_enter(reading->book, read_target(rest));
}

static void read_goto(Reading *reading, Line *rest)
{
    LemonMemory *memory = reading->memory;
    if (reading->book->announced == NO_RULE || !line_find(rest, "', "))
        return;
    complete_reduction(reading->book);
    memory->has_goto = true;
    memory->goto_state = read_target(rest);
}

/* Of the rules that the text stands for, the one whose handle is on the stack, if any is. */
static RuleId find_rule(const Logbook *book, Line text)
{
    Line lhs;
    if (!line_take_until(&(Line){text.at, text.end}, " ::=", &lhs))
        return NO_RULE;
    g_autofree char *name = line_copy(lhs);
    SymbolId symbol = grammar_find_symbol(book->grammar, name);
    int count = 0;
    const RuleId *rules =
        symbol == NO_SYMBOL ? NULL : grammar_rules_of(book->grammar, symbol, &count);
    for (int i = 0; i < count; i++) {
        if (logbook_has_handle(book, rules[i]) && is_rule(book->grammar, text, rules[i]))
            return rules[i];
    }
    for (int i = 0; i < count; i++) {
        if (is_rule(book->grammar, text, rules[i]))
            return rules[i];
    }
    return NO_RULE;
}

static void read_reduction(Reading *reading, Line *rest)
{
    int number = 0;
    Line text;
    if (!line_take_number(rest, &number) || !line_take(rest, " [") ||
        !line_take_until(rest, "]", &text))
        return;
    restore_skipped(reading, text);
    announce_reduction(reading->book, find_rule(reading->book, text));
}

static void read_error(Reading *reading, G_GNUC_UNUSED Line *rest)
{
    settle(reading);
    ((LemonMemory *)reading->memory)->has_error = true;
    notice_error(reading->book);
}

/* Freeing the parser pops its stack too. */
static void read_pop(Reading *reading, G_GNUC_UNUSED Line *rest)
{
    if (((LemonMemory *)reading->memory)->has_error)
        recover_by_pop(reading->book);
}

/* A token that is still there when the parser returns was thrown away, with or without a word. */
static void read_return(Reading *reading, Line *rest)
{
    LemonMemory *memory = reading->memory;
    if (memory->has_error && logbook_lookahead(reading->book) > END_MARKER)
        recover_by_discard(reading->book);
    else if (memory->has_error && logbook_lookahead(reading->book) == END_MARKER)
        give_up(reading->book);
    memory->has_error = false;
    rest->at = rest->end;
}

static void read_accept(Reading *reading, G_GNUC_UNUSED Line *rest)
{
    settle(reading);
    logbook_do(reading->book, ACTION_ACCEPT);
}

static void read_failure(Reading *reading, G_GNUC_UNUSED Line *rest)
{
    if (((LemonMemory *)reading->memory)->has_error)
        give_up(reading->book);
}

static void read_overflow(Reading *reading, G_GNUC_UNUSED Line *rest)
{
    settle(reading);
    logbook_close(reading->book);
}

static const Event EVENTS[] = {
    {"Input '", read_input, .opens_parse = opens_parse},
    {"FALLBACK ", .read = read_fallback},
    {"WILDCARD ", .read = read_fallback},
    {"Shift '", .read = read_shift},
    {"Reduce ", .read = read_reduction},
    {"... then shift '", .read = read_goto},
    {"Syntax Error!", .read = read_error},
    {"Popping ", read_pop, .follows_parse = true},
    {"Return. Stack=", read_return, .follows_parse = true},
    {"Accept!", read_accept, .follows_parse = true},
    {"Fail!", .read = read_failure},
    {"Stack Overflow!", .read = read_overflow},
    {0},
};

const Dialect LEMON_DIALECT = {
    .parser = "lemon",
    .signature = "Input '[^'\\n]++' in state 0",
    .numbering = NUMBERING_DRAGON,
    .events = EVENTS,
    .memory_size = sizeof(LemonMemory),
    .prepare = prepare,
    .finish = settle,
};
