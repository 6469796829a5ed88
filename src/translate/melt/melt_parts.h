/* The tree that the rules of melting rewrite. */
#pragma once

#include "base/grow.h"
#include "translate/melt/melt.h"
#include "translate/melt/roles.h"

typedef int32_t BranchId;

typedef struct {
    NodeId origin;
    SymbolId symbol; /* NO_SYMBOL for an ε */
    RuleId rule;
    int32_t first, count; /* its children, in the pool */
    Span span;            /* of its token, and of those dropped from under it */
    const char *name;     /* the marks that were lifted into it, or NULL */
    Role role : 8;
    bool is_empty : 1;
    bool is_flat : 1;   /* a list that has been flattened, or an item of one */
    bool is_framed : 1; /* it means more than its only child, as { x } does */
    bool is_joined : 1; /* it came from a part of its parent's rule */
} Branch;

/* Every rule lists every branch, which through a GArray would be most of its time. */
typedef struct {
    BranchId *items;
    int count, capacity;
} Ids;

static inline void ids_add(Ids *ids, BranchId id)
{
    GROW(ids->items, ids->capacity, ids->count + 1);
    ids->items[ids->count++] = id;
}

static inline BranchId ids_pop(Ids *ids)
{
    return ids->items[--ids->count];
}

static inline void ids_clear(Ids *ids)
{
    g_free(ids->items);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Ids, ids_clear)

struct Melt {
    const Trace *trace;
    Idioms idioms;
    Roles *roles;
    Branch *branches; /* the first holds the roots */
    int branch_count, branch_capacity;
    Ids pool;
    GHashTable *names; /* from each name that lifting gave to the first rule that had it */
    GString *name;     /* room to put one together */
    bool has_work[MELT_RULE_COUNT]; /* a rule that cannot apply need not walk the tree */
};

/* The pointer lasts until a branch is added. */
static inline Branch *melt_branch(const Melt *melt, BranchId id)
{
    return &melt->branches[id];
}

static inline BranchId melt_child(const Melt *melt, BranchId parent, int index)
{
    return melt->pool.items[melt_branch(melt, parent)->first + index];
}

/* Makes the ids from `start` on the children of `parent`, and takes them off the array. */
void melt_adopt(Melt *melt, BranchId parent, Ids *ids, int start);

void melt_append_children(const Melt *melt, BranchId parent, Ids *ids);

/* A new branch like `model`, with no children. */
BranchId melt_copy(Melt *melt, BranchId model);

/* Each rule rewrites one branch, from the roots down, by putting its new children in `children`. */
typedef void (*Rewrite)(Melt *melt, BranchId id, Ids *children);

void melt_join_tails(Melt *melt, BranchId id, Ids *children);
void melt_flatten_lists(Melt *melt, BranchId id, Ids *children);
void melt_lift_operators(Melt *melt, BranchId id, Ids *children);
