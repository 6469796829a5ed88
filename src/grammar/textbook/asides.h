/* Actions, labels, parameters and arguments among textbook rules. Like comments they are no pieces,
 * so they never sway how the rest is read.
 *
 * Braces may also be terminals or EBNF. Only an aside that can be nothing else shows that a file
 * has any; the file is then cut again, with all of them. */
#pragma once

#include "grammar/ebnf/expression.h"
#include "grammar/textbook/pieces.h"

Asides *asides_new(Draft *draft);
void asides_free(Asides *asides);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Asides, asides_free)

/* Forgets those of an earlier cut. */
void asides_restart(Asides *asides);

/* After a cut: whether it was the first to find any. */
bool asides_were_found(Asides *asides);

/* Moves over an action or a label if one is next. `gap` describes the blanks before it. */
bool asides_skip(Asides *asides, Cursor *cursor, const Piece *gap);

/* Just past a piece: takes the index off E1, and moves over parameters or arguments. */
void asides_follow(Asides *asides, Cursor *cursor, Piece *piece, GString *text);

/* Each hands on what belongs to the piece at `span`: to its symbol, to the sequence that has come
 * as far as it, or to the nonterminal that it is the head of. */
void asides_annotate_symbol(Asides *asides, Ebnf *ebnf, Span span, Expression *symbol);
void asides_annotate_sequence(Asides *asides, Ebnf *ebnf, Span span, Expression *sequence);
void asides_declare(Asides *asides, Span span, DraftSymbol *head);

/* Fails at the first that was never handed on. */
void asides_check(const Asides *asides);
