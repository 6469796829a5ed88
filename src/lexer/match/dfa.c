#include "lexer/match/dfa.h"

#include "base/order.h"

enum {
    UNKNOWN, /* a move that is not worked out yet */
    DEAD,
    START,
    MOST_STATES = 1 << 15,     /* then all are forgotten, and made again as they are needed */
    MOST_WIDE_MOVES = 1 << 18, /* likewise */
    LONGEST_PREFIX = 8,

    STATE_COST = 256,
    VISIT_COST = 16,
    WIDE_MOVE_COST = 8,
};

/* A way through the NFA: twice the state that it has come to, and 1 if it has met a lazy repeat. */
typedef int Thread;
enum { LAZY = 1, NEXT_STATE = 2 };

typedef struct {
    uint16_t moves[256];
    bool accepts;
    GBytes *members; /* of Thread: those that read next, or have ended */
} State;

struct Dfa {
    Nfa *nfa;
    int first, end;
    unsigned narrow; /* the characters below this are single bytes */
    State *states;
    int count, capacity; /* small at first, since a lexer may have thousands of these */
    GHashTable *by_members;
    GHashTable *wide_moves; /* by state and character */
    bool *is_reached;       /* for each thread from `first` to `end`; all false between uses */
    int64_t work;           /* of construction, not yet paid for */
};

static GArray *threads_new(void)
{
    return g_array_new(FALSE, FALSE, sizeof(Thread));
}

static void add_thread(GArray *threads, Thread thread)
{
    g_array_append_val(threads, thread);
}

/* NULL at the end. */
static const NfaState *state_of(const Dfa *dfa, Thread thread)
{
    return thread / NEXT_STATE == dfa->end ? NULL : nfa_state(dfa->nfa, thread / NEXT_STATE);
}

static bool *mark_of(const Dfa *dfa, Thread thread)
{
    return &dfa->is_reached[thread - dfa->first * NEXT_STATE];
}

static void push_successors(GArray *stack, Thread thread, const NfaState *state)
{
    thread |= state->is_lazy ? LAZY : 0;
    bool prefers_jump = (state->jump < 0) != state->is_lazy;
    if (state->forks && prefers_jump)
        add_thread(stack, thread + NEXT_STATE);
    add_thread(stack, thread + state->jump * NEXT_STATE);
    if (state->forks && !prefers_jump)
        add_thread(stack, thread + NEXT_STATE);
}

/* Follows the moves that read nothing, from a stack that has the preferred thread on top, and takes
 * it. As in ANTLR, a thread that ends stops the lazy ones that are less preferred. */
static GBytes *closure(Dfa *dfa, GArray *taken)
{
    g_autoptr(GArray) stack = taken;
    g_autoptr(GArray) reached = threads_new();
    g_autoptr(GArray) members = threads_new();
    for (bool has_ended = false; stack->len > 0;) {
        Thread thread = g_array_index(stack, Thread, --stack->len);
        if (*mark_of(dfa, thread) || (has_ended && (thread & LAZY)))
            continue;
        *mark_of(dfa, thread) = true;
        add_thread(reached, thread);
        const NfaState *state = state_of(dfa, thread);
        has_ended |= !state;
        if (!state || state->set)
            add_thread(members, thread);
        else
            push_successors(stack, thread, state);
    }
    for (guint i = 0; i < reached->len; i++)
        *mark_of(dfa, g_array_index(reached, Thread, i)) = false;
    dfa->work += (int64_t)VISIT_COST * reached->len;
    /* Where order does not matter, one order makes fewer states. */
    if (!dfa->nfa->has_lazy_repeat)
        g_array_sort(members, compare_ints);
    return g_bytes_new(members->data, members->len * sizeof(Thread));
}

static const Thread *members_in(GBytes *members, gsize *count)
{
    *count = g_bytes_get_size(members) / sizeof(Thread);
    return g_bytes_get_data(members, NULL);
}

/* Takes the members. */
static int state_for(Dfa *dfa, GBytes *taken)
{
    g_autoptr(GBytes) members = taken;
    gsize count = 0;
    const Thread *threads = members_in(members, &count);
    int known = count ? GPOINTER_TO_INT(g_hash_table_lookup(dfa->by_members, members)) : DEAD;
    if (known)
        return known;
    if (dfa->count == dfa->capacity)
        dfa->states = g_renew(State, dfa->states, (gsize)(dfa->capacity *= 2));
    dfa->states[dfa->count] = (State){.members = members};
    for (gsize i = 0; i < count; i++)
        dfa->states[dfa->count].accepts |= !state_of(dfa, threads[i]);
    g_hash_table_insert(dfa->by_members, g_bytes_ref(members), GINT_TO_POINTER(dfa->count));
    dfa->work += STATE_COST;
    return dfa->count++;
}

/* Leaves only the start. */
static void forget(Dfa *dfa)
{
    g_hash_table_remove_all(dfa->by_members);
    g_hash_table_remove_all(dfa->wide_moves);
    dfa->count = START;
    GArray *stack = threads_new();
    add_thread(stack, dfa->first * NEXT_STATE);
    state_for(dfa, closure(dfa, stack));
}

