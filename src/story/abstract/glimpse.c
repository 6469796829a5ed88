#include "story/abstract/glimpse.h"

#include "story/phrase.h"
#include "story/token_boxes.h"
#include "story/tree/pill.h"

static const double LONGEST_LABEL = 13;
static const double GAP = 0.45;
static const double PILL_PADDING = 0.55;

enum {
    MOST_SHOWN_TOGETHER = 4, /* so few children are shown all or none */
    MOST_REFUSALS = 14,
};

/* The children of a node that are in view: `count` of them, from `first` up to `end`. */
typedef struct {
    AbstractId first, end;
    int before, count;
} Range;

typedef struct {
    const GlimpseSubject *subject;
    const AbstractNode *nodes;
    GlimpseAim aim;
    AbstractId top;     /* NO_ABSTRACT for the parent that the roots of a forest lack */
    GHashTable *ranges; /* from an open node to its Range; NULL if all are open */
    GHashTable *widths; /* from a node to that of its box */
    int refusals;
} Chooser;

char *glimpse_run_text(const Theme *theme, int count)
{
    return wording_plain(theme, "ast-more", (Filler[]){{"count", .number = count}, {0}});
}

double glimpse_label_room(const AbstractNode *node, double width)
{
    bool is_pill = node->form == FORM_CONSTRUCT && width > NODE_HEIGHT;
    return width - 2 * (is_pill ? PILL_PADDING : NODE_PADDING);
}

static double measure_box(const Chooser *chooser, AbstractId id)
{
    const AbstractNode *node = &chooser->nodes[id];
    double label =
        fmin(canvas_measure(&chooser->subject->gauge, node->label, SYMBOL_BOLD), LONGEST_LABEL);
    return node->form == FORM_ATOM ? token_box_width(label) : pill_width(label);
}

static double box_width(const Chooser *chooser, AbstractId id)
{
    if (!chooser->widths)
        return measure_box(chooser, id);
    double *known = g_hash_table_lookup(chooser->widths, GINT_TO_POINTER(id));
    if (!known) {
        known = g_memdup2(&(double){measure_box(chooser, id)}, sizeof *known);
        g_hash_table_insert(chooser->widths, GINT_TO_POINTER(id), known);
    }
    return *known;
}

static AbstractId end_of(const Chooser *chooser, AbstractId id)
{
    return id == NO_ABSTRACT ? chooser->subject->tree->count : chooser->nodes[id].end;
}

static int child_count(const Chooser *chooser, AbstractId id)
{
    return id == NO_ABSTRACT ? chooser->subject->tree->root_count : chooser->nodes[id].child_count;
}

static Range range_of(const Chooser *chooser, AbstractId id)
{
    if (!chooser->ranges)
        return (Range){id + 1, end_of(chooser, id), 0, child_count(chooser, id)};
    const Range *range = g_hash_table_lookup(chooser->ranges, GINT_TO_POINTER(id));
    return range ? *range : (Range){id + 1, id + 1, 0, 0};
}

static double badge_width(const Chooser *chooser, const Sight *sight)
{
    const GlimpseSubject *subject = chooser->subject;
    return subject->badge_width && !sight->hidden ? subject->badge_width(subject->data, sight->node)
                                                  : 0;
}

static int add_sight(Glimpse *glimpse, const Chooser *chooser, Sight sight, int parent)
{
    if (sight.hidden) {
        g_autofree char *text = glimpse_run_text(chooser->subject->gauge.theme, sight.hidden);
        sight.width = canvas_measure(&chooser->subject->gauge, text, PROSE);
    } else {
        sight.width = box_width(chooser, sight.node);
    }
    bool is_open = !sight.hidden && range_of(chooser, sight.node).count > 0;
    sight.is_folded = !sight.hidden && !is_open && child_count(chooser, sight.node) > 0;
    Place place = {is_open ? PLACE_BRANCH : PLACE_BELOW, parent,
                   .width = fmax(sight.width, badge_width(chooser, &sight))};
    g_array_append_val(glimpse->sights, sight);
    g_array_append_val(glimpse->places, place);
    return (int)glimpse->sights->len - 1;
}

