#include "story/tree/pair.h"

#include "story/token_boxes.h"
#include "story/tree/view.h"
#include "trace/difference.h"

enum { GUTTER = 72, TITLE_HEIGHT = 68, TITLE_SIZE = 36, BRACKET_HEIGHT = 26, LARGEST_TYPE = 44 };

/* In ems. */
static const double RING = 0.2;
static const double SHORT_LABEL = 6;
static const double SHORTEST_LABEL = 3.8;
static const double LOOSE_PITCH = 4;

/* Each includes those before it. */
typedef enum { CUT_NOTHING, CUT_CHAINS, CUT_SHARED, CUT_LABELS, CUT_LABELS_MORE } Abridgement;

typedef struct {
    Narration narration;
    Forest *forest;
    Shot *shot;
    Difference *differences; /* for each node */
} Side;

struct TreePair {
    Side sides[2];
    bool differs;
    bool is_legible;
    bool is_apart; /* each tree has all the room */
};

static void hide_chains(Side *side)
{
    const Trace *trace = side->narration.trace;
    NodeFacts *facts = side->forest->nodes;
    for (NodeId node = 0; node < trace->node_count; node++)
        facts[node].hidden = difference_skips(trace, side->differences, facts[node].parent, node);
}

/* A shot folds what was done before it began, so shared subtrees are dated back. */
static void fold_shared(Side *side)
{
    for (NodeId node = 0; node < side->narration.trace->node_count; node++) {
        if (side->differences[node] == NODE_SHARED && node != side->narration.trace->root)
            side->forest->nodes[node].done = NO_STEP;
    }
}

static void lay_out(Side *side, Abridgement abridgement, bool differs)
{
    if (abridgement == CUT_CHAINS)
        hide_chains(side);
    if (abridgement == CUT_SHARED && differs)
        fold_shared(side);
    Framing framing = framing_whole(side->forest);
    framing.stands = !side->forest->has_predictions; /* one tree looks the same from any method */
    if (abridgement >= CUT_LABELS)
        framing.label_ems = abridgement == CUT_LABELS ? SHORT_LABEL : SHORTEST_LABEL;
    shot_free(side->shot);
    side->shot = shot_new(side->forest, framing, PLACER_CONTOUR,
                          side->narration.trace->outcome != OUTCOME_ACCEPTED);
}

/* Returns whether the tree has a node that the other has not. */
static bool side_init(Side *side, const Trace *trace, const Trace *other, Canvas gauge)
{
    narration_init(&side->narration, trace, NULL, gauge, false);
    side->forest = forest_new(&side->narration,
                              side->narration.top_down && trace->outcome != OUTCOME_ACCEPTED);
    bool comparable = trace->outcome == OUTCOME_ACCEPTED && other->outcome == OUTCOME_ACCEPTED &&
                      trace->grammar == other->grammar;
    side->differences = comparable ? trace_differences(trace, other)
                                   : g_new0(Difference, (gsize)trace->node_count + 1);
    return comparable && side->differences[trace->root] != NODE_SHARED;
}

/* The room for either tree, at type size 1. */
static Size half_extent(const TreePair *pair)
{
    Size a = shot_extent(pair->sides[0].shot);
    Size b = shot_extent(pair->sides[1].shot);
    return (Size){fmax(a.width, b.width), fmax(a.height, b.height)};
}

static Size half_room(Size room, bool stacked)
{
    return stacked ? (Size){room.width, (room.height - GUTTER / 3.0) / 2}
                   : (Size){(room.width - GUTTER) / 2, room.height};
}

static double size_when(const TreePair *pair, Size room, bool stacked)
{
    Size half = pair->is_apart ? room : half_room(room, stacked);
    Size extent = half_extent(pair);
    return CLAMP(fmin(half.width / extent.width,
                      (half.height - TITLE_HEIGHT - BRACKET_HEIGHT) / extent.height),
                 0.01, LARGEST_TYPE);
}

/* The type size in that room; for large trees it is under the floor. */
static double tree_pair_type_size(const TreePair *pair, Size room)
{
    return fmax(size_when(pair, room, false), size_when(pair, room, true));
}

