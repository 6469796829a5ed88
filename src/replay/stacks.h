/* The stacks of a parser that follows several, by the numbers that its log gives them. */
#pragma once

#include "replay/logbook.h"

/* Later moves work on this stack. At first there is only stack 0. */
void stacks_choose(Logbook *book, int stack);

/* Gives a number that is not in use to a copy of the chosen stack. */
void stacks_split(Logbook *book, int copy);

/* Gives the chosen stack another number. */
void stacks_rename(Logbook *book, int stack);

/* The chosen stack can go no further. It stays chosen for an error to be reported on it. */
void stacks_die(Logbook *book);

/* The chosen stack has just pushed what `survivor` has too, and ends there. */
void stacks_merge(Logbook *book, int survivor);

/* Whether the moves go on after an error, which a graph of stacks cannot show. */
bool stacks_have_recovery(const Logbook *book);

/* Keeps only the moves that lead to the last one. */
void stacks_keep_survivor(Logbook *book);
