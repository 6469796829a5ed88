/* Draws the stack at one step. */
#include "story/glr/plot_view.h"
#include "story/glr/stack_grid.h"
#include "story/token_boxes.h"

enum { PART_LABEL = 1, PART_STATE, LINK_POINTS = 10 };

typedef struct {
    const StackPanel *panel;
    const Trace *trace;
    const Lives *lives;
    const Theme *theme;
    const Moment *moment;
    Canvas canvas; /* for what was there before */
    bool has_input;
    Lanes lanes;
    double starts[MOST_BERTHS + 1]; /* of each column */
} Painter;

/* Places are worked out in ems, with x along the stack and y across it. */
static Point on_screen(const Painter *painter, Point place)
{
    const StackPanel *panel = painter->panel;
    Rect area = panel->area;
    return panel->upright
               ? (Point){area.x + place.y * panel->size, rect_bottom(area) - place.x * panel->size}
               : (Point){area.x + place.x * panel->size,
                         area.y + HEADING_HEIGHT + place.y * panel->size};
}

static double lane_middle(const Painter *painter, int lane)
{
    double breadth = lane_breadth(painter->panel, painter->panel->upright);
    return lane * (breadth + LANE_GAP) + breadth / 2;
}

static Rect place_of(const Painter *painter, const Berth *berth)
{
    double breadth = lane_breadth(painter->panel, painter->panel->upright);
    return (Rect){painter->starts[berth->column], lane_middle(painter, berth->lane) - breadth / 2,
                  painter->lanes.widths[berth->column], breadth};
}

static Rect box_of(const Painter *painter, const Berth *berth)
{
    Rect place = place_of(painter, berth);
    Point a = on_screen(painter, (Point){place.x, place.y});
    Point b = on_screen(painter, (Point){rect_right(place), rect_bottom(place)});
    return (Rect){a.x, fmin(a.y, b.y), b.x - a.x, fabs(b.y - a.y)};
}

static bool is_dying(const Painter *painter, EntryId entry)
{
    return painter->moment->action == ACTION_DIE &&
           painter->lives->entries[entry].last == painter->moment->last;
}

static bool is_on_path(const Painter *painter, LinkId link, EntryId entry)
{
    const Moment *moment = painter->moment;
    int length =
        moment->action == ACTION_REDUCE ? painter->trace->grammar->rules[moment->rule].length : 0;
    for (int i = 0; i < length; i++) {
        LinkId own = gss_path(painter->trace, moment->last)[i];
        if (own == link || painter->trace->graph->links[own].above == entry)
            return true;
    }
    return false;
}

static Paint entry_paint(const Painter *painter, EntryId entry)
{
    const Theme *theme = painter->theme;
    const Moment *moment = painter->moment;
    bool acts = !moment->is_opening && moment->action != ACTION_PREFER;
    if (is_dying(painter, entry))
        return paint_accent(theme, theme->colors.error, 0);
    if (acts && entry == moment->after) {
        Paint paint = moment->action == ACTION_REDUCE
                          ? paint_lit(theme, moment->color, 0)
                          : paint_accent(theme, moment_accent(moment, theme), 0);
        paint.line_width *= 1.5;
        return paint;
    }
    Paint paint = {theme->colors.surface, color_fade(theme->colors.text, 0), theme->lines.outline,
                   0, 0};
    if (is_on_path(painter, NO_LINK, entry)) {
        paint = paint_lit(theme, moment->color, 0);
        paint.stroke = color_mix(theme_matte(theme), moment->color, 0.45);
    }
    if (entry_is_popped(painter->trace, painter->lives, entry, moment->last)) {
        paint.fill = theme_matte(theme);
        paint.stroke = paint.stroke.alpha > 0 ? paint.stroke : theme->colors.line;
    } else if (painter->lives->careers[entry].last > moment->last) {
        paint.stroke = theme->colors.text;
    }
    return paint;
}

static Canvas entry_canvas(const Painter *painter, EntryId entry)
{
    const Moment *moment = painter->moment;
    Canvas canvas = canvas_about(&painter->canvas, topic_of(TOPIC_ENTRY, entry, 0));
    if (moment->is_opening || painter->lives->entries[entry].born != moment->last)
        return canvas;
    canvas = canvas_with(&canvas, LAYER_FLYING, motion_in(moment_phase(moment, 0.66, 1)));
    if (moment->action == ACTION_SHIFT && painter->has_input) {
        canvas.motion.origin = token_shape(moment->token);
        canvas.motion.move = moment_phase(moment, 0.3, 1);
        canvas.motion.tint = canvas.motion.enter = moment_phase(moment, 0.32, 0.5);
    } else {
        canvas.motion.from.shift = painter->panel->upright ? (Point){0, -24} : (Point){24, 0};
    }
    return canvas;
}

