/* The step table of the Dragon book: each row is a configuration and the move made from it. A row
 * shows only so much of the stack and the input, so that the table grows in line with the parse. */
#include "report/steps.h"

#include "report/chart.h"
#include "report/forest.h"
#include "report/grid.h"
#include "report/trace_json.h"
#include "report/wording.h"

enum {
    WIDE_WINDOW = 30, /* entries or tokens in a cell */
    NARROW_WINDOW = 6,
    MOST_STEPS_SHOWN_WIDE = 1000,
    LONGEST_TOKEN = 24, /* in characters */
    CACHED_TOKENS = 64, /* more than two windows */
};

enum { COLUMN_STEP, COLUMN_STATES_OR_MATCHED, COLUMN_SYMBOLS, COLUMN_INPUT, COLUMN_ACTION };

typedef struct {
    TokenId token;
    char *label;
} CachedToken;

typedef struct {
    const Trace *trace;
    const Lives *lives; /* of a graph-structured stack; else NULL */
    int window;
    GString *input; /* as it was last shown; it lasts for several steps */
    TokenId input_from;
    CachedToken tokens[CACHED_TOKENS];
    char **rule_texts; /* made when first needed */
} StepTable;

static const char *token_label(StepTable *table, TokenId token)
{
    CachedToken *cached = &table->tokens[token % CACHED_TOKENS];
    if (cached->label && cached->token == token)
        return cached->label;

    g_free(cached->label);
    *cached =
        (CachedToken){token, tokens_label(table->trace->tokens, table->trace->grammar, token)};
    if (g_utf8_strlen(cached->label, -1) > LONGEST_TOKEN) {
        g_autofree char *whole = cached->label;
        *g_utf8_offset_to_pointer(whole, LONGEST_TOKEN - 1) = '\0';
        cached->label = g_strconcat(whole, "…", NULL);
    }
    return cached->label;
}

static void append_word(GString *cell, const char *word)
{
    if (cell->len > 0)
        g_string_append_c(cell, ' ');
    append_text(cell, word);
}

static void append_matched(GString *cell, StepTable *table, TokenId lookahead)
{
    if (lookahead > table->window)
        append_word(cell, "…");
    for (TokenId token = MAX(lookahead - table->window, 0); token < lookahead; token++) {
        if (trace_thrown_at(table->trace, token) == NEVER)
            append_word(cell, token_label(table, token));
    }
}

static void append_input(GString *cell, StepTable *table, TokenId lookahead)
{
    int count = table->trace->tokens->count;
    if (table->input_from != lookahead) {
        table->input_from = lookahead;
        g_string_truncate(table->input, 0);
        for (TokenId token = lookahead; token < MIN(lookahead + table->window, count); token++)
            append_word(table->input, token_label(table, token));
        if (lookahead + table->window < count)
            append_word(table->input, "…");
        append_word(table->input, token_label(table, count));
    }
    append_text(cell, table->input->str);
}

/* Top-down, the top is on the left. */
static void append_predictions(GString *cell, const StepTable *table, EntryId top)
{
    const Trace *trace = table->trace;
    const StackEntry *entry = &trace->entries[top];
    for (int shown = 0; shown < table->window && entry->depth > 0; shown++) {
        append_word(cell, grammar_label(trace->grammar, entry->symbol));
        entry = &trace->entries[entry->below];
    }
    if (entry->depth > 0)
        append_word(cell, "…");
    append_word(cell, grammar_label(trace->grammar, END_MARKER));
}

/* Bottom-up, the top is on the right. */
static void append_stack(GString *cell, const StepTable *table, StepId step, bool as_states)
{
    const Trace *trace = table->trace;
    if (trace->steps[step].action == ACTION_PREFER)
        return;
    const StackEntry *shown[WIDE_WINDOW];
    const StackEntry *entry = &trace->entries[trace_acting_top(trace, step)];
    /* Of the stacks under one top, it is the one that the step reduces. */
    int chosen = trace->graph && trace->steps[step].action == ACTION_REDUCE
                     ? trace->grammar->rules[trace->steps[step].rule].length
                     : 0;
    int count = 0;
    for (; count < table->window && entry->depth > 0; count++) {
        shown[count] = entry;
        entry =
            &trace->entries[count < chosen ? trace->graph->links[gss_path(trace, step)[count]].below
                                           : entry->below];
    }

    if (as_states && trace->entries[0].state == NO_STATE)
        return;
    append_word(cell, as_states         ? "0"
                      : trace->ancestry ? "main"
                                        : grammar_label(trace->grammar, END_MARKER));
    if (entry->depth > 0)
        append_word(cell, "…");
    while (count-- > 0) {
        g_string_append_c(cell, ' ');
        if (as_states && shown[count]->state == NO_STATE)
            g_string_append_c(cell, '-');
        else if (as_states)
            append_number(cell, shown[count]->state);
        else
            append_text(cell, grammar_label(trace->grammar, shown[count]->symbol));
    }
}

static void append_action(GString *cell, const Trace *trace, const Step *step)
{
    StateId state = trace->entries[step->top].state;
    if (step->action == ACTION_SHIFT_ERROR) {
        append_action_text(cell, (Action){ACTION_SHIFT, state});
        append_text(cell, ": ");
        append_text(cell, grammar_label(trace->grammar, trace->grammar->error_token));
    } else if (step->action == ACTION_GIVE_UP) {
        append_text(cell, "give up");
    } else if (step->action == ACTION_RETURN || step->action == ACTION_BACKTRACK) {
        append_text(cell, step->action == ACTION_RETURN ? "return from" : "backtrack to");
    } else if (trace->ancestry && step->remark == REMARK_QUIET) {
        append_text(cell, "dead end");
    } else {
        append_action_text(
            cell, (Action){step->action, step->action == ACTION_SHIFT ? state : step->rule});
    }
}

