#include "story/construction/automaton_view.h"

#include "story/phrase.h"

enum { SAMPLES = 32 };

/* In the graph's own units. */
enum { RADIUS = 14, ECHO = 6 };

static const Phase PAN = {0.04, 0.48};
static const double PAN_FADE = 0.14; /* at either end */
static const Phase GROWTH = {0.5, 0.84};
static const Phase ARRIVAL = {0.8, 0.98};

/* One step's picture in the making. */
typedef struct {
    const AutomatonMap *map;
    Canvas canvas; /* its motion is that of what was there before */
    int step;
    Transform camera;
    Rect area;
    const char *kind; /* for its ids */
} Shot;

static Rect on_screen(const Shot *shot, Rect rect)
{
    Point corner = transform_point(shot->camera, (Point){rect.x, rect.y});
    return (Rect){corner.x, corner.y, rect.width * shot->camera.scale,
                  rect.height * shot->camera.scale};
}

static bool sees(const Shot *shot, Point point)
{
    Rect area = shot->area;
    return point.x >= area.x && point.x <= rect_right(area) && point.y >= area.y &&
           point.y <= rect_bottom(area);
}

static bool sees_all(const Shot *shot, Rect rect)
{
    return sees(shot, (Point){rect.x, rect.y}) &&
           sees(shot, (Point){rect_right(rect), rect_bottom(rect)});
}

static Accent accent_of(const Shot *shot)
{
    const Colors *colors = &shot->canvas.theme->colors;
    return automaton_script_step(shot->map->script, shot->step)->kind == GROW_NEW
               ? colors->success
               : colors->lookahead;
}

static bool leads_to(const AutomatonScript *script, const GrowStep *step, StateId state)
{
    for (int event = step->first; event < step->end; event++) {
        if (automaton_script_target(script, step->state, event) == state)
            return true;
    }
    return false;
}

static void draw_name(const Shot *shot, const Canvas *canvas, StateId state, Rect box, Color ink)
{
    const AutomatonMap *map = shot->map;
    double scale = shot->camera.scale;
    double width = map->number_width * scale;
    ShapeId id = shape_id(shot->kind, state, -3);
    canvas_number(canvas, id, state,
                  (Point){rect_right(box) - width / 2 +
                              (map->all_arrows || state == 0 ? 0 : MAP_INSET * scale / 2),
                          rect_center(box).y},
                  ALIGN_CENTER, (TextStyle){SYMBOL_BOLD, MAP_TYPE * scale, ink});
    if (map->all_arrows || state == 0)
        return;
    Rect symbol = {box.x + 2 * MAP_INSET * scale, box.y,
                   box.width - width - (2 * MAP_INSET - 0.1) * scale, box.height};
    canvas_label(canvas, id + 1,
                 automaton_script_label(map->script, map->script->states[state].found), symbol,
                 (TextStyle){SYMBOL, MAP_TYPE * scale, ink});
    double x = rect_right(symbol) + MAP_INSET * scale;
    canvas_lines(
        canvas, id + 2,
        (Point[]){{x, box.y + MAP_INSET * scale}, {x, rect_bottom(box) - MAP_INSET * scale}}, 2,
        paint_line(color_fade(ink, 0.3), 1.5 * scale));
}

