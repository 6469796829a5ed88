/* The step table of the Dragon book: each row is a configuration and the move made from it. A row
 * shows only so much of the stack and the input, so that the table grows in line with the parse. */
#include "report/chart.h"
#include "report/forest.h"
#include "report/grid.h"
#include "report/strip.h"
#include "report/trace_json.h"
#include "report/vocabulary.h"

enum {
    WIDE_WINDOW = MOST_WORDS - 2, /* entries or tokens in a cell */
    NARROW_WINDOW = 6,
    MOST_STEPS_SHOWN_WIDE = 1000,
    LONGEST_STRIP = 1000, /* a longer one starts afresh, to stay small */
};

enum { COLUMN_STEP, COLUMN_STATES_OR_MATCHED, COLUMN_SYMBOLS, COLUMN_INPUT, COLUMN_ACTION };

typedef struct {
    const Trace *trace;
    Vocabulary *vocabulary;
    const Lives *lives; /* of a graph-structured stack that is more than a plain one; else NULL */
    int window;
    CellWord first_state, main_call;
    Strip strips[COLUMN_ACTION]; /* by column */
    CellWord own;                /* of the cell in hand: its number, or what follows its move */
} StepTable;

/* Recursive descent goes back in the input as a part of such a step. */
static TokenId lookahead_of(const Trace *trace, StepId id)
{
    ActionKind action = trace->steps[id].action;
    bool jumps = trace->ancestry && (action == ACTION_BACKTRACK || action == ACTION_GIVE_UP);
    return trace->steps[id - jumps].lookahead;
}

static inline void list_tokens(WordList *restrict list, StepTable *table, int column, TokenId from,
                               TokenId to)
{
    Strip *strip = &table->strips[column];
    if (from < strip->first || from > MIN(strip->end, strip->first + LONGEST_STRIP))
        strip_restart(strip, table->vocabulary->format, from);
    for (TokenId token = strip->end; token < to; token++) {
        bool is_shown = column == COLUMN_INPUT || trace_thrown_at(table->trace, token) == NEVER;
        strip_push(strip, is_shown ? vocabulary_token(table->vocabulary, token) : NULL, token);
    }
    words_add_stretch(list, strip, from, to);
}

static void list_matched(WordList *restrict list, StepTable *table, TokenId lookahead)
{
    if (lookahead > table->window)
        words_add(list, &table->vocabulary->ellipsis);
    list_tokens(list, table, COLUMN_STATES_OR_MATCHED, MAX(lookahead - table->window, 0),
                lookahead);
}

static void list_input(WordList *restrict list, StepTable *table, TokenId lookahead)
{
    TokenId end = MIN(lookahead + table->window, table->trace->tokens->count);
    list_tokens(list, table, COLUMN_INPUT, lookahead, end);
    if (end < table->trace->tokens->count)
        words_add(list, &table->vocabulary->ellipsis);
    words_add(list, &table->vocabulary->end_of_input);
}

/* Top-down, the top is on the left. */
static void list_predictions(WordList *restrict list, const StepTable *table, EntryId top)
{
    const StackEntry *entries = table->trace->entries;
    const StackEntry *entry = &entries[top];
    for (int left = MIN(table->window, entry->depth); left > 0; left--) {
        words_add(list, &table->vocabulary->symbols[entry->symbol]);
        entry = &entries[entry->below];
    }
    if (entry->depth > 0)
        words_add(list, &table->vocabulary->ellipsis);
    words_add(list, &table->vocabulary->symbols[END_MARKER]);
}

/* Makes the column's strip end in the window of a step's stack, and returns whether more lies under
 * that. Of the stacks under one top, it is the one that the step reduces. */
static bool follow_stack(StepTable *table, StepId id, int column)
{
    const Trace *trace = table->trace;
    const Step *step = &trace->steps[id];
    Strip *strip = &table->strips[column];
    EntryId entry = trace_acting_top(trace, id);
    int height = trace->entries[entry].depth;
    bool may_keep = !table->lives && strip->first <= MAX(height - table->window, 0) + 1 &&
                    strip->end - strip->first < LONGEST_STRIP;
    int chosen = table->lives && step->action == ACTION_REDUCE
                     ? trace->grammar->rules[step->rule].length
                     : 0;
    EntryId fresh[WIDE_WINDOW];
    int count = 0;
    for (; !(may_keep && strip_holds(strip, height - count, entry)); count++) {
        if (count == table->window || trace->entries[entry].depth == 0) {
            strip_restart(strip, table->vocabulary->format, height - count + 1);
            break;
        }
        fresh[count] = entry;
        entry = count < chosen ? trace->graph->links[gss_path(trace, id)[count]].below
                               : trace->entries[entry].below;
    }
    strip_cut(strip, height - count + 1);
    while (count-- > 0) {
        const StackEntry *pushed = &trace->entries[fresh[count]];
        strip_push(strip,
                   column == COLUMN_SYMBOLS ? &table->vocabulary->symbols[pushed->symbol]
                                            : vocabulary_state(table->vocabulary, pushed->state),
                   fresh[count]);
    }
    return table->lives ? trace->entries[entry].depth > 0 : height > table->window;
}

