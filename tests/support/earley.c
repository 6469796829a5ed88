#include "support/earley.h"

typedef struct {
    RuleId rule;
    int dot;
    int origin;
} EarleyItem;

static void add(GArray *set, EarleyItem item)
{
    for (guint i = 0; i < set->len; i++) {
        EarleyItem known = g_array_index(set, EarleyItem, i);
        if (known.rule == item.rule && known.dot == item.dot && known.origin == item.origin)
            return;
    }
    g_array_append_val(set, item);
}

static SymbolId after_dot(const Grammar *grammar, EarleyItem item)
{
    const Rule *rule = &grammar->rules[item.rule];
    return item.dot < rule->length ? rule->rhs[item.dot] : NO_SYMBOL;
}

static void advance(const Grammar *grammar, const GArray *from, SymbolId symbol, GArray *to)
{
    for (guint i = 0; i < from->len; i++) {
        EarleyItem item = g_array_index(from, EarleyItem, i);
        if (after_dot(grammar, item) == symbol)
            add(to, (EarleyItem){item.rule, item.dot + 1, item.origin});
    }
}

/* Going over the set until it stops growing takes care of ε rules. */
static void predict_and_complete(const Grammar *grammar, GPtrArray *sets)
{
    int here = (int)sets->len - 1;
    GArray *set = sets->pdata[here];
    for (guint size = 0; size != set->len;) {
        size = set->len;
        for (guint i = 0; i < set->len; i++) {
            EarleyItem item = g_array_index(set, EarleyItem, i);
            SymbolId next = after_dot(grammar, item);
            if (next == NO_SYMBOL)
                advance(grammar, sets->pdata[item.origin], grammar->rules[item.rule].lhs, set);
            for (RuleId rule = 0; rule < grammar->rule_count; rule++) {
                if (grammar->rules[rule].lhs == next && !grammar->rules[rule].useless)
                    add(set, (EarleyItem){rule, 0, here});
            }
        }
    }
}

uint64_t earley_continuations(const Grammar *grammar, const Tokens *tokens, int length)
{
    g_autoptr(GPtrArray) sets = g_ptr_array_new_with_free_func((GDestroyNotify)g_array_unref);
    for (int here = 0; here <= length; here++) {
        GArray *set = g_array_new(FALSE, FALSE, sizeof(EarleyItem));
        if (here == 0)
            add(set, (EarleyItem){START_RULE, 0, 0});
        else
            advance(grammar, sets->pdata[here - 1], tokens->items[here - 1].symbol, set);
        g_ptr_array_add(sets, set);
        predict_and_complete(grammar, sets);
    }

    uint64_t continuations = 0;
    const GArray *last = sets->pdata[length];
    for (guint i = 0; i < last->len; i++) {
        EarleyItem item = g_array_index(last, EarleyItem, i);
        SymbolId next =
            item.rule == START_RULE && item.dot == 1 ? END_MARKER : after_dot(grammar, item);
        if (next != NO_SYMBOL && next < MIN(grammar->terminal_count, 64))
            continuations |= UINT64_C(1) << next;
    }
    return continuations;
}

uint64_t expected_bits(const ParseError *error)
{
    uint64_t bits = 0;
    for (int i = 0; i < error->expected_count; i++)
        bits |= UINT64_C(1) << error->expected[i];
    return bits;
}

void assert_error_is_exact(const Trace *trace)
{
    const ParseError *error = &trace->errors[0];
    uint64_t expected = expected_bits(error);
    g_assert_cmphex(expected, ==,
                    earley_continuations(trace->grammar, trace->tokens, error->token));
    g_assert_cmphex(expected, !=, 0);
    g_assert_false(expected >> trace->tokens->items[error->token].symbol & 1);
}
