#include "story/construction/table_figure.h"

#include "base/limits.h"
#include "story/figure.h"
#include "story/productions.h"

/* In pixels. */
enum { TYPE = 30, PITCH = 48, BLANK_PITCH = 62, PADDING = 14, NARROWEST = 68, RULES_GAP = 56 };

/* In ems; a longer symbol or rule is cut short. */
static const double WIDEST_TEXT = 40;

/* Column 0 holds the rows' labels, and row 0 the columns'. */
typedef struct {
    Figure figure;
    const Analysis *analysis;
    bool blank;
    Color *rule_colors;
    int row_count, column_count;
    double *lefts;                   /* of the columns, and last the right edge */
    double *tops;                    /* likewise */
    double number_width, rule_width; /* in the list of rules; 0 if there is no list */
} TableFigure;

static Cell cell_at(const TableFigure *figure, int row, int column)
{
    const Analysis *analysis = figure->analysis;
    return table_cell(analysis->table, analysis_row(analysis, row - 1),
                      analysis->grammar->columns[column - 1]);
}

static Phrase *rule_phrase(const TableFigure *figure, RuleId rule)
{
    g_autofree char *text = grammar_rule_text(figure->analysis->grammar, rule, -1);
    return phrase_of(text, SYMBOL, figure->rule_colors[rule]);
}

static Phrase *label_phrase(const TableFigure *figure, const Theme *theme, int row, int column)
{
    const Analysis *analysis = figure->analysis;
    const Grammar *grammar = analysis->grammar;
    if (column == 0 && analysis->automaton) {
        g_autofree char *number = g_strdup_printf("%d", row - 1);
        return phrase_of(number, SYMBOL_BOLD, theme->colors.muted);
    }
    SymbolId symbol = column > 0 ? grammar->columns[column - 1] : analysis_row(analysis, row - 1);
    return phrase_of(grammar_label(grammar, symbol), SYMBOL_BOLD, theme->colors.text);
}

/* An LL(1) cell has a line for each rule; an LR cell has one line. */
static GPtrArray *cell_lines(const TableFigure *figure, const Theme *theme, int row, int column)
{
    GPtrArray *lines = g_ptr_array_new_with_free_func((GDestroyNotify)phrase_free);
    if (row == 0 || column == 0) {
        if (row != column)
            g_ptr_array_add(lines, label_phrase(figure, theme, row, column));
        return lines;
    }
    Cell cell = cell_at(figure, row, column);
    if (cell.action.kind == ACTION_PREDICT) {
        g_ptr_array_add(lines, rule_phrase(figure, cell.action.target));
        for (int i = 0; i < cell.rival_count; i++)
            g_ptr_array_add(lines, rule_phrase(figure, cell.rivals[i].target));
    } else if (cell.settlement == SETTLED_BY_DEFAULT || cell.action.kind != ACTION_ERROR) {
        g_autofree char *text = cell_text(cell);
        Color color = cell.settlement == SETTLED_BY_DEFAULT ? theme->colors.error.text
                      : cell.action.kind == ACTION_ACCEPT
                          ? theme->colors.success.text
                          : action_color(theme, figure->rule_colors, cell.action);
        g_ptr_array_add(lines, phrase_of(text, SYMBOL, color));
    }
    return lines;
}

static double width_of(const Canvas *gauge, const Phrase *phrase)
{
    return fmin(phrase_measure(gauge, phrase), WIDEST_TEXT) * TYPE;
}

static double heading_width(const Canvas *gauge, const char *key)
{
    return canvas_measure(gauge, theme_word(gauge->theme, key), PROSE_BOLD) * TYPE_HEADING +
           2 * PADDING;
}

static int first_goto_column(const TableFigure *figure)
{
    return figure->analysis->grammar->terminal_column_count + 1;
}

/* Puts each column's width and each row's height one place on from where its edge will be. The
 * cells of a blank table are all alike, to give no hint. */
static void measure_cells(TableFigure *figure, const Canvas *gauge)
{
    double widest_cell = NARROWEST;
    for (int row = 0; row < figure->row_count; row++) {
        guint most_lines = 1;
        for (int column = 0; column < figure->column_count; column++) {
            g_autoptr(GPtrArray) lines = cell_lines(figure, gauge->theme, row, column);
            most_lines = MAX(most_lines, lines->len);
            for (guint i = 0; i < lines->len; i++) {
                double width = width_of(gauge, lines->pdata[i]) + 2 * PADDING;
                figure->lefts[column + 1] = fmax(figure->lefts[column + 1], width);
                widest_cell = row > 0 && column > 0 ? fmax(widest_cell, width) : widest_cell;
            }
        }
        figure->tops[row + 1] = figure->blank && row > 0 ? BLANK_PITCH : most_lines * PITCH;
    }
    for (int column = 0; column < figure->column_count; column++) {
        double least = figure->blank && column > 0 ? widest_cell + PADDING : NARROWEST;
        figure->lefts[column + 1] = fmax(figure->lefts[column + 1], least);
    }
}

