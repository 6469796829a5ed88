/* The collection of item sets. LR(0) and canonical LR(1) differ only in whether an item carries
 * lookaheads; a state is its kernel, so the pool of kernels numbers the states. */
#include "analysis/closure.h"
#include "base/limits.h"

#include <stdlib.h>

/* The items of the state in hand that have one symbol after the dot. */
typedef struct {
    int count;
    int end; /* in `moved` */
    StateId target;
} Group;

/* The state that an item alone was last the kernel of. */
typedef struct {
    SetId lookaheads;
    StateId state; /* 0 for none, as nothing leads to that */
} LoneKernel;

typedef struct {
    Automaton *automaton;
    Closure *closure;
    SetId *opened_lookaheads; /* for each nonterminal that the closure opened */
    Group *groups;            /* by symbol */
    SymbolId *symbols;        /* those with a group, in the order they follow the dot */
    int symbol_count;
    BitWord *symbol_set; /* the same, to run through in order of symbol */
    StateItem *moved;    /* the kernels of the successors, group by group */
    LoneKernel *lone;    /* by item; most kernels are such, and this spares looking them up */
} Builder;

static StateId find_or_add_state(Automaton *automaton, StateItem *kernel, int count)
{
    if (count > 1)
        qsort(kernel, (size_t)count, sizeof *kernel, compare_leading_numbers);
    StateId state = pool_intern(automaton->kernels, kernel, count);
    if (state == automaton_state_count(automaton)) {
        State record = {.kernel = state};
        g_array_append_val(automaton->states, record);
    }
    return state;
}

static void add_first_state(Automaton *automaton)
{
    StateItem start = {automaton->first_item[START_RULE], NO_SET};
    if (automaton->method == METHOD_LR1) {
        g_autofree BitWord *end = bitset_new_rows(1, automaton->words);
        bitset_add(end, END_MARKER);
        start.lookaheads = pool_intern(automaton->lookaheads, end, automaton->words);
    }
    find_or_add_state(automaton, &start, 1);
}

static void close_state(Builder *builder, StateId state)
{
    Automaton *automaton = builder->automaton;
    Closure *closure = builder->closure;
    closure_compute(closure, state);
    for (int i = 0; i < closure->opened_count && automaton->method == METHOD_LR1; i++)
        builder->opened_lookaheads[i] =
            pool_intern(automaton->lookaheads, bitset_row(closure->lookaheads, i, automaton->words),
                        automaton->words);
}

static SetId lookaheads_of(const Builder *builder, int index)
{
    const Closure *closure = builder->closure;
    if (builder->automaton->method != METHOD_LR1)
        return NO_SET;
    return index < closure->kernel_count
               ? closure->kernel[index].lookaheads
               : builder->opened_lookaheads[closure_owner(closure, index)];
}

static SymbolId next_symbol(const Builder *builder, int index)
{
    return builder->automaton->items[builder->closure->items[index]].next;
}

static void add_reductions(Builder *builder, StateId state)
{
    Automaton *automaton = builder->automaton;
    State *record = automaton_state(automaton, state);
    record->first_reduction = (int)automaton->reductions->len;
    for (int i = 0; i < builder->closure->count; i++) {
        if (next_symbol(builder, i) != NO_SYMBOL)
            continue;
        Reduction reduction = {automaton->items[builder->closure->items[i]].rule,
                               lookaheads_of(builder, i)};
        g_array_append_val(automaton->reductions, reduction);
        record->reduction_count++;
    }
    int count = 0;
    Reduction *reductions = automaton_reductions(automaton, state, &count);
    qsort(reductions, (size_t)count, sizeof *reductions, compare_leading_numbers);
}

