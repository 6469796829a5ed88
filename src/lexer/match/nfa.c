/* Jumps are relative, so that a repeated part can be copied. Each item and each alternative starts
 * with an idle state, which an operator that comes later turns into a way round it. */
#include "lexer/match/nfa.h"

enum { NO_STATE = -1 };

typedef struct {
    int start;
    int alternative; /* where the current one starts */
    int exit;        /* the jump that ends the one before, or NO_STATE */
} Group;

Nfa *nfa_new(const Alphabet *alphabet, gint64 most)
{
    Nfa *nfa = g_rc_box_new(Nfa);
    *nfa = (Nfa){.alphabet = alphabet,
                 .states = g_array_new(FALSE, FALSE, sizeof(NfaState)),
                 .sets = g_ptr_array_new_with_free_func(alphabet->free),
                 .groups = g_array_new(FALSE, FALSE, sizeof(Group)),
                 .item = NO_STATE,
                 .most = most};
    return nfa;
}

Nfa *nfa_ref(Nfa *nfa)
{
    return g_rc_box_acquire(nfa);
}

static void nfa_clear(gpointer data)
{
    Nfa *nfa = data;
    g_array_unref(nfa->states);
    g_ptr_array_unref(nfa->sets);
    g_array_unref(nfa->groups);
}

void nfa_unref(Nfa *nfa)
{
    g_rc_box_release_full(nfa, nfa_clear);
}

static int add_state(Nfa *nfa, NfaState state)
{
    nfa->written++;
    g_array_append_val(nfa->states, state);
    return nfa_size(nfa) - 1;
}

static int add_fork(Nfa *nfa, int jump, bool is_lazy)
{
    return add_state(nfa, (NfaState){.jump = jump, .forks = true, .is_lazy = is_lazy});
}

static int add_idle(Nfa *nfa)
{
    return add_fork(nfa, 1, false);
}

/* Points a jump at the state that will be added next. */
static void land(const Nfa *nfa, int state)
{
    if (state != NO_STATE)
        nfa_state(nfa, state)->jump = nfa_size(nfa) - state;
}

void nfa_add_set(Nfa *nfa, void *set)
{
    g_ptr_array_add(nfa->sets, set);
    nfa->item = add_idle(nfa);
    add_state(nfa, (NfaState){.set = set});
}

void nfa_open(Nfa *nfa)
{
    Group group = {.start = add_idle(nfa), .exit = NO_STATE};
    group.alternative = add_idle(nfa);
    g_array_append_val(nfa->groups, group);
    nfa->item = NO_STATE;
}

static Group *innermost(const Nfa *nfa)
{
    return &g_array_index(nfa->groups, Group, nfa->groups->len - 1);
}

/* Each exit jumps to the next, and the last out of the group. */
void nfa_add_alternative(Nfa *nfa)
{
    Group *group = innermost(nfa);
    land(nfa, group->exit);
    group->exit = add_state(nfa, (NfaState){0});
    land(nfa, group->alternative);
    group->alternative = add_idle(nfa);
    nfa->item = NO_STATE;
}

void nfa_close(Nfa *nfa)
{
    land(nfa, innermost(nfa)->exit);
    nfa->item = innermost(nfa)->start;
    g_array_set_size(nfa->groups, nfa->groups->len - 1);
}

/* x{2,4} is x x (x x?)?, and x{2,} is x x+. */
static void write_copies(Nfa *nfa, int least, int most, bool is_lazy)
{
    int length = nfa_size(nfa) - nfa->item;
    int copies = MAX(least, most);
    nfa->written += (gint64)length * copies;
    if (!nfa_fits(nfa))
        return;
    g_autofree NfaState *item = g_memdup2(nfa_state(nfa, nfa->item), (gsize)length * sizeof *item);
    g_array_set_size(nfa->states, (guint)nfa->item);
    add_idle(nfa);
    for (int copy = 0; copy < copies; copy++) {
        if (copy >= least)
            add_fork(nfa, (copies - copy) * (length + 1), is_lazy);
        g_array_append_vals(nfa->states, item, (guint)length);
    }
    if (most == UNBOUNDED)
        add_fork(nfa, -length, is_lazy);
}

bool nfa_repeat(Nfa *nfa, int least, int most, bool is_lazy)
{
    if (nfa->item == NO_STATE)
        return false;
    nfa->has_lazy_repeat |= is_lazy;
    if (least > 1 || (most != 1 && most != UNBOUNDED)) {
        write_copies(nfa, least, most, is_lazy);
        return true;
    }
    if (most == UNBOUNDED)
        add_fork(nfa, nfa->item - nfa_size(nfa), is_lazy);
    if (least == 0) {
        land(nfa, nfa->item);
        nfa_state(nfa, nfa->item)->is_lazy = is_lazy;
    }
    return true;
}
