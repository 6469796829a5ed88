#include "story/abstract/glimpse_view.h"

#include "story/tree/pill.h"

/* In ems. */
static const double LOOSEST_GAP = 1.9;
static const double GAP_BY_WIDTH = 0.04; /* the long edges of a wide tree need more room to fall */
static const double LOOSEST_SPREAD = 1.8;
static const double BADGE_PADDING = 0.3;
static const double FOLD_WIDTH = 1.5;

enum { PART_LABEL = 1, PART_EDGE, PART_FOLD, PART_HALO };

typedef struct {
    const GlimpseView *view;
    const Canvas *canvas;
    double spread; /* pixels to an em of distance across */
    double slack;  /* pixels added to each gap between ranks */
    Point origin;
    NodeLook *looks; /* of the sights */
} Painter;

double badge_measure(const Canvas *gauge, const char *text)
{
    return canvas_measure(gauge, text, SYMBOL_BOLD) + 2 * BADGE_PADDING;
}

ShapeId badge_shape(ShapeId node)
{
    return shape_id("badge", (int64_t)node, 0);
}

static Painter painter_for(const GlimpseView *view)
{
    const Glimpse *glimpse = view->glimpse;
    Size extent = glimpse->extent;
    int gaps = MAX(glimpse->top_rank - glimpse->low_rank, 0);
    Painter painter = {.view = view};
    painter.spread =
        CLAMP(view->area.width / extent.width, view->size, LOOSEST_SPREAD * view->size);
    painter.slack =
        CLAMP((view->area.height - extent.height * view->size) / MAX(gaps, 1), 0,
              (LOOSEST_GAP + GAP_BY_WIDTH * extent.width - GLIMPSE_RANK_GAP) * view->size);
    Point center = rect_center(view->area);
    painter.origin = (Point){center.x - (glimpse->left - HALO + extent.width / 2) * painter.spread,
                             center.y - (extent.height * view->size + gaps * painter.slack) / 2};
    return painter;
}

static const Place *place_of(const Painter *painter, int index)
{
    return &g_array_index(painter->view->glimpse->places, Place, index);
}

static const GlimpseRank *rank_of(const Painter *painter, int index)
{
    return &g_array_index(painter->view->glimpse->ranks, GlimpseRank,
                          place_of(painter, index)->rank);
}

static Rect box_of(const Painter *painter, int index)
{
    const Glimpse *glimpse = painter->view->glimpse;
    const Place *place = place_of(painter, index);
    double size = painter->view->size;
    double width = glimpse_sight(glimpse, index)->width * size;
    return (Rect){painter->origin.x + place->x * painter->spread - width / 2,
                  painter->origin.y + rank_of(painter, index)->top * size +
                      (glimpse->top_rank - place->rank) * painter->slack,
                  width, NODE_HEIGHT * size};
}

Rect glimpse_box(const GlimpseView *view, AbstractId node)
{
    Painter painter = painter_for(view);
    return box_of(&painter, glimpse_find(view->glimpse, node));
}

static Phase within_action(const Painter *painter, double start, double end)
{
    Phase action = painter->view->action;
    return (Phase){lerp(action.start, action.end, start), lerp(action.start, action.end, end)};
}

static Canvas canvas_of(const Painter *painter, int index, Layer layer)
{
    const NodeLook *look = &painter->looks[index];
    Canvas canvas = canvas_with(painter->canvas, layer, painter->canvas->motion);
    canvas.topic = look->topic;
    canvas.motion.tint = within_action(painter, 0, 0.4);
    if (look->is_new) {
        canvas.motion.enter = within_action(painter, 0.65, 1);
        canvas.motion.drawn = layer == LAYER_LINE;
    }
    return canvas;
}

/* A new thing travels from its origin, or grows where it is. */
static Motion arrival(const Painter *painter, ShapeId origin, Rect rect)
{
    Motion motion = motion_in(within_action(painter, 0.15, 0.8));
    motion.origin = origin;
    motion.from = transform_between(rect_center(rect), rect_center(rect), 0.55);
    if (origin != NO_SHAPE)
        motion.enter = within_action(painter, 0.1, 0.35);
    return motion;
}

