/* The log of debug_parse() in a parser made by CUP, which names everything by its number. */
#include "replay/text_log.h"

typedef struct {
    /* The token that the log last called current. Only a shift or a discard is sure to name it, so
     * this serves just for the token on which the log ends. */
    bool has_current;
    SymbolId current;
} CupMemory;

/* CUP numbers EOF, error, and then the terminals as they are declared. The table has a place for
 * each terminal of the grammar and one more, as it may lack `error`. */
static int32_t *prepare(const Analysis *analysis, G_GNUC_UNUSED const Source *log)
{
    const Grammar *grammar = analysis->grammar;
    SymbolId *terminals = g_new(SymbolId, (gsize)grammar->terminal_count + 1);
    int count = 0;
    terminals[grammar->terminal_count] = NO_SYMBOL;
    terminals[count++] = END_MARKER;
    terminals[count++] = grammar->error_token;
    for (SymbolId terminal = END_MARKER + 1; terminal < grammar->terminal_count; terminal++) {
        if (terminal != grammar->error_token)
            terminals[count++] = terminal;
    }
    return terminals;
}

static SymbolId terminal_numbered(const Reading *reading, int number)
{
    return number <= reading->book->grammar->terminal_count ? reading->lookup[number] : NO_SYMBOL;
}

static bool see_numbered(Reading *reading, Line *rest)
{
    int number = 0;
    if (!line_take_number(rest, &number))
        return false;
    SymbolId terminal = terminal_numbered(reading, number);
    if (terminal == NO_SYMBOL)
        return logbook_fail(reading->book, "this does not fit %s, which has no terminal #%d",
                            reading->book->grammar->source->name, number);
    logbook_see(reading->book, terminal, NULL);
    ((CupMemory *)reading->memory)->has_current = false;
    return true;
}

/* Reads "#3" or, from a ComplexSymbol, "Symbol: NAME (…)" with a name of the lexer's choice. */
static void read_current(Reading *reading, Line *rest)
{
    CupMemory *memory = reading->memory;
    int number = 0;
    memory->current = NO_SYMBOL;
    if (line_take(rest, "#") && line_take_number(rest, &number)) {
        memory->current = terminal_numbered(reading, number);
    } else if (line_take(rest, "Symbol: ")) {
        Line name = *rest;
        line_take_until(rest, " (", &name);
        memory->current =
            line_is(name, "EOF") ? END_MARKER : find_terminal(reading->book->grammar, name);
    }
    memory->has_current = memory->current != NO_SYMBOL;
    rest->at = rest->end;
}

static void see_current(Reading *reading)
{
    const CupMemory *memory = reading->memory;
    if (memory->has_current && logbook_lookahead(reading->book) == NO_SYMBOL)
        logbook_see(reading->book, memory->current, NULL);
}

static void read_shift(Reading *reading, Line *rest)
{
    int state = 0;
    if (!see_numbered(reading, rest) || !line_take(rest, " to state #") ||
        !line_take_number(rest, &state))
        return;
    logbook_do(reading->book, ACTION_SHIFT);
    logbook_enter(reading->book, state);
}

/* The start rule is number 0 after `start with`, and otherwise follows the file's first rule. */
static RuleId rule_numbered(const Grammar *grammar, int number)
{
    int start = 0;
    while (!grammar->names_start && grammar->rules[start].lhs != grammar->start)
        start++;
    return number == start ? START_RULE : number < start ? number + 1 : number;
}

static void read_reduction(Reading *reading, Line *rest)
{
    Logbook *book = reading->book;
    int number = 0;
    int length = 0;
    if (!line_take_number(rest, &number) || !line_find(rest, "SZ=") ||
        !line_take_number(rest, &length))
        return;
    RuleId rule = rule_numbered(book->grammar, number);
    if (rule == START_RULE) {
        logbook_do(book, ACTION_ACCEPT);
        return;
    }
    if (rule < book->grammar->rule_count && book->grammar->rules[rule].length != length) {
        g_autofree char *text = grammar_rule_text(book->grammar, rule, -1);
        logbook_fail(book, "this does not fit %s, where production #%d is %s",
                     book->grammar->source->name, number, text);
    }
    announce_reduction(book, rule);
    complete_reduction(book);
}

/* A trial parse after an error has such lines too, and changes nothing. */
static void read_goto(Reading *reading, Line *rest)
{
    int state = 0;
    if (logbook_last_action(reading->book) == ACTION_REDUCE && line_take_number(rest, &state))
        logbook_enter(reading->book, state);
}

/* CUP reports every error. */
static void read_error(Reading *reading, G_GNUC_UNUSED Line *rest)
{
    reading->book->quiet_shifts = 0;
    notice_error(reading->book);
}

static void read_pop(Reading *reading, G_GNUC_UNUSED Line *rest)
{
    if (logbook_depth(reading->book) > 0)
        recover_by_pop(reading->book);
}

static void read_error_shift(Reading *reading, Line *rest)
{
    int state = 0;
    if (!line_take_number(rest, &state))
        return;
    recover_by_shift(reading->book);
    logbook_enter(reading->book, state);
}

static void read_discard(Reading *reading, Line *rest)
{
    if (see_numbered(reading, rest))
        recover_by_discard(reading->book);
}

static void read_failure(Reading *reading, Line *rest)
{
    if (line_take(rest, " at EOF"))
        logbook_see(reading->book, END_MARKER, NULL);
    see_current(reading);
    give_up(reading->book);
}

static bool always(G_GNUC_UNUSED const Logbook *book, G_GNUC_UNUSED Line rest)
{
    return true;
}

static const Event EVENTS[] = {
    {"# Initializing parser", read_current, .opens_parse = always},
    {"# Current Symbol is ", read_current, .follows_parse = true},
    {"# Current token is ", read_current, .follows_parse = true},
    {"# Shift under term #", .read = read_shift},
    {"# Reduce with prod #", .read = read_reduction},
    {"# Goto state #", read_goto, .follows_parse = true},
    {"# Attempting error recovery", .read = read_error},
    {"# Pop stack by one", .read = read_pop},
    {"# Shifting on error to state #", .read = read_error_shift},
    {"# Consuming Symbol #", .read = read_discard},
    {"# Error recovery fails", .read = read_failure},
    {0},
};

const Dialect CUP_DIALECT = {
    .parser = "CUP",
    .signature = "# Initializing parser",
    .numbering = NUMBERING_DRAGON,
    .nests = true,
    .events = EVENTS,
    .memory_size = sizeof(CupMemory),
    .prepare = prepare,
    .finish = see_current,
};
