#include "story/parse/wording.h"

#include "story/parse/writer.h"
#include "story/values/wording.h"

static const char *label_of(const Writer *writer, SymbolId id)
{
    return grammar_label(writer->narration->grammar, id);
}

static void write_shift(Writer *writer)
{
    const Colors *colors = &writer->theme->colors;
    writer_token_headline(writer, "shift", colors->text, colors->lookahead.text);
    StateId target = narration_entry(writer->narration, writer->moment->after)->state;
    writer_reason(writer, "shift-reason", (Filler[]){{"target", .number = target}, {0}});
}

static void write_reduce(Writer *writer)
{
    const Narration *narration = writer->narration;
    const StackEntry *top = narration_entry(narration, writer->moment->after);
    bool is_empty = narration->grammar->rules[writer->moment->rule].length == 0;
    bool blind = narration->trace->method == METHOD_LR0 && writer->moment->cell.rival_count == 0;
    writer_rule_headline(writer,
                         writer->moment->remark == REMARK_DEFAULT ? "reduce-default" : "reduce");
    writer_reason(
        writer,
        writer->moment->remark == REMARK_DEFAULT ? "reduce-default-reason"
        : blind ? (is_empty ? "reduce-empty-reason-lr0" : "reduce-reason-lr0")
                : (is_empty ? "reduce-empty-reason" : "reduce-reason"),
        (Filler[]){{"uncovered",
                    .number = narration_entry(narration, trace_uncovered(narration->trace,
                                                                         writer->moment->last))
                                  ->state},
                   writer_symbol(writer, "symbol", label_of(writer, top->symbol)),
                   {"target", .number = top->state},
                   {0}});
}

static void write_predict(Writer *writer)
{
    const Narration *narration = writer->narration;
    const Rule *rule = &narration->grammar->rules[writer->moment->rule];

    g_autoptr(GString) body = g_string_new(NULL);
    for (int i = 0; i < rule->length; i++)
        g_string_append_printf(body, "%s%s", i ? " " : "", label_of(writer, rule->rhs[i]));
    g_autofree char *shown =
        canvas_shorten(&narration->gauge, body->str, SYMBOL_BOLD, LONGEST_TOKEN_EMS, CUT_END);
    writer_rule_headline(writer, "predict");
    writer_reason(writer,
                  rule_starts_with_lookahead(writer) ? "predict-first-reason"
                  : rule->length == 0                ? "predict-empty-reason"
                                                     : "predict-follow-reason",
                  (Filler[]){writer_symbol(writer, "body", shown), {0}});
}

static void write_chain(Writer *writer)
{
    const Narration *narration = writer->narration;
    const Moment *moment = writer->moment;
    const StackEntry *top = narration_entry(narration, moment->after);
    const char *result = label_of(writer, top->symbol);
    writer_chain_headline(writer);
    writer_reason(writer,
                  narration->top_down                ? "predict-chain-reason"
                  : moment->remark == REMARK_DEFAULT ? "reduce-chain-default-reason"
                                                     : "reduce-chain-reason",
                  (Filler[]){{"count", .number = moment->last - moment->first + 1},
                             writer_symbol(writer, "symbol", result),
                             {"target", .number = top->state},
                             {0}});
}

static void write_accept(Writer *writer)
{
    const Narration *narration = writer->narration;
    writer_headline(writer, "accept", writer->theme->colors.success.text, NULL);
    writer_reason(
        writer,
        narration->top_down                                ? "accept-reason-ll"
        : narration->grammar->numbering == NUMBERING_BISON ? "accept-reason-bison"
                                                           : "accept-reason",
        (Filler[]){writer_symbol(writer, "start", label_of(writer, narration->grammar->start)),
                   {0}});
}

static void write_step(Writer *writer)
{
    const Moment *moment = writer->moment;
    const Colors *colors = &writer->theme->colors;
    if (moment->last > moment->first) {
        write_chain(writer);
    } else if (moment->action == ACTION_SHIFT) {
        write_shift(writer);
    } else if (moment->action == ACTION_REDUCE) {
        write_reduce(writer);
    } else if (moment->action == ACTION_PREDICT) {
        write_predict(writer);
    } else if (moment->action == ACTION_MATCH) {
        writer_token_headline(writer, "match", colors->text, colors->lookahead.text);
        writer_reason(writer, "match-reason", NULL);
    } else {
        write_accept(writer);
    }
    explain_settlement(writer);
    Loss loss = writer->narration->trace->loss;
    if (loss.kind == LOSS_CERTAIN && moment->first <= loss.step && loss.step <= moment->last)
        writer_reason(writer, "loss-here", NULL);
    if (writer->narration->recovers)
        explain_quiet_tokens(writer);
}

Wording parse_wording(const Narration *narration, const Moment *moment)
{
    g_autofree char *cell = cell_text((Cell){.action = moment->cell.action});
    Writer writer = writer_start(narration, moment, cell);
    if (write_evaluation(&writer) || write_logged(&writer))
        return writer.wording;
    if (narration->descends) {
        write_descent(&writer);
        explain_value(&writer);
    } else if (moment->is_opening) {
        writer_headline(
            &writer, narration->top_down ? "opening-ll" : "opening", writer.theme->colors.text,
            (Filler[]){{"method", .text = method_title(narration->trace->method)}, {0}});
        writer_reason(&writer, narration->top_down ? "opening-reason-ll" : "opening-reason", NULL);
    } else if (write_recovery(&writer)) {
        return writer.wording;
    } else if (moment->failed) {
        write_failure(&writer);
    } else {
        write_step(&writer);
        explain_value(&writer);
    }
    return writer.wording;
}

Wording overview_wording(const Narration *narration)
{
    const Theme *theme = narration->gauge.theme;
    const Trace *trace = narration->trace;
    int rules = 0;
    for (NodeId node = 0; node < trace->node_count; node++)
        rules += trace->nodes[node].rule != NO_RULE && trace->nodes[node].died == NEVER;
    return wording_new(
        theme, "overview", theme->colors.text, NULL,
        (Filler[]){{"tokens", .number = trace->tokens->count}, {"rules", .number = rules}, {0}});
}
