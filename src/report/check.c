/* The grammar as it was read, what is amiss in it, its conflicts, and a verdict for each method. */
#include "report/check_parts.h"
#include "report/wording.h"

/* Of recursions, and of the rules of each. JSON has them all. */
enum { RECURSIONS_LISTED = 8, RULES_LISTED = 3, SYMBOLS_LISTED = 12 };

static int compare_precedence(gconstpointer a, gconstpointer b)
{
    return (*(const Symbol *const *)a)->precedence - (*(const Symbol *const *)b)->precedence;
}

static void print_precedence(Printer *printer, const Grammar *grammar)
{
    static const char *const NAMES[] = {
        [ASSOC_NONE] = "precedence",
        [ASSOC_LEFT] = "left",
        [ASSOC_RIGHT] = "right",
        [ASSOC_NONASSOC] = "nonassoc",
    };
    g_autoptr(GPtrArray) ranked = g_ptr_array_new();
    for (SymbolId terminal = 0; terminal < grammar->terminal_count; terminal++) {
        if (grammar->symbols[terminal].precedence > 0)
            g_ptr_array_add(ranked, &grammar->symbols[terminal]);
    }
    if (ranked->len == 0)
        return;
    g_ptr_array_sort(ranked, compare_precedence);

    g_string_append(printer->text, "\nPrecedence, loosest first");
    int level = 0;
    for (guint i = 0; i < ranked->len; i++) {
        const Symbol *symbol = ranked->pdata[i];
        if (symbol->precedence != level)
            g_string_append_printf(printer->text, "\n  %-10s ", NAMES[symbol->associativity]);
        level = symbol->precedence;
        g_string_append_printf(printer->text, " %s", symbol->label);
    }
    printer_end_line(printer);
}

static void print_grammar(Printer *printer, const Grammar *grammar)
{
    int rules = grammar->rule_count - 1;
    int terminals = grammar->terminal_column_count - 1;
    int nonterminals = grammar->column_count - grammar->terminal_column_count;
    printer_line(printer, "%d rule%s, %d terminal%s, %d nonterminal%s; the start symbol is %s\n",
                 rules, plural(rules), terminals, plural(terminals), nonterminals,
                 plural(nonterminals), grammar_label(grammar, grammar->start));
    print_rules(printer, grammar, START_RULE + 1);
    if (terminals > 0) {
        g_string_append(printer->text, "\nTerminals:");
        for (int i = 0; i < terminals; i++)
            g_string_append_printf(printer->text, " %s",
                                   grammar_label(grammar, grammar->columns[i]));
        printer_end_line(printer);
    }
    print_precedence(printer, grammar);
}

static void append_symbols(GString *text, const Grammar *grammar, const GArray *symbols)
{
    for (guint i = 0; i < MIN(symbols->len, SYMBOLS_LISTED); i++)
        g_string_append_printf(text, "%s%s", i > 0 ? " " : "",
                               grammar_label(grammar, g_array_index(symbols, SymbolId, i)));
    if (symbols->len > SYMBOLS_LISTED)
        g_string_append_printf(text, " and %u more", symbols->len - SYMBOLS_LISTED);
}

static void print_symbols(Printer *printer, const Grammar *grammar, const char *title,
                          const GArray *symbols)
{
    if (symbols->len == 0)
        return;
    g_string_append_printf(printer->text, "  %s: ", title);
    append_symbols(printer->text, grammar, symbols);
    printer_end_line(printer);
}

static void print_rule_lines(Printer *printer, const Grammar *grammar, const GArray *rules,
                             guint most)
{
    for (guint i = 0; i < MIN(rules->len, most); i++) {
        RuleId rule = g_array_index(rules, RuleId, i);
        append_rule_text(g_string_append(printer->text, "    "), grammar, rule, -1);
        printer_line(printer, "    (line %d)", rule_line(grammar, rule));
    }
    if (rules->len > most)
        printer_line(printer, "    and %u more rule%s", rules->len - most,
                     plural((int)(rules->len - most)));
}

static void print_useless(Printer *printer, const Grammar *grammar, const Structure *structure)
{
    if (structure->useless_rules->len + structure->unused->len == 0)
        return;
    printer_line(printer, "\nUseless symbols");
    print_symbols(printer, grammar, "Deriving no string of terminals", structure->unproductive);
    print_symbols(printer, grammar, "Out of reach of the start symbol", structure->unreachable);
    print_symbols(printer, grammar, "Terminals in no useful rule", structure->unused);
    if (structure->useless_rules->len > 0)
        printer_line(printer, "  These rules are left out:");
    print_rule_lines(printer, grammar, structure->useless_rules, SYMBOLS_LISTED);
}