Dfa *dfa_new(Nfa *nfa, int first, int end)
{
    Dfa *dfa = g_new(Dfa, 1);
    *dfa = (Dfa){
        .nfa = nfa_ref(nfa),
        .first = first,
        .end = end,
        .narrow = nfa->alphabet->is_utf8 ? 0x80 : 0x100,
        .states = g_new(State, START + 2),
        .capacity = START + 2,
        .by_members =
            g_hash_table_new_full(g_bytes_hash, g_bytes_equal, (GDestroyNotify)g_bytes_unref, NULL),
        .wide_moves = g_hash_table_new_full(g_int64_hash, g_int64_equal, g_free, NULL),
        .is_reached = g_new0(bool, (gsize)(end - first + 1) * NEXT_STATE),
    };
    forget(dfa);
    return dfa;
}

void dfa_free(Dfa *dfa)
{
    if (!dfa)
        return;
    nfa_unref(dfa->nfa);
    g_free(dfa->states);
    g_hash_table_unref(dfa->by_members);
    g_hash_table_unref(dfa->wide_moves);
    g_free(dfa->is_reached);
    g_free(dfa);
}

static bool reads(const Dfa *dfa, Thread member, gunichar character)
{
    const NfaState *state = state_of(dfa, member);
    return state && dfa->nfa->alphabet->holds(state->set, character);
}

bool dfa_can_start_with(const Dfa *dfa, gunichar character)
{
    gsize count = 0;
    const Thread *members = members_in(dfa->states[START].members, &count);
    for (gsize i = 0; i < count; i++) {
        if (reads(dfa, members[i], character))
            return true;
    }
    return false;
}

/* The one byte that all the members read, or 0. */
static char sole_byte(const Dfa *dfa, const Thread *members, gsize count)
{
    char sole = 0;
    for (gsize i = 0; i < count; i++) {
        const NfaState *state = state_of(dfa, members[i]);
        if (!state)
            return 0;
        char byte = dfa->nfa->alphabet->sole_byte(state->set);
        if (i > 0 && byte != sole)
            return 0;
        sole = byte;
    }
    return sole;
}

char *dfa_prefix(Dfa *dfa)
{
    char *prefix = g_new0(char, LONGEST_PREFIX + 1);
    g_autoptr(GBytes) current = g_bytes_ref(dfa->states[START].members);
    for (int length = 0; length < LONGEST_PREFIX; length++) {
        gsize count = 0;
        const Thread *members = members_in(current, &count);
        prefix[length] = sole_byte(dfa, members, count);
        if (!prefix[length])
            break;
        GArray *stack = threads_new();
        for (gsize i = count; i-- > 0;)
            add_thread(stack, members[i] + NEXT_STATE);
        g_bytes_unref(current);
        current = closure(dfa, stack);
    }
    return prefix;
}

static GBytes *members_after(Dfa *dfa, int state, gunichar character)
{
    gsize count = 0;
    const Thread *members = members_in(dfa->states[state].members, &count);
    GArray *stack = threads_new();
    for (gsize i = count; i-- > 0;) {
        if (reads(dfa, members[i], character))
            add_thread(stack, members[i] + NEXT_STATE);
    }
    dfa->work += VISIT_COST * (int64_t)count;
    return closure(dfa, stack);
}

/* Any move that is not in the state's own table. */
static int find_move(Dfa *dfa, int state, gunichar character)
{
    gint64 key = (gint64)state << 21 | character;
    int next = GPOINTER_TO_INT(g_hash_table_lookup(dfa->wide_moves, &key));
    if (next != UNKNOWN)
        return next;
    GBytes *members = members_after(dfa, state, character);
    if (dfa->count == MOST_STATES || g_hash_table_size(dfa->wide_moves) == MOST_WIDE_MOVES) {
        forget(dfa);
        return state_for(dfa, members);
    }
    next = state_for(dfa, members);
    if (character < dfa->narrow)
        dfa->states[state].moves[character] = (uint16_t)next;
    else
        g_hash_table_insert(dfa->wide_moves, g_memdup2(&key, sizeof key), GINT_TO_POINTER(next));
    return next;
}

static bool accepts_end(Dfa *dfa, int state)
{
    int next = dfa->nfa->alphabet->is_utf8 ? find_move(dfa, state, END_OF_TEXT) : DEAD;
    return next != DEAD && dfa->states[next].accepts;
}

int64_t dfa_match(Dfa *dfa, const char *text, uint32_t length, int64_t *allowance)
{
    int64_t matched = dfa->states[START].accepts ? 0 : NO_MATCH;
    int64_t wide_work = 0;
    uint32_t read = 0;
    int state = START;
    while (read < length) {
        unsigned char byte = (unsigned char)text[read++];
        int next = dfa->states[state].moves[byte];
        if (G_UNLIKELY(next == UNKNOWN)) {
            bool is_wide = byte >= dfa->narrow;
            next = find_move(dfa, state, is_wide ? g_utf8_get_char(text + read - 1) : byte);
            read += is_wide ? (uint32_t)g_utf8_skip[byte] - 1 : 0;
            wide_work += is_wide ? WIDE_MOVE_COST : 0;
            *allowance -= dfa->work;
            dfa->work = 0;
            if (*allowance < 0)
                return RUNAWAY;
        }
        state = next;
        if (state == DEAD)
            break;
        if (dfa->states[state].accepts) {
            matched = read;
            wide_work = 0;
        }
    }
    if (state != DEAD && accepts_end(dfa, state))
        matched = read;
    return pay_for_match(allowance, read + wide_work, matched + FREE_LOOKAHEAD, matched);
}
