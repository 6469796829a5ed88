/* The log of a parser made by Bison, whose skeletons all word it alike. */
#include "replay/stacks.h"
#include "replay/text_log.h"

enum { MOST_LINES = 1000000, MOST_COLUMNS = 1000 };

typedef struct {
    SymbolId terminal;
    const char *value; /* NULL if there is none */
    Position position; /* zero if there is none */
} Mention;

/* Reads the start of a text that ends as a location does: in 1.5, 1.5-7 or 1.5-2.3. */
static bool read_location(Line text, Position *position)
{
    const char *start = text.end;
    while (start > text.at && (g_ascii_isdigit(start[-1]) || start[-1] == '.' || start[-1] == '-'))
        start--;
    Line numbers = {start, text.end};
    return (start == text.at || start[-1] == ':') && line_take_number(&numbers, &position->line) &&
           line_take(&numbers, ".") && line_take_number(&numbers, &position->column);
}

typedef struct {
    bool has_left_action; /* the stack was listed before the announced reduction was done */
    bool is_glr;
    RuleId deferred; /* whose action runs now that the stacks are one again; else START_RULE */
} Memory;

static Memory *memory_of(const Reading *reading)
{
    return reading->memory;
}

/* From "VALUE)" or "LOCATION: VALUE)". */
static Mention read_details(Logbook *book, SymbolId terminal, Line text)
{
    Mention mention = {.terminal = terminal};
    line_drop_ending(&text, ")");
    Line rest = text;
    Line before;
    Position position;
    if (line_take_until(&rest, ": ", &before) && read_location(before, &position)) {
        text = rest;
        /* A lexer that keeps no locations leaves them at the start, or leaves rubbish in them. */
        if ((position.line > 1 || position.column > 1) && position.line <= MOST_LINES &&
            position.column <= MOST_COLUMNS)
            mention.position = position;
    }
    if (line_length(text) > 0)
        mention.value = logbook_keep(book, text.at, line_length(text));
    return mention;
}

/* Reads "NAME (VALUE)", where an alias may have a bracket of its own, or a bare "NAME". */
static Mention read_token(Logbook *book, Line *rest)
{
    const int most_brackets = 4;
    Line whole = *rest;
    Line first = whole;
    Line piece;
    for (int i = 0; i < most_brackets && line_take_until(rest, " (", &piece); i++) {
        first = i == 0 ? piece : first;
        SymbolId terminal = find_terminal(book->grammar, (Line){whole.at, piece.end});
        if (terminal == NO_SYMBOL)
            continue;
        Mention mention = read_details(book, terminal, *rest);
        rest->at = rest->end;
        return mention;
    }
    rest->at = rest->end;
    return (Mention){.terminal = require_terminal(book, first)};
}

/* A printer for all types also prints whatever the last token left in a character's value. */
static void see(Logbook *book, Mention *token)
{
    if (book->grammar->symbols[token->terminal].quote == '\'' || token->terminal == END_MARKER ||
        token->terminal == book->grammar->invalid_token)
        token->value = NULL;
    logbook_see_at(book, token->terminal, token->value, token->position);
}

static bool enters_first_state(G_GNUC_UNUSED const Logbook *book, Line rest)
{
    return line_is(rest, "0");
}

static void read_state(Reading *reading, Line *rest)
{
    int state = 0;
    if (!line_take_number(rest, &state))
        return;
    complete_reduction(reading->book);
    logbook_enter(reading->book, state);
    memory_of(reading)->deferred = START_RULE;
}

static void read_request(Reading *reading, G_GNUC_UNUSED Line *rest)
{
    read_afresh(reading->book);
}

static void read_lookahead(Reading *reading, Line *rest)
{
    Mention token = read_token(reading->book, rest);
    see(reading->book, &token);
}

static void read_end(Reading *reading, G_GNUC_UNUSED Line *rest)
{
    logbook_see(reading->book, END_MARKER, NULL);
}

/* YYERROR takes the rule's handle off the stack without a word. */
static void pop_raised(Logbook *book)
{
    if (book->announced == NO_RULE)
        return;
    int length = book->grammar->rules[book->announced].length;
    notice_error(book);
    Move pop = plain_move(ACTION_POP);
    pop.remark = REMARK_RAISED;
    while (length-- > 0 && grammar_uses_error(book->grammar))
        logbook_move(book, pop);
}

