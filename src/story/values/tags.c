#include "story/values/tags.h"

#include "story/token_boxes.h"

/* In ems. */
static const double HEIGHT = 1.42;
static const double PADDING = 0.32;
static const double SPACE = 0.06;
static const double INSET = 0.19; /* from the end of the pill */

double tag_room(double text_ems)
{
    return text_ems > 0 ? fmax(text_ems + 2 * PADDING, HEIGHT) + SPACE : 0;
}

double tags_widest_room(const Commentary *commentary, NodeId node, double most_ems)
{
    const float *ems = commentary ? commentary->nodes[node].ems : (const float[SIDE_COUNT]){0};
    return tag_room(fmin(ems[SIDE_INHERITED], most_ems)) +
           tag_room(fmin(ems[SIDE_RESULT], most_ems));
}

static const Commentary *commentary_of(const View *view)
{
    return view->forest->narration->commentary;
}

static const Tag *worn_by(const View *view, int piece, TagSide side, int beat)
{
    const Piece *found = shot_piece(view->shot, piece);
    bool has_tags = found->kind == PIECE_NODE && view->shot->framing.label_ems > 0;
    return has_tags ? commentary_tag(commentary_of(view), found->node, side, beat) : NULL;
}

double tag_room_at(const View *view, int piece, TagSide side, int beat)
{
    const Tag *tag = worn_by(view, piece, side, beat);
    return tag ? tag_room(fmin(tag->ems, view->shot->framing.label_ems)) : 0;
}

static ShapeId tag_shape(const Commentary *commentary, const Tag *tag)
{
    return shape_id("tag", tag - &g_array_index(commentary->tags, Tag, 0), 0);
}

static Rect room_of(const View *view, int piece, TagSide side, int beat)
{
    Rect pill = view_node_box(view, piece, beat);
    double width = tag_room_at(view, piece, side, beat) * view->size;
    double inset = INSET * view->size;
    return (Rect){side == SIDE_INHERITED ? pill.x + inset : rect_right(pill) - inset - width,
                  pill.y, width, pill.height};
}

void tag_draw(const Canvas *canvas, ShapeId id, const Tag *tag, Rect room, double size, Color line)
{
    const Theme *theme = canvas->theme;
    Rect box = rect_around(rect_center(room), room.width - SPACE * size, HEIGHT * size);
    bool is_fault = tag->kind == TAG_FAULT;
    Canvas above = canvas_with(canvas, canvas->layer + (LAYER_FLYING - LAYER_MAIN), canvas->motion);
    canvas_box(&above, id, box,
               (Paint){is_fault ? theme->colors.error.fill : theme_matte(theme),
                       is_fault ? theme->colors.error.line : line,
                       fmin(theme->lines.outline * 0.8, size / 10),
                       corner_radius(theme->nonterminal_corners, box.height), 0});
    Color color = is_fault                   ? theme->colors.error.text
                  : tag->kind == TAG_UNKNOWN ? theme->colors.muted
                                             : theme->colors.text;
    canvas_label(&above, id + 1, tag->text, rect_grow(box, -PADDING * size + 0.01, 0),
                 (TextStyle){SYMBOL_BOLD, size, color});
}

static int find_piece(const View *view, NodeId node)
{
    for (int i = 0; i < (int)view->shot->pieces->len; i++) {
        const Piece *piece = shot_piece(view->shot, i);
        if (piece->node == node && (piece->kind == PIECE_NODE || piece->kind == PIECE_TOKEN))
            return i;
    }
    return -1;
}

/* NO_SHAPE if it is out of sight. */
static ShapeId origin_of(const View *view, const Tag *tag)
{
    int piece = tag->copied == NO_NODE ? -1 : find_piece(view, tag->copied);
    if (piece < 0)
        return NO_SHAPE;
    if (shot_piece(view->shot, piece)->kind == PIECE_TOKEN)
        return token_shape(shot_piece(view->shot, piece)->token);
    const Tag *source =
        tag->copied == tag->node ? NULL : worn_by(view, piece, SIDE_RESULT, tag->beat);
    source = source ? source : worn_by(view, piece, SIDE_INHERITED, tag->beat);
    return source && source != tag ? tag_shape(commentary_of(view), source) : NO_SHAPE;
}

static Motion arrival(const Painter *painter, const Tag *tag, Point center)
{
    const Moment *moment = painter->moment;
    if (tag->is_remnant)
        return motion_in(moment_phase(moment, 0.56, 0.8));
    Motion motion = motion_in(moment_phase(moment, 0.8, 1));
    motion.origin = origin_of(painter->view, tag);
    if (motion.origin == NO_SHAPE) {
        motion.from = transform_between(center, center, 0.55);
    } else {
        motion.move = moment_phase(moment, 0.3, 1);
        motion.tint = motion.enter = moment_phase(moment, 0.32, 0.5);
    }
    return motion;
}

void painter_draw_tags(const Painter *painter, int index)
{
    const View *view = painter->view;
    const Moment *moment = painter->moment;
    const Commentary *commentary = commentary_of(view);
    NodeId node = shot_piece(view->shot, index)->node;
    for (TagSide side = 0; side < SIDE_COUNT; side++) {
        const Tag *tag = worn_by(view, index, side, painter_beat(painter));
        if (!tag)
            continue;
        Rect room = room_of(view, index, side, painter_beat(painter));
        Canvas canvas = *painter->canvas;
        if (moment && tag->beat == moment->beat)
            canvas.motion = arrival(painter, tag, rect_center(room));
        else if (moment)
            canvas.motion.move = painter_growth(painter);
        tag_draw(&canvas, tag_shape(commentary, tag), tag, room, view->size,
                 narration_node_color(painter->narration, node, painter->last));
    }
    if (moment && moment->only_evaluates && moment->evaluation->target == node)
        painter_draw_halo(painter, index,
                          commentary_is_fault(commentary, moment->evaluation)
                              ? painter->canvas->theme->colors.error.line
                              : moment->color);
}

void tags_send_off(const View *before, int piece, int beat, Exit exit, Scene *scene)
{
    for (TagSide side = 0; side < SIDE_COUNT; side++) {
        const Tag *tag = worn_by(before, piece, side, beat - 1);
        exit.thing = tag ? tag_shape(commentary_of(before), tag) : NO_SHAPE;
        if (tag)
            scene_add_exit(scene, exit);
    }
}

void tags_fly(const View *before, const View *after, const Moment *moment, Scene *scene)
{
    const Commentary *commentary = commentary_of(after);
    for (int i = 0; commentary && i < (int)before->shot->pieces->len * SIDE_COUNT; i++) {
        int piece = i / SIDE_COUNT;
        const Tag *tag = worn_by(before, piece, (TagSide)(i % SIDE_COUNT), moment->beat - 1);
        const Tag *goal = tag && tag->flies_into >= 0
                              ? &g_array_index(commentary->tags, Tag, tag->flies_into)
                              : NULL;
        int target = goal && goal->beat == moment->beat ? find_piece(after, goal->node) : -1;
        if (target < 0)
            continue;
        Point from = rect_center(room_of(before, piece, tag->side, moment->beat - 1));
        Point to = rect_center(room_of(after, target, goal->side, moment->beat));
        Phase move = moment_phase(moment, 0.3, 0.84);
        move.start = moment->prelude > 0 ? 0 : move.start;
        scene_add_exit(scene, (Exit){tag_shape(commentary, tag),
                                     transform_between(from, to, 0.85),
                                     move,
                                     moment_phase(moment, 0.64, 0.79),
                                     {0, 0, 0, 0}});
    }
}
