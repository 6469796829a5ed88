/* The rules that undo recursion: tails join what they continue, and lists are flattened. */
#include "translate/melt/melt_parts.h"

static const Idiom *idiom_of(const Melt *melt, BranchId id)
{
    static const Idiom NONE = {0};
    SymbolId symbol = melt_branch(melt, id)->symbol;
    return symbol == NO_SYMBOL ? &NONE : &melt->idioms.of[symbol];
}

static Category category_of(const Melt *melt, BranchId id)
{
    SymbolId symbol = melt_branch(melt, id)->symbol;
    return symbol == NO_SYMBOL ? CATEGORY_OPERAND : idioms_category(&melt->idioms, symbol);
}

static bool is_list(const Melt *melt, BranchId id)
{
    IdiomKind kind = idiom_of(melt, id)->kind;
    return kind == IDIOM_LEFT_LIST || kind == IDIOM_RIGHT_LIST;
}

static bool is_separator(const Melt *melt, BranchId id)
{
    return melt_branch(melt, id)->role == ROLE_PUNCTUATION &&
           category_of(melt, id) == CATEGORY_SEPARATOR;
}

/* The branches of a list's recursion, in the order of the input. Each loses its link. */
static Ids unlink_list(Melt *melt, BranchId list)
{
    Ids links = {0};
    bool is_left = idiom_of(melt, list)->kind == IDIOM_LEFT_LIST;
    for (BranchId link = list; link >= 0;) {
        ids_add(&links, link);
        Branch *branch = melt_branch(melt, link);
        link = branch->count > 0 ? melt_child(melt, link, is_left ? 0 : branch->count - 1) : -1;
        if (link < 0 || melt_branch(melt, link)->role != ROLE_LINK)
            break;
        melt_branch(melt, link)->role = ROLE_OPERAND;
        branch->first += is_left;
        branch->count--;
    }
    for (int i = 0; is_left && i < links.count / 2; i++) {
        BranchId swapped = links.items[i];
        links.items[i] = links.items[links.count - 1 - i];
        links.items[links.count - 1 - i] = swapped;
    }
    return links;
}

/* Where the operand of a list of operations starts among the children before it, or -1. */
static int operand_start(const Melt *melt, BranchId list, const Ids *before, bool is_last)
{
    if (!idiom_of(melt, list)->of_operations || melt_branch(melt, list)->role == ROLE_LINK ||
        before->count == 0)
        return -1;
    int last = before->count - 1;
    BranchId previous = before->items[last];
    if (melt_branch(melt, previous)->symbol == idiom_of(melt, list)->item) {
        /* The sign in e = ["-"] t {"+" t} belongs to the first t alone. */
        bool has_sign = last == 1 && category_of(melt, before->items[0]) >= CATEGORY_SIGN &&
                        category_of(melt, before->items[0]) != CATEGORY_KEYWORD;
        return last - has_sign;
    }
    Category category = category_of(melt, previous);
    bool is_worded = category_of(melt, melt_child(melt, list, 0)) == CATEGORY_KEYWORD;
    return is_last && !is_worded && (category == CATEGORY_OPERAND || category == CATEGORY_CLOSER)
               ? 0
               : -1;
}

/* Turns T (+ T (- T)) into ((T + T) - T), where the first T is the children from `start` on. */
static void fold_left(Melt *melt, BranchId host, BranchId list, Ids *children, int start)
{
    if (children->count - start > 1) {
        BranchId operand = melt_copy(melt, host);
        melt_branch(melt, operand)->is_flat = true;
        melt_adopt(melt, operand, children, start);
        ids_add(children, operand);
    }
    g_auto(Ids) links = unlink_list(melt, list);
    for (int i = 0; i < links.count; i++) {
        BranchId link = links.items[i];
        melt_append_children(melt, link, children);
        melt_adopt(melt, link, children, start);
        ids_add(children, link);
        melt_branch(melt, link)->symbol = melt_branch(melt, host)->symbol;
        melt_branch(melt, link)->is_flat = true;
    }
}