static void read_error_shift(Reading *reading, G_GNUC_UNUSED Line *rest)
{
    pop_raised(reading->book);
    recover_by_shift(reading->book);
}

/* Up to Bison 2.0, the state follows on the same line. */
static void read_shift(Reading *reading, Line *rest)
{
    Logbook *book = reading->book;
    Line text = *rest;
    if (line_take_until(rest, ", Entering state ", &text))
        rest->at = text.end;
    else
        rest->at = rest->end;
    Mention token = read_token(book, &text);
    if (token.terminal == book->grammar->error_token) {
        read_error_shift(reading, rest);
        return;
    }
    see(book, &token);
    logbook_do(book, ACTION_SHIFT);
    logbook_value(book, token.value);
}

/* Takes a stack's number and chooses that stack, if the words follow. */
static bool take_stack(Logbook *book, Line *rest, const char *words)
{
    Line ahead = *rest;
    int stack = 0;
    if (!line_take_number(&ahead, &stack))
        return false;
    const char *after_number = ahead.at;
    if (!line_take(&ahead, words))
        return false;
    rest->at = after_number;
    stacks_choose(book, stack);
    return true;
}

/* Deferred actions run later on "stack -1", which is no move. */
static void read_reduction(Reading *reading, Line *rest)
{
    int rule = 0;
    memory_of(reading)->is_glr |= take_stack(reading->book, rest, " by rule ");
    if (line_take(rest, "-1 by rule ") && line_take_number(rest, &rule))
        memory_of(reading)->deferred =
            rule < reading->book->grammar->rule_count ? rule : START_RULE;
    else if ((line_take(rest, " by rule ") || line_take(rest, "by rule ")) &&
             line_take_number(rest, &rule))
        announce_reduction(reading->book, rule);
    memory_of(reading)->has_left_action = false;
}

static void read_deferred_reduction(Reading *reading, Line *rest)
{
    int state = 0;
    read_reduction(reading, rest);
    complete_reduction(reading->book);
    if (line_find(rest, "Now in state ") && line_take_number(rest, &state))
        logbook_enter(reading->book, state);
}

static void read_stack(Reading *reading, Line *rest)
{
    Logbook *book = reading->book;
    if (take_stack(book, rest, " dies"))
        stacks_die(book);
    else if ((take_stack(book, rest, " Entering state ") ||
              take_stack(book, rest, " now in state ")) &&
             line_find(rest, "state ")) {
        line_take(rest, "#");
        read_state(reading, rest);
    }
}

static void read_stack_shift(Reading *reading, Line *rest)
{
    if (take_stack(reading->book, rest, ", shifting token ") && line_find(rest, "token "))
        read_shift(reading, rest);
}

/* Reads two numbers with words between them. */
static bool take_pair(Line *rest, int *first, const char *words, int *second)
{
    return line_take_number(rest, first) && line_take(rest, words) &&
           line_take_number(rest, second);
}

static void read_split(Reading *reading, Line *rest)
{
    int copy = 0;
    int original = 0;
    if (!take_pair(rest, &copy, " from ", &original))
        return;
    stacks_choose(reading->book, original);
    stacks_split(reading->book, copy);
}

static void read_merge(Reading *reading, Line *rest)
{
    int merged = 0;
    int survivor = 0;
    if (!take_pair(rest, &merged, " into stack ", &survivor))
        return;
    stacks_choose(reading->book, merged);
    stacks_merge(reading->book, survivor);
}

static void read_rename(Reading *reading, Line *rest)
{
    int old = 0;
    int new = 0;
    if (!take_pair(rest, &old, " -> ", &new))
        return;
    stacks_choose(reading->book, old);
    stacks_rename(reading->book, new);
}

/* All stacks have died, and the error is reported on the last. */
static void read_restoration(Reading *reading, G_GNUC_UNUSED Line *rest)
{
    stacks_rename(reading->book, 0);
    notice_error(reading->book);
}

static void read_reunion(Reading *reading, G_GNUC_UNUSED Line *rest)
{
    memory_of(reading)->deferred = START_RULE;
    stacks_choose(reading->book, 0);
}

