#include "support/floors.h"

#include "story/canvas.h"

enum { MARGIN = 40, SAMPLES = 10, MOST_PIXELS_A_FRAME = 260 };
static const double LEAST_CONTRAST = 4.5;
static const double MOST_FADE_A_FRAME = 0.5;

typedef struct {
    Point points[PATH_MAX_POINTS / 3 * SAMPLES + 1];
    int count;
} Polyline;

static const Shape *shape_at(const Scene *scene, guint index)
{
    return &g_array_index(scene->shapes, Shape, index);
}

static char *describe(const char *fault, const Mark *mark, const Mark *other)
{
    GString *text = g_string_new(fault);
    for (const Mark *each = mark; each; each = each == mark ? other : NULL) {
        Rect bounds = mark_bounds(each);
        g_string_append_printf(text, " [%s at %.0f,%.0f %.0fx%.0f]",
                               each->kind == MARK_TEXT  ? each->text.shaped->string
                               : each->kind == MARK_BOX ? "box"
                                                        : "path",
                               bounds.x, bounds.y, bounds.width, bounds.height);
    }
    return g_string_free(text, FALSE);
}

static bool overlap(Rect a, Rect b)
{
    return !rect_is_empty(rect_grow(rect_intersect(a, b), -0.25, -0.25));
}

static bool contains(Rect rect, Point point)
{
    return point.x >= rect.x && point.x <= rect_right(rect) && point.y >= rect.y &&
           point.y <= rect_bottom(rect);
}

static Polyline flatten(const Mark *path)
{
    Polyline line = {{path->path.points[0]}, 1};
    for (int start = 0; start + 3 < path->path.count; start += 3) {
        for (int i = 1; i <= SAMPLES; i++)
            line.points[line.count++] =
                bezier_point(&path->path.points[start], (double)i / SAMPLES);
    }
    return line;
}

static double turn(Point a, Point b, Point c)
{
    return (b.x - a.x) * (c.y - a.y) - (b.y - a.y) * (c.x - a.x);
}

static bool segments_cross(const Point a[2], const Point b[2])
{
    const double touching = -1e-3;
    return turn(a[0], a[1], b[0]) * turn(a[0], a[1], b[1]) < touching &&
           turn(b[0], b[1], a[0]) * turn(b[0], b[1], a[1]) < touching;
}

static bool paths_cross(const Mark *a, const Mark *b)
{
    Polyline one = flatten(a);
    Polyline other = flatten(b);
    for (int i = 0; i + 1 < one.count; i++) {
        for (int j = 0; j + 1 < other.count; j++) {
            if (segments_cross(&one.points[i], &other.points[j]))
                return true;
        }
    }
    return false;
}

static bool path_enters(const Mark *path, Rect rect)
{
    Polyline line = flatten(path);
    for (int i = 0; i + 1 < line.count; i++) {
        for (int part = 0; part <= SAMPLES; part++) {
            if (contains(rect,
                         point_lerp(line.points[i], line.points[i + 1], (double)part / SAMPLES)))
                return true;
        }
    }
    return false;
}

static bool is_edge(const Shape *shape)
{
    return shape->mark.kind == MARK_PATH &&
           (shape->layer == LAYER_LINE || shape->layer == LAYER_LINE + 1) &&
           !shape->mark.path.closed;
}

static bool is_solid_box(const Shape *shape)
{
    return shape->mark.kind == MARK_BOX && shape->layer >= LAYER_MAIN;
}

/* As a value is in its node. */
static bool is_inset(const Shape *inner, const Shape *outer)
{
    Rect rect = inner->mark.box.rect;
    return inner->layer > outer->layer && contains(outer->mark.box.rect, (Point){rect.x, rect.y}) &&
           contains(outer->mark.box.rect, (Point){rect_right(rect), rect_bottom(rect)});
}

