#include "story/panel/stack_plan.h"

/* In ems. */
static const double CELL_HEIGHT = 1.85;
static const double LONGEST_LABEL = 13;
static const double LONGEST_VALUE = 4.5;

enum { BEATS_FORESEEN = 5, ROW_TYPE = 28, LARGEST_TYPE = 34 };

const char *stack_entry_label(const Narration *narration, EntryId entry)
{
    SymbolId symbol = narration_entry(narration, entry)->symbol;
    return narration->descends ? narration->calls[symbol]
                               : grammar_label(narration->grammar, symbol);
}

TagSide stack_tag_side(const Narration *narration)
{
    return narration->top_down ? SIDE_INHERITED : SIDE_RESULT;
}

double stack_value_ems(const Narration *narration, EntryId entry)
{
    NodeId node = narration_entry(narration, entry)->node;
    if (!narration->commentary || node == NO_NODE)
        return 0;
    return tag_room(
        fmin(narration->commentary->nodes[node].ems[stack_tag_side(narration)], LONGEST_VALUE));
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
        plan.value_ems = fmax(plan.value_ems, stack_value_ems(narration, id));
        if (!seen[entry->symbol])
            plan.label_ems =
                fmax(plan.label_ems, canvas_measure(&narration->gauge,
                                                    stack_entry_label(narration, id), SYMBOL_BOLD));
        seen[entry->symbol] = true;
    }
    plan.label_ems = fmin(plan.label_ems, LONGEST_LABEL);
    if (narration_entry(narration, 0)->state != NO_STATE)
        plan.state_ems = canvas_digits_width(&narration->gauge, highest) * 0.92 + CELL_PADDING;
    return plan;
}

static double cell_width(const StackPlan *plan, double label_ems)
{
    return fmax(label_ems + plan->state_ems + 2 * CELL_PADDING, 2.2) * plan->size;
}

/* A column's lanes are wide enough for the word over the popped entries. */
static double column_width(const StackPlan *plan)
{
    return fmax(cell_width(plan, plan->label_ems + plan->value_ems),
                plan->state_ems > 0 ? 104 : 118);
}

double stack_entry_length(const StackPlan *plan, const Narration *narration, EntryId entry)
{
    if (!plan->is_row)
        return (CELL_HEIGHT + CELL_GAP) * plan->size;
    double label =
        canvas_measure(&narration->gauge, stack_entry_label(narration, entry), SYMBOL_BOLD);
    return cell_width(plan, fmin(label, plan->label_ems) + stack_value_ems(narration, entry)) +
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
        used += stack_entry_length(plan, narration, id);
        if (used + (depth > 0 ? plan->reserve : 0) > room && depth > 0)
            break;
        if (used <= room)
            base = depth;
    }
    return base;
}

static EntryId top_after(const Narration *narration, int beat)
{
    return trace_top_before(narration->trace, narration->beats[beat].last + 1);
}

/* What the step pops should still fit beside the place that it left. */
static int least_base(const StackPlan *plan, const Narration *narration, int beat)
{
    EntryId top = top_after(narration, beat);
    EntryId before = trace_top_before(narration->trace, narration->beats[beat].first);
    return MAX(lowest_that_fits(plan, narration, top, plan->room),
               MIN(lowest_that_fits(plan, narration, before, plan->room),
                   narration_entry(narration, top)->depth - 1));
}

/* The window leaves as much slack as the next steps will use, but stays half full. */
static void plan_bases(StackPlan *plan, const Narration *narration)
{
    int count = narration->beat_count;
    plan->bases = g_new0(int, (gsize)count);
    for (int beat = 0; beat < count; beat++)
        plan->bases[beat] = least_base(plan, narration, beat);
    int base = 0;
    for (int beat = 0; beat < count; beat++) {
        EntryId top = top_after(narration, beat);
        int least = plan->bases[beat];
        int highest = MIN(lowest_that_fits(plan, narration, top, plan->room * 0.55),
                          narration_entry(narration, top)->depth - 1);
        int foreseen = least;
        for (int next = beat + 1; least > 0 && next < MIN(beat + BEATS_FORESEEN, count); next++)
            foreseen = MAX(foreseen, MIN(plan->bases[next], highest));
        if (base < least || base > foreseen)
            base = foreseen;
        plan->bases[beat] = base;
    }
}

Needs stack_column_needs(const Narration *narration, G_GNUC_UNUSED double width)
{
    StackPlan plan = measure_entries(narration, false);
    plan.size = TYPE_FLOOR + 2;
    Size least = {2 * column_width(&plan) + LANE_GAP, 340};
    plan.size = TYPE_BODY;
    return (Needs){least, {2 * column_width(&plan) + LANE_GAP, least.height}};
}

Needs stack_row_needs(G_GNUC_UNUSED const Narration *narration, G_GNUC_UNUSED double width)
{
    Size size = {700, 2 * CELL_HEIGHT * ROW_TYPE + LANE_GAP};
    return (Needs){size, size};
}

void *stack_column_plan(const Narration *narration, Rect area)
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

void *stack_row_plan(const Narration *narration, Rect area)
{
    const Canvas *gauge = &narration->gauge;
    StackPlan plan = measure_entries(narration, true);
    double heading = canvas_measure(gauge, theme_word(gauge->theme, "stack"), PROSE_BOLD);
    double indent = fmin(heading * TYPE_HEADING + 2 * LANE_GAP, area.width / 4);
    plan.size = ROW_TYPE;
    plan.start = (Point){area.x + indent, rect_bottom(area) - CELL_HEIGHT * ROW_TYPE};
    plan.room = area.width - indent;
    g_autoptr(Phrase) more = phrase_more(gauge->theme, plan.most_entries);
    plan.reserve = fmin(phrase_measure(gauge, more) * TYPE_FLOOR + 2 * LANE_GAP, plan.room / 3);
    /* Any two entries fit. */
    double entry_ems = (plan.room - plan.reserve) / 2 / ROW_TYPE - CELL_GAP;
    plan.label_ems = fmax(
        fmin(plan.label_ems, entry_ems - 2 * CELL_PADDING - plan.state_ems - plan.value_ems), 1);
    plan_bases(&plan, narration);
    return g_memdup2(&plan, sizeof plan);
}

void stack_plan_free(gpointer plan)
{
    g_free(((StackPlan *)plan)->bases);
    g_free(plan);
}

Rect stack_slot(const StackPlan *plan, bool second_lane, double along, double length)
{
    double height = CELL_HEIGHT * plan->size;
    double gap = CELL_GAP * plan->size;
    if (plan->is_row)
        return (Rect){plan->start.x + along, plan->start.y - second_lane * (height + LANE_GAP),
                      length - gap, height};
    return (Rect){plan->start.x + second_lane * (column_width(plan) + LANE_GAP),
                  plan->start.y - along - length + gap, column_width(plan), length - gap};
}
