/* Measures the stack, and fits it to its area. */
#include "story/glr/stack_grid.h"

/* In ems: between the columns of a stack that lies down, and of an upright one. */
static const double TIGHTEST_GAP[] = {1.15, 0.85};
static const double LOOSEST_GAP[] = {2.4, 1.6};
static const double UPRIGHT_NOTE = 1.3;

enum { STEPS_SAMPLED = 400 };

char *stack_hidden_note(const Theme *theme, int count, bool upright)
{
    return wording_plain(theme, upright ? "glr-more" : "more",
                         (Filler[]){{"count", .number = count}, {0}});
}

static double measure_note(const Canvas *gauge, int deepest, bool upright)
{
    g_autofree char *note = stack_hidden_note(gauge->theme, 0, upright);
    return canvas_measure(gauge, note, PROSE) + canvas_digits_width(gauge, deepest);
}

static void measure_entries(StackPanel *panel)
{
    const Narration *narration = panel->spec.narration;
    const Canvas *gauge = &narration->gauge;
    StateId highest = NO_STATE;
    int deepest = 0;
    for (EntryId id = 0; id < narration->trace->entry_count; id++) {
        highest = MAX(highest, narration_entry(narration, id)->state);
        deepest = MAX(deepest, narration_entry(narration, id)->depth);
    }
    panel->state_ems = highest > 0 ? canvas_digits_width(gauge, highest) + ENTRY_PADDING : 0;
    panel->note_ems = measure_note(gauge, deepest, false);
    panel->widest = measure_note(gauge, deepest, true) - LANE_GAP;
    panel->entry_ems = g_new0(double, (size_t)narration->grammar->symbol_count);
    for (EntryId id = 0; id < narration->trace->entry_count; id++) {
        SymbolId symbol = narration_entry(narration, id)->symbol;
        if (panel->entry_ems[symbol] > 0)
            continue;
        double label =
            canvas_measure(gauge, grammar_label(narration->grammar, symbol), SYMBOL_BOLD);
        panel->entry_ems[symbol] =
            CLAMP(label, 0.8, LONGEST_ENTRY_LABEL) + panel->state_ems + 2 * ENTRY_PADDING;
        panel->widest = fmax(panel->widest, panel->entry_ems[symbol]);
    }
}

StackPanel *stack_panel_new(const Narration *narration, const Lives *lives)
{
    StackPanel *panel = g_new0(StackPanel, 1);
    panel->spec = (LaneSpec){.narration = narration,
                             .lives = lives,
                             .gap = TIGHTEST_GAP[false],
                             .room = INFINITY,
                             .most_lanes = MOST_LANES};
    measure_entries(panel);
    panel->spec.entry_ems = panel->entry_ems;
    int count = narration->trace->step_count;
    g_autofree Lanes *lanes = g_new(Lanes, 1);
    for (StepId step = 0; step < count; step += count / STEPS_SAMPLED + 1) {
        lanes_plan(lanes, &panel->spec, step);
        panel->lanes_wanted = MAX(panel->lanes_wanted, MAX(lanes->lane_count, 2));
        panel->columns_wanted = MAX(panel->columns_wanted, lanes->column_count);
        panel->ems_wanted = fmax(panel->ems_wanted, lanes->width);
    }
    return panel;
}

void stack_panel_free(StackPanel *panel)
{
    if (!panel)
        return;
    g_free(panel->entry_ems);
    g_free(panel);
}

int stack_panel_lanes_wanted(const StackPanel *panel)
{
    return panel->lanes_wanted;
}

static double length_wanted(const StackPanel *panel, bool upright)
{
    double gap = TIGHTEST_GAP[upright];
    return TURNING_ROOM +
           (upright ? panel->columns_wanted * (ENTRY_HEIGHT + gap) - gap : panel->ems_wanted);
}

Size stack_panel_extent(const StackPanel *panel, bool upright, int lanes, double size)
{
    double along = length_wanted(panel, upright) * size;
    double across = (lanes * (lane_breadth(panel, upright) + LANE_GAP) - LANE_GAP / 3) * size;
    const Canvas *gauge = &panel->spec.narration->gauge;
    double heading =
        canvas_measure(gauge, theme_word(gauge->theme, "glr-stack"), PROSE_BOLD) * TYPE_HEADING + 1;
    return upright ? (Size){fmax(across, heading), 2 * HEADING_HEIGHT + along}
                   : (Size){along, HEADING_HEIGHT + across};
}

static bool has_room(const StackPanel *panel, int lanes, bool for_length)
{
    Size extent = stack_panel_extent(panel, panel->upright, lanes, panel->size);
    bool is_wide_enough = extent.width <= panel->area.width + 0.5;
    bool is_high_enough = extent.height <= panel->area.height + 0.5;
    return for_length ? is_wide_enough && is_high_enough
                      : (panel->upright ? is_wide_enough : is_high_enough);
}

void stack_panel_place(StackPanel *panel, Rect area, bool upright)
{
    panel->area = area;
    panel->upright = upright;
    panel->size = LARGEST_STACK_TYPE;
    while (panel->size > TYPE_FLOOR && !has_room(panel, panel->lanes_wanted, true))
        panel->size--;
    LaneSpec *spec = &panel->spec;
    while (spec->most_lanes > 2 && !has_room(panel, spec->most_lanes, false))
        spec->most_lanes--;
    double length = (upright ? area.height - 2 * HEADING_HEIGHT : area.width) / panel->size;
    double spare = (length - length_wanted(panel, upright)) / panel->columns_wanted;
    spec->gap = fmin(TIGHTEST_GAP[upright] + fmax(spare, 0), LOOSEST_GAP[upright]);
    spec->room = length - TURNING_ROOM + 0.01;
    spec->reserve = upright ? UPRIGHT_NOTE : panel->note_ems;
    for (SymbolId symbol = 0; upright && symbol < spec->narration->grammar->symbol_count; symbol++)
        panel->entry_ems[symbol] = ENTRY_HEIGHT;
}