static void draw_entry(const Painter *painter, const Berth *berth)
{
    const StackPanel *panel = painter->panel;
    const Narration *narration = panel->spec.narration;
    const StackEntry *entry = narration_entry(narration, berth->entry);
    Rect box = box_of(painter, berth);
    Paint paint = entry_paint(painter, berth->entry);
    paint.radius = corner_radius(painter->theme->terminal_corners, box.height);
    Canvas canvas = entry_canvas(painter, berth->entry);
    ShapeId id = shape_id("entry", berth->entry, 0);
    canvas_box(&canvas, id, box, paint);

    Rect label = rect_grow(box, -ENTRY_PADDING * panel->size, 0);
    label.width -= panel->state_ems * panel->size;
    Color color = is_dying(painter, berth->entry)
                      ? painter->theme->colors.text
                      : packed_node_color(narration, entry->node, painter->moment->last);
    g_autofree char *text =
        canvas_shorten(&canvas, grammar_label(narration->grammar, entry->symbol), SYMBOL_BOLD,
                       LONGEST_ENTRY_LABEL, CUT_MIDDLE);
    canvas_text(&canvas, id + PART_LABEL, text, rect_center(label), ALIGN_CENTER,
                (TextStyle){SYMBOL_BOLD, panel->size, color});
    if (canvas.motion.origin != NO_SHAPE)
        canvas.motion = motion_in(moment_phase(painter->moment, 0.84, 1));
    if (entry->state != NO_STATE && panel->state_ems > 0)
        canvas_number(&canvas, id + PART_STATE, entry->state,
                      (Point){rect_right(box) - ENTRY_PADDING * panel->size, rect_center(box).y},
                      ALIGN_RIGHT,
                      (TextStyle){SYMBOL, fmax(panel->size * 0.88, TYPE_FLOOR),
                                  painter->theme->colors.muted});
}

/* From the entry below to the one above: a bend in each gap, and a straight run between them. */
static void trace_forward(const Painter *painter, const Route *route, Point points[LINK_POINTS])
{
    const Berth *below = &painter->lanes.berths[route->below];
    const Berth *above = &painter->lanes.berths[route->above];
    double gap = painter->panel->spec.gap, run = lane_middle(painter, route->lane);
    Point start = {painter->starts[below->column + 1] - gap,
                   below->column == OUT_OF_SIGHT ? run : lane_middle(painter, below->lane)};
    Point end = {painter->starts[above->column], lane_middle(painter, above->lane)};
    bool is_short = above->column == below->column + 1;
    Point from = is_short ? point_lerp(start, end, 0.5) : (Point){start.x + gap, run};
    Point to = is_short ? from : (Point){end.x - gap, run};
    double bend = is_short ? gap / 4 : gap / 2;
    points[0] = start;
    points[1] = (Point){start.x + bend, start.y};
    points[8] = (Point){end.x - bend, end.y};
    points[9] = end;
    points[2] = is_short ? point_lerp(points[1], points[8], 0.25) : (Point){from.x - bend, run};
    points[7] = is_short ? point_lerp(points[1], points[8], 0.75) : (Point){to.x + bend, run};
    for (int i = 0; i < 4; i++)
        points[3 + i] = point_lerp(from, to, i / 3.0);
}

/* A link that ε rules have turned back runs between the lanes. */
static void trace_backward(const Painter *painter, const Route *route, Point points[LINK_POINTS])
{
    Rect below = place_of(painter, &painter->lanes.berths[route->below]);
    Rect above = place_of(painter, &painter->lanes.berths[route->above]);
    double run = rect_bottom(below) + LANE_GAP / 2;
    Point start = {rect_right(below), rect_center(below).y}, end = {above.x, rect_center(above).y};
    points[0] = start;
    points[1] = (Point){start.x + TURNING_ROOM, start.y};
    points[2] = (Point){start.x + TURNING_ROOM, run};
    for (int i = 0; i < 4; i++)
        points[3 + i] = (Point){lerp(start.x, end.x, i / 3.0), run};
    points[7] = (Point){end.x - TURNING_ROOM, run};
    points[8] = (Point){end.x - TURNING_ROOM, end.y};
    points[9] = end;
}

static Paint link_paint(const Painter *painter, const Route *route, bool *is_lit)
{
    const Theme *theme = painter->theme;
    const Moment *moment = painter->moment;
    EntryId above = painter->lanes.berths[route->above].entry;
    Paint paint = paint_line(theme->colors.muted, theme->lines.edge);
    *is_lit = true;
    if (route->link == painter->trace->graph->steps[moment->last].link)
        return paint_line(moment->rule == NO_RULE ? theme->colors.lookahead.line : moment->color,
                          theme->lines.active_edge);
    if (is_dying(painter, above)) {
        paint.stroke = theme->colors.error.line;
        paint.dash = 6;
    } else if (is_on_path(painter, route->link, NO_ENTRY)) {
        paint.stroke = moment->color;
    } else {
        *is_lit = false;
    }
    if (entry_is_popped(painter->trace, painter->lives, above, moment->last))
        paint.stroke = color_mix(theme_matte(theme), paint.stroke, 0.4);
    return paint;
}

