#include "story/hypergraph/lens.h"

enum { RIM = 4, CUT_STEPS = 64 };

static bool holds(Rect outer, Rect inner)
{
    const double rounding = 1e-6;
    Rect both = rect_union(outer, inner);
    return both.width <= outer.width + rounding && both.height <= outer.height + rounding;
}

/* An edge with its nodes, or with as many as there is room for. */
static Rect needed_for(const Plate *plate, int edge, Size room)
{
    const Graph *graph = plate->graph;
    Rect needed = g_array_index(graph->boxes, Rect, edge);
    for (guint i = 0; i < graph->edges->len; i++) {
        const GraphEdge *tentacle = &g_array_index(graph->edges, GraphEdge, i);
        if (tentacle_owner(tentacle) != edge)
            continue;
        Rect more = rect_union(
            needed, g_array_index(graph->boxes, Rect, MAX(tentacle->from, tentacle->to)));
        more = rect_union(more, tentacle->label);
        if (more.width <= room.width && more.height <= room.height)
            needed = more;
    }
    return needed;
}

/* Where a view of this length starts, to be around `middle` and show nothing beyond the plate. */
static double view_start(double middle, double length, double plate_start, double plate_length)
{
    if (plate_length <= length)
        return plate_start - (length - plate_length) / 2;
    return CLAMP(middle - length / 2, plate_start, plate_start + plate_length - length);
}

/* Around an edge, and as many of those after it as fit. */
static Rect view_from(const Plate *plate, int edge, Size room)
{
    Rect needed = needed_for(plate, edge, room);
    while (++edge < plate_edge_count(plate)) {
        Rect more = rect_union(needed, needed_for(plate, edge, room));
        if (more.width > room.width || more.height > room.height)
            break;
        needed = more;
    }
    Rect bounds = plate->graph->bounds;
    return (Rect){view_start(rect_center(needed).x, room.width, bounds.x, bounds.width),
                  view_start(rect_center(needed).y, room.height, bounds.y, bounds.height),
                  room.width, room.height};
}

Lens lens_at(const Plate *plate, Rect area, double largest_type, TokenId token)
{
    Rect inner = rect_grow(area, -RIM, -RIM);
    Rect bounds = plate->graph->bounds;
    double size =
        floor(TYPE_FLOOR * fmin(inner.width / bounds.width, inner.height / bounds.height));
    double scale = CLAMP(size, TYPE_FLOOR, largest_type) / TYPE_FLOOR;
    Size room = {inner.width / scale, inner.height / scale};
    Rect view = view_from(plate, 0, room);
    for (int edge = 1; edge <= MIN(token, plate->end - 1) - plate->first; edge++) {
        if (!holds(view, needed_for(plate, edge, room)))
            view = view_from(plate, edge, room);
    }
    return (Lens){plate, rect_grow(inner, 1, 1),
                  transform_between(rect_center(view), rect_center(inner), scale)};
}

Rect lens_place(const Lens *lens, Rect rect)
{
    return rect_around(transform_point(lens->placing, rect_center(rect)),
                       rect.width * lens->placing.scale, rect.height * lens->placing.scale);
}

bool lens_shows(const Lens *lens, Rect rect)
{
    return holds(lens->area, lens_place(lens, rect));
}

/* The polar form of a cubic: with three equal arguments it is a point of the curve. */
static Point blossom(const Point control[4], double first, double second, double third)
{
    Point once[3];
    for (int i = 0; i < 3; i++)
        once[i] = point_lerp(control[i], control[i + 1], first);
    return point_lerp(point_lerp(once[0], once[1], second), point_lerp(once[1], once[2], second),
                      third);
}

/* The part between two steps along it. Returns whether its control points, which hold it, are in
 * view. */
static bool take_part(const Lens *lens, const Point segment[4], int first, int last, Point part[4])
{
    double from = (double)first / CUT_STEPS;
    double to = (double)last / CUT_STEPS;
    bool is_in_view = true;
    for (int i = 0; i < 4; i++) {
        part[i] = transform_point(lens->placing, blossom(segment, i > 0 ? to : from,
                                                         i > 1 ? to : from, i > 2 ? to : from));
        is_in_view &= holds(lens->area, rect_around(part[i], 0.1, 0.1));
    }
    return is_in_view;
}

bool lens_cut(const Lens *lens, const Point segment[4], Point shown[4])
{
    int first = 0;
    int last = CUT_STEPS;
    if (!take_part(lens, segment, 0, 0, shown) && take_part(lens, segment, last, last, shown)) {
        while (!take_part(lens, segment, first, last, shown))
            first++;
        return first < last;
    }
    while (first < last && !take_part(lens, segment, first, first, shown))
        first++;
    while (first < last && !take_part(lens, segment, first, last, shown))
        last--;
    return first < last;
}
