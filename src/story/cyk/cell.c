#include "story/cyk/cell.h"

/* In ems. */
static const double CHIP_HEIGHT = 1.3;
static const double CHIP_PADDING = 0.24;
static const double CHIP_GAP = 0.08;
static const double BODY_GAP = 0.24;
static const double WORD_GAP = 0.45;

enum { INSET = 5, PART_PILL = 1, PART_BODY, PART_SPLIT };

/* One chip, or the count of those left out. In ems. */
typedef struct {
    const Chip *chip; /* NULL for the count */
    double label, width;
    double x;
    int line;
} Slot;

typedef struct {
    Slot slots[MOST_CHIPS + 1];
    int count, lines;
    int left_out;
} Flow;

Size cell_least(double label_ems, double size)
{
    return (Size){fmax(label_ems + 2 * CHIP_PADDING, CHIP_HEIGHT) * size + 2 * INSET,
                  CHIP_HEIGHT * size + 2 * INSET};
}

static double room_across(const CellStyle *style)
{
    return (style->cell.width - 2 * INSET) / style->size;
}

static int room_in_lines(const CellStyle *style)
{
    return (int)(((style->cell.height - 2 * INSET) / style->size + CHIP_GAP + 1e-6) /
                 (CHIP_HEIGHT + CHIP_GAP));
}

static const char *label_of(const CellStyle *style, const Chip *chip)
{
    return grammar_label(style->script->chart->grammar,
                         cyk_finding(style->script, chip->finding)->symbol);
}

/* "→ B C". */
static char *body_text(const CellStyle *style, const Chip *chip)
{
    g_autofree char *rule = grammar_rule_text(style->script->chart->grammar, chip->reason.rule, -1);
    return g_strdup(rule + strlen(label_of(style, chip)) + 1);
}

static char *numbered(const Theme *theme, const char *key, int number)
{
    return wording_plain(theme, key, (Filler[]){{"number", .number = number}, {0}});
}

static double split_size(const CellStyle *style)
{
    return fmax(floor(style->size * 0.8), TYPE_FLOOR);
}

static Slot measure(const CellStyle *style, const Canvas *gauge, const Chip *chip)
{
    double label = fmax(
        canvas_measure(gauge, label_of(style, chip), SYMBOL_BOLD) + 2 * CHIP_PADDING, CHIP_HEIGHT);
    if (!style->has_reasons)
        label = fmin(label, room_across(style));
    Slot slot = {chip, label, .width = label};
    if (!style->has_reasons)
        return slot;
    g_autofree char *body = body_text(style, chip);
    slot.width += BODY_GAP + canvas_measure(gauge, body, SYMBOL) + CHIP_PADDING;
    if (chip->reason.split != NO_TOKEN) {
        g_autofree char *split = numbered(gauge->theme, "cyk-at", chip->reason.split);
        slot.width +=
            WORD_GAP + canvas_measure(gauge, split, PROSE) * split_size(style) / style->size;
    }
    return slot;
}

/* Breaks the slots into lines, and returns whether they fit. */
static bool break_lines(const CellStyle *style, Flow *flow)
{
    double room = room_across(style) + 1e-6;
    double used = 0;
    bool fits = true;
    flow->lines = 1;
    for (int i = 0; i < flow->count; i++) {
        Slot *slot = &flow->slots[i];
        if (i > 0 && (style->has_reasons || used + slot->width > room)) {
            flow->lines++;
            used = 0;
        }
        slot->x = used;
        slot->line = flow->lines - 1;
        used += slot->width + CHIP_GAP;
        fits &= slot->width <= room;
    }
    return fits && flow->lines <= room_in_lines(style);
}

/* Takes `shown` of the chips, in their order. */
static Flow choose(const CellStyle *style, const Canvas *gauge, const GArray *chips, int shown)
{
    int unlit = shown;
    for (guint i = 0; i < chips->len; i++)
        unlit -= g_array_index(chips, Chip, i).is_lit;
    Flow flow = {.left_out = (int)chips->len - shown};
    for (guint i = 0; i < chips->len && flow.count < shown; i++) {
        const Chip *chip = &g_array_index(chips, Chip, i);
        if (chip->is_lit || unlit-- > 0)
            flow.slots[flow.count++] = measure(style, gauge, chip);
    }
    if (flow.left_out > 0) {
        g_autofree char *more = numbered(gauge->theme, "cyk-more", flow.left_out);
        flow.slots[flow.count++] =
            (Slot){.width = canvas_measure(gauge, more, PROSE) + CHIP_PADDING};
    }
    return flow;
}

static Flow lay_out(const CellStyle *style, const Canvas *gauge, const GArray *chips)
{
    for (int shown = MIN((int)chips->len, MOST_CHIPS);; shown--) {
        Flow flow = choose(style, gauge, chips, shown);
        if (break_lines(style, &flow))
            return flow;
        if (shown > 1)
            continue;
        /* The one label gives way to the count. */
        flow.slots[0].width = flow.slots[0].label =
            room_across(style) - CHIP_GAP - flow.slots[1].width;
        break_lines(style, &flow);
        return flow;
    }
}

