#include "support/brute_force.h"

#include <gmp.h>

/* A symbol over a stretch of tokens. */
typedef struct {
    bool derivable, open, counted;
    mpz_t trees;
} Stretch;

typedef struct {
    const Grammar *grammar;
    const Tokens *tokens;
    Stretch *stretches;
    bool infinite;
} Counter;

static Stretch *stretch_of(const Counter *counter, SymbolId symbol, int from, int to)
{
    int side = counter->tokens->count + 1;
    return &counter->stretches[(symbol * side + from) * side + to];
}

static bool rest_fits(const Counter *counter, const Rule *rule, int dot, int from, int to)
{
    if (dot == rule->length)
        return from == to;
    for (int split = from; split <= to; split++) {
        if (stretch_of(counter, rule->rhs[dot], from, split)->derivable &&
            rest_fits(counter, rule, dot + 1, split, to))
            return true;
    }
    return false;
}

static void find_derivable(Counter *counter, int from, int to)
{
    for (bool changed = true; changed;) {
        changed = false;
        for (RuleId id = 1; id < counter->grammar->rule_count; id++) {
            const Rule *rule = &counter->grammar->rules[id];
            Stretch *stretch = stretch_of(counter, rule->lhs, from, to);
            if (!stretch->derivable && rest_fits(counter, rule, 0, from, to))
                changed = stretch->derivable = true;
        }
    }
}

static mpz_srcptr count_symbol(Counter *counter, SymbolId symbol, int from, int to);

static void add_rest(Counter *counter, mpz_t sum, const Rule *rule, int dot, int from, int to)
{
    if (dot == rule->length) {
        mpz_add_ui(sum, sum, from == to);
        return;
    }
    for (int split = from; split <= to; split++) {
        if (!stretch_of(counter, rule->rhs[dot], from, split)->derivable ||
            !rest_fits(counter, rule, dot + 1, split, to))
            continue;
        mpz_t rest;
        mpz_init(rest);
        add_rest(counter, rest, rule, dot + 1, split, to);
        mpz_addmul(sum, rest, count_symbol(counter, rule->rhs[dot], from, split));
        mpz_clear(rest);
    }
}

/* Only stretches that are part of a tree get here, so one that needs itself has no end of them. */
static mpz_srcptr count_symbol(Counter *counter, SymbolId symbol, int from, int to)
{
    Stretch *stretch = stretch_of(counter, symbol, from, to);
    counter->infinite |= stretch->open;
    if (stretch->counted)
        return stretch->trees;
    stretch->open = stretch->counted = true;
    mpz_set_ui(stretch->trees, grammar_is_terminal(counter->grammar, symbol));
    for (RuleId id = 1; id < counter->grammar->rule_count; id++) {
        if (counter->grammar->rules[id].lhs == symbol)
            add_rest(counter, stretch->trees, &counter->grammar->rules[id], 0, from, to);
    }
    stretch->open = false;
    return stretch->trees;
}

char *brute_force_count(const Grammar *grammar, const Tokens *tokens)
{
    int size = grammar->symbol_count * (tokens->count + 1) * (tokens->count + 1);
    g_autofree Stretch *stretches = g_new0(Stretch, size);
    Counter counter = {grammar, tokens, stretches, false};
    for (int i = 0; i < size; i++)
        mpz_init(stretches[i].trees);
    for (int i = 0; i < tokens->count; i++)
        stretch_of(&counter, tokens->items[i].symbol, i, i + 1)->derivable = true;
    for (int length = 0; length <= tokens->count; length++) {
        for (int from = 0; from + length <= tokens->count; from++)
            find_derivable(&counter, from, from + length);
    }
    mpz_srcptr trees = count_symbol(&counter, grammar->start, 0, tokens->count);
    char *text = counter.infinite ? g_strdup("infinite")
                                  : mpz_get_str(g_malloc(mpz_sizeinbase(trees, 10) + 2), 10, trees);
    for (int i = 0; i < size; i++)
        mpz_clear(stretches[i].trees);
    return text;
}
