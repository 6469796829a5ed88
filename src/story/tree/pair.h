/* Two finished trees side by side (one over the other where that fits better), each under a title.
 * The nodes that only one of them has are ringed, and a bracket shows tokens that only one
 * of them groups. */
#pragma once

#include "story/phrase.h"
#include "trace/trace.h"

typedef struct TreePair TreePair;

/* The traces may be of different grammars and methods, and rejected; they must outlive the pair.
 * Differences are marked only between two accepted traces of one grammar's rules.
 *
 * Where the trees would not fit `room` in full-size type, chains of unit rules are cut short, then
 * the subtrees that both have are folded, then long labels are shortened. With a room of zero size,
 * as for a figure, they are whole. */
TreePair *tree_pair_new(const Trace *left, const Trace *right, Canvas gauge, Size room);
void tree_pair_free(TreePair *pair);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(TreePair, tree_pair_free)

/* Whether any node is ringed. */
bool tree_pair_differs(const TreePair *pair);

/* Whether it fits its room in full-size type, with no label shortened. */
bool tree_pair_is_legible(const TreePair *pair);

/* The room that the pair takes side by side at a type size, without the width of its titles. */
Size tree_pair_extent(const TreePair *pair, double size);

/* Draws the first `shown` trees, which grow from their tokens when they are new. `key` tells apart
 * the pairs of one story. */
void tree_pair_draw(const TreePair *pair, const Canvas *canvas, Rect area,
                    const Phrase *const titles[2], int shown, int key);

/* For trees that are too large to stand together: each is fitted to all the room, and drawn
 * alone. */
TreePair *tree_pair_new_apart(const Trace *left, const Trace *right, Canvas gauge, Size room);
void tree_pair_draw_one(const TreePair *pair, int index, const Canvas *canvas, Rect area,
                        const Phrase *title, int key);
