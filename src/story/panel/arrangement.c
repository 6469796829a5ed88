#include "story/panel/arrangement.h"

#include "story/tree/camera.h"

enum {
    GAP_ACROSS = 36,
    GAP_DOWN = 22,
    WIDEST_STACK_COLUMN = 400,
    WIDEST_WINDOW = 660,
    MOST_COLUMNS = 4
};

typedef enum { STACK_COLUMN, STACK_NARROW_COLUMN, STACK_ROW, STACK_FORMS } StackForm;

/* A way to share the frame. */
typedef struct {
    StackForm stack;
    bool sides_below; /* the side panels lie under the tree, not to its right */
    int columns;      /* of side panels */
    double share;     /* of the width or height, for the side panels */
} Scheme;

typedef struct {
    const Narration *narration;
    const PanelChoice *choice;
    Needs column_stack, row_stack, input;
    Needs sides[MOST_PANELS]; /* only their widths count */
    GHashTable *measured;     /* a side panel and a width → Needs */

    Arrangement arrangement;
    double merit;
} Trial;

static Needs needs_at(Trial *trial, int side, double width)
{
    const PanelClass *class = trial->choice->sides[side];
    gpointer key = GINT_TO_POINTER((class->reflows ? (int)width : 0) * MOST_PANELS + side);
    Needs *needs = g_hash_table_lookup(trial->measured, key);
    if (!needs) {
        Needs found = class->needs(trial->narration, floor(width));
        needs = g_memdup2(&found, sizeof found);
        g_hash_table_insert(trial->measured, key, needs);
    }
    return *needs;
}

/* Each gets its least; then all grow alike toward the whole; what is left goes in proportion, up
 * to `most` times the whole. Returns false if even the least is too much. */
static bool share_out(const double *least, const double *whole, int count, double room, double most,
                      double *sizes)
{
    double total = 0;
    for (int i = 0; i < count; i++) {
        sizes[i] = least[i];
        room -= least[i];
        total += whole[i];
    }
    if (room < 0)
        return false;
    for (int round = 0; round < count; round++) {
        int hungry = 0;
        for (int i = 0; i < count; i++)
            hungry += sizes[i] < whole[i];
        double portion = room / MAX(hungry, 1);
        for (int i = 0; i < count; i++) {
            double taken = CLAMP(whole[i] - sizes[i], 0, portion);
            sizes[i] += taken;
            room -= taken;
        }
    }
    for (int i = 0; i < count; i++)
        sizes[i] += whole[i] * fmin(room / total, most - 1);
    return true;
}

static void add_slot(Trial *trial, const PanelClass *class, Rect area)
{
    trial->arrangement.slots[trial->arrangement.slot_count++] = (Slot){class, area};
}

/* Showing a panel whole is worth most; larger type is worth a little. */
static double panel_merit(Needs needs, Rect area, bool has_tree)
{
    double across = area.width / needs.whole.width;
    double down = area.height / needs.whole.height;
    double zoom = fmin(across, down);
    if (zoom >= 0.999)
        return 0.55 + 0.6 * (fmin(zoom, 1.25) - 1) +
               (has_tree ? 0.02 * (CLAMP(zoom, 1.25, 1.5) - 1.25) : 0.1 * fmin(zoom, 2));
    /* A window that is cut on one side only is far easier to read than one cut on both. */
    double useful_width = fmin(area.width / fmin(needs.whole.width, WIDEST_WINDOW), 1);
    double useful_height = fmin(area.height / fmin(needs.whole.height, WIDEST_WINDOW), 1);
    return 0.35 * useful_width * sqrt(useful_height) + (across >= 0.999 ? 0.15 : 0);
}

/* A graph is the input itself, so seeing it whole matters more than seeing the whole tree; and of a
 * window on it, all the area counts. */
static double graph_merit(Needs needs, Rect area, bool has_tree)
{
    const double weight = 6;
    const Size ample = {900, 700};
    if (area.width >= needs.whole.width && area.height >= needs.whole.height)
        return weight * panel_merit(needs, area, has_tree);
    double width = fmin(area.width, needs.whole.width);
    double height = fmin(area.height, needs.whole.height);
    return weight * 0.35 *
           fmin(width * height / (ample.width * fmin(ample.height, needs.whole.height)), 1);
}

static bool fill_column(Trial *trial, int first, int count, Rect area)
{
    double least[MOST_PANELS] = {0};
    double whole[MOST_PANELS] = {0};
    double heights[MOST_PANELS] = {0};
    double zoom = HUGE_VAL;
    for (int i = 0; i < count; i++) {
        Needs needs = needs_at(trial, first + i, area.width);
        least[i] = needs.least.height;
        whole[i] = needs.whole.height;
        zoom = fmin(zoom, area.width / needs.whole.width);
    }
    double room = area.height - (count - 1) * GAP_DOWN;
    if (!share_out(least, whole, count, room, trial->choice->tree ? 1.55 : CLAMP(zoom, 1.15, 2),
                   heights))
        return false;
    for (int i = 0; i < count; i++) {
        area.height = heights[i];
        add_slot(trial, trial->choice->sides[first + i], area);
        trial->merit +=
            (trial->choice->sides[first + i] == &HYPERGRAPH_PANEL ? graph_merit : panel_merit)(
                needs_at(trial, first + i, area.width), area, trial->choice->tree);
        area.y += heights[i] + GAP_DOWN;
    }
    return true;
}

