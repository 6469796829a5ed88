#include "explain/atlas.h"

#include "base/order.h"

static bool may_take(const Atlas *atlas, StateId state, SymbolId symbol)
{
    return !grammar_is_terminal(atlas->grammar, symbol) ||
           cell_allows(table_cell(atlas->analysis->table, state, symbol),
                       (Action){ACTION_SHIFT, 0});
}

/* Dijkstra's algorithm, which also collects the transitions, reversed. */
static void survey(Atlas *atlas, GArray *edges)
{
    bool has_precedence = false;
    for (SymbolId terminal = 0; terminal < atlas->grammar->terminal_count; terminal++)
        has_precedence |= atlas->grammar->symbols[terminal].precedence > 0;
    for (StateId state = 1; state < atlas->state_count; state++)
        atlas->distances[state] = NO_YIELD;
    g_autoptr(Heap) heap = heap_new();
    heap_push(heap, 0, 0);
    for (HeapEntry next; heap_pop(heap, &next);) {
        int count = 0;
        const Transition *transitions =
            automaton_transitions(atlas->analysis->automaton, next.number, &count);
        for (int i = 0; i < count && next.cost == atlas->distances[next.number]; i++) {
            Transition transition = transitions[i];
            if (has_precedence && !may_take(atlas, next.number, transition.symbol))
                continue;
            edges_add(edges, transition.target, next.number);
            atlas->symbols[transition.target] = transition.symbol;
            Cost cost = next.cost + yields_cost(atlas->yields, transition.symbol);
            if (cost < atlas->distances[transition.target]) {
                atlas->distances[transition.target] = cost;
                heap_push(heap, cost, transition.target);
            }
        }
    }
}

Atlas *atlas_new(const Analysis *analysis, Yields *yields)
{
    int count = analysis->automaton ? automaton_state_count(analysis->automaton) : 1;
    Atlas *atlas = g_new(Atlas, 1);
    *atlas = (Atlas){
        .analysis = analysis,
        .grammar = analysis->grammar,
        .yields = yields,
        .words = bitset_words(analysis->grammar->terminal_count),
        .state_count = count,
        .distances = g_new0(Cost, (gsize)count),
        .symbols = g_new0(SymbolId, (gsize)count),
        .facts = g_new0(StateFacts, (gsize)count),
    };
    g_autoptr(GArray) edges = edges_new();
    if (analysis->automaton)
        survey(atlas, edges);
    else
        edges_add(edges, 0, 0);
    atlas->predecessors = relation_new(count, edges);
    return atlas;
}

void atlas_free(Atlas *atlas)
{
    if (!atlas)
        return;
    for (StateFacts *facts = atlas->facts; facts < atlas->facts + atlas->state_count; facts++) {
        item_set_free(facts->items);
        g_clear_pointer(&facts->uses, g_array_unref);
        g_free(facts->shifts);
        g_clear_pointer(&facts->reductions, g_array_unref);
    }
    relation_free(atlas->predecessors);
    g_free(atlas->distances);
    g_free(atlas->symbols);
    g_free(atlas->facts);
    g_free(atlas);
}

const StateId *atlas_predecessors(const Atlas *atlas, StateId state, int *count)
{
    return relation_targets(atlas->predecessors, state, count);
}

static const ItemSet *items_of(Atlas *atlas, StateId state)
{
    if (!atlas->facts[state].items)
        atlas->facts[state].items = automaton_items(atlas->analysis->automaton, state);
    return atlas->facts[state].items;
}

static BitWord *terminals_allowing(const Atlas *atlas, StateId state, Action action)
{
    BitWord *terminals = bitset_new_rows(1, atlas->words);
    for (int i = 0; i < atlas->grammar->terminal_column_count; i++) {
        SymbolId terminal = atlas->grammar->columns[i];
        if (cell_allows(table_cell(atlas->analysis->table, state, terminal), action))
            bitset_add(terminals, terminal);
    }
    return terminals;
}

static void reduction_clear(gpointer reduction)
{
    g_free(((OpenReduction *)reduction)->lookaheads);
}

const StateFacts *atlas_facts(Atlas *atlas, StateId state)
{
    StateFacts *facts = &atlas->facts[state];
    if (facts->shifts)
        return facts;
    const ItemSet *items = items_of(atlas, state);
    facts->shifts = terminals_allowing(atlas, state, (Action){ACTION_SHIFT, 0});
    facts->reductions = g_array_new(FALSE, FALSE, sizeof(OpenReduction));
    g_array_set_clear_func(facts->reductions, reduction_clear);
    facts->least_rest = NO_YIELD;
    facts->is_opening = true;
    for (int i = 0; i < items->count; i++) {
        Item item = items->items[i];
        int length = yields_rule_length(atlas->yields, item.rule);
        if (i < items->kernel_count) {
            Cost rest = yields_tail_cost(atlas->yields, (Use){item.rule, MIN(item.dot, length)});
            facts->least_rest = MIN(facts->least_rest, rest);
            facts->is_opening &= item.dot == 1;
        }
        if (item.dot == length && item.rule != START_RULE) {
            OpenReduction reduction = {
                item.rule, terminals_allowing(atlas, state, (Action){ACTION_REDUCE, item.rule})};
            g_array_append_val(facts->reductions, reduction);
        }
    }
    return facts;
}

typedef struct {
    SymbolId symbol;
    Use use;
} SymbolUse;

static GArray *uses_in(Atlas *atlas, StateId state)
{
    if (atlas->facts[state].uses)
        return atlas->facts[state].uses;
    GArray *uses = atlas->facts[state].uses = g_array_new(FALSE, FALSE, sizeof(SymbolUse));
    const ItemSet *items = items_of(atlas, state);
    for (const Item *item = items->items; item < items->items + items->count; item++) {
        const Rule *rule = &atlas->grammar->rules[item->rule];
        if (item->dot < rule->length)
            g_array_append_val(uses, ((SymbolUse){rule->rhs[item->dot], {item->rule, item->dot}}));
    }
    g_array_sort(uses, compare_ints); /* which is stable */
    return uses;
}

void atlas_find_uses(Atlas *atlas, StateId state, SymbolId symbol, GArray *uses)
{
    g_array_set_size(uses, 0);
    if (!atlas->analysis->automaton) {
        int count = 0;
        const Use *all = yields_uses(atlas->yields, symbol, &count);
        for (int i = 0; i < count; i++) {
            if (!atlas->grammar->rules[all[i].rule].useless)
                g_array_append_val(uses, all[i]);
        }
        return;
    }
    GArray *all = uses_in(atlas, state);
    guint at = 0;
    if (!g_array_binary_search(all, &symbol, compare_ints, &at))
        return;
    while (at > 0 && g_array_index(all, SymbolUse, at - 1).symbol == symbol)
        at--;
    for (; at < all->len && g_array_index(all, SymbolUse, at).symbol == symbol; at++)
        g_array_append_val(uses, g_array_index(all, SymbolUse, at).use);
}
