#include "story/tree/view.h"

#include "story/token_boxes.h"
#include "story/tree/painter.h"
#include "story/values/tags.h"

/* In ems. */
static const double TIGHTEST_PITCH = 2.8;
static const double LOOSEST_PITCH = 4;
static const double LOOSEST_SPREAD = 1.3;
static const double STUB = 0.9;

static double headroom(const Shot *shot)
{
    return shot->cut_above ? STUB : HALO;
}

Size shot_extent(const Shot *shot)
{
    return (Size){shot->right - shot->left + 2 * HALO,
                  shot->top_rank * TIGHTEST_PITCH + NODE_HEIGHT + headroom(shot)};
}

double shot_fitting_size(const Shot *shot, Size room)
{
    Size extent = shot_extent(shot);
    return fmin(room.width / extent.width, room.height / extent.height);
}

View view_of(const Forest *forest, const Shot *shot, Rect area, double size)
{
    View view = {forest, shot, area, size, .node_height = NODE_HEIGHT * size};
    double room = area.width - 2 * HALO * size;
    view.spread = CLAMP(room / (shot->right - shot->left), size, LOOSEST_SPREAD * size);
    double rise = area.height - (NODE_HEIGHT + headroom(shot)) * size;
    view.pitch = fmin(rise / MAX(shot->top_rank, 1), LOOSEST_PITCH * size);
    view.origin = (Point){rect_center(area).x - (shot->left + shot->right) / 2 * view.spread,
                          rect_bottom(area) - NODE_HEIGHT * size / 2};
    return view;
}

static double rank_y(const View *view, int rank)
{
    return view->origin.y - rank * view->pitch - (rank > 0 ? view->lift : 0);
}

Point view_center(const View *view, int piece)
{
    const Place *place = shot_place(view->shot, piece);
    return (Point){view->origin.x + place->x * view->spread, rank_y(view, place->rank)};
}

ShapeId piece_shape(const Piece *piece)
{
    static const char *const KINDS[] = {"node",  "node",    "node",  "empty", "fold",
                                        "space", "earlier", "later", "node",  "skipped"};
    if (piece->node == NO_NODE && piece->kind == PIECE_TOKEN)
        return token_shape(piece->token);
    return shape_id(KINDS[piece->kind], piece->kind == PIECE_SKIPPED ? piece->first : piece->place,
                    0);
}

static const Node *node_of(const Painter *painter, int index)
{
    return &painter->narration->trace->nodes[shot_piece(painter->view->shot, index)->node];
}

/* When the piece's place in the tree was made. */
static StepId born_at(const Painter *painter, int index)
{
    return painter->narration->trace->nodes[shot_piece(painter->view->shot, index)->place].born;
}

double painter_line_width(const Painter *painter, double full)
{
    return pill_line_width(painter->view->size, full);
}

Rect painter_box(const Painter *painter, int index, int rank, double height)
{
    const View *view = painter->view;
    Point center = {view_center(view, index).x, rank_y(view, rank)};
    return rect_around(center, shot_place(view->shot, index)->width * view->size, height);
}

Rect view_node_box(const View *view, int piece, int beat)
{
    double width = shot_place(view->shot, piece)->width;
    double most_ems = view->shot->framing.label_ems;
    if (shot_piece(view->shot, piece)->kind == PIECE_NODE)
        width += tag_room_at(view, piece, SIDE_INHERITED, beat) +
                 tag_room_at(view, piece, SIDE_RESULT, beat) -
                 tags_widest_room(view->forest->narration->commentary,
                                  shot_piece(view->shot, piece)->node, most_ems);
    return rect_around(view_center(view, piece),
                       most_ems > 0 ? width * view->size : view->node_height, view->node_height);
}

Rect painter_node_box(const Painter *painter, int index)
{
    return view_node_box(painter->view, index, painter_beat(painter));
}

