/* An edge goes down the flank of its span like a staircase, so that it crosses no cell. */
#include "story/cyk/triangle.h"

/* Where an edge leaves its cell, from the middle, as a share of the cell's width. */
static const double LEAVING = 0.3;

/* Down from `top` into the gap under a row, along it to the x of `bottom`, and down to that. */
static void stair(Point top, Point bottom, Point points[PATH_MAX_POINTS])
{
    const double bend = CELL_GAP / 2.0;
    double y = top.y + bend;
    double turn = copysign(fmin(bend, fabs(bottom.x - top.x) / 2), bottom.x - top.x);
    const Point corners[] = {
        top, {top.x + turn, y}, {bottom.x - turn, y}, {bottom.x, y + bend}, bottom};
    const Point pulls[] = {{top.x, y},
                           point_lerp(corners[1], corners[2], 0.5),
                           {bottom.x, y},
                           point_lerp(corners[3], corners[4], 0.5)};
    points[0] = top;
    for (int i = 0; i < 4; i++) {
        points[3 * i + 1] = point_lerp(corners[i], pulls[i], 2.0 / 3);
        points[3 * i + 2] = point_lerp(corners[i + 1], pulls[i], 2.0 / 3);
        points[3 * i + 3] = corners[i + 1];
    }
}

static void reverse(Point points[PATH_MAX_POINTS])
{
    for (int i = 0; i < PATH_MAX_POINTS / 2; i++) {
        Point kept = points[i];
        points[i] = points[PATH_MAX_POINTS - 1 - i];
        points[PATH_MAX_POINTS - 1 - i] = kept;
    }
}

typedef struct {
    Rect parent;
    int rows;      /* down to the child */
    int direction; /* -1 for left */
    ShapeId id;
    Color color;
} Flank;

static void draw_flank(const Canvas *canvas, Flank flank, Phase phase, bool upwards)
{
    double half = flank.direction * (flank.parent.width + CELL_GAP) / 2;
    double middle = rect_center(flank.parent).x;
    Point top = {middle + flank.direction * LEAVING * flank.parent.width,
                 rect_bottom(flank.parent)};
    int stairs = MAX(flank.rows - 1, 1);
    for (int i = 0; i < stairs; i++) {
        Point bottom = {middle + (i + 2) * half, top.y + flank.parent.height + CELL_GAP};
        if (flank.rows == 1)
            bottom = (Point){top.x, top.y + CELL_GAP};
        else if (i == stairs - 1)
            bottom.y += CELL_GAP;
        Point points[PATH_MAX_POINTS];
        stair(top, bottom, points);
        if (upwards)
            reverse(points);
        double turn = upwards ? stairs - 1 - i : i;
        Canvas line =
            canvas_with(canvas, LAYER_LINE,
                        motion_in((Phase){lerp(phase.start, phase.end, turn / stairs),
                                          lerp(phase.start, phase.end, (turn + 1) / stairs)}));
        line.motion.drawn = true;
        canvas_curve(&line, shape_id("stair", (int64_t)flank.id, i), points, PATH_MAX_POINTS,
                     paint_line(flank.color, canvas->theme->lines.active_edge * 0.8));
        top = bottom;
    }
}

void triangle_draw_split(const Triangle *triangle, const Canvas *canvas, int step,
                         const Finding *branch, Phase phase, bool upwards)
{
    Page page = triangle_page(triangle, step);
    int from = page_find(page, branch->cell.start);
    int split = page_find(page, branch->reason.split);
    int to = page_find(page, branch->cell.end);
    for (int direction = -1; direction <= 1; direction += 2) {
        Flank flank = {triangle_cell(triangle, from, to), direction < 0 ? to - split : split - from,
                       direction,
                       shape_id("flank", (int64_t)shape_id("", from, to), step * direction),
                       triangle->style.rule_colors[branch->reason.rule]};
        draw_flank(canvas, flank, phase, upwards);
    }
}
