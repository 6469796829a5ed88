#include "layout/graph_labels.h"

#include "scene/mark.h"

/* In pixels. */
static const double SAMPLE_SPACING = 6;
static const double GAP = 3;          /* between a label and its edge */
static const double LEAST_CLEAR = 5;  /* between a label and anything else */
static const double AMPLE_CLEAR = 26; /* more than this is no better */

enum { MOST_TRIALS = 60 };

/* An edge as a chain of close points. */
typedef struct {
    GArray *points;
    Rect bounds;
} Track;

static void track_clear(gpointer track)
{
    g_array_unref(((Track *)track)->points);
}

static double distance(Point a, Point b)
{
    return hypot(a.x - b.x, a.y - b.y);
}

static void add_segment(Track *track, const Point control[4])
{
    double length = distance(control[0], control[1]) + distance(control[1], control[2]) +
                    distance(control[2], control[3]);
    int count = (int)(length / SAMPLE_SPACING) + 1;
    for (int i = 0; i < count; i++) {
        Point point = bezier_point(control, (double)i / count);
        g_array_append_val(track->points, point);
    }
    for (int i = 0; i < 4; i++)
        track->bounds = rect_union(track->bounds, rect_around(control[i], 1, 1));
}

static Track track_of(const GraphEdge *edge)
{
    Track track = {g_array_new(FALSE, FALSE, sizeof(Point)), {0, 0, 0, 0}};
    const Point *curve = &g_array_index(edge->curve, Point, 0);
    guint last = edge->curve->len - 1;
    for (guint first = 0; first < last; first += 3)
        add_segment(&track, curve + first);
    if (!edge->is_plain)
        add_segment(&track, (Point[]){curve[last], curve[last], edge->tip, edge->tip});
    return track;
}

/* Negative if they overlap. */
static double gap_between(Rect a, Rect b)
{
    Rect shared = rect_intersect(a, b);
    return fmax(-shared.width, -shared.height);
}

static double gap_to_track(Rect label, const Track *track)
{
    double gap = AMPLE_CLEAR;
    if (gap_between(label, track->bounds) >= gap)
        return gap;
    for (guint i = 0; i < track->points->len; i++) {
        Point point = g_array_index(track->points, Point, i);
        double across = MAX(label.x - point.x, point.x - rect_right(label));
        double down = MAX(label.y - point.y, point.y - rect_bottom(label));
        gap = MIN(gap, MAX(across, down));
    }
    return gap;
}

/* How far the label of an edge would be from all that is not its own. */
static double clearance(const Graph *graph, const GArray *tracks, guint own, Rect label)
{
    if (gap_to_track(label, &g_array_index(tracks, Track, own)) < GAP / 2)
        return 0;
    double clear = AMPLE_CLEAR;
    for (guint i = 0; i < graph->boxes->len && clear > 0; i++)
        clear = fmin(clear, 2 * gap_between(label, g_array_index(graph->boxes, Rect, i)));
    for (guint i = 0; i < own && clear > 0; i++) {
        Rect other = g_array_index(graph->edges, GraphEdge, i).label;
        if (!rect_is_empty(other))
            clear = fmin(clear, gap_between(label, other));
    }
    for (guint i = 0; i < tracks->len && clear > 0; i++) {
        if (i != own)
            clear = fmin(clear, gap_to_track(label, &g_array_index(tracks, Track, i)));
    }
    return clear;
}

/* The label just touching the track at one of its points; side 1 is above and -1 below. */
static Rect beside(const Track *track, guint index, int side, Rect label)
{
    Point at = g_array_index(track->points, Point, index);
    Point next = g_array_index(track->points, Point, index + 1);
    double angle = atan2(-fabs(next.x - at.x), (next.y - at.y) * (next.x < at.x ? -1 : 1));
    Point normal = {side * cos(angle), side * sin(angle)};
    double reach = (fabs(normal.x) * label.width + fabs(normal.y) * label.height) / 2 + GAP;
    return rect_around((Point){at.x + normal.x * reach, at.y + normal.y * reach}, label.width,
                       label.height);
}

static bool place_label(Graph *graph, const GArray *tracks, guint own)
{
    GraphEdge *edge = &g_array_index(graph->edges, GraphEdge, own);
    const Track *track = &g_array_index(tracks, Track, own);
    guint count = track->points->len;
    double best = 0;
    for (guint index = 0; index + 1 < count; index += count / MOST_TRIALS + 1) {
        for (int side = 1; side >= -1; side -= 2) {
            Rect label = beside(track, index, side, edge->label);
            double clear = clearance(graph, tracks, own, label);

            /* Other things being equal: above the edge, and at its middle. */
            double score = clear + side - 4 * fabs((double)index / count - 0.5);
            if (clear >= LEAST_CLEAR && score > best) {
                best = score;
                edge->label = label;
            }
        }
    }
    return best > 0;
}

bool graph_place_labels(Graph *graph)
{
    g_autoptr(GArray) tracks = g_array_new(FALSE, FALSE, sizeof(Track));
    g_array_set_clear_func(tracks, track_clear);
    for (guint i = 0; i < graph->edges->len; i++) {
        Track track = track_of(&g_array_index(graph->edges, GraphEdge, i));
        g_array_append_val(tracks, track);
        graph->bounds = rect_union(graph->bounds, track.bounds);
    }
    bool all_clear = true;
    for (guint i = 0; i < graph->edges->len; i++) {
        if (rect_is_empty(g_array_index(graph->edges, GraphEdge, i).label))
            continue;
        all_clear &= place_label(graph, tracks, i);
        graph->bounds = rect_union(graph->bounds, g_array_index(graph->edges, GraphEdge, i).label);
    }
    return all_clear;
}
