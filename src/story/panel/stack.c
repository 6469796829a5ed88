/* The stack, as a column that grows up or a row that grows right. What a step pops rests beside it
 * in a second lane. */
#include "story/panel/panel.h"
#include "story/token_boxes.h"
#include "story/values/tags.h"

/* In ems. */
static const double CELL_HEIGHT = 1.85;
static const double CELL_GAP = 0.28;
static const double PADDING = 0.42;
static const double LONGEST_LABEL = 13;
static const double LONGEST_VALUE = 4.5;

enum { LANE_GAP = 14, NOTE_HEIGHT = 34, MORE_WIDTH = 170, ROW_TYPE = 28, LARGEST_TYPE = 34 };

typedef struct {
    bool is_row;
    double size;
    double label_ems; /* the room for a symbol: in a column, the widest's */
    double state_ems;
    double value_ems; /* likewise for a value */
    int most_entries;
    Point start;    /* the outer corner of the bottom entry's lane */
    double room;    /* along the lane */
    double reserve; /* of that, for saying how many entries are out of sight */
    int *bases;     /* for each beat, the depth of the lowest entry in sight */
} StackPlan;

typedef struct {
    const StackPlan *plan;
    const Canvas *canvas;
    const Narration *narration;
    const Moment *moment;
} StackView;

static const char *entry_label(const Narration *narration, EntryId entry)
{
    SymbolId symbol = narration_entry(narration, entry)->symbol;
    return narration->descends ? narration->calls[symbol]
                               : grammar_label(narration->grammar, symbol);
}

/* A bottom-up stack holds results, and a top-down one what is inherited. */
static TagSide side_of(const Narration *narration)
{
    return narration->top_down ? SIDE_INHERITED : SIDE_RESULT;
}

static double value_ems(const Narration *narration, EntryId entry)
{
    NodeId node = narration_entry(narration, entry)->node;
    if (!narration->commentary || node == NO_NODE)
        return 0;
    return tag_room(
        fmin(narration->commentary->nodes[node].ems[side_of(narration)], LONGEST_VALUE));
}

static StackPlan measure_entries(const Narration *narration, bool is_row)
{
    StackPlan plan = {.is_row = is_row, .label_ems = 1};
    g_autofree bool *seen = g_new0(bool, (gsize)narration->grammar->symbol_count);
    StateId highest = 0;
    for (EntryId id = 0; id < narration->trace->entry_count; id++) {
        const StackEntry *entry = narration_entry(narration, id);
        highest = MAX(highest, entry->state);
        plan.most_entries = MAX(plan.most_entries, entry->depth + 1);
        plan.value_ems = fmax(plan.value_ems, value_ems(narration, id));
        if (!seen[entry->symbol])
            plan.label_ems =
                fmax(plan.label_ems,
                     canvas_measure(&narration->gauge, entry_label(narration, id), SYMBOL_BOLD));
        seen[entry->symbol] = true;
    }
    plan.label_ems = fmin(plan.label_ems, LONGEST_LABEL);
    if (narration_entry(narration, 0)->state != NO_STATE)
        plan.state_ems = canvas_digits_width(&narration->gauge, highest) * 0.92 + PADDING;
    return plan;
}

static double cell_width(const StackPlan *plan, double label_ems)
{
    return fmax(label_ems + plan->state_ems + 2 * PADDING, 2.2) * plan->size;
}

/* A column's lanes are wide enough for the word over the popped entries. */
static double column_width(const StackPlan *plan)
{
    return fmax(cell_width(plan, plan->label_ems + plan->value_ems),
                plan->state_ems > 0 ? 104 : 118);
}

/* What an entry takes along its lane, with the gap after it. */
static double entry_length(const StackPlan *plan, const Narration *narration, EntryId entry)
{
    if (!plan->is_row)
        return (CELL_HEIGHT + CELL_GAP) * plan->size;
    double label = canvas_measure(&narration->gauge, entry_label(narration, entry), SYMBOL_BOLD);
    return cell_width(plan, fmin(label, plan->label_ems) + value_ems(narration, entry)) +
           CELL_GAP * plan->size;
}

