#include "story/cyk/script.h"

#include "base/limits.h"

/* Up to this many tokens, an empty cell and a second way to an entry get steps too. */
enum { MOST_TOKENS_THOROUGH = 8 };

static void add_step(CykScript *script, CykStep step)
{
    g_array_append_val(script->steps, step);
}

/* Nonterminals fall out of use only as unit rules go, so the two are one stage. */
static void tell_conversion(CykScript *script)
{
    const Transformation *transformation = script->chart->form->transformation;
    int count = (int)transformation->rewrites->len;
    if (count > 0)
        add_step(script, (CykStep){.act = CYK_GRAMMAR});
    for (int first = 0, end = 0; first < count; first = end) {
        RewriteKind kind = transformation_rewrite(transformation, first)->kind;
        while (end < count && (transformation_rewrite(transformation, end)->kind == kind ||
                               transformation_rewrite(transformation, end)->kind == REWRITE_UNUSED))
            end++;
        add_step(script, (CykStep){CYK_CONVERT, .rewrites = {first, end - first}});
    }
}

static bool same_cause(const Grammar *grammar, Reason one, Reason other)
{
    const Rule *rule = &grammar->rules[one.rule];
    return one.split == other.split && memcmp(rule->rhs, grammar->rules[other.rule].rhs,
                                              (size_t)rule->length * sizeof(SymbolId)) == 0;
}

typedef struct {
    CykScript *script;
    Segment *last_cell; /* for each symbol, that of its latest finding */
    int passed;
} Teller;

static void tell_reason(Teller *teller, CykStep *step, Reason reason)
{
    CykScript *script = teller->script;
    SymbolId symbol = script->chart->grammar->rules[reason.rule].lhs;
    step->rules.count++;
    if (segment_compare(teller->last_cell[symbol], step->cell) == 0) {
        g_array_append_val(script->rules, reason.rule);
        return;
    }
    teller->last_cell[symbol] = step->cell;
    g_array_insert_val(script->rules, (guint)(step->rules.first + step->fresh++), reason.rule);
    g_array_append_val(script->findings,
                       ((Finding){symbol, step->cell, reason, (int)script->steps->len}));
}

static void tell_cell(Teller *teller, Segment cell, const GArray *reasons)
{
    CykScript *script = teller->script;
    if (reasons->len == 0 && script->is_thorough)
        add_step(script, (CykStep){CYK_NOTHING, .cell = cell});
    else if (reasons->len == 0)
        teller->passed++;
    for (guint i = 0; i < reasons->len;) {
        Reason first = g_array_index(reasons, Reason, i);
        CykStep step = {first.split == NO_TOKEN ? CYK_TOKEN : CYK_PAIR,
                        cell,
                        first.split,
                        {(int)script->rules->len, 0},
                        .passed = teller->passed};
        for (; i < reasons->len &&
               same_cause(script->chart->grammar, first, g_array_index(reasons, Reason, i));
             i++)
            tell_reason(teller, &step, g_array_index(reasons, Reason, i));
        add_step(script, step);
        teller->passed = 0;
    }
}

static bool tell_cells(CykScript *script, GError **error)
{
    const Chart *chart = script->chart;
    g_autofree Segment *last_cell = g_new0(Segment, (gsize)chart->grammar->symbol_count);
    g_autoptr(GArray) reasons = g_array_new(FALSE, FALSE, sizeof(Reason));
    Teller teller = {script, last_cell, 0};
    for (int length = 1; length <= chart->tokens->count; length++) {
        for (Segment cell = {0, length}; cell.end <= chart->tokens->count;
             cell.start++, cell.end++) {
            chart_reasons(chart, cell, script->is_thorough ? REASONS_ALL : REASONS_FIRST, reasons);
            tell_cell(&teller, cell, reasons);
        }
        if (script->steps->len > LIMIT_STORY_STEPS)
            return fail(error, "the story would have more than the limit of %d steps",
                        LIMIT_STORY_STEPS);
    }
    return true;
}

/* The rule for a symbol with this right side; `right` is NO_SYMBOL for a terminal alone. */
static RuleId find_rule(const Grammar *grammar, SymbolId lhs, SymbolId left, SymbolId right)
{
    int count = 0;
    const RuleId *id = grammar_rules_of(grammar, lhs, &count);
    for (;; id++) {
        const Rule *rule = &grammar->rules[*id];
        if (rule->length == 1 + (right != NO_SYMBOL) && rule->rhs[0] == left &&
            (right == NO_SYMBOL || rule->rhs[1] == right))
            return *id;
    }
}

/* The children of a node from `from` on, over a cell that holds `symbol` for them. */
typedef struct {
    NodeId node;
    int from;
    SymbolId symbol;
    Segment cell;
} Stem;

