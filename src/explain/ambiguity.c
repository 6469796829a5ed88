/* Two parsers start at the conflict, one with each action, and then read the same symbols, until
 * both have reduced them to one nonterminal. The stack under the conflict is left open, and is
 * chosen only as far as a reduction reaches into it. The idea is Isradisaikul and Myers's (Finding
 * Counterexamples from Parsing Conflicts, 2015). These stacks hold states and not items, so that
 * the search never has to guess which rule is starting. */
#include "explain/ambiguity.h"

#include "analysis/pool.h"
#include "base/limits.h"
#include "explain/context.h"

enum { NO_RACE = -1, WORDS_A_STEP = 16 };

/* What makes one race less promising than another. */
enum { PRICE_TOKEN = 3, PRICE_ENTRY = 1, PRICE_NESTING = 9 };

/* Between two symbols the first parser makes all its reductions before the second does. */
typedef enum {
    TURN_FIRST,
    TURN_SECOND,
    TURN_SHIFTING, /* the first has chosen to shift the conflict's token, and waits to do so */
    TURN_NESTING,  /* both will begin one and the same phrase */
} Turn;

/* Where the two parsers stand. It is pooled as words, up to the last state in use. */
typedef struct {
    int32_t lookaheads; /* the terminals that may come next, in the pool of sets */
    int32_t turn;
    RuleId owed[2]; /* a reduction that is chosen and not yet made, or NO_RULE */
    int32_t heights[2];
    StateId stacks[LIMIT_AMBIGUITY_STACK][2]; /* they have one bottom; 0 above a top */
} Race;

typedef enum { EVENT_NONE, EVENT_DEEPEN, EVENT_READ, EVENT_REDUCE } EventKind;

/* How a race came from the one before. */
typedef struct {
    EventKind kind;
    int32_t subject; /* a symbol, or the rule of a reduction */
    int32_t detail;  /* the terminal that a symbol starts with, or the parser that reduces */
    int from;
    int price; /* of all the symbols so far */
} Event;

typedef struct {
    Atlas *atlas;
    const Action *actions;
    Pool *races;
    GArray *events; /* of Event, one for each race */
    Pool *sets;
    int any_terminal; /* in `sets` */
    BitWord *scratch;
    Heap *heap;
    int64_t work;
} Search;

static int price_of(Cost cost)
{
    return (int)MIN(cost / TOKEN_COST, 10000) * PRICE_TOKEN;
}

static StateId top_of(const Race *race, int side)
{
    return race->stacks[race->heights[side] - 1][side];
}

static void offer(Search *search, const Race *race, Event event)
{
    search->work--;
    int words =
        (int)(offsetof(Race, stacks) / sizeof(uint64_t)) + MAX(race->heights[0], race->heights[1]);
    int number = pool_intern(search->races, race, words);
    if (number == (int)search->events->len)
        g_array_append_val(search->events, event);
    else if (event.price < g_array_index(search->events, Event, number).price)
        g_array_index(search->events, Event, number) = event;
    else
        return;
    Atlas *atlas = search->atlas;
    Cost rest = MAX(atlas_facts(atlas, top_of(race, 0))->least_rest,
                    atlas_facts(atlas, top_of(race, 1))->least_rest);
    heap_push(search->heap,
              event.price + price_of(atlas->distances[race->stacks[0][0]]) + price_of(rest) +
                  (race->heights[0] + race->heights[1]) * PRICE_ENTRY,
              number);
}

static bool push(Race *race, int side, StateId state)
{
    if (state == NO_STATE || race->heights[side] == LIMIT_AMBIGUITY_STACK)
        return false;
    race->stacks[race->heights[side]++][side] = state;
    return true;
}

/* Puts each state that can lie there under both stacks. */
static void deepen(Search *search, Race race, Event event)
{
    if (MAX(race.heights[0], race.heights[1]) == LIMIT_AMBIGUITY_STACK)
        return;
    const Atlas *atlas = search->atlas;
    int count = 0;
    const StateId *states = atlas_predecessors(atlas, race.stacks[0][0], &count);
    event.kind = EVENT_DEEPEN;
    event.subject = atlas->symbols[race.stacks[0][0]];
    event.price += price_of(yields_cost(atlas->yields, event.subject));
    memmove(race.stacks[1], race.stacks[0], sizeof race.stacks - sizeof race.stacks[0]);
    race.heights[0]++;
    race.heights[1]++;
    for (int i = 0; i < count; i++) {
        race.stacks[0][0] = race.stacks[0][1] = states[i];
        offer(search, &race, event);
    }
}

