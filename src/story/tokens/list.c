#include "story/tokens/list.h"

#include "lexer/visible.h"
#include "story/tokens/style.h"

static const double NAME_SHARE = 0.5; /* of what the numbers leave */

enum { SHOWN_CHARACTERS = 60 };

double list_panel_height(const TokensScript *script)
{
    return HEADING_HEIGHT + (script->tokens->count + 1) * TYPE_BODY * SCAN_ROW;
}

static double number_column_width(const Canvas *gauge, const char *key, int largest, double size)
{
    double title = canvas_measure(gauge, theme_word(gauge->theme, key), PROSE_BOLD) * TYPE_HEADING;
    return fmax(fmin(title, 5 * TYPE_HEADING), digits_width(gauge, largest, PROSE) * size) +
           SCAN_GAP * size;
}

void list_panel_init(ListPanel *panel, const TokensScript *script, const Canvas *gauge, Rect area,
                     double size)
{
    const Tokens *tokens = script->tokens;
    Position largest = {0};
    double name_ems = 0;
    for (TokenId token = 0; token <= tokens->count; token++) {
        const char *name = script->grammar->symbols[tokens->items[token].symbol].name;
        name_ems = fmax(name_ems, canvas_measure(gauge, name, SYMBOL_BOLD));
        largest.line = script->positions[token].line;
        largest.column = MAX(largest.column, script->positions[token].column);
    }
    double height = area.height - HEADING_HEIGHT;
    int room = (int)(height / (size * SCAN_ROW));
    *panel = (ListPanel){.area = area, .size = size, .shown_rows = MIN(room, tokens->count + 1)};
    panel->row_height = fmin(height / panel->shown_rows, size * SCAN_ROW * 1.15);
    panel->line_right = rect_right(area) - SCAN_INDENT -
                        number_column_width(gauge, "scan-column", largest.column, size);
    double rest = panel->line_right - number_column_width(gauge, "scan-line", largest.line, size) -
                  area.x - SCAN_INDENT;
    double name_width = fmin(fmax(name_ems * size, rest * 0.34), rest * NAME_SHARE);
    panel->text_x = area.x + SCAN_INDENT + name_width + SCAN_GAP * size;
    panel->text_width = rest - name_width - SCAN_GAP * size;
}

static void draw_titles(const ListPanel *panel, const Canvas *canvas)
{
    Rect area = panel->area;
    double y = area.y;
    double right = rect_right(area) - SCAN_INDENT;
    double gap = SCAN_GAP * panel->size - 1;
    scan_column_title(canvas, "scan-tokens", (Point){area.x + SCAN_INDENT, y}, ALIGN_LEFT,
                      panel->text_x - area.x - gap);
    scan_column_title(canvas, "scan-text", (Point){panel->text_x, y}, ALIGN_LEFT,
                      panel->text_width);
    scan_column_title(canvas, "scan-line", (Point){panel->line_right, y}, ALIGN_RIGHT,
                      panel->line_right - panel->text_x - panel->text_width - gap);
    scan_column_title(canvas, "scan-column", (Point){right, y}, ALIGN_RIGHT,
                      right - panel->line_right - gap);
}

static void draw_text(const ListPanel *panel, const TokensScript *script, const Canvas *canvas,
                      TokenId token, double y, bool is_new)
{
    Token item = script->tokens->items[token];
    if (item.span.length == 0)
        return;
    g_autofree char *text = visible_excerpt(script->tokens->source->text + item.span.offset,
                                            item.span.length, SHOWN_CHARACTERS);
    Chip chip = {text,
                 {panel->text_x, y},
                 panel->text_width,
                 panel->size,
                 script_color(script, item.symbol)};
    g_autofree char *shown = NULL;
    ShapeId id = shape_id("listed-text", token, 0);
    canvas_box(canvas, id, chip_fit(canvas, chip, &shown), chip_paint(canvas->theme, chip, is_new));
    chip_draw_text(canvas, id + 1, chip, shown);
}

