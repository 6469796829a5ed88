/* What drawing needs to know of a trace's nodes. */
#pragma once

#include "story/narration.h"

typedef struct {
    NodeId parent;      /* the nearest that is shown, or NO_NODE */
    StepId done;        /* the step that finished its subtree, or NEVER */
    TokenId first, end; /* the tokens under a finished subtree */
    bool hidden;        /* inside a collapsed chain of unit rules */
    bool is_flawed;     /* an error is in its subtree */

    /* Nodes that follow one another in one place of the tree are drawn as one. */
    NodeId place;     /* the first of them */
    NodeId successor; /* the next, or NO_NODE */
    StepId gone;      /* a dead node is a ghost until this step, which may be NEVER */
} NodeFacts;

typedef struct {
    const Narration *narration;
    bool has_predictions; /* a rank above the tokens is kept for predicted terminals */
    NodeFacts *nodes;
    GArray *turns;    /* of recursive descent, else NULL; see attempts.h */
    float *token_ems; /* the width of each token's text */
} Forest;

Forest *forest_new(const Narration *narration, bool has_predictions);
void forest_free(Forest *forest);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Forest, forest_free)

/* A child as shown: the end of the collapsed chain, if one starts there. */
NodeId forest_child(const Forest *forest, NodeId node, int index);

/* Backtracking changes a tree. These give the node that stands in a node's place after a step, and
 * its facts then. */
NodeId forest_node_at(const Forest *forest, NodeId node, StepId step);
NodeFacts forest_facts_at(const Forest *forest, NodeId node, StepId step);

/* Whether a node is Yacc's `error`, which stands for all that was thrown away before it came. */
bool forest_is_error(const Forest *forest, NodeId node);

/* The first step of the recovery that leads up to `step` and has pushed nothing yet, but none
 * before `earliest`. */
StepId forest_recovery_start(const Forest *forest, StepId step, StepId earliest);

/* The node that a top-down step works on; the root once the stack is empty. */
NodeId forest_active_node(const Forest *forest, StepId step);