static void push_children(const Melt *melt, BranchId parent, Ids *stack)
{
    for (int i = melt_branch(melt, parent)->count - 1; i >= 0; i--)
        ids_add(stack, melt_child(melt, parent, i));
}

static bool has_tail(const Melt *melt, BranchId id)
{
    for (int i = 0; i < melt_branch(melt, id)->count; i++) {
        const Idiom *idiom = idiom_of(melt, melt_child(melt, id, i));
        if (idiom->kind == IDIOM_PART || idiom->of_operations)
            return melt_branch(melt, id)->symbol != NO_SYMBOL;
    }
    return false;
}

void melt_join_tails(Melt *melt, BranchId id, Ids *children)
{
    if (!has_tail(melt, id)) {
        melt_append_children(melt, id, children);
        return;
    }
    g_auto(Ids) pending = {0};
    push_children(melt, id, &pending);
    while (pending.count > 0) {
        BranchId child = ids_pop(&pending);
        const Branch *branch = melt_branch(melt, child);
        if (idiom_of(melt, child)->kind == IDIOM_PART && !branch->is_flat) {
            for (int i = 0; i < branch->count; i++)
                melt_branch(melt, melt_child(melt, child, i))->is_joined = true;
            push_children(melt, child, &pending);
            continue;
        }
        int start = branch->is_flat || branch->count == 0
                        ? -1
                        : operand_start(melt, child, children, pending.count == 0);
        if (start < 0)
            ids_add(children, child);
        else
            fold_left(melt, id, child, children, start);
    }
    /* The last operation may be all that is left of the branch. */
    const Branch *only = children->count == 1 ? melt_branch(melt, children->items[0]) : NULL;
    if (only && only->is_flat && !is_list(melt, id)) {
        melt_branch(melt, id)->rule = only->rule;
        melt_append_children(melt, ids_pop(children), children);
    }
}

static int count_items(const Melt *melt, BranchId id)
{
    int count = 0;
    for (int i = 0; i < melt_branch(melt, id)->count; i++)
        count += !is_separator(melt, melt_child(melt, id, i));
    return count;
}

/* Whether the branch is what a list such as state → state transition | "state" ID starts with. */
static bool heads_list(const Melt *melt, BranchId id)
{
    const Branch *branch = melt_branch(melt, id);
    const Rule *rule = &melt->trace->grammar->rules[branch->rule];
    const Idiom *idiom = idiom_of(melt, id);
    return idiom->has_head && idioms_link(&melt->idioms, rule) < 0;
}

static void append_items(Melt *melt, BranchId link, BranchId list, Ids *items)
{
    int start = items->count;
    melt_append_children(melt, link, items);
    if (heads_list(melt, link))
        return;
    bool is_lone_mark =
        items->count == start + 1 && melt_branch(melt, items->items[start])->role == ROLE_LIFTED;
    if (count_items(melt, link) <= 1 && !is_lone_mark) {
        for (int i = start; i < items->count; i++)
            melt_branch(melt, items->items[i])->is_joined = true;
        return;
    }
    BranchId item = link == list ? melt_copy(melt, link) : link;
    melt_branch(melt, item)->is_flat = true;
    melt_adopt(melt, item, items, start);
    ids_add(items, item);
}

static void flatten(Melt *melt, BranchId list)
{
    g_auto(Ids) links = unlink_list(melt, list);
    g_auto(Ids) items = {0};
    for (int i = 0; i < links.count; i++)
        append_items(melt, links.items[i], list, &items);
    melt_adopt(melt, list, &items, 0);
    melt_branch(melt, list)->is_flat = true;
}

/* A list that recurses through a tail: block → stmt more, more → ; block | ε. */
static BranchId rest_through_tail(const Melt *melt, BranchId id)
{
    const Branch *branch = melt_branch(melt, id);
    if (branch->count != 3 || !is_separator(melt, melt_child(melt, id, 1)))
        return -1;
    const Branch *rest = melt_branch(melt, melt_child(melt, id, 2));
    bool continues =
        rest->is_joined && rest->symbol == branch->symbol && rest->rule == branch->rule;
    return continues ? melt_child(melt, id, 2) : -1;
}

