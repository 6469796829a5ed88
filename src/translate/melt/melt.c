#include "translate/melt/melt_parts.h"

enum { TOP = 0 };

static BranchId add_branch(Melt *melt, Branch branch)
{
    GROW(melt->branches, melt->branch_capacity, melt->branch_count + 1);
    melt->branches[melt->branch_count] = branch;
    return melt->branch_count++;
}

BranchId melt_copy(Melt *melt, BranchId model)
{
    const Branch *branch = melt_branch(melt, model);
    return add_branch(melt, (Branch){branch->origin, branch->symbol, branch->rule, .name = NULL});
}

void melt_adopt(Melt *melt, BranchId parent, Ids *ids, int start)
{
    Branch *branch = melt_branch(melt, parent);
    int count = ids->count - start;
    if (count > branch->count) {
        branch->first = melt->pool.count;
        melt->pool.count += count;
        GROW(melt->pool.items, melt->pool.capacity, melt->pool.count);
    }
    branch->count = count;
    for (int i = 0; i < count; i++)
        melt->pool.items[branch->first + i] = ids->items[start + i];
    ids->count = start;
}

void melt_append_children(const Melt *melt, BranchId parent, Ids *ids)
{
    for (int i = 0; i < melt_branch(melt, parent)->count; i++)
        ids_add(ids, melt_child(melt, parent, i));
}

static BranchId add_parse_node(Melt *melt, NodeId id, Role role)
{
    const Trace *trace = melt->trace;
    const Node *node = &trace->nodes[id];
    Branch branch = {id, node->symbol, node->rule, .role = role};
    if (node->token != NO_TOKEN)
        branch.span = trace->tokens->items[node->token].span;
    branch.is_empty = node->token == NO_TOKEN && node->symbol != trace->grammar->error_token;
    return add_branch(melt, branch);
}

static void copy_children(Melt *melt, BranchId id, Ids *children)
{
    Branch branch = *melt_branch(melt, id);
    int count = melt->trace->nodes[branch.origin].child_count;
    const Role *roles = roles_of(melt->roles, branch.rule);
    for (int i = 0; i < count; i++)
        ids_add(children,
                add_parse_node(melt, trace_children(melt->trace, branch.origin)[i], roles[i]));
    if (count == 0)
        ids_add(children,
                add_branch(melt, (Branch){branch.origin, NO_SYMBOL, NO_RULE, .is_empty = true}));
    melt_adopt(melt, id, children, 0);
}

/* In the order in which the rules will walk it, so that they read memory in sequence. */
static void copy_parse_tree(Melt *melt)
{
    add_branch(melt, (Branch){NO_NODE, NO_SYMBOL, NO_RULE, .is_framed = true});
    g_autoptr(GArray) roots = trace_roots(melt->trace);
    g_auto(Ids) children = {0};
    for (guint i = 0; i < roots->len; i++)
        ids_add(&children, add_parse_node(melt, g_array_index(roots, NodeId, i), ROLE_OPERAND));
    melt_adopt(melt, TOP, &children, 0);
    g_auto(Ids) pending = {0};
    melt_append_children(melt, TOP, &pending);
    while (pending.count > 0) {
        BranchId id = ids_pop(&pending);
        if (melt_branch(melt, id)->rule == NO_RULE)
            continue;
        copy_children(melt, id, &children);
        melt_append_children(melt, id, &pending);
    }
}

/* Children come after their parents. */
static void survey(Melt *melt)
{
    bool *has_work = melt->has_work;
    has_work[MELT_PUNCTUATION] = has_work[MELT_CHAINS] = has_work[MELT_OPERATORS] = true;
    for (BranchId id = melt->branch_count - 1; id > TOP; id--) {
        Branch *branch = melt_branch(melt, id);
        for (int i = 0; i < branch->count && branch->is_empty; i++)
            branch->is_empty = melt_branch(melt, melt_child(melt, id, i))->is_empty;
        Idiom idiom = branch->symbol == NO_SYMBOL ? (Idiom){0} : melt->idioms.of[branch->symbol];
        has_work[MELT_EMPTY] |= branch->is_empty;
        has_work[MELT_TAILS] |= idiom.kind == IDIOM_PART || idiom.of_operations;
        has_work[MELT_LISTS] |= idiom.kind != IDIOM_NONE;
    }
}

Melt *melt_new(const Trace *trace)
{
    Melt *melt = g_new0(Melt, 1);
    melt->trace = trace;
    idioms_init(&melt->idioms, trace->grammar, trace->tokens);
    melt->roles = roles_new(&melt->idioms);
    melt->names = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    melt->name = g_string_new(NULL);
    GROW(melt->branches, melt->branch_capacity, trace->node_count);
    copy_parse_tree(melt);
    survey(melt);
    return melt;
}

void melt_free(Melt *melt)
{
    if (!melt)
        return;
    roles_free(melt->roles);
    idioms_finish(&melt->idioms);
    g_free(melt->branches);
    ids_clear(&melt->pool);
    g_hash_table_unref(melt->names);
    g_string_free(melt->name, TRUE);
    g_free(melt);
}

