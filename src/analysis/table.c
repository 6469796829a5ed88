#include "analysis/table_parts.h"
#include "base/limits.h"

#include <stdlib.h>

Table *table_new(Method method, const Sets *sets, int row_count)
{
    Table *table = g_new(Table, 1);
    *table = (Table){
        .method = method,
        .sets = sets,
        .rows = g_new0(Row, (size_t)row_count),
        .row_count = row_count,
        .cells = g_array_new(FALSE, FALSE, sizeof(StoredCell)),
        .actions = g_array_new(FALSE, FALSE, sizeof(Action)),
    };
    return table;
}

void table_free(Table *table)
{
    if (!table)
        return;
    g_free(table->all_terminals);
    g_free(table->rows);
    g_array_unref(table->cells);
    g_array_unref(table->actions);
    g_free(table);
}

bool table_store(Table *table, CellPlace place, Cell cell, GError **error)
{
    if ((int)table->actions->len + cell.rival_count >= LIMIT_TABLE_ACTIONS)
        return fail(error, "the %s table is past the limit of %d %s", method_title(table->method),
                    LIMIT_TABLE_ACTIONS, table->automaton ? "competing actions" : "entries");

    Row *row = &table->rows[place.row];
    if (row->cell_count++ == 0)
        row->first_cell = (int)table->cells->len;
    if (cell.settlement == SETTLED_BY_DEFAULT)
        row->conflicts.cells++;
    else if (cell.settlement != SETTLED_NOTHING)
        row->conflicts.settled_cells++;

    StoredCell stored = {place.column, cell.settlement, (int)table->actions->len, cell.rival_count};
    g_array_append_val(table->cells, stored);
    g_array_append_val(table->actions, cell.action);
    g_array_append_vals(table->actions, cell.rivals, (guint)cell.rival_count);
    return true;
}

static const StoredCell *find_stored(const Table *table, int row, SymbolId column)
{
    const Row *record = &table->rows[row];
    if (record->cell_count == 0)
        return NULL;
    return bsearch(&column, &g_array_index(table->cells, StoredCell, record->first_cell),
                   (size_t)record->cell_count, sizeof(StoredCell), compare_leading_numbers);
}

Cell table_cell(const Table *table, int row, SymbolId column)
{
    const StoredCell *stored = find_stored(table, row, column);
    if (stored) {
        const Action *actions = &g_array_index(table->actions, Action, stored->first_action);
        return (Cell){actions[0], stored->settlement, actions + 1, stored->rival_count};
    }
    if (table->automaton)
        return (Cell){.action = table_undisputed_action(table, row, column)};
    return (Cell){.action = {ACTION_ERROR, 0}};
}

Action table_action(const Table *table, int row, SymbolId column)
{
    return table_cell(table, row, column).action;
}

void table_add_up(Table *table)
{
    Conflicts total = {0};
    for (int row = 0; row < table->row_count; row++) {
        total.shift_reduce += table->rows[row].conflicts.shift_reduce;
        total.reduce_reduce += table->rows[row].conflicts.reduce_reduce;
        total.cells += table->rows[row].conflicts.cells;
        total.settled_cells += table->rows[row].conflicts.settled_cells;
    }
    table->conflicts = total;
}

Conflicts table_conflicts(const Table *table)
{
    return table->conflicts;
}

GArray *table_conflict_places(const Table *table)
{
    GArray *places = g_array_new(FALSE, FALSE, sizeof(CellPlace));
    for (int row = 0; row < table->row_count; row++) {
        for (int i = 0; i < table->rows[row].cell_count; i++) {
            StoredCell stored =
                g_array_index(table->cells, StoredCell, table->rows[row].first_cell + i);
            CellPlace place = {row, stored.column};
            if (stored.settlement == SETTLED_BY_DEFAULT)
                g_array_append_val(places, place);
        }
    }
    return places;
}

static bool precedence_removed_shift(const Table *table, StateId state, SymbolId column)
{
    const StoredCell *stored = find_stored(table, state, column);
    return stored &&
           g_array_index(table->actions, Action, stored->first_action).kind != ACTION_SHIFT;
}

static bool *find_reachable_states(const Table *table)
{
    bool *reached = g_new0(bool, (size_t)table->row_count);
    g_autofree StateId *queue = g_new0(StateId, (size_t)table->row_count);
    reached[0] = true;
    for (int next = 0, length = 1; next < length; next++) {
        int count = 0;
        const Transition *transitions =
            automaton_transitions(table->automaton, queue[next], &count);
        for (int i = 0; i < count; i++) {
            StateId target = transitions[i].target;
            if (reached[target] ||
                precedence_removed_shift(table, queue[next], transitions[i].symbol))
                continue;
            reached[target] = true;
            queue[length++] = target;
        }
    }
    return reached;
}

void table_drop_unreachable_states(Table *table, Automaton *automaton)
{
    g_autofree bool *reached = find_reachable_states(table);
    g_autofree StateId *numbers = g_new0(StateId, (size_t)table->row_count);
    int kept = 0;
    for (StateId state = 0; state < table->row_count; state++) {
        numbers[state] = reached[state] ? kept : NO_STATE;
        if (reached[state])
            table->rows[kept++] = table->rows[state];
    }
    table->row_count = kept;
    for (guint i = 0; i < table->actions->len; i++) {
        Action *action = &g_array_index(table->actions, Action, i);
        if (action->kind == ACTION_SHIFT)
            action->target = numbers[action->target];
    }
    automaton_renumber(automaton, numbers);
}

const char *action_key(ActionKind kind)
{
    static const char *const KEYS[] = {
        [ACTION_ERROR] = "error",
        [ACTION_SHIFT] = "shift",
        [ACTION_REDUCE] = "reduce",
        [ACTION_ACCEPT] = "accept",
        [ACTION_GOTO] = "goto",
        [ACTION_PREDICT] = "predict",
        [ACTION_MATCH] = "match",
        [ACTION_POP] = "pop",
        [ACTION_SHIFT_ERROR] = "shift_error",
        [ACTION_DISCARD] = "discard",
        [ACTION_GIVE_UP] = "give_up",
        [ACTION_RETURN] = "return",
        [ACTION_BACKTRACK] = "backtrack",
        [ACTION_STOP] = "stop",
        [ACTION_DIE] = "die",
        [ACTION_PREFER] = "prefer",
    };
    return KEYS[kind];
}

static void append_action(GString *text, Action action)
{
    if (action.kind == ACTION_ERROR)
        return;
    if (text->len > 0)
        g_string_append_c(text, '/');
    if (action.kind == ACTION_ACCEPT) {
        g_string_append(text, "acc");
        return;
    }
    const char *letter = action.kind == ACTION_SHIFT    ? "s"
                         : action.kind == ACTION_REDUCE ? "r"
                                                        : "";
    g_string_append_printf(text, "%s%d", letter, action.target);
}

char *cell_text(Cell cell)
{
    GString *text = g_string_new(NULL);
    bool conflict = cell.settlement == SETTLED_BY_DEFAULT;
    if (conflict && cell.action.kind == ACTION_ERROR)
        g_string_append(text, "err");
    append_action(text, cell.action);
    for (int i = 0; conflict && i < cell.rival_count; i++)
        append_action(text, cell.rivals[i]);
    return g_string_free(text, FALSE);
}
