#include "story/parse/wording.h"

#include "grammar/cursor.h"
#include "story/parse/writer.h"
#include "story/values/wording.h"

enum { MOST_EXPECTED = 10, LONGEST_TOKEN_EMS = 14 };

Writer writer_start(const Narration *narration, const Moment *moment, const char *cell)
{
    return (Writer){
        .narration = narration,
        .moment = moment,
        .theme = narration->gauge.theme,
        .wording = {phrase_new(), phrase_new()},
        .lookahead = grammar_label(narration->grammar, moment->lookahead),
        .top =
            grammar_label(narration->grammar, narration_entry(narration, moment->before)->symbol),
        .cell = cell,
    };
}

void writer_headline(Writer *writer, const char *key, Color color, const Filler *fillers)
{
    phrase_add_wording(writer->wording.headline, writer->theme, key, PROSE_BOLD, color, fillers);
}

/* In a sentence, a symbol that is also punctuation needs quotes to be seen. Narrow spaces keep
 * kerning from pulling them over it. */
static const char *in_prose(const char *label)
{
    static const char *const QUOTED[][2] = {{",", "‘\u202F,\u202F’"},
                                            {".", "‘\u202F.\u202F’"},
                                            {":", "‘\u202F:\u202F’"},
                                            {";", "‘\u202F;\u202F’"}};
    for (size_t i = 0; i < G_N_ELEMENTS(QUOTED); i++) {
        if (g_str_equal(label, QUOTED[i][0]))
            return QUOTED[i][1];
    }
    return label;
}

Filler writer_symbol(const Writer *writer, const char *name, const char *label)
{
    return (Filler){name, in_prose(label), .font = &SYMBOL_BOLD,
                    .color = &writer->theme->colors.text};
}

static const char *label_of(const Writer *writer, SymbolId id)
{
    return grammar_label(writer->narration->grammar, id);
}

void writer_reason(Writer *writer, const char *key, const Filler *own)
{
    Color cell_color =
        action_color(writer->theme, writer->narration->rule_colors, writer->moment->cell.action);
    Filler fillers[12] = {
        {"state", .number = writer->moment->row},
        writer_symbol(writer, "lookahead", writer->lookahead),
        writer_symbol(writer, "top", writer->top),
        {"cell", writer->cell, .font = &SYMBOL_BOLD, .color = &cell_color},
    };
    for (int i = 0; own && own[i].name; i++)
        fillers[4 + i] = own[i];
    phrase_add_sentence(writer->wording.reason, writer->theme, key, fillers);
}

Phrase *token_phrase(const Narration *narration, TokenId token, Color color)
{
    const Tokens *tokens = narration->trace->tokens;
    const Symbol *symbol = &narration->grammar->symbols[tokens->items[token].symbol];
    g_autofree char *whole = tokens_label(tokens, narration->grammar, token);
    g_autofree char *text =
        canvas_shorten(&narration->gauge, whole, SYMBOL, LONGEST_TOKEN_EMS, CUT_MIDDLE);
    if (tokens->graph && g_str_has_prefix(whole, symbol->label))
        return phrase_of(text, SYMBOL_BOLD, color);
    const char *form = g_str_equal(whole, symbol->label) || g_strcmp0(whole, symbol->literal) == 0
                           ? "token"
                       : quote_family(g_utf8_get_char(whole)) ? "token-with-string"
                                                              : "token-with-text";
    return phrase_worded(
        narration->gauge.theme, form, SYMBOL_BOLD, color,
        (Filler[]){{"symbol", .text = symbol->label}, {"text", text, .font = &SYMBOL}, {0}});
}

void writer_token_headline(Writer *writer, const char *key, Color color, Color token_color)
{
    g_autoptr(Phrase) token = token_phrase(writer->narration, writer->moment->token, token_color);
    writer_headline(writer, key, color, (Filler[]){{"token", .phrase = token}, {0}});
}

void writer_rule_headline(Writer *writer, const char *key)
{
    g_autofree char *rule = grammar_rule_text(writer->narration->grammar, writer->moment->rule, -1);
    writer_headline(
        writer, key, writer->theme->colors.text,
        (Filler[]){{"rule", rule, .font = &SYMBOL_BOLD, .color = &writer->moment->color}, {0}});
}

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

/* Says why the cell holds what it does, if the grammar allowed something else. */
static void explain_settlement(Writer *writer)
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
    g_autofree BitWord *first =
        g_new0(BitWord, (gsize)bitset_words(narration->grammar->terminal_count));
    sets_first_of(narration->analysis->sets, rule->rhs, rule->length, first);
    g_autoptr(GString) body = g_string_new(NULL);
    for (int i = 0; i < rule->length; i++)
        g_string_append_printf(body, "%s%s", i ? " " : "", label_of(writer, rule->rhs[i]));
    g_autofree char *shown =
        canvas_shorten(&narration->gauge, body->str, SYMBOL_BOLD, LONGEST_TOKEN_EMS, CUT_END);
    writer_rule_headline(writer, "predict");
    writer_reason(writer,
                  bitset_has(first, writer->moment->lookahead) ? "predict-first-reason"
                  : rule->length == 0                          ? "predict-empty-reason"
                                                               : "predict-follow-reason",
                  (Filler[]){writer_symbol(writer, "body", shown), {0}});
}

void writer_chain_headline(Writer *writer)
{
    const Narration *narration = writer->narration;
    const Moment *moment = writer->moment;
    const char *result = label_of(writer, narration_entry(narration, moment->after)->symbol);
    writer_headline(writer, narration->top_down ? "predict-chain" : "reduce-chain",
                    writer->theme->colors.text,
                    (Filler[]){{"top", writer->top, .font = &SYMBOL_BOLD},
                               {"symbol", result, .font = &SYMBOL_BOLD, .color = &moment->color},
                               {0}});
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

Phrase *terminals_phrase(const Narration *narration, const SymbolId *terminals, int count, int most,
                         Color color)
{
    const Theme *theme = narration->gauge.theme;
    int named = count <= most ? count : most - 1;
    Phrase *phrase = phrase_new();
    for (int i = 0; i < named; i++) {
        if (i > 0)
            phrase_add_wording(phrase, theme, i + 1 == count ? "or" : "comma", PROSE,
                               theme->colors.muted, NULL);
        phrase_add(phrase, in_prose(grammar_label(narration->grammar, terminals[i])), SYMBOL_BOLD,
                   color);
    }
    if (named < count)
        phrase_add_wording(phrase, theme, "or-others", PROSE, theme->colors.muted,
                           (Filler[]){{"count", .number = count - named}, {0}});
    return phrase;
}

Phrase *expected_phrase(const Narration *narration, const ParseError *error, int most, Color color)
{
    return terminals_phrase(narration, error->expected, error->expected_count, most, color);
}

void writer_expected(Writer *writer, const ParseError *error)
{
    g_autoptr(Phrase) expected = expected_phrase(writer->narration, error, MOST_EXPECTED,
                                                 writer->theme->colors.success.text);
    writer_reason(writer, expected->len ? "expected" : "expected-nothing",
                  (Filler[]){{"expected", .phrase = expected}, {0}});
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

static void write_failure(Writer *writer)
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
