/* What error recovery leaves in the tree. */
#include "story/token_boxes.h"
#include "story/tree/painter.h"

Paint ghost_paint(const Theme *theme, double radius)
{
    return (Paint){theme_matte(theme), theme->colors.error.line, theme->lines.outline, radius, 6};
}

static void draw_wedge(const Painter *painter, int index, NodeId error)
{
    const View *view = painter->view;
    Rect span = {0};
    for (int i = index + 1; shot_is_under(view->shot, i, index); i++) {
        const Piece *piece = shot_piece(view->shot, i);
        TokenId token = piece->token != NO_TOKEN ? piece->token : piece->first;
        if (shot_place(view->shot, i)->rank == 0 && token < view->forest->nodes[error].end)
            span = rect_union(span, view_box(view, i, 0, TOKEN_HEIGHT));
    }
    if (rect_is_empty(span))
        return;
    Rect above = view_box(view, index, shot_place(view->shot, index)->rank, TOKEN_HEIGHT);

    const Theme *theme = painter->canvas->theme;
    Paint paint = paint_accent(theme, theme->colors.error, 0);
    paint.stroke = color_mix(theme_matte(theme), paint.stroke, 0.5);
    paint.line_width = painter_line_width(painter, paint.line_width);
    Canvas canvas = canvas_with(painter->canvas, LAYER_BAND, painter->canvas->motion);
    if (painter->narration->trace->nodes[error].born >= painter->first) {
        canvas.motion.enter = moment_phase(painter->moment, 0.6, 1);
        if (painter->moment->prelude == 0)
            canvas.motion.move = canvas.motion.tint = (Phase){0, 1};
    }
    pill_draw_fold(&canvas, shape_id("wedge", shot_piece(view->shot, index)->place, 0), above, span,
                   view->size, paint);
}

/* The ghosts shrink into the `error` that replaces them. */
static void swallow_ghosts(const Painter *painter, int index)
{
    const View *view = painter->view;
    for (int i = index + 1; shot_is_under(view->shot, i, index); i++) {
        if (shot_piece(view->shot, i)->node == NO_NODE ||
            shot_piece(view->shot, i)->kind == PIECE_FOLD)
            continue;
        scene_add_exit(
            painter->canvas->scene,
            (Exit){piece_shape(shot_piece(view->shot, i)),
                   transform_between(view_center(view, i), view_center(view, index), 0.2),
                   (Phase){0.05, 0.6},
                   (Phase){0.15, 0.45},
                   {0, 0, 0, 0}});
    }
}

void painter_draw_error(const Painter *painter, int index)
{
    const View *view = painter->view;
    const Trace *trace = painter->narration->trace;
    const NodeFacts *facts = view->forest->nodes;
    const Piece *piece = shot_piece(view->shot, index);
    StepId first_born = trace->nodes[piece->place].born;
    if (first_born > painter->last || painter_is_gone(painter, piece->node))
        return;
    NodeId node = trace->nodes[piece->node].born <= painter->last ? piece->node : piece->place;
    while (painter_is_gone(painter, node))
        node = facts[node].successor;

    Rect box = view_box(view, index, shot_place(view->shot, index)->rank, TOKEN_HEIGHT);
    painter_draw_edge(painter, index, (Point){rect_center(box).x, box.y}, false);
    draw_wedge(painter, index, node);
    if (painter->inked)
        return;
    const Theme *theme = painter->canvas->theme;
    double radius = corner_radius(theme->terminal_corners, box.height);
    Color color = theme->colors.error.text;
    bool is_dead = painter_is_dead(painter, node);
    Canvas canvas = *painter->canvas;
    if (first_born >= painter->first) {
        canvas = painter_popping(painter, rect_center(box), 0.48);
        swallow_ghosts(painter, index);
    }
    canvas.topic = topic_of(TOPIC_NODE, node, 0);
    canvas_box(&canvas, piece_shape(piece), box,
               is_dead ? ghost_paint(theme, radius)
                       : (Paint){color, color, painter_line_width(painter, theme->lines.outline),
                                 radius, 0});
    if (view->size >= SMALLEST_LEGIBLE)
        canvas_text(
            &canvas, piece_shape(piece) + PART_LABEL,
            grammar_label(trace->grammar, trace->nodes[node].symbol), rect_center(box),
            ALIGN_CENTER,
            (TextStyle){SYMBOL_BOLD, view->size, is_dead ? color : theme_text_on(theme, color)});
}
