#include "story/construction/chips.h"

#include "base/gallop.h"
#include "story/construction/lesson.h"

/* In ems. */
static const double HEIGHT = 1.36;
static const double PADDING = 0.32;
static const double GAP = 0.24;
static const double WIDEST = 20;
static const double ROUNDING = 1e-6;

static void chip_clear(gpointer chip)
{
    g_free(((Chip *)chip)->text);
}

static Chip *chip_at(const Chips *chips, guint index)
{
    return &g_array_index(chips, Chip, index);
}

Chips *chips_new(void)
{
    Chips *chips = g_array_new(FALSE, FALSE, sizeof(Chip));
    g_array_set_clear_func(chips, chip_clear);
    return chips;
}

Chip *chips_add(Chips *chips, const Canvas *gauge, ShapeId id, const char *text)
{
    const Colors *colors = &gauge->theme->colors;
    double ems = canvas_measure(gauge, text, SYMBOL_BOLD) + 2 * PADDING;
    Chip chip = {id,
                 g_strdup(text),
                 {colors->surface, colors->line, .line_width = 1.5},
                 colors->text,
                 .ems = CLAMP(ems, HEIGHT, WIDEST)};
    g_array_append_val(chips, chip);
    return chip_at(chips, chips->len - 1);
}

double chips_measure(const Chips *chips)
{
    double ems = 0;
    for (guint i = 0; i < chips->len; i++)
        ems += chip_at(chips, i)->ems + (i > 0 ? GAP : 0);
    return ems;
}

/* Where the next thing goes, in ems across and lines down. */
typedef struct {
    double room, used;
    int line;
} Flow;

/* Returns the left edge. */
static double flow_add(Flow *flow, double ems)
{
    if (flow->used > 0 && flow->used + ems > flow->room + ROUNDING) {
        flow->line++;
        flow->used = 0;
    }
    double left = flow->used;
    flow->used += ems + GAP;
    return left;
}

int chips_count_lines(const Chips *chips, double ems)
{
    Flow flow = {ems, 0, 0};
    for (guint i = 0; i < chips->len; i++)
        flow_add(&flow, chip_at(chips, i)->ems);
    return flow.line + 1;
}

/* The room for some of the chips and a note of the rest. */
typedef struct {
    const Chips *chips;
    double room, note_ems;
    int lines;
    bool *is_kept;
} Selection;

/* Keeps so many, first those that matter and then from the start. Returns whether they fit. */
static bool keep(int count, void *data)
{
    const Selection *selection = data;
    const Chips *chips = selection->chips;
    for (int matters = 1; matters >= 0; matters--) {
        for (guint i = 0; i < chips->len; i++) {
            if (chip_at(chips, i)->matters == matters)
                selection->is_kept[i] = count-- > 0;
        }
    }
    Flow flow = {selection->room, 0, 0};
    for (guint i = 0; i < chips->len; i++) {
        if (selection->is_kept[i])
            flow_add(&flow, chip_at(chips, i)->ems);
    }
    flow_add(&flow, selection->note_ems);
    return flow.line < selection->lines;
}

static Rect next_place(Flow *flow, double ems, Rect area, double size)
{
    double left = flow_add(flow, ems);
    return (Rect){area.x + left * size,
                  area.y + (flow->line * CHIP_PITCH + (CHIP_PITCH - HEIGHT) / 2) * size,
                  fmin(ems, flow->room) * size, HEIGHT * size};
}

static void draw_chip(const Chip *chip, const Canvas *canvas, double size)
{
    Canvas own = *canvas;
    if (chip->travels)
        own = canvas_with(canvas, LAYER_FLYING,
                          motion_travelling(chip->from, rect_center(chip->place), TRAVEL));
    Paint paint = chip->paint;
    paint.radius = corner_radius(canvas->theme->terminal_corners, chip->place.height);
    canvas_box(&own, chip->id, chip->place, paint);
    canvas_label(&own, chip->id + 1, chip->text, rect_grow(chip->place, 0.5 - PADDING * size, 0),
                 (TextStyle){SYMBOL_BOLD, size, chip->ink});
}

void chips_draw(Chips *chips, const Canvas *canvas, ShapeId id, Rect area, double size)
{
    g_autofree bool *is_kept = g_new0(bool, chips->len + 1);
    g_autoptr(Phrase) longest_note = phrase_more(canvas->theme, (int)chips->len * 10);
    double note_ems = phrase_measure(canvas, longest_note);
    Flow flow = {area.width / size, 0, 0};
    int lines = (int)(area.height / (CHIP_PITCH * size) + ROUNDING);
    Selection selection = {chips, flow.room, note_ems, lines, is_kept};
    int kept = (int)chips->len;
    if (kept > 0 && chips_count_lines(chips, flow.room) > lines)
        kept = gallop(0, kept - 1, 1, keep, &selection);
    keep(kept, &selection);
    int missing = (int)chips->len - kept;
    for (guint i = 0; i < chips->len; i++) {
        Chip *chip = chip_at(chips, i);
        if (!is_kept[i])
            continue;
        chip->place = next_place(&flow, chip->ems, area, size);
        draw_chip(chip, canvas, size);
    }
    if (missing == 0)
        return;
    g_autoptr(Phrase) note = phrase_more(canvas->theme, missing);
    Rect place = next_place(&flow, note_ems, area, size);
    phrase_draw(canvas, id, note, (Point){place.x, rect_center(place).y}, ALIGN_LEFT, size,
                place.width);
}