/* Whether the step on show gave the piece its parent's edge. */
static bool hangs_newly(const Painter *painter, int index)
{
    int parent = shot_place(painter->view->shot, index)->parent;
    return parent >= 0 && node_of(painter, parent)->settled >= painter->first;
}

static bool hangs_yet(const Painter *painter, int index)
{
    int parent = shot_place(painter->view->shot, index)->parent;
    const Piece *above = parent < 0 ? NULL : shot_piece(painter->view->shot, parent);
    return above && above->kind != PIECE_ERROR && !painter_is_gone(painter, above->node) &&
           node_of(painter, parent)->settled <= painter->last;
}

Canvas painter_popping(const Painter *painter, Point center, double start)
{
    return pill_popping(painter->canvas, painter->moment, center, start);
}

static bool is_inked_already(const Painter *painter, Point from, Point to)
{
    if (!painter->inked)
        return false;
    const double cell = 3;
    ShapeId key = shape_id("", lround(from.x / cell) * 4096 + lround(from.y / cell),
                           lround(to.x / cell) * 4096 + lround(to.y / cell));
    return !g_hash_table_add(painter->inked, g_memdup2(&key, sizeof key));
}

void painter_draw_edge(const Painter *painter, int index, Point end, bool dashed)
{
    const View *view = painter->view;
    if (!hangs_yet(painter, index))
        return;
    int parent = shot_place(view->shot, index)->parent;
    Rect box = painter_node_box(painter, parent);
    Point center = rect_center(box);
    if (is_inked_already(painter, center, end))
        return;
    Point start = pill_edge_start(box, end.x, view->size);
    Point level = {end.x,
                   fmin(center.y + view->pitch - fmax(box.height / 2, view->name_height), end.y)};
    double drop = level.y - start.y;
    Point points[] = {start,
                      {lerp(start.x, end.x, 0.16), start.y + drop * 0.55},
                      {end.x, start.y + drop * 0.3},
                      level,
                      point_lerp(level, end, 1 / 3.0),
                      point_lerp(level, end, 2 / 3.0),
                      end};
    /* It grows the way that the parser works. */
    for (int i = 0; i < 3 && !painter->narration->top_down; i++) {
        Point swapped = points[i];
        points[i] = points[6 - i];
        points[6 - i] = swapped;
    }
    const LineWidths *lines = &painter->canvas->theme->lines;
    bool is_new = hangs_newly(painter, index);
    Paint paint = paint_line(
        painter->narration->rule_colors[node_of(painter, parent)->rule],
        painter_line_width(painter, is_new && !dashed ? lines->active_edge : lines->edge));
    if (painter_is_dead(painter, shot_piece(view->shot, parent)->node)) {
        paint.stroke = painter->canvas->theme->colors.error.line;
        dashed = true;
    }
    paint.dash = dashed ? paint.line_width * 2.6 : 0;
    Canvas canvas = canvas_with(painter->canvas, LAYER_LINE, painter->canvas->motion);
    canvas.topic = topic_of(TOPIC_NODE, shot_piece(view->shot, parent)->node, 0);
    if (is_new) {
        canvas.motion = motion_in(moment_phase(painter->moment, 0.3, 0.78));
        canvas.motion.drawn = true;
    } else {
        canvas.motion.move = painter_growth(painter);
    }
    canvas_curve(&canvas, piece_shape(shot_piece(view->shot, index)) + PART_EDGE, points, 7, paint);
}

static Point top_of(Rect box)
{
    return (Point){rect_center(box).x, box.y};
}

/* Whether a collapsed chain lies between the piece and its parent. */
static bool ends_chain(const Painter *painter, int index)
{
    int parent = shot_place(painter->view->shot, index)->parent;
    if (parent < 0 || node_of(painter, parent)->child_count != 1)
        return false;
    NodeId above = shot_piece(painter->view->shot, parent)->node;
    return painter->view->forest->nodes[trace_children(painter->narration->trace, above)[0]].hidden;
}

