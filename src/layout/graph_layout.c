#include "layout/graph_layout.h"

#include "base/diagnostic.h"
#include "layout/graph_labels.h"
#include "layout/graphviz.h"

enum { LEADING_WEIGHT = 8 };

typedef struct {
    Graph *graph;
    Agnode_t **nodes;
    Agedge_t **edges;
    bool routed; /* dot gives up on an edge now and then */
} Drawing;

static void edge_clear(gpointer edge)
{
    g_array_unref(((GraphEdge *)edge)->curve);
}

Graph *graph_new(void)
{
    Graph *graph = g_new0(Graph, 1);
    graph->boxes = g_array_new(FALSE, FALSE, sizeof(Rect));
    graph->edges = g_array_new(FALSE, FALSE, sizeof(GraphEdge));
    g_array_set_clear_func(graph->edges, edge_clear);
    return graph;
}

void graph_free(Graph *graph)
{
    if (!graph)
        return;
    g_array_unref(graph->boxes);
    g_array_unref(graph->edges);
    g_free(graph);
}

void graph_add_box(Graph *graph, Size size)
{
    Rect box = {0, 0, size.width, size.height};
    g_array_append_val(graph->boxes, box);
}

GraphEdge *graph_add_edge(Graph *graph, int from, int to, Size label, bool leading)
{
    GraphEdge edge = {from,
                      to,
                      {0, 0, label.width, label.height},
                      leading,
                      .curve = g_array_new(FALSE, FALSE, sizeof(Point))};
    g_array_append_val(graph->edges, edge);
    return &g_array_index(graph->edges, GraphEdge, graph->edges->len - 1);
}

/* An empty table keeps the room without Graphviz having to measure any text. */
static void reserve_label(Agraph_t *dot, Agedge_t *edge, Rect label)
{
    g_autofree char *table = g_strdup_printf(
        "<TABLE FIXEDSIZE=\"TRUE\" WIDTH=\"%d\" HEIGHT=\"%d\"><TR><TD></TD></TR></TABLE>",
        (int)ceil(label.width), (int)ceil(label.height));
    graphviz_set(edge, "label", agstrdup_html(dot, table));
}

static void build(Agraph_t *dot, void *data)
{
    Drawing *drawing = data;
    const Graph *graph = drawing->graph;
    bool is_roomy = graph->ranks == RANKS_ROOMY_ACROSS;
    graphviz_set(dot, "rankdir", graph->ranks == RANKS_TIGHT_DOWN ? "TB" : "LR");
    graphviz_set_number(dot, "nodesep", 0.4 + 0.2 * graph->spread);
    graphviz_set_number(dot, "ranksep", is_roomy ? 0.9 : 0.42);
    for (guint i = 0; i < graph->boxes->len; i++) {
        Rect box = g_array_index(graph->boxes, Rect, i);
        drawing->nodes[i] = graphviz_add_node(dot, box.width, box.height);
        if (graph_box_is_round(graph, (int)i))
            graphviz_set(drawing->nodes[i], "shape", "ellipse");
    }
    for (guint i = 0; i < graph->edges->len; i++) {
        const GraphEdge *edge = &g_array_index(graph->edges, GraphEdge, i);
        drawing->edges[i] =
            agedge(dot, drawing->nodes[edge->from], drawing->nodes[edge->to], NULL, 1);
        if (edge->is_plain)
            graphviz_set(drawing->edges[i], "dir", "none");
        if (!rect_is_empty(edge->label))
            reserve_label(dot, drawing->edges[i], edge->label);
        graphviz_set_number(drawing->edges[i], "arrowsize", 1.5);
        graphviz_set_number(drawing->edges[i], "weight", edge->leading ? LEADING_WEIGHT : 1);
    }
}

/* Graphviz's y axis points up. */
static Point place(pointf point)
{
    return (Point){point.x, -point.y};
}

static bool read_edge(GraphEdge *edge, Agedge_t *placed)
{
    bool has_label = !rect_is_empty(edge->label);
    if (!ED_spl(placed) || ED_spl(placed)->size == 0 || ED_spl(placed)->list[0].size == 0 ||
        (has_label && !ED_label(placed)))
        return false;
    g_array_set_size(edge->curve, 0);
    const bezier *curve = &ED_spl(placed)->list[0];
    for (size_t i = 0; i < (size_t)curve->size; i++) {
        Point point = place(curve->list[i]);
        g_array_append_val(edge->curve, point);
    }
    edge->tip = place(curve->eflag ? curve->ep : curve->list[curve->size - 1]);
    if (has_label)
        edge->label =
            rect_around(place(ED_label(placed)->pos), edge->label.width, edge->label.height);
    return true;
}

static void read_places(G_GNUC_UNUSED Agraph_t *dot, void *data)
{
    Drawing *drawing = data;
    Graph *graph = drawing->graph;
    graph->bounds = (Rect){0};
    for (guint i = 0; i < graph->boxes->len; i++) {
        Rect *box = &g_array_index(graph->boxes, Rect, i);
        *box = rect_around(place(ND_coord(drawing->nodes[i])), box->width, box->height);
        graph->bounds = rect_union(graph->bounds, *box);
    }
    for (guint i = 0; i < graph->edges->len; i++)
        drawing->routed &= read_edge(&g_array_index(graph->edges, GraphEdge, i), drawing->edges[i]);
}

bool graph_lay_out(Graph *graph, GError **error)
{
    g_autofree Agnode_t **nodes = g_new0(Agnode_t *, graph->boxes->len);
    g_autofree Agedge_t **edges = g_new0(Agedge_t *, graph->edges->len);
    Drawing drawing = {graph, nodes, edges, true};
    if (!graphviz_lay_out("dot", build, read_places, &drawing))
        return fail(error, "Graphviz could not lay out the graph: its plugin for dot is not "
                           "installed, or `dot -c` has not registered it");
    if (!drawing.routed)
        return fail(error, "Graphviz could not lay out the graph");
    graph->tangled = !graph_place_labels(graph);
    return true;
}
