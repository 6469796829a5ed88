#include "story/glr/floor_plan.h"

#include "story/glr/forest_panel.h"

enum { GUTTER = 48, GAP = 18, LARGEST_STACK_TYPE = 32, LEAST_LANES = 3, LEAST_FOREST = 400 };

/* Of the frame's body, at most. */
static const double SIDE_SHARE = 0.32, TOP_SHARE = 0.24, STACK_SHARE = 0.34;

typedef struct {
    const Narration *narration;
    const Lives *lives;
    const PanelChoice *choice;
} Brief;

/* The stack gives up type, and then a lane, if the whole forest can be shown for it. */
static double stack_height(const Brief *brief, const StackPanel *stack, double room)
{
    if (!brief->choice->tree)
        return room;
    int lanes = stack_panel_lanes_wanted(stack);
    while (lanes > LEAST_LANES && stack_panel_height(lanes, TYPE_FLOOR) > STACK_SHARE * room)
        lanes--;
    double forest = forest_panel_whole(brief->narration, brief->lives, 1).height;
    double fixed = forest_panel_whole(brief->narration, brief->lives, 0).height;
    for (int size = LARGEST_STACK_TYPE; size >= TYPE_FLOOR && forest > 0; size--) {
        double height = stack_panel_height(lanes, size);
        if (height + GAP + fixed + (forest - fixed) * size <= room)
            return height;
    }
    double spare = room - GAP - fixed - (forest - fixed) * TYPE_FLOOR;
    bool is_worth_it = forest > 0 && spare >= stack_panel_height(LEAST_LANES, TYPE_FLOOR);
    return is_worth_it ? spare : stack_panel_height(lanes, TYPE_FLOOR);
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

static double side_width(const Brief *brief, Rect body)
{
    double most = SIDE_SHARE * body.width, least = 0, whole = 0;
    for (int i = 0; i < brief->choice->side_count; i++) {
        Needs needs = brief->choice->sides[i]->needs(brief->narration, most);
        least = fmax(least, needs.least.width <= most ? needs.least.width : 0);
        whole = fmax(whole, needs.whole.width);
    }
    double forest = forest_panel_whole(brief->narration, brief->lives, TYPE_FLOOR).width;
    double beside_forest = body.width - GUTTER - forest;
    return fmin(fmin(whole * 1.1, most), beside_forest >= least ? beside_forest : most);
}

static void place_beside(const Brief *brief, const StackPanel *stack, FloorPlan *plan, Rect body)
{
    double width = side_width(brief, body);
    double main_width = body.width - width - GUTTER;
    bool stack_is_long =
        stack && brief->choice->tree && stack_panel_width_wanted(stack) > main_width;
    stack_up_sides(brief, plan,
                   (Rect){rect_right(body) - width, body.y, width,
                          stack_is_long ? plan->forest.height : body.height});
    if (plan->slot_count == 0)
        return;
    plan->forest.width = main_width;
    plan->stack.width = stack_is_long ? body.width : main_width;
}

/* Returns the room below them. */
static Rect place_above(const Brief *brief, FloorPlan *plan, Rect body)
{
    double height = TOP_SHARE * body.height, used = 0;
    if (body.height - height - stack_panel_height(LEAST_LANES, TYPE_FLOOR) < LEAST_FOREST)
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

FloorPlan floor_plan(const Narration *narration, const Lives *lives, const StackPanel *stack,
                     const PanelChoice *choice, Rect body)
{
    Brief brief = {narration, lives, choice};
    FloorPlan plan = {0};
    bool is_wide = body.width > 1.4 * body.height;
    Rect main = is_wide ? body : place_above(&brief, &plan, body);
    plan.forest = main;
    if (stack) {
        double height = stack_height(&brief, stack, main.height);
        plan.stack = (Rect){main.x, rect_bottom(main) - height, main.width, height};
        plan.forest.height -= height + GAP;
    }
    if (is_wide && choice->side_count > 0)
        place_beside(&brief, stack, &plan, body);
    return plan;
}
