#include "story/glr/lanes.h"

/* Tops are looked for among this many of the latest entries. */
enum { ENTRIES_SEARCHED = 256 };

typedef struct {
    Lanes *lanes;
    const LaneSpec *spec;
    const Trace *trace;
    StepId step;
    int top_count; /* the first berths, which are shown even if nothing rests on them */
    bool taken[MOST_BERTHS][MOST_LANES];
} Planner;

bool entry_is_popped(const Trace *trace, const Lives *lives, EntryId entry, StepId step)
{
    return step != NO_STEP && trace->steps[step].action == ACTION_REDUCE &&
           lives->entries[entry].last == step && entry != trace->steps[step].top;
}

/* -1 if there is no room. */
static int berth_of(Lanes *lanes, EntryId entry)
{
    for (int i = 0; i < lanes->berth_count; i++) {
        if (lanes->berths[i].entry == entry)
            return i;
    }
    if (lanes->berth_count == MOST_BERTHS)
        return -1;
    lanes->berths[lanes->berth_count] = (Berth){entry, 0, OUT_OF_SIGHT};
    return lanes->berth_count++;
}

static bool add_route(Planner *planner, LinkId id)
{
    Lanes *lanes = planner->lanes;
    for (int i = 0; i < lanes->route_count; i++) {
        if (lanes->routes[i].link == id)
            return true;
    }
    const Link *link = &planner->trace->graph->links[id];
    Route route = {id, berth_of(lanes, link->above), berth_of(lanes, link->below), OUT_OF_SIGHT};
    if (route.above < 0 || route.below < 0 || lanes->route_count == MOST_ROUTES)
        return false;
    lanes->routes[lanes->route_count++] = route;
    return true;
}

static EntryId latest_entry(const Planner *planner)
{
    EntryId low = 0, high = planner->trace->entry_count - 1;
    while (low < high) {
        EntryId middle = high - (high - low) / 2;
        if (planner->spec->lives->entries[middle].born <= planner->step)
            low = middle;
        else
            high = middle - 1;
    }
    return low;
}

static void gather_tops(Planner *planner)
{
    const Trace *trace = planner->trace;
    const Lives *lives = planner->spec->lives;
    StepId step = planner->step;
    const GraphStep *on_graph = &trace->graph->steps[step];
    if (on_graph->from != NO_ENTRY) {
        berth_of(planner->lanes, trace->steps[step].top);
        berth_of(planner->lanes, on_graph->from);
    }
    EntryId latest = latest_entry(planner);
    for (EntryId entry = latest;
         entry >= 0 && entry > latest - ENTRIES_SEARCHED &&
         trace->graph->vertices[entry].position >= trace->steps[step].lookahead &&
         planner->lanes->berth_count < 2 * MOST_LANES;
         entry--) {
        if (life_spans(lives->entries[entry], step))
            berth_of(planner->lanes, entry);
    }
    planner->top_count = planner->lanes->berth_count;
}

/* Berths and routes come in order of importance: the step's own, and then from the tops down. */
static void gather(Planner *planner)
{
    const StackGraph *graph = planner->trace->graph;
    const Step *step = &planner->trace->steps[planner->step];
    gather_tops(planner);
    if (graph->steps[planner->step].link != NO_LINK)
        add_route(planner, graph->steps[planner->step].link);
    int length =
        step->action == ACTION_REDUCE ? planner->trace->grammar->rules[step->rule].length : 0;
    for (int i = 0; i < MIN(length, MOST_BERTHS / 2); i++)
        add_route(planner, gss_path(planner->trace, planner->step)[i]);
    for (int berth = 0; berth < planner->lanes->berth_count; berth++) {
        int count = 0;
        for (LinkId id = graph->vertices[planner->lanes->berths[berth].entry].links; id != NO_LINK;
             id = graph->links[id].next) {
            if (planner->spec->lives->link_births[id] > planner->step)
                continue;
            if (++count > MOST_LANES || !add_route(planner, id)) {
                planner->lanes->is_thinned |= count > MOST_LANES;
                break;
            }
        }
    }
}

/* Columns go by token, and at one token by the height over it that ε rules have built. */
static int64_t *column_keys(const Planner *planner)
{
    const Lanes *lanes = planner->lanes;
    int64_t *keys = g_new0(int64_t, MOST_BERTHS);
    for (int i = 0; i < lanes->berth_count; i++)
        keys[i] =
            (int64_t)planner->trace->graph->vertices[lanes->berths[i].entry].position * MOST_BERTHS;
    for (bool rose = true; rose;) {
        rose = false;
        for (const Route *route = lanes->routes; route < lanes->routes + lanes->route_count;
             route++) {
            if (lanes->berths[route->below].entry < lanes->berths[route->above].entry &&
                keys[route->above] <= keys[route->below]) {
                keys[route->above] = keys[route->below] + 1;
                rose = true;
            }
        }
    }
    return keys;
}

/* The greatest key under `bound`, or -1; `width` gets that of its column. */
static int64_t next_column(const Planner *planner, const int64_t *keys, int64_t bound,
                           double *width)
{
    int64_t key = -1;
    for (int i = 0; i < planner->lanes->berth_count; i++) {
        if (keys[i] >= bound || keys[i] < key)
            continue;
        SymbolId symbol = planner->trace->entries[planner->lanes->berths[i].entry].symbol;
        *width = fmax(keys[i] > key ? 0 : *width, planner->spec->entry_ems[symbol]);
        key = keys[i];
    }
    return key;
}

