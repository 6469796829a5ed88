#include "parse/steering.h"

#include "lexer/c_tokens.h"
#include "lexer/conventions.h"

static Jump jump_named(const char *name)
{
    return (Jump)(word_rank("YYERROR YYABORT YYACCEPT", name) + 1);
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

Steering steering_of(const Grammar *grammar, RuleId rule)
{
    Steering steering = {0};
    if (!may_steer(grammar, rule))
        return steering;
    g_autoptr(GStringChunk) strings = g_string_chunk_new(grammar->rules[rule].action.length);
    g_autoptr(GArray) tokens = marked_tokens(grammar, rule, strings);
    bool may_have_left = false;
    for (guint i = 0; i < tokens->len && steering.jump == JUMP_NONE; i++) {
        const char *text = c_text(tokens, i);
        bool is_conditional = c_token(tokens, i)->conditional;
        may_have_left |= word_rank("goto break #", text) >= 0 ||
                         (is_conditional && (jump_named(text) || g_str_equal(text, "return")));
        if (is_conditional)
            continue;
        steering.ends_quiet |= g_str_equal(text, "yyerrok");
        steering.clears_lookahead |= g_str_equal(text, "yyclearin");
        steering.jump = may_have_left ? JUMP_NONE : jump_named(text);
    }
    return steering;
}

bool steering_has_jumps(const Grammar *grammar)
{
    for (RuleId rule = 0; rule < grammar->rule_count; rule++) {
        if (steering_of(grammar, rule).jump != JUMP_NONE)
            return true;
    }
    return false;
}

char *steering_complaint(const Grammar *grammar, RuleId rule)
{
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
