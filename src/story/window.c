#include "story/window.h"

#include "base/order.h"

#include <stdbool.h>

typedef struct {
    guint start; /* in `items` */
    int count;
} Stretch;

struct Window {
    GArray *items;  /* of int, page after page */
    Stretch *pages; /* of each step */
};

typedef struct {
    WindowSpec spec;
    GArray *chosen; /* of int */
    bool *is_chosen;
    double used;
} Choice;

static double size_of(const Choice *choice, int item)
{
    return choice->spec.sizes ? choice->spec.sizes[item] : 1;
}

static bool has_room(const Choice *choice, double size)
{
    return choice->used + size <= choice->spec.room + 1e-6;
}

static void choose(Choice *choice, int item)
{
    if (choice->is_chosen[item])
        return;
    choice->is_chosen[item] = true;
    choice->used += size_of(choice, item);
    g_array_append_val(choice->chosen, item);
}

static bool take_step(Choice *choice, int step)
{
    int needed[WINDOW_MOST_NEEDED];
    int count = choice->spec.needs(choice->spec.data, step, needed);
    double extra = 0;
    for (int i = 0; i < count; i++) {
        bool is_counted = choice->is_chosen[needed[i]];
        for (int earlier = 0; earlier < i; earlier++)
            is_counted |= needed[earlier] == needed[i];
        if (!is_counted)
            extra += size_of(choice, needed[i]);
    }
    if (choice->chosen->len > 0 && extra > 0 && !has_room(choice, extra))
        return false;
    for (int i = 0; i < count; i++)
        choose(choice, needed[i]);
    return true;
}

static void choose_if_room(Choice *choice, int item)
{
    if (item >= 0 && item < choice->spec.item_count && has_room(choice, size_of(choice, item)))
        choose(choice, item);
}

/* Spare room goes first to what is on screen already, so that little moves, then to neighbours. */
static void fill(Choice *choice, Page before)
{
    for (int i = 0; i < before.count; i++)
        choose_if_room(choice, before.items[i]);
    if (choice->chosen->len == 0)
        choose_if_room(choice, 0);
    for (guint i = 0; i < choice->chosen->len; i++) {
        int item = g_array_index(choice->chosen, int, i);
        choose_if_room(choice, item - 1);
        choose_if_room(choice, item + 1);
    }
}

Window *window_plan(WindowSpec spec)
{
    Window *window = g_new(Window, 1);
    window->items = g_array_sized_new(FALSE, FALSE, sizeof(int), 1);
    window->pages = g_new0(Stretch, (gsize)spec.step_count);
    g_autoptr(GArray) chosen = g_array_new(FALSE, FALSE, sizeof(int));
    g_autofree bool *is_chosen = g_new0(bool, (gsize)spec.item_count);
    for (int first = 0, end = 0; first < spec.step_count; first = end) {
        Choice choice = {spec, chosen, is_chosen, 0};
        while (end < spec.step_count && take_step(&choice, end))
            end++;
        fill(&choice, first > 0 ? window_page(window, first - 1) : (Page){0});
        g_array_sort(chosen, compare_ints);
        for (int step = first; step < end; step++)
            window->pages[step] = (Stretch){window->items->len, (int)chosen->len};
        g_array_append_vals(window->items, chosen->data, chosen->len);
        for (guint i = 0; i < chosen->len; i++)
            is_chosen[g_array_index(chosen, int, i)] = false;
        g_array_set_size(chosen, 0);
    }
    return window;
}

void window_free(Window *window)
{
    if (!window)
        return;
    g_array_unref(window->items);
    g_free(window->pages);
    g_free(window);
}

Page window_page(const Window *window, int step)
{
    Stretch page = window->pages[step];
    return (Page){&g_array_index(window->items, int, page.start), page.count};
}

int page_find(Page page, int item)
{
    for (int i = 0; i < page.count; i++) {
        if (page.items[i] == item)
            return i;
    }
    return -1;
}

Motion window_motion(void)
{
    Motion motion = motion_default();
    motion.leave = (Phase){0, 0.14};
    motion.move = (Phase){0.08, 0.38};
    motion.enter = (Phase){0.32, 0.5};
    return motion;
}

int last_at_most(const int *starts, int count, int value)
{
    int low = 0;
    for (int high = count - 1; low < high;) {
        int middle = (low + high + 1) / 2;
        if (starts[middle] <= value)
            low = middle;
        else
            high = middle - 1;
    }
    return low;
}
