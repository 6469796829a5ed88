#include "story/tokens/text.h"

#include "grammar/cursor.h"
#include "story/source_rows.h"
#include "story/tokens/style.h"
#include "story/window.h"

/* In ems. */
static const double CELL_WIDTH = 0.8;
static const double ROW_HEIGHT = 1.62;
static const double BOX_HEIGHT = 1.4;

/* The largest at which the whole text fits is taken, or else the last. */
static const double SIZES[] = {64, 56, 48, 42, 36, TYPE_BODY};

enum { MOST_MARKS = 8 };

/* A character with its combining marks. */
typedef struct {
    const char *start, *end;
    int width; /* in columns */
} Glyph;

static Glyph glyph_at(const char *start)
{
    Glyph glyph = {start, g_utf8_next_char(start),
                   g_unichar_iswide(g_utf8_get_char(start)) ? 2 : 1};
    for (int marks = 0;
         marks < MOST_MARKS && *start != '\n' && g_unichar_ismark(g_utf8_get_char(glyph.end));
         marks++)
        glyph.end = g_utf8_next_char(glyph.end);
    return glyph;
}

static int row_count(const TextPanel *panel)
{
    return (int)panel->row_starts->len - 1;
}

static int row_start(const TextPanel *panel, int row)
{
    return g_array_index(panel->row_starts, int, row);
}

static int row_of(const TextPanel *panel, uint32_t offset)
{
    return last_at_most(&g_array_index(panel->row_starts, int, 0), row_count(panel), (int)offset);
}

/* A long line is broken after a space if there is one in the second half of the row. */
static const char *row_end(const char *at, int columns)
{
    const char *after_space = NULL;
    for (int used = 0; *at;) {
        Glyph glyph = glyph_at(at);
        used += glyph.width;
        if (used > columns)
            return after_space ? after_space : at;
        at = glyph.end;
        if (*glyph.start == '\n')
            break;
        if (*glyph.start == ' ' && used > columns / 2)
            after_space = at;
    }
    return at;
}

/* Gives up once there are more than `most` rows. */
static void break_rows(TextPanel *panel, const Source *input, int most)
{
    g_array_set_size(panel->row_starts, 1);
    const char *at = input->text;
    do {
        at = row_end(at, panel->columns);
        int offset = (int)(at - input->text);
        g_array_append_val(panel->row_starts, offset);
    } while (*at && row_count(panel) <= most);
}

/* The page turns only when the match would not be all on it. */
static int *plan_pages(const TextPanel *panel, const TokensScript *script)
{
    int *first_rows = g_new0(int, script->turns->len);
    for (int step = 1; step < (int)script->turns->len; step++) {
        Span taken = script_turn(script, step)->taken;
        int last = row_of(panel, taken.offset + MAX(taken.length, 1) - 1);
        first_rows[step] = first_rows[step - 1];
        if (last >= first_rows[step] + panel->shown_rows)
            first_rows[step] =
                MIN(row_of(panel, taken.offset), row_count(panel) - panel->shown_rows);
    }
    return first_rows;
}

void text_panel_init(TextPanel *panel, const TokensScript *script, const Canvas *gauge, Rect room)
{
    const Source *input = script->tokens->source;
    int line_count = source_position(input, MAX(input->length, 1) - 1).line;
    panel->gutter = line_count > 1 ? (digits_width(gauge, line_count, PROSE) + 1) * TYPE_FLOOR : 0;
    panel->row_starts = g_array_new(FALSE, TRUE, sizeof(int));
    int most_rows = 0;
    for (size_t i = 0; i < G_N_ELEMENTS(SIZES); i++) {
        panel->size = SIZES[i];
        panel->columns = (int)((room.width - panel->gutter) / (panel->size * CELL_WIDTH));
        most_rows = MAX(1, (int)((room.height - HEADING_HEIGHT) / (panel->size * ROW_HEIGHT)));
        break_rows(panel, input, i + 1 < G_N_ELEMENTS(SIZES) ? most_rows : G_MAXINT);
        if (row_count(panel) <= most_rows &&
            HEADING_HEIGHT + panel->size * ROW_HEIGHT <= room.height)
            break;
    }
    panel->shown_rows = MIN(row_count(panel), most_rows);
    panel->area = room;
    panel->area.height = HEADING_HEIGHT + panel->shown_rows * panel->size * ROW_HEIGHT;
    panel->first_rows = plan_pages(panel, script);
}

