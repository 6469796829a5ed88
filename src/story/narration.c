#include "story/narration.h"

#include "story/values/commentary.h"
#include "trace/log.h"

/* From this length on, all steps of a run of unit rules but its ends pass quickly. */
enum { LONG_RUN = 4 };

static bool is_unit_step(const Trace *trace, StepId step)
{
    RuleId rule = trace->steps[step].rule;
    const Grammar *grammar = trace->grammar;
    return rule != NO_RULE && !trace->ancestry && trace->steps[step].action != ACTION_ACCEPT &&
           trace->steps[step].action != ACTION_STOP && trace->steps[step].action != ACTION_ERROR &&
           grammar->rules[rule].length == 1 &&
           !grammar_is_terminal(grammar, grammar->rules[rule].rhs[0]);
}

/* Whether the step only pops `error` or shifts it again, as Bison does after each discard. The
 * first time is worth reading. */
static bool renews_error(const Trace *trace, StepId step)
{
    static const ActionKind ROUND[] = {ACTION_POP, ACTION_SHIFT_ERROR, ACTION_DISCARD, ACTION_POP,
                                       ACTION_SHIFT_ERROR};
    const int length = G_N_ELEMENTS(ROUND);
    StepId start = step - (trace->steps[step].action == ACTION_POP ? length - 2 : length - 1);
    if (start < 1 || start + length > trace->step_count ||
        trace->steps[start - 1].action != ACTION_DISCARD)
        return false;
    for (int i = 0; i < length; i++) {
        if (trace->steps[start + i].action != ROUND[i])
            return false;
    }
    return true;
}

static bool keeps_returning(const Trace *trace, StepId step)
{
    return trace->steps[step].action == ACTION_RETURN &&
           trace->steps[step - 1].action == ACTION_RETURN;
}

/* A step whose cell had a choice starts a run of its own, so that its caption can say so. */
static void plan_beats(Narration *narration, bool collapse_units)
{
    const Trace *trace = narration->trace;
    Beat *beats = g_new(Beat, (gsize)trace->step_count + 1);
    int count = 0;
    beats[count++] = (Beat){0, NO_STEP, false};
    for (StepId first = 0, last = 0; first < trace->step_count; first = ++last) {
        while (is_unit_step(trace, first) && last + 1 < trace->step_count &&
               trace_group_at(trace, last + 1) == trace_group_at(trace, first) &&
               is_unit_step(trace, last + 1) &&
               trace->steps[last + 1].settlement == SETTLED_NOTHING &&
               trace->steps[last + 1].remark == trace->steps[last].remark)
            last++;
        if (collapse_units || first == last) {
            beats[count++] =
                (Beat){first, last, renews_error(trace, first) || keeps_returning(trace, first)};
            continue;
        }
        for (StepId step = first; step <= last; step++)
            beats[count++] =
                (Beat){step, step, last - first + 1 >= LONG_RUN && step > first && step < last};
    }
    narration->beats = beats;
    narration->beat_count = count;
}

static StepId end_taken(const Trace *trace)
{
    StepId step = NEVER;
    for (NodeId node = 0; node < trace->node_count; node++) {
        if (trace->nodes[node].symbol == END_MARKER)
            step = MIN(step, trace->nodes[node].settled);
    }
    return step;
}

/* The end marker is at the bottom of the stack, where it stands for the main procedure. */
static GStrv write_calls(const Theme *theme, const Grammar *grammar)
{
    GStrv calls = g_new0(char *, (gsize)grammar->symbol_count + 1);
    for (SymbolId symbol = 0; symbol < grammar->symbol_count; symbol++) {
        const char *name =
            symbol == END_MARKER ? theme_word(theme, "rd-main") : grammar_label(grammar, symbol);
        calls[symbol] = wording_plain(theme, "rd-call", (Filler[]){{"name", .text = name}, {0}});
    }
    return calls;
}

