#include "parse/agenda.h"

#include "base/grow.h"

Agenda *agenda_new(int position_count)
{
    Agenda *agenda = g_new(Agenda, 1);
    *agenda = (Agenda){.positions = heap_new(), .last = g_new0(int, (size_t)position_count)};
    return agenda;
}

void agenda_free(Agenda *agenda)
{
    g_array_unref(agenda->positions);
    g_free(agenda->last);
    g_free(agenda->next);
    g_free(agenda);
}

static void file_move(Agenda *agenda, int position, int move)
{
    GROW(agenda->next, agenda->next_capacity, move + 1);
    int last = agenda->last[position] - 1;
    if (last < 0) {
        heap_push(agenda->positions, -position, position);
        agenda->next[move] = move;
    } else {
        agenda->next[move] = agenda->next[last];
        agenda->next[last] = move;
    }
    agenda->last[position] = move + 1;
}

void agenda_add(Agenda *agenda, int position, int move)
{
    if (agenda->has_loner)
        file_move(agenda, agenda->loner_position, agenda->loner);
    agenda->has_loner = agenda->count++ == 0;
    agenda->loner = move;
    agenda->loner_position = position;
    if (!agenda->has_loner)
        file_move(agenda, position, move);
}

int agenda_take(Agenda *agenda)
{
    agenda->count--;
    if (agenda->has_loner) {
        agenda->has_loner = false;
        return agenda->loner;
    }
    int position = g_array_index(agenda->positions, HeapEntry, 0).number;
    int last = agenda->last[position] - 1;
    int first = agenda->next[last];
    agenda->next[last] = agenda->next[first];
    if (first == last) {
        agenda->last[position] = 0;
        heap_pop(agenda->positions, &(HeapEntry){0});
    }
    return first;
}