static void draw_state(const Shot *shot, StateId state)
{
    const GrowStep *step = automaton_script_step(shot->map->script, shot->step);
    const StateHistory *history = &shot->map->script->states[state];
    const Theme *theme = shot->canvas.theme;
    double scale = shot->camera.scale;
    Rect box = on_screen(shot, g_array_index(shot->map->graph->boxes, Rect, state));
    if (history->found > shot->step || !sees_all(shot, rect_grow(box, ECHO * scale, ECHO * scale)))
        return;

    /* A state that waits for its turn has a faint outline. */
    Paint paint = {theme->colors.surface,
                   history->taken <= shot->step ? theme->colors.muted : theme->colors.line,
                   theme->lines.outline * fmin(scale, 1), RADIUS * scale, 0};
    Color ink = theme->colors.text;
    Canvas canvas = canvas_about(&shot->canvas, topic_of(TOPIC_STATE, state, 0));
    if (state == step->state) {
        paint.fill = paint.stroke = theme->colors.text;
        ink = theme_text_on(theme, paint.fill);
    } else if (leads_to(shot->map->script, step, state)) {
        paint = paint_accent(theme, accent_of(shot), paint.radius);
        paint.line_width *= 1.5;
        canvas.motion.tint = ARRIVAL;
    }
    if (history->found == shot->step)
        canvas.motion = motion_in(ARRIVAL);
    ShapeId id = shape_id(shot->kind, state, -1);
    canvas_box(&canvas, id, box, paint);
    if (MAP_TYPE * scale >= SMALLEST_LEGIBLE)
        draw_name(shot, &canvas, state, box, ink);

    /* A state that stands for several looks like a pile of them. */
    if (history->members->len < 2 || history->merged > shot->step)
        return;
    canvas.layer = LAYER_BAND;
    if (history->merged == shot->step)
        canvas.motion = motion_in(ARRIVAL);
    box.x += ECHO * scale;
    box.y += ECHO * scale;
    canvas_box(&canvas, id + 2, box, paint_accent(theme, theme->colors.success, paint.radius));
}

/* The polar form of a cubic, whose values at a part's two ends are that part's control points. */
static Point blossom(const Point control[4], double a, double b, double c)
{
    Point first[3];
    for (int i = 0; i < 3; i++)
        first[i] = point_lerp(control[i], control[i + 1], a);
    return point_lerp(point_lerp(first[0], first[1], b), point_lerp(first[1], first[2], b), c);
}

/* Draws the parts of a cubic that are in view. A cut part is another shape under another camera. */
static void draw_segment(const Shot *shot, const Canvas *canvas, ShapeId id, const Point control[4],
                         Paint paint)
{
    for (int first = 0, last = 0; first < SAMPLES; first = MAX(last, first + 1)) {
        Point part[4];
        last = first;
        while (last <= SAMPLES && sees(shot, bezier_point(control, (double)last / SAMPLES)))
            last++;
        for (last--; last > first; last--) {
            double a = (double)first / SAMPLES;
            double b = (double)last / SAMPLES;
            for (int i = 0; i < 4; i++)
                part[i] = blossom(control, i > 2 ? b : a, i > 1 ? b : a, i > 0 ? b : a);
            if (sees(shot, part[1]) && sees(shot, part[2]))
                break;
        }
        if (last > first)
            canvas_curve(canvas, shape_id("part", (int64_t)id, first * (SAMPLES + 1) + last), part,
                         4, paint);
    }
}

static void draw_curve(const Shot *shot, const GraphEdge *edge, int teller, Paint paint)
{
    int segments = (int)edge->curve->len / 3;
    for (int segment = 0; segment < segments; segment++) {
        Canvas canvas = canvas_with(&shot->canvas, LAYER_LIGHT, shot->canvas.motion);
        if (teller == shot->step) {
            canvas.motion =
                motion_in((Phase){lerp(GROWTH.start, GROWTH.end, (double)segment / segments),
                                  lerp(GROWTH.start, GROWTH.end, (segment + 1.0) / segments)});
            canvas.motion.drawn = true;
        }
        Point control[4];
        for (int i = 0; i < 4; i++)
            control[i] =
                transform_point(shot->camera, g_array_index(edge->curve, Point, 3 * segment + i));
        draw_segment(shot, &canvas, shape_id(shot->kind, teller, segment), control, paint);
    }
}

