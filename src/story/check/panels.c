/* The verdicts and the grammar. */
#include "story/check/parts.h"

enum { TILE_GAP = 16, WIDEST_TILE = 420, LARGEST_RULE = 64, COLUMN_GAP = 40 };

/* In ems. */
static const double RULE_PITCH = 1.7;
static const double NUMBER_WIDTH = 2.6;
static const double LONGEST_RULE = 33;

bool showing_init(Showing *showing, const Check *check, const Canvas *gauge, GError **error)
{
    *showing = (Showing){check, gauge->theme, production_colors(gauge->theme, check->grammar),
                         production_colors(gauge->theme, check_top_down_grammar(check))};
    /* Useless symbols are shown too. */
    for (SymbolId symbol = 0; symbol < check->grammar->symbol_count; symbol++) {
        if (!canvas_require_glyphs(gauge, grammar_label(check->grammar, symbol), error))
            return false;
    }
    return true;
}

void showing_finish(Showing *showing)
{
    g_free(showing->rule_colors);
    g_free(showing->top_down_colors);
}

typedef struct {
    const char *key;
    int count;
    const Accent *accent; /* NULL for a plain tile */
} Verdict;

static Verdict verdict_of(const Showing *showing, Slide slide, Method method)
{
    const Colors *colors = &showing->theme->colors;
    const Analysis *analysis = showing->check->analyses[method];
    if (slide.kind == SLIDE_OPENING)
        return (Verdict){"check-tile-open", 0, NULL};
    if (!analysis)
        return (Verdict){"check-tile-too-large", 0, NULL};
    if (slide.cause) {
        int cells = slide.cause->cells[method];
        if (slide.kind == SLIDE_FINDING && slide.cause->finding == FINDING_REMOVED &&
            slide.cause->remedy == method)
            return (Verdict){"check-tile-removes", 0, &colors->success};
        if (cells == 0)
            return (Verdict){"check-tile-elsewhere", 0, NULL};
        return (Verdict){cells == 1 ? "check-tile-cell" : "check-tile-cells", cells,
                         &colors->error};
    }
    Conflicts conflicts = table_conflicts(analysis->table);
    int count =
        analysis->automaton ? conflicts.shift_reduce + conflicts.reduce_reduce : conflicts.cells;
    if (count == 0)
        return (Verdict){"check-tile-fits", 0, &colors->success};
    return (Verdict){count == 1 ? "check-tile-conflict" : "check-tile-conflicts", count,
                     &colors->error};
}

static void draw_tile_line(const Canvas *canvas, ShapeId id, const char *key, int count, Rect line,
                           TextStyle style)
{
    g_autofree char *text =
        wording_plain(canvas->theme, key, (Filler[]){{"count", .number = count}, {0}});
    canvas_label(canvas, id, text, line, style);
}

static void draw_tile(const Showing *showing, const Canvas *canvas, Slide slide, Method method,
                      Rect tile)
{
    const Theme *theme = canvas->theme;
    const Analysis *analysis = showing->check->analyses[method];
    Verdict verdict = verdict_of(showing, slide, method);
    ShapeId id = shape_id("verdict", method, 0);
    canvas_box(canvas, id, tile,
               verdict.accent ? paint_accent(theme, *verdict.accent, 14)
                              : (Paint){theme->colors.surface, color_fade(theme->colors.line, 0),
                                        theme->lines.outline, 14, 0});
    bool is_wide = tile.width > 260;
    Rect line = {tile.x + 6, tile.y + 12, tile.width - 12, 44};
    canvas_label(canvas, id + 1, method_title(method), line,
                 (TextStyle){PROSE_BOLD, is_wide ? 36 : TYPE_BODY, theme->colors.text});
    line.y += 41;
    draw_tile_line(canvas, id + 2, verdict.key, verdict.count, line,
                   (TextStyle){PROSE_BOLD, is_wide ? 28 : TYPE_FLOOR,
                               verdict.accent ? theme->colors.text : theme->colors.muted});
    line.y += 35;
    if (analysis && slide.kind != SLIDE_OPENING)
        draw_tile_line(canvas, id + 3,
                       analysis->automaton ? "check-tile-states" : "check-tile-top-down",
                       analysis_row_count(analysis), line,
                       (TextStyle){PROSE, TYPE_FLOOR,
                                   verdict.accent ? theme->colors.text : theme->colors.muted});
}

void verdicts_draw(const Showing *showing, const Canvas *canvas, Slide slide, Rect area)
{
    int count = showing->check->method == METHOD_NONE ? TABLE_METHODS_END - 1 : 1;
    double width = (area.width - (count - 1) * TILE_GAP) / count;
    Rect tile = {area.x, area.y, count == 1 ? fmin(width, WIDEST_TILE) : width, VERDICTS_HEIGHT};
    for (Method method = METHOD_NONE + 1; method < TABLE_METHODS_END; method++) {
        if (!check_covers(showing->check, method))
            continue;
        draw_tile(showing, canvas, slide, method, tile);
        tile.x += tile.width + TILE_GAP;
    }
}

