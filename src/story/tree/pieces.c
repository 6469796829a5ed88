/* Draws each kind of piece. */
#include "story/token_boxes.h"
#include "story/tree/painter.h"
#include "story/values/tags.h"

static Point top_of(Rect box)
{
    return (Point){rect_center(box).x, box.y};
}

/* Whether a collapsed chain lies between the piece and its parent. */
static bool ends_chain(const Painter *painter, int index)
{
    int parent = shot_place(painter->view->shot, index)->parent;
    if (parent < 0 || painter_node(painter, parent)->child_count != 1)
        return false;
    NodeId above = shot_piece(painter->view->shot, parent)->node;
    return painter->view->forest->nodes[trace_children(painter->narration->trace, above)[0]].hidden;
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
                 grammar_label(painter->narration->grammar, painter_node(painter, index)->symbol),
                 rect_grow(box, -padding * view->size, 0),
                 (TextStyle){SYMBOL_BOLD, view->size, color});
}

/* Marks the node that the step on show works on. */
static void draw_halos(const Painter *painter, int index)
{
    const View *view = painter->view;
    const Moment *moment = painter->moment;
    const Theme *theme = painter->canvas->theme;
    const Piece *piece = shot_piece(view->shot, index);
    if (moment->rule != NO_RULE && moment->node == piece->node)
        painter_draw_halo(painter, index, moment->color);
    if ((moment->action == ACTION_RETURN || moment->action == ACTION_BACKTRACK) &&
        view->forest->nodes[moment->node].place == piece->place)
        painter_draw_halo(painter, index,
                          moment->action == ACTION_RETURN ? theme->colors.success.line
                                                          : theme->colors.error.line);
    if (moment->action == ACTION_ACCEPT && piece->node == painter->narration->trace->root)
        painter_draw_halo(painter, index, moment_accent(moment, theme).line);
}

static void draw_node(const Painter *painter, int index)
{
    const View *view = painter->view;
    const Moment *moment = painter->moment;
    const Theme *theme = painter->canvas->theme;
    const Piece *piece = shot_piece(view->shot, index);
    const Node *node = painter_node(painter, index);
    if (painter_born_at(painter, index) > painter->last || painter_is_gone(painter, piece->node))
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
    Canvas canvas = painter_born_at(painter, index) >= painter->first
                        ? painter_popping(painter, rect_center(box), 0.62)
                        : *painter->canvas;
    if (painter_born_at(painter, index) < painter->first && node->settled >= painter->first &&
        moment)
        canvas.motion.tint = moment_cause(moment).tint;
    if (node->born < painter->first)
        canvas.motion.move = painter_growth(painter);
    ShapeId id = piece_shape(piece);
    canvas_box(&canvas, id, box, paint);
    if (view->shot->framing.label_ems > 0)
        draw_name(painter, &canvas, index, color);
    painter_draw_tags(painter, index);
    if (moment)
        draw_halos(painter, index);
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
    const Node *node = painter_node(painter, index);
    NodeId id = shot_piece(view->shot, index)->node;
    Rect box = view_box(view, index, 1, TOKEN_HEIGHT);
    if (painter_born_at(painter, index) > painter->last)
        return;
    painter_draw_edge(painter, index, top_of(box), false);
    bool is_stuck = moment && moment->stuck == id;
    bool is_dead = painter_is_dead(painter, id) && !painter_is_undone(painter, id);
    Color line = is_stuck || is_dead ? theme->colors.error.line : theme->colors.muted;
    Paint paint = {theme_matte(theme), line, theme->lines.outline,
                   corner_radius(theme->terminal_corners, box.height), 7};
    Canvas canvas = painter_born_at(painter, index) >= painter->first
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
    Rect box = view_box(view, index, 0, TOKEN_HEIGHT);
    if (!painter->inked)
        draw_piece_token(painter, index, box);
    if (piece->node == NO_NODE)
        return;
    StepId settled = painter_node(painter, index)->settled;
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
    Rect box = view_box(view, index, 0, TOKEN_HEIGHT);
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
    if (piece->node != NO_NODE && !painter_hangs_yet(painter, index))
        return;
    Point center = view_center(view, index);
    bool is_empty = piece->kind == PIECE_EMPTY;
    painter_draw_edge(painter, index,
                      (Point){center.x, center.y - fmin(view->node_height * 0.26, view->pitch / 2)},
                      !is_empty || painter_node(painter, index)->child_count > 0);
    if (view->size < SMALLEST_LEGIBLE || view->shot->framing.label_ems == 0)
        return;
    Canvas canvas =
        painter_hangs_newly(painter, index)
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