static void draw_facts(const ListPanel *panel, const TokensScript *script, const Canvas *canvas,
                       TokenId token, double y)
{
    SymbolId symbol = script->tokens->items[token].symbol;
    double left = panel->area.x + SCAN_INDENT;
    g_autofree char *name =
        canvas_shorten(canvas, script->grammar->symbols[symbol].name, SYMBOL_BOLD,
                       (panel->text_x - left) / panel->size - SCAN_GAP, CUT_MIDDLE);
    TextStyle numbers = {PROSE, panel->size, canvas->theme->colors.text};
    Position position = script->positions[token];
    ShapeId id = shape_id("listed", token, 0);
    canvas_text(canvas, id, name, (Point){left, y}, ALIGN_LEFT,
                (TextStyle){SYMBOL_BOLD, panel->size, script_color(script, symbol)});
    canvas_number(canvas, id + 1, position.line, (Point){panel->line_right, y}, ALIGN_RIGHT,
                  numbers);
    canvas_number(canvas, id + 2, position.column,
                  (Point){rect_right(panel->area) - SCAN_INDENT, y}, ALIGN_RIGHT, numbers);
}

static void draw_newest(const ListPanel *panel, const TokensScript *script, const Canvas *canvas,
                        TokenId token, double y, Point source)
{
    Canvas flying = canvas_with(canvas, LAYER_FLYING, scan_motion_in(SCAN_DROPPING));
    flying.motion.enter = (Phase){SCAN_CHOOSING.end - 0.04, SCAN_DROPPING.start + 0.02};
    flying.motion.from = transform_between((Point){panel->text_x, y}, source, 1);
    draw_text(panel, script, &flying, token, y, true);

    bool is_end = token == script->tokens->count;
    Phase landing = is_end ? SCAN_RACING : (Phase){0.9, 1};
    Canvas landed = canvas_with(canvas, LAYER_MAIN, scan_motion_in(landing));
    draw_facts(panel, script, &landed, token, y);
    landed.layer = LAYER_BAND;
    double height = panel->size * SCAN_ROW;
    canvas_box(&landed, shape_id("newest", token, 0),
               (Rect){panel->area.x, y - height / 2, panel->area.width, height},
               (Paint){.fill = canvas->theme->colors.surface, .radius = height * 0.19});
}

static void draw_count_hidden(const ListPanel *panel, const Canvas *canvas, int count, double y)
{
    g_autoptr(Phrase) more = phrase_more(canvas->theme, count);
    phrase_draw(canvas, shape_id("hidden-tokens", 0, 0), more,
                (Point){panel->area.x + SCAN_INDENT, y}, ALIGN_LEFT, TYPE_FLOOR,
                panel->area.width - SCAN_INDENT);
}

void list_panel_draw(const ListPanel *panel, const TokensScript *script, const Canvas *canvas,
                     int step, Point source)
{
    const Turn *turn = script_turn(script, step);
    Canvas lasting = canvas_with(canvas, LAYER_MAIN, scan_motion_lasting());
    draw_titles(panel, &lasting);
    TokenId first = MAX(0, turn->token_count - panel->shown_rows);
    for (TokenId token = first; token < turn->token_count; token++) {
        double y = panel->area.y + HEADING_HEIGHT + (token - first + 0.5) * panel->row_height;
        Canvas about = canvas_about(&lasting, topic_of(TOPIC_TOKEN, token, 0));
        if (token == first && first > 0) {
            draw_count_hidden(panel, &lasting, first + 1, y);
        } else if (token == turn->token_count - 1 && turn->kind != TURN_SKIP) {
            draw_newest(panel, script, &about, token, y, source);
        } else {
            draw_text(panel, script, &about, token, y, false);
            draw_facts(panel, script, &about, token, y);
        }
    }
}