/* Moves the dot in every item, and sorts the results into groups by counting. */
static void move_dots(Builder *builder)
{
    const Closure *closure = builder->closure;
    builder->symbol_count = 0;
    for (int i = 0; i < closure->count; i++) {
        SymbolId next = next_symbol(builder, i);
        if (next != NO_SYMBOL && builder->groups[next].count++ == 0) {
            builder->symbols[builder->symbol_count++] = next;
            bitset_add(builder->symbol_set, next);
        }
    }
    for (int i = 0, start = 0; i < builder->symbol_count; i++) {
        Group *group = &builder->groups[builder->symbols[i]];
        group->end = start;
        start += group->count;
    }
    for (int i = 0; i < closure->count; i++) {
        SymbolId next = next_symbol(builder, i);
        if (next != NO_SYMBOL)
            builder->moved[builder->groups[next].end++] =
                (StateItem){closure->items[i] + 1, lookaheads_of(builder, i)};
    }
}

static StateId find_successor(Builder *builder, const Group *group)
{
    StateItem *kernel = builder->moved + group->end - group->count;
    if (group->count > 1)
        return find_or_add_state(builder->automaton, kernel, group->count);
    LoneKernel *lone = &builder->lone[kernel->item];
    if (lone->state == 0 || lone->lookaheads != kernel->lookaheads)
        *lone = (LoneKernel){kernel->lookaheads, find_or_add_state(builder->automaton, kernel, 1)};
    return lone->state;
}

static void add_transitions(Builder *builder, StateId state)
{
    Automaton *automaton = builder->automaton;
    int words = bitset_words(automaton->grammar->symbol_count);

    /* The order in which successors are looked up is the order in which new ones are numbered. */
    if (automaton->grammar->numbering == NUMBERING_BISON) {
        int count = 0;
        BITSET_FOR_EACH (symbol, builder->symbol_set, words)
            builder->symbols[count++] = symbol;
    }
    for (int i = 0; i < builder->symbol_count; i++) {
        Group *group = &builder->groups[builder->symbols[i]];
        group->target = find_successor(builder, group);
        group->count = 0;
        if (builder->closure->observer)
            closure_report(builder->closure,
                           (BuildEvent){BUILD_TRANSITION, .symbol = builder->symbols[i]});
    }

    int next = automaton_transition_count(automaton);
    automaton_state(automaton, state)->first_transition = next;
    automaton_state(automaton, state)->transition_count = builder->symbol_count;
    g_array_set_size(automaton->transitions, (guint)(next + builder->symbol_count));
    BITSET_FOR_EACH (symbol, builder->symbol_set, words)
        g_array_index(automaton->transitions, Transition, next++) =
            (Transition){symbol, builder->groups[symbol].target};
    bitset_clear(builder->symbol_set, words);
}

static bool within_limits(const Automaton *automaton, int64_t item_count, GError **error)
{
    if (automaton_state_count(automaton) > LIMIT_STATES)
        return fail(error, "the %s automaton is past the limit of %d states",
                    method_title(automaton->method), LIMIT_STATES);
    return automaton_allows_items(automaton, item_count, error) &&
           automaton_allows_sets(automaton, pool_count(automaton->lookaheads), error);
}

bool automaton_build(Automaton *automaton, const Observer *observer, GError **error)
{
    const Grammar *grammar = automaton->grammar;
    size_t symbol_count = (size_t)grammar->symbol_count;
    g_autoptr(Closure) closure = closure_new(automaton);
    g_autofree SetId *opened_lookaheads = g_new0(SetId, symbol_count);
    g_autofree Group *groups = g_new0(Group, symbol_count);
    g_autofree SymbolId *symbols = g_new0(SymbolId, symbol_count);
    g_autofree BitWord *symbol_set = bitset_new_rows(1, bitset_words(grammar->symbol_count));
    size_t rule_items = (size_t)automaton->first_item[grammar->rule_count];
    g_autofree StateItem *moved = g_new(StateItem, rule_items);
    g_autofree LoneKernel *lone = g_new0(LoneKernel, rule_items);
    Builder builder = {automaton, closure, opened_lookaheads, groups, symbols, 0, symbol_set,
                       moved,     lone};

    closure->observer = observer;
    add_first_state(automaton);
    int64_t item_count = 0;
    for (StateId state = 0; state < automaton_state_count(automaton); state++) {
        close_state(&builder, state);
        add_reductions(&builder, state);
        move_dots(&builder);
        add_transitions(&builder, state);
        item_count += closure->count;
        if (!within_limits(automaton, item_count, error))
            return false;
    }
    return true;
}