void painter_draw_halo(const Painter *painter, int index, Color color)
{
    const Moment *moment = painter->moment;
    pill_draw_halo(painter->canvas, moment, painter_node_box(painter, index), painter->view->size,
                   color, painter->narration->top_down && !moment->only_evaluates ? 0.04 : 0.64);
}

static void draw_name(const Painter *painter, const Canvas *canvas, int index, Color color)
{
    const View *view = painter->view;
    Rect box = painter_node_box(painter, index);
    double before = tag_room_at(view, index, SIDE_INHERITED, painter_beat(painter)) * view->size;
    box.x += before;
    box.width -= before + tag_room_at(view, index, SIDE_RESULT, painter_beat(painter)) * view->size;
    double padding = box.width > box.height + 1 ? 0.55 : NODE_PADDING;
    canvas_label(canvas, piece_shape(shot_piece(view->shot, index)) + PART_LABEL,
                 grammar_label(painter->narration->grammar, node_of(painter, index)->symbol),
                 rect_grow(box, -padding * view->size, 0),
                 (TextStyle){SYMBOL_BOLD, view->size, color});
}

static void draw_node(const Painter *painter, int index)
{
    const View *view = painter->view;
    const Moment *moment = painter->moment;
    const Theme *theme = painter->canvas->theme;
    const Piece *piece = shot_piece(view->shot, index);
    const Node *node = node_of(painter, index);
    if (born_at(painter, index) > painter->last || painter_is_gone(painter, piece->node))
        return;
    Rect box = painter_node_box(painter, index);
    painter_draw_edge(painter, index, top_of(box), ends_chain(painter, index));
    if (painter->inked)
        return;

    Color color = narration_node_color(painter->narration, piece->node, painter->last);
    Paint paint = paint_lit(theme, color, corner_radius(theme->nonterminal_corners, box.height));
    bool is_stuck = moment && moment->stuck == piece->node;
    bool is_undone = painter_is_undone(painter, piece->node);
    if (painter_is_dead(painter, piece->node) && !is_undone) {
        paint = ghost_paint(theme, paint.radius);
        color = theme->colors.error.text;
    } else if (node->settled > painter->last || is_undone) {
        color = theme->colors.text;
        paint.fill = is_stuck ? theme->colors.error.fill : theme->colors.surface;
        paint.stroke = is_stuck ? theme->colors.error.line : theme->colors.muted;
    } else if (theme->node_style == NODES_SOLID) {
        paint.fill = color;
        color = theme_text_on(theme, color);
    }
    paint.line_width = painter_line_width(painter, paint.line_width);
    Canvas canvas = born_at(painter, index) >= painter->first
                        ? painter_popping(painter, rect_center(box), 0.62)
                        : *painter->canvas;
    if (born_at(painter, index) < painter->first && node->settled >= painter->first && moment)
        canvas.motion.tint = moment_cause(moment).tint;
    if (node->born < painter->first)
        canvas.motion.move = painter_growth(painter);
    ShapeId id = piece_shape(piece);
    canvas_box(&canvas, id, box, paint);
    if (view->shot->framing.label_ems > 0)
        draw_name(painter, &canvas, index, color);
    painter_draw_tags(painter, index);
    if (moment && moment->rule != NO_RULE && moment->node == piece->node)
        painter_draw_halo(painter, index, moment->color);
    if (moment && (moment->action == ACTION_RETURN || moment->action == ACTION_BACKTRACK) &&
        view->forest->nodes[moment->node].place == piece->place)
        painter_draw_halo(painter, index,
                          moment->action == ACTION_RETURN ? theme->colors.success.line
                                                          : theme->colors.error.line);
    if (moment && moment->action == ACTION_ACCEPT && piece->node == painter->narration->trace->root)
        painter_draw_halo(painter, index, moment_accent(moment, theme).line);
    if (index == 0 && view->shot->cut_above) {
        Paint dots = paint_line(theme->colors.muted, theme->lines.edge);
        dots.dash = 6;
        canvas.layer = LAYER_LINE;
        canvas_lines(&canvas, id + PART_STUB,
                     (Point[]){top_of(box), {top_of(box).x, box.y - STUB * view->size + 2}}, 2,
                     dots);
    }
}

