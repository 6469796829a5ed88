#include "story/compiler/symbols_panel.h"

#include "story/window.h"

enum {
    TYPE = 26,
    ROW_HEIGHT = 48,
    CHIP_HEIGHT = 32,
    PADDING = 14,
    CARD_GAP = 12,
    INDENT = 12,
    DEEPEST_INDENT = 4,
    NARROWEST = 340,
    WIDEST = 480,
    MEASURED_DECLARATIONS = 500,
    MOST_LINES = 128,
};

/* The most of a row that a name takes from a long type. */
static const double NAME_SHARE = 0.5;

/* A row on show, or a run of rows that are left out. */
typedef struct {
    const TableRow *row; /* or the last of the run */
    int hidden;
} Line;

typedef struct {
    const SymbolsScript *script;
    const CheckTurn *turn;
    Canvas canvas;
    Rect area;
    Phase action;
    Line lines[MOST_LINES];
    int count;
} Sheet;

ShapeId declared_type_shape(DeclarationId declaration)
{
    return shape_id("declared-type", declaration, 0);
}

Color type_color(const Theme *theme, DataType type)
{
    DataType scalar = type_is_array(type) ? type_element_of(type) : type;
    if (!type_is_scalar(scalar))
        return theme->colors.muted;
    guint place = scalar == TYPE_INT ? 0 : scalar == TYPE_BOOL ? 2 : 3;
    return g_array_index(theme->palette, Color, place % theme->palette->len);
}

char *scope_title(const SymbolsScript *script, const Theme *theme, ScopeId scope)
{
    AbstractId node = symbols_scope(script, scope)->node;
    SyntaxKind kind = script->syntax->nodes[node].kind;
    const char *key = kind == SYNTAX_PROGRAM    ? "scope-global"
                      : kind == SYNTAX_FUNCTION ? "scope-function"
                                                : "scope-block";
    return wording_plain(theme, key,
                         (Filler[]){{"name", .text = script->syntax->nodes[node].text},
                                    {"line", .number = syntax_line(script->syntax, node)},
                                    {0}});
}

double symbols_panel_width(const SymbolsScript *script, const Canvas *gauge)
{
    double widest = NARROWEST;
    int count = (int)MIN(script->table->declarations->len, MEASURED_DECLARATIONS);
    for (DeclarationId id = 0; id < count; id++) {
        g_autofree char *type = symbol_table_type_text(script->table, id);
        double ems = canvas_measure(gauge, symbol_table_at(script->table, id)->name, CODE) +
                     badge_measure(gauge, type);
        widest = fmax(widest, ems * TYPE + 4 * PADDING + 2 * INDENT);
    }
    return fmin(widest, WIDEST);
}

static bool is_lit(const Sheet *sheet, const TableRow *row)
{
    return row->declaration != NO_DECLARATION && row->declaration == sheet->turn->event.declaration;
}

/* The last rows that fit and, if it is not among them, the row that is lit. */
static void choose_lines(Sheet *sheet)
{
    const SymbolsScript *script = sheet->script;
    int room = CLAMP((int)(sheet->area.height / ROW_HEIGHT), 1, MOST_LINES);
    int total = symbols_row(script, sheet->turn->last)->index + 1;
    int lit = total - 1;
    for (TableRowId id = sheet->turn->last; id != NO_TABLE_ROW; id = symbols_row(script, id)->above)
        lit = is_lit(sheet, symbols_row(script, id)) ? symbols_row(script, id)->index : lit;
    int first_kept = total <= room ? 0 : total - room + 1;
    if (lit < first_kept)
        first_kept += 2;
    int at = room;
    for (TableRowId id = sheet->turn->last; id != NO_TABLE_ROW;
         id = symbols_row(script, id)->above) {
        const TableRow *row = symbols_row(script, id);
        bool is_shown = row->index >= first_kept || row->index == lit;
        if (!is_shown && at < room && sheet->lines[at].hidden)
            sheet->lines[at].hidden++;
        else if (at > 0 && (is_shown || at > 1 || row->index < lit))
            sheet->lines[--at] = (Line){row, !is_shown};
    }
    sheet->count = room - at;
    memmove(sheet->lines, sheet->lines + at, (size_t)sheet->count * sizeof(Line));
}