/* An open node whose children are being listed. */
typedef struct {
    int sight;
    AbstractId next, end;
    int after;
} Listing;

static void start_listing(Glimpse *glimpse, const Chooser *chooser, GArray *stack, AbstractId id,
                          int sight)
{
    Range range = range_of(chooser, id);
    if (range.count == 0)
        return;
    if (range.before > 0)
        add_sight(glimpse, chooser, (Sight){id + 1, .hidden = range.before}, sight);
    Listing listing = {sight, range.first, range.end,
                       child_count(chooser, id) - range.before - range.count};
    g_array_append_val(stack, listing);
}

static void list_sights(Glimpse *glimpse, const Chooser *chooser)
{
    g_autoptr(GArray) stack = g_array_new(FALSE, FALSE, sizeof(Listing));
    AbstractId top = chooser->top;
    start_listing(glimpse, chooser, stack, top,
                  top == NO_ABSTRACT ? -1 : add_sight(glimpse, chooser, (Sight){.node = top}, -1));
    while (stack->len > 0) {
        Listing *listing = &g_array_index(stack, Listing, stack->len - 1);
        AbstractId id = listing->next;
        if (id < listing->end) {
            listing->next = chooser->nodes[id].end;
            start_listing(glimpse, chooser, stack, id,
                          add_sight(glimpse, chooser, (Sight){.node = id}, listing->sight));
            continue;
        }
        if (listing->after > 0)
            add_sight(glimpse, chooser, (Sight){id, .hidden = listing->after}, listing->sight);
        stack->len--;
    }
}

static void measure(Glimpse *glimpse, const Chooser *chooser)
{
    const Place *places = (Place *)glimpse->places->data;
    double right = -HUGE_VAL;
    glimpse->left = HUGE_VAL;
    glimpse->low_rank = INT_MAX;
    for (guint i = 0; i < glimpse->places->len; i++) {
        glimpse->left = fmin(glimpse->left, places[i].x - places[i].width / 2);
        right = fmax(right, places[i].x + places[i].width / 2);
        glimpse->top_rank = MAX(glimpse->top_rank, places[i].rank);
        glimpse->low_rank = MIN(glimpse->low_rank, places[i].rank);
    }
    g_array_set_size(glimpse->ranks, (guint)glimpse->top_rank + 1);
    GlimpseRank *ranks = (GlimpseRank *)glimpse->ranks->data;
    for (int i = 0; i < (int)glimpse->places->len; i++) {
        if (badge_width(chooser, glimpse_sight(glimpse, i)) > 0)
            ranks[places[i].rank].top = GLIMPSE_BADGE_HEIGHT;
        ranks[places[i].rank].has_folds |= glimpse_sight(glimpse, i)->is_folded;
    }
    double y = glimpse->cut_above ? GLIMPSE_STUB : HALO;
    for (int rank = glimpse->top_rank; rank >= glimpse->low_rank; rank--) {
        ranks[rank].top += y;
        y = ranks[rank].top + NODE_HEIGHT + ranks[rank].has_folds * GLIMPSE_FOLD_HEIGHT +
            GLIMPSE_RANK_GAP;
    }
    glimpse->extent = (Size){right - glimpse->left + 2 * HALO, y - GLIMPSE_RANK_GAP + HALO};
}