void append_move(GString *cell, const Trace *trace, const Step *step, char **rule_texts)
{
    static const char *const SETTLEMENTS[] = {
        [SETTLED_NOTHING] = "",
        [SETTLED_PRECEDENCE] = "  (by precedence)",
        [SETTLED_LEFT] = "  (left-associative)",
        [SETTLED_RIGHT] = "  (right-associative)",
        [SETTLED_NONASSOC] = "  (non-associative)",
        [SETTLED_BY_DEFAULT] = "  (conflict)",
    };
    static const char *const REMARKS[REMARK_COUNT] = {
        [REMARK_NONE] = "",
        [REMARK_DEFAULT] = "  (by default)",
        [REMARK_QUIET] = "  (not reported)",
        [REMARK_CHOICE] = "  (a guess)",
        [REMARK_CLEARED] = "  (yyclearin)",
        [REMARK_RAISED] = "  (by an action)",
        [REMARK_UNLOGGED] = "  (not in the log)",
        [REMARK_ABORTED] = "  (YYABORT)",
        [REMARK_ACCEPTED] = "  (YYACCEPT)",
    };
    append_action(cell, trace, step);
    if (step->rule != NO_RULE) {
        char **text = &rule_texts[step->rule];
        if (!*text)
            *text = grammar_rule_text(trace->grammar, step->rule, -1);
        g_string_append_c(cell, ':');
        append_word(cell, *text);
    } else if (step->action == ACTION_MATCH || step->action == ACTION_POP ||
               step->action == ACTION_RETURN || step->action == ACTION_BACKTRACK) {
        append_word(cell, grammar_label(trace->grammar, trace->nodes[step->node].symbol));
    } else if (step->action == ACTION_DISCARD) {
        append_word(cell,
                    grammar_label(trace->grammar, trace->tokens->items[step->lookahead].symbol));
    } else if (trace->repeats_from != NO_STEP && step == &trace->steps[trace->step_count - 1]) {
        append_text(cell, ": ");
        append_text(cell, outcome_text(trace->outcome));
    }
    if (!trace->graph || step->settlement != SETTLED_BY_DEFAULT)
        append_text(cell, SETTLEMENTS[step->settlement]);
    if (step->remark != REMARK_QUIET || !trace->ancestry)
        append_text(cell, REMARKS[step->remark]);
}

static void append_cell(GString *cell, int row, int column, void *data)
{
    StepTable *table = data;
    const Step *step = &table->trace->steps[row];
    EntryId top = trace_top_before(table->trace, row);
    bool jumps = table->trace->ancestry &&
                 (step->action == ACTION_BACKTRACK || step->action == ACTION_GIVE_UP);
    TokenId lookahead = step[-jumps].lookahead;
    if (column == COLUMN_STEP)
        append_number(cell, row + 1);
    else if (column == COLUMN_INPUT)
        append_input(cell, table, lookahead);
    else if (column == COLUMN_ACTION)
        append_move(cell, table->trace, step, table->rule_texts);
    else if (table->trace->ancestry && column == COLUMN_SYMBOLS)
        append_stack(cell, table, row, false);
    else if (!method_is_top_down(table->trace->method))
        append_stack(cell, table, row, column == COLUMN_STATES_OR_MATCHED);
    else if (column == COLUMN_SYMBOLS)
        append_predictions(cell, table, top);
    else
        append_matched(cell, table, lookahead);
    if (column == COLUMN_ACTION && table->lives)
        append_events(cell, table->trace, table->lives, row);
    if (column == COLUMN_ACTION && table->lives && step->action == ACTION_ACCEPT)
        append_tree_count(g_string_append(cell, ": "), table->trace->trees);
}

void report_parse(Report report, const Trace *trace)
{
    if (report.format == REPORT_JSON) {
        write_trace_json(report.stream, trace, report.translation, true);
        return;
    }
    if (report.format == REPORT_DOT) {
        if (trace->packed && trace->packed->root != NO_NODE)
            write_forest_dot(report.stream, trace);
        else
            report_tree(report, trace);
        return;
    }
    if (trace->chart) {
        report_chart(report, trace);
        return;
    }
    g_autoptr(Lives) lives = trace->graph ? lives_new_unprolonged(trace) : NULL;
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
    g_autofree char **rule_texts = g_new0(char *, (size_t)trace->grammar->rule_count);
    g_autoptr(GString) input = g_string_new(NULL);
    StepTable table = {
        .input = input,
        .input_from = NO_TOKEN,
        .trace = trace,
        .lives = lives,
        .window = trace->step_count <= MOST_STEPS_SHOWN_WIDE ? WIDE_WINDOW : NARROW_WINDOW,
        .rule_texts = rule_texts,
    };
    grid_write(report, &(Grid){columns, G_N_ELEMENTS(columns), trace->step_count, append_cell,
                               &table, true});

    for (int i = 0; i < CACHED_TOKENS; i++)
        g_free(table.tokens[i].label);
    for (RuleId rule = 0; rule < trace->grammar->rule_count; rule++)
        g_free(rule_texts[rule]);
}

const char *outcome_text(Outcome outcome)
{
    static const char *const RESULTS[] = {
        [OUTCOME_ACCEPTED] = "accepted",
        [OUTCOME_RECOVERED] = "recovered",
        [OUTCOME_SYNTAX_ERROR] = "syntax error",
        [OUTCOME_LEFT_RECURSION] = "left recursion",
        [OUTCOME_ENDLESS_RECOVERY] = "endless recovery",
        [OUTCOME_ENDLESS_REDUCTIONS] = "endless reductions",
        [OUTCOME_STOPPED] = "stopped",
    };
    return RESULTS[outcome];
}
