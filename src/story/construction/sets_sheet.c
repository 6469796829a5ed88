#include "story/construction/sets_sheet.h"

#include "story/construction/chips.h"
#include "story/construction/lesson.h"

/* In ems. */
static const double PADDING = 0.5;
static const double ROW_PADDING = 0.18;
static const double MOST_SLACK = 0.55;
static const double NARROWEST_SET = 5.4;

/* The most that the names take of the width, and the least that a set takes of the rest. */
static const double NAMES_SHARE = 0.28;
static const double SET_SHARE = 0.36;

const char *const SET_KEYS[SET_KIND_COUNT] = {"sets-nullable", "sets-first", "sets-follow"};

static const char *row_name(const SetsScript *script, int row)
{
    const Grammar *grammar = script->grammar;
    return grammar_label(grammar, grammar->columns[grammar->terminal_column_count + row]);
}

static double heading_size(const SetsSheet *sheet)
{
    return fmax(sheet->size * 0.85, TYPE_FLOOR);
}

/* The members so far. Each has the colour of the rule that brought it. */
static Chips *set_chips(const SetsScript *script, const Canvas *gauge, int row, SetKind kind,
                        SetsView view)
{
    const Grammar *grammar = script->grammar;
    Chips *chips = chips_new();
    for (int member = 0; member < script->member_count; member++) {
        int arrival = sets_script_arrival(script, row, kind, member);
        if (arrival > view.step)
            continue;
        bool is_epsilon = member == grammar->terminal_column_count;
        Chip *chip = chips_add(chips, gauge, shape_id(SET_KEYS[kind], row, member),
                               is_epsilon ? "ε" : grammar_label(grammar, grammar->columns[member]));
        if (!view.rule_colors)
            continue;
        chip->ink = view.rule_colors[sets_script_step(script, arrival)->rule];
        chip->travels = chip->matters = arrival == view.step;
        chip->from = view.from;
        if (chip->travels)
            chip->paint = paint_lit(gauge->theme, chip->ink, 0);
    }
    return chips;
}

static void place_columns(SetsSheet *sheet, const Canvas *gauge, double width)
{
    const SetsScript *script = sheet->script;
    double names = 0;
    double sets[SET_KIND_COUNT] = {0, NARROWEST_SET, NARROWEST_SET};
    for (int row = 0; row < script->row_count; row++) {
        names = fmax(names, canvas_measure(gauge, row_name(script, row), SYMBOL_BOLD));
        for (SetKind kind = SET_FIRST; kind <= SET_FOLLOW; kind++) {
            g_autoptr(Chips) chips =
                set_chips(script, gauge, row, kind, (SetsView){.step = NO_ARRIVAL - 1});
            sets[kind] = fmax(sets[kind], chips_measure(chips) + 2 * PADDING);
        }
    }
    double *lefts = sheet->lefts;
    double size = sheet->size;
    lefts[SET_NULLABLE] = fmin((names + 2 * PADDING) * size + 1, width * NAMES_SHARE);
    lefts[SET_FIRST] =
        lefts[SET_NULLABLE] + 2 * PADDING * size +
        canvas_measure(gauge, theme_word(gauge->theme, SET_KEYS[SET_NULLABLE]), PROSE_BOLD) *
            heading_size(sheet);
    double wanted = (sets[SET_FIRST] + sets[SET_FOLLOW]) * size;
    double rest = fmin(width - lefts[SET_FIRST], wanted);
    double share = sets[SET_FIRST] * size / wanted;
    lefts[SET_FOLLOW] =
        lefts[SET_FIRST] + rest * (rest < wanted ? CLAMP(share, SET_SHARE, 1 - SET_SHARE) : share);
    lefts[SET_KIND_COUNT] = lefts[SET_FIRST] + rest;
}

static Rect column_rect(const SetsSheet *sheet, SetKind kind, double y, double height)
{
    return (Rect){sheet->corner.x + sheet->lefts[kind], y,
                  sheet->lefts[kind + 1] - sheet->lefts[kind], height};
}

static Rect inside(const SetsSheet *sheet, Rect cell)
{
    return rect_grow(cell, 0.01 - PADDING * sheet->size, -ROW_PADDING * sheet->size);
}

SetsSheet sets_sheet_plan(const SetsScript *script, const Canvas *gauge, double size, Size room)
{
    SetsSheet sheet = {script, size, .heading_height = 1.8 * size,
                       .heights = g_new0(double, (size_t)script->row_count)};
    place_columns(&sheet, gauge, room.width);
    sheet.height = sheet.heading_height;
    double most_lines = fmax(floor((room.height / size - 2 * ROW_PADDING) / CHIP_PITCH), 1);
    for (int row = 0; row < script->row_count; row++) {
        int lines = 1;
        for (SetKind kind = SET_FIRST; kind <= SET_FOLLOW; kind++) {
            g_autoptr(Chips) chips =
                set_chips(script, gauge, row, kind, (SetsView){.step = NO_ARRIVAL - 1});
            int own = chips_count_lines(
                chips, inside(&sheet, column_rect(&sheet, kind, 0, 0)).width / size);
            lines = MAX(lines, own);
        }
        sheet.heights[row] = (fmin(lines, most_lines) * CHIP_PITCH + 2 * ROW_PADDING) * size;
        sheet.height += sheet.heights[row];
    }
    return sheet;
}

void sets_sheet_loosen(SetsSheet *sheet, double height)
{
    int rows = sheet->script->row_count;
    sheet->slack = CLAMP(floor((height - sheet->height) / rows / 2), 0, MOST_SLACK * sheet->size);
    for (int row = 0; row < rows; row++)
        sheet->heights[row] += 2 * sheet->slack;
    sheet->height += rows * 2 * sheet->slack;
}

