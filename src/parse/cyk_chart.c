/* The cells are filled column by column, from short spans to long. An entry C over k…j and a rule
 * A → B C put A over i…j for every i at which a B that ends at k starts: one union of bit sets. So
 * the work follows the entries, and an empty cell costs one test. */
#include "parse/cyk_chart.h"

#include "base/limits.h"
#include "base/order.h"

/* What trying a rule costs, against the union of one word. */
enum { RULE_WORK = 2 };

/* The rules by the last symbol of their right sides, as linked lists. */
typedef struct {
    Chart *chart;
    RuleId *first_rule; /* by symbol; START_RULE ends a list */
    RuleId *next_rule;
    int64_t work, bytes;
} Filling;

static void index_rules(Filling *filling)
{
    const Grammar *grammar = filling->chart->grammar;
    for (RuleId id = grammar->rule_count - 1; id > START_RULE; id--) {
        const Rule *rule = &grammar->rules[id];
        if (rule->useless || rule->length == 0)
            continue;
        filling->next_rule[id] = filling->first_rule[rule->rhs[rule->length - 1]];
        filling->first_rule[rule->rhs[rule->length - 1]] = id;
    }
}

static BitWord *starts_of(Filling *filling, SymbolId symbol, TokenId end)
{
    ChartColumn *column = &filling->chart->columns[end];
    if (!column->starts[symbol]) {
        column->starts[symbol] = bitset_new_rows(1, bitset_words(end));
        g_array_append_val(column->symbols, symbol);
        filling->bytes += bitset_words(end) * (int64_t)sizeof(BitWord);
    }
    return column->starts[symbol];
}

/* Applies the rules that end in `right`, which is in the cell. */
static void extend_left(Filling *filling, SymbolId right, Segment cell)
{
    const Chart *chart = filling->chart;
    int words = bitset_words(cell.start);
    for (RuleId id = filling->first_rule[right]; id != START_RULE; id = filling->next_rule[id]) {
        const Rule *rule = &chart->grammar->rules[id];
        const BitWord *left = chart->columns[cell.start].starts[rule->rhs[0]];
        filling->work += RULE_WORK + (left ? words : 0);
        if (left && bitset_union(starts_of(filling, rule->lhs, cell.end), left, words))
            bitset_union(chart->columns[cell.end].filled, left, words);
    }
}

static void fill_column(Filling *filling, TokenId end)
{
    const Chart *chart = filling->chart;
    ChartColumn *column = &chart->columns[end];
    SymbolId terminal = chart_terminal(chart, end - 1);
    RuleId id = terminal == NO_SYMBOL ? START_RULE : filling->first_rule[terminal];
    for (; id != START_RULE; id = filling->next_rule[id]) {
        bitset_add(starts_of(filling, chart->grammar->rules[id].lhs, end), end - 1);
        bitset_add(column->filled, end - 1);
    }
    for (Segment cell = {end - 1, end}; cell.start > 0; cell.start--) {
        for (guint i = 0; !chart_is_empty(chart, cell) && i < column->symbols->len; i++) {
            SymbolId symbol = g_array_index(column->symbols, SymbolId, i);
            filling->work++;
            if (chart_has(chart, symbol, cell))
                extend_left(filling, symbol, cell);
        }
    }
    g_array_sort(column->symbols, compare_ints);
    for (guint i = 0; i < column->symbols->len; i++) {
        SymbolId symbol = g_array_index(column->symbols, SymbolId, i);
        TokenId first = bitset_next(column->starts[symbol], bitset_words(end), 0);
        chart->longest[symbol] = MAX(chart->longest[symbol], end - first);
    }
}

static bool within_limits(const Filling *filling, GError **error)
{
    if (filling->bytes > LIMIT_CHART_BYTES)
        return fail(error, "the CYK chart is past the limit of %d MiB; try -a glr",
                    LIMIT_CHART_BYTES >> 20);
    return filling->work <= LIMIT_CHART_WORK ||
           fail(error, "filling the CYK chart is past the limit of %d operations; try -a glr",
                LIMIT_CHART_WORK);
}

