/* The captions of a cell that had a choice, and of one that has no move. */
#include "story/parse/writer.h"

static const char *settlement_key(const Writer *writer, SymbolId decider)
{
    Cell cell = writer->moment->cell;
    bool shifts = cell.action.kind != ACTION_REDUCE;
    switch (cell.settlement) {
    case SETTLED_PRECEDENCE:
        return shifts                                 ? "precedence-shift"
               : cell.rivals[0].kind == ACTION_REDUCE ? "precedence-rule"
                                                      : "precedence-reduce";
    case SETTLED_LEFT:
        return decider == writer->moment->lookahead ? "left-associative" : "left-associative-pair";
    case SETTLED_RIGHT:
        return decider == writer->moment->lookahead ? "right-associative"
                                                    : "right-associative-pair";
    case SETTLED_NONASSOC:
        return "non-associative";
    default:
        return writer->narration->top_down ? "conflict-predict"
               : shifts                    ? "conflict-shift"
                                           : "conflict-reduce";
    }
}

/* The terminal that gives a rule its precedence, marked as such if the rule does not show it. */
static char *operator_text(const Grammar *grammar, const Rule *rule)
{
    if (!rule || rule->precedence_symbol == NO_SYMBOL)
        return g_strdup("");
    const char *prefix = "%prec ";
    for (int i = 0; i < rule->length; i++) {
        if (rule->rhs[i] == rule->precedence_symbol)
            prefix = "";
    }
    return g_strconcat(prefix, grammar_label(grammar, rule->precedence_symbol), NULL);
}

void explain_settlement(Writer *writer)
{
    const Narration *narration = writer->narration;
    Cell cell = writer->moment->cell;
    if (cell.settlement == SETTLED_NOTHING || cell.rival_count == 0)
        return;
    Action rival = cell.rivals[0];
    Action reduction = cell.action;
    for (int i = 0; i < cell.rival_count && reduction.kind != ACTION_REDUCE; i++)
        reduction = cell.rivals[i];
    const Rule *rule =
        reduction.kind == ACTION_REDUCE ? &narration->grammar->rules[reduction.target] : NULL;
    g_autofree char *operator_name = operator_text(narration->grammar, rule);
    g_autofree char *rival_text = cell_text((Cell){.action = rival});
    Color color = action_color(writer->theme, narration->rule_colors, rival);
    writer_reason(writer, settlement_key(writer, rule ? rule->precedence_symbol : NO_SYMBOL),
                  (Filler[]){{"rival", rival_text, .font = &SYMBOL_BOLD, .color = &color},
                             writer_symbol(writer, "operator", operator_name),
                             {0}});
}

void explain_refusal(Writer *writer)
{
    const Narration *narration = writer->narration;
    if (narration->grammar->corrects_lookahead &&
        writer->moment->cell.action.kind == ACTION_REDUCE) {
        writer_reason(writer, "error-reason-corrected", NULL);
        return;
    }
    writer_reason(writer,
                  !narration->top_down       ? "error-reason"
                  : writer->moment->row >= 0 ? "error-reason-ll"
                                             : "error-reason-mismatch",
                  NULL);
    explain_settlement(writer);
}

static void explain_loss(Writer *writer)
{
    const Narration *narration = writer->narration;
    const Trace *trace = narration->trace;
    Loss loss = trace->loss;
    if (writer->moment->error != trace->errors ||
        (loss.kind != LOSS_CERTAIN && loss.kind != LOSS_POSSIBLE))
        return;
    int beat = writer->moment->beat;
    while (narration->beats[beat].first > loss.step)
        beat--;
    bool was_conflict = trace->steps[loss.step].settlement == SETTLED_BY_DEFAULT;
    writer_reason(writer,
                  loss.kind == LOSS_POSSIBLE         ? "loss-possible"
                  : loss.step == trace->errors->step ? "loss-by-loop"
                  : was_conflict                     ? "loss-by-conflict"
                                                     : "loss-by-precedence",
                  (Filler[]){{"step", .number = beat}, {0}});
}

static void write_syntax_error(Writer *writer)
{
    const Narration *narration = writer->narration;
    const Colors *colors = &writer->theme->colors;
    if (writer->moment->token == narration->trace->tokens->count)
        writer_headline(writer, "error-at-end", colors->error.text, NULL);
    else
        writer_token_headline(writer, "error", colors->error.text, colors->error.text);
    explain_refusal(writer);
    writer_expected(writer, writer->moment->error);
    explain_loss(writer);
}

void write_failure(Writer *writer)
{
    Outcome outcome = writer->narration->trace->outcome;
    if (writer->narration->trace->repeats_from == NO_STEP ||
        writer->moment->last < writer->narration->trace->step_count - 1) {
        write_syntax_error(writer);
        return;
    }
    bool recurses = outcome == OUTCOME_LEFT_RECURSION;
    writer_headline(writer, recurses ? "left-recursion" : "endless",
                    writer->theme->colors.error.text, NULL);
    writer_reason(writer, recurses ? "left-recursion-reason" : "endless-reason", NULL);
    explain_loss(writer);
}
