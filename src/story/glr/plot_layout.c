/* Gives the spots of a plot their ranks and their places across. */
#include "story/glr/plot_order.h"

static const double GAP = 0.5;
static const double TRUNK = 0.12; /* half of the room that one takes */

/* The shares of the way that things go in each round of settling: a spot and its only child towards
 * each other, any other spot to the middle of its children, and tokens to even and to closer gaps.
 */
static const double ALIGNING = 0.4, CENTRING = 0.04, EVENING = 0.3, CLOSING = 0.004;
enum { ROUNDS = 400, SWEEPS = 3 };

/* Two neighbours on some rank. */
typedef struct {
    int left, right;
    double distance;
} Spacing;

void plot_find_span(const Plot *plot, const Spot *node, int *first, int *last)
{
    *first = 0;
    while (*first < plot->row_count && plot_spot(plot, *first)->first < node->first)
        ++*first;
    *last = *first - 1;
    while (*last + 1 < plot->row_count && plot_spot(plot, *last + 1)->end <= node->end)
        ++*last;
}

static void raise_parents(Plot *plot)
{
    for (bool rose = true; rose;) {
        rose = false;
        for (int i = 0; i < (int)plot->arcs->len; i++) {
            Spot *parent = plot_spot(plot, plot_arc(plot, i)->parent);
            int least = plot_spot(plot, plot_arc(plot, i)->child)->rank + 1;
            rose |= parent->rank < least;
            parent->rank = MAX(parent->rank, least);
        }
    }
}

/* What has no token under it stays close to its lowest parent. */
static void hang_empty_spots(Plot *plot)
{
    g_autofree int *ceilings = g_new0(int, plot->spots->len);
    for (bool rose = true; rose;) {
        rose = false;
        memset(ceilings, 0, plot->spots->len * sizeof(int));
        for (int i = 0; i < (int)plot->arcs->len; i++) {
            int *ceiling = &ceilings[plot_arc(plot, i)->child];
            int rank = plot_spot(plot, plot_arc(plot, i)->parent)->rank;
            *ceiling = *ceiling ? MIN(*ceiling, rank) : rank;
        }
        for (int i = plot->row_count; i < (int)plot->spots->len; i++) {
            Spot *spot = plot_spot(plot, i);
            if (spot_hangs_free(spot) && spot->rank < ceilings[i] - 1) {
                spot->rank = ceilings[i] - 1;
                rose = true;
            }
        }
    }
}

static void assign_ranks(Plot *plot)
{
    for (int i = plot->row_count; i < (int)plot->spots->len; i++)
        plot_spot(plot, i)->rank = 1;
    raise_parents(plot);
    hang_empty_spots(plot);
    for (int i = 0; i < (int)plot->spots->len; i++) {
        plot_spot(plot, i)->top = plot_spot(plot, i)->rank + 1;
        plot->top_rank = MAX(plot->top_rank, plot_spot(plot, i)->rank);
    }
    plot->has_dots = g_new0(bool, (size_t)plot->top_rank + 1);
    for (int i = 0; i < (int)plot->arcs->len; i++) {
        const Spot *parent = plot_spot(plot, plot_arc(plot, i)->parent);
        Spot *child = plot_spot(plot, plot_arc(plot, i)->child);
        child->top = MAX(child->top, parent->rank);
        plot->has_dots[parent->rank] |= parent->reading_count > 1;
    }
}

static void add_spacing(GArray *spacings, Spacing spacing)
{
    Spacing *last = spacings->len > 0 ? &g_array_index(spacings, Spacing, spacings->len - 1) : NULL;
    if (last && last->left == spacing.left && last->right == spacing.right)
        last->distance = fmax(last->distance, spacing.distance);
    else
        g_array_append_val(spacings, spacing);
}

/* They come in the order of their right spots. Two trunks that are neighbours on many ranks have
 * one. */