Chart *cyk_fill_chart(const Grammar *grammar, const Tokens *tokens, GError **error)
{
    if (tokens->count > LIMIT_CHART_TOKENS) {
        fail_at(error, tokens->source, tokens->items[LIMIT_CHART_TOKENS].span,
                "more than the limit of %d tokens for CYK; try -a glr", LIMIT_CHART_TOKENS);
        return NULL;
    }
    g_autoptr(NormalForm) form = normal_form_new(grammar, error);
    if (!form)
        return NULL;
    g_autofree RuleId *first_rule = g_new0(RuleId, (gsize)form->grammar->symbol_count);
    g_autofree RuleId *next_rule = g_new0(RuleId, (gsize)form->grammar->rule_count);
    Filling filling = {NULL, first_rule, next_rule,
                       .bytes = (int64_t)tokens->count * form->grammar->symbol_count *
                                (int64_t)sizeof(BitWord *)};
    if (!within_limits(&filling, error))
        return NULL;
    g_autoptr(Chart) chart = filling.chart = chart_new(g_steal_pointer(&form), tokens);
    index_rules(&filling);
    for (TokenId end = 1; end <= tokens->count; end++) {
        fill_column(&filling, end);
        if (!within_limits(&filling, error))
            return NULL;
    }
    return g_steal_pointer(&chart);
}

/* A symbol is *wanted* at a position if the start symbol derives the input up to there, then that
 * symbol, then anything. */
typedef struct {
    const Chart *chart;
    BitWord *wanted; /* for each symbol, a set of positions */
    int words;
    GArray *latest; /* of SymbolId: those wanted at the position in hand */
} Prospect;

static void want(Prospect *prospect, SymbolId symbol, TokenId position)
{
    BitWord *positions = bitset_row(prospect->wanted, symbol, prospect->words);
    if (!bitset_has(positions, position))
        g_array_append_val(prospect->latest, symbol);
    bitset_add(positions, position);
}

/* Whether `symbol` ends at `position`, having started where `parent` is wanted. */
static bool continues(const Prospect *prospect, SymbolId parent, SymbolId symbol, TokenId position)
{
    const BitWord *starts = prospect->chart->columns[position].starts[symbol];
    const BitWord *wanted = bitset_row(prospect->wanted, parent, prospect->words);
    for (int i = 0; starts && i < bitset_words(position); i++) {
        if (starts[i] & wanted[i])
            return true;
    }
    return false;
}

static void find_wanted(Prospect *prospect, TokenId position)
{
    const Grammar *grammar = prospect->chart->grammar;
    g_array_set_size(prospect->latest, 0);
    if (position == 0)
        want(prospect, grammar->start, 0);
    for (const Rule *rule = grammar->rules + 1; rule < grammar->rules + grammar->rule_count;
         rule++) {
        if (!rule->useless && rule->length == 2 &&
            continues(prospect, rule->lhs, rule->rhs[0], position))
            want(prospect, rule->rhs[1], position);
    }
    for (guint next = 0; next < prospect->latest->len; next++) {
        int count = 0;
        const RuleId *rules =
            grammar_rules_of(grammar, g_array_index(prospect->latest, SymbolId, next), &count);
        for (int i = 0; i < count; i++) {
            if (grammar->rules[rules[i]].length > 0)
                want(prospect, grammar->rules[rules[i]].rhs[0], position);
        }
    }
}

static bool is_wanted(const Prospect *prospect, SymbolId symbol, TokenId position)
{
    return symbol != NO_SYMBOL &&
           bitset_has(bitset_row(prospect->wanted, symbol, prospect->words), position);
}

TokenId cyk_viable_prefix(const Chart *chart, BitWord *next)
{
    int words = bitset_words(chart->tokens->count + 1);
    g_autofree BitWord *wanted = bitset_new_rows(chart->grammar->symbol_count, words);
    g_autoptr(GArray) latest = g_array_new(FALSE, FALSE, sizeof(SymbolId));
    Prospect prospect = {chart, wanted, words, latest};
    TokenId length = 0;
    for (find_wanted(&prospect, 0); is_wanted(&prospect, chart_terminal(chart, length), length);)
        find_wanted(&prospect, ++length);
    for (SymbolId terminal = 0; terminal < chart->form->original->terminal_count; terminal++) {
        if (is_wanted(&prospect, chart->form->symbols[terminal], length))
            bitset_add(next, terminal);
    }
    if (chart_is_sentence(chart, length))
        bitset_add(next, END_MARKER);
    return length;
}