/* Columns of rules. */
typedef struct {
    double size;
    double column_width;
    int rows, columns;
} Grid;

/* The largest type at which all fit, or else the floor. */
static Grid fit_grid(const Canvas *gauge, const Grammar *grammar, const GArray *rules, Rect area)
{
    const guint most_measured = 200;
    double widest = 0;
    for (guint i = 0; i < MIN(rules->len, most_measured); i++) {
        g_autofree char *text = grammar_rule_text(grammar, g_array_index(rules, RuleId, i), -1);
        widest = fmax(widest, canvas_measure(gauge, text, SYMBOL));
    }
    Grid grid = {0};
    for (int size = LARGEST_RULE; size >= TYPE_FLOOR; size -= 2) {
        double width = (fmin(widest, LONGEST_RULE) + NUMBER_WIDTH + 0.6) * size;
        int columns = (int)((area.width + COLUMN_GAP) / (width + COLUMN_GAP));
        grid = (Grid){size, fmin(width, area.width),
                      MAX((int)(area.height / (size * RULE_PITCH)), 1), MAX(columns, 1)};
        if (columns > 0 && grid.rows * columns >= (int)rules->len)
            break;
    }
    return grid;
}

static void draw_rule(const Showing *showing, const Canvas *canvas, const Grammar *grammar,
                      RuleId rule, bool is_lit, Rect row, double size)
{
    const Theme *theme = canvas->theme;
    Color color = showing_colors(showing, grammar)[rule];
    /* A rule that changes its place leaves and comes again, so that none crosses another. */
    ShapeId id = shape_id("rule", rule, lround(row.x) << 32 | lround(row.y) << 8 | lround(size));
    Canvas behind = canvas_with(canvas, LAYER_LIGHT, canvas->motion);
    if (is_lit)
        canvas_box(&behind, id, rect_grow(row, -2, -3), paint_lit(theme, color, 10));
    Point at = {row.x + (NUMBER_WIDTH - 0.5) * size, rect_center(row).y};
    canvas_number(canvas, id + 1, rule, at, ALIGN_RIGHT,
                  (TextStyle){PROSE, fmax(size * 0.75, TYPE_FLOOR), theme->colors.muted});
    g_autofree char *text = grammar_rule_text(grammar, rule, -1);
    g_autofree char *shown =
        canvas_shorten(canvas, text, SYMBOL, row.width / size - NUMBER_WIDTH - 0.5, CUT_END);
    canvas_text(canvas, id + 2, shown, (Point){at.x + 0.5 * size, at.y}, ALIGN_LEFT,
                (TextStyle){SYMBOL, size, color});
}

void rules_draw(const Showing *showing, const Canvas *canvas, Slide slide, Rect area)
{
    const Check *check = showing->check;
    const Grammar *grammar =
        slide.kind == SLIDE_LEFT_RECURSION ? check_top_down_grammar(check) : check->grammar;
    g_autoptr(GArray) lit = slide_rules(check, slide);
    g_autofree bool *is_lit = g_new0(bool, (gsize)grammar->rule_count);
    for (guint i = 0; i < lit->len; i++)
        is_lit[g_array_index(lit, RuleId, i)] = true;
    g_autoptr(GArray) all = g_array_new(FALSE, FALSE, sizeof(RuleId));
    for (RuleId rule = START_RULE + 1; rule < grammar->rule_count; rule++)
        g_array_append_val(all, rule);

    Rect room = {area.x, area.y + HEADING_HEIGHT, area.width, area.height - HEADING_HEIGHT};
    const GArray *rules = all;
    Grid grid = fit_grid(canvas, grammar, rules, room);
    if (grid.rows * grid.columns < (int)all->len && lit->len > 0) {
        rules = lit;
        grid = fit_grid(canvas, grammar, rules, room);
    }
    int shown = MIN((int)rules->len, grid.rows * grid.columns);
    int columns = MAX((shown + grid.rows - 1) / grid.rows, 1);
    grid.rows = (shown + columns - 1) / columns;
    /* A small grammar stands in the middle. */
    if (rules == all && columns == 1 && grid.size > TYPE_BODY)
        area = rect_grow(area, (grid.column_width - area.width) / 2, 0);

    g_autoptr(Phrase) remark = phrase_shown(canvas->theme, "rules-shown", shown, (int)all->len);
    heading_draw(canvas, "grammar", remark, area);
    for (int i = 0; i < shown; i++) {
        RuleId rule = g_array_index(rules, RuleId, i);
        int column = i / grid.rows;
        Rect row = {area.x + column * (grid.column_width + COLUMN_GAP),
                    room.y + i % grid.rows * grid.size * RULE_PITCH, grid.column_width,
                    grid.size * RULE_PITCH};
        draw_rule(showing, canvas, grammar, rule, is_lit[rule], row, grid.size);
    }
}