static Rect line_rect(const Sheet *sheet, int index)
{
    int depth = symbols_scope(sheet->script, sheet->lines[index].row->scope)->depth;
    double indent = MIN(depth, DEEPEST_INDENT) * INDENT;
    return (Rect){sheet->area.x + indent, sheet->area.y + index * ROW_HEIGHT,
                  sheet->area.width - indent, ROW_HEIGHT};
}

static bool is_closing(const Sheet *sheet, ScopeId scope)
{
    const CheckEvent *event = &sheet->turn->event;
    return event->kind == CHECKED_CLOSE && event->scope == scope && scope != GLOBAL_SCOPE;
}

static bool is_hidden_by_later(const Sheet *sheet, DeclarationId declaration)
{
    const SymbolsScript *script = sheet->script;
    for (const TableRow *row = symbols_row(script, sheet->turn->last);
         row->declaration != declaration; row = symbols_row(script, row->above)) {
        if (row->declaration != NO_DECLARATION && !is_closing(sheet, row->scope) &&
            symbol_table_at(script->table, row->declaration)->hides == declaration)
            return true;
    }
    return false;
}

static void draw_card(const Sheet *sheet, int first, int last)
{
    const Theme *theme = sheet->canvas.theme;
    ScopeId scope = sheet->lines[first].row->scope;
    Rect rect = rect_union(line_rect(sheet, first), line_rect(sheet, last));
    double gap = sheet->lines[first].row->declaration == NO_DECLARATION ? CARD_GAP / 2.0 : 0;
    rect.y += gap;
    rect.height -= gap;
    Paint paint = {theme->colors.surface, .line_width = theme->lines.outline, .radius = 10};
    if (is_closing(sheet, scope))
        paint = paint_accent(theme, theme->colors.error, paint.radius);
    else if (scope == sheet->turn->event.scope)
        paint.stroke = theme->colors.muted;
    Canvas canvas = canvas_with(&sheet->canvas, LAYER_BAND, sheet->canvas.motion);
    canvas.motion.tint = sheet->action;
    canvas_box(&canvas, shape_id("scope", scope, 0), rect, paint);
}

static void draw_note(const Sheet *sheet, ShapeId id, const char *text, Rect rect, Font font)
{
    g_autofree char *shown = canvas_shorten(&sheet->canvas, text, font,
                                            (rect.width - 2 * PADDING) / TYPE_FLOOR, CUT_MIDDLE);
    canvas_text(&sheet->canvas, id, shown,
                (Point){rect.x + PADDING, rect_center(rect).y + CARD_GAP / 4.0}, ALIGN_LEFT,
                (TextStyle){font, TYPE_FLOOR, sheet->canvas.theme->colors.muted});
}

static void draw_light(const Sheet *sheet, Rect rect)
{
    const Theme *theme = sheet->canvas.theme;
    CheckEventKind kind = sheet->turn->event.kind;
    Canvas light = canvas_with(&sheet->canvas, LAYER_LIGHT, sheet->canvas.motion);
    Accent accent = kind == CHECKED_ERROR     ? theme->colors.error
                    : kind == CHECKED_DECLARE ? theme->colors.success
                                              : theme->colors.lookahead;
    canvas_box(&light, shape_id("symbol-light", sheet->turn->event.declaration, 0),
               rect_grow(rect, -5, -5), paint_accent(theme, accent, 7));
}