/* A predicted terminal waits above the input until it is matched, and then drops onto its token. */
static void draw_prediction(const Painter *painter, int index)
{
    const View *view = painter->view;
    const Moment *moment = painter->moment;
    const Theme *theme = painter->canvas->theme;
    const Node *node = node_of(painter, index);
    NodeId id = shot_piece(view->shot, index)->node;
    Rect box = painter_box(painter, index, 1, TOKEN_HEIGHT * view->size);
    if (born_at(painter, index) > painter->last)
        return;
    painter_draw_edge(painter, index, top_of(box), false);
    bool is_stuck = moment && moment->stuck == id;
    bool is_dead = painter_is_dead(painter, id) && !painter_is_undone(painter, id);
    Color line = is_stuck || is_dead ? theme->colors.error.line : theme->colors.muted;
    Paint paint = {theme_matte(theme), line, theme->lines.outline,
                   corner_radius(theme->terminal_corners, box.height), 7};
    Canvas canvas = born_at(painter, index) >= painter->first
                        ? painter_popping(painter, rect_center(box), 0.62)
                        : *painter->canvas;
    ShapeId shape = shape_id("prediction", shot_piece(view->shot, index)->place, 0);
    canvas_box(&canvas, shape, box, paint);
    canvas_label(&canvas, shape + PART_LABEL,
                 grammar_label(painter->narration->grammar, node->symbol),
                 rect_grow(box, -0.4 * view->size, 0),
                 (TextStyle){SYMBOL_BOLD, view->size,
                             is_dead ? theme->colors.error.text : theme->colors.text});
}

/* Rules that name the end marker can give it several leaves. The last is the input's own. */
static void draw_piece_token(const Painter *painter, int index, Rect box)
{
    const View *view = painter->view;
    const Narration *narration = painter->narration;
    const Piece *piece = shot_piece(view->shot, index);
    bool comes_again = false;
    for (int i = index + 1; piece->token == narration->trace->tokens->count && !comes_again &&
                            i < (int)view->shot->pieces->len;
         i++)
        comes_again = shot_piece(view->shot, i)->token == piece->token;
    if (comes_again)
        token_box_draw(painter->canvas, piece_shape(piece),
                       grammar_label(narration->grammar, END_MARKER), box, view->size, true);
    else
        token_draw(painter->canvas, narration, painter->moment, piece->token, box, view->size,
                   view->area);
}

static void draw_token(const Painter *painter, int index)
{
    const View *view = painter->view;
    const Piece *piece = shot_piece(view->shot, index);
    Rect box = painter_box(painter, index, 0, TOKEN_HEIGHT * view->size);
    if (!painter->inked)
        draw_piece_token(painter, index, box);
    if (piece->node == NO_NODE)
        return;
    StepId settled = node_of(painter, index)->settled;
    if ((settled > painter->last || painter_is_undone(painter, piece->node)) &&
        view->forest->has_predictions) {
        draw_prediction(painter, index);
        return;
    }
    painter_draw_edge(painter, index, top_of(box), false);
    if (settled >= painter->first && view->forest->has_predictions)
        scene_add_exit(painter->canvas->scene, (Exit){shape_id("prediction", piece->place, 0),
                                                      {1, {0, view->pitch}},
                                                      moment_phase(painter->moment, 0.35, 0.85),
                                                      moment_phase(painter->moment, 0.5, 0.68),
                                                      painter->view->area});
}