static GArray *list_spacings(const Plot *plot)
{
    g_autofree int *order = plot_order(plot);
    g_autofree int *latest = g_new0(int, (size_t)plot->top_rank + 1); /* one more than the spot */
    GArray *spacings = g_array_new(FALSE, FALSE, sizeof(Spacing));
    for (guint i = 0; i < plot->spots->len; i++) {
        const Spot *spot = plot_spot(plot, order[i]);
        for (int rank = spot->rank; rank < spot->top; rank++) {
            Spacing spacing = {latest[rank] - 1, order[i], GAP};
            latest[rank] = order[i] + 1;
            if (spacing.left < 0)
                continue;
            const Spot *before = plot_spot(plot, spacing.left);
            spacing.distance += before->rank == rank ? before->right : TRUNK;
            spacing.distance += spot->rank == rank ? spot->left : TRUNK;
            add_spacing(spacings, spacing);
        }
    }
    return spacings;
}

/* Returns the right edge. */
static double push_right(Plot *plot, const GArray *spacings)
{
    for (int i = 0; i < (int)plot->spots->len; i++)
        plot_spot(plot, i)->x = fmax(plot_spot(plot, i)->x, plot_spot(plot, i)->left);
    for (guint i = 0; i < spacings->len; i++) {
        Spacing spacing = g_array_index(spacings, Spacing, i);
        Spot *right = plot_spot(plot, spacing.right);
        right->x = fmax(right->x, plot_spot(plot, spacing.left)->x + spacing.distance);
    }
    double edge = 0;
    for (int i = 0; i < (int)plot->spots->len; i++)
        edge = fmax(edge, plot_spot(plot, i)->x + plot_spot(plot, i)->right);
    return edge;
}

static void push_left(Plot *plot, const GArray *spacings, double room)
{
    for (int i = 0; i < (int)plot->spots->len; i++)
        plot_spot(plot, i)->x = fmin(plot_spot(plot, i)->x, room - plot_spot(plot, i)->right);
    for (guint i = spacings->len; i-- > 0;) {
        Spacing spacing = g_array_index(spacings, Spacing, i);
        Spot *left = plot_spot(plot, spacing.left);
        left->x = fmin(left->x, plot_spot(plot, spacing.right)->x - spacing.distance);
    }
}

void plot_measure(Plot *plot)
{
    assign_ranks(plot);
    g_autoptr(GArray) spacings = list_spacings(plot);
    plot->width = push_right(plot, spacings);
}

/* A spot would like to be midway between two others. */
typedef struct {
    int spot, first, last;
} Wish;

static GArray *list_wishes(const Plot *plot)
{
    GArray *wishes = g_array_new(FALSE, FALSE, sizeof(Wish));
    for (int i = plot->row_count; i < (int)plot->spots->len; i++) {
        const Spot *spot = plot_spot(plot, i);
        Wish wish = {.spot = i};
        plot_find_span(plot, spot, &wish.first, &wish.last);
        wish.last = MAX(wish.last, 0);
        bool is_fold = spot->kind == SPOT_NODE && spot->reading_count == 0;
        if (is_fold || spot->reading_count > 1 ||
            (spot->kind == SPOT_NODE && spot_hangs_free(spot)))
            g_array_append_val(wishes, wish);
    }
    for (int first = 0, last = 0; first < (int)plot->arcs->len; first = ++last) {
        const Arc *arc = plot_arc(plot, first);
        while (last + 1 < (int)plot->arcs->len && plot_arc(plot, last + 1)->reading == arc->reading)
            last++;
        Wish wish = {arc->parent, arc->child, plot_arc(plot, last)->child};
        SpotKind kind = plot_spot(plot, arc->child)->kind;
        if (first == last && (kind == SPOT_EMPTY || kind == SPOT_LOOP))
            wish = (Wish){arc->child, arc->parent, arc->parent};
        if (plot_spot(plot, wish.spot)->reading_count <= 1)
            g_array_append_val(wishes, wish);
    }
    return wishes;
}

static double wished_x(const Plot *plot, Wish wish)
{
    return (plot_spot(plot, wish.first)->x + plot_spot(plot, wish.last)->x) / 2;
}