static void print_recursions(Printer *printer, const Grammar *grammar, const char *title,
                             const GArray *recursions)
{
    if (recursions->len > 0)
        printer_line(printer, "\n%s", title);
    g_autoptr(GArray) others = g_array_new(FALSE, FALSE, sizeof(SymbolId));
    for (guint i = 0; i < recursions->len; i++) {
        const Recursion *recursion = &g_array_index(recursions, Recursion, i);
        const GArray *members = recursion->nonterminals;
        if (i >= RECURSIONS_LISTED) {
            g_array_append_vals(others, members->data, members->len);
            continue;
        }
        append_symbols(g_string_append(printer->text, "  "), grammar, members);
        printer_line(printer, "%s", members->len > 1 ? ", through one another" : "");
        print_rule_lines(printer, grammar, recursion->rules,
                         members->len > 1 ? SYMBOLS_LISTED : RULES_LISTED);
    }
    print_symbols(printer, grammar, "Also", others);
}

static void print_verdict(Printer *printer, const Check *check, Method method)
{
    const Analysis *analysis = check->analyses[method];
    g_string_append_printf(printer->text, "%-8s ", method_title(method));
    if (!analysis) {
        printer_line(printer, "?    %s", check->refusals[method]->message);
        return;
    }
    Conflicts conflicts = table_conflicts(analysis->table);
    g_string_append(printer->text, conflicts.cells == 0 ? "yes  " : "no   ");
    if (analysis->automaton)
        g_string_append_printf(printer->text, "%d states, ",
                               automaton_state_count(analysis->automaton));
    g_autofree char *text = analysis_conflicts_text(analysis);
    g_string_append(printer->text, text);
    if (conflicts.settled_cells > 0)
        g_string_append_printf(printer->text, " once precedence has settled %d cell%s",
                               conflicts.settled_cells, plural(conflicts.settled_cells));
    printer_end_line(printer);
}

static void print_conclusion(Printer *printer, const Check *check)
{
    Method method = METHOD_NONE;
    switch (check_conclude(check, &method)) {
    case CONCLUSION_AMBIGUOUS:
        append_text(printer->text, "\nThe grammar is ambiguous; this has two trees: ");
        append_example(printer->text, check->grammar, check_ambiguity(check)->examples[0], false);
        printer_end_line(printer);
        break;
    case CONCLUSION_UNAMBIGUOUS:
        printer_line(printer, "\nThe grammar is unambiguous, as it is %s.", method_title(method));
        break;
    case CONCLUSION_BY_PRECEDENCE:
        printer_line(printer, "\nWith its precedence declarations, %s gives no input two trees.",
                     method_title(method));
        break;
    case CONCLUSION_UNKNOWN:
        printer_line(printer, "\nWhether the grammar is ambiguous remains open.");
        break;
    }
}

/* The verdicts come last, where a terminal leaves them in view. */
static void write_text(Printer *printer, const Check *check)
{
    const Grammar *grammar = check->grammar;
    print_grammar(printer, grammar);
    print_useless(printer, grammar, check->structure);
    print_recursions(printer, grammar, "Cycles: each of these can derive just itself",
                     check->structure->cycles);
    if (check_covers(check, METHOD_LL1))
        print_recursions(printer, check_top_down_grammar(check),
                         structure_defeats_lr(check->top_down_structure)
                             ? "Left recursion, which rules out LL(1) and, after empty symbols or "
                               "in a cycle, LR too"
                             : "Left recursion, which rules out LL(1) but suits the LR methods",
                         check->top_down_structure->left_recursions);
    print_causes(printer, check);
    printer_end_line(printer);
    for (Method method = METHOD_NONE + 1; method < TABLE_METHODS_END; method++) {
        if (check_covers(check, method))
            print_verdict(printer, check, method);
    }
    print_conclusion(printer, check);
    if (check->top_down)
        printer_line(printer, "For LL(1) the repetitions recurse on the right; `yacv check -a "
                              "ll1` lists those rules.");
}

void report_check(Report report, const Check *check)
{
    g_auto(Printer) printer = printer_start(report.stream);
    if (report.format == REPORT_JSON)
        write_check_json(&printer, check);
    else
        write_text(&printer, check);
}