static int *count_leaves(const Trace *trace)
{
    int *leaves = g_new0(int, (gsize)trace->node_count);
    for (NodeId node = 0; node < trace->node_count; node++) {
        leaves[node] = trace->nodes[node].token != NO_TOKEN;
        for (int i = 0; i < trace->nodes[node].child_count; i++)
            leaves[node] += leaves[trace_children(trace, node)[i]];
    }
    return leaves;
}

/* Does to the tree what the conversion did to the rules: passes over empty children and unit rules,
 * and makes pairs of the rest. */
static void find_branches(CykScript *script)
{
    const Trace *trace = script->trace;
    const Chart *chart = script->chart;
    g_autofree int *leaves = count_leaves(trace);
    g_autoptr(GArray) stems = g_array_new(FALSE, FALSE, sizeof(Stem));
    g_array_append_val(stems,
                       ((Stem){trace->root, 0, chart->grammar->start, {0, trace->tokens->count}}));
    for (guint next = 0; next < stems->len; next++) {
        Stem stem = g_array_index(stems, Stem, next);
        Finding branch = {stem.symbol, stem.cell, {NO_RULE, NO_TOKEN}, 0};
        if (stem.cell.end == stem.cell.start + 1) {
            branch.reason.rule = find_rule(chart->grammar, stem.symbol,
                                           chart_terminal(chart, stem.cell.start), NO_SYMBOL);
            g_array_append_val(script->branches, branch);
            continue;
        }
        NodeId child = trace_children(trace, stem.node)[stem.from];
        TokenId split = stem.cell.start + leaves[child];
        if (split == stem.cell.start || split == stem.cell.end) {
            stem.node = split == stem.cell.end ? child : stem.node;
            stem.from = split == stem.cell.end ? 0 : stem.from + 1;
            g_array_append_val(stems, stem);
            continue;
        }
        SymbolId left = normal_form_in_pair(chart->form, trace->nodes[child].symbol);
        SymbolId right = normal_form_in_pair(
            chart->form,
            normal_form_tail(chart->form, trace->nodes[stem.node].rule, stem.from + 1));
        branch.reason = (Reason){find_rule(chart->grammar, stem.symbol, left, right), split};
        g_array_append_val(script->branches, branch);
        g_array_append_val(stems, ((Stem){child, 0, left, {stem.cell.start, split}}));
        g_array_append_val(stems,
                           ((Stem){stem.node, stem.from + 1, right, {split, stem.cell.end}}));
    }
}

CykScript *cyk_script_new(const Trace *trace, GError **error)
{
    g_autoptr(CykScript) script = g_new(CykScript, 1);
    *script = (CykScript){
        .trace = trace,
        .chart = trace->chart,
        .is_thorough = trace->tokens->count <= MOST_TOKENS_THOROUGH,
        .steps = g_array_new(FALSE, FALSE, sizeof(CykStep)),
        .rules = g_array_sized_new(FALSE, FALSE, sizeof(RuleId), 1),
        .findings = g_array_new(FALSE, FALSE, sizeof(Finding)),
        .branches = g_array_new(FALSE, FALSE, sizeof(Finding)),
    };
    tell_conversion(script);
    script->chart_step = (int)script->steps->len;
    add_step(script, (CykStep){.act = CYK_CHART});
    if (!tell_cells(script, error))
        return NULL;
    script->verdict_step = (int)script->steps->len;
    CykStep verdict = {
        CYK_VERDICT, {0, trace->tokens->count}, .rules = {(int)script->rules->len, 0}};
    if (trace->outcome == OUTCOME_ACCEPTED && trace->tokens->count == 0) {
        RuleId empty = normal_form_empty_rule(script->chart->form);
        g_array_append_val(script->rules, empty);
        verdict.rules.count = 1;
    } else if (trace->outcome == OUTCOME_ACCEPTED) {
        find_branches(script);
    }
    add_step(script, verdict);
    return g_steal_pointer(&script);
}

void cyk_script_free(CykScript *script)
{
    if (!script)
        return;
    g_array_unref(script->steps);
    g_array_unref(script->rules);
    g_array_unref(script->findings);
    g_array_unref(script->branches);
    g_free(script);
}

void cyk_script_add(CykScript *script, CykAct act)
{
    CykStep step = {act, {0, script->trace->tokens->count}, .rules = {(int)script->rules->len, 0}};
    for (guint i = 0; act == CYK_BRANCHES && i < script->branches->len; i++, step.rules.count++)
        g_array_append_val(script->rules, g_array_index(script->branches, Finding, i).reason.rule);
    add_step(script, step);
}

Extent cyk_script_cell(const CykScript *script, Segment cell)
{
    int total = (int)script->findings->len;
    Extent extent = {0, 0};
    for (int high = total; extent.first < high;) {
        int middle = (extent.first + high) / 2;
        if (segment_compare(cyk_finding(script, middle)->cell, cell) < 0)
            extent.first = middle + 1;
        else
            high = middle;
    }
    while (extent.first + extent.count < total &&
           segment_compare(cyk_finding(script, extent.first + extent.count)->cell, cell) == 0)
        extent.count++;
    return extent;
}