void text_panel_finish(TextPanel *panel)
{
    g_clear_pointer(&panel->row_starts, g_array_unref);
    g_free(panel->first_rows);
}

/* One row of one step. */
typedef struct {
    const TextPanel *panel;
    const TokensScript *script;
    const Turn *turn;
    int step;
    int number;
    uint32_t start, end;
    Point left; /* of the first cell, at half its height */
} Row;

static double x_of(const Row *row, uint32_t offset)
{
    const char *text = row->script->tokens->source->text;
    int column = 0;
    for (const char *at = text + row->start; at < text + MIN(offset, row->end);) {
        Glyph glyph = glyph_at(at);
        column += glyph.width;
        at = glyph.end;
    }
    return row->left.x + column * row->panel->size * CELL_WIDTH;
}

/* Empty if the span has no part in the row. */
static Rect box_of(const Row *row, Span span)
{
    const double inset = 1.5;
    double left = x_of(row, span.offset) + inset;
    double height = row->panel->size * BOX_HEIGHT;
    return (Rect){left, row->left.y - height / 2,
                  x_of(row, span.offset + span.length) - inset - left, height};
}

static void draw_boxes(const Row *row, const Canvas *canvas)
{
    const Tokens *tokens = row->script->tokens;
    const Theme *theme = canvas->theme;
    const Turn *turn = row->turn;
    double radius = corner_radius(theme->terminal_corners, row->panel->size * BOX_HEIGHT * 0.8);
    Canvas lasting = canvas_with(canvas, LAYER_LIGHT, scan_motion_lasting());
    Canvas chosen = canvas_with(canvas, LAYER_LIGHT, scan_motion_in(SCAN_CHOOSING));
    for (TokenId token = source_rows_token_from(tokens, (int)row->start);
         token < MIN(turn->token_count, tokens->count) &&
         tokens->items[token].span.offset < row->end;
         token++) {
        Rect box = box_of(row, tokens->items[token].span);
        Paint paint =
            paint_lit(theme, script_color(row->script, tokens->items[token].symbol), radius);
        ShapeId id = shape_id("lexeme", token, row->number);
        if (rect_is_empty(box))
            continue;
        if (turn->kind == TURN_TOKEN && token == turn->token_count - 1) {
            scan_growing_box(&chosen, id, box, paint);
            continue;
        }
        paint.stroke.alpha = 0;
        canvas_box(&lasting, id, box, paint);
    }
    Rect skipped = box_of(row, turn->taken);
    if (turn->kind == TURN_SKIP && !rect_is_empty(skipped))
        scan_growing_box(&chosen, shape_id("skipped", row->step, row->number), skipped,
                         paint_lit(theme, theme->colors.muted, radius));
}

/* The mark where the match starts. */
static void draw_caret(const Row *row, const Canvas *canvas)
{
    uint32_t offset = row->turn->taken.offset;
    if (row_of(row->panel, offset) != row->number)
        return;
    double half_width = row->panel->size * 0.1 + 5;
    Point tip = {x_of(row, offset), row->left.y + row->panel->size * BOX_HEIGHT / 2 - 3};
    Point corners[] = {tip,
                       {tip.x - half_width, tip.y + 1.3 * half_width},
                       {tip.x + half_width, tip.y + 1.3 * half_width}};
    Canvas marking = canvas_with(canvas, LAYER_FLYING, scan_motion_lasting());
    canvas_lines(&marking, shape_id("caret", row->number, 0), corners, 3,
                 (Paint){.fill = canvas->theme->colors.lookahead.line});
}

