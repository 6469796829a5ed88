/* Each cause of conflicts in words, with its items, its lines and its examples. */
#include "report/check_parts.h"
#include "report/wording.h"
#include "trace/difference.h"

enum { LOOKAHEADS_LISTED = 6, WIDEST_ALIGNED = 80 };

/* {t} is the lookahead, and {A} the nonterminal. */
static const char *const REASONS[] = {
    [CAUSE_OPERATORS] =
        "Nothing says which operator takes the {A} between them: the one before it, or ‘{t}’.",
    [CAUSE_OPTIONAL_TAIL] = "‘{t}’ may continue this {A}, or belong to something around it.",
    [CAUSE_SHIFT_REDUCE] =
        "With ‘{t}’ next, the parser cannot tell whether to end {A} here or read on.",
    [CAUSE_ACCEPT_REDUCE] =
        "At the end of the input, the parser cannot tell whether to stop or to reduce to {A}.",
    [CAUSE_REDUCE_REDUCE] = "With ‘{t}’ next, the parser cannot tell which rule ends here.",
    [CAUSE_LEFT_RECURSION] = "{A} is left-recursive, so ‘{t}’ does not tell how often to recurse.",
    [CAUSE_COMMON_PREFIX] = "Rules of {A} begin alike, so ‘{t}’ does not tell them apart.",
    [CAUSE_FIRST_FIRST] = "More than one rule of {A} can start with ‘{t}’.",
    [CAUSE_FIRST_FOLLOW] = "‘{t}’ can start {A}, and can also follow it when it is empty.",
    [CAUSE_FOLLOW_FOLLOW] = "{A} can be empty in more than one way.",
};

static const char *const ADVICE[G_N_ELEMENTS(REASONS)] = {
    [CAUSE_OPERATORS] =
        "Declare their precedence and associativity, or give each level its own nonterminal.",
    [CAUSE_LEFT_RECURSION] = "`yacv transform` removes left recursion.",
    [CAUSE_COMMON_PREFIX] = "`yacv transform` factors out what they share.",
};

static const char *const REMEDIES[TABLE_METHODS_END] = {
    [METHOD_LR0] = "LR(0) reduces whatever comes next; SLR(1) only before a token in FOLLOW",
    [METHOD_SLR1] =
        "SLR(1) reduces before all of FOLLOW; LALR(1) only before what can follow in this state",
    [METHOD_LALR1] =
        "LALR(1) merges states that have the same items; LR(1) keeps their lookaheads apart",
};

void append_example(GString *text, const Grammar *grammar, const Example *example, bool dotted)
{
    int count = (int)example->sentence->len;
    for (int i = 0; i < count; i++)
        g_string_append_printf(text, "%s%s%s", i > 0 ? " " : "",
                               dotted && i == example->dot ? "• " : "",
                               grammar_label(grammar, example_token(example, i)));
    if (dotted && example->dot == count)
        g_string_append_printf(text, "%s• %s", count > 0 ? " " : "",
                               grammar_label(grammar, END_MARKER));
    else if (count == 0)
        append_text(text, "ε");
}

static void print_heading(Printer *printer, const Check *check, const Cause *cause)
{
    const Grammar *grammar = cause->analysis->grammar;
    GString *text = printer->text;
    g_string_append_printf(text, "\nConflict %d: ", cause->number);
    if (cause->analysis->automaton)
        append_text(text, cause->choices[0].action.kind == ACTION_REDUCE ? "reduce/reduce"
                                                                         : "shift/reduce");
    else
        g_string_append_printf(text, "rules of %s", grammar_label(grammar, cause->cell.row));
    append_text(text, " on");
    g_autoptr(GArray) lookaheads = cause_lookaheads(cause);
    for (guint i = 0; i < MIN(lookaheads->len, LOOKAHEADS_LISTED); i++)
        g_string_append_printf(text, " %s",
                               grammar_label(grammar, g_array_index(lookaheads, SymbolId, i)));
    if (lookaheads->len > LOOKAHEADS_LISTED)
        g_string_append_printf(text, " and %u more", lookaheads->len - LOOKAHEADS_LISTED);

    const char *gap = "\n  Cells: ";
    for (Method method = METHOD_NONE + 1; method < TABLE_METHODS_END; method++) {
        if (check_covers(check, method) && cause->cells[method] > 0) {
            g_string_append_printf(text, "%s%d in %s", gap, cause->cells[method],
                                   method_title(method));
            gap = ", ";
        }
    }
    printer_end_line(printer);
}

