#include "replay/stacks.h"

static void store(Logbook *book, int stack)
{
    g_hash_table_insert(book->stacks, GINT_TO_POINTER(stack),
                        g_memdup2(&book->at, sizeof book->at));
}

static const Progress *find(Logbook *book, int stack)
{
    const Progress *found = g_hash_table_lookup(book->stacks, GINT_TO_POINTER(stack));
    if (!found)
        logbook_fail(book, "there is no stack %d here", stack);
    return found;
}

void stacks_choose(Logbook *book, int stack)
{
    if (stack == book->stack)
        return;
    if (book->stack != NO_STACK)
        store(book, book->stack);
    const Progress *found = find(book, stack);
    if (!found)
        return;
    book->at = *found;
    book->stack = stack;
    g_hash_table_remove(book->stacks, GINT_TO_POINTER(stack));
}

void stacks_split(Logbook *book, int copy)
{
    if (copy == book->stack || g_hash_table_contains(book->stacks, GINT_TO_POINTER(copy)))
        logbook_fail(book, "there is a stack %d already", copy);
    else if (book->analysis->method == METHOD_LL1)
        logbook_fail(book, "a top-down parse has only one stack");
    store(book, copy);
    book->has_split = true;
}

void stacks_rename(Logbook *book, int stack)
{
    g_hash_table_remove(book->stacks, GINT_TO_POINTER(stack));
    book->stack = stack;
}

void stacks_die(Logbook *book)
{
    book->announced = NO_RULE;
    logbook_do(book, ACTION_DIE);
    book->stack = NO_STACK;
}

static Lineage *lineage_of(const Logbook *book, StepId move)
{
    return &g_array_index(book->lineage, Lineage, move);
}

static const Move *move_at(const Logbook *book, StepId move)
{
    return &g_array_index(book->moves, Move, move);
}

static int rank_of(const Logbook *book, StepId move)
{
    RuleId rule = move_at(book, move)->rule;
    return rule == NO_RULE ? 0 : book->grammar->rules[rule].dynamic_precedence;
}

void stacks_merge(Logbook *book, int survivor)
{
    const Progress *found = find(book, survivor);
    const LoggedEntry *mine = logbook_top(book);
    book->stack = NO_STACK;
    if (!found || mine->depth == 0)
        return;
    const LoggedEntry *theirs = logbook_entry(book, found->top);
    while (theirs->depth > mine->depth)
        theirs = logbook_entry(book, theirs->below);
    if (theirs->below != mine->below || theirs->symbol != mine->symbol)
        return;
    Lineage *older = lineage_of(book, theirs->pushed_by);
    int best = rank_of(book, older->preferred != NO_STEP ? older->preferred : theirs->pushed_by);
    if (best > 0 && rank_of(book, mine->pushed_by) > best)
        older->preferred = mine->pushed_by;
}

bool stacks_have_recovery(const Logbook *book)
{
    for (guint i = 0; i < book->moves->len; i++) {
        ActionKind action = move_at(book, (StepId)i)->action;
        if ((action == ACTION_ERROR && i + 1 < book->moves->len) ||
            (action >= ACTION_POP && action <= ACTION_GIVE_UP))
            return true;
    }
    return false;
}

/* A preferred reading of a cyclic grammar may rest on the one that it beat, so each is taken once.
 */
static GArray *history_backwards(const Logbook *book)
{
    GArray *history = g_array_new(FALSE, FALSE, sizeof(StepId));
    for (StepId move = (StepId)book->moves->len - 1; move != NO_STEP;) {
        Lineage *lineage = lineage_of(book, move);
        if (lineage->preferred != NO_STEP) {
            move = lineage->preferred;
            lineage->preferred = NO_STEP;
            continue;
        }
        if (move_at(book, move)->action != ACTION_DIE)
            g_array_append_val(history, move);
        move = lineage->previous;
    }
    return history;
}

void stacks_keep_survivor(Logbook *book)
{
    g_autoptr(GArray) history = history_backwards(book);
    g_autofree const char **values = g_new0(const char *, book->moves->len);
    for (guint i = 0; i < book->values->len; i++) {
        LoggedValue value = g_array_index(book->values, LoggedValue, i);
        values[value.step] = value.text;
    }
    g_array_set_size(book->values, 0);
    GArray *kept = g_array_new(FALSE, FALSE, sizeof(Move));
    for (guint i = history->len; i-- > 0;) {
        StepId move = g_array_index(history, StepId, i);
        LoggedValue value = {(StepId)kept->len, values[move]};
        if (value.text)
            g_array_append_val(book->values, value);
        g_array_append_vals(kept, move_at(book, move), 1);
    }
    g_array_unref(book->moves);
    book->moves = kept;
    book->has_split = false;
}
