#include "analysis/analysis.h"

#include "analysis/table_parts.h"

static bool add_automaton_and_table(Analysis *analysis, const Observer *observer, GError **error)
{
    Automaton *automaton = automaton_new(analysis->grammar, analysis->sets, analysis->method);
    analysis->automaton = automaton;
    bool as_bison = analysis->grammar->numbering == NUMBERING_BISON;

    if (!automaton_build(automaton, observer, error))
        return false;
    if (analysis->method == METHOD_LALR1 && !lalr_add_lookaheads(automaton, analysis->sets, error))
        return false;
    if (analysis->method == METHOD_LR1 && as_bison)
        automaton_order_as_bison(automaton);

    analysis->table = table_new_lr(automaton, analysis->sets, error);
    if (analysis->table && as_bison && !analysis->grammar->keep_unreachable_states)
        table_drop_unreachable_states(analysis->table, automaton);
    return analysis->table != NULL;
}

Analysis *analysis_new_observed(const Grammar *grammar, Method method, const Observer *observer,
                                GError **error)
{
    g_autoptr(Analysis) analysis = g_new(Analysis, 1);
    *analysis = (Analysis){.grammar = grammar, .method = method, .sets = sets_new(grammar)};
    if (method == METHOD_LL1)
        analysis->table = table_new_ll(grammar, analysis->sets, error);
    else if (!add_automaton_and_table(analysis, observer, error))
        return NULL;
    if (!analysis->table)
        return NULL;
    table_add_up(analysis->table);
    return g_steal_pointer(&analysis);
}

static Analysis *analyse(const Grammar *grammar, Method method, GError **error)
{
    return analysis_new_observed(grammar, method, NULL, error);
}

static Analysis *analyse_by_default(const Grammar *grammar, Notes *notes, GError **error)
{
    if (grammar->declared_method != METHOD_NONE) {
        note(notes, "using %s, as a parser generator would for this file",
             method_title(grammar->declared_method));
        return analyse(grammar, grammar->declared_method, error);
    }
    g_autoptr(Analysis) lalr = analyse(grammar, METHOD_LALR1, error);
    if (!lalr)
        return NULL;

    /* Merging states can only add reduce/reduce conflicts, so only those can go away. */
    Conflicts conflicts = table_conflicts(lalr->table);
    if (conflicts.reduce_reduce > 0 && conflicts.shift_reduce == 0) {
        g_autoptr(Analysis) canonical = analyse(grammar, METHOD_LR1, NULL);
        if (canonical && table_conflicts(canonical->table).cells == 0) {
            g_autofree char *text = analysis_conflicts_text(lalr);
            note(notes, "using LR(1), which removes the %s of LALR(1)", text);
            return g_steal_pointer(&canonical);
        }
    }
    note(notes, "using LALR(1), the default method");
    return g_steal_pointer(&lalr);
}

static void warn_of_conflicts(const Analysis *analysis, Notes *notes)
{
    const Grammar *grammar = analysis->grammar;
    Conflicts conflicts = table_conflicts(analysis->table);
    bool as_declared = analysis->automaton &&
                       conflicts.shift_reduce == MAX(grammar->expected_shift_reduce, 0) &&
                       conflicts.reduce_reduce == MAX(grammar->expected_reduce_reduce, 0);
    if (conflicts.cells == 0 || as_declared)
        return;
    g_autofree char *text = analysis_conflicts_text(analysis);
    note(notes, "warning: the %s table has %s, settled %s; `yacv check` has the details",
         method_title(analysis->method), text,
         analysis->automaton ? "as Yacc would" : "by the first rule that is not ε");
}

Method analysis_table_method(const Grammar *grammar, Method method)
{
    if (method == METHOD_RD)
        return METHOD_LL1;
    if (method != METHOD_GLR)
        return method;
    return grammar->declared_method != METHOD_NONE ? grammar->declared_method : METHOD_LALR1;
}

Analysis *analysis_new(const Grammar *grammar, Method method, Notes *notes, GError **error)
{
    if (method == METHOD_GLR || method == METHOD_RD)
        return analyse(grammar, analysis_table_method(grammar, method), error);
    Analysis *analysis = method == METHOD_NONE ? analyse_by_default(grammar, notes, error)
                                               : analyse(grammar, method, error);
    if (analysis)
        warn_of_conflicts(analysis, notes);
    return analysis;
}

void analysis_free(Analysis *analysis)
{
    if (!analysis)
        return;
    table_free(analysis->table);
    automaton_free(analysis->automaton);
    sets_free(analysis->sets);
    g_free(analysis);
}

int analysis_row_count(const Analysis *analysis)
{
    const Grammar *grammar = analysis->grammar;
    return analysis->automaton ? automaton_state_count(analysis->automaton)
                               : grammar->column_count - grammar->terminal_column_count;
}

int analysis_row(const Analysis *analysis, int index)
{
    const Grammar *grammar = analysis->grammar;
    return analysis->automaton ? index : grammar->columns[grammar->terminal_column_count + index];
}

int analysis_column_count(const Analysis *analysis)
{
    const Grammar *grammar = analysis->grammar;
    return analysis->automaton ? grammar->column_count : grammar->terminal_column_count;
}

GArray *analysis_claims(const Analysis *analysis, int row)
{
    return analysis->automaton ? table_claims_lr(analysis->table, row)
                               : table_claims_ll(analysis->table, analysis->grammar, row);
}

bool analysis_row_has_conflict(const Analysis *analysis, int row)
{
    return analysis->table->rows[row].conflicts.cells > 0;
}

char *analysis_conflicts_text(const Analysis *analysis)
{
    Conflicts conflicts = table_conflicts(analysis->table);
    if (conflicts.cells == 0)
        return g_strdup("no conflicts");
    if (!analysis->automaton)
        return g_strdup_printf("%d conflict%s", conflicts.cells, conflicts.cells > 1 ? "s" : "");

    GString *text = g_string_new(NULL);
    if (conflicts.shift_reduce > 0)
        g_string_append_printf(text, "%d shift/reduce ", conflicts.shift_reduce);
    if (conflicts.reduce_reduce > 0)
        g_string_append_printf(text, "%s%d reduce/reduce ", text->len > 0 ? "and " : "",
                               conflicts.reduce_reduce);
    g_string_append(text, conflicts.shift_reduce + conflicts.reduce_reduce > 1 ? "conflicts"
                                                                               : "conflict");
    return g_string_free(text, FALSE);
}
