#include "story/tokens/rules.h"

#include "story/tokens/style.h"

enum { MOST_RIVALS_SHOWN = 4 };

/* In ems. */
static const double ARROW_WIDTH = 1.45;

/* The most of the width that each column may take. */
static const double PATTERN_SHARE = 0.36;
static const double RESULT_SHARE = 0.27;

enum { LARGEST_TYPE = 36, SMALLEST_TYPE = 26, ROWS_MEASURED = 500 };

static const char *scan_word(const Theme *theme, const char *group, const char *name)
{
    g_autofree char *key = g_strdup_printf("scan-%s-%s", group, name);
    return theme_word(theme, key);
}

static TextRun pattern_of(const TokensScript *script, const ListedRule *rule)
{
    const char *text = rule->kind ? scan_word(script->theme, "kind", rule->kind) : rule->pattern;
    return (TextRun){(char *)text, rule->kind ? PROSE : CODE, script->theme->colors.text};
}

static TextRun result_of(const TokensScript *script, const ListedRule *rule)
{
    const char *text = rule->outcome ? scan_word(script->theme, "result", rule->outcome)
                                     : script->grammar->symbols[rule->terminal].name;
    return (TextRun){(char *)text, rule->outcome ? PROSE : SYMBOL_BOLD,
                     script_color(script, rule->terminal)};
}

double rules_panel_height(const TokensScript *script)
{
    return HEADING_HEIGHT + script->rows->len * TYPE_BODY * SCAN_ROW;
}

typedef struct {
    const TokensScript *script;
    int room;
} Needs;

static int rows_needed(const void *data, int step, int needed[WINDOW_MOST_NEEDED])
{
    const Needs *needs = data;
    const Turn *turn = script_turn(needs->script, step);
    int count = MIN(turn->bid_count, MIN(needs->room, MOST_RIVALS_SHOWN));
    for (int i = 0; i < count; i++)
        needed[i] = script_bids(needs->script, turn)[i].row;
    return count;
}

/* In bytes, which are no fewer than its characters. */
static int longest_bid(const TokensScript *script)
{
    uint32_t longest = 0;
    for (guint i = 0; i < script->bids->len; i++)
        longest = MAX(longest, g_array_index(script->bids, Bid, i).length);
    return (int)longest;
}

void rules_panel_init(RulesPanel *panel, const TokensScript *script, const Canvas *gauge, Rect area)
{
    int count = (int)script->rows->len;
    double pattern_ems = 3;
    double result_ems = 2;
    for (int row = 0; row < count; row += count / ROWS_MEASURED + 1) {
        TextRun pattern = pattern_of(script, script_rule(script, row));
        TextRun result = result_of(script, script_rule(script, row));
        pattern_ems = fmax(pattern_ems, canvas_measure(gauge, pattern.text, pattern.font));
        result_ems = fmax(result_ems, canvas_measure(gauge, result.text, result.font));
    }
    double height = area.height - HEADING_HEIGHT;
    double size =
        floor(fmin(height / (MAX(count, 1) * SCAN_ROW), area.width * PATTERN_SHARE / pattern_ems));
    size = CLAMP(size, SMALLEST_TYPE, LARGEST_TYPE);
    int room = (int)(height / (size * SCAN_ROW));

    *panel = (RulesPanel){.area = area, .size = size};
    panel->row_height = fmin(height / CLAMP(count, 1, room), LARGEST_TYPE * SCAN_ROW);
    panel->pattern_x =
        area.x + SCAN_INDENT + digits_width(gauge, count, PROSE) * TYPE_FLOOR + SCAN_GAP * size;
    panel->result_x = panel->pattern_x + fmin(pattern_ems * size, area.width * PATTERN_SHARE) +
                      (SCAN_GAP + ARROW_WIDTH) * size;
    panel->bar_x = panel->result_x +
                   fmin(result_ems * size, area.width * RESULT_SHARE - ARROW_WIDTH * size) +
                   SCAN_GAP * size;
    panel->length_width = digits_width(gauge, longest_bid(script), PROSE_BOLD) * size;
    Needs needs = {script, room};
    panel->window =
        window_plan((WindowSpec){count, NULL, room, (int)script->turns->len, rows_needed, &needs});
}

void rules_panel_finish(RulesPanel *panel)
{
    g_clear_pointer(&panel->window, window_free);
}

static void draw_cell(const Canvas *canvas, ShapeId id, TextRun run, Point at, Align align,
                      double size, double width)
{
    g_autofree char *shown = canvas_shorten(canvas, run.text, run.font, width / size, CUT_END);
    canvas_text(canvas, id, shown, at, align, (TextStyle){run.font, size, run.color});
}