static TreePair *pair_new(const Trace *left, const Trace *right, Canvas gauge, Size room,
                          bool is_apart)
{
    TreePair *pair = g_new0(TreePair, 1);
    pair->is_apart = is_apart;
    Side *sides = pair->sides;
    left = trace_tree(left);
    right = trace_tree(right);
    pair->differs = side_init(&sides[0], left, right, gauge);
    pair->differs |= side_init(&sides[1], right, left, gauge);
    for (Abridgement abridgement = CUT_NOTHING; abridgement <= CUT_LABELS_MORE; abridgement++) {
        lay_out(&sides[0], abridgement, pair->differs);
        lay_out(&sides[1], abridgement, pair->differs);
        if (room.width <= 0 || tree_pair_type_size(pair, room) >= TYPE_FLOOR) {
            pair->is_legible = abridgement < CUT_LABELS;
            return pair;
        }
    }
    /* If the type must be small after all, it may as well spell more. */
    lay_out(&sides[0], CUT_LABELS, pair->differs);
    lay_out(&sides[1], CUT_LABELS, pair->differs);
    return pair;
}

TreePair *tree_pair_new(const Trace *left, const Trace *right, Canvas gauge, Size room)
{
    return pair_new(left, right, gauge, room, false);
}

TreePair *tree_pair_new_apart(const Trace *left, const Trace *right, Canvas gauge, Size room)
{
    return pair_new(left, right, gauge, room, true);
}

void tree_pair_free(TreePair *pair)
{
    if (!pair)
        return;
    for (Side *side = pair->sides; side < pair->sides + 2; side++) {
        shot_free(side->shot);
        forest_free(side->forest);
        narration_finish(&side->narration);
        g_free(side->differences);
    }
    g_free(pair);
}

bool tree_pair_differs(const TreePair *pair)
{
    return pair->differs;
}

bool tree_pair_is_legible(const TreePair *pair)
{
    return pair->is_legible;
}

Size tree_pair_extent(const TreePair *pair, double size)
{
    Size extent = half_extent(pair);
    return (Size){2 * extent.width * size + GUTTER,
                  extent.height * size + TITLE_HEIGHT + BRACKET_HEIGHT};
}

/* Under the tokens of a node. */
static void draw_bracket(const View *view, const Canvas *canvas, int node_piece)
{
    Rect span = {0};
    for (int i = node_piece + 1; shot_is_under(view->shot, i, node_piece); i++) {
        if (shot_place(view->shot, i)->rank == 0)
            span = rect_union(span, view_box(view, i, 0, TOKEN_HEIGHT));
    }
    if (rect_is_empty(span))
        return;
    double top = rect_bottom(span) + 8;
    double bottom = rect_bottom(span) + BRACKET_HEIGHT - 4;
    Point corners[] = {
        {span.x, top}, {span.x, bottom}, {rect_right(span), bottom}, {rect_right(span), top}};
    canvas_lines(
        canvas, shape_id("bracket", 0, 0), corners, 4,
        paint_line(canvas->theme->colors.lookahead.line, canvas->theme->lines.active_edge));
}

static gint64 span_key(const Side *side, NodeId node)
{
    return (gint64)side->forest->nodes[node].first << 32 | side->forest->nodes[node].end;
}

/* The lowest piece over tokens that the other tree does not group, or -1. */
static int find_own_grouping(const Side *side, const Side *other)
{
    int count = other->narration.trace->node_count;
    g_autofree gint64 *keys = g_new0(gint64, (gsize)count);
    g_autoptr(GHashTable) spans = g_hash_table_new(g_int64_hash, g_int64_equal);
    for (NodeId node = 0; node < count; node++) {
        keys[node] = span_key(other, node);
        g_hash_table_add(spans, &keys[node]);
    }
    int lowest = -1;
    for (int i = 0; i < (int)side->shot->pieces->len; i++) {
        const Piece *piece = shot_piece(side->shot, i);
        if (piece->kind != PIECE_NODE || side->differences[piece->node] != NODE_OWN)
            continue;
        const NodeFacts *facts = &side->forest->nodes[piece->node];
        if (facts->first == facts->end ||
            g_hash_table_contains(spans, &(gint64){span_key(side, piece->node)}))
            continue;
        if (lowest < 0 || shot_place(side->shot, i)->rank < shot_place(side->shot, lowest)->rank)
            lowest = i;
    }
    return lowest;
}

