/* The log of a parser made by Berkeley Yacc. */
#include "replay/text_log.h"

/* Moves from "debug" past "[depth]: ". Other output may have the word too. */
static bool take_prefix(Line *rest)
{
    Line depth;
    if (line_take(rest, "[") && !line_take_until(rest, "]", &depth))
        return false;
    return line_take(rest, ": ");
}

/* State 0 comes to the top again only to shift `error`, and for a second move on one lookahead. */
static bool opens_parse(const Logbook *book, Line rest)
{
    if (!take_prefix(&rest) || !line_take(&rest, "state 0, ") || line_take(&rest, "error"))
        return false;
    return !book || book->is_over || logbook_depth(book) > 0;
}

/* Reads "257 (NUM)". A character that is no token of the grammar is known by its code. */
static void read_token(Logbook *book, Line *rest)
{
    int code = 0;
    line_take(rest, "token ");
    if (!line_take_number(rest, &code) || !line_take(rest, " (") || !line_drop_ending(rest, ")"))
        return;
    SymbolId terminal = code == 0 ? END_MARKER : require_terminal(book, *rest);
    char character = (char)code;
    bool is_shown = terminal == book->grammar->invalid_token && code < 0x80;
    logbook_see(book, terminal, is_shown ? logbook_keep(book, &character, 1) : NULL);
}

static void read_reduction(Logbook *book, Line *rest)
{
    int rule = 0;
    Line lhs;
    if (!line_take_number(rest, &rule) || !line_take(rest, " (") ||
        !line_take_until(rest, " :", &lhs))
        return;
    announce_reduction(book, rule);
    check_left_side(book, lhs);
}

static void read_move(Logbook *book, Line *rest)
{
    int state = 0;
    if (line_take(rest, "reading ")) {
        read_afresh(book);
        read_token(book, rest);
    } else if (line_take(rest, "shifting to state ") && line_take_number(rest, &state)) {
        logbook_do(book, ACTION_SHIFT);
        logbook_enter(book, state);
    } else if (line_take(rest, "reducing by rule ")) {
        read_reduction(book, rest);
    } else if (line_take(rest, "error recovery shifting to state ") &&
               line_take_number(rest, &state)) {
        recover_by_shift(book);
        logbook_enter(book, state);
    } else if (line_take(rest, "error recovery discard")) {
        recover_by_discard(book);
    }
}

static void read_line(Reading *reading, Line *rest)
{
    Logbook *book = reading->book;
    int state = 0;
    Line depth = *rest;
    if (!take_prefix(rest))
        return;
    depth.end = rest->at;
    if (line_find(&depth, "trial")) {
        logbook_fail(book, "the trial parses of a backtracking parser cannot be replayed");
    } else if (line_take(rest, "state ") && line_take_number(rest, &state) &&
               line_take(rest, ", ")) {
        read_move(book, rest);
    } else if (line_take(rest, "after reduction") && line_find(rest, " to ") &&
               line_find(rest, "state ") && line_take_number(rest, &state)) {
        complete_reduction(book);
        logbook_enter(book, state);
    } else if (line_take(rest, "error recovery discarding state ") &&
               line_take_number(rest, &state)) {
        (state == 0 ? give_up : recover_by_pop)(book);
    }
    rest->at = rest->end;
}

/* No ending is logged: not the accept, nor an action's return from the parser, nor the end of a
 * recovery that meets the end of the input. */
static void finish(Reading *reading)
{
    Logbook *book = reading->book;
    ActionKind last = logbook_last_action(book);
    StateId top = logbook_top(book)->own_state;
    leave_by_action(book);
    if (book->announced != NO_RULE || logbook_lookahead(book) != END_MARKER)
        return;
    if (logbook_can_accept(book) && last != ACTION_POP && last != ACTION_ERROR)
        logbook_do(book, ACTION_ACCEPT);
    else if (is_fresh_from_error(book) && last != ACTION_POP && top != NO_STATE &&
             table_action(book->analysis->table, top, END_MARKER).kind == ACTION_ERROR)
        give_up(book);
}

static const Event EVENTS[] = {{"debug", read_line, .opens_parse = opens_parse}, {0}};

const Dialect BYACC_DIALECT = {
    .parser = "byacc",
    .signature = "debug(?:\\[\\d++\\])?: state 0, (?:reading|reducing) .*\\)",
    .numbering = NUMBERING_DRAGON,
    .events = EVENTS,
    .finish = finish,
};
