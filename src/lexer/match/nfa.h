/* A regular expression as Thompson's automaton, built as the expression is read from left to right.
 */
#pragma once

#include <glib.h>
#include <stdbool.h>

enum { UNBOUNDED = -1 };

/* Read after the last character of a text in UTF-8. */
enum { END_OF_TEXT = 0x110000 };

/* A state with a set goes on to the next one over a character of that set. Any other moves without
 * reading: by `jump` states, and if it forks also to the next one. A fork prefers the earlier of
 * the two, unless it is lazy. */
typedef struct {
    void *set;
    int jump;
    bool forks;
    bool is_lazy;
} NfaState;

/* How the sets of one automaton are asked and freed. */
typedef struct {
    bool (*holds)(void *set, gunichar character);
    char (*sole_byte)(const void *set); /* in small letters, if it surely holds no other; or 0 */
    GDestroyNotify free;
    bool is_utf8; /* else the characters are bytes */
} Alphabet;

/* Reference counted. A match runs from the first state to just past the last. */
typedef struct {
    const Alphabet *alphabet;
    GArray *states; /* of NfaState */
    GPtrArray *sets;
    GArray *groups; /* those that are open */
    int item;       /* where the last thing starts that can be repeated, or -1 */
    gint64 written; /* states, with those that were dropped or did not fit */
    gint64 most;
    bool has_lazy_repeat;
} Nfa;

/* One that passes `most` states stops growing, and is of no use. */
Nfa *nfa_new(const Alphabet *alphabet, gint64 most);
Nfa *nfa_ref(Nfa *nfa);
void nfa_unref(Nfa *nfa);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Nfa, nfa_unref)

static inline bool nfa_fits(const Nfa *nfa)
{
    return nfa->written <= nfa->most;
}

static inline int nfa_size(const Nfa *nfa)
{
    return (int)nfa->states->len;
}

static inline NfaState *nfa_state(const Nfa *nfa, int state)
{
    return &g_array_index(nfa->states, NfaState, state);
}

/* Takes the set. */
void nfa_add_set(Nfa *nfa, void *set);

/* "(", "|" and ")". Alternatives must be inside a group. */
void nfa_open(Nfa *nfa);
void nfa_add_alternative(Nfa *nfa);
void nfa_close(Nfa *nfa);

/* Repeats the last set or group. Returns false if there is none. */
bool nfa_repeat(Nfa *nfa, int least, int most, bool is_lazy);