static bool fill_sides(Trial *trial, int columns, Rect area)
{
    int count = trial->choice->side_count;
    double least[MOST_COLUMNS] = {0};
    double whole[MOST_COLUMNS] = {0};
    double widths[MOST_COLUMNS] = {0};
    int counts[MOST_COLUMNS] = {0};
    for (int i = 0; i < count; i++) {
        int column = i * columns / count;
        least[column] = fmax(least[column], trial->sides[i].least.width);
        whole[column] = fmax(whole[column], trial->sides[i].whole.width);
        counts[column]++;
    }
    if (!share_out(least, whole, columns, area.width - (columns - 1) * GAP_ACROSS, HUGE_VAL,
                   widths))
        return false;
    for (int column = 0, first = 0; column < columns; first += counts[column++]) {
        area.width = widths[column];
        if (!fill_column(trial, first, counts[column], area))
            return false;
        area.x += widths[column] + GAP_ACROSS;
    }
    return true;
}

static Rect cut_left(Rect *room, double width)
{
    Rect part = {room->x, room->y, width, room->height};
    room->x += width + GAP_ACROSS;
    room->width -= width + GAP_ACROSS;
    return part;
}

static Rect cut_right(Rect *room, double width)
{
    room->width -= width + GAP_ACROSS;
    return (Rect){rect_right(*room) + GAP_ACROSS, room->y, width, room->height};
}

static Rect cut_bottom(Rect *room, double height)
{
    room->height -= height + GAP_DOWN;
    return (Rect){room->x, rect_bottom(*room) + GAP_DOWN, room->width, height};
}

/* A tree that fits whole beats any that needs the camera. */
static double tree_merit(const Trial *trial, Rect area)
{
    double size = camera_whole_size(trial->choice->tree_extent, (Size){area.width, area.height});
    if (size < TYPE_FLOOR)
        return 1.5 * fmin(area.width / 1100, 1) * fmin(area.height / 680, 1);
    return 1.75 + 0.05 * (fmin(size, TYPE_BODY) - TYPE_FLOOR) + 0.012 * fmin(size, 40);
}

static bool place_stack(Trial *trial, StackForm form, Rect *room)
{
    if (form == STACK_ROW) {
        add_slot(trial, &STACK_ROW_PANEL, cut_bottom(room, trial->row_stack.least.height));
        trial->merit += 0.3 * fmin(room->width / 1500, 1);
        return room->width >= trial->row_stack.least.width;
    }
    Needs needs = trial->column_stack;
    double width = form == STACK_COLUMN ? needs.whole.width : needs.least.width;
    if (width > WIDEST_STACK_COLUMN && trial->choice->tree)
        return false;
    add_slot(trial, &STACK_COLUMN_PANEL, cut_left(room, width));
    trial->merit += form == STACK_COLUMN ? 0.7 : 0.6; /* it reads better than a row */
    return room->height >= needs.least.height && room->width >= -GAP_ACROSS;
}

static bool try_scheme(Trial *trial, Scheme scheme, Rect room)
{
    const PanelChoice *choice = trial->choice;
    trial->arrangement = (Arrangement){.slot_count = 0};
    trial->merit = 0;
    if (choice->input && !choice->tree)
        add_slot(trial, &INPUT_PANEL, cut_bottom(&room, trial->input.least.height));
    if (choice->tree && choice->side_count > 0) {
        Rect sides = scheme.sides_below ? cut_bottom(&room, round(room.height * scheme.share))
                                        : cut_right(&room, round(room.width * scheme.share));
        if (!fill_sides(trial, scheme.columns, sides))
            return false;
    }
    if (choice->stack && !place_stack(trial, scheme.stack, &room))
        return false;
    if (!choice->tree)
        return choice->side_count == 0 || fill_sides(trial, scheme.columns, room);
    trial->arrangement.tree = room;
    /* A second column beside the tree pushes it from the middle of the frame. */
    trial->merit += tree_merit(trial, room) - (scheme.sides_below ? 0 : 0.3 * (scheme.columns - 1));
    /* Values fill a stack and climb a tree, so both need the frame's height. */
    trial->merit -= trial->narration->commentary && scheme.sides_below ? 0.45 : 0;
    return room.width >= TREE_LEAST_WIDTH && room.height >= TREE_LEAST_HEIGHT;
}

bool arrange(const Narration *narration, const PanelChoice *choice, Rect body, Arrangement *best)
{
    enum { SHARES = 44 };
    g_autoptr(GHashTable) measured = g_hash_table_new_full(NULL, NULL, NULL, g_free);
    Trial trial = {narration,
                   choice,
                   STACK_COLUMN_PANEL.needs(narration, 0),
                   STACK_ROW_PANEL.needs(narration, 0),
                   INPUT_PANEL.needs(narration, 0),
                   .measured = measured};
    for (int i = 0; i < choice->side_count; i++)
        trial.sides[i] = needs_at(&trial, i, body.width);

    double best_merit = -1;
    for (int columns = 1; columns <= CLAMP(choice->side_count, 1, MOST_COLUMNS); columns++) {
        for (int i = 0; i < SHARES * 2 * STACK_FORMS; i++) {
            int share = i / (2 * STACK_FORMS);
            Scheme scheme = {(StackForm)(i % STACK_FORMS), i / STACK_FORMS % 2, columns,
                             0.22 + 0.01 * share};
            if (try_scheme(&trial, scheme, body) && trial.merit > best_merit + 1e-9) {
                best_merit = trial.merit;
                *best = trial.arrangement;
            }
        }
    }
    return best_merit >= 0;
}
