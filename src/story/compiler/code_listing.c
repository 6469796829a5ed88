#include "story/compiler/code_listing.h"

#include "story/phrase.h"
#include "story/scroll.h"
#include "story/window.h"

/* In ems. */
static const double ARROW_ROOM = 1.15;
static const double GAP = 0.6;
static const double PADDING = 0.35;
static const double LONGEST_OPERAND = 7.5;

/* Longer names, such as ARRAYLENGTH, have no operand. */
enum { OPCODE_COLUMNS = 9, MEASURED_INSTRUCTIONS = 2000 };

static const Font CODE_BOLD = {FONT_CODE, true};

struct CodeListing {
    CodeListingSpec spec;
    int *label_rows; /* of each routine */
    double size;
    double opcode_x;
    double operand_x;
    int visible;
    int *tops; /* by step */
};

char *instruction_text(const Bytecode *code, Address address, bool names_variable)
{
    const char *opcode = opcode_name(bytecode_at(code, address)->opcode);
    const char *variable = bytecode_variable(code, address);
    g_autofree char *operand = bytecode_operand_text(code, address);
    if (variable && names_variable)
        return g_strdup_printf("%s %s (%s)", opcode, operand, variable);
    return g_strconcat(opcode, *operand ? " " : "", operand, NULL);
}

static double opcode_ems(const Bytecode *code, const Canvas *gauge)
{
    return ARROW_ROOM + PADDING + canvas_digits_width(gauge, (int)code->instructions->len) + GAP;
}

static double operand_ems(const Bytecode *code, const Canvas *gauge)
{
    return opcode_ems(code, gauge) + OPCODE_COLUMNS * canvas_measure(gauge, "M", CODE);
}

static int row_count(const Bytecode *code)
{
    return (int)(code->instructions->len + code->routines->len);
}

Size code_listing_extent(const Bytecode *code, const Canvas *gauge)
{
    double widest = 2;
    for (Address at = 0; at < (Address)MIN(code->instructions->len, MEASURED_INSTRUCTIONS); at++) {
        g_autofree char *operand = bytecode_operand_text(code, at);
        const char *variable = bytecode_variable(code, at);
        widest = fmax(widest, canvas_measure(gauge, operand, CODE) +
                                  (variable ? GAP + canvas_measure(gauge, variable, PROSE) : 0));
    }
    return (Size){operand_ems(code, gauge) + fmin(widest + 0.05, LONGEST_OPERAND) + PADDING,
                  row_count(code) * LISTING_PITCH};
}

static int row_of(const Bytecode *code, Address address)
{
    const Routine *first = &g_array_index(code->routines, Routine, 0);
    return address + (int)(bytecode_routine_at(code, address) - first) + 1;
}

static RowRange focused_rows(const void *data, int step)
{
    const CodeListing *listing = data;
    const Bytecode *code = listing->spec.code;
    CodeFocus focus = listing->spec.focus(listing->spec.data, step);
    Address anchor = focus.lit != NO_ADDRESS ? focus.lit : focus.other;
    if (anchor == NO_ADDRESS)
        return (RowRange){0, -1};
    int row = row_of(code, anchor);
    bool has_label = bytecode_routine_at(code, anchor)->start == anchor && listing->visible > 1;
    RowRange alone = {row - has_label, row};
    int other = focus.other == NO_ADDRESS ? row : row_of(code, focus.other);
    RowRange both = {MIN(alone.first, other), MAX(row, other)};
    return both.last - both.first < listing->visible ? both : alone;
}

CodeListing *code_listing_new(CodeListingSpec spec, const Canvas *gauge)
{
    const Bytecode *code = spec.code;
    double height = spec.area.height - HEADING_HEIGHT + 0.5;
    double size = floor(spec.area.width / code_listing_extent(code, gauge).width + 1e-6);
    CodeListing *listing = g_new(CodeListing, 1);
    listing->spec = spec;
    listing->size = CLAMP(size, TYPE_FLOOR, fmax(spec.largest_type, TYPE_FLOOR));
    listing->opcode_x = spec.area.x + opcode_ems(code, gauge) * listing->size;
    listing->operand_x = spec.area.x + operand_ems(code, gauge) * listing->size;
    listing->visible = MAX((int)(height / (LISTING_PITCH * listing->size)), 1);
    listing->label_rows = g_new(int, code->routines->len);
    for (int i = 0; i < (int)code->routines->len; i++)
        listing->label_rows[i] = g_array_index(code->routines, Routine, i).start + i;
    listing->tops =
        scroll_plan(row_count(code), listing->visible, spec.step_count, focused_rows, listing);
    return listing;
}

