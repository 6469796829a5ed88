#include "story/cyk/triangle.h"

typedef struct {
    const Triangle *triangle;
    const CykScript *script;
    const CykStep *step;
    int index;
    Page page;
    const Rule *rule; /* the step's first, or NULL */
    Color color;      /* that rule's */
} Sight;

/* What a cell is to a step. */
typedef enum { CELL_PENDING, CELL_DONE, CELL_SOURCE, CELL_TARGET } CellRole;

static bool is_same(Segment one, Segment other)
{
    return segment_compare(one, other) == 0;
}

/* The tree's entry in a cell, if the step shows the tree. */
static const Finding *branch_at(const Sight *sight, Segment cell)
{
    const GArray *branches = sight->script->branches;
    for (guint i = 0; sight->step->act == CYK_BRANCHES && i < branches->len; i++) {
        if (is_same(g_array_index(branches, Finding, i).cell, cell))
            return &g_array_index(branches, Finding, i);
    }
    return NULL;
}

static CellRole role_of(const Sight *sight, Segment cell)
{
    const CykStep *step = sight->step;
    if (step->act == CYK_BRANCHES)
        return branch_at(sight, cell) ? CELL_SOURCE : CELL_DONE;
    if (segment_compare(cell, step->cell) >= 0)
        return is_same(cell, step->cell) ? CELL_TARGET : CELL_PENDING;
    bool is_left = cell.start == step->cell.start;
    bool is_right = cell.end == step->cell.end;
    if (step->act == CYK_PAIR)
        return (is_left && cell.end == step->split) || (is_right && cell.start == step->split)
                   ? CELL_SOURCE
                   : CELL_DONE;
    return step->act == CYK_NOTHING && (is_left || is_right) ? CELL_SOURCE : CELL_DONE;
}

static Paint paint_for(const Sight *sight, const Theme *theme, Segment cell, bool is_empty)
{
    const Colors *colors = &theme->colors;
    double radius =
        corner_radius(theme->terminal_corners, fmin(sight->triangle->style.cell.height, 64));
    Paint paint = {color_fade(colors->surface, !is_empty), colors->line, theme->lines.outline * 0.7,
                   radius, 0};
    const Finding *branch = branch_at(sight, cell);
    switch (role_of(sight, cell)) {
    case CELL_SOURCE:
        if (branch)
            return paint_lit(theme, sight->triangle->style.rule_colors[branch->reason.rule],
                             radius);
        if (sight->rule)
            return paint_lit(theme, sight->color, radius);
        paint.stroke = sight->color;
        paint.line_width = theme->lines.outline;
        return paint;
    case CELL_TARGET:
        if (sight->step->act == CYK_VERDICT)
            return paint_accent(
                theme, sight->script->trace->error_count > 0 ? colors->error : colors->success,
                radius);
        paint = sight->rule ? paint_lit(theme, sight->color, radius)
                            : paint_accent(theme, colors->lookahead, radius);
        paint.line_width *= 2;
        return paint;
    default:
        return paint;
    }
}

static bool is_lit(const Sight *sight, const Finding *finding)
{
    const CykStep *step = sight->step;
    const Grammar *grammar = sight->script->chart->grammar;
    CellRole role = role_of(sight, finding->cell);
    if (role == CELL_SOURCE && sight->rule && step->act == CYK_PAIR)
        return finding->symbol == sight->rule->rhs[finding->cell.start == step->split];
    if (role == CELL_TARGET && step->act == CYK_VERDICT)
        return finding->symbol == grammar->start;
    for (int i = 0; role == CELL_TARGET && i < step->rules.count; i++) {
        if (grammar->rules[cyk_step_rules(sight->script, step)[i]].lhs == finding->symbol)
            return true;
    }
    return false;
}

/* An array of Chip: the entries that are known by now. */
static GArray *chips_of(const Sight *sight, Segment cell)
{
    GArray *chips = g_array_new(FALSE, FALSE, sizeof(Chip));
    const Finding *branch = branch_at(sight, cell);
    Extent findings = cyk_script_cell(sight->script, cell);
    for (int i = findings.first; i < findings.first + findings.count; i++) {
        const Finding *finding = cyk_finding(sight->script, i);
        Chip chip = {i, finding->reason, is_lit(sight, finding), sight->step->act == CYK_BRANCHES};
        if (branch && branch->symbol == finding->symbol)
            chip = (Chip){i, branch->reason, true, false};
        if (finding->step <= sight->index)
            g_array_append_val(chips, chip);
    }
    return chips;
}