static Glimpse *lay_out(const Chooser *chooser)
{
    Glimpse *glimpse = g_new0(Glimpse, 1);
    glimpse->tree = chooser->subject->tree;
    glimpse->sights = g_array_new(FALSE, FALSE, sizeof(Sight));
    glimpse->places = g_array_new(FALSE, FALSE, sizeof(Place));
    glimpse->ranks = g_array_new(FALSE, TRUE, sizeof(GlimpseRank));
    glimpse->cut_above = chooser->top != NO_ABSTRACT && !chooser->aim.alone &&
                         chooser->nodes[chooser->top].parent != NO_ABSTRACT;
    glimpse->focus = chooser->aim.focus;
    glimpse->extent = (Size){1, 1};
    list_sights(glimpse, chooser);
    if (glimpse->sights->len == 0)
        return glimpse;
    tree_lay_out(
        &(TreeLayout){(Place *)glimpse->places->data, (int)glimpse->places->len, GAP, 1, true},
        PLACER_CONTOUR);
    measure(glimpse, chooser);
    return glimpse;
}

Glimpse *glimpse_of_all(const GlimpseSubject *subject)
{
    return lay_out(
        &(Chooser){subject, subject->tree->nodes, {.focus = NO_ABSTRACT}, .top = NO_ABSTRACT});
}

static void set_range(Chooser *chooser, AbstractId id, Range range)
{
    g_hash_table_insert(chooser->ranges, GINT_TO_POINTER(id), g_memdup2(&range, sizeof range));
}

/* Shows these children of a node, unless the picture would then not fit. */
static bool try_range(Chooser *chooser, AbstractId id, Range range)
{
    if (chooser->refusals >= MOST_REFUSALS)
        return false;
    Range former = range_of(chooser, id);
    set_range(chooser, id, range);
    g_autoptr(Glimpse) trial = lay_out(chooser);
    if (trial->extent.width <= chooser->aim.room.width &&
        trial->extent.height <= chooser->aim.room.height)
        return true;
    set_range(chooser, id, former);
    chooser->refusals++;
    return false;
}

static bool widen_right(Chooser *chooser, AbstractId id)
{
    Range range = range_of(chooser, id);
    if (range.end == end_of(chooser, id))
        return false;
    range.end = chooser->nodes[range.end].end;
    range.count++;
    return try_range(chooser, id, range);
}

static bool widen_left(Chooser *chooser, AbstractId id)
{
    Range range = range_of(chooser, id);
    if (range.before == 0)
        return false;
    range.first = chooser->nodes[range.first].previous;
    range.before--;
    range.count++;
    return try_range(chooser, id, range);
}

static bool try_all_children(Chooser *chooser, AbstractId id)
{
    return try_range(chooser, id,
                     (Range){id + 1, end_of(chooser, id), 0, child_count(chooser, id)});
}

static void open_node(Chooser *chooser, AbstractId id)
{
    int count = child_count(chooser, id);
    GlimpseAim aim = chooser->aim;
    if (count == 0 ||
        (id != aim.focus && aim.stays_folded && aim.stays_folded(chooser->subject->data, id)))
        return;
    if (count <= 2 * MOST_SHOWN_TOGETHER && try_all_children(chooser, id))
        return;
    if (count <= MOST_SHOWN_TOGETHER && id != aim.focus)
        return;
    AbstractId second = chooser->nodes[id + 1].end;
    bool is_open = id == aim.focus ||
                   try_range(chooser, id, (Range){id + 1, chooser->nodes[second].end, 0, 2});
    /* A node that is most of the focus's subtree may take all the room. */
    bool dominates = abstract_tree_holds(chooser->subject->tree, aim.focus, id) &&
                     2 * (end_of(chooser, id) - id) > end_of(chooser, aim.focus) - aim.focus;
    while (is_open && (dominates || range_of(chooser, id).count < MOST_SHOWN_TOGETHER))
        is_open = widen_right(chooser, id);
}

/* Opens a subtree level by level, as far as it fits. */
static void open_subtree(Chooser *chooser, AbstractId root)
{
    g_autoptr(GArray) queue = g_array_new(FALSE, FALSE, sizeof(AbstractId));
    g_array_append_val(queue, root);
    for (guint next = 0; next < queue->len; next++) {
        AbstractId id = g_array_index(queue, AbstractId, next);
        open_node(chooser, id);
        Range range = range_of(chooser, id);
        for (AbstractId child = range.first; child < range.end; child = chooser->nodes[child].end)
            g_array_append_val(queue, child);
    }
}

