#include "base/limits.h"
#include "explain/causes.h"

/* When all methods are checked, so many causes are explained: of those that no LR method removes,
 * and of each other sort, or of each once the report has grown long. */
enum { GRAVE_IN_SUMMARY = 12, OTHERS_IN_SUMMARY = 3, OTHERS_IN_LONG_SUMMARY = 1, LONG_SUMMARY = 5 };

static Conflicts conflicts_of(const Check *check, Method method)
{
    return check->analyses[method] ? table_conflicts(check->analyses[method]->table)
                                   : (Conflicts){0};
}

static bool fits(const Check *check, Method method)
{
    return check->analyses[method] && conflicts_of(check, method).cells == 0;
}

static void analyse(Check *check, Method method)
{
    const Grammar *grammar = method == METHOD_LL1 ? check_top_down_grammar(check) : check->grammar;
    check->analyses[method] = analysis_new(grammar, method, NULL, &check->refusals[method]);
}

/* Canonical LR(1) is dear, and only a reduce/reduce conflict can come from merging its states. */
static void analyse_stronger(Check *check)
{
    Method last = check->method;
    while (last < METHOD_LR1 && conflicts_of(check, last).cells > 0 &&
           (last != METHOD_LALR1 || conflicts_of(check, last).reduce_reduce > 0)) {
        last = last == METHOD_LL1 ? METHOD_LALR1 : last + 1;
        analyse(check, last);
    }
}

static Method find_remedy(const Check *check, const Cause *cause)
{
    if (cause->strongest != METHOD_LL1)
        return cause->strongest < METHOD_LR1 && check->analyses[cause->strongest + 1]
                   ? cause->strongest + 1
                   : METHOD_NONE;
    for (Method method = METHOD_LR0; method < TABLE_METHODS_END; method++) {
        if (fits(check, method))
            return method;
    }
    return METHOD_NONE;
}

/* Lets the LL(1) cause whose cell the two trees part at share them. */
static void share_ambiguity(Check *check, const Cause *source)
{
    RuleId rules[2];
    CellPlace cell = ambiguity_top_down_cell(source->ambiguity, rules);
    for (guint i = 0; i < check->causes->len; i++) {
        Cause *cause = check->causes->pdata[i];
        const Site *sites = &g_array_index(cause->sites, Site, 0);
        if (cause->shares || sites[0].rows[METHOD_LL1] != cell.row)
            continue;
        for (guint j = 0; j < cause->sites->len; j++) {
            if (sites[j].lookahead == cell.column) {
                cause->shares = source;
                cause->site = sites[j];
            }
        }
    }
}

static Finding finding_of(const Check *check, const Cause *cause)
{
    if (cause_ambiguity(cause))
        return FINDING_AMBIGUOUS;
    if (cause->remedy != METHOD_NONE)
        return FINDING_REMOVED;
    /* Precedence may cut off the LR(1) states that would have a shift/reduce conflict. */
    bool carries_over = cause->strongest == METHOD_LALR1 && cause->kind != CAUSE_REDUCE_REDUCE &&
                        conflicts_of(check, METHOD_LALR1).settled_cells == 0;
    return cause->strongest == METHOD_LR1 || carries_over ? FINDING_BEYOND_LR1 : FINDING_UNKNOWN;
}

static void judge(Inquiry *inquiry)
{
    Check *check = inquiry->check;
    Cause **causes = (Cause **)check->causes->pdata;
    for (guint i = 0; i < check->causes->len; i++) {
        causes[i]->remedy = find_remedy(check, causes[i]);
        causes[i]->remedy_has_precedence = causes[i]->strongest == METHOD_LL1 &&
                                           conflicts_of(check, causes[i]->remedy).settled_cells > 0;
    }
    causes_find_ambiguities(inquiry);
    causes_merge_alike(check);
    causes = (Cause **)check->causes->pdata;
    for (guint i = 0; i < check->causes->len; i++) {
        if (causes[i]->ambiguity && !check->top_down)
            share_ambiguity(check, causes[i]);
    }
    for (guint i = 0; i < check->causes->len; i++)
        causes[i]->finding = finding_of(check, causes[i]);
}

/* Causes of one sort are explained together; TABLE_METHODS_END is the sort that no LR method
 * removes. */
static Method sort_of(const Cause *cause)
{
    return cause->strongest != METHOD_LL1 && cause->finding != FINDING_REMOVED ? TABLE_METHODS_END
                                                                               : cause->strongest;
}

static int compare_gravity(gconstpointer a, gconstpointer b)
{
    const Cause *first = *(Cause *const *)a;
    const Cause *second = *(Cause *const *)b;
    if (sort_of(first) != sort_of(second))
        return (int)sort_of(second) - (int)sort_of(first);
    return (int)first->finding - (int)second->finding;
}

static int compare_explained(gconstpointer a, gconstpointer b)
{
    return ((*(Cause *const *)a)->number == 0) - ((*(Cause *const *)b)->number == 0);
}

/* In whose table the cause is shown; METHOD_NONE if in none that was asked for. LALR(1) comes
 * first, since its states are those that a parser generator reports. */