/* Keeps as many columns from the right as there is room for. */
static void assign_columns(Planner *planner)
{
    Lanes *lanes = planner->lanes;
    const LaneSpec *spec = planner->spec;
    g_autofree int64_t *keys = column_keys(planner);
    int64_t kept[MOST_BERTHS];
    double widths[MOST_BERTHS], width = 0;
    int count = 0;
    lanes->width = -spec->gap;
    for (int64_t key = INT64_MAX; (key = next_column(planner, keys, key, &width)) >= 0;) {
        double reserve = key > 0 ? spec->reserve + spec->gap : 0;
        lanes->is_cut = count > 0 && lanes->width + spec->gap + width + reserve > spec->room;
        if (lanes->is_cut)
            break;
        lanes->width += spec->gap + width;
        kept[count] = key;
        widths[count++] = width;
    }
    lanes->width += lanes->is_cut ? spec->reserve + spec->gap : 0;
    lanes->column_count = count;
    for (int i = 0; i < lanes->berth_count; i++)
        lanes->berths[i].column = OUT_OF_SIGHT;
    for (int column = 0; column < count; column++) {
        lanes->widths[column] = widths[count - 1 - column];
        for (int i = 0; i < lanes->berth_count; i++) {
            if (keys[i] == kept[count - 1 - column])
                lanes->berths[i].column = column;
        }
    }
}

static bool is_free(const Planner *planner, int lane, int first, int last)
{
    for (int column = MAX(first, 0); column <= last; column++) {
        if (planner->taken[column][lane])
            return false;
    }
    return true;
}

/* A lane that is free from column `first` to `last`: one of the `wished` if possible. */
static int find_lane(const Planner *planner, int first, int last, const int wished[2])
{
    for (int i = -2; i < planner->spec->most_lanes; i++) {
        int lane = i < 0 ? wished[i + 2] : i;
        if (lane != OUT_OF_SIGHT && is_free(planner, lane, first, last))
            return lane;
    }
    return OUT_OF_SIGHT;
}

static void take(Planner *planner, int lane, int first, int last)
{
    for (int column = MAX(first, 0); column <= last; column++)
        planner->taken[column][lane] = true;
    planner->lanes->lane_count = MAX(planner->lanes->lane_count, lane + 1);
}

static bool moor(Planner *planner, Berth *berth, int wished)
{
    if (berth->column == OUT_OF_SIGHT || berth->lane != OUT_OF_SIGHT)
        return true;
    berth->lane = find_lane(planner, berth->column, berth->column, (int[]){wished, OUT_OF_SIGHT});
    if (berth->lane != OUT_OF_SIGHT)
        take(planner, berth->lane, berth->column, berth->column);
    return berth->lane != OUT_OF_SIGHT;
}

static bool lay_route(Planner *planner, Route *route)
{
    Berth *above = &planner->lanes->berths[route->above];
    Berth *below = &planner->lanes->berths[route->below];
    if (above->column == OUT_OF_SIGHT)
        return true;
    int first = below->column + 1, last = above->column - (above->lane != OUT_OF_SIGHT);
    int lane = find_lane(planner, first, last, (int[]){above->lane, below->lane});
    if (lane == OUT_OF_SIGHT || !moor(planner, below, lane) || !moor(planner, above, lane))
        return false;
    take(planner, lane, first, above->column - 1);
    route->lane = lane;
    return true;
}

static void clear_lanes(Planner *planner)
{
    Lanes *lanes = planner->lanes;
    memset(planner->taken, 0, sizeof planner->taken);
    lanes->lane_count = 0;
    for (int i = 0; i < lanes->berth_count; i++)
        lanes->berths[i].lane = OUT_OF_SIGHT;
    for (int i = 0; i < lanes->route_count; i++)
        lanes->routes[i].lane = OUT_OF_SIGHT;
}

static int compare_seniority(const void *a, const void *b, void *data)
{
    const Planner *planner = data;
    const Route *routes[] = {*(Route *const *)a, *(Route *const *)b};
    bool popped[2];
    for (int i = 0; i < 2; i++)
        popped[i] = entry_is_popped(planner->trace, planner->spec->lives,
                                    planner->lanes->berths[routes[i]->above].entry, planner->step);
    return popped[0] != popped[1] ? popped[0] - popped[1] : routes[0]->link - routes[1]->link;
}

/* The oldest links choose first, so that stacks keep their lanes; a popped handle steps aside. */
static bool lay_all(Planner *planner)
{
    g_autoptr(GPtrArray) routes = g_ptr_array_new();
    for (int i = 0; i < planner->lanes->route_count; i++)
        g_ptr_array_add(routes, &planner->lanes->routes[i]);
    g_ptr_array_sort_with_data(routes, compare_seniority, planner);
    for (guint i = 0; i < routes->len; i++) {
        if (!lay_route(planner, routes->pdata[i]))
            return false;
    }
    return true;
}

static void lay_most_important(Planner *planner)
{
    Lanes *lanes = planner->lanes;
    clear_lanes(planner);
    lanes->is_thinned = true;
    for (int i = 0; i < MIN(planner->top_count, 2); i++)
        moor(planner, &lanes->berths[i], OUT_OF_SIGHT);
    for (Route *route = lanes->routes; route < lanes->routes + lanes->route_count; route++) {
        if (route->above < planner->top_count || lanes->berths[route->above].lane != OUT_OF_SIGHT)
            lay_route(planner, route);
    }
}

void lanes_plan(Lanes *lanes, const LaneSpec *spec, StepId step)
{
    *lanes = (Lanes){0};
    Planner planner = {.lanes = lanes, .spec = spec, .trace = spec->narration->trace, .step = step};
    if (step == NO_STEP)
        berth_of(lanes, 0);
    else
        gather(&planner);
    assign_columns(&planner);
    if (!lay_all(&planner))
        lay_most_important(&planner);
    moor(&planner, &lanes->berths[0], OUT_OF_SIGHT);
}