/* Turns the widths of some columns into edges, sharing out any room that their heading needs. */
static void place_group(TableFigure *figure, int first, int end, double least_width)
{
    for (int column = first; column < end; column++)
        least_width -= figure->lefts[column + 1];
    for (int column = first; column < end; column++)
        figure->lefts[column + 1] += figure->lefts[column] + fmax(least_width, 0) / (end - first);
}

static void place_cells(TableFigure *figure, const Canvas *gauge)
{
    if (figure->analysis->automaton) {
        place_group(figure, 0, 1, heading_width(gauge, "figure-states"));
        place_group(figure, 1, first_goto_column(figure), heading_width(gauge, "action"));
        place_group(figure, first_goto_column(figure), figure->column_count,
                    heading_width(gauge, "goto"));
        figure->tops[0] = PITCH;
    } else {
        place_group(figure, 0, figure->column_count, 0);
    }
    for (int row = 0; row < figure->row_count; row++)
        figure->tops[row + 1] += figure->tops[row];
}

/* A filled LL(1) table spells out its rules, and needs no list of them. */
static Size measure_rules(TableFigure *figure, const Canvas *gauge)
{
    const Grammar *grammar = figure->analysis->grammar;
    if (!figure->analysis->automaton && !figure->blank)
        return (Size){0, 0};
    figure->number_width = canvas_digits_width(gauge, grammar->rule_count - 1) * TYPE;
    for (RuleId rule = START_RULE + 1; rule < grammar->rule_count; rule++) {
        g_autoptr(Phrase) phrase = rule_phrase(figure, rule);
        figure->rule_width = fmax(figure->rule_width, width_of(gauge, phrase));
    }
    double width = figure->number_width + PADDING + figure->rule_width;
    return (Size){RULES_GAP + fmax(width, heading_width(gauge, "grammar")),
                  grammar->rule_count * PITCH};
}

static void draw_heading(const Canvas *canvas, const char *key, Point at, Align align)
{
    canvas_text(canvas, shape_id(key, 0, 0), theme_word(canvas->theme, key), at, align,
                (TextStyle){PROSE_BOLD, TYPE_HEADING, canvas->theme->colors.muted});
}

static void draw_rules(const TableFigure *figure, const Canvas *canvas)
{
    double left = figure->lefts[figure->column_count] + RULES_GAP;
    draw_heading(canvas, "grammar", (Point){left, PITCH / 2.0}, ALIGN_LEFT);
    for (RuleId rule = START_RULE + 1; rule < figure->analysis->grammar->rule_count; rule++) {
        Point at = {left + figure->number_width, (rule + 0.5) * PITCH};
        Canvas about = canvas_about(canvas, topic_of(TOPIC_RULE, rule, 0));
        canvas_number(&about, shape_id("rule-number", rule, 0), rule, at, ALIGN_RIGHT,
                      (TextStyle){SYMBOL, TYPE, canvas->theme->colors.muted});
        g_autoptr(Phrase) phrase = rule_phrase(figure, rule);
        phrase_draw(&about, shape_id("rule", rule, 0), phrase, (Point){at.x + PADDING, at.y},
                    ALIGN_LEFT, TYPE, figure->rule_width);
    }
}

static Rect cells_rect(const TableFigure *figure, int row, int first, int end)
{
    return (Rect){figure->lefts[first], figure->tops[row],
                  figure->lefts[end] - figure->lefts[first],
                  figure->tops[row + 1] - figure->tops[row]};
}

static void draw_cell(const TableFigure *figure, const Canvas *canvas, int row, int column)
{
    bool is_answer = row > 0 && column > 0;
    if (is_answer && figure->blank)
        return;
    Rect rect = cells_rect(figure, row, column, column + 1);
    ShapeId id = shape_id("cell", row, column);
    if (is_answer && cell_at(figure, row, column).settlement == SETTLED_BY_DEFAULT) {
        Canvas light = canvas_with(canvas, LAYER_LIGHT, canvas->motion);
        canvas_box(&light, id, rect_grow(rect, -5, -5),
                   paint_accent(canvas->theme, canvas->theme->colors.error, 8));
    }
    g_autoptr(GPtrArray) lines = cell_lines(figure, canvas->theme, row, column);
    for (guint i = 0; i < lines->len; i++) {
        Point at = {rect_center(rect).x,
                    rect_center(rect).y + (i - (lines->len - 1) / 2.0) * PITCH};
        phrase_draw(canvas, shape_id("cell-line", (int64_t)id, i), lines->pdata[i], at,
                    ALIGN_CENTER, TYPE, WIDEST_TEXT * TYPE);
    }
}

static void draw_line(const Canvas *canvas, ShapeId id, Point from, Point to, bool strong)
{
    const Colors *colors = &canvas->theme->colors;
    Canvas lines = canvas_with(canvas, strong ? LAYER_LIGHT : LAYER_BAND + 1, canvas->motion);
    canvas_lines(&lines, id, (Point[]){from, to}, 2,
                 paint_line(strong ? colors->muted : colors->line, 2));
}

