/* Chooses how much of the chart to show, and how large. */
#include "story/cyk/triangle.h"
#include "story/token_boxes.h"

enum {
    LARGEST_CELL_WIDTH = 380,
    LARGEST_CELL_HEIGHT = 200,
    LARGEST_TYPE = 46,
    LARGEST_TYPE_WITH_REASONS = 40,
    LARGEST_TOKEN_TYPE = 38,
    WHOLE_TYPE = 30,
    MOST_WINDOW_COLUMNS = 9,
    LEAST_COLUMNS = 3,
    SIDE_ROOM = 20, /* for the numbers of the outer positions */
    OBSTACLE_GAP = 36,
    APEX_GAP = 28, /* under the caption */
    CELLS_SAMPLED = 400,
};

/* Longer labels may be shortened to keep cells in view. In ems. */
static const double LONGEST_LABEL = 10;
static const double LONGEST_TOKEN_KEPT = 4.5;

/* The share of the cells that must show all their entries. Seeing the whole triangle is worth more
 * than that. */
static const double HELD_IN_WHOLE = 0.5;
static const double HELD_IN_WINDOW = 0.6;

static const double TURN_SHARE = 0.45;

typedef struct {
    const Canvas *gauge;
    Rect obstacle;
    double label_ems, token_ems; /* the widest */
} Planner;

static Planner planner_for(const CykScript *script, const Canvas *gauge, Rect obstacle)
{
    Planner planner = {gauge, obstacle, 0, 0};
    const Grammar *grammar = script->chart->grammar;
    g_autofree bool *seen = g_new0(bool, (gsize)grammar->symbol_count);
    for (int i = 0; i < (int)script->findings->len; i++) {
        SymbolId symbol = cyk_finding(script, i)->symbol;
        if (!seen[symbol])
            planner.label_ems =
                fmax(planner.label_ems,
                     canvas_measure(gauge, grammar_label(grammar, symbol), SYMBOL_BOLD));
        seen[symbol] = true;
    }
    for (TokenId token = 0; token < script->trace->tokens->count; token++) {
        g_autofree char *text = tokens_label(script->trace->tokens, script->trace->grammar, token);
        planner.token_ems = fmax(planner.token_ems, canvas_measure(gauge, text, SYMBOL_BOLD));
    }
    return planner;
}

static double input_height(double token_size)
{
    return CELL_GAP + TOKEN_HEIGHT * token_size + POSITION_HEIGHT;
}

static void set_columns(Triangle *triangle, const Planner *planner, int columns)
{
    Rect area = rect_grow(triangle->area, -SIDE_ROOM, 0);
    /* The top cell may stand beside a short heading. */
    bool has_short_heading = columns >= triangle->style.script->trace->tokens->count && columns > 2;
    double heading = has_short_heading ? APEX_GAP : HEADING_HEIGHT;
    double largest_token = columns > LEAST_COLUMNS + 1 ? TYPE_BODY : LARGEST_TOKEN_TYPE;
    area.y += heading;
    area.height -= heading + input_height(largest_token);
    double pitch = fmin((area.height + CELL_GAP) / columns, LARGEST_CELL_HEIGHT);
    double top = area.y + (area.height + CELL_GAP - pitch * columns) / 2;
    double width = fmin(area.width, columns * LARGEST_CELL_WIDTH);
    double right = rect_right(area);
    if (!rect_is_empty(planner->obstacle)) {
        double rows = ceil((rect_bottom(planner->obstacle) + OBSTACLE_GAP / 2.0 - top) / pitch);
        double share = CLAMP(rows / columns, 0, 1);
        double clear = planner->obstacle.x - OBSTACLE_GAP;
        width = fmin(width, 2 * (clear - area.x) / (1 + share));
        right = fmax(fmin(right, clear + width * (1 - share) / 2), area.x + width);
    }
    pitch = fmin(pitch, width / columns * 1.25);
    triangle->columns = columns;
    triangle->style.cell = (Size){width / columns - CELL_GAP, pitch - CELL_GAP};
    triangle->origin = (Point){(area.x + right - width) / 2,
                               area.y + (area.height - CELL_GAP + pitch * columns) / 2};
    double token_size = floor(triangle->style.cell.width / token_box_width(planner->token_ems));
    triangle->token_size = CLAMP(token_size, TYPE_FLOOR, largest_token);
}

/* Of the cells with entries, the share that shows them all. A large chart is sampled. */
static double held_share(const CellStyle *style, const Canvas *gauge, int most_sampled)
{
    int total = (int)style->script->findings->len;
    int cells = 0;
    int held = 0;
    for (int next = 0; next < total; cells++) {
        Extent findings = cyk_script_cell(style->script, cyk_finding(style->script, next)->cell);
        held += cell_holds(style, gauge, findings);
        next = findings.first + findings.count + total / most_sampled;
    }
    return cells > 0 ? (double)held / cells : 1;
}

static bool has_room_for(const CellStyle *style, double label_ems)
{
    Size least = cell_least(label_ems, style->size);
    return least.width <= style->cell.width && least.height <= style->cell.height;
}

static bool is_readable(const Triangle *triangle, const Planner *planner)
{
    const CellStyle *style = &triangle->style;
    bool is_whole = triangle_is_whole(triangle);
    double token_ems = is_whole ? fmin(planner->token_ems, LONGEST_TOKEN_KEPT) : LONGEST_TOKEN_KEPT;
    double held = held_share(style, planner->gauge, CELLS_SAMPLED);
    /* In a single line, the count of the entries left out must stand beside a label. */
    bool has_one_line = style->cell.height < 2 * cell_least(0, TYPE_FLOOR).height;
    double count_ems = has_one_line && (held < 1 || !is_whole) ? 2.2 : 0;
    return has_room_for(style, fmin(planner->label_ems, LONGEST_LABEL) + count_ems) &&
           token_box_width(token_ems) * TYPE_FLOOR <= style->cell.width &&
           held >= (is_whole ? HELD_IN_WHOLE : HELD_IN_WINDOW);
}

