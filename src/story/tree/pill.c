#include "story/tree/pill.h"

enum { LINES_AT_FULL_WIDTH = 34 };

double pill_width(double label_ems)
{
    return label_ems + 2 * NODE_PADDING <= NODE_HEIGHT ? NODE_HEIGHT : label_ems + 1.1;
}

double pill_line_width(double size, double full)
{
    return fmax(full * fmin(size / LINES_AT_FULL_WIDTH, 1.3), 1);
}

Canvas pill_popping(const Canvas *canvas, const Moment *moment, Point center, double start)
{
    Motion motion = motion_in(moment_phase(moment, start, fmin(start + 0.36, 1)));
    motion.from = transform_between(center, center, 0.55);
    return canvas_with(canvas, LAYER_MAIN, motion);
}

Point pill_edge_start(Rect pill, double x, double size)
{
    Point center = rect_center(pill);
    double reach = pill.width / 2 - pill.height * 0.3;
    return (Point){center.x + reach * tanh((x - center.x) / (3 * reach + 2 * size)),
                   center.y + pill.height * 0.43};
}

void pill_edge(Point start, Point end, double level, double dip, Point points[EDGE_POINTS])
{
    Point bent = {end.x, fmin(level, end.y)};
    double drop = bent.y - start.y;
    points[0] = start;
    points[1] = (Point){lerp(start.x, end.x, 0.16), start.y + drop * 0.55 + dip};
    points[2] = (Point){end.x, start.y + drop * 0.3 + dip / 2};
    for (int i = 0; i <= 3; i++)
        points[3 + i] = point_lerp(bent, end, i / 3.0);
}

void pill_draw_fold(const Canvas *canvas, ShapeId id, Rect pill, Rect tokens, double size,
                    Paint paint)
{
    double inset = 0.3 * size;
    Point corners[] = {{rect_center(pill).x, rect_bottom(pill) - 4},
                       {rect_right(tokens) - inset, tokens.y},
                       {tokens.x + inset, tokens.y}};
    canvas_lines(canvas, id, corners, 3, paint);
}

void pill_draw_halo(const Canvas *canvas, const Moment *moment, Rect pill, double size, Color color,
                    double start)
{
    Canvas light = pill_popping(canvas, moment, rect_center(pill), start);
    light.layer = LAYER_LIGHT;
    Rect halo = rect_grow(pill, HALO * size, HALO * size);
    canvas_box(&light, shape_id("halo", moment->beat, 0), halo,
               (Paint){.fill = color_fade(color, 0.22),
                       .radius = corner_radius(light.theme->nonterminal_corners, halo.height)});
}
