#include "story/tree/view.h"

#include "story/token_boxes.h"

#include "story/values/tags.h"

/* In ems. */
static const double TIGHTEST_PITCH = 2.8;
static const double LOOSEST_PITCH = 4;
static const double LOOSEST_SPREAD = 1.3;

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

Rect view_box(const View *view, int piece, int rank, double height)
{
    Point center = {view_center(view, piece).x, rank_y(view, rank)};
    return rect_around(center, shot_place(view->shot, piece)->width * view->size,
                       height * view->size);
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
