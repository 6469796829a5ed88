#include "story/hypergraph/plate.h"

#include "layout/graph_springs.h"
#include "story/window.h"

enum {
    MOST_WEIGHT = 240, /* of a plate: its edges and tentacles */
    EDGE_HEIGHT = 40,
    EDGE_PADDING = 11,
    NODE_HEIGHT = 42,
    NUMBER_HEIGHT = 22,
};

static const double LONGEST_LABEL = 7; /* ems */
static const double USUAL_ASPECT = 1.25;

struct Plates {
    const Tokens *tokens;
    const Grammar *grammar;
    Canvas gauge;
    GArray *firsts; /* of TokenId */
    Plate *all;     /* those not yet laid out are zero */
};

Plates *plates_new(const Tokens *tokens, const Grammar *grammar, Canvas gauge)
{
    Plates *plates = g_new(Plates, 1);
    *plates =
        (Plates){tokens, grammar, gauge, .firsts = g_array_new(FALSE, FALSE, sizeof(TokenId))};
    int weight = MOST_WEIGHT;
    for (TokenId token = 0; token < tokens->count; token++) {
        int count = 0;
        hypergraph_nodes(tokens->graph, token, &count);
        if (weight + 1 + count > MOST_WEIGHT) {
            g_array_append_val(plates->firsts, token);
            weight = 0;
        }
        weight += 1 + count;
    }
    plates->all = g_new0(Plate, plates->firsts->len);
    return plates;
}

void plates_free(Plates *plates)
{
    if (!plates)
        return;
    for (Plate *plate = plates->all; plate < plates->all + plates->firsts->len; plate++) {
        if (!plate->graph)
            continue;
        graph_free(plate->graph);
        g_ptr_array_unref(plate->labels);
        g_array_unref(plate->nodes);
        g_array_unref(plate->places);
    }
    g_free(plates->all);
    g_array_unref(plates->firsts);
    g_free(plates);
}

/* Returns its width. */
static double add_label(const Plates *plates, Plate *plate, const char *text, Font font)
{
    char *label = canvas_shorten(&plates->gauge, text, font, LONGEST_LABEL, CUT_MIDDLE);
    g_ptr_array_add(plate->labels, label);
    return canvas_measure(&plates->gauge, label, font) * TYPE_FLOOR;
}

/* Its tentacles show its nodes, so a text that only lists them is left out. */
static void add_edge(const Plates *plates, Plate *plate, TokenId token)
{
    const char *label = grammar_label(plates->grammar, plates->tokens->items[token].symbol);
    Span span = plates->tokens->items[token].span;
    g_autofree char *usual = hypergraph_spell(plates->tokens->graph, token, label);
    g_autofree char *raw = source_slice(plates->tokens->source, span);
    g_autofree char *text = tokens_label(plates->tokens, plates->grammar, token);
    double width = add_label(plates, plate, g_str_equal(raw, usual) ? label : text, SYMBOL_BOLD);
    graph_add_box(plate->graph, (Size){fmax(width + 2 * EDGE_PADDING, EDGE_HEIGHT), EDGE_HEIGHT});
}

/* The ellipse at which tentacles end must hold the corners of the name. */
static int box_of_node(const Plates *plates, Plate *plate, int node)
{
    const double to_hold_corners = 1.25;
    for (guint i = 0; i < plate->nodes->len; i++) {
        if (g_array_index(plate->nodes, int, i) == node)
            return plate_edge_count(plate) + (int)i;
    }
    g_autofree char *shown = hypergraph_label(plates->tokens->graph, node);
    double width = add_label(plates, plate, shown, SYMBOL) * to_hold_corners + EDGE_PADDING;
    graph_add_box(plate->graph,
                  (Size){width < NODE_HEIGHT * 1.2 ? NODE_HEIGHT : width, NODE_HEIGHT});
    g_array_append_val(plate->nodes, node);
    return plate_edge_count(plate) + plate->graph->round_count++;
}

/* An edge with two nodes is an arrow through its box. Past two, the tentacles are numbered. */
static void add_tentacles(const Plates *plates, Plate *plate, TokenId token)
{
    int count = 0;
    const int *nodes = hypergraph_nodes(plates->tokens->graph, token, &count);
    int own = token - plate->first;
    for (int place = 1; place <= count; place++) {
        int node = box_of_node(plates, plate, nodes[place - 1]);
        Size number = {canvas_digits_width(&plates->gauge, place) * TYPE_FLOOR + 2, NUMBER_HEIGHT};
        bool leads_in = place == 1 && count > 1;
        GraphEdge *tentacle =
            graph_add_edge(plate->graph, leads_in ? node : own, leads_in ? own : node,
                           count > 2 ? number : (Size){0}, count == 2);
        tentacle->is_plain = count != 2 || leads_in;
        g_array_append_val(plate->places, place);
    }
}

/* Infinite if it cannot be laid out so. */
static double room_in_ranks(Graph *graph, Ranks ranks, GError **error)
{
    const double cost_of_tangle = 4;
    graph->ranks = ranks;
    if (!graph_lay_out(graph, error))
        return HUGE_VAL;
    return fmax(graph->bounds.width / USUAL_ASPECT, graph->bounds.height) *
           (graph->tangled ? cost_of_tangle : 1);
}

static void lay_out(Graph *graph, GError **error)
{
    if (graph_lay_out_by_springs(graph, USUAL_ASPECT))
        return;
    double down = room_in_ranks(graph, RANKS_TIGHT_DOWN, NULL);
    double across = room_in_ranks(graph, RANKS_TIGHT_ACROSS, NULL);
    if (down < across || isinf(across))
        room_in_ranks(graph, RANKS_TIGHT_DOWN, error);
}

static const Plate *find(Plates *plates, TokenId token, GError **error)
{
    const TokenId *firsts = (const TokenId *)plates->firsts->data;
    int count = (int)plates->firsts->len;
    int index = last_at_most(firsts, count, token);
    Plate *plate = &plates->all[index];
    if (plate->graph)
        return plate;
    *plate = (Plate){firsts[index],
                     index + 1 < count ? firsts[index + 1] : plates->tokens->count,
                     graph_new(),
                     g_ptr_array_new_with_free_func(g_free),
                     g_array_new(FALSE, FALSE, sizeof(int)),
                     g_array_new(FALSE, FALSE, sizeof(int))};
    for (TokenId edge = plate->first; edge < plate->end; edge++)
        add_edge(plates, plate, edge);
    for (TokenId edge = plate->first; edge < plate->end; edge++)
        add_tentacles(plates, plate, edge);
    lay_out(plate->graph, error);
    return plate;
}

const Plate *plates_find(Plates *plates, TokenId token)
{
    return find(plates, token, NULL);
}

bool plates_begin(Plates *plates, GError **error)
{
    GError *failure = NULL;
    find(plates, 0, &failure);
    if (failure)
        g_propagate_error(error, failure);
    return !failure;
}