void sets_sheet_finish(SetsSheet *sheet)
{
    g_clear_pointer(&sheet->heights, g_free);
}

/* Lights the terminals that the step takes from this set. */
static void light_source(const SetsSheet *sheet, const Theme *theme, Chips *chips, int row,
                         SetKind kind, int step)
{
    const SetsScript *script = sheet->script;
    const SetsStep *now = sets_script_step(script, step);
    if (now->rule <= START_RULE || now->kind == SET_NULLABLE ||
        kind != (now->source == LEFT_SIDE ? SET_FOLLOW : SET_FIRST))
        return;
    SymbolId source = sets_script_symbol(script, now, now->source);
    if (grammar_is_terminal(script->grammar, source) || script->row_of[source] != row)
        return;
    int gainer = script->row_of[sets_script_symbol(script, now, now->place)];
    for (int member = 0, index = 0; member < script->member_count; member++) {
        if (sets_script_arrival(script, row, kind, member) > step)
            continue;
        Chip *chip = &g_array_index(chips, Chip, index++);
        if (sets_script_arrival(script, gainer, now->kind, member) == step) {
            chip->paint = paint_accent(theme, theme->colors.lookahead, 0);
            chip->ink = theme->colors.lookahead.text;
            chip->matters = true;
        }
    }
}

static void draw_nullable(const SetsSheet *sheet, const Canvas *canvas, SetsView view, int row,
                          Rect cell)
{
    const SetsScript *script = sheet->script;
    int arrival = sets_script_arrival(script, row, SET_FIRST, script->member_count - 1);
    bool nullable = arrival <= view.step;
    if (!nullable && view.step < script->ends[SET_NULLABLE])
        return;
    Canvas own = *canvas;
    if (arrival == view.step)
        own = canvas_with(canvas, LAYER_FLYING,
                          motion_travelling(view.from, rect_center(cell), TRAVEL));
    const Colors *colors = &canvas->theme->colors;
    canvas_label(&own, shape_id("nullable", row, 0),
                 theme_word(canvas->theme, nullable ? "sets-yes" : "sets-no"), cell,
                 (TextStyle){nullable ? PROSE_BOLD : PROSE, heading_size(sheet),
                             nullable ? colors->text : colors->muted});
}

static void draw_row(const SetsSheet *sheet, const Canvas *canvas, SetsView view, int row, double y)
{
    double size = sheet->size;
    double first_line = (CHIP_PITCH + 2 * ROW_PADDING) * size;
    g_autofree char *name =
        canvas_shorten(canvas, row_name(sheet->script, row), SYMBOL_BOLD,
                       sheet->lefts[SET_NULLABLE] / size - 2 * PADDING, CUT_MIDDLE);
    canvas_text(canvas, shape_id("name", row, 0), name,
                (Point){sheet->corner.x + PADDING * size, y + first_line / 2}, ALIGN_LEFT,
                (TextStyle){SYMBOL_BOLD, size, canvas->theme->colors.text});
    draw_nullable(sheet, canvas, view, row, column_rect(sheet, SET_NULLABLE, y, first_line));
    for (SetKind kind = SET_FIRST; kind <= SET_FOLLOW; kind++) {
        g_autoptr(Chips) chips = set_chips(sheet->script, canvas, row, kind, view);
        if (view.rule_colors)
            light_source(sheet, canvas->theme, chips, row, kind, view.step);
        chips_draw(
            chips, canvas, shape_id("set", row, kind),
            inside(sheet, column_rect(sheet, kind, y, sheet->heights[row] - 2 * sheet->slack)),
            size);
    }
}

static void draw_headings(const SetsSheet *sheet, const Canvas *canvas, SetsView view)
{
    const Colors *colors = &canvas->theme->colors;
    for (SetKind kind = 0; kind < SET_KIND_COUNT; kind++) {
        Rect cell = column_rect(sheet, kind, sheet->corner.y, sheet->heading_height);
        bool in_hand = view.rule_colors && view.step > 0 &&
                       sets_script_step(sheet->script, view.step)->kind == kind;
        Point at = {cell.x + PADDING * sheet->size, rect_center(cell).y};
        canvas_text(
            canvas, shape_id("set-heading", kind, 0), theme_word(canvas->theme, SET_KEYS[kind]), at,
            ALIGN_LEFT,
            (TextStyle){PROSE_BOLD, heading_size(sheet), in_hand ? colors->text : colors->muted});
    }
}

void sets_sheet_draw(const SetsSheet *sheet, const Canvas *canvas, SetsView view)
{
    const SetsScript *script = sheet->script;
    const SetsStep *now = sets_script_step(script, view.step);
    int gainer =
        now->rule == NO_RULE ? -1 : script->row_of[sets_script_symbol(script, now, now->place)];
    Canvas behind = canvas_with(canvas, LAYER_BAND, canvas->motion);
    draw_headings(sheet, canvas, view);
    double y = sheet->corner.y + sheet->heading_height;
    for (int i = 0; i <= view.rows.count; i++) {
        Point ends[] = {{sheet->corner.x, y}, {sheet->corner.x + sheet->lefts[SET_KIND_COUNT], y}};
        divider_draw(canvas, "divider", view.rows, i, script->row_count, ends, i == 0);
        if (i == view.rows.count)
            break;
        int row = view.rows.items[i];
        if (row == gainer)
            canvas_box(
                &behind, shape_id("gainer", row, 0),
                (Rect){sheet->corner.x, y, sheet->lefts[SET_KIND_COUNT], sheet->heights[row]},
                (Paint){.fill = canvas->theme->colors.surface});
        draw_row(sheet, canvas, view, row, y + sheet->slack);
        y += sheet->heights[row];
    }
}