static BranchId first_leaf(const Melt *melt, BranchId id)
{
    while (melt_branch(melt, id)->count > 0)
        id = melt_child(melt, id, 0);
    return id;
}

static void drop_empty(Melt *melt, BranchId id, Ids *children)
{
    for (int i = 0; i < melt_branch(melt, id)->count; i++) {
        BranchId child = melt_child(melt, id, i);
        const Branch *branch = melt_branch(melt, child);
        if (!branch->is_empty || id == TOP)
            ids_add(children, child);
        else if (branch->role == ROLE_PLACEHOLDER && !melt_branch(melt, id)->is_empty)
            ids_add(children, first_leaf(melt, child));
    }
}

static void drop_punctuation(Melt *melt, BranchId id, Ids *children)
{
    Branch *parent = melt_branch(melt, id);
    for (int i = 0; i < parent->count; i++) {
        const Branch *child = melt_branch(melt, melt_child(melt, id, i));
        if (child->role != ROLE_PUNCTUATION && child->role != ROLE_GROUPING) {
            ids_add(children, melt_child(melt, id, i));
            continue;
        }
        parent->span = span_union(parent->span, child->span);
        bool parts_items = parent->is_flat && child->is_joined;
        parent->is_framed |= child->role == ROLE_PUNCTUATION && !parts_items;
    }
}

static void collapse_chains(Melt *melt, BranchId id, Ids *children)
{
    Branch *parent = melt_branch(melt, id);
    for (int i = 0; i < parent->count; i++) {
        BranchId end = melt_child(melt, id, i);
        Role role = melt_branch(melt, end)->role;
        for (const Branch *link; (link = melt_branch(melt, end))->count == 1 && !link->is_framed;) {
            parent->span = span_union(parent->span, link->span);
            end = melt_child(melt, end, 0);
        }
        melt_branch(melt, end)->role = role;
        ids_add(children, end);
    }
}

void melt_apply(Melt *melt, MeltRule rule)
{
    static const Rewrite REWRITES[MELT_RULE_COUNT] = {drop_empty,         melt_join_tails,
                                                      melt_flatten_lists, drop_punctuation,
                                                      collapse_chains,    melt_lift_operators};
    g_auto(Ids) pending = {0};
    g_auto(Ids) children = {0};
    if (melt->has_work[rule])
        ids_add(&pending, TOP);
    while (pending.count > 0) {
        BranchId id = ids_pop(&pending);
        REWRITES[rule](melt, id, &children);
        for (int i = 0; i < children.count; i++) {
            if (melt_branch(melt, children.items[i])->count > 0)
                ids_add(&pending, children.items[i]);
        }
        melt_adopt(melt, id, &children, 0);
    }
}

static AbstractId add_abstract(AbstractTree *tree, const Melt *melt, const Branch *branch,
                               AbstractId parent)
{
    const Trace *trace = melt->trace;
    AbstractNode node = {
        "ε", "ε", NULL, FORM_ATOM, branch->span, branch->origin, .tag = branch->rule};
    if (branch->symbol == NO_SYMBOL)
        return abstract_tree_add(tree, parent, node);
    node.label = branch->name ? branch->name : grammar_label(trace->grammar, branch->symbol);
    node.kind = trace->grammar->symbols[branch->symbol].name;
    if (!grammar_is_terminal(trace->grammar, branch->symbol)) {
        node.text = branch->name;
        node.form = FORM_CONSTRUCT;
    }
    TokenId token = trace->nodes[branch->origin].token;
    if (node.form == FORM_CONSTRUCT || token == NO_TOKEN)
        return abstract_tree_add(tree, parent, node);
    g_autofree char *label = tokens_label(trace->tokens, trace->grammar, token);
    g_autofree char *text = source_slice(trace->tokens->source, branch->span);
    node.label = label;
    node.text = text;
    return abstract_tree_add(tree, parent, node);
}

AbstractTree *melt_tree(const Melt *melt)
{
    typedef struct {
        BranchId branch;
        AbstractId parent;
    } Visit;
    AbstractTree *tree = abstract_tree_new(melt->trace->tokens->source);
    g_autoptr(GArray) pending = g_array_new(FALSE, FALSE, sizeof(Visit));
    g_array_append_vals(pending, &(Visit){TOP, NO_ABSTRACT}, 1);
    while (pending->len > 0) {
        Visit visit = g_array_index(pending, Visit, --pending->len);
        const Branch *branch = melt_branch(melt, visit.branch);
        AbstractId id =
            visit.branch == TOP ? NO_ABSTRACT : add_abstract(tree, melt, branch, visit.parent);
        for (int i = branch->count - 1; i >= 0; i--)
            g_array_append_vals(pending, &(Visit){melt_child(melt, visit.branch, i), id}, 1);
    }
    abstract_tree_close(tree);
    return tree;
}

AbstractTree *melt_fully(const Trace *trace)
{
    g_autoptr(Melt) melt = melt_new(trace);
    for (MeltRule rule = 0; rule < MELT_RULE_COUNT; rule++)
        melt_apply(melt, rule);
    return melt_tree(melt);
}