static void read_result(Reading *reading, Line *rest)
{
    Line name;
    memory_of(reading)->deferred = START_RULE;
    if (reading->book->announced == NO_RULE || !line_take_until(rest, " (", &name))
        return;
    check_left_side(reading->book, name);
    complete_reduction(reading->book);
    logbook_value(reading->book, read_details(reading->book, NO_SYMBOL, *rest).value);
    rest->at = rest->end;
}

static void read_pop(Reading *reading, Line *rest)
{
    memory_of(reading)->deferred = START_RULE;
    pop_raised(reading->book);
    recover_by_pop(reading->book);
    rest->at = rest->end;
}

static void read_discard(Reading *reading, Line *rest)
{
    read_lookahead(reading, rest);
    pop_raised(reading->book);
    recover_by_discard(reading->book);
}

/* A GLR parser lists no stack as it returns, so with nothing to clean up it says nothing. */
static bool may_have_left_silently(const Reading *reading)
{
    const Logbook *book = reading->book;
    return memory_of(reading)->is_glr && book->announced != NO_RULE &&
           logbook_lookahead(book) == NO_SYMBOL &&
           logbook_depth(book) == book->grammar->rules[book->announced].length;
}

/* No line says how the parse ended. Up to Bison 2.3, the end marker is not even shifted. */
static void finish(Reading *reading)
{
    ActionKind last = logbook_last_action(reading->book);
    if (logbook_can_accept(reading->book) && reading->book->announced == NO_RULE &&
        last != ACTION_ERROR && last != ACTION_POP)
        logbook_do(reading->book, ACTION_ACCEPT);
    else if (logbook_depth(reading->book) == 0 && last == ACTION_POP)
        give_up(reading->book);
    else if (memory_of(reading)->has_left_action || may_have_left_silently(reading))
        leave_by_action(reading->book);
}

static void read_stack_list(Reading *reading, Line *rest)
{
    memory_of(reading)->has_left_action = true;
    rest->at = rest->end;
}

/* An action that returns from the parser, and a stack that is full, stop it short. */
static void read_cleanup(Reading *reading, Line *rest)
{
    Logbook *book = reading->book;
    if (memory_of(reading)->deferred != START_RULE) {
        book->announced = memory_of(reading)->deferred;
        leave_by_action(book);
        book->announced = book->ends_either_way ? book->announced : NO_RULE;
    }
    if (!book->is_over)
        finish(reading);
    leave_by_action(book);
    if (book->announced == NO_RULE && logbook_lookahead(book) != NO_SYMBOL)
        give_up(book);
    logbook_close(book);
    rest->at = rest->end;
}

/* Values are no events, whatever they hold. */
static void skip(G_GNUC_UNUSED Reading *reading, Line *rest)
{
    rest->at = rest->end;
}

static const Event EVENTS[] = {
    {"Entering state ", read_state, .opens_parse = enters_first_state},
    {"Stack now", read_stack_list, .follows_parse = true},
    {" = token ", skip, .follows_parse = true},
    {" = nterm ", skip, .follows_parse = true},
    {"Reading a token", .read = read_request},
    {"Next token is token ", .read = read_lookahead},
    {"Now at end of input.", .read = read_end},
    {"Shifting token ", .read = read_shift},
    {"Shifting error token", .read = read_error_shift},
    {"Reducing stack ", .read = read_reduction},
    {"-> $$ = nterm ", .read = read_result},
    {"Error: popping ", .read = read_pop},
    {"Error: discarding token ", .read = read_discard},
    {"Cleanup: ", read_cleanup, .follows_parse = true},
    {"Stack ", .read = read_stack},
    {"On stack ", .read = read_stack_shift},
    {"Reduced stack ", .read = read_deferred_reduction},
    {"Splitting off stack ", .read = read_split},
    {"Merging stack ", .read = read_merge},
    {"Rename stack ", .read = read_rename},
    {"Restoring last deleted stack", .read = read_restoration},
    {"Returning to deterministic operation", .read = read_reunion},
    {0},
};

const Dialect BISON_DIALECT = {
    .parser = "Bison",
    .signature = "Entering state 0",
    .numbering = NUMBERING_BISON,
    .has_our_states = true,
    .nests = true,
    .memory_size = sizeof(Memory),
    .events = EVENTS,
    .finish = finish,
};
