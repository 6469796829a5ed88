/* An abstract syntax tree, or a forest of them, in the form that reports and pictures share. */
#pragma once

#include "trace/trace.h"

/* A node's index. Nodes are in preorder, so a subtree is a range of them. */
typedef int32_t AbstractId;
enum { NO_ABSTRACT = -1 };

typedef enum {
    FORM_CONSTRUCT, /* drawn like a nonterminal, even if it has no children */
    FORM_ATOM,      /* a name or a constant, drawn like a token */
} AbstractForm;

typedef struct {
    const char *label; /* in pictures and outlines, on one line: "+", "while", "n" */
    const char *kind;  /* in data: "Binary", "While", "Name" */
    const char *text;  /* in data: the name, constant or operator that it holds; or NULL */
    AbstractForm form;
    Span span;     /* the source of its whole subtree */
    NodeId origin; /* the parse node that turns into it, such as its operator's token; or NO_NODE */
    int tag;       /* its maker's own number for it */
    const char *type; /* in data: the type that its source states; or NULL */

    /* The tree sets these. */
    AbstractId parent;   /* NO_ABSTRACT for a root */
    AbstractId end;      /* one past its last descendant, which is its next sibling if it has one */
    AbstractId previous; /* the sibling before it, or NO_ABSTRACT */
    int place;           /* among its siblings, from 0 */
    int child_count;
    int depth;
} AbstractNode;

typedef struct {
    Source *source;
    AbstractNode *nodes;
    int count;
    int capacity;
    int root_count;
    GStringChunk *strings;
} AbstractTree;

AbstractTree *abstract_tree_new(Source *source);
void abstract_tree_free(AbstractTree *tree);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(AbstractTree, abstract_tree_free)

/* Nodes must come in preorder. Their strings are copied. */
AbstractId abstract_tree_add(AbstractTree *tree, AbstractId parent, AbstractNode node);

/* Follows the last abstract_tree_add(). It links siblings, and widens each span to take in those of
 * the children. */
void abstract_tree_close(AbstractTree *tree);

/* A copy with only the nodes that are `kept`, each under its nearest kept ancestor. NULL keeps all.
 */
AbstractTree *abstract_tree_filter(const AbstractTree *tree, const bool *kept);

/* The leaf that shows where nothing was derived. */
static inline bool abstract_is_epsilon(const AbstractNode *node)
{
    return node->form == FORM_ATOM && !node->text && g_str_equal(node->kind, "ε");
}

/* Whether `node` is `root` or lies under it. */
static inline bool abstract_tree_holds(const AbstractTree *tree, AbstractId root, AbstractId node)
{
    return root <= node && node < tree->nodes[root].end;
}

/* The least span that holds both. An empty one adds nothing. */
Span span_union(Span a, Span b);
