#include "story/glr/stack_panel.h"

#include "story/glr/lanes.h"
#include "story/glr/plot_view.h"
#include "story/token_boxes.h"

/* In ems. */
static const double CELL_HEIGHT = 1.75;
static const double LANE_GAP = 0.5;
static const double PADDING = 0.42;
static const double TIGHTEST_GAP = 1.15;
static const double LOOSEST_GAP = 2.4;
static const double LONGEST_LABEL = 8;

enum { LARGEST_TYPE = 32, STEPS_SAMPLED = 400, PART_LABEL = 1, PART_STATE };

struct StackPanel {
    LaneSpec spec;
    double *entry_ems;
    double state_ems;
    int lanes_wanted;
    double ems_wanted; /* by the longest stack */
    int columns_wanted;
    Rect area;
    double size;
};

typedef struct {
    const StackPanel *panel;
    const Trace *trace;
    const Lives *lives;
    const Theme *theme;
    const Moment *moment;
    Canvas canvas; /* for what was there before */
    bool has_input;
    Lanes lanes;
    double lefts[MOST_BERTHS + 1]; /* of each column */
} Painter;

static char *hidden_note(const Theme *theme, int count)
{
    return wording_plain(theme, "more", (Filler[]){{"count", .number = count}, {0}});
}

static void measure_entries(StackPanel *panel)
{
    const Narration *narration = panel->spec.narration;
    const Canvas *gauge = &narration->gauge;
    StateId highest = NO_STATE;
    int deepest = 0;
    panel->entry_ems = g_new0(double, (size_t)narration->grammar->symbol_count);
    for (EntryId id = 0; id < narration->trace->entry_count; id++) {
        highest = MAX(highest, narration_entry(narration, id)->state);
        deepest = MAX(deepest, narration_entry(narration, id)->depth);
    }
    panel->state_ems = highest > 0 ? canvas_digits_width(gauge, highest) + PADDING : 0;
    for (EntryId id = 0; id < narration->trace->entry_count; id++) {
        SymbolId symbol = narration_entry(narration, id)->symbol;
        if (panel->entry_ems[symbol] > 0)
            continue;
        double label =
            canvas_measure(gauge, grammar_label(narration->grammar, symbol), SYMBOL_BOLD);
        panel->entry_ems[symbol] =
            CLAMP(label, 0.8, LONGEST_LABEL) + panel->state_ems + 2 * PADDING + 0.02;
    }
    panel->spec.entry_ems = panel->entry_ems;
    g_autofree char *note = hidden_note(gauge->theme, 0);
    panel->spec.reserve = canvas_measure(gauge, note, PROSE) + canvas_digits_width(gauge, deepest);
}

StackPanel *stack_panel_new(const Narration *narration, const Lives *lives)
{
    StackPanel *panel = g_new0(StackPanel, 1);
    panel->spec = (LaneSpec){.narration = narration,
                             .lives = lives,
                             .gap = TIGHTEST_GAP,
                             .room = INFINITY,
                             .most_lanes = MOST_LANES};
    measure_entries(panel);
    int count = narration->trace->step_count;
    g_autofree Lanes *lanes = g_new(Lanes, 1);
    for (StepId step = 0; step < count; step += count / STEPS_SAMPLED + 1) {
        lanes_plan(lanes, &panel->spec, step);
        panel->lanes_wanted = MAX(panel->lanes_wanted, MAX(lanes->lane_count, 2));
        if (lanes->width > panel->ems_wanted) {
            panel->ems_wanted = lanes->width;
            panel->columns_wanted = lanes->column_count;
        }
    }
    return panel;
}

void stack_panel_free(StackPanel *panel)
{
    if (!panel)
        return;
    g_free(panel->entry_ems);
    g_free(panel);
}

int stack_panel_lanes_wanted(const StackPanel *panel)
{
    return panel->lanes_wanted;
}

double stack_panel_width_wanted(const StackPanel *panel)
{
    return panel->ems_wanted * TYPE_FLOOR;
}