static bool edge_passes_through(const Mark *edge, const Mark *box)
{
    Rect reach = rect_grow(box->box.rect, 4, 4);
    double corner = box->box.radius * 0.3;
    return !contains(reach, edge->path.points[0]) &&
           !contains(reach, edge->path.points[edge->path.count - 1]) &&
           path_enters(edge, rect_grow(box->box.rect, -corner, -corner));
}

static const char *pair_fault(const Shape *a, const Shape *b, Rect b_bounds, bool is_graph)
{
    if (a->mark.kind == MARK_TEXT && b->mark.kind == MARK_TEXT)
        return "texts overlap";
    if (is_solid_box(a) && is_solid_box(b) && overlap(a->mark.box.rect, b->mark.box.rect) &&
        !is_inset(a, b) && !is_inset(b, a))
        return "boxes overlap";
    if (a->mark.kind == MARK_PATH && a->layer != LAYER_STRIKE && b->mark.kind == MARK_TEXT &&
        path_enters(&a->mark, b_bounds))
        return "a line runs through text";
    if (!is_graph && is_edge(a) && is_edge(b) && paths_cross(&a->mark, &b->mark))
        return "edges cross";
    if (is_edge(a) && is_solid_box(b) && edge_passes_through(&a->mark, &b->mark))
        return "an edge passes through a box";
    return NULL;
}

static double contrast_of(Frame frame, int index, Color matte)
{
    Point center = rect_center(mark_bounds(&frame.marks[index]));
    Color behind = matte;
    for (int i = 0; i < index; i++) {
        Color fill = frame.marks[i].fill;
        if (frame.marks[i].kind == MARK_BOX && contains(frame.marks[i].box.rect, center))
            behind = color_mix(behind, fill, fill.alpha);
    }
    Color ink = frame.marks[index].fill;
    return color_contrast(color_mix(behind, ink, ink.alpha), behind);
}

static char *mark_fault(Story *story, Frame frame, int index, bool full_size)
{
    const Mark *mark = &frame.marks[index];
    Size size = story_size(story);
    double margin = full_size ? MARGIN : 0;
    Rect allowed = rect_grow((Rect){0, 0, size.width, size.height}, -margin, -margin);
    Rect bounds = mark_bounds(mark);
    if (!mark_is_visible(mark))
        return NULL;
    if (!contains(allowed, (Point){bounds.x, bounds.y}) ||
        !contains(allowed, (Point){rect_right(bounds), rect_bottom(bounds)}))
        return describe("in the margin", mark, NULL);
    if (mark->kind == MARK_TEXT && full_size && mark->text.size < TYPE_FLOOR - 1e-6)
        return describe("type under the floor", mark, NULL);
    if (mark->kind == MARK_TEXT && contrast_of(frame, index, story_matte(story)) < LEAST_CONTRAST)
        return describe("too little contrast", mark, NULL);
    return NULL;
}

static char *still_fault(Story *story, int step, bool full_size, bool is_graph)
{
    g_autoptr(Tween) still = story_still(story, step);
    Frame frame = tween_frame(still, 1);
    char *fault = NULL;
    for (int i = 0; i < frame.count && !fault; i++)
        fault = mark_fault(story, frame, i, full_size);

    g_autoptr(Scene) scene = story_scene(story, step);
    guint count = scene->shapes->len;
    g_autofree Rect *bounds = g_new0(Rect, count);
    for (guint i = 0; i < count; i++)
        bounds[i] = mark_bounds(&shape_at(scene, i)->mark);
    for (guint i = 0; i < count && !fault; i++) {
        for (guint j = 0; j < count && !fault; j++) {
            const Shape *a = shape_at(scene, i);
            const Shape *b = shape_at(scene, j);
            bool apart = bounds[i].y > rect_bottom(bounds[j]) ||
                         bounds[j].y > rect_bottom(bounds[i]) ||
                         bounds[i].x > rect_right(bounds[j]) || bounds[j].x > rect_right(bounds[i]);
            const char *kind = i == j           ? NULL
                               : a->id == b->id ? "one id for two shapes"
                               : !apart && overlap(bounds[i], bounds[j])
                                   ? pair_fault(a, b, bounds[j], is_graph)
                                   : NULL;
            if (kind)
                fault = describe(kind, &a->mark, &b->mark);
        }
    }
    return fault;
}

