/* What the logs of all parser generators have in common. They announce a reduction before its
 * action runs, and mostly leave a syntax error to be inferred from the recovery that follows it. */
#pragma once

#include "replay/line.h"
#include "replay/logbook.h"

/* Fails on a rule that the grammar lacks, or whose handle is not on the stack. */
void announce_reduction(Logbook *book, RuleId rule);

/* The action has returned. Does nothing if no reduction is announced. */
void complete_reduction(Logbook *book);

/* Whether no token has been shifted since the last error. */
bool is_fresh_from_error(const Logbook *book);

/* Adds the syntax error, unless the parser is in the midst of recovering from one. */
void notice_error(Logbook *book);

/* Each of these starts with the syntax error where that is due. */
void recover_by_pop(Logbook *book);
void recover_by_shift(Logbook *book);
void recover_by_discard(Logbook *book);
void give_up(Logbook *book);

/* The parser has returned from within the announced action. No log says how, so this ends the parse
 * only if the action's code does. */
void leave_by_action(Logbook *book);

/* The parser reads a token. One that it still held was dropped by an action. */
void read_afresh(Logbook *book);

/* A terminal as a generator writes it: NAME, '+', "alias" or a bare alias. Else NO_SYMBOL. */
SymbolId find_terminal(const Grammar *grammar, Line spelling);

/* The same, but a token that the grammar lacks is a fault. */
SymbolId require_terminal(Logbook *book, Line spelling);

/* Fails unless `spelling` is the left side of the announced rule. */
void check_left_side(Logbook *book, Line spelling);

/* What generators call a token that is not in the grammar. NULL-terminated. */
const char *const *invalid_token_names(void);
