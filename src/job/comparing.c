#include "job/comparing.h"

#include "job/reading.h"

/* Leaves `grammar` NULL where the first serves. EBNF gives other rules for LL(1) than for LR. */
static bool read_second_grammar(const Job *job, const Grammar *first, Method method,
                                Grammar **grammar, Notes *notes, GError **error)
{
    const Setting *path = job->latest[OPTION_SECOND_GRAMMAR];
    bool has_own_file = path && !g_str_equal(path->text, job_text(job, OPTION_GRAMMAR));
    bool has_own_rules =
        first->depends_on_method && method_is_top_down(method) != method_is_top_down(job->method);
    if (!has_own_file && !has_own_rules)
        return true;
    g_autoptr(Source) source = has_own_file ? reading_load(path, error) : source_ref(first->source);
    ReadOptions options = reading_options(job);
    options.method = method;
    *grammar = source ? grammar_read(source, options, notes, error) : NULL;
    return *grammar != NULL;
}

static bool has_terminal(const Grammar *grammar, const char *spelling)
{
    SymbolId symbol = grammar_find_symbol(grammar, spelling);
    return symbol != NO_SYMBOL && grammar_is_terminal(grammar, symbol);
}

/* One side of a comparison, which does without the token rules that only the other can use. */
static Facts *gather_side(const Job *job, Method method, const Grammar *grammar,
                          const Grammar *other, Texts *texts, Notes *notes, GError **error)
{
    g_autoptr(GArray) rules = g_array_new(FALSE, FALSE, sizeof(TokenRule));
    for (guint i = 0; i < job->token_rules->len; i++) {
        const TokenRule *rule = &g_array_index(job->token_rules, TokenRule, i);
        if (!rule->terminal || has_terminal(grammar, rule->terminal) ||
            !has_terminal(other, rule->terminal))
            g_array_append_vals(rules, rule, 1);
    }
    Job own = *job;
    own.method = method;
    own.token_rules = rules;
    return facts_of_one_parser(&own, grammar, texts, notes, error);
}

Facts *comparing_facts(const Job *job, const Grammar *grammar, Texts *texts, Notes *notes,
                       GError **error)
{
    Method method = job->second_method != METHOD_NONE ? job->second_method : job->method;
    g_autoptr(Grammar) second = NULL;
    if (!read_second_grammar(job, grammar, method, &second, notes, error))
        return NULL;
    const Grammar *other = second ? second : grammar;
    g_autoptr(Facts) facts = gather_side(job, job->method, grammar, other, texts, notes, error);
    if (!facts)
        return NULL;
    facts->second_grammar = g_steal_pointer(&second);
    facts->second = gather_side(job, method, other, grammar, texts, notes, error);
    if (!facts->second)
        return NULL;
    facts->comparison =
        comparison_new((const Analysis *[]){facts->analysis, facts->second->analysis},
                       (const Trace *[]){facts->trace, facts->second->trace});
    return g_steal_pointer(&facts);
}
