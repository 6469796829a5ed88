/* The captions that say only what a log says. */
#include "parse/steering.h"
#include "story/parse/writer.h"
#include "trace/log.h"

const char *parser_title(const Trace *trace, const Theme *theme)
{
    if (!trace_is_foreign(trace))
        return method_title(trace->method);
    return trace->log->parser ? trace->log->parser : theme_word(theme, "log-subject");
}

static void write_opening(Writer *writer)
{
    const Trace *trace = writer->narration->trace;
    const Theme *theme = writer->theme;
    const TraceLog *log = trace->log;
    writer_headline(writer, log->parser ? "log-opening" : "log-opening-unnamed", theme->colors.text,
                    (Filler[]){{"parser", .text = parser_title(trace, theme)}, {0}});
    writer_reason(writer,
                  log->fit == FIT_TABLE                 ? "log-opening-table-reason"
                  : trace->entries[0].state != NO_STATE ? "log-opening-states-reason"
                                                        : "log-opening-reason",
                  (Filler[]){{"method", .text = method_title(log->analysis->method)}, {0}});
}

static void tell_of_rule(Writer *writer, const char *key, RuleId rule)
{
    g_autofree char *text = grammar_rule_text(writer->narration->grammar, rule, -1);
    writer_reason(writer, key, (Filler[]){writer_symbol(writer, "rule", text), {0}});
}

static void write_stop(Writer *writer)
{
    const Trace *trace = writer->narration->trace;
    const Theme *theme = writer->theme;
    RuleId rule = trace->steps[trace->step_count - 1].rule;
    bool aborts = trace_is_aborted(trace);
    if (aborts || trace->steps[trace->step_count - 1].remark == REMARK_ACCEPTED) {
        writer_headline(writer, aborts ? "log-abort" : "log-early-accept",
                        aborts ? theme->colors.error.text : theme->colors.success.text, NULL);
        tell_of_rule(writer, aborts ? "log-abort-reason" : "log-early-accept-reason", rule);
        return;
    }
    writer_headline(writer, "log-stop", theme->colors.text, NULL);
    if (rule == NO_RULE)
        writer_reason(writer, "log-stop-reason", NULL);
    else
        tell_of_rule(writer, "log-stop-action-reason", rule);
}

static Phrase *situation_phrase(const Writer *writer)
{
    StateId state = narration_entry(writer->narration, writer->moment->before)->state;
    bool knows = tokens_know(writer->narration->trace->tokens, writer->moment->token);
    const char *key = state != NO_STATE
                          ? (knows ? "log-situation" : "log-situation-state")
                          : (knows ? "log-situation-lookahead" : "log-situation-none");
    return phrase_muted(writer->theme, key,
                        (Filler[]){{"state", .number = state},
                                   writer_symbol(writer, "lookahead", writer->lookahead),
                                   {0}});
}

/* Adds a sentence that may name the situation, the state that follows and the new top. */
static void tell(Writer *writer, const char *key)
{
    const Grammar *grammar = writer->narration->grammar;
    const Moment *moment = writer->moment;
    const StackEntry *top = narration_entry(writer->narration, moment->after);
    g_autoptr(Phrase) situation = situation_phrase(writer);
    g_autoptr(Phrase) onward = phrase_new();
    if (top->state != NO_STATE)
        phrase_add_wording(onward, writer->theme, "log-onward", PROSE, writer->theme->colors.muted,
                           (Filler[]){{"target", .number = top->state}, {0}});
    writer_reason(writer, key,
                  (Filler[]){{"situation", .phrase = situation},
                             {"onward", .phrase = onward},
                             {"count", .number = moment->last - moment->first + 1},
                             writer_symbol(writer, "symbol", grammar_label(grammar, top->symbol)),
                             writer_symbol(writer, "start", grammar_label(grammar, grammar->start)),
                             writer_error_filler(writer),
                             {0}});
}

