#include "story/abstract/overview.h"

#include "story/abstract/tree_panel.h"

enum { MOST_NODES = 2000, SMALLEST_SIZE = 3 };

Glimpse *abstract_overview_new(const AbstractTree *tree, Canvas gauge, Rect area)
{
    if (tree->count > MOST_NODES)
        return NULL;
    g_autoptr(Glimpse) whole = glimpse_of_all(&(GlimpseSubject){tree, .gauge = gauge});
    return glimpse_size_in(whole, area) >= SMALLEST_SIZE ? g_steal_pointer(&whole) : NULL;
}

void abstract_overview_draw(const Glimpse *overview, const Canvas *canvas, Rect area, LookFunc look,
                            const void *data)
{
    Canvas zoom = canvas_with(canvas, LAYER_MAIN, motion_in((Phase){0.1, 0.75}));
    zoom.motion.enter = (Phase){0.65, 1};
    glimpse_draw(
        &(GlimpseView){overview, area, glimpse_size_in(overview, area), {0, 1}, look, data}, &zoom);
}

Wording abstract_overview_wording(const Theme *theme, const AbstractTree *tree, int parse_nodes)
{
    return wording_new(
        theme, "ast-overview", theme->colors.text, NULL,
        (Filler[]){{"count", .number = tree->count}, {"before", .number = parse_nodes}, {0}});
}
