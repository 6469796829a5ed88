/* The textbook's fixed points: pass over the rules in order until nothing changes. A pass skips
 * the rules whose sets are as they were when it last saw them. */
#include "analysis/sets.h"

#include "analysis/relation.h"

/* A chain of rules in the wrong order needs a pass for each link. No grammar that is worked by hand
 * takes this many, so unless someone watches, the rest is found by one closure. */
enum { MOST_PASSES = 20 };

struct Sets {
    int words;
    bool *nullable;
    BitWord *first;
    BitWord *follow;
};

typedef struct {
    const Grammar *grammar;
    Sets *sets;
    Relation *uses; /* from a symbol to the rules that have it on the right */
    BitWord *stale; /* the rules to visit again */
    BitWord *trailer;
    const Observer *observer; /* or NULL */
    int pass;
} Solver;

static void report(const Solver *solver, const Rule *rule, SetGrowth growth)
{
    growth.pass = solver->pass;
    growth.rule = (RuleId)(rule - solver->grammar->rules);
    solver->observer->set_grows(solver->observer->data, &growth);
}

/* Reports what the trailer is about to add to `set`. Each terminal is credited to the first symbol
 * after `place` that can start with it, or else to what follows the left side. */
static void report_trailer(const Solver *solver, const Rule *rule, int place, const BitWord *set)
{
    int words = solver->sets->words;
    g_autofree BitWord *rest = g_memdup2(solver->trailer, (size_t)words * sizeof *rest);
    g_autofree BitWord *added = bitset_new_rows(1, words);
    SetKind kind = place == LEFT_SIDE ? SET_FIRST : SET_FOLLOW;
    bool remains = bitset_subtract(rest, set, words);
    for (int source = place + 1; source < rule->length && remains; source++) {
        bitset_copy(added, rest, words);
        remains = bitset_subtract(rest, sets_first(solver->sets, rule->rhs[source]), words);
        if (bitset_subtract(added, rest, words))
            report(solver, rule, (SetGrowth){kind, .place = place, source, added});
        if (!solver->sets->nullable[rule->rhs[source]])
            break;
    }
    if (remains)
        report(solver, rule, (SetGrowth){kind, .place = place, LEFT_SIDE, rest});
}

/* Adds the trailer to the set of the symbol at `place`, and returns whether that grew. */
static bool add_trailer(const Solver *solver, const Rule *rule, int place, BitWord *sets)
{
    SymbolId symbol = place == LEFT_SIDE ? rule->lhs : rule->rhs[place];
    BitWord *set = bitset_row(sets, symbol, solver->sets->words);
    if (solver->observer)
        report_trailer(solver, rule, place, set);
    return bitset_union(set, solver->trailer, solver->sets->words);
}

static void mark_stale(Solver *solver, const RuleId *rules, int count)
{
    for (int i = 0; i < count; i++)
        bitset_add(solver->stale, rules[i]);
}

static void mark_uses_stale(Solver *solver, SymbolId symbol)
{
    int count = 0;
    const RuleId *rules = relation_targets(solver->uses, symbol, &count);
    mark_stale(solver, rules, count);
}

static void visit_for_nullable(Solver *solver, const Rule *rule)
{
    bool *nullable = solver->sets->nullable;
    if (nullable[rule->lhs])
        return;
    for (int i = 0; i < rule->length; i++) {
        if (!nullable[rule->rhs[i]])
            return;
    }
    nullable[rule->lhs] = true;
    if (solver->observer)
        report(solver, rule, (SetGrowth){SET_NULLABLE, .place = LEFT_SIDE, LEFT_SIDE, NULL});
    mark_uses_stale(solver, rule->lhs);
}

static void visit_for_first(Solver *solver, const Rule *rule)
{
    Sets *sets = solver->sets;
    bitset_clear(solver->trailer, sets->words);
    sets_first_of(sets, rule->rhs, rule->length, solver->trailer);
    if (add_trailer(solver, rule, LEFT_SIDE, sets->first))
        mark_uses_stale(solver, rule->lhs);
}

/* Walks the rule from its end; the trailer is what can follow the symbol in hand. */
static void visit_for_follow(Solver *solver, const Rule *rule)
{
    Sets *sets = solver->sets;
    bitset_copy(solver->trailer, sets_follow(sets, rule->lhs), sets->words);
    for (int i = rule->length - 1; i >= 0; i--) {
        SymbolId symbol = rule->rhs[i];
        if (!grammar_is_terminal(solver->grammar, symbol) &&
            add_trailer(solver, rule, i, sets->follow)) {
            int count = 0;
            const RuleId *rules = grammar_rules_of(solver->grammar, symbol, &count);
            mark_stale(solver, rules, count);
        }
        if (!sets->nullable[symbol])
            bitset_clear(solver->trailer, sets->words);
        bitset_union(solver->trailer, sets_first(sets, symbol), sets->words);
    }
}

