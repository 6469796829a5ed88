#include "story/abstract/tree_panel.h"

#include "story/tree/pill.h"
#include "story/window.h"

enum { WINDOW_TYPE = 26, LARGEST_TYPE = 52, LARGEST_WINDOW_TYPE = TYPE_BODY };

/* The share of a step's motion that a move of the view takes. */
static const double MOVE_SHARE = 0.45;

struct TreePanel {
    Rect area;
    GPtrArray *glimpses;
    GArray *starts; /* of int: the first step of each */
    bool is_whole;
};

Glimpse *glimpse_if_whole(const GlimpseSubject *subject, Rect area)
{
    double smallest_node = NODE_HEIGHT * TYPE_FLOOR;
    if (subject->tree->count * smallest_node * smallest_node > area.width * area.height)
        return NULL;
    g_autoptr(Glimpse) whole = glimpse_of_all(subject);
    return glimpse_fitting_size(whole, area) >= TYPE_FLOOR ? g_steal_pointer(&whole) : NULL;
}

Size glimpse_room_in(Rect area)
{
    return (Size){area.width / WINDOW_TYPE, area.height / WINDOW_TYPE};
}

double glimpse_size_in(const Glimpse *glimpse, Rect area)
{
    return fmin(floor(glimpse_fitting_size(glimpse, area) + 1e-6), LARGEST_TYPE);
}

static bool shows_opened(const Glimpse *glimpse, AbstractId node)
{
    int index = glimpse_find(glimpse, node);
    return index >= 0 && !glimpse_sight(glimpse, index)->is_folded;
}

static bool shows_subtree(const Glimpse *glimpse, AbstractId root)
{
    int shown = 0;
    for (int i = 0; i < (int)glimpse->sights->len; i++) {
        const Sight *sight = glimpse_sight(glimpse, i);
        shown += !sight->hidden && abstract_tree_holds(glimpse->tree, root, sight->node);
    }
    return shown == glimpse->tree->nodes[root].end - root;
}

static Glimpse *aim_at(const GlimpseSubject *subject, Rect area, TreeFocus focus, bool tries_anchor)
{
    GlimpseAim aim = {focus.anchor, .room = glimpse_room_in(area),
                      .context_share = (double)WINDOW_TYPE / TYPE_BODY};
    g_autoptr(Glimpse) wide = tries_anchor ? glimpse_around(subject, aim) : NULL;
    if (wide && (focus.node == focus.anchor || shows_opened(wide, focus.node)))
        return g_steal_pointer(&wide);
    aim.focus = focus.node;
    return glimpse_around(subject, aim);
}

static bool will_do(const Glimpse *view, TreeFocus focus, TreeFocus aimed)
{
    if (focus.may_be_folded)
        return glimpse_find(view, focus.node) >= 0;
    return shows_opened(view, focus.node) &&
           (focus.anchor == aimed.anchor || shows_subtree(view, focus.anchor));
}

static void plan_views(TreePanel *panel, const GlimpseSubject *subject, int step_count,
                       FocusFunc focus_at)
{
    const Glimpse *view = NULL;
    TreeFocus aimed = {NO_ABSTRACT, NO_ABSTRACT, false};
    for (int step = 0; step < step_count; step++) {
        TreeFocus focus = focus_at(subject->data, step);
        if (view && (focus.node == aimed.node || will_do(view, focus, aimed)))
            continue;
        Glimpse *next = aim_at(subject, panel->area, focus, focus.anchor != aimed.anchor);
        g_ptr_array_add(panel->glimpses, next);
        g_array_append_val(panel->starts, step);
        view = next;
        aimed = focus;
    }
}

TreePanel *tree_panel_new(const GlimpseSubject *subject, Rect area, int step_count, FocusFunc focus)
{
    TreePanel *panel = g_new(TreePanel, 1);
    Glimpse *whole = glimpse_if_whole(subject, area);
    *panel = (TreePanel){area, g_ptr_array_new_with_free_func((GDestroyNotify)glimpse_free),
                         g_array_new(FALSE, TRUE, sizeof(int)), whole != NULL};
    if (whole) {
        g_ptr_array_add(panel->glimpses, whole);
        g_array_set_size(panel->starts, 1);
    } else {
        plan_views(panel, subject, step_count, focus);
    }
    return panel;
}

void tree_panel_free(TreePanel *panel)
{
    if (!panel)
        return;
    g_ptr_array_unref(panel->glimpses);
    g_array_unref(panel->starts);
    g_free(panel);
}

static int view_at(const TreePanel *panel, int step)
{
    return last_at_most((int *)panel->starts->data, (int)panel->starts->len, step);
}

static bool moves_at(const TreePanel *panel, int step)
{
    return step > 0 && g_array_index(panel->starts, int, view_at(panel, step)) == step;
}

StepPace tree_panel_pace(const TreePanel *panel, int step)
{
    return (StepPace){moves_at(panel, step) ? 1 / (1 - MOVE_SHARE) : 1, false};
}

GlimpseView tree_panel_view(const TreePanel *panel, int step, LookFunc look, const void *data)
{
    const Glimpse *glimpse = panel->glimpses->pdata[view_at(panel, step)];
    double size = glimpse_size_in(glimpse, panel->area);
    return (GlimpseView){glimpse,
                         panel->area,
                         panel->is_whole ? size : fmin(size, LARGEST_WINDOW_TYPE),
                         {moves_at(panel, step) ? MOVE_SHARE : 0, 1},
                         look,
                         data};
}

Canvas tree_panel_canvas(const TreePanel *panel, int step, const Canvas *canvas)
{
    return canvas_with(canvas, LAYER_MAIN,
                       moves_at(panel, step) ? window_motion() : motion_default());
}
