/* As much of an abstract tree as fits a room, chosen around one node and laid out. Lengths are in
 * ems. */
#pragma once

#include "layout/tree_layout.h"
#include "story/canvas.h"
#include "translate/abstract_tree.h"

static const double GLIMPSE_BADGE_HEIGHT = 1.3;
static const double GLIMPSE_RANK_GAP = 0.8; /* at its tightest */
static const double GLIMPSE_FOLD_HEIGHT = 0.55;
static const double GLIMPSE_STUB = 0.7;

typedef struct {
    const AbstractTree *tree;
    Canvas gauge;

    /* The width of the widest badge that a node will wear, or 0. May be NULL. */
    double (*badge_width)(const void *data, AbstractId node);
    const void *data;
} GlimpseSubject;

/* A node in view, or a run of siblings out of it. */
typedef struct {
    AbstractId node; /* or the first of the run */
    int hidden;      /* the length of the run; 0 for a node */
    bool is_folded;  /* none of its children is in view */
    double width;    /* of its box */
} Sight;

typedef struct {
    double top; /* of its nodes, under their badges, with the gaps at their tightest */
    bool has_folds;
} GlimpseRank;

typedef struct {
    const AbstractTree *tree;
    AbstractId focus; /* NO_ABSTRACT if it is of the whole tree */
    GArray *sights;   /* of Sight, in preorder */
    GArray *places;   /* of Place, one for each sight */
    GArray *ranks;    /* of GlimpseRank, from the lowest */
    int top_rank, low_rank;
    double left;
    Size extent;
    bool cut_above; /* its root has a parent that it stands for */
} Glimpse;

Glimpse *glimpse_of_all(const GlimpseSubject *subject);

typedef struct {
    AbstractId focus;
    Size room;
    bool alone; /* nothing outside the focus's subtree is shown */

    /* Whether a node under the focus stays folded even if there is room. May be NULL. */
    bool (*stays_folded)(const void *data, AbstractId node);

    /* If not 0, there is only a little context, and only within this share of the room. */
    double context_share;
} GlimpseAim;

/* The focus's subtree comes first, then its siblings, then those of its ancestors. */
Glimpse *glimpse_around(const GlimpseSubject *subject, GlimpseAim aim);

void glimpse_free(Glimpse *glimpse);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Glimpse, glimpse_free)

static inline const Sight *glimpse_sight(const Glimpse *glimpse, int index)
{
    return &g_array_index(glimpse->sights, Sight, index);
}

/* A node's place among the sights, or -1. */
int glimpse_find(const Glimpse *glimpse, AbstractId node);

/* The largest type size at which it fits an area. */
double glimpse_fitting_size(const Glimpse *glimpse, Rect area);

/* What stands for a run of siblings. The caller frees it. */
char *glimpse_run_text(const Theme *theme, int count);

/* The room that a label has in its box. */
double glimpse_label_room(const AbstractNode *node, double width);