/* Stripes lead the eye along the rows of a filled LR table. The others are ruled throughout. */
static void draw_frame(const TableFigure *figure, const Canvas *canvas)
{
    bool striped = figure->analysis->automaton && !figure->blank;
    Point corner = {figure->lefts[figure->column_count], figure->tops[figure->row_count]};
    Canvas band = canvas_with(canvas, LAYER_BAND, canvas->motion);
    for (int row = 2; row < figure->row_count && striped; row += 2)
        canvas_box(&band, shape_id("stripe", row, 0),
                   cells_rect(figure, row, 0, figure->column_count),
                   (Paint){.fill = canvas->theme->colors.surface});

    for (int row = 0; row <= figure->row_count; row++) {
        bool strong = row <= 1 || row == figure->row_count;
        double y = row > 0 ? figure->tops[row] : 0;
        if (strong || !striped)
            draw_line(canvas, shape_id("across", row, 0), (Point){0, y}, (Point){corner.x, y},
                      strong);
    }
    for (int column = 1; column < figure->column_count; column++) {
        bool strong = column == 1 || column == first_goto_column(figure);
        double x = figure->lefts[column];
        if (strong || !striped)
            draw_line(canvas, shape_id("down", column, 0), (Point){x, strong ? 0 : figure->tops[0]},
                      (Point){x, corner.y}, strong);
    }
}

static void draw_groups(const TableFigure *figure, const Canvas *canvas)
{
    const double *lefts = figure->lefts;
    double split = lefts[first_goto_column(figure)];
    draw_heading(canvas, "figure-states", (Point){lefts[1] / 2, PITCH}, ALIGN_CENTER);
    draw_heading(canvas, "action", (Point){(lefts[1] + split) / 2, PITCH * 0.55}, ALIGN_CENTER);
    draw_heading(canvas, "goto", (Point){(split + lefts[figure->column_count]) / 2, PITCH * 0.55},
                 ALIGN_CENTER);
}

static Topic cell_topic(const TableFigure *figure, int row, int column)
{
    const Analysis *analysis = figure->analysis;
    if (row == 0 || (column == 0 && !analysis->automaton))
        return NO_TOPIC;
    int key = analysis_row(analysis, row - 1);
    return column == 0 ? topic_of(TOPIC_STATE, key, 0)
                       : topic_of(TOPIC_CELL, key, analysis->grammar->columns[column - 1]);
}

static void draw(Story *story, G_GNUC_UNUSED int step, Scene *scene)
{
    const TableFigure *figure = (TableFigure *)story;
    Canvas canvas = canvas_for(story, scene);
    draw_frame(figure, &canvas);
    if (figure->analysis->automaton)
        draw_groups(figure, &canvas);
    for (int row = 0; row < figure->row_count; row++) {
        for (int column = 0; column < figure->column_count; column++) {
            Canvas about = canvas_about(&canvas, cell_topic(figure, row, column));
            draw_cell(figure, &about, row, column);
        }
    }
    if (figure->rule_width > 0)
        draw_rules(figure, &canvas);
    figure_place(&figure->figure, scene);
}

static void finish(Story *story)
{
    TableFigure *figure = (TableFigure *)story;
    g_free(figure->rule_colors);
    g_free(figure->lefts);
    g_free(figure->tops);
}

static const StoryClass TABLE_FIGURE = {draw, figure_caption, NULL, finish};

bool table_fits_a_picture(const Analysis *analysis, GError **error)
{
    int rows = analysis_row_count(analysis);
    int columns = analysis_column_count(analysis);
    return (int64_t)rows * columns <= LIMIT_FIGURE_CELLS ||
           fail(error,
                "the table has %d rows of %d cells, more than the limit of %d cells for a picture; "
                "-f csv has no such limit",
                rows, columns, LIMIT_FIGURE_CELLS);
}

Story *table_figure_new(const Analysis *analysis, const Direction *direction, bool blank,
                        GError **error)
{
    if (!table_fits_a_picture(analysis, error))
        return NULL;
    int rows = analysis_row_count(analysis);
    int columns = analysis_column_count(analysis);
    TableFigure *figure = story_new(&TABLE_FIGURE, sizeof *figure, direction,
                                    theme_word(direction->theme, "figure-table"));
    g_autoptr(Story) story = &figure->figure.story;
    figure->analysis = analysis;
    figure->blank = blank;
    figure->rule_colors = production_colors(direction->theme, analysis->grammar);
    figure->row_count = rows + 1;
    figure->column_count = columns + 1;
    figure->tops = g_new0(double, (size_t)rows + 2);
    figure->lefts = g_new0(double, (size_t)columns + 2);
    Canvas gauge = canvas_for(story, NULL);
    if (!story_set_length(story, 0, error) ||
        !grammar_require_glyphs(&gauge, analysis->grammar, error))
        return NULL;

    measure_cells(figure, &gauge);
    place_cells(figure, &gauge);
    Size rules = measure_rules(figure, &gauge);
    figure_crop(&figure->figure, (Rect){0, 0, figure->lefts[figure->column_count] + rules.width,
                                        fmax(figure->tops[figure->row_count], rules.height)});
    return g_steal_pointer(&story);
}
