#include "story/glr/plot_view.h"

#include "story/glr/plot_painter.h"

/* In ems. */
static const double TIGHTEST_PITCH = 2.8;
static const double LOOSEST_PITCH = 4.8;
static const double LOOSEST_SPREAD = 1.4;

/* Where edges cross, the gap under a rank grows by this share of their reach, up to so many ems.
 * That takes at most a share of the spare height. */
static const double FANNING = 0.2, TALLEST_FAN = 3, FANS_SHARE = 0.7;

enum { PART_FOLD = PART_LABEL + 1, PART_RING, PART_BADGE };

Size plot_extent(const Plot *plot)
{
    double height = plot->top_rank * TIGHTEST_PITCH + NODE_HEIGHT + HALO;
    for (int rank = 0; rank <= plot->top_rank; rank++)
        height += plot->has_dots[rank] * DOT_ROW;
    return (Size){plot->width + 2 * HALO, height};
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

static void draw_fold(const Painter *painter, const Spot *spot, ShapeId id, Color color)
{
    int first = 0, last = 0;
    plot_find_span(painter->plot, spot, &first, &last);
    if (first > last)
        return;
    Rect tokens = rect_union(box_of(painter, plot_spot(painter->plot, first)),
                             box_of(painter, plot_spot(painter->plot, last)));
    Canvas canvas = settled(painter, LAYER_BAND);
    canvas.topic = topic_of(TOPIC_NODE, spot->node, 0);
    pill_draw_fold(&canvas, id + PART_FOLD, box_of(painter, spot), tokens, painter->view->size,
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

static void draw_node(const Painter *painter, int index)
{
    const Spot *spot = plot_spot(painter->plot, index);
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
    } else if (theme->node_style == NODES_SOLID && !is_aside(painter, index)) {
        paint.fill = color;
        color = theme_text_on(theme, color);
    }
    paint.line_width = pill_line_width(painter->view->size, paint.line_width);
    bool is_new = moment && life_of(painter, spot->node).born == painter->step;
    Canvas canvas = is_new ? pill_popping(painter->canvas, painter->moment, rect_center(box), 0.62)
                           : settled(painter, LAYER_MAIN);
    canvas.topic = topic_of(TOPIC_NODE, spot->node, 0);
    canvas_box(&canvas, id, box, paint);
    g_autofree char *text = spot_text(painter->view->narration, painter->plot, spot);
    canvas_text(&canvas, id + PART_LABEL, text, rect_center(box), ALIGN_CENTER,
                (TextStyle){SYMBOL_BOLD, painter->view->size, color});

    int readings = packed_reading_count(painter->forest, spot->node, painter->step);
    if (readings > 1)
        draw_ambiguity(painter, spot, id, readings);
    else if (moment && moment->action == ACTION_ACCEPT && spot->node == painter->forest->root)
        pill_draw_halo(&canvas, moment, box, painter->view->size, theme->colors.success.line, 0.64);
    else if (moment && moment->node == spot->node)
        pill_draw_halo(&canvas, moment, box, painter->view->size, moment->color, 0.64);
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

/* What the gap under each rank would like to gain, so that edges cross at wide angles. The last is
 * their sum. The caller frees it. */
static double *find_fans(const Plot *plot)
{
    double *fans = g_new0(double, (size_t)plot->top_rank + 2);
    g_autofree int *parents = g_new0(int, plot->spots->len);
    for (int i = 0; i < (int)plot->arcs->len; i++)
        parents[plot_arc(plot, i)->child]++;
    for (int i = 0; i < (int)plot->arcs->len; i++) {
        const Arc *arc = plot_arc(plot, i);
        const Spot *parent = plot_spot(plot, arc->parent);
        double reach = fabs(plot_spot(plot, arc->child)->x - parent->x);
        if (parents[arc->child] > 1 || parent->reading_count > 1)
            fans[parent->rank] = CLAMP(FANNING * reach, fans[parent->rank], TALLEST_FAN);
    }
    for (int rank = 0; rank <= plot->top_rank; rank++)
        fans[plot->top_rank + 1] += fans[rank];
    return fans;
}

double plot_fans_height(const Plot *plot)
{
    g_autofree double *fans = find_fans(plot);
    return fans[plot->top_rank + 1];
}

/* Loosens the ranks as room allows. */
static double *find_levels(const PlotView *view)
{
    const Plot *plot = view->plot;
    g_autofree double *fans = find_fans(plot);
    double wanted = fans[plot->top_rank + 1];
    double spare = view->area.height / view->size - plot_extent(plot).height;
    double granted = wanted > 0 ? CLAMP(FANS_SHARE * spare / wanted, 0, 1) : 0;
    double pitch =
        fmin(TIGHTEST_PITCH + (spare - granted * wanted) / MAX(plot->top_rank, 1), LOOSEST_PITCH);
    double *levels = g_new0(double, (size_t)plot->top_rank + 1);
    levels[0] = rect_bottom(view->area) - NODE_HEIGHT * view->size / 2;
    for (int rank = 1; rank <= plot->top_rank; rank++)
        levels[rank] = levels[rank - 1] -
                       (pitch + plot->has_dots[rank] * DOT_ROW + granted * fans[rank]) * view->size;
    return levels;
}

void plot_draw(const PlotView *view, const Canvas *canvas, const Moment *moment)
{
    const Plot *plot = view->plot;
    const Trace *trace = view->narration->trace;
    g_autofree double *levels = find_levels(view);
    g_autofree ReadingId *followed = moment ? plot_follow_stack(plot, trace, moment->last) : NULL;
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
        .followed = followed,
    };
    painter.left = rect_center(view->area).x - plot->width * painter.spread / 2;
    painter_draw_edges(&painter);
    for (int i = 0; i < (int)plot->spots->len; i++) {
        if (i < plot->row_count)
            draw_input(&painter, plot_spot(plot, i));
        else if (plot_spot(plot, i)->kind == SPOT_NODE)
            draw_node(&painter, i);
    }
}