double stack_panel_height(int lanes, double size)
{
    return HEADING_HEIGHT + (lanes * (CELL_HEIGHT + LANE_GAP) - LANE_GAP / 2) * size;
}

void stack_panel_place(StackPanel *panel, Rect area)
{
    panel->area = area;
    panel->size = LARGEST_TYPE;
    while (panel->size > TYPE_FLOOR &&
           (stack_panel_height(panel->lanes_wanted, panel->size) > area.height + 0.5 ||
            panel->ems_wanted * panel->size > area.width))
        panel->size--;
    LaneSpec *spec = &panel->spec;
    while (spec->most_lanes > 2 &&
           stack_panel_height(spec->most_lanes, panel->size) > area.height + 0.5)
        spec->most_lanes--;
    /* A link that turns back goes round the right of its column. */
    spec->room = area.width / panel->size - TIGHTEST_GAP / 2;
    spec->gap = CLAMP(TIGHTEST_GAP + (spec->room - panel->ems_wanted) / panel->columns_wanted,
                      TIGHTEST_GAP, LOOSEST_GAP);
}

static double lane_y(const Painter *painter, int lane)
{
    const StackPanel *panel = painter->panel;
    return panel->area.y + HEADING_HEIGHT + (lane + 0.5) * (CELL_HEIGHT + LANE_GAP) * panel->size -
           LANE_GAP * panel->size / 4;
}

static Rect box_of(const Painter *painter, const Berth *berth)
{
    double size = painter->panel->size;
    return (Rect){painter->lefts[berth->column],
                  lane_y(painter, berth->lane) - CELL_HEIGHT * size / 2,
                  painter->lanes.widths[berth->column] * size, CELL_HEIGHT * size};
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
        paint.dash = 6;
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
        canvas.motion.from.shift = (Point){24, 0};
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

    Rect label = rect_grow(box, -PADDING * panel->size, 0);
    label.width -= panel->state_ems * panel->size;
    Color color = is_dying(painter, berth->entry)
                      ? painter->theme->colors.text
                      : packed_node_color(narration, entry->node, painter->moment->last);
    g_autofree char *text =
        canvas_shorten(&canvas, grammar_label(narration->grammar, entry->symbol), SYMBOL_BOLD,
                       LONGEST_LABEL, CUT_MIDDLE);
    canvas_text(&canvas, id + PART_LABEL, text, rect_center(label), ALIGN_CENTER,
                (TextStyle){SYMBOL_BOLD, panel->size, color});
    if (canvas.motion.origin != NO_SHAPE)
        canvas.motion = motion_in(moment_phase(painter->moment, 0.84, 1));
    if (entry->state != NO_STATE && panel->state_ems > 0)
        canvas_number(&canvas, id + PART_STATE, entry->state,
                      (Point){rect_right(box) - PADDING * panel->size, rect_center(box).y},
                      ALIGN_RIGHT,
                      (TextStyle){SYMBOL, fmax(panel->size * 0.88, TYPE_FLOOR),
                                  painter->theme->colors.muted});
}

/* From the entry below to the one above: a bend in each gap, and a straight run between them. */
static void trace_forward(const Painter *painter, const Route *route, Point points[10])
{
    const StackPanel *panel = painter->panel;
    const Berth *below = &painter->lanes.berths[route->below];
    Rect above = box_of(painter, &painter->lanes.berths[route->above]);
    double gap = panel->spec.gap * panel->size, y = lane_y(painter, route->lane);
    Point end = {above.x, rect_center(above).y};
    Point start = {painter->lefts[below->column + 1] - gap,
                   below->column == OUT_OF_SIGHT ? y : lane_y(painter, below->lane)};
    Point run_start = {start.x + gap, y}, run_end = {end.x - gap, y};
    if (run_start.x > run_end.x + 1)
        run_start = run_end = point_lerp(start, end, 0.5);
    bool is_short = run_start.x == run_end.x && end.x - start.x < gap + 1;
    double bend = is_short ? gap / 4 : gap / 2;
    points[0] = start;
    points[1] = (Point){start.x + bend, start.y};
    points[2] = is_short ? point_lerp(points[1], (Point){end.x - bend, end.y}, 0.25)
                         : (Point){run_start.x - bend, y};
    for (int i = 0; i < 4; i++)
        points[3 + i] = point_lerp(run_start, run_end, i / 3.0);
    points[8] = (Point){end.x - bend, end.y};
    points[7] = is_short ? point_lerp(points[1], points[8], 0.75) : (Point){run_end.x + bend, y};
    points[9] = end;
}

