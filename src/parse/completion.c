/* Earley's recogniser, started in the middle. Top-down, the stack is a right side that must derive
 * the rest of the input. Bottom-up, the stack is read as if it were input, except that no rule may
 * end below its top: the parser has passed those places for good. */
#include "parse/completion.h"

#include "base/grow.h"

enum { NONE = -1 };

typedef struct {
    const SymbolId *next, *end; /* what is left of its right side */
    SymbolId lhs;               /* NO_SYMBOL for the goal */
    int origin;
    int same_origin; /* the item before it in this set that has its origin, or NONE */
} EarleyItem;

typedef struct {
    EarleyItem *items;
    int count, capacity;
} ItemList;

/* What is kept of each set. */
typedef struct {
    int first_waiting;
    int seen_in; /* the last set with an item that began here */
    int latest;  /* that set's last such item */
} Origin;

typedef struct {
    const Grammar *grammar;
    const Sets *sets;
    int64_t work;
    ItemList current, scanned;
    ItemList waiting; /* for a nonterminal, set by set */
    Origin *origins;
    int origin_capacity;
    int *predicted_in, *empty_in; /* for each symbol, one more than the last such set */

    int set;
    SymbolId ahead;
    bool in_stack; /* `ahead` is a symbol of the stack */
    bool reached_goal;
} Recogniser;

static void recogniser_clear(Recogniser *recogniser)
{
    g_free(recogniser->current.items);
    g_free(recogniser->scanned.items);
    g_free(recogniser->waiting.items);
    g_free(recogniser->origins);
    g_free(recogniser->predicted_in);
    g_free(recogniser->empty_in);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Recogniser, recogniser_clear)

static void append(ItemList *list, EarleyItem item)
{
    GROW(list->items, list->capacity, list->count + 1);
    list->items[list->count++] = item;
}

/* Looking ahead keeps the sets small, and right recursion linear. */
static bool may_go_on(const Recogniser *recogniser, EarleyItem item)
{
    const Sets *sets = recogniser->sets;
    if (item.next == item.end)
        return !recogniser->in_stack &&
               (item.lhs == NO_SYMBOL ||
                bitset_has(sets_follow(sets, item.lhs), recogniser->ahead));
    if (grammar_is_terminal(recogniser->grammar, *item.next))
        return *item.next == recogniser->ahead;
    return recogniser->in_stack || sets_nullable(sets, *item.next) ||
           bitset_has(sets_first(sets, *item.next), recogniser->ahead);
}

static void add(Recogniser *recogniser, EarleyItem item)
{
    recogniser->work++;
    if (!may_go_on(recogniser, item))
        return;
    Origin *origin = &recogniser->origins[item.origin];
    item.same_origin = origin->seen_in == recogniser->set ? origin->latest : NONE;
    for (int i = item.same_origin; i != NONE; i = recogniser->current.items[i].same_origin) {
        const EarleyItem *other = &recogniser->current.items[i];
        recogniser->work++;
        if (other->next == item.next && other->end == item.end && other->lhs == item.lhs)
            return;
    }
    origin->seen_in = recogniser->set;
    origin->latest = recogniser->current.count;
    append(&recogniser->current, item);
}

static EarleyItem advanced(EarleyItem item)
{
    item.next++;
    return item;
}

static void predict(Recogniser *recogniser, EarleyItem item)
{
    SymbolId symbol = *item.next;
    append(&recogniser->waiting, item);
    if (recogniser->empty_in[symbol] > recogniser->set)
        add(recogniser, advanced(item));
    if (recogniser->predicted_in[symbol] > recogniser->set)
        return;
    recogniser->predicted_in[symbol] = recogniser->set + 1;
    int count = 0;
    const RuleId *rules = grammar_rules_of(recogniser->grammar, symbol, &count);
    for (int i = 0; i < count; i++) {
        const Rule *rule = &recogniser->grammar->rules[rules[i]];
        add(recogniser,
            (EarleyItem){rule->rhs, rule->rhs + rule->length, symbol, recogniser->set, NONE});
    }
}

static void complete(Recogniser *recogniser, EarleyItem item)
{
    if (item.lhs == NO_SYMBOL) {
        recogniser->reached_goal |= recogniser->ahead == END_MARKER;
        return;
    }
    bool is_empty = item.origin == recogniser->set;
    if (is_empty)
        recogniser->empty_in[item.lhs] = recogniser->set + 1;
    int end =
        is_empty ? recogniser->waiting.count : recogniser->origins[item.origin + 1].first_waiting;
    for (int i = recogniser->origins[item.origin].first_waiting; i < end; i++) {
        recogniser->work++;
        if (*recogniser->waiting.items[i].next == item.lhs)
            add(recogniser, advanced(recogniser->waiting.items[i]));
    }
}

/* The end marker is never used up, so an item that takes it stays in the last set. */
static void work_set(Recogniser *recogniser, SymbolId ahead, bool in_stack, int64_t most_work)
{
    recogniser->ahead = ahead;
    recogniser->in_stack = in_stack;
    GROW(recogniser->origins, recogniser->origin_capacity, recogniser->set + 1);
    recogniser->origins[recogniser->set] = (Origin){recogniser->waiting.count, NONE, NONE};
    recogniser->current.count = 0;
    for (int i = 0; i < recogniser->scanned.count; i++)
        add(recogniser, recogniser->scanned.items[i]);
    recogniser->scanned.count = 0;
    for (int i = 0; i < recogniser->current.count && recogniser->work <= most_work; i++) {
        EarleyItem item = recogniser->current.items[i];
        if (item.next == item.end) {
            complete(recogniser, item);
            continue;
        }
        if (!grammar_is_terminal(recogniser->grammar, *item.next))
            predict(recogniser, item);
        if (*item.next == END_MARKER && !in_stack)
            add(recogniser, advanced(item));
        else if (*item.next == ahead)
            append(&recogniser->scanned, advanced(item));
    }
    recogniser->set++;
}

Completion completion_find(const Trace *trace, const Sets *sets, StepId step, int64_t most_work)
{
    const Grammar *grammar = trace->grammar;
    g_auto(Recogniser) recogniser = {
        .grammar = grammar,
        .sets = sets,
        .predicted_in = g_new0(int, (size_t)grammar->symbol_count),
        .empty_in = g_new0(int, (size_t)grammar->symbol_count),
    };
    const StackEntry *entry = &trace->entries[trace_top_before(trace, step)];
    int depth = entry->depth;
    g_autofree SymbolId *stack = g_new0(SymbolId, (size_t)depth + 1); /* from the top */
    for (int i = 0; i < depth; i++, entry = &trace->entries[entry->below])
        stack[i] = entry->symbol;

    bool top_down = trace->method == METHOD_LL1;
    const SymbolId *goal = top_down ? stack : &grammar->start;
    append(&recogniser.scanned,
           (EarleyItem){goal, goal + (top_down ? depth : 1), NO_SYMBOL, 0, NONE});
    for (int i = top_down ? 0 : depth; i > 0; i--)
        work_set(&recogniser, stack[i - 1], true, most_work);
    for (TokenId token = trace->steps[step].lookahead; recogniser.scanned.count > 0; token++)
        work_set(&recogniser, trace->tokens->items[token].symbol, false, most_work);
    return recogniser.reached_goal        ? COMPLETION_EXISTS
           : recogniser.work <= most_work ? COMPLETION_NONE
                                          : COMPLETION_UNKNOWN;
}