static void write_rule(Writer *writer)
{
    const Moment *moment = writer->moment;
    bool predicts = moment->action == ACTION_PREDICT;
    bool is_chain = moment->last > moment->first;
    if (is_chain)
        writer_chain_headline(writer);
    else
        writer_rule_headline(writer, predicts ? "predict" : "reduce");
    if (moment->remark == REMARK_UNLOGGED)
        tell(writer, "log-unlogged-reason");
    else if (predicts)
        tell(writer, is_chain ? "log-predict-chain-reason" : "log-predict-reason");
    else if (writer->narration->grammar->rules[moment->rule].length == 0)
        tell(writer, "log-reduce-empty-reason");
    else
        tell(writer, is_chain ? "log-reduce-chain-reason" : "log-reduce-reason");
}

static void write_error(Writer *writer)
{
    const Trace *trace = writer->narration->trace;
    const Moment *moment = writer->moment;
    Color color = writer->theme->colors.error.text;
    if (moment->remark == REMARK_RAISED) {
        RuleId rule = trace->steps[moment->first].rule;
        bool aborts = steering_at(trace, moment->first).jump == JUMP_ABORT;
        writer_headline(writer, aborts ? "log-abort" : "log-raised", color, NULL);
        tell_of_rule(writer, aborts ? "abort-reason" : "log-raised-reason", rule);
        return;
    }
    if (moment->token < trace->tokens->count)
        writer_token_headline(writer, "error", color, color);
    else
        writer_headline(writer, trace->tokens->is_open ? "log-error" : "error-at-end", color, NULL);
    tell(writer, "log-error-reason");
    if (moment->remark == REMARK_QUIET)
        tell(writer, "log-quiet-reason");
    if (moment->error && moment->error->expected_count > 0)
        writer_expected(writer, moment->error);
}

static void write_recovery_move(Writer *writer)
{
    const Colors *colors = &writer->theme->colors;
    Remark remark = writer->moment->remark;
    switch (writer->moment->action) {
    case ACTION_POP:
        writer_pop_headline(writer);
        tell(writer, remark == REMARK_RAISED ? "log-pop-raised-reason" : "log-pop-reason");
        break;
    case ACTION_SHIFT_ERROR:
        writer_headline(writer, "shift-error", colors->text,
                        (Filler[]){writer_error_filler(writer), {0}});
        tell(writer, "log-shift-error-reason");
        break;
    case ACTION_DISCARD:
        writer_token_headline(writer, "discard", colors->text, colors->error.text);
        tell(writer,
             remark == REMARK_CLEARED ? "log-discard-cleared-reason" : "log-discard-reason");
        break;
    default:
        writer_headline(writer, "give-up", colors->error.text, NULL);
        tell(writer, "log-give-up-reason");
        writer_list_errors(writer);
    }
}

static void write_move(Writer *writer)
{
    const Colors *colors = &writer->theme->colors;
    ActionKind action = writer->moment->action;
    if (action == ACTION_SHIFT || action == ACTION_MATCH) {
        writer_token_headline(writer, action_key(action), colors->text, colors->lookahead.text);
        tell(writer, action == ACTION_SHIFT ? "log-shift-reason" : "log-match-reason");
    } else if (action == ACTION_REDUCE || action == ACTION_PREDICT) {
        write_rule(writer);
    } else if (action == ACTION_ACCEPT) {
        writer_headline(writer, "accept", colors->success.text, NULL);
        tell(writer, "log-accept-reason");
    } else if (action == ACTION_ERROR) {
        write_error(writer);
    } else if (action == ACTION_STOP) {
        write_stop(writer);
    } else {
        write_recovery_move(writer);
    }
}

bool write_logged(Writer *writer)
{
    const Trace *trace = writer->narration->trace;
    const Moment *moment = writer->moment;
    if (moment->is_opening && trace_is_foreign(trace)) {
        write_opening(writer);
        return true;
    }
    /* That a parse has recovered is told without the table in any case. */
    if (!moment->by_log || (moment->action == ACTION_ACCEPT && moment->failed))
        return false;
    write_move(writer);
    Settlement settlement = trace->steps[moment->first].settlement;
    if (settlement != SETTLED_NOTHING && !trace->graph)
        tell(writer, settlement == SETTLED_BY_DEFAULT   ? "log-conflict"
                     : settlement == SETTLED_PRECEDENCE ? "log-precedence"
                                                        : "log-associativity");
    return true;
}