static Method method_to_show(const Check *check, const Cause *cause)
{
    if (check->method != METHOD_NONE)
        return cause->cells[check->method] > 0 ? check->method : METHOD_NONE;
    return cause->cells[METHOD_LALR1] > 0 ? METHOD_LALR1 : cause->strongest;
}

static void explain(Inquiry *inquiry)
{
    Check *check = inquiry->check;
    int counts[TABLE_METHODS_END + 1] = {0};
    g_ptr_array_sort(check->causes, compare_gravity);
    for (guint i = 0; i < check->causes->len; i++) {
        Cause *cause = check->causes->pdata[i];
        Method method = method_to_show(check, cause);
        if (method == METHOD_NONE)
            continue;
        int most = sort_of(cause) == TABLE_METHODS_END ? GRAVE_IN_SUMMARY
                   : check->explained < LONG_SUMMARY   ? OTHERS_IN_SUMMARY
                                                       : OTHERS_IN_LONG_SUMMARY;
        if (check->method == METHOD_NONE ? counts[sort_of(cause)]++ >= most
                                         : check->explained == LIMIT_EXPLAINED_CAUSES) {
            check->omitted[method]++;
            continue;
        }
        cause->number = ++check->explained;
        cause_gather_evidence(inquiry, cause, method);
    }
    g_ptr_array_sort(check->causes, compare_explained);
}

static void inquire(Check *check)
{
    g_autoptr(Yields) yields = yields_new(check->grammar);
    g_autoptr(Yields) top_down_yields = check->top_down ? yields_new(check->top_down) : NULL;
    check->structure = structure_new(check->grammar, yields);
    check->top_down_structure =
        check->top_down ? structure_new(check->top_down, top_down_yields) : check->structure;
    Inquiry inquiry = {check, yields, top_down_yields, .work = LIMIT_EXAMPLE_STEPS};
    causes_collect(&inquiry);
    judge(&inquiry);
    explain(&inquiry);
    for (Method method = 0; method < TABLE_METHODS_END; method++)
        atlas_free(inquiry.atlases[method]);
}

static void free_cause(gpointer cause)
{
    cause_free(cause);
}

Check *check_new(const Grammar *grammar, ReadOptions options, GError **error)
{
    g_autoptr(Check) check = g_new(Check, 1);
    *check = (Check){grammar, options.method, .causes = g_ptr_array_new_with_free_func(free_cause)};
    if (check->method == METHOD_NONE && grammar->depends_on_method) {
        options.method = METHOD_LL1;
        check->top_down = grammar_read(grammar->source, options, NULL, error);
        if (!check->top_down)
            return NULL;
    }
    for (Method method = METHOD_NONE + 1; method < TABLE_METHODS_END; method++) {
        if (check_covers(check, method))
            analyse(check, method);
    }
    if (check->refusals[check->method]) {
        g_propagate_error(error, g_steal_pointer(&check->refusals[check->method]));
        return NULL;
    }
    analyse_stronger(check);
    inquire(check);
    return g_steal_pointer(&check);
}

void check_free(Check *check)
{
    if (!check)
        return;
    g_ptr_array_unref(check->causes);
    if (check->top_down)
        structure_free(check->top_down_structure);
    structure_free(check->structure);
    for (Method method = 0; method < TABLE_METHODS_END; method++) {
        analysis_free(check->analyses[method]);
        g_clear_error(&check->refusals[method]);
    }
    grammar_free(check->top_down);
    g_free(check);
}

int check_omitted_count(const Check *check)
{
    int count = 0;
    for (Method method = 0; method < TABLE_METHODS_END; method++)
        count += check->omitted[method];
    return count;
}

const Ambiguity *check_ambiguity(const Check *check)
{
    for (int i = 0; i < (int)check->causes->len; i++) {
        if (cause_ambiguity(check_cause(check, i)))
            return cause_ambiguity(check_cause(check, i));
    }
    return NULL;
}

int rule_line(const Grammar *grammar, RuleId rule)
{
    /* The added start rule stands for the start symbol's own. */
    Span span =
        rule == START_RULE ? grammar->symbols[grammar->start].span : grammar->rules[rule].span;
    return source_line_number(grammar->source, span.offset);
}

const char *conclusion_key(Conclusion conclusion)
{
    static const char *const KEYS[] = {
        [CONCLUSION_AMBIGUOUS] = "ambiguous",
        [CONCLUSION_UNAMBIGUOUS] = "unambiguous",
        [CONCLUSION_BY_PRECEDENCE] = "precedence",
        [CONCLUSION_UNKNOWN] = "unknown",
    };
    return KEYS[conclusion];
}

Conclusion check_conclude(const Check *check, Method *method)
{
    if (check_ambiguity(check))
        return CONCLUSION_AMBIGUOUS;
    for (int with_precedence = 0; with_precedence < 2; with_precedence++) {
        for (*method = METHOD_LL1; *method < TABLE_METHODS_END; ++*method) {
            if (fits(check, *method) &&
                (with_precedence || conflicts_of(check, *method).settled_cells == 0))
                return with_precedence ? CONCLUSION_BY_PRECEDENCE : CONCLUSION_UNAMBIGUOUS;
        }
    }
    return CONCLUSION_UNKNOWN;
}