void code_listing_free(CodeListing *listing)
{
    if (!listing)
        return;
    g_free(listing->label_rows);
    g_free(listing->tops);
    g_free(listing);
}

/* The part of a row to the right of `left`. */
static Rect row_rect(const CodeListing *listing, int step, int row, double left)
{
    Rect area = listing->spec.area;
    double pitch = LISTING_PITCH * listing->size;
    int place = row - listing->tops[step];
    if (place < 0 || place >= listing->visible)
        return (Rect){0};
    return (Rect){left, area.y + HEADING_HEIGHT + place * pitch, rect_right(area) - left, pitch};
}

Rect code_listing_row(const CodeListing *listing, int step, Address address)
{
    return row_rect(listing, step, row_of(listing->spec.code, address), listing->opcode_x);
}

Rect code_listing_operand(const CodeListing *listing, int step, Address address)
{
    return row_rect(listing, step, row_of(listing->spec.code, address), listing->operand_x);
}

/* Returns its width. */
static double draw_cut(const Canvas *canvas, ShapeId id, const char *text, Rect room,
                       TextStyle style)
{
    double ems = room.width / style.size - PADDING;
    if (ems < 1)
        return room.width;
    g_autofree char *shown = canvas_shorten(canvas, text, style.font, ems, CUT_END);
    canvas_text(canvas, id, shown, (Point){room.x, rect_center(room).y}, ALIGN_LEFT, style);
    return canvas_measure(canvas, shown, style.font) * style.size;
}

static bool is_open(const CodeView *view, Address address)
{
    for (int i = 0; i < view->open_count; i++) {
        if (view->open[i] == address)
            return true;
    }
    return false;
}

static void draw_instruction(const CodeListing *listing, const Canvas *canvas, int step,
                             const CodeView *view, Address address)
{
    const Bytecode *code = listing->spec.code;
    const Colors *colors = &canvas->theme->colors;
    Canvas about = canvas_about(canvas, topic_of(TOPIC_INSTRUCTION, address, 0));
    ShapeId id = shape_id("instruction", address, 0);
    Rect rect = code_listing_row(listing, step, address);
    TextStyle style = {CODE, listing->size, colors->text};
    canvas_number(&about, id, address, (Point){rect.x - GAP * style.size, rect_center(rect).y},
                  ALIGN_RIGHT, (TextStyle){SYMBOL, TYPE_FLOOR, colors->muted});
    if (view->arrival && address == listing->spec.focus(listing->spec.data, step).lit)
        about.motion = *view->arrival;
    draw_cut(&about, id + 1, opcode_name(bytecode_at(code, address)->opcode), rect, style);

    rect = code_listing_operand(listing, step, address);
    if (view->patch && address == listing->spec.focus(listing->spec.data, step).lit)
        about.motion = *view->patch;
    if (is_open(view, address)) {
        draw_cut(&about, id + 2, theme_word(canvas->theme, "listing-open"), rect,
                 (TextStyle){CODE_BOLD, style.size, colors->error.text});
        return;
    }
    g_autofree char *operand = bytecode_operand_text(code, address);
    double taken = draw_cut(&about, id + 2, operand, rect, style) + GAP * style.size;
    const char *variable = bytecode_variable(code, address);
    if (variable)
        draw_cut(&about, id + 3, variable,
                 (Rect){rect.x + taken, rect.y, rect.width - taken, rect.height},
                 (TextStyle){PROSE, style.size, colors->muted});
}

static void draw_label(const CodeListing *listing, const Canvas *canvas, int step, int index)
{
    const Bytecode *code = listing->spec.code;
    DeclarationId function = g_array_index(code->routines, Routine, index).function;
    const char *name = function == NO_DECLARATION ? theme_word(canvas->theme, "listing-start")
                                                  : symbol_table_at(code->symbols, function)->name;
    g_autofree char *label =
        wording_plain(canvas->theme, "listing-routine", (Filler[]){{"name", .text = name}, {0}});
    double left = listing->spec.area.x + (ARROW_ROOM + PADDING) * listing->size;
    draw_cut(canvas, shape_id("routine", index, 0), label,
             row_rect(listing, step, listing->label_rows[index], left),
             (TextStyle){CODE_BOLD, listing->size, routine_color(canvas->theme, code, function)});
}