static void draw_arrow(const Shot *shot, const GraphEdge *edge, int teller)
{
    const Colors *colors = &shot->canvas.theme->colors;
    double scale = shot->camera.scale;
    bool fresh = teller == shot->step;
    Paint paint =
        paint_line(fresh ? accent_of(shot).line : colors->muted, (fresh ? 4.5 : 2.25) * scale);
    draw_curve(shot, edge, teller, paint);

    Canvas canvas =
        canvas_with(&shot->canvas, LAYER_LIGHT, fresh ? motion_in(ARRIVAL) : shot->canvas.motion);
    ShapeId id = shape_id(shot->kind, teller, -2);
    Point tail =
        transform_point(shot->camera, g_array_index(edge->curve, Point, edge->curve->len - 1));
    Point tip = transform_point(shot->camera, edge->tip);
    if (sees(shot, tail) && sees(shot, tip))
        canvas_arrowhead(&canvas, id, tail, tip, hypot(tip.x - tail.x, tip.y - tail.y) * 1.15,
                         paint.stroke);
    Rect label = on_screen(shot, rect_grow(edge->label, 0.1 - MAP_INSET, 0));
    if (fresh)
        canvas.motion = motion_in(GROWTH);
    if (shot->map->all_arrows && sees_all(shot, label) && MAP_TYPE * scale >= SMALLEST_LEGIBLE)
        canvas_label(&canvas, id + 1, automaton_script_label(shot->map->script, teller), label,
                     (TextStyle){SYMBOL_BOLD, MAP_TYPE * scale,
                                 fresh ? accent_of(shot).text : colors->text});
}

static void draw_shot(const Shot *shot)
{
    const AutomatonMap *map = shot->map;
    for (StateId state = 0; state < map->script->state_count; state++)
        draw_state(shot, state);
    for (guint i = 0; i < map->tellers->len && g_array_index(map->tellers, int, i) <= shot->step;
         i++)
        draw_arrow(shot, &g_array_index(map->graph->edges, GraphEdge, i),
                   g_array_index(map->tellers, int, i));
}

/* What comes into view slides in from the edge, and what goes slides out. Between views with
 * nothing in common, the camera travels no further than it takes to change the picture. */
static void pan(Shot *shot, Transform before)
{
    Point shift = {shot->camera.shift.x - before.shift.x, shot->camera.shift.y - before.shift.y};
    double views =
        fmax(fmax(fabs(shift.x) / shot->area.width, fabs(shift.y) / shot->area.height), 1);
    shift = (Point){shift.x / views, shift.y / views};
    Motion *motion = &shot->canvas.motion;
    motion->from.shift = (Point){-shift.x, -shift.y};
    motion->within = rect_grow(shot->area, 3, 3);
    motion->enter = (Phase){PAN.start, PAN.start + PAN_FADE};

    g_autoptr(Scene) old = scene_new(shot->canvas.scene->background, shot->canvas.scene->easing);
    Shot earlier = {shot->map, shot->canvas, shot->step - 1, before, shot->area, shot->kind};
    earlier.canvas.scene = old;
    draw_shot(&earlier);
    for (guint i = 0; i < old->shapes->len; i++) {
        ShapeId id = g_array_index(old->shapes, Shape, i).id;
        scene_add_exit(shot->canvas.scene, (Exit){id - id % SHAPE_PARTS,
                                                  {1, shift},
                                                  PAN,
                                                  {PAN.end - PAN_FADE, PAN.end},
                                                  motion->within});
    }
}

static Rect draw_heading(const AutomatonMap *map, const Canvas *canvas, Rect area)
{
    g_autoptr(Phrase) remark =
        phrase_of(map->all_arrows ? "" : theme_word(canvas->theme, "build-first-arrows"), PROSE,
                  canvas->theme->colors.muted);
    return heading_draw(canvas, "automaton", remark, area);
}

void automaton_map_draw(const AutomatonMap *map, const Canvas *canvas, int step)
{
    draw_heading(map, canvas,
                 (Rect){map->area.x, map->area.y - HEADING_HEIGHT, map->area.width, 0});
    Shot shot = {map,       canvas_with(canvas, LAYER_MAIN, motion_in(PAN)),
                 step,      map->cameras[step],
                 map->area, "map"};
    shot.canvas.motion.tint = (Phase){0.1, 0.3};
    Transform before = map->cameras[MAX(step - 1, 0)];
    if (before.shift.x != shot.camera.shift.x || before.shift.y != shot.camera.shift.y)
        pan(&shot, before);
    draw_shot(&shot);
}

void automaton_map_draw_whole(const AutomatonMap *map, const Canvas *canvas, Rect area)
{
    if (!map->all_arrows)
        area = draw_heading(map, canvas, area);
    draw_shot(&(Shot){map, *canvas, (int)map->script->steps->len - 1, automaton_map_fit(map, area),
                      area, "whole-map"});
}