static void print_reason(Printer *printer, const Cause *cause)
{
    const Grammar *grammar = cause->analysis->grammar;
    append_text(printer->text, "  ");
    for (const char *at = REASONS[cause->kind]; *at; at += *at == '{' ? 3 : 1) {
        if (*at == '{')
            append_text(printer->text,
                        grammar_label(grammar, at[1] == 't' ? cause->cell.column
                                                            : cause_nonterminal(cause)));
        else
            g_string_append_c(printer->text, *at);
    }
    printer_end_line(printer);
}

static void append_action_column(GString *text, Action action)
{
    g_autoptr(GString) name = g_string_new(NULL);
    append_action_text(name, action);
    g_string_append_printf(text, "    %-12s ", name->str);
}

static void print_choices(Printer *printer, const Cause *cause)
{
    const Analysis *analysis = cause->analysis;
    const Grammar *grammar = analysis->grammar;
    if (analysis->automaton) {
        bool is_error =
            table_action(analysis->table, cause->cell.row, cause->cell.column).kind == ACTION_ERROR;
        printer_line(printer, "  In state %d of %s %s:", cause->cell.row,
                     method_title(analysis->method),
                     is_error ? "%nonassoc makes it an error" : "the first of these wins");
    }
    g_autoptr(GPtrArray) items = g_ptr_array_new_with_free_func(g_free);
    int width = 0;
    for (int i = 0; i < cause->choice_count; i++) {
        Item item = cause->choices[i].item;
        g_ptr_array_add(items, grammar_rule_text(grammar, item.rule, item.dot));
        width = MAX(width, (int)MIN(g_utf8_strlen(items->pdata[i], -1), WIDEST_ALIGNED));
    }
    for (int i = 0; i < cause->choice_count; i++) {
        const Choice *choice = &cause->choices[i];
        append_action_column(printer->text, choice->action);
        printer_line(printer, "%s%*s    (line %d)", (char *)items->pdata[i],
                     MAX(width - (int)g_utf8_strlen(items->pdata[i], -1), 0), "",
                     rule_line(grammar, choice->item.rule));
        if (choice->example && cause_shows_examples(cause)) {
            g_string_append_printf(printer->text, "%17sright in: ", "");
            append_example(printer->text, grammar, choice->example, true);
            printer_end_line(printer);
        }
    }
    if (cause->more_choices > 0)
        printer_line(printer, "    and %d more", cause->more_choices);
}

typedef struct {
    NodeId node; /* NO_NODE closes a bracket */
    NodeId parent;
} Pending;

/* With brackets only around the nodes that set it apart from the other tree, or around all if
 * either tree has no such node. */
