/* What the files that build a shot share. */
#pragma once

#include "story/tree/shot.h"

/* In ems. */
static const double PIECE_GAP = 0.42;
static const double ELLIPSIS_WIDTH = 1.2;

/* A node, or a stand-in for its siblings, that waits to be added. */
typedef struct {
    NodeId node;
    int parent;
    PieceKind kind; /* PIECE_NODE for the node itself, whether or not it is a terminal */
} Pending;

typedef struct {
    const Forest *forest;
    const Trace *trace;
    Shot *shot;
    GArray *pending; /* of Pending; the next is last */
    TokenId first_token, end_token;
    StepId version;     /* the step after which the tree is taken */
    NodeId choice;      /* that the last step goes back to, until it is added; else NO_NODE */
    TokenId next_token; /* where the row goes on, unless tokens were thrown away */
} Builder;

static inline NodeFacts builder_facts(const Builder *builder, NodeId node)
{
    return forest_facts_at(builder->forest, node, builder->version);
}

static inline Piece builder_piece(const Builder *builder, PieceKind kind, NodeId node,
                                  TokenId token)
{
    if (node == NO_NODE)
        return (Piece){kind, NO_NODE, token, NO_NODE, 0, 0};
    NodeFacts facts = builder_facts(builder, node);
    return (Piece){kind, node, token, facts.place, facts.first, facts.end};
}

static inline int builder_add(Builder *builder, Piece piece, Place place)
{
    g_array_append_val(builder->shot->pieces, piece);
    g_array_append_val(builder->shot->places, place);
    return (int)builder->shot->places->len - 1;
}

static inline void builder_push(Builder *builder, Pending pending)
{
    g_array_append_val(builder->pending, pending);
}

/* Ghosts from before the stretch are context, like any other. */
static inline StepId builder_first_ghost_step(const Builder *builder, StepId step)
{
    Framing framing = builder->shot->framing;
    return forest_recovery_start(builder->forest, step, framing.first - framing.context);
}

/* shot_roots.c */

/* Settles which version of the tree is shown, and pushes the nodes at its top. */
void builder_push_roots(Builder *builder);

/* shot_row.c */

double row_token_width(const Builder *builder, TokenId token);

/* Of a token, a fold or a skipped stretch. */
double row_span_width(const Builder *builder, const Piece *piece);

/* Notes that a piece stands for these tokens. */
void row_cover(Builder *builder, TokenId first, TokenId end);

/* Adds the tokens before `end` that were thrown away and are under no tree on show. */
void row_add_thrown(Builder *builder, TokenId end, int parent);

/* Continues the token row of a placed forest with the input that it does not reach. */
void row_add_input(Builder *builder);

void shot_measure_extent(Shot *shot, bool token_row_only);
