/* An edge rises along its child's trunk, and bends within the gap below its parent. */
#include "story/glr/plot_painter.h"

static const double DOT = 0.62; /* in ems */

/* How much of its colour an edge keeps that is not the step's concern. */
static const double PALE = 0.3;

static bool arc_stands(const Painter *painter, const Arc *arc)
{
    return life_spans(life_of(painter, plot_spot(painter->plot, arc->parent)->node),
                      painter->step) &&
           reading_stands(&painter->forest->readings[arc->reading], painter->step);
}

static bool is_pale(const Painter *painter, const Arc *arc)
{
    return painter->followed && painter->followed[arc->parent] != arc->reading;
}

/* The place of the middle child of the reading that an arc is part of; of two, the higher. */
static double reading_middle(const Plot *plot, const Arc *arc)
{
    const Arc *first = arc, *last = arc;
    while (first > plot_arc(plot, 0) && first[-1].reading == arc->reading)
        first--;
    while (last < plot_arc(plot, (int)plot->arcs->len - 1) && last[1].reading == arc->reading)
        last++;
    const Spot *left = plot_spot(plot, first[(last - first) / 2].child);
    const Spot *right = plot_spot(plot, last[-(last - first) / 2].child);
    return left->rank >= right->rank ? left->x : right->x;
}

/* Dots lie in the order of their children, so that fewer edges cross. */
static bool lies_before(const Plot *plot, const Arc *one, const Arc *other)
{
    double lead = reading_middle(plot, other) - reading_middle(plot, one);
    return lead != 0 ? lead > 0 : one->reading < other->reading;
}

/* Where the edges of a reading meet. `has_dot` tells whether its node shows several by now. */
static Point fork_of(const Painter *painter, const Arc *arc, bool *has_dot)
{
    const Spot *parent = plot_spot(painter->plot, arc->parent);
    int before = 0, count = 0;
    for (int i = 0; i < (int)painter->plot->arcs->len && parent->reading_count > 1; i++) {
        const Arc *other = plot_arc(painter->plot, i);
        bool leads = i == 0 || other[-1].reading != other->reading;
        if (leads && other->parent == arc->parent && arc_stands(painter, other)) {
            count++;
            before += lies_before(painter->plot, other, arc);
        }
    }
    *has_dot = count > 1;
    double size = painter->view->size;
    Point fork = center_of(painter, parent);
    fork.x += *has_dot ? (before - (count - 1) / 2.0) * READING_PITCH * size : 0;
    fork.y +=
        (NODE_HEIGHT / 2 + painter->plot->has_dots[parent->rank] * (DOT_ROW - DOT / 2)) * size;
    return fork;
}

static Paint edge_paint(const Painter *painter, const Arc *arc)
{
    const Reading *reading = &painter->forest->readings[arc->reading];
    const LineWidths *lines = &painter->theme->lines;
    Paint paint = paint_line(painter->view->narration->rule_colors[reading->rule],
                             pill_line_width(painter->view->size, arc->reading == painter->active
                                                                      ? lines->active_edge
                                                                      : lines->edge));
    if (reading->died == painter->step ||
        is_doomed(painter, plot_spot(painter->plot, arc->parent)->node)) {
        paint.stroke = painter->theme->colors.error.line;
        paint.dash = paint.line_width * 2.6;
    } else if (is_pale(painter, arc)) {
        paint.stroke = color_mix(theme_matte(painter->theme), paint.stroke, PALE);
    }
    return paint;
}

/* The step's own edges lie over the others, and grow upwards if they are new. */
static Canvas edge_canvas(const Painter *painter, const Arc *arc, double start, double end)
{
    bool is_in_front = painter->followed ? !is_pale(painter, arc) : arc->reading == painter->active;
    Canvas canvas = settled(painter, is_in_front ? LAYER_LINE + 1 : LAYER_LINE);
    canvas.topic = topic_of(TOPIC_NODE, plot_spot(painter->plot, arc->parent)->node, 0);
    if (painter->moment && painter->forest->readings[arc->reading].born == painter->step) {
        canvas.motion = motion_in(moment_phase(painter->moment, start, end));
        canvas.motion.drawn = true;
    }
    return canvas;
}

