#include "story/tree/painter.h"

double painter_line_width(const Painter *painter, double full)
{
    return pill_line_width(painter->view->size, full);
}

Rect painter_node_box(const Painter *painter, int index)
{
    return view_node_box(painter->view, index, painter_beat(painter));
}

Canvas painter_popping(const Painter *painter, Point center, double start)
{
    return pill_popping(painter->canvas, painter->moment, center, start);
}

static bool is_inked_already(const Painter *painter, Point from, Point to)
{
    if (!painter->inked)
        return false;
    const double cell = 3;
    ShapeId key = shape_id("", lround(from.x / cell) * 4096 + lround(from.y / cell),
                           lround(to.x / cell) * 4096 + lround(to.y / cell));
    return !g_hash_table_add(painter->inked, g_memdup2(&key, sizeof key));
}

void painter_draw_edge(const Painter *painter, int index, Point end, bool dashed)
{
    const View *view = painter->view;
    if (!painter_hangs_yet(painter, index))
        return;
    int parent = shot_place(view->shot, index)->parent;
    Rect box = painter_node_box(painter, parent);
    Point center = rect_center(box);
    if (is_inked_already(painter, center, end))
        return;
    Point points[EDGE_POINTS];
    pill_edge(pill_edge_start(box, end.x, view->size), end,
              center.y + view->pitch - fmax(box.height / 2, view->name_height), 0, points);
    /* It grows the way that the parser works. */
    for (int i = 0; i < 3 && !painter->narration->top_down; i++) {
        Point swapped = points[i];
        points[i] = points[6 - i];
        points[6 - i] = swapped;
    }
    const LineWidths *lines = &painter->canvas->theme->lines;
    bool is_new = painter_hangs_newly(painter, index);
    Paint paint = paint_line(
        painter->narration->rule_colors[painter_node(painter, parent)->rule],
        painter_line_width(painter, is_new && !dashed ? lines->active_edge : lines->edge));
    if (painter_is_dead(painter, shot_piece(view->shot, parent)->node)) {
        paint.stroke = painter->canvas->theme->colors.error.line;
        dashed = true;
    }
    paint.dash = dashed ? paint.line_width * 2.6 : 0;
    Canvas canvas = canvas_with(painter->canvas, LAYER_LINE, painter->canvas->motion);
    canvas.topic = topic_of(TOPIC_NODE, shot_piece(view->shot, parent)->node, 0);
    if (is_new) {
        canvas.motion = motion_in(moment_phase(painter->moment, 0.3, 0.78));
        canvas.motion.drawn = true;
    } else {
        canvas.motion.move = painter_growth(painter);
    }
    canvas_curve(&canvas, piece_shape(shot_piece(view->shot, index)) + PART_EDGE, points, 7, paint);
}

void painter_draw_halo(const Painter *painter, int index, Color color)
{
    const Moment *moment = painter->moment;
    pill_draw_halo(painter->canvas, moment, painter_node_box(painter, index), painter->view->size,
                   color, painter->narration->top_down && !moment->only_evaluates ? 0.04 : 0.64);
}