static void draw_declaration(const Sheet *sheet, const TableRow *row, Rect rect)
{
    const SymbolTable *table = sheet->script->table;
    const Declaration *declaration = symbol_table_at(table, row->declaration);
    Canvas canvas = canvas_about(&sheet->canvas, topic_of(TOPIC_DECLARATION, row->declaration, 0));
    const Theme *theme = canvas.theme;
    if (is_lit(sheet, row))
        draw_light(sheet, rect);
    if (is_lit(sheet, row) && sheet->turn->event.kind == CHECKED_DECLARE) {
        canvas.motion = motion_in((Phase){lerp(sheet->action.start, 1, 0.25), 1});
        canvas.motion.enter.end = lerp(sheet->action.start, 1, 0.55);
        canvas.motion.origin = syntax_look(table->syntax, theme, declaration->node).id;
        canvas.layer = LAYER_FLYING;
    }
    rect = rect_grow(rect, -PADDING, 0);
    g_autofree char *type = symbol_table_type_text(table, row->declaration);
    double room = rect.width - PADDING;
    double name_width = fmin(canvas_measure(&canvas, declaration->name, CODE) * TYPE,
                             fmax(room * NAME_SHARE, room - badge_measure(&canvas, type) * TYPE));
    double type_width = fmin(badge_measure(&canvas, type) * TYPE, room - name_width);
    bool is_out = is_closing(sheet, row->scope) || is_hidden_by_later(sheet, row->declaration);
    g_autofree char *name =
        canvas_shorten(&canvas, declaration->name, CODE, name_width / TYPE, CUT_MIDDLE);
    canvas_text(&canvas, shape_id("declared-name", row->declaration, 0) + 1, name,
                (Point){rect.x, rect_center(rect).y}, ALIGN_LEFT,
                (TextStyle){CODE, TYPE, is_out ? theme->colors.muted : theme->colors.text});
    Color color = is_out ? theme->colors.muted : type_color(theme, declaration->type);
    Rect chip = {rect_right(rect) - type_width, rect_center(rect).y - CHIP_HEIGHT / 2.0, type_width,
                 CHIP_HEIGHT};
    ShapeId id = declared_type_shape(row->declaration);
    canvas_box(&canvas, id, chip, (Paint){.fill = theme_wash(theme, color), .radius = 8});
    canvas_label(&canvas, id + 1, type, rect_grow(chip, -4, 0),
                 (TextStyle){SYMBOL_BOLD, TYPE, color});
}

static void draw_line(const Sheet *sheet, int index)
{
    const Line *line = &sheet->lines[index];
    const Theme *theme = sheet->canvas.theme;
    Rect rect = line_rect(sheet, index);
    if (line->hidden) {
        g_autofree char *text =
            wording_plain(theme, "more", (Filler[]){{"count", .number = line->hidden}, {0}});
        draw_note(sheet, shape_id("symbols-more", index, 0), text, rect, PROSE);
    } else if (line->row->declaration == NO_DECLARATION) {
        g_autofree char *title = scope_title(sheet->script, theme, line->row->scope);
        draw_note(sheet, shape_id("scope", line->row->scope, 0) + 1, title, rect, PROSE_BOLD);
    } else {
        draw_declaration(sheet, line->row, rect);
    }
}

void symbols_panel_draw(const SymbolsScript *script, const Canvas *canvas, int step, Rect area,
                        Phase action)
{
    Canvas paged = canvas_with(canvas, LAYER_MAIN, window_motion());
    area = canvas_heading(&paged, "symbols-table", area);
    if (step == 0)
        return;
    Sheet sheet = {script, symbols_turn(script, step), paged, area, .action = action};
    sheet.area.width = fmin(area.width, 1.5 * WIDEST);
    choose_lines(&sheet);
    for (int i = 0, first = 0; i < sheet.count; i++) {
        draw_line(&sheet, i);
        if (i + 1 < sheet.count && sheet.lines[i + 1].row->scope == sheet.lines[i].row->scope)
            continue;
        draw_card(&sheet, first, i);
        first = i + 1;
    }
}