char *resting_fault(Story *story, int step, bool full_size)
{
    return still_fault(story, step, full_size, false);
}

char *graph_fault(Story *story, int step, bool full_size)
{
    return still_fault(story, step, full_size, true);
}

/* Whether every visible mark of `frame` is in `other` too, within rounding. */
static char *missing_mark(Frame frame, Frame other, const char *fault)
{
    for (int i = 0; i < frame.count; i++) {
        Rect bounds = mark_bounds(&frame.marks[i]);
        bool found = !mark_is_visible(&frame.marks[i]);
        for (int j = 0; j < other.count && !found; j++) {
            const Mark *twin = &other.marks[(i + j) % other.count];
            found = twin->kind == frame.marks[i].kind && mark_equal(twin, &frame.marks[i]);
        }
        if (!found && !rect_is_empty(bounds))
            return describe(fault, &frame.marks[i], NULL);
    }
    return NULL;
}

static char *end_fault(Story *story, int step, Frame frame)
{
    g_autoptr(Tween) still = story_still(story, step);
    char *fault = missing_mark(frame, tween_frame(still, 1), "not in the resting picture");
    return fault ? fault
                 : missing_mark(tween_frame(still, 1), frame, "only in the resting picture");
}

static double opacity(const Mark *mark)
{
    return fmaxf(mark->fill.alpha, mark->stroke.alpha);
}

static bool jumps(const Mark *before, const Mark *after)
{
    Rect from = mark_bounds(before);
    Rect to = mark_bounds(after);
    bool starts_growing = after->kind == MARK_PATH && !mark_is_visible(before) &&
                          fmax(to.width, to.height) < MOST_PIXELS_A_FRAME / 4.0;
    if (fabs(opacity(after) - opacity(before)) > MOST_FADE_A_FRAME && !starts_growing)
        return true;
    Point a = rect_center(from);
    Point b = rect_center(to);
    return !rect_is_empty(from) && !rect_is_empty(to) &&
           hypot(a.x - b.x, a.y - b.y) > MOST_PIXELS_A_FRAME;
}

static bool fades_in_place(const Mark *before, const Mark *after)
{
    return after->kind == MARK_TEXT && opacity(after) > 0.15 && opacity(after) < 1 &&
           before->text.origin.x == after->text.origin.x &&
           before->text.origin.y == after->text.origin.y;
}

static char *frame_fault(const Mark *before, Frame frame)
{
    for (int i = 0; i < frame.count; i++) {
        const Mark *mark = &frame.marks[i];
        if (!mark_equal(&before[i], mark) && jumps(&before[i], mark))
            return describe("jumps or pops", &before[i], mark);
        for (int j = 0; j < i && fades_in_place(&before[i], mark); j++) {
            if (fades_in_place(&before[j], &frame.marks[j]) &&
                overlap(mark_bounds(mark), mark_bounds(&frame.marks[j])))
                return describe("texts cross-fade", mark, &frame.marks[j]);
        }
    }
    return NULL;
}

char *motion_fault(Story *story, int step)
{
    if (step == 0)
        return NULL;
    g_autoptr(Tween) tween = story_motion(story, step);
    Frame frame = tween_frame(tween, 0);
    char *fault = end_fault(story, step - 1, frame);
    int frames = (int)lround(story_time(story, step).motion * 60);
    for (int i = 1; i <= frames && !fault; i++) {
        g_autofree Mark *before = g_memdup2(frame.marks, (gsize)frame.count * sizeof(Mark));
        frame = tween_frame(tween, (double)i / frames);
        fault = frame_fault(before, frame);
    }
    return fault ? fault : end_fault(story, step, frame);
}
