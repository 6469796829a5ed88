/* The stack, as a column that grows up or a row that grows right. What a step pops rests beside it
 * in a second lane. */
#include "story/panel/stack_plan.h"
#include "story/token_boxes.h"

/* Of the entries, when the window moves. */
static const Phase SLIDE = {0.1, 0.5};

typedef struct {
    const StackPlan *plan;
    const Canvas *canvas;
    const Narration *narration;
    const Moment *moment;
} StackView;

static const char *note_word(const Narration *narration)
{
    return theme_word(narration->gauge.theme, narration->descends   ? "rd-stack-note"
                                              : narration->top_down ? "stack-note-ll"
                                                                    : "stack-note");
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
    Rect label = rect_grow(rect, -CELL_PADDING * plan->size, 0);
    double value_width =
        (plan->is_row ? stack_value_ems(view->narration, id) : plan->value_ems) * plan->size;
    label.width -= plan->state_ems * plan->size + value_width;
    Color color = narration_node_color(view->narration, entry->node, view->moment->last);
    canvas_label(canvas, shape + 1, stack_entry_label(view->narration, id), label,
                 (TextStyle){SYMBOL_BOLD, plan->size, color});
    /* A token that flies in gets its state as it lands. */
    Canvas landing = *canvas;
    if (canvas->motion.origin != NO_SHAPE)
        landing.motion = motion_in(moment_phase(view->moment, 0.84, 1));
    const Tag *tag = commentary_tag(view->narration->commentary, entry->node,
                                    stack_tag_side(view->narration), view->moment->beat);
    if (tag) {
        Canvas late = landing;
        if (tag->beat == view->moment->beat && !tag->is_remnant)
            late.motion.enter = moment_phase(view->moment, 0.84, 1);
        Rect room = {rect_right(label) + CELL_PADDING / 2 * plan->size, rect.y, value_width,
                     rect.height};
        tag_draw(&late, shape + 3, tag, room, plan->size,
                 color_mix(theme_matte(canvas->theme), color, 0.45));
    }
    if (entry->state != NO_STATE)
        canvas_number(
            &landing, shape + 2, entry->state,
            (Point){rect_right(rect) - CELL_PADDING * plan->size, rect_center(rect).y}, ALIGN_RIGHT,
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
    draw_entry(view, &canvas, id, rect, moment_paint(moment, theme));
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
    canvas.motion.move = SLIDE;
    canvas.motion.enter = (Phase){0.42, 0.62};
    if (base > 0) {
        Rect rect = stack_slot(plan, false, 0, along);
        rect.width *= plan->is_row ? 1 : 2;
        draw_hidden_count(&canvas, shape_id("stack-more", 0, 0), base, rect);
    }
    g_autoptr(GArray) entries = entries_down_to(view->narration, moment->after, base);
    for (guint i = 0; i < entries->len; i++) {
        EntryId id = g_array_index(entries, EntryId, i);
        double length = stack_entry_length(plan, view->narration, id);
        Rect rect = stack_slot(plan, false, along, length);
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
        total += stack_entry_length(plan, view->narration, g_array_index(popped, EntryId, i));
    guint hidden = 0;
    double lowest = plan->bases[moment->beat] > 0 && !plan->is_row ? plan->reserve : 0;
    while (hidden < popped->len && total + (hidden ? plan->reserve : 0) > room - lowest)
        total -=
            stack_entry_length(plan, view->narration, g_array_index(popped, EntryId, hidden++));
    along = fmax(fmin(along, room - total - (hidden ? plan->reserve : 0)), lowest);

    Color color = moment->rule == NO_RULE ? moment_accent(moment, theme).text : moment->color;
    Canvas canvas = canvas_with(view->canvas, LAYER_MAIN, moment_cause(moment));
    /* They make way at once for entries that slide to where they were. */
    bool uncovers = plan->bases[moment->beat] < plan->bases[MAX(moment->beat - 1, 0)];
    canvas.motion.move = uncovers ? SLIDE : moment_phase(moment, 0.4, 0.76);
    canvas.motion.enter = moment_phase(moment, 0.62, 0.85);
    if (hidden) {
        draw_hidden_count(&canvas, shape_id("popped-more", moment->beat, 0), (int)hidden,
                          stack_slot(plan, true, along, plan->reserve));
        along += plan->reserve;
    }
    Paint ghost = moment_paint(moment, theme);
    ghost.stroke = color_mix(theme_matte(theme), color, 0.45);
    for (guint i = hidden; i < popped->len; i++) {
        EntryId id = g_array_index(popped, EntryId, i);
        double length = stack_entry_length(plan, view->narration, id);
        draw_entry(view, &canvas, id, stack_slot(plan, true, along, length), ghost);
        along += length;
    }
    draw_note(&canvas, shape_id("popped", moment->beat, 0), key,
              stack_slot(plan, true, along, note_length), color);
}

static void draw(const void *data, const Canvas *canvas, const Narration *narration,
                 const Moment *moment, Rect area)
{
    StackView view = {data, canvas, narration, moment};
    const StackPlan *plan = data;
    if (plan->is_row) {
        Rect lane = stack_slot(plan, false, 0, 1);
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

const PanelClass STACK_COLUMN_PANEL = {.needs = stack_column_needs,
                                       .plan = stack_column_plan,
                                       .draw = draw,
                                       .free_plan = stack_plan_free};
const PanelClass STACK_ROW_PANEL = {
    .needs = stack_row_needs, .plan = stack_row_plan, .draw = draw, .free_plan = stack_plan_free};
