#include "story/construction/automaton_script.h"

#include "story/construction/automaton_figure.h"
#include "story/construction/lesson.h"

/* How many steps of a kind are told at leisure. Closures and known states then come in runs. */
static const int AT_LEISURE[GROW_CLOSING + 1] = {
    [GROW_OPENING] = 1, [GROW_CLOSURE] = 6, [GROW_FIRST] = 3,     [GROW_HANDOVER] = 3,
    [GROW_NEW] = 8,     [GROW_KNOWN] = 4,   [GROW_ALL_KNOWN] = 2, [GROW_CORES] = 1,
    [GROW_MERGE] = 4,   [GROW_ALONE] = 1,   [GROW_CLOSING] = 1,
};

typedef struct {
    AutomatonScript *script;
    GHashTable *numbers; /* from the order of finding, plus one, to a StateHistory */
    int told[GROW_CLOSING + 1];
} Writer;

static void event_clear(gpointer event)
{
    g_free((BitWord *)((BuildEvent *)event)->added);
}

static void record(void *data, const BuildEvent *event)
{
    const Writer *writer = data;
    AutomatonScript *script = writer->script;
    StateHistory *state = g_hash_table_lookup(writer->numbers, GINT_TO_POINTER(event->state + 1));
    if (!state)
        return; /* precedence cut it off, and Bison's numbering dropped it */
    BuildEvent kept = *event;
    int words = bitset_words(script->analysis->grammar->terminal_count);
    kept.added = g_memdup2(event->added, (size_t)words * sizeof(BitWord));
    if (state->end_event == 0)
        state->first_event = (int)script->events->len;
    g_array_append_val(script->events, kept);
    state->end_event = (int)script->events->len;
}

static bool watch_builder(Writer *writer, GError **error)
{
    const Analysis *analysis = writer->script->analysis;
    g_autoptr(GHashTable) numbers = g_hash_table_new(NULL, NULL);
    for (StateId state = 0; state < writer->script->state_count; state++)
        g_hash_table_insert(numbers,
                            GINT_TO_POINTER(automaton_found_as(analysis->automaton, state) + 1),
                            &writer->script->states[state]);
    writer->numbers = numbers;
    Observer observer = {.automaton_grows = record, .data = writer};
    g_autoptr(Analysis) again =
        analysis_new_observed(analysis->grammar, analysis->method, &observer, error);
    writer->numbers = NULL;
    return again != NULL;
}

static int add_step(Writer *writer, GrowStep step)
{
    step.quick = is_repetition(&writer->told[step.kind], AT_LEISURE[step.kind]);
    g_array_append_val(writer->script->steps, step);
    return (int)writer->script->steps->len - 1;
}

/* A state's kernel without its lookaheads, as a key. */
static char *core_of(const Automaton *automaton, StateId state)
{
    g_autoptr(ItemSet) items = automaton_items(automaton, state);
    GString *core = g_string_new(NULL);
    for (int i = 0; i < items->kernel_count; i++)
        g_string_append_printf(core, "%d.%d ", items->items[i].rule, items->items[i].dot);
    return g_string_free(core, FALSE);
}

StateId automaton_script_target(const AutomatonScript *script, StateId state, int event)
{
    const BuildEvent *found = automaton_script_event(script, event);
    return found->kind == BUILD_TRANSITION
               ? automaton_goto(script->analysis->automaton, state, found->symbol)
               : NO_STATE;
}

const char *automaton_script_label(const AutomatonScript *script, int step)
{
    int event = automaton_script_step(script, step)->first;
    return grammar_label(script->analysis->grammar, automaton_script_event(script, event)->symbol);
}

static GrowKind kind_of(const AutomatonScript *script, StateId state, int event)
{
    static const GrowKind KINDS[] = {[BUILD_CLOSURE] = GROW_CLOSURE,
                                     [BUILD_FIRST] = GROW_FIRST,
                                     [BUILD_HANDOVER] = GROW_HANDOVER,
                                     [BUILD_TRANSITION] = GROW_NEW};
    StateId target = automaton_script_target(script, state, event);
    return target != NO_STATE && script->states[target].found > 0
               ? GROW_KNOWN
               : KINDS[automaton_script_event(script, event)->kind];
}