/* A rule of another mode is muted. */
static void draw_rule(const RulesPanel *panel, const TokensScript *script, const Canvas *canvas,
                      int row, int mode, double y)
{
    const ListedRule *rule = script_rule(script, row);
    Color muted = canvas->theme->colors.muted;
    double size = panel->size;
    double arrow_x = panel->result_x - ARROW_WIDTH * size;
    TextRun pattern = pattern_of(script, rule);
    TextRun result = result_of(script, rule);
    if (rule->modes && !bitset_has(rule->modes, mode))
        pattern.color = result.color = muted;
    ShapeId id = shape_id("lexer-rule", row, 0);
    canvas_number(canvas, id, row + 1, (Point){panel->pattern_x - SCAN_GAP * size, y}, ALIGN_RIGHT,
                  (TextStyle){PROSE, TYPE_FLOOR, muted});
    draw_cell(canvas, id + 1, pattern, (Point){panel->pattern_x, y}, ALIGN_LEFT, size,
              arrow_x - SCAN_GAP * size - panel->pattern_x);
    canvas_text(canvas, id + 2, "→", (Point){arrow_x, y}, ALIGN_LEFT,
                (TextStyle){SYMBOL, size, muted});
    draw_cell(canvas, id + 3, result, (Point){panel->result_x, y}, ALIGN_LEFT, size,
              panel->bar_x - SCAN_GAP * size - panel->result_x);
}

/* The bars grow at one speed, so the longest match is the last to stop. */
static void draw_bid(const RulesPanel *panel, const TokensScript *script, const Canvas *canvas,
                     int step, int rank, double y)
{
    const Turn *turn = script_turn(script, step);
    const Bid *bids = script_bids(script, turn);
    Bid bid = bids[rank];
    if (bid.length == 0)
        return;
    g_autofree char *text = script_excerpt(script, turn, bid.length);
    Color color = rank == 0 ? script_turn_color(script, turn)
                            : script_color(script, script_rule(script, bid.row)->terminal);
    double right = rect_right(panel->area) - SCAN_INDENT;
    Chip chip = {text,
                 {panel->bar_x, y},
                 right - panel->length_width - SCAN_GAP * panel->size / 2 - panel->bar_x,
                 panel->size,
                 color};
    g_autofree char *shown = NULL;
    Rect box = chip_fit(canvas, chip, &shown);

    double share = lerp(0.45, 1, (double)bid.length / bids[0].length);
    Phase growth = {SCAN_RACING.start, lerp(SCAN_RACING.start, SCAN_RACING.end, share)};
    Canvas growing = canvas_with(canvas, LAYER_MAIN, scan_motion_in(growth));
    Canvas grown = canvas_with(canvas, LAYER_MAIN,
                               scan_motion_in((Phase){growth.end - 0.06, growth.end + 0.02}));
    ShapeId id = shape_id("bid", step, rank);
    scan_growing_box(&growing, id, box, chip_paint(canvas->theme, chip, true));
    chip_draw_text(&grown, id + 1, chip, shown);

    char digits[16];
    g_snprintf(digits, sizeof digits, "%d", script_characters(script, turn, bid.length));
    Font font = rank == 0 ? PROSE_BOLD : PROSE;
    draw_cell(&grown, id + 2, (TextRun){digits, font, color}, (Point){right, y}, ALIGN_RIGHT,
              panel->size, panel->length_width);
}

static void draw_titles(const RulesPanel *panel, const Canvas *canvas, const Phrase *remark)
{
    Rect heading = panel->area;
    heading.x += SCAN_INDENT;
    heading.width = panel->bar_x - heading.x - SCAN_GAP * panel->size;
    heading_draw(canvas, "scan-rules", remark, heading);
    double right = rect_right(panel->area) - SCAN_INDENT;
    double half = (right - panel->bar_x - SCAN_INDENT) / 2;
    scan_column_title(canvas, "scan-match", (Point){panel->bar_x, heading.y}, ALIGN_LEFT, half);
    scan_column_title(canvas, "scan-length", (Point){right, heading.y}, ALIGN_RIGHT, half);
}

static double row_middle(const RulesPanel *panel, int place)
{
    return panel->area.y + HEADING_HEIGHT + (place + 0.5) * panel->row_height;
}

Point rules_panel_draw(const RulesPanel *panel, const TokensScript *script, const Canvas *canvas,
                       int step)
{
    const Turn *turn = script_turn(script, step);
    Page page = window_page(panel->window, step);
    Canvas lasting = canvas_with(canvas, LAYER_MAIN, scan_motion_lasting());
    g_autoptr(Phrase) remark =
        phrase_shown(script->theme, "rules-shown", page.count, (int)script->rows->len);
    draw_titles(panel, &lasting, remark);
    for (int i = 0; i < page.count; i++)
        draw_rule(panel, script, &lasting, page.items[i], turn->mode, row_middle(panel, i));

    for (int rank = 0; rank < turn->bid_count; rank++) {
        int place = page_find(page, script_bids(script, turn)[rank].row);
        if (place >= 0)
            draw_bid(panel, script, canvas, step, rank, row_middle(panel, place));
    }
    if (turn->bid_count == 0)
        return (Point){0};
    double y = row_middle(panel, page_find(page, script_bids(script, turn)->row));
    double height = panel->size * SCAN_ROW;
    Canvas choosing = canvas_with(canvas, LAYER_LIGHT, scan_motion_in(SCAN_CHOOSING));
    canvas_box(&choosing, shape_id("winner", step, 0),
               (Rect){panel->area.x, y - height / 2, panel->area.width, height},
               paint_lit(canvas->theme, script_turn_color(script, turn), height * 0.19));
    return (Point){panel->bar_x, y};
}