static void draw_link(const Painter *painter, const Route *route)
{
    const Berth *berths = painter->lanes.berths;
    Point points[LINK_POINTS];
    if (berths[route->below].column < berths[route->above].column)
        trace_forward(painter, route, points);
    else
        trace_backward(painter, route, points);
    for (int i = 0; i < LINK_POINTS; i++)
        points[i] = on_screen(painter, points[i]);
    bool is_lit = false;
    Paint paint = link_paint(painter, route, &is_lit);
    Canvas canvas = canvas_about(&painter->canvas, topic_of(TOPIC_LINK, route->link, 0));
    canvas.layer = is_lit ? LAYER_LINE + 1 : LAYER_LINE;
    /* A dashed line takes the place of the solid one, and must not keep the eye waiting. */
    if (paint.dash > 0)
        canvas.motion.enter = (Phase){0.05, 0.3};
    if (painter->lives->link_births[route->link] == painter->moment->last) {
        canvas.motion = motion_in(moment_phase(painter->moment, 0.6, 0.95));
        canvas.motion.drawn = true;
    }
    canvas_curve(&canvas, shape_id("link", route->link, 0), points, LINK_POINTS, paint);
}

/* At the foot of each lane that runs out of sight: how many entries lie under it. */
static void draw_hidden_counts(const Painter *painter)
{
    const StackPanel *panel = painter->panel;
    const Lanes *lanes = &painter->lanes;
    int counts[MOST_LANES] = {0};
    for (const Route *route = lanes->routes; route < lanes->routes + lanes->route_count; route++) {
        const Berth *below = &lanes->berths[route->below];
        if (route->lane != OUT_OF_SIGHT && below->column == OUT_OF_SIGHT)
            counts[route->lane] =
                MAX(counts[route->lane], painter->trace->entries[below->entry].depth + 1);
    }
    for (int lane = 0; lane < MOST_LANES; lane++) {
        if (counts[lane] == 0)
            continue;
        g_autofree char *note = stack_hidden_note(painter->theme, counts[lane], panel->upright);
        Point at = {panel->spec.reserve / 2, lane_middle(painter, lane)};
        canvas_text(&painter->canvas, shape_id("stack-more", lane, 0), note, on_screen(painter, at),
                    ALIGN_CENTER, (TextStyle){PROSE, TYPE_FLOOR, painter->theme->colors.muted});
    }
}

static void draw_heading(const Painter *painter, const Canvas *canvas)
{
    const StackPanel *panel = painter->panel;
    g_autoptr(Phrase) remark = phrase_new();
    if (painter->lanes.is_thinned)
        phrase_add_wording(remark, canvas->theme, "glr-stack-thinned", PROSE,
                           canvas->theme->colors.muted, NULL);
    if (!panel->upright) {
        heading_draw(canvas, "glr-stack", remark, panel->area);
        return;
    }
    Rect below = canvas_heading(canvas, "glr-stack", panel->area);
    phrase_draw(canvas, shape_id("stack-note", 0, 0), remark, (Point){below.x, below.y + 4},
                ALIGN_LEFT, TYPE_FLOOR, below.width);
}

void stack_panel_draw(const StackPanel *panel, const Canvas *canvas, const Moment *moment,
                      bool has_input)
{
    g_autofree Painter *painter = g_new(Painter, 1);
    *painter = (Painter){
        .panel = panel,
        .trace = panel->spec.narration->trace,
        .lives = panel->spec.lives,
        .theme = canvas->theme,
        .moment = moment,
        .canvas = canvas_with(canvas, LAYER_MAIN, moment_cause(moment)),
        .has_input = has_input,
    };
    painter->canvas.motion.move = moment_phase(moment, 0.26, 0.64);
    painter->canvas.motion.enter = moment_phase(moment, 0.56, 0.8);
    Lanes *lanes = &painter->lanes;
    lanes_plan(lanes, &panel->spec, moment->last);
    painter->starts[0] = lanes->is_cut ? panel->spec.reserve + panel->spec.gap : 0;
    for (int i = 0; i < lanes->column_count; i++)
        painter->starts[i + 1] = painter->starts[i] + lanes->widths[i] + panel->spec.gap;

    draw_heading(painter, canvas);
    for (int i = 0; i < lanes->route_count; i++) {
        if (lanes->routes[i].lane != OUT_OF_SIGHT)
            draw_link(painter, &lanes->routes[i]);
    }
    for (int i = 0; i < lanes->berth_count; i++) {
        if (lanes->berths[i].lane != OUT_OF_SIGHT)
            draw_entry(painter, &lanes->berths[i]);
    }
    draw_hidden_counts(painter);
}
