/* Why an input was rejected, in words. */
#include "parse/parse.h"
#include "parse/steering.h"
#include "trace/log.h"

enum {
    MOST_TERMINALS_NAMED = 12,
    MOST_RULES_NAMED = 6,
    MOST_TOKEN_CHARACTERS = 40,
    MOST_LINES_QUOTED = 20
};

static void append_separator(GString *text, int index, int count, const char *conjunction)
{
    if (index > 0)
        g_string_append(text, index == count - 1 ? conjunction : ", ");
}

/* Some labels come with their own quotes. */
static void append_quoted(GString *text, const char *label)
{
    const char *quote = (label[0] == '\'' || label[0] == '"') && label[1] ? "" : "'";
    g_string_append(g_string_append(g_string_append(text, quote), label), quote);
}

static void append_terminal(GString *text, const Grammar *grammar, SymbolId terminal)
{
    if (terminal == END_MARKER)
        g_string_append(text, "the end of the input");
    else
        append_quoted(text, grammar_label(grammar, terminal));
}

static void append_lookahead(GString *text, const Trace *trace, TokenId token)
{
    if (token == trace->tokens->count) {
        g_string_append(text, trace->tokens->is_open ? "token" : "end of input");
        return;
    }
    g_autofree char *label = tokens_label(trace->tokens, trace->grammar, token);
    const char *kind = grammar_label(trace->grammar, trace->tokens->items[token].symbol);
    const char *literal = trace->grammar->symbols[trace->tokens->items[token].symbol].literal;
    if (g_str_equal(label, kind) || g_strcmp0(label, literal) == 0)
        append_quoted(text, kind);
    else if (g_utf8_strlen(label, -1) > MOST_TOKEN_CHARACTERS)
        g_string_append(text, kind);
    else
        g_string_append_printf(text, "%s '%s'", kind, label);
}

static void explain_raised_error(GString *text, const Trace *trace, StepId step)
{
    g_autofree char *rule = grammar_rule_text(trace->grammar, trace->steps[step].rule, -1);
    g_autofree char *complaint = steering_complaint(trace, step);
    g_string_append_printf(
        text, "%s by the action of %s",
        steering_at(trace, step).jump == JUMP_ABORT ? "parse aborted" : "error raised", rule);
    if (complaint)
        g_string_append_printf(text, ": %s", complaint);
}

static void explain_syntax_error(GString *text, const Trace *trace, const ParseError *error)
{
    if (trace->steps[error->step].remark == REMARK_RAISED) {
        explain_raised_error(text, trace, error->step);
        return;
    }
    g_string_append(text, "syntax error: unexpected ");
    append_lookahead(text, trace, error->token);
    if (error->nonassociative)
        g_string_append(text, ", which is non-associative");

    int named = MIN(error->expected_count, MOST_TERMINALS_NAMED);
    if (named > 0)
        g_string_append(text, "; expected ");
    for (int i = 0; i < named; i++) {
        append_separator(text, i, error->expected_count, " or ");
        append_terminal(text, trace->grammar, error->expected[i]);
    }
    if (named < error->expected_count)
        g_string_append_printf(text, " or %d more", error->expected_count - named);
}

static void explain_loss(GString *text, const Trace *trace)
{
    Loss loss = trace->loss;
    if (loss.kind == LOSS_POSSIBLE)
        g_string_append_printf(text,
                               "; step %d settled a conflict, and the input is too large to tell "
                               "whether it is a sentence all the same",
                               loss.step + 1);
    if (loss.kind != LOSS_CERTAIN)
        return;
    g_string_append(text, "; the input is a sentence of the grammar");
    if (loss.step == trace->errors[0].step)
        return;
    g_string_append_printf(text, ", and was lost at step %d, %s", loss.step + 1,
                           trace->steps[loss.step].settlement == SETTLED_BY_DEFAULT
                               ? "which settled a conflict; -a glr tries every action of one"
                               : "which precedence decided");
}

static void append_repeating_rules(GString *text, const Trace *trace)
{
    g_autofree bool *seen = g_new0(bool, (size_t)trace->grammar->rule_count);
    RuleId rules[MOST_RULES_NAMED];
    int count = 0;
    for (StepId step = trace->repeats_from; step < trace->step_count; step++) {
        RuleId rule = trace->steps[step].rule;
        if (rule == NO_RULE || seen[rule])
            continue;
        seen[rule] = true;
        if (count < MOST_RULES_NAMED)
            rules[count] = rule;
        count++;
    }
    for (int i = 0; i < MIN(count, MOST_RULES_NAMED); i++) {
        g_autofree char *rule = grammar_rule_text(trace->grammar, rules[i], -1);
        append_separator(text, i, count, " and ");
        g_string_append(text, rule);
    }
    if (count > MOST_RULES_NAMED)
        g_string_append_printf(text, " and %d more rules", count - MOST_RULES_NAMED);
    else if (count == 0)
        g_string_append(text, "a rule that repeats the end marker");
}

