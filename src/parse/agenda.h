/* A queue of numbered moves, each at a position in the input. The latest position comes first, and
 * its moves come in the order in which they were added. */
#pragma once

#include "base/heap.h"

typedef struct {
    int count;
    bool has_loner; /* its one move is not filed below, as in a deterministic stretch */
    int loner, loner_position;

    /* Far more moves than positions wait at once, so only the positions are in a heap. */
    Heap *positions;
    int *last; /* for each position, its latest move plus 1; 0 if it has none */
    int *next; /* for each move; those at one position form a ring */
    int next_capacity;
} Agenda;

Agenda *agenda_new(int position_count);
void agenda_free(Agenda *agenda);

void agenda_add(Agenda *agenda, int position, int move);

/* It must not be empty. */
int agenda_take(Agenda *agenda);
