#include "story/glr/plot_view.h"

#include "story/token_boxes.h"
#include "story/tree/shot.h"

/* In ems. */
static const double TIGHTEST_PITCH = 3.1;
static const double LOOSEST_PITCH = 4.8;
static const double LOOSEST_SPREAD = 1.4;
static const double DOT = 0.62;
static const double DOT_ROW = 1.4; /* what dots add to the height of their rank */

enum { PART_LABEL = 1, PART_FOLD, PART_RING, PART_BADGE, LINES_AT_FULL_WIDTH = 34 };

typedef struct {
    const PlotView *view;
    const Plot *plot;
    const PackedForest *forest;
    const Theme *theme;
    const Canvas *canvas;
    const Moment *moment; /* or NULL */
    StepId step;
    ReadingId active; /* the reading that the step is about */
    bool drops;       /* the step throws away what ends with it */
    double left, spread;
    double *levels; /* the middle of each rank */
} Painter;

Size plot_extent(const Plot *plot)
{
    double height = plot->top_rank * TIGHTEST_PITCH + NODE_HEIGHT + HALO;
    for (int rank = 0; rank <= plot->top_rank; rank++)
        height += plot->has_dots[rank] * DOT_ROW;
    return (Size){plot->width + 2 * HALO, height};
}

static bool reading_stands(const Reading *reading, StepId step)
{
    return reading->born <= step && step <= reading->died;
}

Color packed_node_color(const Narration *narration, NodeId node, StepId step)
{
    const PackedForest *forest = narration->trace->packed;
    Color plain = narration->gauge.theme->colors.text;
    RuleId rule = NO_RULE;
    for (ReadingId id = node == NO_NODE ? NO_READING : forest->nodes[node].readings;
         id != NO_READING; id = forest->readings[id].next) {
        const Reading *reading = &forest->readings[id];
        if (reading->born > step || reading->died <= step)
            continue;
        if (rule != NO_RULE && rule != reading->rule)
            return plain;
        rule = reading->rule;
    }
    return rule == NO_RULE ? plain : narration->rule_colors[rule];
}

static Point center_of(const Painter *painter, const Spot *spot)
{
    return (Point){painter->left + spot->x * painter->spread, painter->levels[spot->rank]};
}

static Rect box_of(const Painter *painter, const Spot *spot)
{
    double size = painter->view->size;
    return rect_around(center_of(painter, spot), spot->width * size,
                       (spot->rank > 0 ? NODE_HEIGHT : TOKEN_HEIGHT) * size);
}

static double line_width(const Painter *painter, double full)
{
    return fmax(full * fmin(painter->view->size / LINES_AT_FULL_WIDTH, 1.3), 1);
}

static Life life_of(const Painter *painter, NodeId node)
{
    return painter->view->lives->nodes[node];
}

static bool is_doomed(const Painter *painter, NodeId node)
{
    return painter->drops && life_of(painter, node).last == painter->step;
}

static bool arc_stands(const Painter *painter, const Arc *arc)
{
    return life_spans(life_of(painter, plot_spot(painter->plot, arc->parent)->node),
                      painter->step) &&
           reading_stands(&painter->forest->readings[arc->reading], painter->step);
}

static Canvas popping(const Painter *painter, Point center, double start)
{
    Motion motion = motion_in(moment_phase(painter->moment, start, fmin(start + 0.36, 1)));
    motion.from = transform_between(center, center, 0.55);
    return canvas_with(painter->canvas, LAYER_MAIN, motion);
}

/* What is older than the step takes its new look once the cause has lit up. */
static Canvas settled(const Painter *painter, Layer layer)
{
    Canvas canvas = canvas_with(painter->canvas, layer, painter->canvas->motion);
    if (painter->moment)
        canvas.motion.tint = moment_phase(painter->moment, 0.3, 0.7);
    return canvas;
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
    Paint paint = paint_line(
        painter->view->narration->rule_colors[reading->rule],
        line_width(painter, arc->reading == painter->active ? lines->active_edge : lines->edge));
    if (reading->died == painter->step ||
        is_doomed(painter, plot_spot(painter->plot, arc->parent)->node)) {
        paint.stroke = painter->theme->colors.error.line;
        paint.dash = paint.line_width * 2.6;
    }
    return paint;
}

