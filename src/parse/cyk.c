#include "parse/cyk.h"

#include "parse/cyk_chart.h"
#include "parse/cyk_forest.h"
#include "trace/expected.h"
#include "trace/trees.h"

/* Such a rule matches no span of tokens, and only at one place. */
static bool check_end_marker(const Grammar *grammar, GError **error)
{
    for (const Rule *rule = grammar->rules + 1; rule < grammar->rules + grammar->rule_count;
         rule++) {
        for (int at = 0; at < rule->length && !rule->useless; at++) {
            if (rule->rhs[at] == END_MARKER)
                return fail_at(error, grammar->source, rule->span,
                               "this rule names the end of the input, which CYK has no cell for; "
                               "leave it out, or try -a glr");
        }
    }
    return true;
}

/* Takes the tokens that can start a sentence, and fails at the next. */
static Trace *rejection(const Chart *chart)
{
    const Grammar *grammar = chart->form->original;
    g_autofree BitWord *next = bitset_new_rows(1, bitset_words(grammar->terminal_count));
    TokenId length = cyk_viable_prefix(chart, next);
    g_autofree Move *moves = g_new(Move, (gsize)length + 1);
    for (int i = 0; i <= length; i++)
        moves[i] = plain_move(i < length ? ACTION_SHIFT : ACTION_ERROR);
    Trace *trace = trace_new(grammar, chart->tokens, METHOD_CYK, moves, length + 1);
    trace->trees = g_strdup("0");
    expect_terminals(trace->errors, grammar, next);
    return trace;
}

static Trace *acceptance(const Chart *chart, uint64_t nth, GError **error)
{
    g_autoptr(PackedForest) forest = cyk_forest(chart, error);
    if (!forest)
        return NULL;
    g_autofree char *count = trees_count(forest);
    Trace all = {chart->form->original, chart->tokens, METHOD_CYK, .packed = forest,
                 .trees = count};
    Trace *trace = trees_pick(&all, NULL, nth, error);
    if (trace)
        trace->packed = g_steal_pointer(&forest);
    return trace;
}

Trace *cyk_run(const Grammar *grammar, const Tokens *tokens, uint64_t nth, GError **error)
{
    g_autoptr(Chart) chart =
        check_end_marker(grammar, error) ? cyk_fill_chart(grammar, tokens, error) : NULL;
    if (!chart)
        return NULL;
    Trace *trace =
        chart_is_sentence(chart, tokens->count) ? acceptance(chart, nth, error) : rejection(chart);
    if (trace)
        trace->chart = g_steal_pointer(&chart);
    return trace;
}

static bool has_preferences(const NormalForm *form)
{
    bool found = form->transformation->drops_precedence;
    for (RuleId rule = 0; rule < form->original->rule_count; rule++)
        found |= form->original->rules[rule].dynamic_precedence != 0;
    return found;
}

void cyk_announce(const Trace *trace, Notes *notes)
{
    const NormalForm *form = trace->chart->form;
    if (normal_form_is_converted(form))
        note(notes,
             "the grammar was converted to Chomsky normal form; trees are those of the original");
    if (has_preferences(form) && trees_count_value(trace->trees) > 1)
        note(notes, "under CYK, precedence rules no tree out: all are counted, and it only picks "
                    "the first");
    if (grammar_has_fallbacks(trace->grammar))
        note(notes,
             "CYK takes each token as its own symbol, and ignores %%fallback and %%wildcard");
}
