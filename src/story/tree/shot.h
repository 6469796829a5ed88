/* A shot is the part of the tree that is in view for a stretch of steps, laid out once. Lengths
 * are in ems. */
#pragma once

#include "layout/tree_layout.h"
#include "story/tree/forest.h"
#include "story/tree/pill.h"

static const double LONGEST_NODE_LABEL = 18;
static const double LONGEST_FOLD = 6;

typedef struct {
    StepId first, last; /* of the stretch */
    StepId horizon;     /* subtrees that were finished before this step are folded */
    int context;        /* further trees to the left bottom-up, or ancestors above top-down */
    int ahead;          /* tokens shown past the last lookahead */
    int most_children;  /* a longer right-hand side is shown in part */
    double label_ems;   /* labels are shortened to this; 0 leaves nonterminals unlabelled */
    bool stands;        /* even top-down, nodes stay close over their children */
    bool is_told;       /* step by step, so there is room for trees that are thrown away later */

    /* What the first and the last beat run, if that is all they do; else NULL. */
    const Evaluation *opens_with, *ends_with;
} Framing;

typedef enum {
    PIECE_NODE,      /* a nonterminal */
    PIECE_TOKEN,     /* a leaf; it has no node if it is only input */
    PIECE_PREDICTED, /* a terminal that is not matched within the stretch */
    PIECE_EMPTY,     /* the ε under `node` */
    PIECE_FOLD,      /* all that is under `node` */
    PIECE_SPACE,     /* keeps other edges from passing just under the unexpanded `node` */
    PIECE_EARLIER,   /* stands for first children of `node`, or for input, out of view */
    PIECE_LATER,     /* likewise for last ones */
    PIECE_ERROR,     /* Yacc's `error`; the pieces under it are what it replaces */
    PIECE_SKIPPED,   /* several tokens that were thrown away */
} PieceKind;

typedef struct {
    PieceKind kind;
    NodeId node;
    TokenId token;
    NodeId place;       /* see NodeFacts */
    TokenId first, end; /* the tokens of a fold, an error or a skipped stretch */
} Piece;

typedef struct {
    Framing framing;
    GArray *pieces; /* of Piece: the forest in preorder, then the input around it */
    GArray *places; /* of Place, one for each piece */
    double left, right;
    int top_rank;
    bool cut_above;    /* its root has a parent */
    bool misses_steps; /* it leaves out children that the stretch works on */
} Shot;

/* The whole story with nothing folded or left out. */
Framing framing_whole(const Forest *forest);

/* Without `with_input`, only the forest is placed. */
Shot *shot_new(const Forest *forest, Framing framing, Placer placer, bool with_input);
void shot_free(Shot *shot);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Shot, shot_free)

static inline const Piece *shot_piece(const Shot *shot, int index)
{
    return &g_array_index(shot->pieces, Piece, index);
}

static inline const Place *shot_place(const Shot *shot, int index)
{
    return &g_array_index(shot->places, Place, index);
}

/* For the pieces from `top` + 1 on: those under it follow it in preorder. */
static inline bool shot_is_under(const Shot *shot, int index, int top)
{
    return index < (int)shot->places->len && shot_place(shot, index)->parent >= top;
}

/* The text that stands for a piece's tokens, such as "( … )". The caller frees it. */
char *fold_text(const Forest *forest, const Piece *piece, double ems);

/* The same for any tokens, of which there must be some. */
char *tokens_fold_text(const Narration *narration, TokenId from, TokenId end, double ems);
