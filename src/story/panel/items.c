/* The items of the state that decided, with those that caused the action lit. */
#include "story/panel/panel.h"

static const double INDENT = 0.35; /* ems */

static Needs needs(const Narration *narration, double width)
{
    const int most_states_measured = 200;
    const Automaton *automaton = narration_automaton(narration);
    Needs list = list_needs(narration, width);
    double tallest = list.least.height;
    for (StateId state = 0; state < MIN(automaton_state_count(automaton), most_states_measured) &&
                            tallest < list.whole.height;
         state++) {
        g_autoptr(ItemSet) set = automaton_items(automaton, state);
        tallest = fmax(tallest, HEADING_HEIGHT + set->count * LINE_PITCH * TYPE_FLOOR);
    }
    list.whole.height = fmin(list.whole.height, tallest);
    return list;
}

static bool causes_action(const Narration *narration, const Moment *moment, Item item)
{
    const Rule *rule = &narration->grammar->rules[item.rule];
    Action action = moment->cell.action;
    if (item.dot < rule->length)
        return action.kind == ACTION_SHIFT && rule->rhs[item.dot] == moment->column;
    return action.kind == ACTION_ACCEPT
               ? item.rule == START_RULE
               : action.kind == ACTION_REDUCE && item.rule == action.target;
}

static void draw_heading(const Canvas *canvas, StateId state, Rect area)
{
    g_autoptr(Phrase) heading =
        phrase_worded(canvas->theme, state == NO_STATE ? "log-items" : "items", PROSE_BOLD,
                      canvas->theme->colors.muted, (Filler[]){{"state", .number = state}, {0}});
    phrase_draw(canvas, shape_id("items", 0, 0), heading,
                (Point){area.x, area.y + TYPE_HEADING * 0.6}, ALIGN_LEFT, TYPE_HEADING, area.width);
}

static void draw(G_GNUC_UNUSED const void *plan, const Canvas *canvas, const Narration *narration,
                 const Moment *moment, Rect area)
{
    const Theme *theme = canvas->theme;
    StateId state = narration_own_state(narration, moment->before);
    g_autoptr(ItemSet) set = automaton_items(narration_automaton(narration), state);
    draw_heading(canvas, narration_entry(narration, moment->before)->state, area);

    /* Where not all fit, the causes keep their lines and the first of the others get the rest. */
    int shown =
        set->count <= list_lines(narration, area) ? set->count : list_lines(narration, area) - 1;
    int others = shown;
    for (int i = 0; i < set->count; i++)
        others -= causes_action(narration, moment, set->items[i]);

    double size = list_type_size(narration, area);
    Rect line = {area.x, area.y + HEADING_HEIGHT, area.width, LINE_PITCH * size};
    Canvas light = canvas_with(canvas, LAYER_LIGHT, motion_in(moment_phase(moment, 0.2, 0.5)));
    for (int i = 0, count = 0; i < set->count && count < shown; i++) {
        Item item = set->items[i];
        bool lit = causes_action(narration, moment, item);
        if (!lit && others-- <= 0)
            continue;
        ShapeId id = shape_id("item", state, (int64_t)i * shown + count++);
        g_autoptr(Phrase) text =
            item_phrase(theme, narration->grammar, narration->rule_colors, item);
        phrase_draw(canvas, id, text, (Point){line.x + INDENT * size, rect_center(line).y},
                    ALIGN_LEFT, size, line.width - 2 * INDENT * size);
        if (lit)
            canvas_box(&light, id, rect_grow(line, 0, -2),
                       paint_accent(theme, moment_accent(moment, theme), 0.3 * size));
        line.y += line.height;
    }
    if (shown == set->count)
        return;
    g_autoptr(Phrase) more = phrase_more(theme, set->count - shown);
    phrase_draw(canvas, shape_id("items-more", state, 0), more,
                (Point){line.x + INDENT * size, rect_center(line).y}, ALIGN_LEFT, TYPE_FLOOR,
                line.width);
}

const PanelClass ITEMS_PANEL = {.needs = needs, .draw = draw};