static void draw_fold(const Painter *painter, int index)
{
    const View *view = painter->view;
    const Piece *piece = shot_piece(view->shot, index);
    ShapeId id = piece_shape(piece);
    Rect box = painter_box(painter, index, 0, TOKEN_HEIGHT * view->size);
    if (piece->token != NO_TOKEN) {
        draw_piece_token(painter, index, box);
    } else {
        g_autofree char *text = fold_text(view->forest, piece, view->shot->framing.label_ems);
        if (piece->node == NO_NODE || painter_is_dead(painter, piece->node))
            token_box_draw_thrown(painter->canvas, id, text, box, view->size);
        else
            token_box_draw(painter->canvas, id, text, box, view->size, true);
    }
    if (piece->node == NO_NODE || painter_is_gone(painter, piece->node))
        return;
    Rect above = painter_node_box(painter, shot_place(view->shot, index)->parent);
    Color color = narration_node_color(painter->narration, piece->node, painter->last);
    Paint paint = paint_lit(painter->canvas->theme, color, 0);
    paint.fill = color_mix(theme_matte(painter->canvas->theme), color, 0.22);
    if (painter_is_dead(painter, piece->node))
        paint = ghost_paint(painter->canvas->theme, 0);
    Canvas canvas = canvas_with(painter->canvas, LAYER_LINE, painter->canvas->motion);
    pill_draw_fold(&canvas, id + PART_EDGE, above, box, view->size, paint);
}

/* An ε or an ellipsis, which is a bare letter. */
static void draw_sign(const Painter *painter, int index)
{
    const View *view = painter->view;
    const Piece *piece = shot_piece(view->shot, index);
    if (piece->node != NO_NODE && !hangs_yet(painter, index))
        return;
    Point center = view_center(view, index);
    bool is_empty = piece->kind == PIECE_EMPTY;
    painter_draw_edge(painter, index,
                      (Point){center.x, center.y - fmin(view->node_height * 0.26, view->pitch / 2)},
                      !is_empty || node_of(painter, index)->child_count > 0);
    if (view->size < SMALLEST_LEGIBLE || view->shot->framing.label_ems == 0)
        return;
    Canvas canvas =
        hangs_newly(painter, index)
            ? painter_popping(painter, center, painter->narration->top_down ? 0.62 : 0.12)
            : *painter->canvas;
    Color color = is_empty ? narration_node_color(painter->narration, piece->node, painter->last)
                           : canvas.theme->colors.muted;
    if (is_empty && painter_is_dead(painter, piece->node))
        color = canvas.theme->colors.error.text;
    canvas_text(&canvas, piece_shape(piece), is_empty ? "ε" : "…", center, ALIGN_CENTER,
                (TextStyle){SYMBOL_BOLD, view->size, color});
}

void view_draw(const View *view, const Canvas *canvas, const Moment *moment)
{
    const double too_small_for_boxes = 2;
    g_autoptr(GHashTable) inked = NULL;
    if (view->size < too_small_for_boxes)
        inked = g_hash_table_new_full(g_int64_hash, g_int64_equal, g_free, NULL);
    Canvas about = *canvas;
    Painter painter = {view,
                       &about,
                       view->forest->narration,
                       moment,
                       moment ? moment->first : NEVER,
                       moment ? moment->last : view->shot->framing.last,
                       inked};
    for (int i = 0; i < (int)view->shot->pieces->len; i++) {
        about.topic = topic_of(TOPIC_NODE, shot_piece(view->shot, i)->node, 0);
        switch (shot_piece(view->shot, i)->kind) {
        case PIECE_NODE:
            draw_node(&painter, i);
            break;
        case PIECE_TOKEN:
            draw_token(&painter, i);
            break;
        case PIECE_PREDICTED:
            draw_prediction(&painter, i);
            break;
        case PIECE_ERROR:
            painter_draw_error(&painter, i);
            break;
        case PIECE_FOLD:
        case PIECE_SKIPPED:
            draw_fold(&painter, i);
            break;
        case PIECE_EMPTY:
        case PIECE_EARLIER:
        case PIECE_LATER:
            draw_sign(&painter, i);
            break;
        case PIECE_SPACE:
            break;
        }
    }
}