static void append_tree(GString *text, const Trace *tree, const Trace *other)
{
    g_autofree Difference *differences = trace_differences(tree, other);
    g_autofree Difference *others = trace_differences(other, tree);
    bool in_full = differences[tree->root] == NODE_SHARED || others[other->root] == NODE_SHARED;
    g_autoptr(GArray) stack = g_array_new(FALSE, FALSE, sizeof(Pending));
    g_array_append_vals(stack, &(Pending){tree->root, NO_NODE}, 1);
    gsize opened = 0; /* the end of the last opening bracket */
    while (stack->len > 0) {
        Pending next = g_array_index(stack, Pending, stack->len - 1);
        g_array_set_size(stack, stack->len - 1);
        if (next.node == NO_NODE) {
            append_text(text, text->len == opened ? " ε ⟩" : " ⟩");
            continue;
        }
        const Node *node = &tree->nodes[next.node];
        const char *label = grammar_label(tree->grammar, node->symbol);
        if (node->rule == NO_RULE) {
            g_string_append_printf(text, " %s", label);
        } else if (in_full || next.parent == NO_NODE ||
                   (differences[next.node] != NODE_SHARED &&
                    !difference_skips(tree, differences, next.parent, next.node))) {
            g_string_append_printf(text, "%s%s⟨", next.parent == NO_NODE ? "" : " ", label);
            opened = text->len;
            g_array_append_vals(stack, &(Pending){NO_NODE, NO_NODE}, 1);
        }
        for (int i = node->child_count - 1; i >= 0; i--)
            g_array_append_vals(stack, (&(Pending){trace_children(tree, next.node)[i], next.node}),
                                1);
    }
}

static void print_ambiguity(Printer *printer, const Check *check, const Cause *cause)
{
    const Ambiguity *ambiguity = cause_ambiguity(cause);
    if (!cause_shows_trees(cause)) {
        printer_line(printer, "  Ambiguous: the two trees of conflict %d part here.",
                     cause->shares->number);
        return;
    }
    append_text(printer->text, "  Ambiguous: two trees for ");
    append_example(printer->text, check->grammar, ambiguity->examples[0], !cause->shares);
    printer_end_line(printer);
    Action actions[2];
    cause_tree_actions(cause, actions);
    for (int side = 0; side < 2; side++) {
        append_action_column(printer->text, actions[side]);
        append_tree(printer->text, ambiguity->part.trees[side], ambiguity->part.trees[!side]);
        printer_end_line(printer);
    }
}

static void print_finding(Printer *printer, const Check *check, const Cause *cause)
{
    if (cause->finding == FINDING_AMBIGUOUS)
        print_ambiguity(printer, check, cause);
    else if (cause->finding == FINDING_REMOVED && cause->strongest == METHOD_LL1)
        printer_line(printer, "  %s removes it%s.", method_title(cause->remedy),
                     cause->remedy_has_precedence ? ", with precedence to settle its own conflicts"
                                                  : "");
    else if (cause->finding == FINDING_REMOVED)
        printer_line(printer, "  %s removes it. %s.", method_title(cause->remedy),
                     REMEDIES[cause->strongest]);
    else if (!cause_is_mended_by_transform(cause))
        printer_line(printer, "  No ambiguity found: %sthe search met no two trees that part here.",
                     cause->finding == FINDING_BEYOND_LR1 ? "LR(1) has it too, but " : "");
}

void print_causes(Printer *printer, const Check *check)
{
    bool advised[G_N_ELEMENTS(ADVICE)] = {false};
    for (int i = 0; i < check->explained; i++) {
        const Cause *cause = check_cause(check, i);
        print_heading(printer, check, cause);
        print_reason(printer, cause);
        print_choices(printer, cause);
        append_text(printer->text, "  Shortest input: ");
        if (cause->input)
            append_example(printer->text, cause->analysis->grammar, cause->input, true);
        else
            append_text(printer->text, "none found; the parser may never get here");
        printer_end_line(printer);
        print_finding(printer, check, cause);
        if (ADVICE[cause->kind] && !advised[cause->kind])
            printer_line(printer, "  %s", ADVICE[cause->kind]);
        advised[cause->kind] = true;
    }
    const char *gap = "\n";
    for (Method method = METHOD_LR1; method > METHOD_NONE; method--) {
        if (check->omitted[method] == 0)
            continue;
        printer_line(printer, "%s%s has conflicts of %d more cause%s; see `yacv %s -a %s`.", gap,
                     method_title(method), check->omitted[method], plural(check->omitted[method]),
                     check->method == METHOD_NONE ? "check" : "table", method_key(method));
        gap = "";
    }
}
