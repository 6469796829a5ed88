#include "story/construction/table_script.h"

#include "story/construction/lesson.h"
#include "story/construction/table_figure.h"

/* How many steps of a kind are told at leisure; up to then each transition has its own. */
static const int AT_LEISURE[FILL_CLOSING] = {
    [FILL_SHIFT] = 4, [FILL_ACCEPT] = 1, [FILL_GOTO] = 3,       [FILL_REDUCE] = 6,
    [FILL_FIRST] = 6, [FILL_FOLLOW] = 4, [FILL_PRECEDENCE] = 6, [FILL_CONFLICT] = 4,
};

static FillKind kind_of(Claim claim)
{
    static const FillKind KINDS[] = {
        [ACTION_SHIFT] = FILL_SHIFT, [ACTION_REDUCE] = FILL_REDUCE, [ACTION_ACCEPT] = FILL_ACCEPT,
        [ACTION_GOTO] = FILL_GOTO,   [ACTION_PREDICT] = FILL_FIRST,
    };
    return claim.by_follow ? FILL_FOLLOW : KINDS[claim.action.kind];
}

static bool names_a_rule(Claim claim)
{
    return kind_of(claim) >= FILL_REDUCE;
}

/* Transitions come first, then each rule in turn. Claims of one rank can share a step. */
static int rank_of(Claim claim)
{
    return (int)kind_of(claim) + (names_a_rule(claim) ? claim.action.target * FILL_CLOSING : 0);
}

static int compare_ranks(gconstpointer a, gconstpointer b, gpointer script)
{
    return rank_of(table_script_entry(script, *(const int *)a)->claim) -
           rank_of(table_script_entry(script, *(const int *)b)->claim);
}

static int add_step(TableScript *script, FillStep step, int *told)
{
    step.quick = is_repetition(&told[step.kind], AT_LEISURE[step.kind]);
    g_array_append_val(script->steps, step);
    return (int)script->steps->len - 1;
}

static void write_row(TableScript *script, int row, int *told)
{
    g_autoptr(GArray) order = g_array_new(FALSE, FALSE, sizeof(int));
    for (int i = script->row_starts[row]; i < script->row_starts[row + 1]; i++)
        g_array_append_val(order, i);
    g_array_sort_with_data(order, compare_ranks, script);
    int rank = -1;
    for (guint i = 0; i < order->len; i++) {
        int index = g_array_index(order, int, i);
        Entry *entry = table_script_entry(script, index);
        FillKind kind = kind_of(entry->claim);
        if (rank_of(entry->claim) != rank ||
            (!names_a_rule(entry->claim) && told[kind] < AT_LEISURE[kind]))
            add_step(script, (FillStep){kind, row, index, false}, told);
        rank = rank_of(entry->claim);
        entry->written = (int)script->steps->len - 1;
    }
}

static void judge_row(TableScript *script, int row, int *told)
{
    for (int i = script->row_starts[row]; i < script->row_starts[row + 1]; i++) {
        Entry *entry = table_script_entry(script, i);
        FillStep step = {FILL_PRECEDENCE, row, i, false};
        Settlement settlement = table_script_cell(script, &step).settlement;
        if (settlement == SETTLED_BY_DEFAULT)
            step.kind = FILL_CONFLICT;
        if (i > script->row_starts[row] && entry[-1].column == entry->column)
            entry->judged = entry[-1].judged;
        else if (settlement != SETTLED_NOTHING)
            entry->judged = add_step(script, step, told);
    }
}

bool table_script_init(TableScript *script, const Analysis *analysis, GError **error)
{
    const Grammar *grammar = analysis->grammar;
    int rows = analysis_row_count(analysis);
    *script =
        (TableScript){analysis, g_array_new(FALSE, FALSE, sizeof(FillStep)),
                      g_array_new(FALSE, FALSE, sizeof(Entry)), g_new0(int, (size_t)rows + 1)};
    if (!table_fits_a_picture(analysis, error))
        return false;
    g_autofree int *column_of = g_new0(int, (size_t)grammar->symbol_count);
    for (int column = 0; column < grammar->column_count; column++)
        column_of[grammar->columns[column]] = column;

    int told[FILL_CLOSING] = {0};
    FillStep frame = {FILL_OPENING, -1, 0, false};
    g_array_append_val(script->steps, frame);
    for (int row = 0; row < rows; row++) {
        g_autoptr(GArray) claims = analysis_claims(analysis, analysis_row(analysis, row));
        for (guint i = 0; i < claims->len; i++) {
            Claim claim = g_array_index(claims, Claim, i);
            Entry entry = {claim, column_of[claim.column], 0, 0};
            g_array_append_val(script->entries, entry);
        }
        script->row_starts[row + 1] = (int)script->entries->len;
        write_row(script, row, told);
        judge_row(script, row, told);
    }
    frame.kind = FILL_CLOSING;
    g_array_append_val(script->steps, frame);
    return true;
}

void table_script_finish(TableScript *script)
{
    g_array_unref(script->steps);
    g_array_unref(script->entries);
    g_free(script->row_starts);
}

static int compare_columns(gconstpointer a, gconstpointer b)
{
    return (*(Entry *const *)a)->column - (*(Entry *const *)b)->column;
}

GPtrArray *table_script_entries(const TableScript *script, int step)
{
    GPtrArray *entries = g_ptr_array_new();
    int row = table_script_step(script, step)->row;
    if (row < 0)
        return entries;
    for (int i = script->row_starts[row]; i < script->row_starts[row + 1]; i++) {
        Entry *entry = table_script_entry(script, i);
        if (entry->written == step || entry->judged == step)
            g_ptr_array_add(entries, entry);
    }
    g_ptr_array_sort(entries, compare_columns);
    return entries;
}

Cell table_script_cell(const TableScript *script, const FillStep *step)
{
    return table_cell(script->analysis->table, analysis_row(script->analysis, step->row),
                      table_script_entry(script, step->entry)->claim.column);
}