/* The step's own edges lie over the others, and grow upwards if they are new. */
static Canvas edge_canvas(const Painter *painter, const Arc *arc, double start, double end)
{
    Canvas canvas = settled(painter, arc->reading == painter->active ? LAYER_LINE + 1 : LAYER_LINE);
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
    Canvas canvas =
        is_new ? popping(painter, rect_center(box), 0.12) : settled(painter, LAYER_MAIN);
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

/* Rises along the child's trunk, and bends within the gap below the parent. */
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
    if (!painter->plot->has_dots[parent->rank]) {
        double reach = (parent->width / 2 - NODE_HEIGHT * 0.3) * size;
        fork.x += reach * tanh((foot.x - fork.x) / (3 * reach + 2 * size));
        fork.y -= 0.07 * NODE_HEIGHT * size;
    }
    Point bend = {foot.x, painter->levels[parent->rank - 1] - (NODE_HEIGHT / 2 + RING) * size};
    double drop = bend.y - fork.y;
    Point points[] = {
        foot, point_lerp(foot, bend, 1 / 3.0), point_lerp(foot, bend, 2 / 3.0),
        bend, {foot.x, fork.y + drop * 0.3},   {lerp(fork.x, foot.x, 0.16), fork.y + drop * 0.6},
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
    Canvas dot = canvas_with(&canvas, LAYER_MAIN, painter->canvas->motion);
    if (painter->moment)
        dot.motion.enter = moment_phase(painter->moment, 0.6, 0.9);
    canvas_box(&dot, id + 1, rect_around(fork, DOT * size, DOT * size),
               (Paint){.fill = paint.stroke, .radius = DOT * size / 2});
}

static void draw_fold(const Painter *painter, const Spot *spot, ShapeId id, Color color)
{
    int first = 0, last = 0;
    plot_find_span(painter->plot, spot, &first, &last);
    if (first > last)
        return;
    Rect above = box_of(painter, spot);
    Rect below = rect_union(box_of(painter, plot_spot(painter->plot, first)),
                            box_of(painter, plot_spot(painter->plot, last)));
    double inset = 0.3 * painter->view->size;
    Point corners[] = {{rect_center(above).x, rect_bottom(above) - 4},
                       {rect_right(below) - inset, below.y},
                       {below.x + inset, below.y}};
    Canvas canvas = settled(painter, LAYER_BAND);
    canvas.topic = topic_of(TOPIC_NODE, spot->node, 0);
    canvas_lines(&canvas, id + PART_FOLD, corners, 3,
                 (Paint){color_fade(color, 0.16), color_fade(color, 0.5), 1.5, 0, 0});
}

static void draw_ambiguity(const Painter *painter, const Spot *spot, ShapeId id, int count)
{
    const Theme *theme = painter->theme;
    double size = painter->view->size;
    Rect ring = rect_grow(box_of(painter, spot), RING * size, RING * size);
    Canvas canvas = settled(painter, LAYER_LIGHT + 1);
    canvas.topic = topic_of(TOPIC_NODE, spot->node, 0);
    if (painter->moment && painter->moment->node == spot->node)
        canvas.motion.enter = moment_phase(painter->moment, 0.7, 1);
    Paint paint = paint_accent(theme, theme->colors.lookahead,
                               corner_radius(theme->nonterminal_corners, ring.height));
    paint.line_width = size / 7;
    canvas_box(&canvas, id + PART_RING, ring, paint);
    g_autofree char *badge = readings_badge(theme, count);
    canvas_text(&canvas, id + PART_BADGE, badge,
                (Point){rect_right(ring) + RING * size, rect_center(ring).y}, ALIGN_LEFT,
                (TextStyle){PROSE_BOLD, fmax(size * BADGE_TYPE, fmin(size, TYPE_FLOOR)),
                            theme->colors.lookahead.text});
}

static void draw_halo(const Painter *painter, Rect box, Color color)
{
    Canvas canvas = popping(painter, rect_center(box), 0.64);
    canvas.layer = LAYER_LIGHT;
    box = rect_grow(box, HALO * painter->view->size, HALO * painter->view->size);
    canvas_box(&canvas, shape_id("halo", painter->moment->beat, 0), box,
               (Paint){.fill = color_fade(color, 0.22),
                       .radius = corner_radius(canvas.theme->nonterminal_corners, box.height)});
}

static void draw_node(const Painter *painter, const Spot *spot)
{
    const Theme *theme = painter->theme;
    const Moment *moment = painter->moment;
    if (!life_spans(life_of(painter, spot->node), painter->step))
        return;
    Rect box = box_of(painter, spot);
    ShapeId id = shape_id("forest-node", spot->node, 0);
    Color color = packed_node_color(painter->view->narration, spot->node, painter->step);
    if (spot->reading_count == 0)
        draw_fold(painter, spot, id, color);
    Paint paint = paint_lit(theme, color, corner_radius(theme->nonterminal_corners, box.height));
    if (is_doomed(painter, spot->node)) {
        paint = paint_accent(theme, theme->colors.error, paint.radius);
        color = theme->colors.text;
    } else if (theme->node_style == NODES_SOLID) {
        paint.fill = color;
        color = theme_text_on(theme, color);
    }
    paint.line_width = line_width(painter, paint.line_width);
    bool is_new = moment && life_of(painter, spot->node).born == painter->step;
    Canvas canvas =
        is_new ? popping(painter, rect_center(box), 0.62) : settled(painter, LAYER_MAIN);
    canvas.topic = topic_of(TOPIC_NODE, spot->node, 0);
    canvas_box(&canvas, id, box, paint);
    g_autofree char *text = spot_text(painter->view->narration, painter->plot, spot);
    canvas_text(&canvas, id + PART_LABEL, text, rect_center(box), ALIGN_CENTER,
                (TextStyle){SYMBOL_BOLD, painter->view->size, color});

    int readings = packed_reading_count(painter->forest, spot->node, painter->step);
    if (readings > 1)
        draw_ambiguity(painter, spot, id, readings);
    else if (moment && moment->action == ACTION_ACCEPT && spot->node == painter->forest->root)
        draw_halo(painter, box, theme->colors.success.line);
    else if (moment && moment->node == spot->node)
        draw_halo(painter, box, moment->color);
}

static void draw_input(const Painter *painter, const Spot *spot)
{
    const PlotView *view = painter->view;
    Rect box = box_of(painter, spot);
    g_autofree char *text = spot_text(view->narration, painter->plot, spot);
    if (spot->kind == SPOT_TOKEN)
        token_draw(painter->canvas, view->narration, painter->moment, spot->first, box, view->size,
                   view->area);
    else if (spot->kind == SPOT_TOKENS)
        token_box_draw(painter->canvas, shape_id("forest-tokens", spot->first, spot->end), text,
                       box, view->size, true);
    else
        canvas_text(painter->canvas, shape_id("forest-elision", spot->first == 0, 0), text,
                    rect_center(box), ALIGN_CENTER,
                    (TextStyle){SYMBOL_BOLD, view->size, painter->theme->colors.muted});
}

/* Loosens the ranks as room allows. */
static double *find_levels(const PlotView *view)
{
    const Plot *plot = view->plot;
    double spare = view->area.height / view->size - plot_extent(plot).height;
    double pitch = fmin(TIGHTEST_PITCH + spare / MAX(plot->top_rank, 1), LOOSEST_PITCH);
    double *levels = g_new0(double, (size_t)plot->top_rank + 1);
    levels[0] = rect_bottom(view->area) - NODE_HEIGHT * view->size / 2;
    for (int rank = 1; rank <= plot->top_rank; rank++)
        levels[rank] = levels[rank - 1] - (pitch + plot->has_dots[rank] * DOT_ROW) * view->size;
    return levels;
}

void plot_draw(const PlotView *view, const Canvas *canvas, const Moment *moment)
{
    const Plot *plot = view->plot;
    const Trace *trace = view->narration->trace;
    g_autofree double *levels = find_levels(view);
    bool acts = moment && !moment->is_opening;
    Painter painter = {
        .view = view,
        .plot = plot,
        .forest = trace->packed,
        .theme = canvas->theme,
        .canvas = canvas,
        .moment = moment,
        .step = moment ? moment->last : trace->step_count - 1,
        .active = acts ? trace->graph->steps[moment->last].reading : NO_READING,
        .drops = acts && (moment->action == ACTION_DIE || moment->action == ACTION_PREFER),
        .spread = CLAMP((view->area.width - 2 * HALO * view->size) / plot->width, view->size,
                        LOOSEST_SPREAD * view->size),
        .levels = levels,
    };
    painter.left = rect_center(view->area).x - plot->width * painter.spread / 2;
    for (int i = 0; i < (int)plot->arcs->len; i++) {
        const Arc *arc = plot_arc(plot, i);
        if (!arc_stands(&painter, arc))
            continue;
        draw_arc(&painter, arc);
        if (i == 0 || arc[-1].reading != arc->reading)
            draw_fork(&painter, arc);
    }
    for (int i = 0; i < (int)plot->spots->len; i++) {
        if (i < plot->row_count)
            draw_input(&painter, plot_spot(plot, i));
        else if (plot_spot(plot, i)->kind == SPOT_NODE)
            draw_node(&painter, plot_spot(plot, i));
    }
}
