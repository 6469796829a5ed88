#include "layout/graph_springs.h"

#include "layout/graph_labels.h"
#include "layout/graphviz.h"

/* In pixels. */
enum { BOX_GAP = 14, EDGE_GAP = 6, LEAST_EDGE = 22, ARROW_LENGTH = 15 };

enum { ANGLES = 360, MOST_GROWTHS = 14, EDGES_A_CROSSING = 12, MOST_SEEDS = 8 };

static const double GROWTH = 1.06;

typedef struct {
    Graph *graph;
    Agnode_t **nodes;
    Point *places; /* of the boxes; an edge is about 1 long */
    int seed;      /* of their first places */
} Springs;

static Rect *box_at(const Graph *graph, int box)
{
    return &g_array_index(graph->boxes, Rect, box);
}

static GraphEdge *edge_at(const Graph *graph, guint edge)
{
    return &g_array_index(graph->edges, GraphEdge, edge);
}

static void build(Agraph_t *neato, void *data)
{
    const Springs *springs = data;
    const Graph *graph = springs->graph;
    graphviz_set(neato, "pack", "30");
    graphviz_set(neato, "splines", "none");
    graphviz_set_number(neato, "epsilon", 1e-5);
    graphviz_set_number(neato, "start", springs->seed);
    for (guint i = 0; i < graph->boxes->len; i++)
        springs->nodes[i] = graphviz_add_node(neato, POINTS_TO_AN_INCH / 2, POINTS_TO_AN_INCH / 2);
    for (guint i = 0; i < graph->edges->len; i++)
        agedge(neato, springs->nodes[edge_at(graph, i)->from],
               springs->nodes[edge_at(graph, i)->to], NULL, 1);
}

static void read_places(G_GNUC_UNUSED Agraph_t *neato, void *data)
{
    const Springs *springs = data;
    for (guint i = 0; i < springs->graph->boxes->len; i++) {
        pointf place = ND_coord(springs->nodes[i]);
        springs->places[i] = (Point){place.x / POINTS_TO_AN_INCH, place.y / POINTS_TO_AN_INCH};
    }
}

/* The second half of the turns are mirrored. */
static Point turned(Point point, int turn)
{
    double angle = 2 * G_PI * turn / ANGLES;
    double x = turn < ANGLES ? point.x : -point.x;
    return (Point){x * cos(angle) - point.y * sin(angle), x * sin(angle) + point.y * cos(angle)};
}

/* It should fit the room, and lie along its sides. Of turns that do so alike, the best has its
 * first boxes at the top and on the left, as they would be read. */
static double awkwardness(const Springs *springs, int turn, double aspect)
{
    const double weight_of_area = 0.3;
    const double weight_of_order = 0.05;
    const Graph *graph = springs->graph;
    int ordered = (int)graph->boxes->len - graph->round_count;
    Rect bounds = {0};
    double order = 0;
    for (int i = 0; i < (int)graph->boxes->len; i++) {
        Point place = turned(springs->places[i], turn);
        bounds = rect_union(bounds, rect_around(place, 0.5, 0.5));
        if (i < ordered)
            order += (i - (ordered - 1) / 2.0) * (place.x + place.y);
    }
    double side = fmax(bounds.width / aspect, bounds.height);
    return side * pow(bounds.width * bounds.height, weight_of_area) *
           (1 - weight_of_order * order / (side * ordered * ordered));
}

static void turn_to_fit(Springs *springs, double aspect)
{
    int best = 0;
    double least = HUGE_VAL;
    for (int turn = 0; turn < 2 * ANGLES; turn++) {
        double found = awkwardness(springs, turn, aspect);
        best = found < least ? turn : best;
        least = fmin(least, found);
    }
    for (guint i = 0; i < springs->graph->boxes->len; i++)
        springs->places[i] = turned(springs->places[i], best);
}

static double side_of(Point from, Point to, Point point)
{
    return (to.x - from.x) * (point.y - from.y) - (to.y - from.y) * (point.x - from.x);
}

static bool cross(Point a, Point b, Point c, Point d)
{
    return side_of(a, b, c) * side_of(a, b, d) < 0 && side_of(c, d, a) * side_of(c, d, b) < 0;
}

/* Two edges between the same boxes would lie on each other, which is worse than any crossing. */
static int count_crossings(const Springs *springs)
{
    const Graph *graph = springs->graph;
    const Point *at = springs->places;
    int crossings = 0;
    for (guint i = 0; i < graph->edges->len; i++) {
        const GraphEdge *one = edge_at(graph, i);
        for (const GraphEdge *other = edge_at(graph, 0); other < one; other++) {
            if (MIN(one->from, one->to) == MIN(other->from, other->to) &&
                MAX(one->from, one->to) == MAX(other->from, other->to))
                return G_MAXINT;
            crossings += cross(at[one->from], at[one->to], at[other->from], at[other->to]);
        }
    }
    return crossings;
}

