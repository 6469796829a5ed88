/* The captions of error recovery. */
#include "parse/steering.h"
#include "story/parse/writer.h"

enum { MOST_ERRORS_NAMED = 6, MOST_STEPS_SEARCHED = 200 };

static Phrase *position_phrase(const Trace *trace, const Theme *theme, const ParseError *error)
{
    return phrase_worded(theme, trace->tokens->is_unplaced ? "log-position" : "error-position",
                         PROSE_BOLD, theme->colors.error.text,
                         (Filler[]){{"line", .number = error->position.line},
                                    {"column", .number = error->position.column},
                                    {"number", .number = error->token + 1},
                                    {0}});
}

Phrase *error_phrase(const Narration *narration, const ParseError *error)
{
    const Theme *theme = narration->gauge.theme;
    const Trace *trace = narration->trace;
    g_autoptr(Phrase) position = position_phrase(trace, theme, error);
    g_autoptr(Phrase) token = token_phrase(narration, error->token, theme->colors.text);
    const char *key = error - trace->errors >= trace_syntax_error_count(trace) ? "errors-loop"
                      : !tokens_know(trace->tokens, error->token) ||
                              trace->steps[error->step].remark == REMARK_RAISED
                          ? "log-errors-plain"
                      : error->token == trace->tokens->count ? "errors-end"
                                                             : "errors-token";
    return phrase_worded(
        theme, key, PROSE, theme->colors.text,
        (Filler[]){{"position", .phrase = position}, {"token", .phrase = token}, {0}});
}

void writer_list_errors(Writer *writer)
{
    const Trace *trace = writer->narration->trace;
    const Theme *theme = writer->theme;
    g_autoptr(Phrase) list = phrase_new();
    int named = MIN(trace->error_count, MOST_ERRORS_NAMED);
    for (int i = 0; i < named; i++) {
        g_autoptr(Phrase) position = position_phrase(trace, theme, &trace->errors[i]);
        const char *key = i == 0                        ? "errors-first"
                          : i + 1 == trace->error_count ? "errors-last"
                                                        : "errors-next";
        phrase_add_wording(list, theme, key, PROSE, theme->colors.muted,
                           (Filler[]){{"position", .phrase = position}, {0}});
    }
    if (named < trace->error_count)
        phrase_add_wording(list, theme, "errors-others", PROSE, theme->colors.muted,
                           (Filler[]){{"count", .number = trace->error_count - named}, {0}});
    writer_reason(writer, trace->error_count == 1 ? "errors-list-one" : "errors-list",
                  (Filler[]){{"positions", .phrase = list}, {0}});
}

static bool ends_quiet(const Trace *trace, StepId step)
{
    return trace->steps[step].action == ACTION_REDUCE && steering_at(trace, step).ends_quiet;
}

/* How many tokens must still be shifted before an error at this step would be reported. */
static int quiet_tokens_before(const Trace *trace, StepId step)
{
    int left = QUIET_TOKENS;
    for (StepId at = step - 1; at >= MAX(step - MOST_STEPS_SEARCHED, 0) && left > 0; at--) {
        if (trace->steps[at].action == ACTION_SHIFT_ERROR)
            return left;
        left = ends_quiet(trace, at) ? 0 : left - (trace->steps[at].action == ACTION_SHIFT);
    }
    return 0;
}

void explain_quiet_tokens(Writer *writer)
{
    const Trace *trace = writer->narration->trace;
    const Moment *moment = writer->moment;
    int left = quiet_tokens_before(trace, moment->first);
    if (left == 0)
        return;
    if (moment->action == ACTION_SHIFT && moment->lookahead != END_MARKER)
        writer_reason(writer, left > 1 ? "quiet-reason" : "quiet-over-reason",
                      (Filler[]){{"count", .number = QUIET_TOKENS - left + 1}, {0}});
    else if (ends_quiet(trace, moment->first))
        writer_reason(writer, "yyerrok-reason", NULL);
}

Filler writer_error_filler(const Writer *writer)
{
    const Grammar *grammar = writer->narration->grammar;
    return (Filler){
        "error",
        grammar->error_token == NO_SYMBOL ? "" : grammar_label(grammar, grammar->error_token),
        .font = &SYMBOL_BOLD, .color = &writer->theme->colors.error.text};
}

