/* The captions of recursive descent. */
#include "story/parse/writer.h"
#include "trace/descent.h"

static Filler call_filler(const Writer *writer, const char *name, SymbolId symbol)
{
    return (Filler){name, writer->narration->calls[symbol], .font = &SYMBOL_BOLD,
                    .color = &writer->theme->colors.text};
}

static Filler symbol_filler(const Writer *writer, SymbolId symbol)
{
    return writer_symbol(writer, "symbol", grammar_label(writer->narration->grammar, symbol));
}

static const Node *own_node(const Writer *writer)
{
    return &writer->narration->trace->nodes[writer->moment->node];
}

/* Words the step with its node's procedure and rule at hand. */
static void write_about_rule(Writer *writer, const char *headline, Color color, const char *reason,
                             Filler extra, Filler other)
{
    const Node *node = own_node(writer);
    g_autofree char *rule = grammar_rule_text(writer->narration->grammar, node->rule, -1);
    const Filler fillers[] = {
        call_filler(writer, "call", node->symbol),
        symbol_filler(writer, node->symbol),
        {"rule", rule, .font = &SYMBOL_BOLD, .color = &writer->narration->rule_colors[node->rule]},
        extra,
        other,
        {0}};
    writer_headline(writer, headline, color, fillers);
    writer_reason(writer, reason, fillers);
}

static const char *decided_reason(const Writer *writer)
{
    const Narration *narration = writer->narration;
    const Rule *rule = &narration->grammar->rules[writer->moment->rule];
    int count = 0;
    grammar_rules_of(narration->grammar, rule->lhs, &count);

    return count == 1                           ? "rd-only-reason"
           : rule_starts_with_lookahead(writer) ? "rd-first-reason"
                                                : "rd-follow-reason";
}

static void write_call(Writer *writer)
{
    const Moment *moment = writer->moment;
    int number = 1 + (moment->cell.action.target < moment->rule);
    for (int i = 0; i < moment->cell.rival_count; i++)
        number += moment->cell.rivals[i].target < moment->rule;
    bool has_more = moment->remark == REMARK_CHOICE;
    const char *reason = number > 1 ? (has_more ? "rd-retry-reason" : "rd-last-reason")
                         : has_more ? "rd-guess-reason"
                                    : decided_reason(writer);
    write_about_rule(writer,
                     number > 1 ? "rd-retry"
                     : has_more ? "rd-guess"
                                : "rd-predict",
                     writer->theme->colors.text, reason, (Filler){"number", .number = number},
                     (Filler){"count", .number = moment->cell.rival_count + 1});
}

static void write_return(Writer *writer)
{
    SymbolId caller = narration_entry(writer->narration, writer->moment->after)->symbol;
    write_about_rule(writer, "rd-return", writer->theme->colors.text, "rd-return-reason",
                     call_filler(writer, "caller", caller), (Filler){0});
}

static void write_backtrack(Writer *writer)
{
    const Narration *narration = writer->narration;
    const Moment *moment = writer->moment;
    /* Entries are numbered in the order of their calls. */
    EntryId chooser = narration->trace->steps[own_node(writer)->settled].top;
    EntryId entry = moment->before;
    while (entry > chooser)
        entry = narration_entry(narration, entry)->below;
    write_about_rule(writer, "rd-backtrack", writer->theme->colors.error.text,
                     entry == chooser ? "rd-backtrack-reason" : "rd-backtrack-returned-reason",
                     (Filler){0}, (Filler){0});
    if (narration->trace->steps[moment->first - 1].lookahead > moment->token)
        writer_reason(writer, "rd-rewind-reason", NULL);
}

static void explain_dead_end(Writer *writer)
{
    const Grammar *grammar = writer->narration->grammar;
    bool is_left_over = writer->moment->node == NO_NODE;
    SymbolId symbol = is_left_over ? grammar->start : own_node(writer)->symbol;
    writer_reason(
        writer,
        is_left_over                           ? "rd-left-over-reason"
        : grammar_is_terminal(grammar, symbol) ? "rd-mismatch-reason"
                                               : "rd-no-rule-reason",
        (Filler[]){call_filler(writer, "call", symbol), symbol_filler(writer, symbol), {0}});
}

static void write_dead_end(Writer *writer)
{
    const Trace *trace = writer->narration->trace;
    const Moment *moment = writer->moment;
    Color color = writer->theme->colors.error.text;
    if (moment->token == trace->tokens->count)
        writer_headline(writer, moment->is_final ? "error-at-end" : "rd-dead-end-at-end", color,
                        NULL);
    else
        writer_token_headline(writer, moment->is_final ? "error" : "rd-dead-end", color, color);
    if (moment->action == ACTION_GIVE_UP)
        writer_reason(writer, "rd-furthest-reason", NULL);
    else
        explain_dead_end(writer);
    if (moment->is_final)
        writer_expected(writer, moment->error);
    else
        writer_reason(writer,
                      trace->steps[moment->last + 1].action == ACTION_BACKTRACK
                          ? "rd-can-backtrack"
                          : "rd-cannot-backtrack",
                      NULL);
}

static void write_left_recursion(Writer *writer)
{
    const Trace *trace = writer->narration->trace;
    writer_headline(writer, "left-recursion", writer->theme->colors.error.text, NULL);
    writer_reason(writer, "rd-left-recursion-reason",
                  (Filler[]){call_filler(writer, "call", own_node(writer)->symbol), {0}});
    NodeId outer = trace->steps[trace->repeats_from].node;
    NodeId node = writer->moment->node;
    while (node != outer && trace->ancestry[node].position == 0)
        node = trace->ancestry[node].parent;
    if (node == outer) {
        writer_reason(writer, "rd-recursion-remedy", NULL);
        return;
    }
    SymbolId screen = trace->nodes[trace_children(trace, trace->ancestry[node].parent)[0]].symbol;
    writer_reason(writer, "rd-hidden-recursion-reason",
                  (Filler[]){symbol_filler(writer, screen), {0}});
}

void write_descent(Writer *writer)
{
    const Narration *narration = writer->narration;
    const Moment *moment = writer->moment;
    const Colors *colors = &writer->theme->colors;
    SymbolId start = narration->grammar->start;
    writer->top = narration->calls[narration_entry(narration, moment->before)->symbol];
    if (moment->is_opening) {
        writer_headline(writer, "rd-opening", colors->text, NULL);
        writer_reason(writer, "rd-opening-reason", NULL);
    } else if (moment->action == ACTION_PREDICT) {
        write_call(writer);
    } else if (moment->action == ACTION_MATCH) {
        writer_token_headline(writer, "match", colors->text, colors->lookahead.text);
        writer_reason(writer, "rd-match-reason", NULL);
    } else if (moment->action == ACTION_RETURN) {
        write_return(writer);
    } else if (moment->action == ACTION_BACKTRACK) {
        write_backtrack(writer);
    } else if (moment->action == ACTION_ACCEPT) {
        writer_headline(writer, "accept", colors->success.text, NULL);
        writer_reason(
            writer, "rd-accept-reason",
            (Filler[]){call_filler(writer, "call", start), symbol_filler(writer, start), {0}});
    } else if (moment->is_final && narration->trace->outcome == OUTCOME_LEFT_RECURSION) {
        write_left_recursion(writer);
    } else {
        write_dead_end(writer);
    }
}