/* Tells the events of a state, and puts the states that they find on the queue. */
static void tell_state(Writer *writer, StateId state, GArray *queue)
{
    AutomatonScript *script = writer->script;
    StateHistory *history = &script->states[state];
    bool in_runs[GROW_CLOSING] = {
        [GROW_CLOSURE] = writer->told[GROW_CLOSURE] >= AT_LEISURE[GROW_CLOSURE] / 2,
        [GROW_KNOWN] = writer->told[GROW_KNOWN] >= AT_LEISURE[GROW_KNOWN] &&
                       automaton_transition_count(script->analysis->automaton) > MOST_ARROWS,
    };
    history->taken = (int)script->steps->len;
    for (int first = history->first_event, end = first + 1; first < history->end_event;
         first = end++) {
        GrowKind kind = kind_of(script, state, first);
        while (in_runs[kind] && end < history->end_event && kind_of(script, state, end) == kind)
            end++;
        StateId target = automaton_script_target(script, state, first);
        if (kind == GROW_NEW && target == NO_STATE)
            continue;
        if (kind == GROW_KNOWN && end - first > 1) {
            kind = GROW_ALL_KNOWN;
            target = NO_STATE;
        }
        int step = add_step(writer, (GrowStep){kind, state, first, end, target, false});
        if (kind == GROW_NEW) {
            script->states[target].found = step;
            g_array_append_val(queue, target);
        }
    }
}

/* Returns a table from each core to the history of the first state with it. */
static GHashTable *tell_states(Writer *writer)
{
    AutomatonScript *script = writer->script;
    GHashTable *cores = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    g_autoptr(GArray) queue = g_array_new(FALSE, TRUE, sizeof(StateId));
    g_array_set_size(queue, 1);
    for (guint next = 0; next < queue->len; next++) {
        StateId state = g_array_index(queue, StateId, next);
        g_autofree char *core = core_of(script->analysis->automaton, state);
        const StateHistory *first = g_hash_table_lookup(cores, core);
        script->states[state].twin = first ? first->twin : state;
        if (!first)
            g_hash_table_insert(cores, g_steal_pointer(&core), &script->states[state]);
        tell_state(writer, state, queue);
    }
    return cores;
}

static void tell_merges(Writer *writer, GHashTable *cores)
{
    AutomatonScript *script = writer->script;
    const Automaton *canonical = script->canonical->automaton;
    for (StateId member = 0; member < automaton_state_count(canonical); member++) {
        g_autofree char *core = core_of(canonical, member);
        StateHistory *history = g_hash_table_lookup(cores, core);
        if (history)
            g_array_append_val(history->members, member);
    }
    add_step(writer, (GrowStep){GROW_CORES, NO_STATE, .target = NO_STATE});
    for (StateId state = 0; state < script->state_count; state++) {
        StateHistory *history = &script->states[state];
        if (history->members->len > 0)
            history->merged =
                add_step(writer, (GrowStep){history->members->len > 1 ? GROW_MERGE : GROW_ALONE,
                                            state, .target = NO_STATE});
    }
}

bool automaton_script_init(AutomatonScript *script, const Analysis *analysis, GError **error)
{
    *script = (AutomatonScript){analysis, .events = g_array_new(FALSE, FALSE, sizeof(BuildEvent)),
                                .steps = g_array_new(FALSE, FALSE, sizeof(GrowStep))};
    g_array_set_clear_func(script->events, event_clear);
    if (!automaton_fits_a_picture(analysis->automaton, error))
        return false;
    script->state_count = automaton_state_count(analysis->automaton);
    script->states = g_new0(StateHistory, (size_t)script->state_count);
    for (StateId state = 0; state < script->state_count; state++)
        script->states[state].members = g_array_new(FALSE, FALSE, sizeof(StateId));
    Writer writer = {.script = script};
    if (!watch_builder(&writer, error))
        return false;

    add_step(&writer, (GrowStep){GROW_OPENING, 0, .target = NO_STATE});
    g_autoptr(GHashTable) cores = tell_states(&writer);
    if (analysis->method == METHOD_LALR1) {
        script->canonical = analysis_new(analysis->grammar, METHOD_LR1, NULL, error);
        if (!script->canonical) {
            g_prefix_error(error, "the story of LALR(1) shows how LR(1) states merge (with -a slr1 "
                                  "it shows the same states without that), and ");
            return false;
        }
        tell_merges(&writer, cores);
    }
    add_step(&writer, (GrowStep){GROW_CLOSING, NO_STATE, .target = NO_STATE});
    return true;
}

void automaton_script_finish(AutomatonScript *script)
{
    for (StateId state = 0; state < script->state_count; state++)
        g_array_unref(script->states[state].members);
    g_free(script->states);
    g_array_unref(script->events);
    g_array_unref(script->steps);
    analysis_free(script->canonical);
}
