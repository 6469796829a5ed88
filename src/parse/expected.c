/* What each syntax error expected: every terminal is tried in the place of the offending token. */
#include "parse/machine.h"
#include "parse/parse.h"

/* A terminal may unwind a deep stack before it is taken, and would do so again at each error. So
 * trials that last longer than this share their results. */
enum { SHORT_TRIAL = 32 };

typedef struct {
    Footing footing;
    SymbolId terminal;
} Situation;

typedef struct {
    const Trace *trace;
    Machine *machine;
    GHashTable *verdicts; /* Situation → whether the terminal is taken */
    GArray *passed;       /* of Situation, in the trial under way */
} Trials;

static guint situation_hash(gconstpointer key)
{
    const Situation *situation = key;
    return ((guint)situation->footing.entry * 31 + (guint)situation->footing.top) * 8191 +
           (guint)situation->terminal;
}

static gboolean situation_equal(gconstpointer a, gconstpointer b)
{
    return memcmp(a, b, sizeof(Situation)) == 0;
}

/* The stack when the offending token came up, or when recovery last changed it: the moves made on
 * the token's account are no guide to what another would have met. */
static EntryId stack_before_offence(const Trace *trace, StepId step)
{
    while (step > 0 && trace->steps[step - 1].lookahead == trace->steps[step].lookahead &&
           trace->steps[step - 1].action != ACTION_SHIFT_ERROR)
        step--;
    return trace_top_before(trace, step);
}

static bool recall(Trials *trials, SymbolId terminal, bool *is_taken)
{
    Situation situation = {machine_footing(trials->machine), terminal};
    if (situation.footing.entry == NO_ENTRY)
        return false;
    gpointer verdict = NULL;
    if (g_hash_table_lookup_extended(trials->verdicts, &situation, NULL, &verdict)) {
        *is_taken = verdict != NULL;
        return true;
    }
    g_array_append_val(trials->passed, situation);
    return false;
}

static bool try_terminal(Trials *trials, SymbolId terminal, bool *is_taken, GError **error)
{
    bool may_recur = trials->trace->error_count > 1;
    g_array_set_size(trials->passed, 0);
    for (int moves = 0; moves < SHORT_TRIAL || !may_recur || !recall(trials, terminal, is_taken);
         moves++) {
        if (!machine_within_limit(trials->machine, error))
            return false;
        ActionKind action = machine_move(trials->machine, terminal).action;
        *is_taken = action != ACTION_ERROR;
        if (action != ACTION_REDUCE && action != ACTION_PREDICT)
            break;
    }
    for (guint i = 0; i < trials->passed->len; i++)
        g_hash_table_insert(
            trials->verdicts,
            g_memdup2(&g_array_index(trials->passed, Situation, i), sizeof(Situation)),
            *is_taken ? trials : NULL);
    return true;
}

static bool find_expected(Trials *trials, ParseError *fault, GError **error)
{
    const Grammar *grammar = trials->trace->grammar;
    EntryId top = stack_before_offence(trials->trace, fault->step);
    g_autofree SymbolId *taken = g_new(SymbolId, (size_t)grammar->terminal_column_count);
    for (int i = 0; i < grammar->terminal_column_count; i++) {
        SymbolId terminal = grammar->columns[i];
        if (terminal == grammar->error_token)
            continue;
        machine_rewind(trials->machine, trials->trace, top);
        bool is_taken = false;
        if (!try_terminal(trials, terminal, &is_taken, error))
            return false;
        if (is_taken)
            taken[fault->expected_count++] = terminal;
    }
    fault->expected = g_memdup2(taken, sizeof(SymbolId) * (size_t)fault->expected_count);
    return true;
}

bool parse_find_expected(const Analysis *analysis, Trace *trace, GError **error)
{
    g_autoptr(Machine) machine = machine_new(analysis);
    g_autoptr(GHashTable) verdicts =
        g_hash_table_new_full(situation_hash, situation_equal, g_free, NULL);
    g_autoptr(GArray) passed = g_array_new(FALSE, FALSE, sizeof(Situation));
    Trials trials = {trace, machine, verdicts, passed};
    for (int i = 0; i < trace_syntax_error_count(trace); i++) {
        if (trace->steps[trace->errors[i].step].remark != REMARK_RAISED &&
            !find_expected(&trials, &trace->errors[i], error))
            return false;
    }
    return true;
}