/* Bottom-up, the top is on the right. */
static void list_stack(WordList *restrict list, StepTable *table, StepId id, int column)
{
    const Trace *trace = table->trace;
    const Strip *strip = &table->strips[column];
    bool as_states = column != COLUMN_SYMBOLS;
    if (trace->steps[id].action == ACTION_PREFER ||
        (as_states && trace->entries[0].state == NO_STATE))
        return;
    words_add(list, as_states         ? &table->first_state
                    : trace->ancestry ? &table->main_call
                                      : &table->vocabulary->symbols[END_MARKER]);
    if (follow_stack(table, id, column))
        words_add(list, &table->vocabulary->ellipsis);
    words_add_stretch(list, strip, MAX(strip->end - table->window, strip->first), strip->end);
}

static void list_move(WordList *restrict list, StepTable *table, StepId id)
{
    GString *text = table->vocabulary->text;
    words_add(list, vocabulary_move(table->vocabulary, id));
    if (!table->lives)
        return;
    append_events(emptied(text), table->trace, table->lives, id);
    if (text->len == 0)
        return;
    word_spell(&table->own, table->vocabulary->format, text->str + strlen(" "));
    words_add(list, &table->own);
}

static void list_cell(WordList *restrict list, int row, int column, void *data)
{
    StepTable *table = data;
    const Trace *trace = table->trace;
    if (column == COLUMN_STEP) {
        word_spell_number(&table->own, table->vocabulary->format, row + 1);
        words_add(list, &table->own);
    } else if (column == COLUMN_INPUT) {
        list_input(list, table, lookahead_of(trace, row));
    } else if (column == COLUMN_ACTION) {
        list_move(list, table, row);
    } else if (column == COLUMN_SYMBOLS && trace->method == METHOD_LL1) {
        list_predictions(list, table, trace_top_before(trace, row));
    } else if (column == COLUMN_SYMBOLS || !method_is_top_down(trace->method)) {
        list_stack(list, table, row, column);
    } else {
        list_matched(list, table, lookahead_of(trace, row));
    }
}

static StepTable *step_table_new(const Trace *trace, const Lives *lives, ReportFormat format)
{
    StepTable *table = g_new(StepTable, 1);
    *table = (StepTable){trace, vocabulary_new(trace, format), lives,
                         .window = trace->step_count <= MOST_STEPS_SHOWN_WIDE ? WIDE_WINDOW
                                                                              : NARROW_WINDOW};
    for (int column = 0; column < COLUMN_ACTION; column++)
        strip_restart(&table->strips[column], format, 0);
    word_spell_number(&table->first_state, format, 0);
    word_spell(&table->main_call, format, "main");
    return table;
}

static void *step_table_copy(const void *data)
{
    const StepTable *table = data;
    return step_table_new(table->trace, table->lives, table->vocabulary->format);
}

static void step_table_free(void *data)
{
    StepTable *table = data;
    for (int column = 0; column < COLUMN_ACTION; column++)
        strip_clear(&table->strips[column]);
    word_clear(&table->first_state);
    word_clear(&table->main_call);
    word_clear(&table->own);
    vocabulary_free(table->vocabulary);
    g_free(table);
}

static void write_steps(Report report, const Trace *trace)
{
    bool top_down = method_is_top_down(trace->method);
    bool predicts = trace->method == METHOD_LL1;
    const GridColumn columns[] = {
        [COLUMN_STEP] = {"Step", GRID_RIGHT, ALL_ROWS, NULL},
        [COLUMN_STATES_OR_MATCHED] = {top_down ? "Matched" : "Stack", GRID_LEFT, 1, NULL},
        [COLUMN_SYMBOLS] = {predicts   ? "Stack"
                            : top_down ? "Calls"
                                       : "Symbols",
                            predicts ? GRID_RIGHT : GRID_LEFT, 1, NULL},
        [COLUMN_INPUT] = {"Input", GRID_RIGHT, 1, NULL},
        [COLUMN_ACTION] = {"Action", GRID_LEFT, 0, NULL},
    };
    g_autoptr(Lives) lives =
        trace->graph && !gss_is_one_stack(trace) ? lives_new_unprolonged(trace) : NULL;
    static const GridWords WORDS = {list_cell, step_table_copy, step_table_free};
    StepTable *table = step_table_new(trace, lives, report.format);
    grid_write(report,
               &(Grid){columns, G_N_ELEMENTS(columns), trace->step_count, NULL, table, &WORDS});
    step_table_free(table);
}

void report_parse(Report report, const Trace *trace)
{
    if (report.format == REPORT_JSON)
        write_trace_json(report.stream, trace, report.translation, true);
    else if (report.format == REPORT_DOT && trace->packed && trace->packed->root != NO_NODE)
        write_forest_dot(report.stream, trace);
    else if (report.format == REPORT_DOT)
        report_tree(report, trace);
    else if (trace->chart)
        report_chart(report, trace);
    else
        write_steps(report, trace);
}
