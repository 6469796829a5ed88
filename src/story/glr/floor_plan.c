#include "story/glr/floor_plan.h"

#include "story/glr/forest_panel.h"

enum {
    GUTTER = 48,
    GAP = 22,
    LEAST_LANES = 3,
    GOOD_TYPE = 30,
    ROOMY_TYPE = 34,
    ROOMY_FOREST = 820, /* across, for one that must be folded */
    LEAST_FOREST = 400,
};

/* Of the frame's body, at most. */
static const double SIDE_SHARE = 0.3, TOP_SHARE = 0.22, STACK_SHARE = 0.34;

typedef struct {
    const Narration *narration;
    const Lives *lives;
    const StackPanel *stack;
    const PanelChoice *choice;
} Brief;

static double breadth_of(const Brief *brief, bool upright, int lanes, double size)
{
    Size extent = stack_panel_extent(brief->stack, upright, lanes, size);
    return upright ? extent.width : extent.height;
}

/* To stay within its share, the stack gives up type first, and then lanes. */
static double stack_breadth(const Brief *brief, bool upright, double room)
{
    int lanes = stack_panel_lanes_wanted(brief->stack), size = GOOD_TYPE;
    while (size > TYPE_FLOOR && breadth_of(brief, upright, lanes, size) > STACK_SHARE * 0.75 * room)
        size--;
    while (lanes > LEAST_LANES && breadth_of(brief, upright, lanes, size) > STACK_SHARE * room)
        lanes--;
    return breadth_of(brief, upright, lanes, size);
}

/* Each panel gets the least it needs, and then a share of the rest as far as it can use it. */
static void stack_up_sides(const Brief *brief, FloorPlan *plan, Rect column)
{
    Needs needs[MOST_PANELS];
    double spare = column.height + GAP;
    for (int i = 0; i < brief->choice->side_count; i++) {
        Needs own = brief->choice->sides[i]->needs(brief->narration, column.width);
        if (own.least.width > column.width + 0.5 || own.least.height + GAP > spare)
            continue;
        spare -= own.least.height + GAP;
        needs[plan->slot_count] = own;
        plan->slots[plan->slot_count++].class = brief->choice->sides[i];
    }
    for (int i = 0; i < plan->slot_count; i++) {
        double wanted = fmax(needs[i].whole.height - needs[i].least.height, 0) + GAP;
        double more = i == plan->slot_count - 1 ? spare : fmin(wanted, spare * 0.7);
        plan->slots[i].area =
            (Rect){column.x, column.y, column.width, needs[i].least.height + more};
        column.y += plan->slots[i].area.height + GAP;
        spare -= more;
    }
}

/* They get only what the forest can spare, unless they were asked for. Returns the room beside
 * them.
 */
static Rect place_beside(const Brief *brief, FloorPlan *plan, Rect room, bool insists)
{
    Size whole = forest_panel_whole(brief->narration, brief->lives, GOOD_TYPE);
    Size least = forest_panel_whole(brief->narration, brief->lives, TYPE_FLOOR);
    bool is_whole = least.width > 0 && least.width <= room.width && least.height <= room.height;
    double kept = !brief->choice->tree ? ROOMY_FOREST
                  : insists            ? LEAST_FOREST
                  : is_whole           ? fmax(whole.width, LEAST_FOREST)
                                       : ROOMY_FOREST;
    double most = fmin(room.width - GUTTER - kept, SIDE_SHARE * rect_right(room)), width = 0;
    for (int i = 0; i < brief->choice->side_count && most > 0; i++) {
        Needs needs = brief->choice->sides[i]->needs(brief->narration, most);
        width = fmax(width, fmin(needs.whole.width * 1.15, most));
    }
    if (width > 0)
        stack_up_sides(brief, plan, (Rect){rect_right(room) - width, room.y, width, room.height});
    room.width -= plan->slot_count > 0 ? width + GUTTER : 0;
    return room;
}

/* Returns the room below them. */
static Rect place_above(const Brief *brief, FloorPlan *plan, Rect body)
{
    double height = TOP_SHARE * body.height, used = 0;
    if ((1 - STACK_SHARE) * body.height - height < LEAST_FOREST * 1.5)
        return body;
    for (int count = brief->choice->side_count; count > 0 && plan->slot_count < count; count--) {
        double width = (body.width + GUTTER) / count - GUTTER;
        for (plan->slot_count = 0, used = 0; plan->slot_count < count; plan->slot_count++) {
            const PanelClass *class = brief->choice->sides[plan->slot_count];
            Needs needs = class->needs(brief->narration, width);
            if (needs.least.width > width || needs.least.height > height)
                break;
            used = fmax(used, fmin(needs.whole.height * 1.2, height));
            plan->slots[plan->slot_count] =
                (Slot){class, {body.x + plan->slot_count * (width + GUTTER), body.y, width, 0}};
        }
        plan->slot_count = plan->slot_count == count ? count : 0;
    }
    for (int i = 0; i < plan->slot_count; i++)
        plan->slots[i].area.height = used;
    used = plan->slot_count > 0 ? used + GAP : 0;
    return (Rect){body.x, body.y + used, body.width, body.height - used};
}

/* An upright stack takes the width that the whole forest can do without, as far as larger type can
 * use it. */
static void enlarge_stack(const Brief *brief, FloorPlan *plan)
{
    double needed = forest_panel_whole(brief->narration, brief->lives, ROOMY_TYPE).width;
    double most = plan->stack.width + plan->forest.width - fmax(needed, LEAST_FOREST);
    int lanes = stack_panel_lanes_wanted(brief->stack);
    for (int size = LARGEST_STACK_TYPE; size > TYPE_FLOOR && needed > 0; size--) {
        Size extent = stack_panel_extent(brief->stack, true, lanes, size);
        if (extent.width > most || extent.height > plan->stack.height)
            continue;
        double more = fmax(extent.width - plan->stack.width, 0);
        plan->stack.width += more;
        plan->forest.x += more;
        plan->forest.width -= more;
        return;
    }
}

FloorPlan floor_plan(const Narration *narration, const Lives *lives, const StackPanel *stack,
                     const PanelChoice *choice, bool were_chosen, Rect body)
{
    Brief brief = {narration, lives, stack, choice};
    FloorPlan plan = {0};
    bool is_wide = body.width > 1.4 * body.height;
    plan.stack_is_upright = is_wide && stack && choice->tree &&
                            stack_breadth(&brief, true, body.width) < 0.4 * body.width;
    if (plan.stack_is_upright) {
        plan.stack = body;
        plan.stack.width = stack_breadth(&brief, true, body.width);
        body.x += plan.stack.width + GUTTER;
        body.width -= plan.stack.width + GUTTER;
    }
    plan.forest =
        is_wide ? place_beside(&brief, &plan, body, were_chosen) : place_above(&brief, &plan, body);
    if (plan.stack_is_upright)
        enlarge_stack(&brief, &plan);
    if (stack && !plan.stack_is_upright) {
        plan.stack = plan.forest;
        if (choice->tree)
            plan.stack.height = stack_breadth(&brief, false, plan.forest.height);
        plan.stack.y = rect_bottom(plan.forest) - plan.stack.height;
        plan.forest.height -= plan.stack.height + GAP;
    }
    return plan;
}