/* The least depth from which the entries up to `top` fit in `room`. */
static int lowest_that_fits(const StackPlan *plan, const Narration *narration, EntryId top,
                            double room)
{
    int base = narration_entry(narration, top)->depth;
    double used = 0;
    for (EntryId id = top; id != NO_ENTRY; id = narration_entry(narration, id)->below) {
        int depth = narration_entry(narration, id)->depth;
        used += entry_length(plan, narration, id);
        if (used + (depth > 0 ? plan->reserve : 0) > room && depth > 0)
            break;
        if (used <= room)
            base = depth;
    }
    return base;
}

/* The window moves only when it overflows or runs half empty, and then leaves slack. */
static void plan_bases(StackPlan *plan, const Narration *narration)
{
    plan->bases = g_new0(int, (gsize)narration->beat_count);
    int base = 0;
    for (int beat = 0; beat < narration->beat_count; beat++) {
        EntryId top = trace_top_before(narration->trace, narration->beats[beat].last + 1);
        int depth = narration_entry(narration, top)->depth;
        /* What the step pops should still fit beside the place that it left. */
        EntryId before = trace_top_before(narration->trace, narration->beats[beat].first);
        int least = MAX(lowest_that_fits(plan, narration, top, plan->room),
                        MIN(lowest_that_fits(plan, narration, before, plan->room), depth - 1));
        int half_full = lowest_that_fits(plan, narration, top, plan->room * 0.55);
        if (least == 0)
            base = 0;
        else if (base < least || base > MIN(half_full, depth - 1))
            base = MAX(least,
                       MIN(lowest_that_fits(plan, narration, top, plan->room * 0.8), depth - 1));
        plan->bases[beat] = base;
    }
}

static Needs column_needs(const Narration *narration, G_GNUC_UNUSED double width)
{
    StackPlan plan = measure_entries(narration, false);
    plan.size = TYPE_FLOOR + 2;
    Size least = {2 * column_width(&plan) + LANE_GAP, 340};
    plan.size = TYPE_BODY;
    return (Needs){least, {2 * column_width(&plan) + LANE_GAP, least.height}};
}

static Needs row_needs(G_GNUC_UNUSED const Narration *narration, G_GNUC_UNUSED double width)
{
    Size size = {700, 2 * CELL_HEIGHT * ROW_TYPE + LANE_GAP};
    return (Needs){size, size};
}

static void *column_plan(const Narration *narration, Rect area)
{
    StackPlan plan = measure_entries(narration, false);
    for (int size = LARGEST_TYPE; size >= TYPE_FLOOR; size--) {
        plan.size = size;
        if (2 * column_width(&plan) + LANE_GAP <= area.width + 0.5)
            break;
    }
    plan.start = (Point){area.x, rect_bottom(area)};
    plan.room = area.height - HEADING_HEIGHT - 2 * NOTE_HEIGHT;
    /* Smaller type is worth it if the whole stack then stays in sight. */
    double size_for_all = floor(plan.room / (plan.most_entries * (CELL_HEIGHT + CELL_GAP)));
    if (size_for_all >= TYPE_FLOOR + 2)
        plan.size = fmin(plan.size, size_for_all);
    plan.reserve = NOTE_HEIGHT + 8;
    plan_bases(&plan, narration);
    return g_memdup2(&plan, sizeof plan);
}

static const char *note_word(const Narration *narration)
{
    return theme_word(narration->gauge.theme, narration->descends   ? "rd-stack-note"
                                              : narration->top_down ? "stack-note-ll"
                                                                    : "stack-note");
}