/* A → α B β hands FIRST(B) to A if α is nullable, and FOLLOW(A) to B if β is. */
static void close_sets(Solver *solver, SetKind kind)
{
    const Grammar *grammar = solver->grammar;
    Sets *sets = solver->sets;
    g_autoptr(GArray) edges = edges_new();
    for (const Rule *rule = grammar->rules; rule < grammar->rules + grammar->rule_count; rule++) {
        for (int i = 0; i < rule->length && !rule->useless; i++) {
            SymbolId symbol = rule->rhs[kind == SET_FIRST ? i : rule->length - 1 - i];
            if (kind == SET_FIRST)
                edges_add(edges, rule->lhs, symbol);
            else if (!grammar_is_terminal(grammar, symbol))
                edges_add(edges, symbol, rule->lhs);
            if (!sets->nullable[symbol])
                break;
        }
    }
    g_autoptr(Relation) takes_from = relation_new(grammar->symbol_count, edges);
    relation_close(takes_from, kind == SET_FIRST ? sets->first : sets->follow, sets->words);
}

static void solve(Solver *solver, SetKind kind, void (*visit)(Solver *, const Rule *))
{
    const Grammar *grammar = solver->grammar;
    int words = bitset_words(grammar->rule_count);
    for (RuleId rule = 0; rule < grammar->rule_count; rule++) {
        if (!grammar->rules[rule].useless)
            bitset_add(solver->stale, rule);
    }
    for (solver->pass = 1; bitset_next(solver->stale, words, 0) >= 0; solver->pass++) {
        if (solver->pass == MOST_PASSES && kind != SET_NULLABLE && !solver->observer)
            close_sets(solver, kind);
        BITSET_FOR_EACH (rule, solver->stale, words) {
            bitset_remove(solver->stale, rule);
            visit(solver, &grammar->rules[rule]);
        }
    }
}

static Relation *find_uses(const Grammar *grammar)
{
    g_autoptr(GArray) edges = edges_new();
    g_autofree int *last_use = g_new0(int, (size_t)grammar->symbol_count); /* a rule, plus one */
    for (RuleId id = 0; id < grammar->rule_count; id++) {
        const Rule *rule = &grammar->rules[id];
        for (int i = 0; i < rule->length && !rule->useless; i++) {
            if (last_use[rule->rhs[i]] != id + 1)
                edges_add(edges, rule->rhs[i], id);
            last_use[rule->rhs[i]] = id + 1;
        }
    }
    return relation_new(grammar->symbol_count, edges);
}

Sets *sets_new(const Grammar *grammar)
{
    return sets_new_observed(grammar, NULL);
}

Sets *sets_new_observed(const Grammar *grammar, const Observer *observer)
{
    Sets *sets = g_new0(Sets, 1);
    sets->words = bitset_words(grammar->terminal_count);
    sets->nullable = g_new0(bool, (size_t)grammar->symbol_count);
    sets->first = bitset_new_rows(grammar->symbol_count, sets->words);
    sets->follow = bitset_new_rows(grammar->symbol_count, sets->words);
    for (SymbolId terminal = 0; terminal < grammar->terminal_count; terminal++)
        bitset_add(bitset_row(sets->first, terminal, sets->words), terminal);
    bitset_add(bitset_row(sets->follow, grammar->rules[START_RULE].lhs, sets->words), END_MARKER);

    g_autoptr(Relation) uses = find_uses(grammar);
    g_autofree BitWord *stale = bitset_new_rows(1, bitset_words(grammar->rule_count));
    g_autofree BitWord *trailer = bitset_new_rows(1, sets->words);
    Solver solver = {grammar, sets, uses, stale, trailer, observer, 0};
    solve(&solver, SET_NULLABLE, visit_for_nullable);
    solve(&solver, SET_FIRST, visit_for_first);
    solve(&solver, SET_FOLLOW, visit_for_follow);
    return sets;
}

void sets_free(Sets *sets)
{
    if (!sets)
        return;
    g_free(sets->nullable);
    g_free(sets->first);
    g_free(sets->follow);
    g_free(sets);
}

bool sets_nullable(const Sets *sets, SymbolId symbol)
{
    return sets->nullable[symbol];
}

const BitWord *sets_first(const Sets *sets, SymbolId symbol)
{
    return bitset_row(sets->first, symbol, sets->words);
}

const BitWord *sets_follow(const Sets *sets, SymbolId nonterminal)
{
    return bitset_row(sets->follow, nonterminal, sets->words);
}

bool sets_first_of(const Sets *sets, const SymbolId *symbols, int count, BitWord *first)
{
    for (int i = 0; i < count; i++) {
        bitset_union(first, sets_first(sets, symbols[i]), sets->words);
        if (!sets->nullable[symbols[i]])
            return false;
    }
    return true;
}