static void pay_reduction(Search *search, Race race, int side, Event event)
{
    const Rule *rule = &search->atlas->grammar->rules[race.owed[side]];
    if (rule->length >= race.heights[side]) {
        deepen(search, race, event);
        return;
    }
    event = (Event){EVENT_REDUCE, race.owed[side], side, event.from, event.price};
    race.owed[side] = NO_RULE;
    for (int i = 0; i < rule->length; i++)
        race.stacks[--race.heights[side]][side] = 0;
    const Automaton *automaton = search->atlas->analysis->automaton;
    if (push(&race, side, automaton_goto(automaton, top_of(&race, side), rule->lhs)))
        offer(search, &race, event);
}

static void try_reductions(Search *search, const Race *race, int side, Event event)
{
    const GArray *reductions = atlas_facts(search->atlas, top_of(race, side))->reductions;
    const BitWord *lookaheads = pool_data(search->sets, race->lookaheads);
    for (guint i = 0; i < reductions->len; i++) {
        const OpenReduction *reduction = &g_array_index(reductions, OpenReduction, i);
        BitWord any = 0;
        search->work -= search->atlas->words / WORDS_A_STEP;
        for (int w = 0; w < search->atlas->words; w++)
            any |= search->scratch[w] = lookaheads[w] & reduction->lookaheads[w];
        if (!any)
            continue;
        Race next = *race;
        next.lookaheads = pool_intern(search->sets, search->scratch, search->atlas->words);
        next.turn = side == 1 && race->turn == TURN_FIRST ? TURN_SECOND : race->turn;
        next.owed[side] = reduction->rule;
        pay_reduction(search, next, side, event);
    }
}

static bool may_read(Search *search, const Race *race, SymbolId symbol)
{
    Atlas *atlas = search->atlas;
    if (!grammar_is_terminal(atlas->grammar, symbol))
        return race->turn != TURN_SHIFTING;
    return bitset_has(atlas_facts(atlas, top_of(race, 0))->shifts, symbol) &&
           bitset_has(atlas_facts(atlas, top_of(race, 1))->shifts, symbol);
}

static void read_symbol(Search *search, const Race *race, SymbolId symbol, const StateId targets[2],
                        Event event)
{
    Atlas *atlas = search->atlas;
    Opening opening =
        yields_open_symbol(atlas->yields, symbol, pool_data(search->sets, race->lookaheads));
    if (opening.cost == NO_YIELD || !may_read(search, race, symbol))
        return;
    Race next = *race;
    next.lookaheads = search->any_terminal;
    next.turn = TURN_FIRST;
    if (push(&next, 0, targets[0]) && push(&next, 1, targets[1]))
        offer(search, &next,
              (Event){EVENT_READ, symbol, opening.terminal, event.from,
                      event.price + price_of(opening.cost)});
}

/* Where both would begin the same phrase, reading it whole as a nonterminal usually does as well.
 * There may be hundreds of such symbols, so they are put off, all under one race. */
static void try_symbols(Search *search, const Race *race, Event event)
{
    const Automaton *automaton = search->atlas->analysis->automaton;
    int counts[2];
    const Transition *first = automaton_transitions(automaton, top_of(race, 0), &counts[0]);
    const Transition *second = automaton_transitions(automaton, top_of(race, 1), &counts[1]);
    search->work -= (counts[0] + counts[1]) / 64;
    bool has_put_off = false;
    for (int i = 0, j = 0; i < counts[0] && j < counts[1];) {
        int order = first[i].symbol - second[j].symbol;
        StateId targets[] = {first[i].target, second[j].target};
        bool nests = race->turn != TURN_SHIFTING && targets[0] == targets[1] &&
                     atlas_facts(search->atlas, targets[0])->is_opening;
        if (order == 0 && nests == (race->turn == TURN_NESTING))
            read_symbol(search, race, first[i].symbol, targets, event);
        has_put_off |= nests && race->turn != TURN_NESTING;
        i += order <= 0;
        j += order >= 0;
    }
    if (has_put_off) {
        Race later = *race;
        later.turn = TURN_NESTING;
        event.price += PRICE_NESTING;
        offer(search, &later, event);
    }
}