static bool flatten_through_tails(Melt *melt, BranchId id, Ids *children)
{
    BranchId link = id;
    for (BranchId rest; (rest = rest_through_tail(melt, link)) >= 0; link = rest) {
        melt_append_children(melt, link, children);
        children->count--;
    }
    if (link == id)
        return false;
    if (count_items(melt, link) > 1)
        ids_add(children, link);
    else
        melt_append_children(melt, link, children);
    return true;
}

/* In x {"," x}, the first x belongs with the others. */
static void take_first_item(Melt *melt, BranchId list, Ids *before)
{
    if (before->count == 0 || melt_branch(melt, list)->count == 0)
        return;
    const Branch *previous = melt_branch(melt, before->items[before->count - 1]);
    const Idiom *idiom = idiom_of(melt, list);
    bool is_first = previous->symbol == idiom->item && !idiom->of_operations &&
                    (category_of(melt, melt_child(melt, list, 0)) == CATEGORY_SEPARATOR ||
                     (before->count == 1 && idiom->is_bare));
    if (!is_first)
        return;
    int start = before->count - 1;
    melt_append_children(melt, list, before);
    melt_adopt(melt, list, before, start);
}

static SymbolId item_symbol(const Melt *melt, BranchId id)
{
    return is_list(melt, id) ? idiom_of(melt, id)->item : melt_branch(melt, id)->symbol;
}

/* A list gives way to its items unless they would mix with their new siblings. One that the user
 * named does so only if it has no siblings but marks. */
static bool dissolves(const Melt *melt, BranchId list, const Ids *siblings)
{
    bool is_helper = melt->trace->grammar->symbols[melt_branch(melt, list)->symbol].is_helper;
    if (idiom_of(melt, list)->has_head || (!is_helper && siblings->count == 1))
        return false;
    for (int i = 0; i < siblings->count; i++) {
        BranchId other = siblings->items[i];
        const Branch *branch = melt_branch(melt, other);
        if (other == list)
            continue;
        if (branch->role == ROLE_GROUPING)
            return false;
        if (branch->role == ROLE_LIFTED || branch->role == ROLE_PUNCTUATION)
            continue;
        if (!is_helper || branch->is_empty || item_symbol(melt, other) == item_symbol(melt, list))
            return false;
    }
    return true;
}

static bool is_unflattened(const Melt *melt, BranchId id)
{
    const Branch *branch = melt_branch(melt, id);
    return is_list(melt, id) && !branch->is_flat && branch->rule != NO_RULE;
}

void melt_flatten_lists(Melt *melt, BranchId id, Ids *children)
{
    if (is_unflattened(melt, id))
        flatten(melt, id);
    if (!flatten_through_tails(melt, id, children))
        melt_append_children(melt, id, children);
    bool has_list = false;
    for (int i = 0; i < children->count; i++)
        has_list |= is_unflattened(melt, children->items[i]);
    if (!has_list)
        return;

    g_auto(Ids) siblings = {0};
    g_auto(Ids) lists = {0};
    for (int i = 0; i < children->count; i++) {
        BranchId child = children->items[i];
        if (is_unflattened(melt, child)) {
            flatten(melt, child);
            take_first_item(melt, child, &siblings);
            ids_add(&lists, child);
        }
        ids_add(&siblings, child);
    }
    /* The roots have no parent to join, and the items of one list must not join another's. */
    const Branch *host = melt_branch(melt, id);
    bool can_host =
        host->symbol != NO_SYMBOL && !(is_list(melt, id) && !idiom_of(melt, id)->has_head);
    children->count = 0;
    for (int i = 0, next = 0; i < siblings.count; i++) {
        BranchId child = siblings.items[i];
        bool is_new = next < lists.count && lists.items[next] == child;
        next += is_new;
        if (is_new && can_host && dissolves(melt, child, &siblings)) {
            melt_append_children(melt, child, children);
            continue;
        }
        Branch *branch = melt_branch(melt, child);
        if (is_new && melt->trace->grammar->symbols[branch->symbol].is_helper)
            branch->is_framed = true;
        ids_add(children, child);
    }
}
