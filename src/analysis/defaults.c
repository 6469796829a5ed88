#include "analysis/defaults.h"

#include "analysis/automaton_parts.h"

/* A count of the actions in one row. */
typedef struct {
    int *cells_of; /* for each of the state's reductions */
    int reducing;
    int shifting;
    int disputed;
    int forbidden; /* by %nonassoc */
} Census;

static void take_census(const Analysis *analysis, StateId state, Census *census)
{
    const Grammar *grammar = analysis->grammar;
    int count = 0;
    const Reduction *reductions = automaton_reductions(analysis->automaton, state, &count);
    for (int i = 0; i < grammar->terminal_column_count; i++) {
        Cell cell = table_cell(analysis->table, state, grammar->columns[i]);
        census->disputed += cell.settlement != SETTLED_NOTHING;
        if (cell.action.kind == ACTION_REDUCE) {
            census->cells_of[automaton_find_reduction(analysis->automaton, state,
                                                      cell.action.target) -
                             reductions]++;
            census->reducing++;
        } else if (cell.action.kind != ACTION_ERROR) {
            census->shifting++;
        } else {
            census->forbidden += cell.settlement != SETTLED_NOTHING;
        }
    }
}

static DefaultReductions policy_of(const Analysis *analysis)
{
    if (analysis->grammar->default_reductions != DEFAULTS_BY_METHOD)
        return analysis->grammar->default_reductions;
    return analysis->method == METHOD_LR1 ? DEFAULTS_NOWHERE : DEFAULTS_MOST;
}

/* A state that can shift `error` keeps its empty cells, so that recovery starts there. */
static bool may_have_default(const Analysis *analysis, StateId state, bool is_consistent)
{
    SymbolId error = analysis->grammar->error_token;
    if (error != NO_SYMBOL && table_action(analysis->table, state, error).kind == ACTION_SHIFT)
        return false;
    return policy_of(analysis) == DEFAULTS_MOST ||
           (policy_of(analysis) == DEFAULTS_CONSISTENT && is_consistent);
}

StateDefault state_default(const Analysis *analysis, StateId state)
{
    int count = 0;
    const Reduction *reductions = automaton_reductions(analysis->automaton, state, &count);
    g_autofree int *cells_of = g_new0(int, (size_t)count + 1);
    Census census = {.cells_of = cells_of};
    take_census(analysis, state, &census);

    /* The reduction with the most cells, and of those the earliest. */
    int commonest = 0;
    for (int i = 1; i < count; i++) {
        if (cells_of[i] > cells_of[commonest])
            commonest = i;
    }
    bool is_consistent = count == 1 && census.shifting + census.disputed == 0;
    if ((cells_of[commonest] == 0 && !is_consistent) ||
        !may_have_default(analysis, state, is_consistent))
        return (StateDefault){NO_RULE, census.shifting + census.reducing > 0};
    return (StateDefault){reductions[commonest].rule,
                          census.shifting + census.forbidden + census.reducing >
                              cells_of[commonest]};
}