static bool aligns(Wish wish)
{
    return wish.first == wish.last;
}

static double slack_before(const Plot *plot, int index)
{
    const Spot *left = plot_spot(plot, index - 1), *right = plot_spot(plot, index);
    return right->x - right->left - GAP - left->x - left->right;
}

static void attract(Plot *plot, const GArray *wishes)
{
    for (guint i = 0; i < wishes->len; i++) {
        Wish wish = g_array_index(wishes, Wish, i);
        double way = wished_x(plot, wish) - plot_spot(plot, wish.spot)->x;
        plot_spot(plot, wish.spot)->x += (aligns(wish) ? ALIGNING : CENTRING) * way;
        plot_spot(plot, wish.first)->x -= aligns(wish) ? ALIGNING * way : 0;
    }
    for (int i = 1; i < plot->row_count; i++) {
        double slack = slack_before(plot, i);
        double excess = i + 1 < plot->row_count ? slack - slack_before(plot, i + 1) : 0;
        plot_spot(plot, i - 1)->x += CLOSING * slack + EVENING * excess / 4;
        plot_spot(plot, i)->x -= CLOSING * slack + EVENING * excess / 2;
        if (i + 1 < plot->row_count)
            plot_spot(plot, i + 1)->x += EVENING * excess / 4;
    }
}

static void repel(Plot *plot, const GArray *spacings, double room)
{
    for (guint i = 0; i < spacings->len; i++) {
        Spacing spacing = g_array_index(spacings, Spacing, i);
        Spot *left = plot_spot(plot, spacing.left), *right = plot_spot(plot, spacing.right);
        double lack = fmax(spacing.distance - (right->x - left->x), 0);
        left->x = fmax(left->x - lack / 2, left->left);
        right->x = fmin(right->x + lack / 2, room - right->right);
    }
}

/* Exactly, as far as the neighbours allow, so that an edge to an only child is upright. */
static void grant(Plot *plot, const GArray *spacings, Wish wish, double room)
{
    Spot *spot = plot_spot(plot, wish.spot);
    double least = spot->left, most = room - spot->right;
    for (guint i = 0; i < spacings->len; i++) {
        Spacing spacing = g_array_index(spacings, Spacing, i);
        if (spacing.right == wish.spot)
            least = fmax(least, plot_spot(plot, spacing.left)->x + spacing.distance);
        if (spacing.left == wish.spot)
            most = fmin(most, plot_spot(plot, spacing.right)->x - spacing.distance);
    }
    spot->x = fmax(fmin(wished_x(plot, wish), most), least);
}

void plot_arrange(Plot *plot, double room)
{
    room = fmax(room, plot->width);
    g_autoptr(GArray) spacings = list_spacings(plot);
    g_autoptr(GArray) wishes = list_wishes(plot);
    for (int i = 0; i < (int)plot->spots->len; i++)
        plot_spot(plot, i)->x += (room - plot->width) / 2;
    for (int round = 0; round < ROUNDS; round++) {
        attract(plot, wishes);
        for (int sweep = 0; sweep < SWEEPS; sweep++)
            repel(plot, spacings, room);
    }
    push_right(plot, spacings);
    push_left(plot, spacings, room);
    for (int sweep = 0; sweep < SWEEPS; sweep++) {
        for (guint i = 0; i < wishes->len; i++) {
            Wish wish = g_array_index(wishes, Wish, i);
            grant(plot, spacings, wish, room);
            if (aligns(wish) && fabs(wished_x(plot, wish) - plot_spot(plot, wish.spot)->x) < GAP)
                grant(plot, spacings, (Wish){wish.first, wish.spot, wish.spot}, room);
        }
    }
    double left = room;
    for (int i = 0; i < (int)plot->spots->len; i++)
        left = fmin(left, plot_spot(plot, i)->x - plot_spot(plot, i)->left);
    for (int i = 0; i < (int)plot->spots->len; i++)
        plot_spot(plot, i)->x -= left;
    plot->width = push_right(plot, spacings);
}
