#include "story/construction/sets_script.h"

#include "base/diagnostic.h"
#include "base/limits.h"

static int *arrival_at(const SetsScript *script, int row, SetKind kind, int member)
{
    return &script->arrivals[(2 * row + (kind == SET_FOLLOW)) * script->member_count + member];
}

int sets_script_arrival(const SetsScript *script, int row, SetKind kind, int member)
{
    int step = *arrival_at(script, row, kind, member);
    return step > 0 ? step : NO_ARRIVAL;
}

SymbolId sets_script_symbol(const SetsScript *script, const SetsStep *step, int place)
{
    const Rule *rule = &script->grammar->rules[step->rule];
    return place == LEFT_SIDE ? rule->lhs : rule->rhs[place];
}

/* Ends the kinds before `next`, each on the pass after the last that added to it. */
static void end_kinds(SetsScript *script, SetKind next)
{
    for (SetKind kind = 0; kind < next; kind++) {
        if (script->ends[kind] > 0)
            continue;
        const SetsStep *last = sets_script_step(script, (int)script->steps->len - 1);
        SetsStep end = {kind, last->kind == kind ? last->pass + 1 : 1, NO_RULE, 0, 0};
        script->ends[kind] = (int)script->steps->len;
        g_array_append_val(script->steps, end);
    }
}

static void record(void *data, const SetGrowth *growth)
{
    SetsScript *script = data;
    SetsStep step = {growth->kind, growth->pass, growth->rule, growth->place, growth->source};
    if (step.rule == START_RULE && step.place == LEFT_SIDE)
        return; /* the added start symbol has no row */
    end_kinds(script, step.kind);
    int row = script->row_of[sets_script_symbol(script, &step, step.place)];
    int number = (int)script->steps->len;
    if (growth->added) {
        BITSET_FOR_EACH (terminal, growth->added, bitset_words(script->grammar->terminal_count))
            *arrival_at(script, row, step.kind, script->member_of[terminal]) = number;
    } else {
        *arrival_at(script, row, step.kind, script->member_count - 1) = number;
    }
    g_array_append_val(script->steps, step);
}

bool sets_script_init(SetsScript *script, const Grammar *grammar, GError **error)
{
    int terminals = grammar->terminal_column_count;
    int rows = grammar->column_count - terminals;
    *script = (SetsScript){grammar, rows, terminals + 1,
                           .steps = g_array_new(FALSE, TRUE, sizeof(SetsStep))};
    if ((int64_t)rows * terminals > LIMIT_FIGURE_CELLS)
        return fail(error,
                    "%d nonterminals by %d terminals are more than the limit of %d for a picture "
                    "of the sets; -f text has no such limit",
                    rows, terminals, LIMIT_FIGURE_CELLS);
    script->arrivals = g_new0(int, 2 * (size_t)rows * (size_t)script->member_count);
    script->row_of = g_new0(int, (size_t)grammar->symbol_count);
    for (int row = 0; row < rows; row++)
        script->row_of[grammar->columns[terminals + row]] = row;
    script->member_of = g_new0(int, (size_t)grammar->terminal_count);
    for (int member = 0; member < terminals; member++)
        script->member_of[grammar->columns[member]] = member;

    SetsStep opening = {.rule = NO_RULE};
    g_array_append_val(script->steps, opening);
    sets_free(sets_new_observed(grammar, &(Observer){.set_grows = record, .data = script}));
    end_kinds(script, SET_KIND_COUNT);
    return true;
}

void sets_script_finish(SetsScript *script)
{
    g_free(script->row_of);
    g_free(script->member_of);
    g_free(script->arrivals);
    g_clear_pointer(&script->steps, g_array_unref);
}
