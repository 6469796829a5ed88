#include "trace/comparison.h"

bool step_ends_token(const Trace *trace, StepId step)
{
    const Step *taken = &trace->steps[step];
    if (taken->action == ACTION_SHIFT || taken->action == ACTION_MATCH ||
        taken->action == ACTION_DISCARD)
        return taken->lookahead < trace->tokens->count;
    return step == trace->step_count - 1;
}

/* Orders steps by their token's place in the text, since two grammars may cut it differently, and
 * at one token puts the step that ends it last. */
static uint64_t turn_of(const Trace *trace, StepId step)
{
    if (step == trace->step_count)
        return UINT64_MAX;
    TokenId token = trace->steps[step].lookahead;
    uint64_t place =
        token < trace->tokens->count ? trace->tokens->items[token].span.offset : UINT32_MAX;
    return 2 * place + step_ends_token(trace, step);
}

/* A parser that fails does not wait at its token, since how soon it notices is worth seeing. */
static bool is_due(const Trace *trace, StepId step, uint64_t other_turn)
{
    bool fails = step == trace->step_count - 1 && trace->steps[step].action != ACTION_ACCEPT;
    return turn_of(trace, step) - fails <= other_turn;
}

static GArray *plan_rounds(const Trace *const traces[2])
{
    GArray *rounds = g_array_new(FALSE, FALSE, sizeof(Round));
    Round round = {0};
    while (true) {
        g_array_append_val(rounds, round);
        uint64_t left = turn_of(traces[0], round.taken[0]);
        uint64_t right = turn_of(traces[1], round.taken[1]);
        if (MIN(left, right) == UINT64_MAX)
            return rounds;
        round.taken[0] += is_due(traces[0], round.taken[0], right);
        round.taken[1] += is_due(traces[1], round.taken[1], left);
    }
}

static Contender measure(const Analysis *analysis, const Trace *trace)
{
    Conflicts conflicts = table_conflicts(analysis->table);
    Contender side = {analysis, trace, .states = -1, .conflicts = conflicts.cells};
    if (analysis->automaton) {
        side.states = analysis_row_count(analysis);
        side.conflicts = conflicts.shift_reduce + conflicts.reduce_reduce;
    }
    for (EntryId entry = 0; entry < trace->entry_count; entry++)
        side.stack_depth = MAX(side.stack_depth, trace->entries[entry].depth);
    return side;
}

static void name_side(Contender *side, const Trace *other)
{
    const char *method = method_title(side->trace->method);
    const char *path = side->trace->grammar->source->name;
    const char *other_path = other->grammar->source->name;
    if (g_str_equal(path, other_path)) {
        side->name = g_strdup(method);
        side->title = g_strdup(method);
        return;
    }
    g_autofree char *file = g_filename_display_basename(path);
    g_autofree char *other_file = g_filename_display_basename(other_path);
    side->name = g_str_equal(file, other_file) ? g_filename_display_name(path) : g_strdup(file);
    side->title = g_strdup_printf("%s, %s", side->name, method);
}

Comparison *comparison_new(const Analysis *const analyses[2], const Trace *const traces[2])
{
    Comparison *comparison = g_new(Comparison, 1);
    for (int i = 0; i < 2; i++) {
        comparison->sides[i] = measure(analyses[i], traces[i]);
        name_side(&comparison->sides[i], traces[!i]);
    }
    comparison->rounds = plan_rounds(traces);
    return comparison;
}

void comparison_free(Comparison *comparison)
{
    if (!comparison)
        return;
    for (int i = 0; i < 2; i++) {
        g_free(comparison->sides[i].name);
        g_free(comparison->sides[i].title);
    }
    g_array_unref(comparison->rounds);
    g_free(comparison);
}

StepId comparison_step(const Comparison *comparison, int round, int side)
{
    const Round *now = &g_array_index(comparison->rounds, Round, round);
    return now->taken[side] > now[-1].taken[side] ? now[-1].taken[side] : NO_STEP;
}