static char *glyph_text(Glyph glyph)
{
    gunichar character = g_utf8_get_char(glyph.start);
    if (character == '\n' || character == '\t')
        return g_strdup(character == '\n' ? "↵" : "→");
    if (is_blank(character) || g_unichar_iscntrl(character))
        return g_strdup(character == ' ' ? "" : "·");
    return g_strndup(glyph.start, (gsize)(glyph.end - glyph.start));
}

/* Text that is in a token has its colour, skipped text is muted, and the rest is plain. */
static void draw_glyphs(const Row *row, const Canvas *canvas)
{
    const Tokens *tokens = row->script->tokens;
    const Colors *colors = &canvas->theme->colors;
    const char *text = tokens->source->text;
    Span taken = row->turn->taken;
    TokenId token = source_rows_token_from(tokens, (int)row->start);
    Point at = row->left;
    for (uint32_t offset = row->start; offset < row->end;) {
        Glyph glyph = glyph_at(text + offset);
        while (token < tokens->count &&
               tokens->items[token].span.offset + tokens->items[token].span.length <= offset)
            token++;
        bool is_plain = offset >= taken.offset + taken.length && !g_ascii_isspace(text[offset]);
        Color color = is_plain ? colors->text : colors->muted;
        if (token < row->turn->token_count && tokens->items[token].span.offset <= offset)
            color = script_color(row->script, tokens->items[token].symbol);

        Canvas lettering = canvas_with(canvas, LAYER_MAIN, scan_motion_lasting());
        lettering.motion.tint = SCAN_CHOOSING;
        double width = glyph.width * row->panel->size * CELL_WIDTH;
        g_autofree char *shown = glyph_text(glyph);
        double size =
            fmin(row->panel->size, width / fmax(canvas_measure(canvas, shown, CODE), 0.1));
        canvas_text(&lettering, shape_id("glyph", offset, 0), shown,
                    (Point){at.x + width / 2, at.y}, ALIGN_CENTER,
                    (TextStyle){CODE, fmax(size, TYPE_FLOOR), color});
        at.x += width;
        offset = (uint32_t)(glyph.end - text);
    }
}

static void draw_line_number(const Row *row, const Canvas *canvas)
{
    const Source *input = row->script->tokens->source;
    if (row->panel->gutter == 0 || (row->start > 0 && input->text[row->start - 1] != '\n'))
        return;
    canvas_number(canvas, shape_id("line", row->number, 0), source_position(input, row->start).line,
                  (Point){row->left.x - TYPE_FLOOR, row->left.y}, ALIGN_RIGHT,
                  (TextStyle){PROSE, TYPE_FLOOR, canvas->theme->colors.muted});
}

static Phrase *remark_on_mode(const TokensScript *script, int step)
{
    const Colors *colors = &script->theme->colors;
    const char *mode = script->listing->mode_names[script_turn(script, step)->mode];
    Phrase *remark = phrase_new();
    if (script->listing->mode_count > 1)
        phrase_add_wording(remark, script->theme, "scan-in-mode", PROSE, colors->muted,
                           (Filler[]){{"mode", mode, .color = &colors->text}, {0}});
    return remark;
}

void text_panel_draw(const TextPanel *panel, const TokensScript *script, const Canvas *canvas,
                     int step)
{
    Canvas lasting = canvas_with(canvas, LAYER_MAIN, scan_motion_lasting());
    g_autoptr(Phrase) remark = remark_on_mode(script, step);
    Rect body = heading_draw(&lasting, "input", remark, panel->area);
    for (int i = 0; i < panel->shown_rows; i++) {
        int number = panel->first_rows[step] + i;
        Row row = {panel,
                   script,
                   script_turn(script, step),
                   step,
                   number,
                   (uint32_t)row_start(panel, number),
                   (uint32_t)row_start(panel, number + 1),
                   {body.x + panel->gutter, body.y + (i + 0.5) * panel->size * ROW_HEIGHT}};
        draw_line_number(&row, &lasting);
        draw_boxes(&row, canvas);
        draw_glyphs(&row, canvas);
        draw_caret(&row, canvas);
    }
}