void narration_init(Narration *narration, const Trace *trace, const Analysis *analysis,
                    Canvas gauge, bool collapse_units)
{
    *narration = (Narration){
        .trace = trace,
        .grammar = trace->grammar,
        .analysis = analysis,
        .top_down = method_is_top_down(trace->method),
        .descends = trace->ancestry != NULL,
        .calls = trace->ancestry ? write_calls(gauge.theme, trace->grammar) : NULL,
        .recovers = trace_has_recovery(trace),
        .rule_colors = production_colors(gauge.theme, trace->grammar),
        .end_taken = end_taken(trace),
        .gauge = gauge,
        .widest_rule = widest_rule(&gauge, trace->grammar),
    };
    if (trace->tokens->graph)
        narration->plates = plates_new(trace->tokens, trace->grammar, gauge);
    plan_beats(narration, collapse_units);
}

void narration_finish(Narration *narration)
{
    plates_free(narration->plates);
    commentary_free(narration->commentary);
    g_free(narration->beats);
    g_free(narration->rule_colors);
    g_strfreev(narration->calls);
}

bool trace_require_glyphs(const Canvas *gauge, const Trace *trace, GError **error)
{
    for (TokenId token = 0; token < trace->tokens->count; token++) {
        g_autofree char *text = tokens_label(trace->tokens, trace->grammar, token);
        if (!canvas_require_glyphs(gauge, text, error))
            return false;
    }
    const Hypergraph *graph = trace->tokens->graph;
    for (guint node = 0; graph && node < graph->names->len; node++) {
        g_autofree char *name = hypergraph_label(graph, (int)node);
        if (!canvas_require_glyphs(gauge, name, error))
            return false;
    }
    return grammar_require_glyphs(gauge, trace->grammar, error);
}

bool narration_require_glyphs(const Narration *narration, GError **error)
{
    return trace_require_glyphs(&narration->gauge, narration->trace, error);
}

static int deciding_row(const Narration *narration, const Moment *moment)
{
    const StackEntry *top = narration_entry(narration, moment->before);
    if (!narration->top_down)
        return top->state;
    if (narration->descends && moment->action != ACTION_PREDICT && moment->stuck == NO_NODE)
        return -1;
    if (narration->descends) {
        SymbolId symbol = narration->trace->nodes[moment->node].symbol;
        return grammar_is_terminal(narration->grammar, symbol) ? -1 : symbol;
    }
    return grammar_is_terminal(narration->grammar, top->symbol) ? -1 : top->symbol;
}

static bool seeks_error_state(const Trace *trace, ActionKind action)
{
    return grammar_uses_error(trace->grammar) &&
           (action == ACTION_POP || action == ACTION_SHIFT_ERROR ||
            (action == ACTION_GIVE_UP && !trace_ran_out_of_input(trace)));
}

/* No cell explains what an action does, nor all the steps of a log that follows the table. */
static bool is_by_log(const Narration *narration, const Moment *moment)
{
    const Trace *trace = narration->trace;
    if (moment->action == ACTION_STOP || moment->remark == REMARK_RAISED)
        return true;
    if (!trace->log)
        return false;
    bool skips_end = moment->action == ACTION_ACCEPT && !narration->top_down &&
                     narration->grammar->numbering == NUMBERING_BISON &&
                     narration_entry(narration, moment->before)->symbol != END_MARKER;
    bool recovers_its_own_way = trace_is_foreign(trace) &&
                                (narration->top_down || !grammar_uses_error(trace->grammar)) &&
                                moment->action >= ACTION_POP && moment->action <= ACTION_GIVE_UP;
    return !narration->analysis || skips_end || recovers_its_own_way ||
           !tokens_know(trace->tokens, moment->token);
}

const Automaton *narration_automaton(const Narration *narration)
{
    const TraceLog *log = narration->trace->log;
    const Analysis *analysis = log && log->fit == FIT_ITEMS ? log->analysis : narration->analysis;
    return analysis ? analysis->automaton : NULL;
}

StateId narration_own_state(const Narration *narration, EntryId entry)
{
    const TraceLog *log = narration->trace->log;
    return log ? log->own_states[entry] : narration_entry(narration, entry)->state;
}

