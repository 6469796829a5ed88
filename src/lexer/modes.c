#include "lexer/modes.h"

bool modes_close_level(Modes *modes, const LexAction *action)
{
    bool closes = action->nesting == NEST_CLOSE && modes->nesting > 0;
    modes->nesting -= closes;
    return closes;
}

static int pop(GArray *stack)
{
    if (stack->len == 0)
        return FIRST_MODE;
    int mode = g_array_index(stack, int, stack->len - 1);
    g_array_set_size(stack, stack->len - 1);
    return mode;
}

int modes_next(Modes *modes, const LexAction *action)
{
    switch (action->change) {
    case MODE_STAY:
        return modes->current;
    case MODE_PUSH:
        g_array_append_val(modes->stack, modes->current);
        return action->next_mode == SAME_MODE ? modes->current : action->next_mode;
    case MODE_POP:
        return pop(modes->stack);
    case MODE_PREVIOUS:
        return modes->previous;
    default:
        return action->next_mode;
    }
}

void modes_enter(Modes *modes, int mode, const LexAction *action, Span text)
{
    bool is_change = mode != modes->current;
    if (is_change) {
        if (modes->current == FIRST_MODE) {
            modes->opener = text;
            modes->piece_start = text.offset;
        } else if (mode == FIRST_MODE) {
            modes->piece_start = NOWHERE;
        }
        modes->previous = modes->current;
        modes->current = mode;
        modes->nesting = 0;
    }
    if (action->nesting == NEST_OPEN || action->nesting == NEST_OPEN_EACH)
        modes->nesting += (action->nesting == NEST_OPEN ? 1 : (int)text.length) - is_change;
}
