/* A shared packed forest: all the trees of an input in one graph. A node stands for a symbol over a
 * stretch of tokens, and each way to derive the stretch is one of its readings. A node may have
 * many parents, and with a cyclic grammar be its own descendant. */
#pragma once

#include "trace/trace.h"

typedef int32_t ReadingId;
enum { NO_READING = -1 };

typedef struct {
    RuleId rule;
    int32_t first_child; /* see reading_children() */
    int32_t child_count;
    ReadingId next; /* of the same node */
    StepId born;
    StepId died; /* the step at which it lost to a higher %dprec, or NEVER */
} Reading;

/* A node without a symbol is a part of a right side: in a tree, its children take its place. */
typedef struct {
    SymbolId symbol;
    TokenId first, end;
    ReadingId readings; /* the first of a chain; NO_READING for a token */
} PackedNode;

struct PackedForest {
    PackedNode *nodes;
    int node_count;
    Reading *readings;
    int reading_count;
    NodeId *children;
    NodeId root; /* NO_NODE if the input was rejected */
};

void packed_forest_free(PackedForest *forest);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(PackedForest, packed_forest_free)

static inline const NodeId *reading_children(const PackedForest *forest, ReadingId reading)
{
    return forest->children + forest->readings[reading].first_child;
}

/* Whether any node has ever had two readings. */
bool packed_has_choice(const PackedForest *forest);

/* How many readings a node has once `step` is over; NEVER - 1 asks for the end of the parse. */
int packed_reading_count(const PackedForest *forest, NodeId node, StepId step);

/* The nodes that the `roots` reach through readings that have not died, each after its children
 * unless a cycle forbids. `cyclic`, if not NULL, is set to whether there is one. */
GArray *packed_postorder(const PackedForest *forest, const NodeId *roots, int count, bool *cyclic);

typedef struct Packer Packer;

Packer *packer_new(void);
void packer_free(Packer *packer);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Packer, packer_free)

/* The forest so far, with each node's latest reading first. It follows later additions. */
PackedForest *packer_forest(Packer *packer);

/* A node may be used as a child before it has readings, but must have a finite tree in the end. */
NodeId packer_add_node(Packer *packer, SymbolId symbol, TokenId first, TokenId end);

/* For a reading that is known to be new; it saves the search. A node's readings must all come this
 * way, or none. */
ReadingId packer_append_reading(Packer *packer, NodeId node, RuleId rule, const NodeId *children,
                                int count, StepId born);

/* Returns the old reading if the node has this one already. */
ReadingId packer_add_reading(Packer *packer, NodeId node, RuleId rule, const NodeId *children,
                             int count, StepId born);

/* Forgets the later nodes and readings. No earlier node may have one of those readings. */
void packer_rewind(Packer *packer, int node_count, int reading_count);

/* Hands over the forest, after which the packer can only be freed. Each node's readings are put in
 * order: by rule, and then the shorter child first. */
PackedForest *packer_finish(Packer *packer, NodeId root);