static void draw_leaf(const Painter *painter, const Arc *arc, Color color)
{
    const Spot *spot = plot_spot(painter->plot, arc->child);
    Rect box = box_of(painter, spot);
    bool is_new = painter->moment && painter->forest->readings[arc->reading].born == painter->step;
    Canvas canvas = is_new ? pill_popping(painter->canvas, painter->moment, rect_center(box), 0.12)
                           : settled(painter, LAYER_MAIN);
    canvas.topic = topic_of(TOPIC_NODE, spot->node, 0);
    ShapeId id = shape_id("forest-leaf", arc->reading, arc->index);
    if (spot->kind == SPOT_LOOP) {
        Paint paint = paint_lit(painter->theme, color,
                                corner_radius(painter->theme->nonterminal_corners, box.height));
        paint.dash = paint.line_width * 2.6;
        canvas_box(&canvas, id, box, paint);
    }
    g_autofree char *text = spot_text(painter->view->narration, painter->plot, spot);
    canvas_text(&canvas, id + PART_LABEL, text, rect_center(box), ALIGN_CENTER,
                (TextStyle){SYMBOL_BOLD, painter->view->size, color});
}

static void draw_arc(const Painter *painter, const Arc *arc)
{
    const Spot *parent = plot_spot(painter->plot, arc->parent);
    const Spot *child = plot_spot(painter->plot, arc->child);
    double size = painter->view->size;
    bool has_dot = false;
    Point fork = fork_of(painter, arc, &has_dot);
    Point foot = {center_of(painter, child).x, box_of(painter, child).y};
    if (child->kind == SPOT_EMPTY)
        foot.y += 0.4 * size;
    if (!painter->plot->has_dots[parent->rank])
        fork = pill_edge_start(box_of(painter, parent), foot.x, size);
    Point bend = {foot.x, painter->levels[parent->rank - 1] - (NODE_HEIGHT / 2 + RING) * size};
    double drop = bend.y - fork.y;
    Point points[] = {
        foot, point_lerp(foot, bend, 1 / 3.0), point_lerp(foot, bend, 2 / 3.0),
        bend, {foot.x, fork.y + drop * 0.42},  {lerp(fork.x, foot.x, 0.2), fork.y + drop * 0.46},
        fork};
    Canvas canvas = edge_canvas(painter, arc, 0.3, 0.74);
    canvas_curve(&canvas, shape_id("forest-edge", arc->reading, arc->index), points, 7,
                 edge_paint(painter, arc));
    if (child->kind == SPOT_EMPTY || child->kind == SPOT_LOOP)
        draw_leaf(
            painter, arc,
            painter->view->narration->rule_colors[painter->forest->readings[arc->reading].rule]);
}

/* The stem from a reading's fork up to its node, and the dot that stands for the reading. */
static void draw_fork(const Painter *painter, const Arc *arc)
{
    const Spot *parent = plot_spot(painter->plot, arc->parent);
    if (!painter->plot->has_dots[parent->rank])
        return;
    bool has_dot = false;
    Point fork = fork_of(painter, arc, &has_dot), node = center_of(painter, parent);
    double size = painter->view->size;
    Point top = {node.x + CLAMP((fork.x - node.x) * 0.25, -0.3 * size, 0.3 * size),
                 node.y + NODE_HEIGHT * 0.45 * size};
    Paint paint = edge_paint(painter, arc);
    Canvas canvas = edge_canvas(painter, arc, 0.7, 0.9);
    ShapeId id = shape_id("forest-fork", arc->reading, 0);
    canvas_lines(&canvas, id, (Point[]){fork, top}, 2, paint);
    if (!has_dot)
        return;
    Canvas dot = canvas_with(&canvas, LAYER_MAIN, settled(painter, LAYER_MAIN).motion);
    if (painter->moment)
        dot.motion.enter = moment_phase(painter->moment, 0.6, 0.9);
    canvas_box(&dot, id + 1, rect_around(fork, DOT * size, DOT * size),
               (Paint){.fill = paint.stroke, .radius = DOT * size / 2});
}

void painter_draw_edges(const Painter *painter)
{
    for (int i = 0; i < (int)painter->plot->arcs->len; i++) {
        const Arc *arc = plot_arc(painter->plot, i);
        if (!arc_stands(painter, arc))
            continue;
        draw_arc(painter, arc);
        if (i == 0 || arc[-1].reading != arc->reading)
            draw_fork(painter, arc);
    }
}