Moment narration_moment(const Narration *narration, int beat)
{
    const Trace *trace = narration->trace;
    Beat steps = narration->beats[beat];
    Moment moment = {
        .beat = beat,
        .first = steps.first,
        .last = steps.last,
        .is_opening = beat == 0,
        .is_final = beat == narration->beat_count - 1,
        .stuck = NO_NODE,
        .action = ACTION_GOTO,
        .rule = NO_RULE,
        .node = NO_NODE,
        .color = narration->gauge.theme->colors.text,
        .before = trace_acting_top(trace, steps.first),
        .after = trace_top_before(trace, steps.last + 1),
        .token = trace->steps[steps.first].lookahead,
        .row = -1,
    };
    moment.column = moment.lookahead = trace->tokens->items[moment.token].symbol;
    moment.evaluation = commentary_evaluation(narration->commentary, beat);
    moment.only_evaluates = beat > 0 && steps.first > steps.last;
    if (moment.only_evaluates) {
        moment.before = moment.after;
        moment.color = narration->rule_colors[trace->nodes[moment.evaluation->node].rule];
    }
    if (moment.is_opening || moment.only_evaluates)
        return moment;

    const Step *step = &trace->steps[narration->top_down ? steps.first : steps.last];
    moment.action = step->action;
    moment.node = step->node;
    moment.remark = step->remark;
    moment.failed = step->action == ACTION_ERROR ||
                    (steps.last == trace->step_count - 1 && trace->outcome != OUTCOME_ACCEPTED &&
                     trace->outcome != OUTCOME_STOPPED);
    moment.error = trace_error_at(trace, steps.first);
    if (moment.failed && narration->top_down)
        moment.stuck =
            narration->descends ? step->node : narration_entry(narration, moment.after)->node;
    if (narration->descends)
        moment.error = moment.is_final && moment.failed ? trace->errors : NULL;
    if (narration->descends && step->action == ACTION_GIVE_UP) {
        moment.first = moment.last = trace->errors[0].step;
        moment.before = moment.after;
    }
    if (!narration->top_down && seeks_error_state(trace, step->action))
        moment.column = narration->grammar->error_token;
    if (step->action == ACTION_REDUCE || step->action == ACTION_PREDICT ||
        step->action == ACTION_PREFER) {
        moment.rule = step->rule;
        moment.color = narration->rule_colors[step->rule];
    }
    moment.by_log = is_by_log(narration, &moment);
    if (moment.by_log)
        moment.cell.action = (Action){moment.action, trace->steps[steps.first].rule};
    else if (moment.remark != REMARK_CLEARED && step->action != ACTION_PREFER)
        moment.row = deciding_row(narration, &moment);
    if (moment.row >= 0)
        moment.cell = table_cell(narration->analysis->table, moment.row, moment.column);
    if (moment.remark == REMARK_DEFAULT)
        moment.cell.action = (Action){ACTION_REDUCE, trace->steps[steps.first].rule};
    return moment;
}

TraceGuide *narration_guide(const Narration *narration)
{
    int *shown_at = g_new(int, (gsize)narration->trace->step_count);
    for (StepId step = 0; step < narration->trace->step_count; step++)
        shown_at[step] = narration->beat_count - 1; /* a fault may end the story before it */
    for (int beat = 1; beat < narration->beat_count; beat++) {
        for (StepId step = narration->beats[beat].first; step <= narration->beats[beat].last;
             step++)
            shown_at[step] = beat;
    }
    return trace_guide_new(narration->trace, narration->analysis, narration->gauge.theme, shown_at);
}

Color narration_node_color(const Narration *narration, NodeId node, StepId step)
{
    const Node *found = node == NO_NODE ? NULL : &narration->trace->nodes[node];
    if (!found || found->rule == NO_RULE || found->settled > step)
        return narration->gauge.theme->colors.text;
    return narration->rule_colors[found->rule];
}

Accent moment_accent(const Moment *moment, const Theme *theme)
{
    bool undoes = moment->action == ACTION_POP || moment->action == ACTION_SHIFT_ERROR ||
                  moment->action == ACTION_DISCARD || moment->action == ACTION_BACKTRACK;
    return moment->failed || undoes || moment->action == ACTION_DIE ? theme->colors.error
           : moment->action == ACTION_ACCEPT || moment->action == ACTION_RETURN
               ? theme->colors.success
               : theme->colors.lookahead;
}

Phase moment_phase(const Moment *moment, double start, double end)
{
    return (Phase){lerp(moment->prelude, 1, start), lerp(moment->prelude, 1, end)};
}

Motion moment_cause(const Moment *moment)
{
    return motion_in(moment_phase(moment, 0.04, 0.4));
}