/* The tree is followed down a row at a time. */
static Phase descent(const Sight *sight, int from_length, int to_length)
{
    double rows = sight->triangle->columns;
    return (Phase){lerp(0.05, 0.85, (rows - from_length) / rows),
                   lerp(0.05, 0.85, (rows - to_length) / rows) + 0.1};
}

static void draw_cell(const Sight *sight, const Canvas *canvas, int from, int to)
{
    const Triangle *triangle = sight->triangle;
    Segment cell = {sight->page.items[from], sight->page.items[to]};
    Rect rect = triangle_cell(triangle, from, to);
    g_autoptr(GArray) chips = chips_of(sight, cell);
    Canvas own = canvas_about(canvas, topic_of(TOPIC_SEGMENT, cell.start, cell.end));
    own.motion.tint = sight->step->act == CYK_BRANCHES
                          ? descent(sight, to - from, to - from)
                          : triangle_phase(triangle, sight->index, 0.04, 0.36);
    Phase arrival = triangle_phase(triangle, sight->index, 0.6, 0.92);
    Canvas behind = canvas_with(&own, LAYER_BAND, own.motion);
    ShapeId id = shape_id("segment", cell.start, cell.end);
    canvas_box(&behind, id, rect, paint_for(sight, canvas->theme, cell, chips->len == 0));
    if (chips->len > 0) {
        cell_draw(&triangle->style, &own, rect, chips, sight->index, arrival);
    } else if (role_of(sight, cell) != CELL_PENDING && sight->step->act != CYK_BRANCHES) {
        if (is_same(cell, sight->step->cell))
            own.motion.enter = arrival;
        canvas_label(&own, id + 1, theme_word(canvas->theme, "cyk-empty-cell"), rect,
                     (TextStyle){SYMBOL, fmax(triangle->style.size, TYPE_BODY),
                                 canvas->theme->colors.muted});
    }
}

static void draw_splits(const Sight *sight, const Canvas *canvas)
{
    const CykStep *step = sight->step;
    if (sight->rule && step->act == CYK_PAIR) {
        Finding pair = {sight->rule->lhs,
                        step->cell,
                        {cyk_step_rules(sight->script, step)[0], step->split},
                        sight->index};
        triangle_draw_split(sight->triangle, canvas, sight->index, &pair,
                            triangle_phase(sight->triangle, sight->index, 0.25, 0.68), true);
    }
    for (guint i = 0; step->act == CYK_BRANCHES && i < sight->script->branches->len; i++) {
        const Finding *branch = &g_array_index(sight->script->branches, Finding, i);
        Segment cell = branch->cell;
        int longer = MAX(branch->reason.split - cell.start, cell.end - branch->reason.split);
        if (branch->reason.split != NO_TOKEN)
            triangle_draw_split(sight->triangle, canvas, sight->index, branch,
                                descent(sight, cell.end - cell.start, longer), false);
    }
}

void triangle_draw(const Triangle *triangle, const Canvas *canvas, int step)
{
    const CykScript *script = triangle->style.script;
    Sight sight = {triangle,
                   script,
                   cyk_step(script, step),
                   step,
                   triangle_page(triangle, step),
                   NULL,
                   canvas->theme->colors.lookahead.line};
    if (sight.step->rules.count > 0) {
        RuleId rule = cyk_step_rules(script, sight.step)[0];
        sight.rule = &script->chart->grammar->rules[rule];
        sight.color = triangle->style.rule_colors[rule];
    }
    Canvas paged = canvas_with(canvas, LAYER_MAIN, window_motion());
    for (int to = 1; to < sight.page.count; to++) {
        for (int from = 0; from < to; from++)
            draw_cell(&sight, &paged, from, to);
    }
    draw_splits(&sight, canvas);
    triangle_draw_input(triangle, &paged, step);
}
