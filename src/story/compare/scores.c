#include "story/compare/scores.h"

enum { COLUMN_PARSER, COLUMN_RESULT, COLUMN_STEPS, COLUMN_DEPTH, COLUMN_STATES, COLUMN_CONFLICTS };
enum { COLUMN_COUNT = COLUMN_CONFLICTS + 1, ROW_HEIGHT = 56, ROW_COUNT = 3 };

/* In ems. */
static const double PADDING = 0.7;
static const double LEAST_PADDING = 0.35;

/* Row 0 has the headings. */
static Phrase *cell_phrase(const Theme *theme, const Comparison *comparison, int row, int column)
{
    static const char *const HEADINGS[] = {"score-parser", "score-result", "score-steps",
                                           "score-depth",  "score-states", "score-conflicts"};
    static const char *const RESULTS[] = {
        [OUTCOME_ACCEPTED] = "result-accepted",
        [OUTCOME_RECOVERED] = "result-recovered",
        [OUTCOME_SYNTAX_ERROR] = "result-syntax-error",
        [OUTCOME_LEFT_RECURSION] = "result-left-recursion",
        [OUTCOME_ENDLESS_RECOVERY] = "result-endless-recovery",
        [OUTCOME_ENDLESS_REDUCTIONS] = "result-endless",
        [OUTCOME_STOPPED] = "result-stopped",
    };
    const Colors *colors = &theme->colors;
    if (row == 0)
        return phrase_of(theme_word(theme, HEADINGS[column]), PROSE, colors->muted);
    const Contender *side = &comparison->sides[row - 1];
    Outcome outcome = side->trace->outcome;
    if (column == COLUMN_PARSER)
        return phrase_of(side->title, PROSE_BOLD, colors->text);
    if (column == COLUMN_RESULT)
        return phrase_of(theme_word(theme, RESULTS[outcome]), PROSE_BOLD,
                         trace_is_rejection(side->trace) ? colors->error.text
                                                         : colors->success.text);
    const int numbers[] = {[COLUMN_STEPS] = side->trace->step_count,
                           [COLUMN_DEPTH] = side->stack_depth,
                           [COLUMN_STATES] = side->states,
                           [COLUMN_CONFLICTS] = side->conflicts};
    if (numbers[column] < 0)
        return phrase_of(theme_word(theme, "score-none"), PROSE, colors->muted);
    g_autofree char *digits = g_strdup_printf("%d", numbers[column]);
    return phrase_of(digits, PROSE_BOLD,
                     column == COLUMN_CONFLICTS && side->conflicts > 0 ? colors->error.text
                                                                       : colors->text);
}

/* In ems and without padding. Returns their sum. */
static double measure_columns(const Canvas *gauge, const Comparison *comparison,
                              double widths[COLUMN_COUNT])
{
    double total = 0;
    for (int column = 0; column < COLUMN_COUNT; column++) {
        widths[column] = 0;
        for (int row = 0; row < ROW_COUNT; row++) {
            g_autoptr(Phrase) cell = cell_phrase(gauge->theme, comparison, row, column);
            widths[column] = fmax(widths[column], phrase_measure(gauge, cell));
        }
        total += widths[column];
    }
    return total;
}

double scores_width(const Canvas *gauge, const Comparison *comparison)
{
    double widths[COLUMN_COUNT];
    return (measure_columns(gauge, comparison, widths) + 2 * PADDING * COLUMN_COUNT) * TYPE_BODY;
}

/* A narrow frame costs the table its type size, then its padding, then its widest words. */
static void draw_scores(const Canvas *canvas, const Comparison *comparison, Rect area)
{
    double widths[COLUMN_COUNT];
    double total = measure_columns(canvas, comparison, widths);
    double size = floor(area.width / (total + 2 * PADDING * COLUMN_COUNT) + 1e-6);
    size = CLAMP(size, TYPE_FLOOR, TYPE_BODY);
    double padding = CLAMP((area.width / size - total) / 2 / COLUMN_COUNT, LEAST_PADDING, PADDING);
    for (total += 2 * padding * COLUMN_COUNT; total * size > area.width + 0.01; total -= 0.25) {
        int widest = 0;
        for (int column = 1; column < COLUMN_COUNT; column++)
            widest = widths[column] > widths[widest] ? column : widest;
        widths[widest] -= 0.25;
    }
    Canvas behind = canvas_with(canvas, LAYER_BAND, canvas->motion);
    for (int row = 0; row < ROW_COUNT; row++) {
        Rect band = {rect_center(area).x - total * size / 2,
                     rect_bottom(area) - (ROW_COUNT - row) * ROW_HEIGHT + 4, total * size,
                     ROW_HEIGHT - 4};
        if (row > 0)
            canvas_box(
                &behind, shape_id("score-row", row, 0), band,
                (Paint){.fill = canvas->theme->colors.surface,
                        .radius = corner_radius(canvas->theme->terminal_corners, band.height)});
        Point at = {band.x + padding * size, rect_center(band).y};
        for (int column = 0; column < COLUMN_COUNT; column++) {
            g_autoptr(Phrase) cell = cell_phrase(canvas->theme, comparison, row, column);
            double width = widths[column] * size;
            bool is_number = column >= COLUMN_STEPS;
            phrase_draw(canvas, shape_id("score", row, column), cell,
                        (Point){at.x + is_number * width, at.y},
                        is_number ? ALIGN_RIGHT : ALIGN_LEFT, size, width);
            at.x += width + 2 * padding * size;
        }
    }
}

void ending_draw(const Canvas *canvas, const Comparison *comparison, const TreePair *pair,
                 Rect area)
{
    Color ink = canvas->theme->colors.text;
    g_autoptr(Phrase) left = phrase_of(comparison->sides[0].title, PROSE_BOLD, ink);
    g_autoptr(Phrase) right = phrase_of(comparison->sides[1].title, PROSE_BOLD, ink);
    Canvas trees = canvas_with(canvas, LAYER_MAIN, motion_in((Phase){0.12, 0.6}));
    trees.motion.enter = (Phase){0.5, 0.7};
    tree_pair_draw(pair, &trees, (Rect){area.x, area.y, area.width, room_above_scores(area).height},
                   (const Phrase *const[]){left, right}, 2, 0);
    Canvas table = canvas_with(canvas, LAYER_MAIN, motion_in((Phase){0.65, 1}));
    draw_scores(&table, comparison, area);
}

bool names_require_glyphs(const Canvas *gauge, const Comparison *comparison, GError **error)
{
    return canvas_require_glyphs(gauge, comparison->sides[0].title, error) &&
           canvas_require_glyphs(gauge, comparison->sides[1].title, error);
}
