#include "story/tree/pan.h"

#include "story/token_boxes.h"
#include "story/values/tags.h"

enum { BLEED = 16 }; /* how far what slides in or out may reach past the area */

static int find_token(const View *view, TokenId token)
{
    for (int i = 0; i < (int)view->shot->pieces->len; i++) {
        const Piece *piece = shot_piece(view->shot, i);
        if (piece->token == token)
            return i;
    }
    return -1;
}

/* How far the picture moves, going by the token that was last looked at. */
static Point pan_between(const View *before, const View *after, TokenId token)
{
    for (TokenId near = token; near >= MAX(token - 1, 0); near--) {
        int from = find_token(before, near);
        int to = find_token(after, near);
        if (from >= 0 && to >= 0)
            return (Point){view_center(after, to).x - view_center(before, from).x, 0};
    }
    return (Point){0, 0};
}

/* The fold of `view` that has swallowed a piece of an earlier shot, or -1. */
static int find_fold(const View *view, const Shot *earlier, int index)
{
    for (int i = 0; i < (int)view->shot->pieces->len; i++) {
        const Piece *fold = shot_piece(view->shot, i);
        for (int above = index; fold->kind == PIECE_FOLD && above >= 0;
             above = shot_place(earlier, above)->parent) {
            if (shot_piece(earlier, above)->node == fold->node)
                return i;
        }
    }
    return -1;
}

/* What is folded shrinks into its triangle; the rest slides off with the camera as it fades. */
static void send_off(const View *before, const View *after, int beat, Scene *scene,
                     const Motion *motion)
{
    Phase move = motion->move;
    Point pan = {-motion->from.shift.x, -motion->from.shift.y};
    for (int i = 0; i < (int)before->shot->pieces->len; i++) {
        const Piece *piece = shot_piece(before->shot, i);
        Exit exit = {
            piece_shape(piece), {1, pan}, move, {move.end * 0.15, move.end * 0.52}, motion->within};
        int fold = find_fold(after, before->shot, i);
        if (fold >= 0) {
            Point target = view_center(after, fold);
            target.y -= shot_place(before->shot, i)->rank > 0 ? after->node_height * 0.6 : 0;
            exit.to = transform_between(view_center(before, i), target, 0.2);
            exit.fade = (Phase){move.end * 0.35, move.end * 0.7};
        }
        scene_add_exit(scene, exit);
        tags_send_off(before, i, beat, exit, scene);
        if (piece->token != NO_TOKEN) {
            exit.thing = token_shape(piece->token);
            scene_add_exit(scene, exit);
        }
    }
}

Motion pan_views(const View *before, const View *after, const Moment *moment, Scene *scene)
{
    Point pan = pan_between(before, after, moment->token);
    Motion motion = motion_in((Phase){0, moment->prelude});
    motion.enter.start = moment->prelude * 0.55;
    motion.from.shift = (Point){-pan.x, -pan.y};
    motion.within = rect_grow(after->area, BLEED, TOKEN_NOTE_HEIGHT);
    send_off(before, after, moment->beat, scene, &motion);
    return motion;
}