static Color color_of(const Painter *painter, int index)
{
    const NodeLook *look = &painter->looks[index];
    bool is_faint = look->standing == STANDING_FAINT || look->standing == STANDING_DOOMED;
    const Colors *colors = &painter->canvas->theme->colors;
    return is_faint ? color_mix(colors->line, colors->muted, 0.45) : look->color;
}

/* Bends in the gap under the parent, then drops past the room for badges to `end`. */
static void draw_edge(const Painter *painter, int index, Point end)
{
    int parent = place_of(painter, index)->parent;
    double size = painter->view->size;
    Canvas canvas = canvas_of(painter, index, LAYER_LINE);
    Paint paint = paint_line(parent < 0 ? canvas.theme->colors.muted : color_of(painter, parent),
                             pill_line_width(painter->view->size, canvas.theme->lines.edge));
    ShapeId id = painter->looks[index].id + PART_EDGE;
    if (parent < 0) {
        paint.dash = 6;
        if (painter->view->glimpse->cut_above)
            canvas_lines(&canvas, id, (Point[]){end, {end.x, end.y - GLIMPSE_STUB * size + 2}}, 2,
                         paint);
        return;
    }
    Rect box = box_of(painter, parent);
    double dip = rank_of(painter, parent)->has_folds * GLIMPSE_FOLD_HEIGHT * size;
    Point points[EDGE_POINTS];
    pill_edge(pill_edge_start(box, end.x, size), end,
              rect_bottom(box) + dip + GLIMPSE_RANK_GAP * size + painter->slack, dip, points);
    canvas_curve(&canvas, id, points, G_N_ELEMENTS(points), paint);
}

static void draw_run(const Painter *painter, int index)
{
    Rect box = box_of(painter, index);
    Canvas canvas = canvas_of(painter, index, LAYER_MAIN);
    g_autofree char *text =
        glimpse_run_text(canvas.theme, glimpse_sight(painter->view->glimpse, index)->hidden);
    draw_edge(painter, index, (Point){rect_center(box).x, box.y + box.height * 0.12});
    canvas_text(&canvas, painter->looks[index].id + PART_LABEL, text, rect_center(box),
                ALIGN_CENTER, (TextStyle){PROSE, painter->view->size, canvas.theme->colors.muted});
}

static void draw_fold(const Painter *painter, int index, Rect box)
{
    double size = painter->view->size;
    Point apex = {rect_center(box).x, rect_bottom(box) - 0.15 * size};
    double base = rect_bottom(box) + GLIMPSE_FOLD_HEIGHT * size;
    Point corners[] = {
        apex, {apex.x + FOLD_WIDTH * size / 2, base}, {apex.x - FOLD_WIDTH * size / 2, base}};
    Canvas canvas = canvas_of(painter, index, LAYER_LINE);
    canvas.motion.drawn = false;
    Color color = color_of(painter, index);
    Paint paint = {color_mix(theme_matte(canvas.theme), color, 0.22), color,
                   .line_width = pill_line_width(painter->view->size, canvas.theme->lines.outline)};
    canvas_lines(&canvas, painter->looks[index].id + PART_FOLD, corners, 3, paint);
}

/* Returns its top. */
static double draw_badge(const Painter *painter, int index, Rect box)
{
    const NodeLook *look = &painter->looks[index];
    if (!*look->badge)
        return box.y;
    double size = painter->view->size;
    Canvas canvas = canvas_of(painter, index, LAYER_MAIN);
    double width = badge_measure(&canvas, look->badge) * size;
    Rect rect = {rect_center(box).x - width / 2, box.y - GLIMPSE_BADGE_HEIGHT * size, width,
                 (GLIMPSE_BADGE_HEIGHT - 0.06) * size};
    if (look->badge_is_new) {
        canvas.motion = arrival(painter, look->badge_origin, rect);
        canvas.layer = LAYER_FLYING;
    }
    Paint paint = paint_lit(canvas.theme, look->badge_color, 0.3 * size);
    paint.line_width = look->badge_is_new ? paint.line_width : 0;
    canvas_box(&canvas, badge_shape(look->id), rect, paint);
    canvas_text(&canvas, badge_shape(look->id) + PART_LABEL, look->badge, rect_center(rect),
                ALIGN_CENTER, (TextStyle){SYMBOL_BOLD, size, look->badge_color});
    return rect.y;
}