static void advance(Search *search, const Race *race, int number)
{
    Event event = {.from = number, .price = g_array_index(search->events, Event, number).price};
    if (race->owed[0] != NO_RULE || race->owed[1] != NO_RULE) {
        pay_reduction(search, *race, race->owed[0] == NO_RULE, event);
        return;
    }
    if (race->turn == TURN_FIRST)
        try_reductions(search, race, 0, event);
    if (race->turn != TURN_NESTING)
        try_reductions(search, race, 1, event);
    try_symbols(search, race, event);
}

static bool is_tied(const Race *race)
{
    return race->turn != TURN_NESTING && race->owed[0] == NO_RULE && race->owed[1] == NO_RULE &&
           race->heights[0] == 2 && race->heights[1] == 2 && top_of(race, 0) == top_of(race, 1);
}

/* `history` is the events from the last to the first, which is the order of the stack that lies
 * under the conflict. */
static void append_history(Example *example, Yields *yields, const GArray *history, int side)
{
    for (guint i = 0; i < history->len; i++) {
        const Event *event = &g_array_index(history, Event, i);
        if (event->kind == EVENT_DEEPEN)
            yields_append(yields, example, event->subject, NO_SYMBOL);
    }
    example_mark(example);
    for (guint i = history->len; i-- > 0;) {
        const Event *event = &g_array_index(history, Event, i);
        if (event->kind == EVENT_READ)
            yields_append(yields, example, event->subject, event->detail);
        else if (event->kind == EVENT_REDUCE && event->detail == side)
            example_reduce(example, event->subject);
    }
}

static bool are_two_trees(Example *const examples[2], const Analysis *analysis)
{
    const GArray *a = examples[0]->sentence;
    const GArray *b = examples[1]->sentence;
    bool same = a->len == b->len;
    for (int i = 0; same && i < (int)a->len; i++)
        same = example_token(examples[0], i) == example_token(examples[1], i);
    if (!same || !example_is_valid(examples[0], analysis) ||
        !example_is_valid(examples[1], analysis))
        return false;
    /* A tree has only one sequence of moves. */
    a = examples[0]->moves;
    b = examples[1]->moves;
    same = a->len == b->len;
    for (guint i = 0; same && i < a->len; i++)
        same = g_array_index(a, Move, i).rule == g_array_index(b, Move, i).rule;
    return !same;
}

static TwoTrees two_trees(Example *const examples[2], const Grammar *grammar, int first_move,
                          const int end_moves[2])
{
    TwoTrees two = {.tokens = example_tokens(examples[0], first_move, end_moves[0])};
    for (int side = 0; side < 2; side++)
        two.trees[side] =
            example_trace(examples[side], grammar, two.tokens, first_move, end_moves[side]);
    return two;
}

/* Makes a sentence of a tie; NULL if none holds it, or if precedence forbids one of its trees. */
static Ambiguity *conclude(Search *search, const Race *race, int number)
{
    Atlas *atlas = search->atlas;
    SymbolId nonterminal = atlas->symbols[top_of(race, 0)];
    g_autoptr(Context) context =
        context_around(atlas, race->stacks[0][0], nonterminal,
                       pool_data(search->sets, race->lookaheads), &search->work);
    if (!context)
        return NULL;
    g_autoptr(GArray) history = g_array_new(FALSE, FALSE, sizeof(Event));
    for (; number != NO_RACE; number = g_array_index(search->events, Event, number).from)
        g_array_append_val(history, g_array_index(search->events, Event, number));

    Ambiguity *found = g_new0(Ambiguity, 1);
    found->nonterminal = nonterminal;
    memcpy(found->actions, search->actions, sizeof found->actions);
    int part_start = 0;
    int part_ends[2];
    int ends[2];
    for (int side = 0; side < 2; side++) {
        Example *example = found->examples[side] = example_new();
        context_open(context, atlas, example);
        part_start = (int)example->moves->len;
        append_history(example, atlas->yields, history, side);
        part_ends[side] = (int)example->moves->len;
        context_close(context, atlas, example);
        ends[side] = (int)example->moves->len;
        search->work -= ends[side];
    }
    if (!are_two_trees(found->examples, atlas->analysis) ||
        !example_takes(found->examples[0], search->actions[0])) {
        ambiguity_free(found);
        return NULL;
    }
    found->whole = two_trees(found->examples, atlas->grammar, 0, ends);
    found->part = two_trees(found->examples, atlas->grammar, part_start, part_ends);
    return found;
}