static void explain_left_recursion(GString *text, const Trace *trace, const Step *last)
{
    if (trace->method == METHOD_RD) {
        g_string_append_printf(
            text, "left recursion: the procedure for %s calls itself with no token matched, by ",
            grammar_label(trace->grammar, trace->entries[last->top].symbol));
        append_repeating_rules(text, trace_tree(trace));
        g_string_append(text, ", so recursive descent would never stop; remove the left recursion "
                              "(yacv transform) or use an LR method");
        return;
    }
    g_string_append(text, "left recursion: expanding ");
    append_repeating_rules(text, trace);
    g_string_append_printf(
        text,
        " brings %s back to the top of the stack with no token matched, so "
        "LL(1) would never stop; remove the left recursion (yacv transform) or use an LR method",
        grammar_label(trace->grammar, trace->entries[last->top].symbol));
}

static void explain_endless_reductions(GString *text, const Trace *trace)
{
    g_string_append(text, "endless reductions: the parser would go on reducing by ");
    append_repeating_rules(text, trace);
    g_string_append(text, " and never take another token, because the grammar has a cycle or "
                          "hidden left recursion");
}

static void explain_endless_recovery(GString *text, const Trace *trace)
{
    g_string_append(text, "endless recovery: the parser would meet this error again and again, "
                          "and never take or discard the token");
    if (trace->method != METHOD_LL1)
        g_string_append(text, "; a yyerrok straight after `error` needs a yyclearin beside it");
}

static void explain_error(GString *text, const Trace *trace, int index)
{
    if (index < trace_syntax_error_count(trace))
        explain_syntax_error(text, trace, &trace->errors[index]);
    else if (trace->outcome == OUTCOME_LEFT_RECURSION)
        explain_left_recursion(text, trace, &trace->steps[trace->step_count - 1]);
    else if (trace->outcome == OUTCOME_ENDLESS_RECOVERY)
        explain_endless_recovery(text, trace);
    else
        explain_endless_reductions(text, trace);
}

static void append_ending(GString *text, const Trace *trace)
{
    const Step *last = &trace->steps[trace->step_count - 1];
    const char *ending = last->action == ACTION_ACCEPT ? "the parser recovered and reached the end"
                         : trace_is_foreign(trace)     ? "the parser gave up"
                         : trace_ran_out_of_input(trace)
                             ? "the input ended before the parser had recovered"
                             : "the parser gave up, since no state on its stack shifts `error`";
    g_string_append_printf(text, "\n%s: %d syntax error%s; %s", trace->tokens->source->name,
                           trace->error_count, trace->error_count == 1 ? "" : "s", ending);
}

char *parse_rejection_message(const Trace *trace)
{
    GString *text = g_string_new(NULL);
    explain_error(text, trace, 0);
    return g_string_free(text, FALSE);
}

char *parse_explain_rejection(const Trace *trace)
{
    const Source *source = trace->tokens->source;
    GString *all = g_string_new(NULL);
    g_autoptr(GString) text = g_string_new(NULL);
    for (int i = 0; i < trace->error_count; i++) {
        const ParseError *error = &trace->errors[i];
        explain_error(g_string_truncate(text, 0), trace, i);
        if (i == 0)
            explain_loss(text, trace);
        if (trace->graph && !trace->log && grammar_uses_error(trace->grammar))
            g_string_append(text,
                            "; GLR does not recover by the rules with `error`, as -a lalr1 does");
        g_autofree char *diagnostic =
            i < MOST_LINES_QUOTED
                ? diagnostic_format(source, trace->tokens->items[error->token].span, text->str)
                : g_strdup_printf("%s:%d:%d: %s", source->name, error->position.line,
                                  error->position.column, text->str);
        g_string_append(g_string_append(all, i > 0 ? "\n" : ""), diagnostic);
    }
    if (trace->outcome == OUTCOME_RECOVERED ||
        (trace->steps[trace->step_count - 1].action == ACTION_GIVE_UP && !trace->ancestry))
        append_ending(all, trace);
    return g_string_free(all, FALSE);
}