static void *row_plan(const Narration *narration, Rect area)
{
    const Canvas *gauge = &narration->gauge;
    StackPlan plan = measure_entries(narration, true);
    double heading = canvas_measure(gauge, theme_word(gauge->theme, "stack"), PROSE_BOLD);
    double indent = fmin(heading * TYPE_HEADING + 2 * LANE_GAP, area.width / 4);
    plan.size = ROW_TYPE;
    plan.start = (Point){area.x + indent, rect_bottom(area) - CELL_HEIGHT * ROW_TYPE};
    plan.room = area.width - indent;
    plan.reserve = MORE_WIDTH;
    plan.label_ems =
        fmin(plan.label_ems, (plan.room - MORE_WIDTH) / 2 / ROW_TYPE - 3.5 - plan.value_ems);
    plan.label_ems = fmax(plan.label_ems, 1);
    plan_bases(&plan, narration);
    return g_memdup2(&plan, sizeof plan);
}

static void plan_free(gpointer plan)
{
    g_free(((StackPlan *)plan)->bases);
    g_free(plan);
}

/* The place of something `length` long, `along` the first or second lane. */
static Rect slot(const StackPlan *plan, bool second_lane, double along, double length)
{
    double height = CELL_HEIGHT * plan->size;
    double gap = CELL_GAP * plan->size;
    if (plan->is_row)
        return (Rect){plan->start.x + along, plan->start.y - second_lane * (height + LANE_GAP),
                      length - gap, height};
    return (Rect){plan->start.x + second_lane * (column_width(plan) + LANE_GAP),
                  plan->start.y - along - length + gap, column_width(plan), length - gap};
}

static void draw_entry(const StackView *view, const Canvas *given, EntryId id, Rect rect,
                       Paint paint)
{
    Canvas about = canvas_about(given, topic_of(TOPIC_ENTRY, id, 0));
    const Canvas *canvas = &about;
    const StackPlan *plan = view->plan;
    const StackEntry *entry = narration_entry(view->narration, id);
    ShapeId shape = shape_id("entry", id, 0);
    paint.radius = corner_radius(canvas->theme->terminal_corners, rect.height);
    canvas_box(canvas, shape, rect, paint);
    Rect label = rect_grow(rect, -PADDING * plan->size, 0);
    double value_width =
        (plan->is_row ? value_ems(view->narration, id) : plan->value_ems) * plan->size;
    label.width -= plan->state_ems * plan->size + value_width;
    Color color = narration_node_color(view->narration, entry->node, view->moment->last);
    canvas_label(canvas, shape + 1, entry_label(view->narration, id), label,
                 (TextStyle){SYMBOL_BOLD, plan->size, color});
    /* A token that flies in gets its state as it lands. */
    Canvas landing = *canvas;
    if (canvas->motion.origin != NO_SHAPE)
        landing.motion = motion_in(moment_phase(view->moment, 0.84, 1));
    const Tag *tag = commentary_tag(view->narration->commentary, entry->node,
                                    side_of(view->narration), view->moment->beat);
    if (tag) {
        Canvas late = landing;
        if (tag->beat == view->moment->beat && !tag->is_remnant)
            late.motion.enter = moment_phase(view->moment, 0.84, 1);
        Rect room = {rect_right(label) + PADDING / 2 * plan->size, rect.y, value_width,
                     rect.height};
        tag_draw(&late, shape + 3, tag, room, plan->size,
                 color_mix(theme_matte(canvas->theme), color, 0.45));
    }
    if (entry->state != NO_STATE)
        canvas_number(
            &landing, shape + 2, entry->state,
            (Point){rect_right(rect) - PADDING * plan->size, rect_center(rect).y}, ALIGN_RIGHT,
            (TextStyle){SYMBOL, fmax(plan->size * 0.88, TYPE_FLOOR), canvas->theme->colors.muted});
}

static void draw_note(const Canvas *canvas, ShapeId id, const char *key, Rect rect, Color color)
{
    canvas_label(canvas, id, theme_word(canvas->theme, key), rect,
                 (TextStyle){PROSE, TYPE_FLOOR, color});
}

/* Where the words do not fit, the number stands alone: it must never be cut. */
static void draw_hidden_count(const Canvas *canvas, ShapeId id, int count, Rect rect)
{
    Color color = canvas->theme->colors.muted;
    g_autoptr(Phrase) note = phrase_more(canvas->theme, count);
    g_autofree char *words = phrase_plain(note);
    g_autofree char *number = g_strdup_printf("+%d", count);
    bool fits = canvas_measure(canvas, words, PROSE) * TYPE_FLOOR <= rect.width;
    canvas_text(canvas, id, fits ? words : number, (Point){rect.x, rect_center(rect).y}, ALIGN_LEFT,
                (TextStyle){PROSE, TYPE_FLOOR, color});
}

