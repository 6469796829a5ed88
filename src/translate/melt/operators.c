/* The rule that lifts operators and keywords into their parents. */
#include "translate/melt/melt_parts.h"

static bool is_lifted(const Melt *melt, BranchId id)
{
    const Branch *branch = melt_branch(melt, id);
    return branch->role == ROLE_LIFTED && branch->symbol != NO_SYMBOL &&
           melt->trace->nodes[branch->origin].token != NO_TOKEN;
}

/* What goes before marks that do not say enough alone: "declaration =", or "_++" for a postfix. */
static void append_prefix(GString *name, const Melt *melt, BranchId id, BranchId first_mark,
                          int operands)
{
    const Branch *branch = melt_branch(melt, id);
    if (melt_child(melt, id, 0) == first_mark)
        return;
    SymbolId first = melt_branch(melt, first_mark)->symbol;
    int marks = branch->count - operands;
    if (idioms_category(&melt->idioms, first) != CATEGORY_OPENER && operands > marks + 1)
        g_string_append_printf(name, "%s ", grammar_label(melt->trace->grammar, branch->symbol));
    else if (is_lifted(melt, melt_child(melt, id, branch->count - 1)) &&
             roles_can_lead(melt->roles, first))
        g_string_append_c(name, '_');
}

/* Nodes of one name share a production, and so a colour. */
static void give_name(Melt *melt, Branch *branch, const char *name)
{
    gpointer kept;
    gpointer rule;
    if (g_hash_table_lookup_extended(melt->names, name, &kept, &rule))
        branch->rule = GPOINTER_TO_INT(rule);
    else
        g_hash_table_insert(melt->names, kept = g_strdup(name), GINT_TO_POINTER(branch->rule));
    branch->name = kept;
}

void melt_lift_operators(Melt *melt, BranchId id, Ids *children)
{
    const Trace *trace = melt->trace;
    Branch *branch = melt_branch(melt, id);
    int first = branch->count;
    for (int i = 0; i < branch->count; i++) {
        if (is_lifted(melt, melt_child(melt, id, i)))
            first = MIN(first, i);
        else
            ids_add(children, melt_child(melt, id, i));
    }
    if (first == branch->count)
        return;
    GString *name = g_string_truncate(melt->name, 0);
    append_prefix(name, melt, id, melt_child(melt, id, first), children->count);
    for (int i = first; i < branch->count; i++) {
        if (!is_lifted(melt, melt_child(melt, id, i)))
            continue;
        const Branch *mark = melt_branch(melt, melt_child(melt, id, i));
        g_autofree char *text =
            tokens_label(trace->tokens, trace->grammar, trace->nodes[mark->origin].token);
        g_string_append(i > first ? g_string_append_c(name, ' ') : name, text);
        branch->span = span_union(branch->span, mark->span);
    }
    give_name(melt, branch, name->str);
    branch->origin = melt_branch(melt, melt_child(melt, id, first))->origin;
}