/* An arrow whose target is out of view runs to the edge of the panel. */
static void draw_pointer(const CodeListing *listing, const Canvas *canvas, int step,
                         const CodeView *view, CodeFocus focus)
{
    Rect area = listing->spec.area;
    Rect target = code_listing_row(listing, step, focus.other);
    double size = listing->size;
    Point tip = {area.x + (ARROW_ROOM - 0.08) * size, rect_center(target).y};
    Motion late = motion_in((Phase){0.55, 0.95});
    Canvas lines = canvas_with(canvas, LAYER_LINE, late);
    if (!rect_is_empty(target) && (view->has_counter || view->has_arrow))
        canvas_arrowhead(&lines, shape_id("code-pointer", view->has_counter ? -1 : step, 0),
                         (Point){area.x, tip.y}, tip, 0.68 * size, view->accent.line);
    if (!view->has_arrow || focus.lit == NO_ADDRESS)
        return;
    Point from = {tip.x, rect_center(code_listing_row(listing, step, focus.lit)).y};
    double down = focus.other > focus.lit ? 1 : -1;
    Point to = {tip.x - 0.55 * size, tip.y};
    if (rect_is_empty(target))
        to = (Point){area.x, down > 0 ? rect_bottom(area) : area.y + HEADING_HEIGHT};
    double bend = fmin(0.7 * size, fabs(to.y - from.y) / 2) * down;
    Point top = {area.x, from.y + bend};
    Point bottom = {area.x, to.y - bend};
    Point curve[] = {from,   {area.x, from.y}, {area.x, from.y}, top, top, bottom,
                     bottom, {area.x, to.y},   {area.x, to.y},   to};
    lines.motion.drawn = true;
    canvas_curve(&lines, shape_id("code-arrow", step, 0), curve, G_N_ELEMENTS(curve),
                 paint_line(view->accent.line, canvas->theme->lines.outline));
}

static void draw_heading(const CodeListing *listing, const Canvas *canvas, Address counter)
{
    g_autoptr(Phrase) remark = phrase_new();
    if (counter != NO_ADDRESS)
        phrase_add_wording(remark, canvas->theme, "listing-counter", PROSE,
                           canvas->theme->colors.muted,
                           (Filler[]){{"address", .number = counter, .font = &SYMBOL_BOLD,
                                       .color = &canvas->theme->colors.lookahead.text},
                                      {0}});
    heading_draw(canvas, "listing-code", remark, listing->spec.area);
}

void code_listing_draw(const CodeListing *listing, const Canvas *canvas, int step, CodeView view)
{
    const Bytecode *code = listing->spec.code;
    CodeFocus focus = listing->spec.focus(listing->spec.data, step);
    Canvas paged = canvas_with(canvas, LAYER_MAIN, window_motion());
    draw_heading(listing, &paged, view.has_counter ? focus.other : NO_ADDRESS);
    int end = MIN(listing->tops[step] + listing->visible, row_count(code));
    for (int row = listing->tops[step]; row < end; row++) {
        int routine = last_at_most(listing->label_rows, (int)code->routines->len, row);
        Address address = row - routine - 1;
        if (listing->label_rows[routine] != row && address < view.count)
            draw_instruction(listing, &paged, step, &view, address);
        else if (listing->label_rows[routine] == row && address < view.last_label)
            draw_label(listing, &paged, step, routine);
    }
    if (focus.lit != NO_ADDRESS) {
        Canvas light = canvas_with(canvas, LAYER_LIGHT, canvas->motion);
        Rect rect = row_rect(listing, step, row_of(code, focus.lit),
                             listing->spec.area.x + ARROW_ROOM * listing->size);
        canvas_box(&light, shape_id("code-light", 0, 0), rect_grow(rect, 0, -1),
                   paint_accent(canvas->theme, view.accent, 6));
    }
    if (focus.other != NO_ADDRESS)
        draw_pointer(listing, canvas, step, &view, focus);
}
