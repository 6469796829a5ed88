#include "story/compiler/run_route.h"

enum {
    LEAD_IN = 3,      /* steps before something new, such as the test that ends a loop */
    SHORTEST_GAP = 6, /* less is not worth a step that says so */
    CLOSING = 5,
    STEPS_SEARCHED = 2000000,
    STEPS_A_ROUND = 100, /* of `most_steps`, for each time that an instruction counts as new */
};

/* Returns how many steps that adds. */
static int64_t add_leg(GArray *legs, int64_t start, int64_t end)
{
    Leg *last = &g_array_index(legs, Leg, legs->len - 1);
    if (start - last->end >= SHORTEST_GAP) {
        g_array_append_vals(legs, &(Leg){start, end}, 1);
        return end - start + 1;
    }
    int64_t added = end - last->end;
    last->end = end;
    return added;
}

GArray *run_route_new(const Vm *finished, int most_steps)
{
    GArray *legs = g_array_new(FALSE, FALSE, sizeof(Leg));
    bool is_whole = finished->steps <= most_steps;
    g_array_append_vals(legs, &(Leg){0, is_whole ? finished->steps : 0}, 1);
    if (is_whole)
        return legs;

    g_autoptr(Vm) vm = vm_again(finished);
    g_autofree int *visits = g_new0(int, vm->code->instructions->len);
    int rounds = 1 + most_steps / STEPS_A_ROUND;
    int64_t closing = MAX(finished->steps - CLOSING, 0);
    for (int64_t shown = CLOSING; shown < most_steps && vm->steps < MIN(closing, STEPS_SEARCHED);) {
        if (visits[vm->counter]++ < rounds)
            shown += add_leg(legs, vm->steps - LEAD_IN, vm->steps + 1);
        vm_advance(vm, 1);
    }
    add_leg(legs, closing, finished->steps);
    return legs;
}