/* The entries from `top` down to `depth`, lowest first. */
static GArray *entries_down_to(const Narration *narration, EntryId top, int depth)
{
    int count = MAX(narration_entry(narration, top)->depth - depth + 1, 0);
    GArray *entries = g_array_sized_new(FALSE, FALSE, sizeof(EntryId), (guint)count);
    g_array_set_size(entries, (guint)count);
    for (; count > 0; top = narration_entry(narration, top)->below)
        g_array_index(entries, EntryId, --count) = top;
    return entries;
}

/* The depth of the lowest entry that the step pops or pushes. */
static int changed_depth(const Narration *narration, const Moment *moment)
{
    EntryId before = moment->before;
    EntryId after = moment->after;
    while (before != after) {
        bool is_deeper =
            narration_entry(narration, before)->depth > narration_entry(narration, after)->depth;
        EntryId *top = is_deeper ? &before : &after;
        *top = narration_entry(narration, *top)->below;
    }
    return narration_entry(narration, before)->depth + 1;
}

static void draw_pushed(const StackView *view, EntryId id, Rect rect)
{
    const Moment *moment = view->moment;
    const Theme *theme = view->canvas->theme;
    Canvas canvas =
        canvas_with(view->canvas, LAYER_FLYING, motion_in(moment_phase(moment, 0.66, 1)));
    if (moment->action == ACTION_SHIFT) {
        canvas.motion.origin = token_shape(moment->token);
        canvas.motion.move = moment_phase(moment, 0.3, 1);
        canvas.motion.tint = canvas.motion.enter = moment_phase(moment, 0.32, 0.5);
        draw_entry(view, &canvas, id, rect, paint_accent(theme, theme->colors.lookahead, 0));
        return;
    }
    if (moment->action == ACTION_BACKTRACK) {
        draw_entry(view, &canvas, id, rect, paint_accent(theme, theme->colors.lookahead, 0));
        return;
    }
    canvas.motion.from.shift = view->plan->is_row ? (Point){24, 0} : (Point){0, -24};
    draw_entry(view, &canvas, id, rect,
               moment->rule == NO_RULE ? paint_accent(theme, moment_accent(moment, theme), 0)
                                       : paint_lit(theme, moment->color, 0));
}

/* Returns where along the lane the entry at `changed` starts. */
static double draw_entries(const StackView *view, int base, int changed)
{
    const StackPlan *plan = view->plan;
    const Moment *moment = view->moment;
    const Theme *theme = view->canvas->theme;
    double along = base > 0 ? plan->reserve : 0;
    double changed_along = along;
    Canvas canvas = canvas_with(view->canvas, LAYER_MAIN, motion_default());
    canvas.motion.move = (Phase){0.1, 0.5};
    canvas.motion.enter = (Phase){0.42, 0.62};
    if (base > 0) {
        Rect rect = slot(plan, false, 0, along);
        rect.width *= plan->is_row ? 1 : 2;
        draw_hidden_count(&canvas, shape_id("stack-more", 0, 0), base, rect);
    }
    g_autoptr(GArray) entries = entries_down_to(view->narration, moment->after, base);
    for (guint i = 0; i < entries->len; i++) {
        EntryId id = g_array_index(entries, EntryId, i);
        double length = entry_length(plan, view->narration, id);
        Rect rect = slot(plan, false, along, length);
        bool is_final = id == moment->after && (moment->failed || moment->action == ACTION_ACCEPT);
        along += length;
        if (base + (int)i >= changed) {
            draw_pushed(view, id, rect);
            continue;
        }
        changed_along = along;
        draw_entry(view, &canvas, id, rect,
                   is_final ? paint_accent(theme, moment_accent(moment, theme), 0)
                            : (Paint){.fill = theme->colors.surface});
    }
    return changed_along;
}