/* Springs can come to rest with a twist in them, so other starts are tried while there is hope. */
static bool settle(Springs *springs)
{
    const int hopeless = 4; /* times the crossings that are allowed */
    int allowed = (int)springs->graph->edges->len / EDGES_A_CROSSING;
    int fewest = G_MAXINT;
    gsize size = springs->graph->boxes->len * sizeof(Point);
    g_autofree Point *places = g_malloc0(size);
    Springs trial = {springs->graph, springs->nodes, places, 1};
    for (; trial.seed <= MOST_SEEDS && fewest > 0 &&
           graphviz_lay_out("neato", build, read_places, &trial);
         trial.seed++) {
        int crossings = count_crossings(&trial);
        if (crossings < fewest)
            memcpy(springs->places, places, size);
        fewest = MIN(fewest, crossings);
        if (fewest > hopeless * (allowed + 1))
            break;
    }
    return fewest <= allowed;
}

/* How far it is from a box's middle to its rim, along a direction of length 1. */
static double reach(const Graph *graph, int box, Point direction)
{
    double across = 2 * fabs(direction.x) / box_at(graph, box)->width;
    double down = 2 * fabs(direction.y) / box_at(graph, box)->height;
    return 1 / (graph_box_is_round(graph, box) ? hypot(across, down) : fmax(across, down));
}

/* Returns false if it is too short to be seen. */
static bool join(const Graph *graph, GraphEdge *edge)
{
    Point from = rect_center(*box_at(graph, edge->from));
    Point to = rect_center(*box_at(graph, edge->to));
    double length = fmax(hypot(to.x - from.x, to.y - from.y), 1);
    Point direction = {(to.x - from.x) / length, (to.y - from.y) / length};
    double start = reach(graph, edge->from, direction);
    double tip = length - reach(graph, edge->to, direction);
    double end = tip - (edge->is_plain ? 0 : ARROW_LENGTH);
    g_array_set_size(edge->curve, 4);
    for (int i = 0; i < 4; i++)
        g_array_index(edge->curve, Point, i) =
            point_lerp(from, to, lerp(start, end, i / 3.0) / length);
    edge->tip = point_lerp(from, to, tip / length);
    return tip - start >= LEAST_EDGE;
}

static bool runs_through(const GraphEdge *edge, Rect box)
{
    Point start = g_array_index(edge->curve, Point, 0);
    return cross(start, edge->tip, (Point){box.x, box.y},
                 (Point){rect_right(box), rect_bottom(box)}) ||
           cross(start, edge->tip, (Point){rect_right(box), box.y},
                 (Point){box.x, rect_bottom(box)});
}

static bool is_clear(const Graph *graph, int box)
{
    for (int other = 0; other < box; other++) {
        if (!rect_is_empty(rect_intersect(rect_grow(*box_at(graph, box), BOX_GAP, BOX_GAP),
                                          *box_at(graph, other))))
            return false;
    }
    for (guint i = 0; i < graph->edges->len; i++) {
        const GraphEdge *edge = edge_at(graph, i);
        if (edge->from != box && edge->to != box &&
            runs_through(edge, rect_grow(*box_at(graph, box), EDGE_GAP, EDGE_GAP)))
            return false;
    }
    return true;
}

static bool try_scale(const Springs *springs, double scale)
{
    Graph *graph = springs->graph;
    graph->bounds = (Rect){0};
    for (int i = 0; i < (int)graph->boxes->len; i++) {
        Rect *box = box_at(graph, i);
        *box = rect_around((Point){springs->places[i].x * scale, springs->places[i].y * scale},
                           box->width, box->height);
        graph->bounds = rect_union(graph->bounds, *box);
    }
    bool fits = true;
    for (guint i = 0; i < graph->edges->len && fits; i++)
        fits = join(graph, edge_at(graph, i));
    for (int i = 0; i < (int)graph->boxes->len && fits; i++)
        fits = is_clear(graph, i);
    return fits && graph_place_labels(graph);
}

/* At which the tightest edge would just have its least length, if it lay level. */
static double first_scale(const Graph *graph)
{
    double scale = LEAST_EDGE;
    for (guint i = 0; i < graph->edges->len; i++) {
        const GraphEdge *edge = edge_at(graph, i);
        scale =
            fmax(scale, (box_at(graph, edge->from)->width + box_at(graph, edge->to)->width) / 2 +
                            LEAST_EDGE);
    }
    return scale;
}

bool graph_lay_out_by_springs(Graph *graph, double aspect)
{
    g_autofree Agnode_t **nodes = g_new0(Agnode_t *, graph->boxes->len);
    g_autofree Point *places = g_new0(Point, graph->boxes->len);
    Springs springs = {graph, nodes, places, 0};
    if (!settle(&springs))
        return false;
    turn_to_fit(&springs, aspect);
    for (int growths = 0; growths < MOST_GROWTHS; growths++) {
        if (try_scale(&springs, first_scale(graph) * pow(GROWTH, growths)))
            return true;
    }
    return false;
}