/* Takes in the top's parent, and some siblings. Those to come are opened first. */
static bool climb(Chooser *chooser)
{
    AbstractId child = chooser->top;
    const AbstractNode *node = &chooser->nodes[child];
    AbstractId parent = node->parent;
    chooser->top = parent;
    bool has_all =
        child_count(chooser, parent) <= MOST_SHOWN_TOGETHER && try_all_children(chooser, parent);
    if (!has_all && !try_range(chooser, parent, (Range){child, node->end, node->place, 1})) {
        chooser->top = child;
        return false;
    }
    bool is_sparse = chooser->aim.context_share > 0;
    if (widen_right(chooser, parent) && !is_sparse)
        widen_right(chooser, parent);
    bool opens_later = !is_sparse || child == chooser->aim.focus;
    for (AbstractId id = node->end; opens_later && id < range_of(chooser, parent).end;
         id = chooser->nodes[id].end)
        open_subtree(chooser, id);
    widen_left(chooser, parent);
    for (AbstractId id = node->previous; !is_sparse && id >= range_of(chooser, parent).first;
         id = chooser->nodes[id].previous)
        open_subtree(chooser, id);
    return true;
}

/* Gives what room is left to the siblings of the focus and of its ancestors. */
static void fill_up(Chooser *chooser)
{
    chooser->refusals = 0;
    for (AbstractId id = chooser->aim.focus; id != chooser->top;) {
        id = chooser->nodes[id].parent;
        for (AbstractId next = range_of(chooser, id).end; widen_right(chooser, id);
             next = chooser->nodes[next].end)
            open_subtree(chooser, next);
        while (widen_left(chooser, id))
            open_subtree(chooser, range_of(chooser, id).first);
    }
}

/* Whatever the share, it leaves room for a parent and a folded sibling. */
static void narrow_room(Chooser *chooser)
{
    const Size least_context = {7, NODE_HEIGHT + GLIMPSE_BADGE_HEIGHT + 2 * GLIMPSE_RANK_GAP};
    g_autoptr(Glimpse) alone = lay_out(chooser);
    Size *room = &chooser->aim.room;
    double share = chooser->aim.context_share;
    room->width =
        CLAMP(alone->extent.width + least_context.width, room->width * share, room->width);
    room->height =
        CLAMP(alone->extent.height + least_context.height, room->height * share, room->height);
}

Glimpse *glimpse_around(const GlimpseSubject *subject, GlimpseAim aim)
{
    g_autoptr(GHashTable) ranges = g_hash_table_new_full(NULL, NULL, NULL, g_free);
    g_autoptr(GHashTable) widths = g_hash_table_new_full(NULL, NULL, NULL, g_free);
    Chooser chooser = {subject, subject->tree->nodes, aim, aim.focus, ranges, widths, 0};
    open_subtree(&chooser, aim.focus);
    chooser.refusals = 0;
    if (aim.context_share > 0)
        narrow_room(&chooser);
    while (!aim.alone && chooser.top != NO_ABSTRACT && climb(&chooser))
        continue;
    if (aim.context_share == 0)
        fill_up(&chooser);
    return lay_out(&chooser);
}

void glimpse_free(Glimpse *glimpse)
{
    if (!glimpse)
        return;
    g_array_unref(glimpse->sights);
    g_array_unref(glimpse->places);
    g_array_unref(glimpse->ranks);
    g_free(glimpse);
}

int glimpse_find(const Glimpse *glimpse, AbstractId node)
{
    for (int i = 0; i < (int)glimpse->sights->len; i++) {
        if (glimpse_sight(glimpse, i)->node == node && !glimpse_sight(glimpse, i)->hidden)
            return i;
    }
    return -1;
}

double glimpse_fitting_size(const Glimpse *glimpse, Rect area)
{
    return fmin(area.width / glimpse->extent.width, area.height / glimpse->extent.height);
}
