#include "parse/steering.h"

#include "base/order.h"
#include "lexer/c_tokens.h"
#include "lexer/conventions.h"

#include <stdlib.h>

Steering steering_named(const char *name)
{
    return (Steering){g_str_equal(name, "yyerrok"), g_str_equal(name, "yyclearin"),
                      (Jump)(word_rank("YYERROR YYABORT YYACCEPT", name) + 1)};
}

Steering steering_join(Steering first, Steering second)
{
    if (first.jump != JUMP_NONE)
        return first;
    return (Steering){first.ends_quiet || second.ends_quiet,
                      first.clears_lookahead || second.clears_lookahead, second.jump};
}

static GArray *marked_tokens(const Grammar *grammar, RuleId rule, GStringChunk *strings)
{
    Draft draft = {.source = grammar->source};
    GArray *tokens = g_array_new(FALSE, FALSE, sizeof(CToken));
    c_tokenise(&draft, grammar->rules[rule].action, strings, tokens);
    g_clear_error(&draft.error);
    c_mark(tokens, &(int){0});
    return tokens;
}

/* Few actions steer, and a large grammar has thousands. */
static bool may_steer(const Grammar *grammar, RuleId rule)
{
    Span action = grammar->rules[rule].action;
    const char *text = grammar->source->text + action.offset;
    return g_strstr_len(text, action.length, "yy") || g_strstr_len(text, action.length, "YY");
}

static Steering read_action(const Grammar *grammar, RuleId rule, bool *has_conditions)
{
    Steering steering = {0};
    if (!may_steer(grammar, rule))
        return steering;
    g_autoptr(GStringChunk) strings = g_string_chunk_new(grammar->rules[rule].action.length);
    g_autoptr(GArray) tokens = marked_tokens(grammar, rule, strings);
    bool may_have_left = false;
    for (guint i = 0; i < tokens->len && steering.jump == JUMP_NONE; i++) {
        const char *text = c_text(tokens, i);
        Steering named = steering_named(text);
        bool is_conditional = c_token(tokens, i)->conditional;
        may_have_left |= word_rank("goto break #", text) >= 0 ||
                         (is_conditional && (named.jump || g_str_equal(text, "return")));
        *has_conditions |= steering_does_something(named) && (is_conditional || may_have_left);
        named.jump = may_have_left ? JUMP_NONE : named.jump;
        if (!is_conditional)
            steering = steering_join(steering, named);
    }
    return steering;
}

Steering steering_of(const Grammar *grammar, RuleId rule)
{
    return read_action(grammar, rule, &(bool){false});
}

bool steering_is_conditional(const Grammar *grammar, RuleId rule)
{
    bool has_conditions = false;
    read_action(grammar, rule, &has_conditions);
    return has_conditions;
}

bool steering_has_jumps(const Grammar *grammar)
{
    for (RuleId rule = 0; rule < grammar->rule_count; rule++) {
        if (steering_of(grammar, rule).jump != JUMP_NONE)
            return true;
    }
    return false;
}

/* NULL if the step's action was not evaluated. */
static const Steered *find_steered(const Trace *trace, StepId step)
{
    const GArray *all = trace->steered;
    return all && all->len > 0 ? bsearch(&step, all->data, all->len, sizeof(Steered), compare_ints)
                               : NULL;
}

Steering steering_at(const Trace *trace, StepId step)
{
    const Steered *steered = find_steered(trace, step);
    return steered ? steered->steering : steering_of(trace->grammar, trace->steps[step].rule);
}

char *steering_complaint(const Trace *trace, StepId step)
{
    const Steered *steered = find_steered(trace, step);
    if (steered)
        return g_strdup(steered->complaint);
    const Grammar *grammar = trace->grammar;
    RuleId rule = trace->steps[step].rule;
    g_autoptr(GStringChunk) strings = g_string_chunk_new(grammar->rules[rule].action.length + 1);
    g_autoptr(GArray) tokens = marked_tokens(grammar, rule, strings);
    for (guint call = 0; call < tokens->len; call++) {
        if (!c_is(tokens, call, "yyerror") || c_token(tokens, call)->conditional)
            continue;
        for (guint i = call + 1, end = c_skip_brackets(tokens, i); i < end; i++) {
            if (*c_text(tokens, i) == '"')
                return g_strdup(c_text(tokens, i) + 1);
        }
    }
    return NULL;
}
