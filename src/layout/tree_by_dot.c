/* Each edge is given to dot as a chain of nodes, one a rank, so that dot solves the very problem
 * that is drawn: it keeps room for the straight drop, and cannot bend it round a neighbour. */
#include "layout/graphviz.h"
#include "layout/tree_placers.h"

#include <glib.h>
#include <math.h>

enum {
    /* Dot takes some tens of milliseconds at this size, and seconds at ten times it. */
    MOST_DOT_NODES = 300,
    POINTS_TO_A_UNIT = 72, /* dot rounds to whole points */
    DROP_WEIGHT = 200,
    MIDDLE_WEIGHT = 8,
};

typedef struct {
    TreeLayout *layout;
    int top_rank;
    Agnode_t **nodes; /* of each place */
} DotTree;

static void link_nodes(Agraph_t *graph, Agnode_t *tail, Agnode_t *head, int weight)
{
    graphviz_set_number(agedge(graph, tail, head, NULL, 1), "weight", weight);
}

/* A heavier edge to a middle child puts the parent right over it. */
static int fan_weight(const TreeLayout *layout, int child)
{
    int balance = 0;
    for (int i = 0; i < layout->count; i++) {
        if (layout->places[i].parent == layout->places[child].parent)
            balance += (i > child) - (i < child);
    }
    return balance == 0 ? MIDDLE_WEIGHT : 1;
}

/* A root's chain reaches up to the summit. */
static int chain_top(const DotTree *tree, const Place *place)
{
    return place->parent < 0 ? tree->top_rank : place_top_rank(tree->layout, place);
}

static void build(Agraph_t *graph, void *data)
{
    const DotTree *tree = data;
    const TreeLayout *layout = tree->layout;
    graphviz_set(graph, "ordering", "out");
    graphviz_set(graph, "splines", "none");
    graphviz_set_number(graph, "nodesep", layout->gap);
    Agnode_t *summit = graphviz_add_node(graph, 1, 1); /* keeps the roots in order */
    for (int i = 0; i < layout->count; i++) {
        const Place *place = &layout->places[i];
        Agnode_t *above = place->parent < 0 ? summit : tree->nodes[place->parent];
        int weight = fan_weight(layout, i);
        for (int rank = chain_top(tree, place); rank >= place->rank; rank--) {
            double width = MAX(place_width_on(place, rank) * POINTS_TO_A_UNIT, 1);
            Agnode_t *node = graphviz_add_node(graph, width, 1);
            link_nodes(graph, above, node, weight);
            above = node;
            weight = DROP_WEIGHT;
        }
        tree->nodes[i] = above;
    }
}

static void read_positions(G_GNUC_UNUSED Agraph_t *graph, void *data)
{
    const DotTree *tree = data;
    for (int i = 0; i < tree->layout->count; i++)
        tree->layout->places[i].x = ND_coord(tree->nodes[i]).x / POINTS_TO_A_UNIT;
}

static bool ranks_keep_order(const DotTree *tree)
{
    const TreeLayout *layout = tree->layout;
    for (int rank = 0; rank <= tree->top_rank; rank++) {
        double free_from = -HUGE_VAL;
        for (int i = 0; i < layout->count; i++) {
            const Place *place = &layout->places[i];
            if (rank < place->rank || rank > place_top_rank(layout, place))
                continue;
            double half = place_width_on(place, rank) / 2;
            if (place->x - half < free_from)
                return false;
            free_from = place->x + half + layout->gap - 2.0 / POINTS_TO_A_UNIT;
        }
    }
    return true;
}

/* Dot is content with a parent anywhere between its two middle children. This centres each one, and
 * takes the move back if it would crowd a neighbour. */
static void centre_parents(const DotTree *tree)
{
    TreeLayout *layout = tree->layout;
    g_autofree int *children = g_new0(int, (gsize)layout->count);
    for (int parent = layout->count - 1; parent >= 0; parent--) {
        int count = 0;
        for (int i = parent + 1; i < layout->count; i++) {
            if (layout->places[i].parent == parent)
                children[count++] = i;
        }
        if (count == 0)
            continue;
        double from_dot = layout->places[parent].x;
        layout->places[parent].x =
            (layout->places[children[(count - 1) / 2]].x + layout->places[children[count / 2]].x) /
            2;
        if (!ranks_keep_order(tree))
            layout->places[parent].x = from_dot;
    }
}

bool tree_place_by_dot(TreeLayout *layout)
{
    if (layout->count > MOST_DOT_NODES)
        return false;
    g_autofree Agnode_t **nodes = g_new0(Agnode_t *, (gsize)layout->count);
    DotTree tree = {.layout = layout, .nodes = nodes};
    for (int i = 0; i < layout->count; i++)
        tree.top_rank = MAX(tree.top_rank, layout->places[i].rank);
    int dot_nodes = 0;
    for (int i = 0; i < layout->count; i++)
        dot_nodes += chain_top(&tree, &layout->places[i]) - layout->places[i].rank + 1;
    if (dot_nodes > MOST_DOT_NODES || !graphviz_lay_out("dot", build, read_positions, &tree))
        return false;
    centre_parents(&tree);
    return ranks_keep_order(&tree);
}
