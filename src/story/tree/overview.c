#include "story/tree/overview.h"

#include "story/token_boxes.h"
#include "story/tree/view.h"

enum {
    LARGEST_TYPE = 40,
    LEAST_FOR_LABELS = 11,
    LARGEST_NAME = 18,
    LOOSEST_PITCH = 90,
    NAME_GAP = 4,
    MOST_PIECES_NAMED = 3000
};

/* The free stretch of a dot's rank on either side of it, up to the next node or edge. */
static Rect room_beside(const View *view, int index)
{
    const Shot *shot = view->shot;
    int rank = shot_place(shot, index)->rank;
    double left = view->area.x;
    double right = rect_right(view->area);
    for (int i = 0; i < (int)shot->places->len; i++) {
        const Place *other = shot_place(shot, i);
        int top = other->parent < 0 ? other->rank : shot_place(shot, other->parent)->rank - 1;
        if (i == index || rank < other->rank || rank > top)
            continue;
        double reach = (other->rank == rank ? view->node_height / 2 : 0) + NAME_GAP;
        if (i < index)
            left = fmax(left, view_center(view, i).x + reach);
        else
            right = fmin(right, view_center(view, i).x - reach);
    }
    return (Rect){left, 0, right - left, 0};
}

static double name_size(const View *view)
{
    return fmin(view->pitch * 0.48, LARGEST_NAME);
}

/* How far a name's middle is above its dot's, to clear the edges that leave from under the dot. */
static double name_rise(const View *view)
{
    return fmax(name_size(view) * 0.64 - view->node_height * 0.43, 0);
}

/* Writes a node's name beside its dot wherever its rank has room. */
static void name_dots(const View *view, const Canvas *canvas)
{
    const Shot *shot = view->shot;
    const Narration *narration = view->forest->narration;
    double size = name_size(view);
    if (size < SMALLEST_LEGIBLE || shot->places->len > MOST_PIECES_NAMED)
        return;
    g_autofree double *taken =
        g_new0(double, (gsize)shot->top_rank + 1); /* by names, on each rank */
    for (int i = 0; i < (int)shot->pieces->len; i++) {
        if (shot_piece(shot, i)->kind != PIECE_NODE)
            continue;
        NodeId node = shot_piece(shot, i)->node;
        const char *name = grammar_label(narration->grammar, narration->trace->nodes[node].symbol);
        double width = canvas_measure(canvas, name, SYMBOL) * size;
        double reach = view->node_height / 2 + NAME_GAP;
        double *end = &taken[shot_place(shot, i)->rank];
        Rect room = room_beside(view, i);

        Point at = {view_center(view, i).x + reach, view_center(view, i).y - name_rise(view)};
        if (at.x + width > rect_right(room))
            at.x -= 2 * reach + width;
        if (at.x < fmax(room.x, *end))
            continue;
        *end = at.x + width + 2 * NAME_GAP;
        canvas_text(canvas, shape_id("dot-name", node, 0), name, at, ALIGN_LEFT,
                    (TextStyle){SYMBOL, size, narration_node_color(narration, node, NEVER)});
    }
}

void overview_draw(const Forest *forest, const Canvas *canvas, Rect area)
{
    Canvas zoom = canvas_with(canvas, LAYER_MAIN, motion_in((Phase){0.1, 0.75}));
    zoom.motion.enter = (Phase){0.65, 1};
    Framing framing = framing_whole(forest);
    bool with_input = forest->narration->trace->outcome != OUTCOME_ACCEPTED;
    g_autoptr(Shot) labelled = shot_new(forest, framing, PLACER_GRAPHVIZ, with_input);
    double size = fmin(shot_fitting_size(labelled, (Size){area.width, area.height}), LARGEST_TYPE);
    if (size >= LEAST_FOR_LABELS) {
        View view = view_of(forest, labelled, area, size);
        view_draw(&view, &zoom, NULL);
        return;
    }

    /* With no room for labels, nodes become dots in their rules' colours, and the tokens gain. */
    framing.label_ems = 0;
    g_autoptr(Shot) bare = shot_new(forest, framing, PLACER_CONTOUR, with_input);
    size = fmin(area.width / shot_extent(bare).width, TYPE_FLOOR);
    View view = view_of(forest, bare, area, size);
    view.lift = TOKEN_HEIGHT * size / 2;
    view.pitch = fmin((area.height - 3 * size - LARGEST_NAME) / bare->top_rank, LOOSEST_PITCH);
    view.node_height = fmin(view.node_height * 0.8, view.pitch * 0.62);
    view.name_height = name_rise(&view) + name_size(&view) * 0.5;
    view_draw(&view, &zoom, NULL);
    name_dots(&view, &zoom);
}
