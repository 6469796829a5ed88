/* Goes through a parse tree or an abstract tree in preorder, for the reports that they share. */
#pragma once

#include "translate/abstract_tree.h"

/* A node met on the way down. The ε under an empty rule is NO_NODE. */
typedef struct {
    int node;
    int parent; /* NO_NODE for a root */
    int depth;
    bool last; /* among its siblings */
    bool is_input;
} Visit;

typedef struct {
    const Trace *trace; /* one of these two is NULL */
    const AbstractTree *tree;
    int root_count;
    Visit *pending; /* the next is last */
    int pending_count, pending_capacity;
    GString *leaf_label; /* working space */
} Walk;

Walk walk_parse_tree(const Trace *trace);
Walk walk_abstract_tree(const AbstractTree *tree);
void walk_finish(Walk *walk);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Walk, walk_finish)

bool walk_next(Walk *walk, Visit *visit);

/* It lasts until the next call. */
const char *walk_label(Walk *walk, Visit visit);

/* The depth of the visit to come; 0 after the last. */
int walk_next_depth(const Walk *walk);

/* Indenting further would make a report grow with the square of the depth. */
enum { DEEPEST_INDENT = 40 };

void append_indent(GString *text, int depth);