/* A link that ε rules have turned back runs between the lanes. */
static void trace_backward(const Painter *painter, const Route *route, Point points[10])
{
    const StackPanel *panel = painter->panel;
    Rect below = box_of(painter, &painter->lanes.berths[route->below]);
    Rect above = box_of(painter, &painter->lanes.berths[route->above]);
    double reach = TIGHTEST_GAP * panel->size / 2;
    double y = rect_bottom(below) + LANE_GAP * panel->size / 2;
    Point start = {rect_right(below), rect_center(below).y}, end = {above.x, rect_center(above).y};
    points[0] = start;
    points[1] = (Point){start.x + reach, start.y};
    points[2] = (Point){start.x + reach, y};
    for (int i = 0; i < 4; i++)
        points[3 + i] = (Point){lerp(start.x, end.x, i / 3.0), y};
    points[7] = (Point){end.x - reach, y};
    points[8] = (Point){end.x - reach, end.y};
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
    if (is_dying(painter, above))
        paint.stroke = theme->colors.error.line;
    else if (is_on_path(painter, route->link, NO_ENTRY))
        paint.stroke = moment->color;
    else
        *is_lit = false;
    if (is_dying(painter, above) ||
        entry_is_popped(painter->trace, painter->lives, above, moment->last))
        paint.dash = 6;
    return paint;
}

static void draw_link(const Painter *painter, const Route *route)
{
    const Berth *berths = painter->lanes.berths;
    Point points[10];
    if (berths[route->below].column < berths[route->above].column)
        trace_forward(painter, route, points);
    else
        trace_backward(painter, route, points);
    bool is_lit = false;
    Paint paint = link_paint(painter, route, &is_lit);
    Canvas canvas = canvas_about(&painter->canvas, topic_of(TOPIC_LINK, route->link, 0));
    canvas.layer = is_lit ? LAYER_LINE + 1 : LAYER_LINE;
    if (painter->lives->link_births[route->link] == painter->moment->last) {
        canvas.motion = motion_in(moment_phase(painter->moment, 0.6, 0.95));
        canvas.motion.drawn = true;
    }
    canvas_curve(&canvas, shape_id("link", route->link, 0), points, 10, paint);
}

/* At the left end of each lane that runs out of sight: how many entries lie under it. */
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
        g_autofree char *note = counts[lane] ? hidden_note(painter->theme, counts[lane]) : NULL;
        Point at = {panel->area.x + (panel->spec.reserve - 0.3) * panel->size,
                    lane_y(painter, lane)};
        if (note)
            canvas_text(&painter->canvas, shape_id("stack-more", lane, 0), note, at, ALIGN_RIGHT,
                        (TextStyle){PROSE, TYPE_FLOOR, painter->theme->colors.muted});
    }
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
    painter->lefts[0] =
        panel->area.x + (lanes->is_cut ? panel->spec.reserve + panel->spec.gap : 0) * panel->size;
    for (int i = 0; i < lanes->column_count; i++)
        painter->lefts[i + 1] =
            painter->lefts[i] + (lanes->widths[i] + panel->spec.gap) * panel->size;

    g_autoptr(Phrase) remark = phrase_new();
    if (lanes->is_thinned)
        phrase_add_wording(remark, canvas->theme, "glr-stack-thinned", PROSE,
                           canvas->theme->colors.muted, NULL);
    heading_draw(canvas, "glr-stack", remark, panel->area);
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