/* The largest type in which every cell shows all; returns false if there is none. */
static bool fit_type(CellStyle *style, const Planner *planner, int largest)
{
    for (int size = largest; size >= TYPE_FLOOR; size -= 2) {
        style->size = size;
        if (has_room_for(style, planner->label_ems) &&
            held_share(style, planner->gauge, CELLS_SAMPLED) == 1)
            return true;
    }
    return false;
}

static int positions_needed(const void *data, int index, int needed[WINDOW_MOST_NEEDED])
{
    const Triangle *triangle = data;
    const CykScript *script = triangle->style.script;
    const CykStep *step = cyk_step(script, index);
    int count = 0;
    needed[count++] = step->cell.start;
    needed[count++] = step->cell.end;
    if (step->act == CYK_PAIR)
        needed[count++] = step->split;
    if (step->act == CYK_VERDICT && script->trace->error_count > 0) {
        needed[count++] = script->trace->errors[0].token;
        needed[count++] = MIN(script->trace->errors[0].token + 1, step->cell.end);
    }
    return count;
}

static void plan_window(Triangle *triangle)
{
    const CykScript *script = triangle->style.script;
    triangle->window =
        window_plan((WindowSpec){script->trace->tokens->count + 1, NULL, triangle->columns + 1,
                                 script->verdict_step + 1, positions_needed, triangle});
}

Triangle triangle_plan(const CykScript *script, const Color *rule_colors, const Canvas *gauge,
                       Rect area, Rect obstacle)
{
    Triangle triangle = {{script, rule_colors, .size = TYPE_FLOOR}, .area = area};
    Planner planner = planner_for(script, gauge, obstacle);
    int columns = MAX(script->trace->tokens->count, 1);
    set_columns(&triangle, &planner, columns);
    while (columns > LEAST_COLUMNS && !is_readable(&triangle, &planner)) {
        columns = MIN(columns - 1, MOST_WINDOW_COLUMNS);
        set_columns(&triangle, &planner, columns);
    }
    CellStyle *style = &triangle.style;
    style->has_reasons = triangle_is_whole(&triangle);
    if (!style->has_reasons || !fit_type(style, &planner, LARGEST_TYPE_WITH_REASONS)) {
        style->has_reasons = false;
        fit_type(style, &planner, triangle_is_whole(&triangle) ? LARGEST_TYPE : TYPE_BODY);
    }
    plan_window(&triangle);
    return triangle;
}

Triangle triangle_plan_whole(const CykScript *script, const Color *rule_colors, const Canvas *gauge)
{
    const double growth = 1.08;
    const double widest = 4000;
    Planner planner = planner_for(script, gauge, (Rect){0});
    Triangle triangle = {{script, rule_colors, cell_least(planner.label_ems, WHOLE_TYPE),
                          WHOLE_TYPE, script->is_thorough},
                         .columns = MAX(script->trace->tokens->count, 1),
                         .token_size = WHOLE_TYPE};
    Size *cell = &triangle.style.cell;
    cell->width =
        fmax(cell->width, token_box_width(fmin(planner.token_ems, LONGEST_TOKEN)) * WHOLE_TYPE);
    /* As tall as the fullest cell could need while the width is found, and then as low as will do.
     */
    int fullest = 1;
    for (int next = 0; next < (int)script->findings->len;) {
        int count = cyk_script_cell(script, cyk_finding(script, next)->cell).count;
        fullest = MAX(fullest, count);
        next += count;
    }
    triangle.style.has_reasons &= fullest <= 4;
    cell->height *= triangle.style.has_reasons ? fullest : ceil(sqrt(MIN(fullest, MOST_CHIPS)));
    while (cell->width < widest && held_share(&triangle.style, gauge, G_MAXINT) < 1)
        cell->width *= growth;
    cell->height = fmax(cell->height, fmin(cell->width * 0.45, 80));
    triangle.origin = (Point){SIDE_ROOM, triangle.columns * (cell->height + CELL_GAP) - CELL_GAP};
    triangle.area = (Rect){0, 0, triangle.columns * (cell->width + CELL_GAP) + 2 * SIDE_ROOM,
                           triangle.origin.y + input_height(WHOLE_TYPE)};
    plan_window(&triangle);
    return triangle;
}

void triangle_clear(Triangle *triangle)
{
    g_clear_pointer(&triangle->window, window_free);
}

Page triangle_page(const Triangle *triangle, int step)
{
    return window_page(triangle->window, MIN(step, triangle->style.script->verdict_step));
}

bool triangle_turns_at(const Triangle *triangle, int step)
{
    return step > 0 &&
           triangle_page(triangle, step).items != triangle_page(triangle, step - 1).items;
}

Phase triangle_phase(const Triangle *triangle, int step, double start, double end)
{
    double prelude = triangle_turns_at(triangle, step) ? TURN_SHARE : 0;
    return (Phase){lerp(prelude, 1, start), lerp(prelude, 1, end)};
}

Rect triangle_cell(const Triangle *triangle, int from, int to)
{
    Size cell = triangle->style.cell;
    return (Rect){triangle->origin.x + (from + to) / 2.0 * (cell.width + CELL_GAP) - cell.width / 2,
                  triangle->origin.y - (to - from) * (cell.height + CELL_GAP) + CELL_GAP,
                  cell.width, cell.height};
}
