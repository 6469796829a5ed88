/* The tree that the rules of melting rewrite. */
#pragma once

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

struct Melt {
    const Trace *trace;
    Idioms idioms;
    Roles *roles;
    GArray *branches;  /* of Branch; the first holds the roots */
    GArray *pool;      /* of BranchId */
    GHashTable *names; /* from each name that lifting gave to the first rule that had it */
};

/* The pointer lasts until a branch is added. */
static inline Branch *melt_branch(const Melt *melt, BranchId id)
{
    return &g_array_index(melt->branches, Branch, id);
}

static inline BranchId melt_child(const Melt *melt, BranchId parent, int index)
{
    return g_array_index(melt->pool, BranchId, melt_branch(melt, parent)->first + index);
}

static inline BranchId id_at(const GArray *ids, guint index)
{
    return g_array_index(ids, BranchId, index);
}

static inline void append_id(GArray *ids, BranchId id)
{
    g_array_append_val(ids, id);
}

GArray *ids_new(void);

/* Makes the ids from `start` on the children of `parent`, and takes them off the array. */
void melt_adopt(Melt *melt, BranchId parent, GArray *ids, guint start);

void melt_append_children(const Melt *melt, BranchId parent, GArray *ids);

/* A new branch like `model`, with no children. */
BranchId melt_copy(Melt *melt, BranchId model);

/* Each rule rewrites one branch, from the roots down, by putting its new children in `children`. */
typedef void (*Rewrite)(Melt *melt, BranchId id, GArray *children);

void melt_join_tails(Melt *melt, BranchId id, GArray *children);
void melt_flatten_lists(Melt *melt, BranchId id, GArray *children);
void melt_lift_operators(Melt *melt, BranchId id, GArray *children);