bool cell_holds(const CellStyle *style, const Canvas *gauge, Extent findings)
{
    if (findings.count > MOST_CHIPS)
        return false;
    Flow flow = {.count = findings.count};
    for (int i = 0; i < findings.count; i++) {
        int finding = findings.first + i;
        Chip chip = {finding, cyk_finding(style->script, finding)->reason, false, false};
        flow.slots[i] = measure(style, gauge, &chip);
        flow.slots[i].chip = NULL;
    }
    return break_lines(style, &flow);
}

static Color color_of(const CellStyle *style, const Theme *theme, const Chip *chip)
{
    return chip->is_muted ? theme->colors.muted : style->rule_colors[chip->reason.rule];
}

static void draw_reason(const CellStyle *style, const Canvas *canvas, const Chip *chip, Point at)
{
    ShapeId id = shape_id("finding", chip->finding, 0);
    g_autofree char *body = body_text(style, chip);
    canvas_text(canvas, id + PART_BODY, body, at, ALIGN_LEFT,
                (TextStyle){SYMBOL, style->size, color_of(style, canvas->theme, chip)});
    if (chip->reason.split == NO_TOKEN)
        return;
    at.x += (canvas_measure(canvas, body, SYMBOL) + WORD_GAP) * style->size;
    at.y += (style->size - split_size(style)) * 0.36;
    g_autofree char *split = numbered(canvas->theme, "cyk-at", chip->reason.split);
    canvas_text(canvas, id + PART_SPLIT, split, at, ALIGN_LEFT,
                (TextStyle){PROSE, split_size(style), canvas->theme->colors.muted});
}

/* A lit entry looks like a node of the tree. The pill is always there, so that it can fill. */
static void draw_chip(const CellStyle *style, const Canvas *canvas, const Chip *chip, Rect pill)
{
    const Theme *theme = canvas->theme;
    Color color = color_of(style, canvas->theme, chip);
    ShapeId id = shape_id("finding", chip->finding, 0);
    canvas_box(canvas, id + PART_PILL, pill,
               (Paint){color_fade(color, chip->is_lit),
                       .radius = corner_radius(theme->nonterminal_corners, pill.height)});
    canvas_label(
        canvas, id, label_of(style, chip), rect_grow(pill, -CHIP_PADDING * style->size + 0.01, 0),
        (TextStyle){SYMBOL_BOLD, style->size, chip->is_lit ? theme_text_on(theme, color) : color});
    if (style->has_reasons)
        draw_reason(style, canvas, chip,
                    (Point){rect_right(pill) + BODY_GAP * style->size, rect_center(pill).y});
}

/* Lines are centred one by one, but lines with reasons share a left edge. */
static double line_width(const CellStyle *style, const Flow *flow, int line)
{
    double width = 0;
    for (int i = 0; i < flow->count; i++) {
        if (style->has_reasons || flow->slots[i].line == line)
            width = fmax(width, flow->slots[i].x + flow->slots[i].width);
    }
    return width;
}

void cell_draw(const CellStyle *style, const Canvas *canvas, Rect rect, const GArray *chips,
               int step, Phase arrival)
{
    Flow flow = lay_out(style, canvas, chips);
    Point center = rect_center(rect);
    for (int i = 0; i < flow.count; i++) {
        const Slot *slot = &flow.slots[i];
        Rect pill = {center.x + (slot->x - line_width(style, &flow, slot->line) / 2) * style->size,
                     center.y + ((slot->line - (flow.lines - 1) / 2.0) * (CHIP_HEIGHT + CHIP_GAP) -
                                 CHIP_HEIGHT / 2) *
                                    style->size,
                     (slot->chip ? slot->label : slot->width) * style->size,
                     CHIP_HEIGHT * style->size};
        if (!slot->chip) {
            Segment cell = cyk_finding(style->script, flow.slots[0].chip->finding)->cell;
            g_autofree char *more = numbered(canvas->theme, "cyk-more", flow.left_out);
            canvas_text(canvas, shape_id("findings-more", cell.start, cell.end), more,
                        rect_center(pill), ALIGN_CENTER,
                        (TextStyle){PROSE, style->size, canvas->theme->colors.muted});
            continue;
        }
        Canvas own = canvas_about(canvas, topic_of(TOPIC_FINDING, slot->chip->finding, 0));
        if (cyk_finding(style->script, slot->chip->finding)->step == step) {
            own.motion.enter = own.motion.move = arrival;
            own.motion.from = transform_between(rect_center(pill), rect_center(pill), 0.6);
        }
        draw_chip(style, &own, slot->chip, pill);
    }
}