static void draw_differences(const Side *side, const Side *other, const View *view,
                             const Canvas *canvas)
{
    const Theme *theme = canvas->theme;
    Canvas behind = canvas_with(canvas, LAYER_LIGHT, canvas->motion);
    for (int i = 0; i < (int)side->shot->pieces->len; i++) {
        const Piece *piece = shot_piece(side->shot, i);
        if (piece->kind != PIECE_NODE || side->differences[piece->node] != NODE_OWN)
            continue;
        Rect ring = rect_grow(view_box(view, i, shot_place(side->shot, i)->rank, NODE_HEIGHT),
                              RING * view->size, RING * view->size);
        Paint paint = paint_accent(theme, theme->colors.lookahead,
                                   corner_radius(theme->nonterminal_corners, ring.height));
        paint.line_width = view->size / 6;
        canvas_box(&behind, shape_id("ring", piece->node, 0), ring, paint);
    }
    int grouping = find_own_grouping(side, other);
    if (grouping >= 0)
        draw_bracket(view, &behind, grouping);
}

/* Gives the shapes from `first` on ids of their own, and lets them enter from the bottom up. */
static void adopt_shapes(Scene *scene, guint first, int64_t owner, Rect area)
{
    scene_rename(scene, first, scene->exits->len, owner);
    for (guint i = first; i < scene->shapes->len; i++) {
        Shape *shape = &g_array_index(scene->shapes, Shape, i);
        double rise = (rect_bottom(area) - rect_center(mark_bounds(&shape->mark)).y) / area.height;
        double start = shape->layer == LAYER_LIGHT ? 0.75 : lerp(0.35, 0.7, fmax(rise, 0));
        shape->motion.enter = (Phase){start, start + 0.25};
    }
}

static void draw_side(const TreePair *pair, int index, const Canvas *canvas, Rect area, double size,
                      int64_t owner)
{
    const Side *side = &pair->sides[index];
    View view = view_of(side->forest, side->shot, area, size);
    /* Both take the pitch of the taller. */
    view.pitch =
        fmin(view.pitch, view_of(side->forest, pair->sides[!index].shot, area, size).pitch);
    guint first = canvas->scene->shapes->len;
    view_draw(&view, canvas, NULL);
    draw_differences(side, &pair->sides[!index], &view, canvas);
    adopt_shapes(canvas->scene, first, owner, area);
}

/* Centres a tree and its title down the area. */
static void draw_titled(const TreePair *pair, int index, const Canvas *canvas, Rect area,
                        const Phrase *title, double size, int key)
{
    int ranks = MAX(pair->sides[0].shot->top_rank, pair->sides[1].shot->top_rank);
    double loose = fmax(half_extent(pair).height, ranks * LOOSE_PITCH + NODE_HEIGHT) * size;
    double room = area.height - TITLE_HEIGHT - BRACKET_HEIGHT;
    double height = fmin(room, loose);
    double top = area.y + (room - height) / 2;
    int64_t owner = 2 * (int64_t)key + index;
    double title_size = floor(area.width / fmax(phrase_measure(canvas, title), 1));
    phrase_draw(canvas, shape_id("pair-title", owner, 0), title,
                (Point){rect_center(area).x, top + TITLE_SIZE * 0.7}, ALIGN_CENTER,
                CLAMP(title_size, TYPE_FLOOR, TITLE_SIZE), area.width);
    draw_side(pair, index, canvas, (Rect){area.x, top + TITLE_HEIGHT, area.width, height}, size,
              owner);
}

void tree_pair_draw(const TreePair *pair, const Canvas *canvas, Rect area,
                    const Phrase *const titles[2], int shown, int key)
{
    Size room = {area.width, area.height};
    double size = tree_pair_type_size(pair, room);
    bool stacked = size_when(pair, room, false) < size ||
                   (room.height > room.width && size_when(pair, room, true) == size);
    Size half = half_room(room, stacked);
    for (int i = 0; i < shown; i++)
        draw_titled(pair, i, canvas,
                    (Rect){area.x + i * (room.width - half.width),
                           area.y + i * (room.height - half.height), half.width, half.height},
                    titles[i], size, key);
}

void tree_pair_draw_one(const TreePair *pair, int index, const Canvas *canvas, Rect area,
                        const Phrase *title, int key)
{
    Size room = {area.width, area.height};
    draw_titled(pair, index, canvas, area, title, size_when(pair, room, false), key);
}