static void start(Search *search, CellPlace cell)
{
    const Action *actions = search->actions;
    int words = search->atlas->words;
    bitset_add(search->scratch, cell.column);
    bool shifts = actions[0].kind != ACTION_REDUCE;
    Race race = {
        .lookaheads = pool_intern(search->sets, search->scratch, words),
        .turn = shifts ? TURN_SHIFTING : TURN_FIRST,
        .owed = {shifts ? NO_RULE : actions[0].target, actions[1].target},
        .heights = {1, 1},
        .stacks = {{cell.row, cell.row}},
    };
    for (SymbolId terminal = 0; terminal < search->atlas->grammar->terminal_count; terminal++)
        bitset_add(search->scratch, terminal);
    search->any_terminal = pool_intern(search->sets, search->scratch, words);
    offer(search, &race, (Event){EVENT_NONE, .from = NO_RACE});
}

Ambiguity *ambiguity_search(Atlas *atlas, CellPlace cell, const Action actions[2], int64_t *work)
{
    g_autoptr(Pool) races = pool_new();
    g_autoptr(Pool) sets = pool_new();
    g_autoptr(GArray) events = g_array_new(FALSE, FALSE, sizeof(Event));
    g_autoptr(Heap) heap = heap_new();
    g_autofree BitWord *scratch = bitset_new_rows(1, atlas->words);
    Search search = {atlas, actions, races, events, sets, 0, scratch, heap, *work};
    start(&search, cell);

    Ambiguity *found = NULL;
    for (HeapEntry next; !found && search.work > 0 && heap_pop(heap, &next);) {
        Race race = {0};
        memcpy(&race, pool_data(races, next.number),
               (size_t)pool_words(races, next.number) * sizeof(uint64_t));
        found = is_tied(&race) ? conclude(&search, &race, next.number) : NULL;
        if (!found)
            advance(&search, &race, next.number);
    }
    *work = search.work;
    return found;
}

void ambiguity_free(Ambiguity *ambiguity)
{
    if (!ambiguity)
        return;
    for (int side = 0; side < 2; side++) {
        example_free(ambiguity->examples[side]);
        trace_free(ambiguity->whole.trees[side]);
        trace_free(ambiguity->part.trees[side]);
    }
    tokens_free(ambiguity->whole.tokens);
    tokens_free(ambiguity->part.tokens);
    g_free(ambiguity);
}

CellPlace ambiguity_top_down_cell(const Ambiguity *ambiguity, RuleId rules[2])
{
    Trace *const *trees = ambiguity->whole.trees;
    g_autoptr(GArray) stack = g_array_new(FALSE, FALSE, sizeof(NodeId[2]));
    NodeId nodes[2] = {trees[0]->root, trees[1]->root};
    TokenId read = 0;
    /* The trees differ, so this ends before the stack does. */
    while (trees[0]->nodes[nodes[0]].rule == trees[1]->nodes[nodes[1]].rule) {
        read += trees[0]->nodes[nodes[0]].rule == NO_RULE;
        for (int i = trees[0]->nodes[nodes[0]].child_count - 1; i >= 0; i--) {
            NodeId children[2] = {trace_children(trees[0], nodes[0])[i],
                                  trace_children(trees[1], nodes[1])[i]};
            g_array_append_vals(stack, children, 1);
        }
        memcpy(nodes, &g_array_index(stack, NodeId, 2 * (stack->len - 1)), sizeof nodes);
        g_array_set_size(stack, stack->len - 1);
    }
    for (int side = 0; side < 2; side++)
        rules[side] = trees[side]->nodes[nodes[side]].rule;
    return (CellPlace){trees[0]->nodes[nodes[0]].symbol,
                       ambiguity->whole.tokens->items[read].symbol};
}