static void draw_popped(const StackView *view, int changed, double along)
{
    const StackPlan *plan = view->plan;
    const Moment *moment = view->moment;
    const Theme *theme = view->canvas->theme;
    g_autoptr(GArray) popped = entries_down_to(view->narration, moment->before, changed);
    if (popped->len == 0)
        return;
    const char *key = moment->action == ACTION_REDUCE      ? "handle"
                      : moment->action == ACTION_PREDICT   ? "expanded"
                      : moment->action == ACTION_RETURN    ? "rd-returned"
                      : moment->action == ACTION_BACKTRACK ? "rd-undone"
                      : moment->action == ACTION_POP       ? "popped"
                                                           : "matched";
    double note_length =
        plan->is_row ? canvas_measure(view->canvas, theme_word(theme, key), PROSE) * TYPE_FLOOR +
                           2 * LANE_GAP
                     : NOTE_HEIGHT + CELL_GAP * plan->size;
    double room = plan->room + (plan->is_row ? -note_length : 0);
    double total = 0;
    for (guint i = 0; i < popped->len; i++)
        total += entry_length(plan, view->narration, g_array_index(popped, EntryId, i));
    guint hidden = 0;
    double lowest = plan->bases[moment->beat] > 0 && !plan->is_row ? plan->reserve : 0;
    while (hidden < popped->len && total + (hidden ? plan->reserve : 0) > room - lowest)
        total -= entry_length(plan, view->narration, g_array_index(popped, EntryId, hidden++));
    along = fmax(fmin(along, room - total - (hidden ? plan->reserve : 0)), lowest);

    Color color = moment->rule == NO_RULE ? moment_accent(moment, theme).text : moment->color;
    Canvas canvas = canvas_with(view->canvas, LAYER_MAIN, moment_cause(moment));
    canvas.motion.move = moment_phase(moment, 0.4, 0.76);
    canvas.motion.enter = moment_phase(moment, 0.62, 0.85);
    if (hidden) {
        draw_hidden_count(&canvas, shape_id("popped-more", moment->beat, 0), (int)hidden,
                          slot(plan, true, along, plan->reserve));
        along += plan->reserve;
    }
    Paint ghost = moment->rule == NO_RULE ? paint_accent(theme, moment_accent(moment, theme), 0)
                                          : paint_lit(theme, color, 0);
    ghost.stroke = color_mix(theme_matte(theme), color, 0.45);
    for (guint i = hidden; i < popped->len; i++) {
        EntryId id = g_array_index(popped, EntryId, i);
        double length = entry_length(plan, view->narration, id);
        draw_entry(view, &canvas, id, slot(plan, true, along, length), ghost);
        along += length;
    }
    draw_note(&canvas, shape_id("popped", moment->beat, 0), key,
              slot(plan, true, along, note_length), color);
}

static void draw(const void *data, const Canvas *canvas, const Narration *narration,
                 const Moment *moment, Rect area)
{
    StackView view = {data, canvas, narration, moment};
    const StackPlan *plan = data;
    if (plan->is_row) {
        Rect lane = slot(plan, false, 0, 1);
        canvas_heading(
            canvas, "stack",
            (Rect){area.x, rect_center(lane).y - TYPE_HEADING * 0.6, lane.x - area.x, 0});
    } else {
        Rect below = canvas_heading(canvas, "stack", area);
        g_autoptr(Phrase) note =
            phrase_of(note_word(narration), PROSE, canvas->theme->colors.muted);
        phrase_draw(canvas, shape_id("stack-note", 0, 0), note, (Point){area.x, below.y + 4},
                    ALIGN_LEFT, TYPE_FLOOR, area.width);
    }
    int changed = changed_depth(narration, moment);
    draw_popped(&view, changed, draw_entries(&view, plan->bases[moment->beat], changed));
}

const PanelClass STACK_COLUMN_PANEL = {column_needs, column_plan, draw, plan_free};
const PanelClass STACK_ROW_PANEL = {row_needs, row_plan, draw, plan_free};