/* Returns the colour of the label. */
static Color paint_node(const Theme *theme, const NodeLook *look, bool is_atom, Paint *paint)
{
    const Colors *colors = &theme->colors;
    if (look->standing == STANDING_DOOMED || look->standing == STANDING_FAULTY) {
        *paint = paint_accent(theme, colors->error, 0);
        return colors->error.text;
    }
    if (look->standing == STANDING_FAINT) {
        *paint = paint_accent(theme, (Accent){.fill = colors->surface}, 0);
        return colors->muted;
    }
    if (is_atom) {
        Accent plain = {.fill = colors->surface, .line = colors->text};
        *paint = paint_accent(theme, look->standing == STANDING_LIT ? colors->lookahead : plain, 0);
        return colors->text;
    }
    *paint = paint_lit(theme, look->color, 0);
    if (theme->node_style != NODES_SOLID)
        return look->color;
    paint->fill = look->color;
    return theme_text_on(theme, look->color);
}

static void draw_halo(const Painter *painter, int index, Rect box, double radius)
{
    const NodeLook *look = &painter->looks[index];
    Canvas canvas = canvas_of(painter, index, LAYER_LIGHT);
    const Colors *colors = &canvas.theme->colors;
    Color color = look->standing == STANDING_FAULTY ? colors->error.line : colors->lookahead.line;
    double reach = HALO * painter->view->size;
    if (!look->is_new)
        canvas.motion.enter = within_action(painter, 0, 0.4);
    canvas_box(&canvas, look->id + PART_HALO, rect_grow(box, reach, reach),
               (Paint){.fill = color_fade(color, 0.5), .radius = radius > 0 ? radius + reach : 0});
}

static void draw_node(const Painter *painter, int index)
{
    const GlimpseView *view = painter->view;
    const Sight *sight = glimpse_sight(view->glimpse, index);
    const AbstractNode *node = &view->glimpse->tree->nodes[sight->node];
    const NodeLook *look = &painter->looks[index];
    Rect box = box_of(painter, index);
    draw_edge(painter, index, (Point){rect_center(box).x, draw_badge(painter, index, box)});
    if (sight->is_folded)
        draw_fold(painter, index, box);

    Canvas canvas = canvas_of(painter, index, LAYER_MAIN);
    if (look->is_new)
        canvas = canvas_with(&canvas, LAYER_FLYING, arrival(painter, look->origin, box));
    const Theme *theme = canvas.theme;
    bool is_atom = node->form == FORM_ATOM;
    Paint paint;
    TextStyle style = {SYMBOL_BOLD, view->size, paint_node(theme, look, is_atom, &paint)};
    if (abstract_is_epsilon(node) && look->standing == STANDING_PLAIN)
        paint = (Paint){0};
    paint.radius =
        corner_radius(is_atom ? theme->terminal_corners : theme->nonterminal_corners, box.height);
    paint.line_width = pill_line_width(painter->view->size, paint.line_width);
    canvas_box(&canvas, look->id, box, paint);
    if (view->size >= SMALLEST_LEGIBLE)
        canvas_label(&canvas, look->id + PART_LABEL, node->label,
                     rect_around(rect_center(box),
                                 glimpse_label_room(node, sight->width) * view->size, box.height),
                     style);
    if (look->standing == STANDING_LIT || look->standing == STANDING_FAULTY)
        draw_halo(painter, index, box, paint.radius);
}

/* A run of siblings is known by its parent and its side. */
static NodeLook look_of(const Painter *painter, int index)
{
    const GlimpseView *view = painter->view;
    const Sight *sight = glimpse_sight(view->glimpse, index);
    if (!sight->hidden)
        return view->look(view->data, sight->node);
    int parent = place_of(painter, index)->parent;
    int64_t owner = parent < 0 ? 0 : (int64_t)painter->looks[parent].id;
    return (NodeLook){.id = shape_id("run", owner, index == parent + 1)};
}

void glimpse_draw(const GlimpseView *view, const Canvas *canvas)
{
    int count = (int)view->glimpse->sights->len;
    g_autofree NodeLook *looks = g_new0(NodeLook, (gsize)count);
    Painter painter = painter_for(view);
    painter.canvas = canvas;
    painter.looks = looks;
    for (int i = 0; i < count; i++) {
        looks[i] = look_of(&painter, i);
        if (glimpse_sight(view->glimpse, i)->hidden)
            draw_run(&painter, i);
        else
            draw_node(&painter, i);
    }
}
