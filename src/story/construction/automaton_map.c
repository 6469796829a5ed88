#include "story/construction/automaton_map.h"

/* In the graph's own units. */
enum { NODE_HEIGHT = 52, NUMBER_PADDING = 11, BORDER = 10, CONTEXT = 60 };

enum { MOST_SPREAD = 2 };

static const double WIDEST_LABEL = 9; /* in ems */
static const double LEAST_SCALE = (double)TYPE_FLOOR / MAP_TYPE;
static const double MOST_SCALE = 1.5;

static double label_width(const AutomatonMap *map, const Canvas *gauge, int teller)
{
    return fmin(canvas_measure(gauge, automaton_script_label(map->script, teller), SYMBOL_BOLD),
                WIDEST_LABEL) *
               MAP_TYPE +
           2 * MAP_INSET;
}

/* Every way into a state is on one symbol. Where not all are drawn, that stands in the state's box,
 * since in a fan of arrows it would be hard to tell whose label is whose. */
static bool lay_out(AutomatonMap *map, const Canvas *gauge, bool all_arrows, GError **error)
{
    const AutomatonScript *script = map->script;
    graph_free(map->graph);
    map->graph = graph_new();
    map->all_arrows = all_arrows;
    g_array_set_size(map->tellers, 0);
    for (StateId state = 0; state < script->state_count; state++) {
        double symbol =
            all_arrows || state == 0 ? 0 : label_width(map, gauge, script->states[state].found);
        graph_add_box(map->graph, (Size){symbol + map->number_width, NODE_HEIGHT});
    }
    for (int number = 0; number < (int)script->steps->len; number++) {
        const GrowStep *step = automaton_script_step(script, number);
        if (step->kind != GROW_NEW && (step->kind != GROW_KNOWN || !all_arrows))
            continue;
        Size label = {label_width(map, gauge, number), MAP_TYPE + MAP_INSET};
        graph_add_edge(map->graph, step->state, step->target, all_arrows ? label : (Size){0, 0},
                       step->kind == GROW_NEW);
        g_array_append_val(map->tellers, number);
    }
    /* Long labels in a fan of arrows may only need more room. */
    for (; graph_lay_out(map->graph, error); map->graph->spread++) {
        if (!map->graph->tangled || map->graph->spread == MOST_SPREAD)
            return true;
    }
    return false;
}

bool automaton_map_init(AutomatonMap *map, const AutomatonScript *script, const Canvas *gauge,
                        GError **error)
{
    double digits = canvas_digits_width(gauge, MAX(script->state_count - 1, 10));
    *map = (AutomatonMap){script, .tellers = g_array_new(FALSE, FALSE, sizeof(int)),
                          .number_width = digits * MAP_TYPE + 2 * NUMBER_PADDING};
    return (automaton_transition_count(script->analysis->automaton) <= MOST_ARROWS &&
            lay_out(map, gauge, true, NULL) && !map->graph->tangled) ||
           lay_out(map, gauge, false, error);
}

void automaton_map_finish(AutomatonMap *map)
{
    graph_free(map->graph);
    g_clear_pointer(&map->tellers, g_array_unref);
    g_free(map->cameras);
}

static Rect bounds_of(const AutomatonMap *map)
{
    return rect_grow(map->graph->bounds, BORDER, BORDER);
}

double automaton_map_width(const AutomatonMap *map)
{
    return bounds_of(map).width * LEAST_SCALE + 1;
}

static bool fits(Rect rect, Size view)
{
    return rect.width <= view.width && rect.height <= view.height;
}

/* What a step must show: its last state, and then as much as fits of the way there. */
static Rect needed_by(const AutomatonMap *map, int number, Size view)
{
    const GrowStep *step = automaton_script_step(map->script, number);
    const Rect *boxes = &g_array_index(map->graph->boxes, Rect, 0);
    if (step->state == NO_STATE)
        return (Rect){0};
    bool has_arrow = step->kind == GROW_NEW || (step->kind == GROW_KNOWN && map->all_arrows);
    Rect needed = rect_grow(boxes[has_arrow ? step->target : step->state], CONTEXT, CONTEXT);
    Rect wishes[2] = {{0}, boxes[step->state]};
    for (guint i = 0; i < map->tellers->len; i++) {
        if (map->all_arrows && g_array_index(map->tellers, int, i) == number)
            wishes[0] = g_array_index(map->graph->edges, GraphEdge, i).label;
    }
    for (size_t i = 0; i < G_N_ELEMENTS(wishes); i++) {
        Rect more = rect_union(needed, rect_grow(wishes[i], BORDER, BORDER));
        if (!rect_is_empty(wishes[i]) && fits(more, view))
            needed = more;
    }
    return needed;
}

/* The middle of a view along one axis: as near to `wanted` as keeps it on the graph. */
static double centre_on(double wanted, double start, double length, double view)
{
    return length <= view ? start + length / 2
                          : CLAMP(wanted, start + view / 2, start + length - view / 2);
}

static double fitting_scale(const AutomatonMap *map, Rect area)
{
    Rect bounds = bounds_of(map);
    return fmin(fmin(area.width / bounds.width, area.height / bounds.height), MOST_SCALE);
}

void automaton_map_place(AutomatonMap *map, Rect area)
{
    map->area = (Rect){area.x, area.y + HEADING_HEIGHT, area.width, area.height - HEADING_HEIGHT};
    double scale = fmax(fitting_scale(map, map->area), LEAST_SCALE);
    Size view = {map->area.width / scale, map->area.height / scale};
    Rect bounds = bounds_of(map);
    int count = (int)map->script->steps->len;
    map->cameras = g_new0(Transform, (size_t)count);
    for (int first = 0, end = 1; first < count; first = end++) {
        Rect held = needed_by(map, first, view);
        for (; end < count && fits(rect_union(held, needed_by(map, end, view)), view); end++)
            held = rect_union(held, needed_by(map, end, view));
        Point centre = {centre_on(rect_center(held).x, bounds.x, bounds.width, view.width),
                        centre_on(rect_center(held).y, bounds.y, bounds.height, view.height)};
        for (int step = first; step < end; step++)
            map->cameras[step] = transform_between(centre, rect_center(map->area), scale);
    }
}

Transform automaton_map_fit(const AutomatonMap *map, Rect area)
{
    return transform_between(rect_center(bounds_of(map)), rect_center(area),
                             fitting_scale(map, area));
}
