#include "story/parse/group_trail.h"

#include "lexer/visible.h"

enum {
    LONGEST_TITLE = 40, /* in characters */
    MOST_SHOWN = 24,
    TRAIL_HEIGHT = 46,
    GAP_BELOW = 22,
    PADDING = 16,
    JOINT = 36, /* the room for the chevron between two names */
    PART_NAME = 1,
    PART_CHEVRON = 2,
};

Rect group_trail_reserve(const Trace *trace, Rect *body)
{
    if (trace->group_count == 0)
        return (Rect){0};
    Rect trail = {body->x, body->y - GAP_BELOW / 2.0, body->width, TRAIL_HEIGHT};
    body->y += TRAIL_HEIGHT + GAP_BELOW / 2.0;
    body->height -= TRAIL_HEIGHT + GAP_BELOW / 2.0;
    return trail;
}

char *group_title(const Group *group)
{
    return visible_excerpt(group->name, strlen(group->name), LONGEST_TITLE);
}

static double chip_width(const Canvas *canvas, const char *title, Rect area)
{
    double whole = canvas_measure(canvas, title, PROSE_BOLD) * TYPE_HEADING + 2 * PADDING + 2;
    return fmin(whole, area.width / 2);
}

/* A chip that has to move is a new one, so that names never slide over each other. */
static void draw_chip(const Canvas *canvas, GroupId group, const char *title, Rect rect,
                      bool is_current)
{
    const Colors *colors = &canvas->theme->colors;
    ShapeId id = shape_id("group", group, lround(rect.x));
    Paint paint = {colors->surface, color_fade(colors->muted, is_current), .line_width = 2,
                   .radius = rect.height / 2};
    canvas_box(canvas, id, rect, paint);
    canvas_label(canvas, id + PART_NAME, title, rect_grow(rect, -PADDING, 0),
                 (TextStyle){PROSE_BOLD, TYPE_HEADING, is_current ? colors->text : colors->muted});
}

static void draw_chevron(const Canvas *canvas, GroupId group, Point middle)
{
    const double half = 7;
    canvas_lines(canvas, shape_id("group", group, lround(middle.x)) + PART_CHEVRON,
                 (Point[]){{middle.x - half / 2, middle.y - half},
                           {middle.x + half / 2, middle.y},
                           {middle.x - half / 2, middle.y + half}},
                 3, paint_line(canvas->theme->colors.muted, 2.5));
}

void group_trail_draw(const Canvas *canvas, const Trace *trace, StepId step, Rect area)
{
    const char *const outer = "…";
    double outer_width = chip_width(canvas, outer, area);
    GroupId shown[MOST_SHOWN];
    int count = 0;
    GroupId group = trace_group_at(trace, step);
    for (double room = area.width - outer_width; group != NO_GROUP && count < MOST_SHOWN;
         group = trace->groups[group].parent) {
        g_autofree char *title = group_title(&trace->groups[group]);
        room -= chip_width(canvas, title, area) + JOINT;
        if (room < 0)
            break;
        shown[count++] = group;
    }
    Rect chip = {area.x, area.y, -JOINT, area.height};
    if (group != NO_GROUP) {
        chip.width = outer_width;
        draw_chip(canvas, NO_GROUP, outer, chip, false);
    }
    while (count-- > 0) {
        g_autofree char *title = group_title(&trace->groups[shown[count]]);
        if (chip.width > 0)
            draw_chevron(canvas, shown[count],
                         (Point){rect_right(chip) + JOINT / 2.0, rect_center(area).y});
        chip.x = rect_right(chip) + JOINT;
        chip.width = chip_width(canvas, title, area);
        draw_chip(canvas, shown[count], title, chip, count == 0);
    }
}
