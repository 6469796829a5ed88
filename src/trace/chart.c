#include "trace/chart.h"

Chart *chart_new(NormalForm *form, const Tokens *tokens)
{
    Chart *chart = g_new(Chart, 1);
    *chart = (Chart){form,
                     form->grammar,
                     tokens,
                     g_new(ChartColumn, (gsize)tokens->count + 1),
                     tokens->count + 1,
                     g_new0(int, (gsize)form->grammar->symbol_count)};
    for (TokenId end = 0; end <= tokens->count; end++)
        chart->columns[end] = (ChartColumn){g_array_new(FALSE, FALSE, sizeof(SymbolId)),
                                            bitset_new_rows(1, bitset_words(end)),
                                            g_new0(BitWord *, (gsize)form->grammar->symbol_count)};
    return chart;
}

void chart_free(Chart *chart)
{
    if (!chart)
        return;
    for (TokenId end = 0; end < chart->column_count; end++) {
        ChartColumn *column = &chart->columns[end];
        for (guint i = 0; i < column->symbols->len; i++)
            g_free(column->starts[g_array_index(column->symbols, SymbolId, i)]);
        g_array_unref(column->symbols);
        g_free(column->filled);
        g_free(column->starts);
    }
    g_free(chart->columns);
    g_free(chart->longest);
    normal_form_free(chart->form);
    g_free(chart);
}

Segment chart_next_filled(const Chart *chart, Segment cell)
{
    do
        cell = cell.end < chart->tokens->count ? (Segment){cell.start + 1, cell.end + 1}
                                               : (Segment){0, cell.end - cell.start + 1};
    while (chart_is_empty(chart, cell));
    return cell;
}

int64_t chart_entry_count(const Chart *chart)
{
    int64_t count = 0;
    for (TokenId end = 1; end < chart->column_count; end++) {
        const ChartColumn *column = &chart->columns[end];
        for (guint i = 0; i < column->symbols->len; i++)
            count += bitset_count(column->starts[g_array_index(column->symbols, SymbolId, i)],
                                  bitset_words(end));
    }
    return count;
}

TokenId chart_next_split(const Chart *chart, SymbolId left, SymbolId right, Segment cell,
                         TokenId after)
{
    for (TokenId split = after; split < cell.start + chart->longest[left];) {
        split = chart_next_start(chart, right, (Segment){split, cell.end});
        if (split == NO_TOKEN || chart_has(chart, left, (Segment){cell.start, split}))
            return split;
    }
    return NO_TOKEN;
}

void chart_entries(const Chart *chart, Segment cell, GArray *symbols)
{
    const GArray *candidates = chart->columns[cell.end].symbols;
    g_array_set_size(symbols, 0);
    for (guint i = 0; !chart_is_empty(chart, cell) && i < candidates->len; i++) {
        SymbolId symbol = g_array_index(candidates, SymbolId, i);
        if (chart_has(chart, symbol, cell))
            g_array_append_val(symbols, symbol);
    }
}

static int compare_reasons(gconstpointer left, gconstpointer right, gpointer data)
{
    const Reason *one = left;
    const Reason *other = right;
    const Rule *rules = ((const Grammar *)data)->rules;
    int order = one->split - other->split;
    for (int at = 0; order == 0 && at < rules[one->rule].length; at++)
        order = rules[one->rule].rhs[at] - rules[other->rule].rhs[at];
    return order != 0 ? order : one->rule - other->rule;
}

static void add_reasons(const Chart *chart, RuleId id, Segment cell, Reasons which, GArray *reasons)
{
    const Rule *rule = &chart->grammar->rules[id];
    if (rule->length == 1 && cell.end == cell.start + 1 &&
        rule->rhs[0] == chart_terminal(chart, cell.start))
        g_array_append_val(reasons, ((Reason){id, NO_TOKEN}));
    for (TokenId split = cell.start; rule->length == 2;) {
        split = chart_next_split(chart, rule->rhs[0], rule->rhs[1], cell, split);
        if (split != NO_TOKEN)
            g_array_append_val(reasons, ((Reason){id, split}));
        if (split == NO_TOKEN || which == REASONS_FIRST)
            break;
    }
}

/* Of the reasons from `from` on. */
static void keep_first(const Chart *chart, GArray *reasons, guint from)
{
    Reason *first = &g_array_index(reasons, Reason, from);
    for (guint i = from + 1; i < reasons->len; i++) {
        if (compare_reasons(&g_array_index(reasons, Reason, i), first, (void *)chart->grammar) < 0)
            *first = g_array_index(reasons, Reason, i);
    }
    g_array_set_size(reasons, from + 1);
}

void chart_reasons(const Chart *chart, Segment cell, Reasons which, GArray *reasons)
{
    const GArray *candidates = chart->columns[cell.end].symbols;
    g_array_set_size(reasons, 0);
    for (guint entry = 0; !chart_is_empty(chart, cell) && entry < candidates->len; entry++) {
        SymbolId symbol = g_array_index(candidates, SymbolId, entry);
        if (!chart_has(chart, symbol, cell))
            continue;
        guint from = reasons->len;
        int count = 0;
        const RuleId *rules = grammar_rules_of(chart->grammar, symbol, &count);
        for (int i = 0; i < count; i++)
            add_reasons(chart, rules[i], cell, which, reasons);
        if (which == REASONS_FIRST)
            keep_first(chart, reasons, from);
    }
    g_array_sort_with_data(reasons, compare_reasons, (void *)chart->grammar);
}

bool chart_is_sentence(const Chart *chart, TokenId length)
{
    return length == 0 ? normal_form_empty_rule(chart->form) != NO_RULE
                       : chart_has(chart, chart->grammar->start, (Segment){0, length});
}