static bool follows(const Writer *writer, int distance, ActionKind action)
{
    StepId step = writer->moment->first - distance;
    return step >= 0 && writer->narration->trace->steps[step].action == action;
}

static const char *pop_reason(const Writer *writer)
{
    const Narration *narration = writer->narration;
    SymbolId top = narration_entry(narration, writer->moment->before)->symbol;
    if (!narration->top_down)
        return top == narration->grammar->error_token && follows(writer, 1, ACTION_DISCARD)
                   ? "pop-error-reason"
                   : "pop-reason";
    return grammar_is_terminal(narration->grammar, top) ? "pop-terminal-reason"
           : writer->moment->lookahead == END_MARKER    ? "pop-at-end-reason"
                                                        : "pop-follow-reason";
}

void writer_pop_headline(Writer *writer)
{
    const Colors *colors = &writer->theme->colors;
    writer_headline(
        writer, "pop", colors->text,
        (Filler[]){{"top", writer->top, .font = &SYMBOL_BOLD, .color = &colors->error.text}, {0}});
}

static void write_pop(Writer *writer)
{
    writer_pop_headline(writer);
    writer_reason(writer, pop_reason(writer), (Filler[]){writer_error_filler(writer), {0}});
}

static void write_shift_error(Writer *writer)
{
    const Narration *narration = writer->narration;
    Filler fillers[] = {
        writer_error_filler(writer),
        {"target", .number = narration_entry(narration, writer->moment->after)->state},
        {0}};
    bool is_again = follows(writer, 1, ACTION_POP) && follows(writer, 2, ACTION_DISCARD);
    writer_headline(writer, "shift-error", writer->theme->colors.text, fillers);
    writer_reason(writer, is_again ? "shift-error-again-reason" : "shift-error-reason", fillers);
}

static const char *discard_reason(const Writer *writer)
{
    const Narration *narration = writer->narration;
    const StackEntry *top = narration_entry(narration, writer->moment->before);
    if (!narration->top_down)
        return writer->moment->remark == REMARK_CLEARED ? "discard-cleared-reason"
                                                        : "discard-reason";
    if (top->depth == 0)
        return "discard-rest-reason";
    return top->depth == 1 ? "discard-last-reason" : "discard-ll-reason";
}

static void write_recovered(Writer *writer)
{
    int count = writer->narration->trace->error_count;
    writer_headline(writer, count == 1 ? "recovered-one" : "recovered",
                    writer->theme->colors.error.text, (Filler[]){{"count", .number = count}, {0}});
    writer_reason(writer, "recovered-reason", NULL);
    writer_list_errors(writer);
}

bool write_recovery(Writer *writer)
{
    const Trace *trace = writer->narration->trace;
    const Moment *moment = writer->moment;
    const Colors *colors = &writer->theme->colors;
    const Filler fillers[] = {writer_error_filler(writer), {0}};
    bool is_last = moment->last == trace->step_count - 1;
    if (moment->action == ACTION_POP) {
        write_pop(writer);
    } else if (moment->action == ACTION_SHIFT_ERROR) {
        write_shift_error(writer);
    } else if (moment->action == ACTION_DISCARD) {
        writer_token_headline(writer, "discard", colors->text, colors->error.text);
        if (!writer->narration->top_down && moment->remark != REMARK_CLEARED)
            explain_refusal(writer);
        writer_reason(writer, discard_reason(writer), fillers);
    } else if (moment->action == ACTION_GIVE_UP) {
        writer_headline(writer, "give-up", colors->error.text, NULL);
        writer_reason(writer,
                      trace_ran_out_of_input(trace) ? "give-up-at-end-reason" : "give-up-reason",
                      fillers);
        writer_list_errors(writer);
    } else if (moment->remark == REMARK_QUIET) {
        writer_token_headline(writer, "quiet-error", colors->error.text, colors->error.text);
        explain_refusal(writer);
        writer_reason(writer, "quiet-error-reason", fillers);
    } else if (is_last && trace->outcome == OUTCOME_RECOVERED) {
        write_recovered(writer);
    } else if (is_last && trace->outcome == OUTCOME_ENDLESS_RECOVERY) {
        writer_headline(writer, "endless-recovery", colors->error.text, NULL);
        writer_reason(writer,
                      writer->narration->top_down ? "endless-recovery-reason-ll"
                                                  : "endless-recovery-reason",
                      fillers);
    } else {
        return false;
    }
    return true;
}
