#include "replay/generated.h"

#include "lexer/c_tokens.h"
#include "lexer/visible.h"
#include "parse/steering.h"

enum { QUOTED_CHARACTERS = 40 };

static Move reduction(RuleId rule)
{
    return (Move){.action = ACTION_REDUCE, .rule = rule, .state = NO_STATE};
}

void announce_reduction(Logbook *book, RuleId rule)
{
    if (rule <= START_RULE || rule >= book->grammar->rule_count)
        logbook_fail(book, "this does not fit %s, which has no such rule",
                     book->grammar->source->name);
    else if (logbook_has_handle(book, rule))
        book->announced = rule;
    else
        logbook_move(book, reduction(rule)); /* to be refused at this line */
}

void complete_reduction(Logbook *book)
{
    RuleId rule = book->announced;
    if (rule == NO_RULE)
        return;
    book->announced = NO_RULE;
    logbook_move(book, reduction(rule));
    if (book->quiet_shifts > 0 && steering_of(book->grammar, rule).ends_quiet)
        book->quiet_shifts = 0;
}

bool is_fresh_from_error(const Logbook *book)
{
    return book->quiet_shifts == QUIET_TOKENS;
}

void notice_error(Logbook *book)
{
    ActionKind last = logbook_last_action(book);
    bool is_recovering = last == ACTION_ERROR || last == ACTION_POP || last == ACTION_SHIFT_ERROR ||
                         (last == ACTION_DISCARD && is_fresh_from_error(book));
    if (is_recovering && book->announced == NO_RULE)
        return;
    Remark remark = book->announced != NO_RULE ? REMARK_RAISED
                    : book->quiet_shifts > 0   ? REMARK_QUIET
                                               : REMARK_NONE;
    logbook_move(book, (Move){.action = ACTION_ERROR,
                              .remark = remark,
                              .rule = book->announced,
                              .state = NO_STATE});
    book->announced = NO_RULE;
    book->quiet_shifts = QUIET_TOKENS;
}

/* Without a rule for `error`, emptying the stack is no attempt to recover but the way out. */
void recover_by_pop(Logbook *book)
{
    notice_error(book);
    if (grammar_uses_error(book->grammar))
        logbook_do(book, ACTION_POP);
}

void recover_by_shift(Logbook *book)
{
    notice_error(book);
    logbook_do(book, ACTION_SHIFT_ERROR);
}

void recover_by_discard(Logbook *book)
{
    if (!is_fresh_from_error(book) || book->announced != NO_RULE)
        notice_error(book);
    logbook_do(book, ACTION_DISCARD);
}

void give_up(Logbook *book)
{
    if (book->is_over)
        return;
    if (!is_fresh_from_error(book) || book->announced != NO_RULE)
        notice_error(book);
    if (grammar_uses_error(book->grammar) || logbook_last_action(book) != ACTION_ERROR)
        logbook_do(book, ACTION_GIVE_UP);
    book->is_over = true;
}

static bool mentions_any(Source *source, Span code, const GPtrArray *names)
{
    for (guint i = 0; i < names->len; i++) {
        if (g_strstr_len(source->text + code.offset, code.length, names->pdata[i]) &&
            c_mentions(source, code, names->pdata[i]))
            return true;
    }
    return false;
}

/* By its name, or by that of a macro which the grammar's own code defines to lead to it. */
static bool action_may_call(const Grammar *grammar, RuleId rule, const char *name)
{
    g_autoptr(GPtrArray) names = g_ptr_array_new_with_free_func(g_free);
    g_ptr_array_add(names, g_strdup(name));
    g_autoptr(GRegex) definition =
        g_regex_new("#[ \\t]*+define[ \\t]++(\\w++)((?:\\\\\\n|.)*+)", G_REGEX_RAW, 0, NULL);
    for (guint i = 0; i < grammar->semantics.code->len; i++) {
        Span code = g_array_index(grammar->semantics.code, Span, i);
        g_autoptr(GMatchInfo) match = NULL;
        g_regex_match_full(definition, grammar->source->text + code.offset, code.length, 0, 0,
                           &match, NULL);
        for (int start, end; g_match_info_matches(match); g_match_info_next(match, NULL)) {
            g_match_info_fetch_pos(match, 2, &start, &end);
            Span body = {code.offset + (uint32_t)start, (uint32_t)(end - start)};
            if (mentions_any(grammar->source, body, names))
                g_ptr_array_add(names, g_match_info_fetch(match, 1));
        }
    }
    return mentions_any(grammar->source, grammar->rules[rule].action, names);
}

void leave_by_action(Logbook *book)
{
    RuleId rule = book->announced;
    if (rule == NO_RULE || book->is_over)
        return;
    bool aborts = action_may_call(book->grammar, rule, "YYABORT") ||
                  action_may_call(book->grammar, rule, "YYNOMEM");
    bool accepts = action_may_call(book->grammar, rule, "YYACCEPT");
    book->ends_either_way = aborts && accepts;
    if (aborts != accepts)
        logbook_move(book, (Move){.action = ACTION_STOP,
                                  .remark = aborts ? REMARK_ABORTED : REMARK_ACCEPTED,
                                  .rule = rule,
                                  .state = NO_STATE});
}

void read_afresh(Logbook *book)
{
    if (logbook_lookahead(book) > END_MARKER)
        logbook_move(book, (Move){.action = ACTION_DISCARD,
                                  .remark = REMARK_CLEARED,
                                  .rule = NO_RULE,
                                  .state = NO_STATE});
}

static SymbolId terminal_named(const Grammar *grammar, const char *name)
{
    SymbolId symbol = grammar_find_symbol(grammar, name);
    return symbol != NO_SYMBOL && grammar_is_terminal(grammar, symbol) ? symbol : NO_SYMBOL;
}

static bool is_literal(const Symbol *symbol, char quote, const char *text)
{
    if (quote == symbol->quote)
        return g_str_equal(symbol->text, text) ||
               (quote == '"' && g_strcmp0(symbol->literal, text) == 0);
    return quote == '"' && g_strcmp0(symbol->literal, text) == 0 && symbol->has_alias;
}

/* The grammar's index of spellings is right unless two symbols differ only in their quotes. */
static SymbolId terminal_quoted(const Grammar *grammar, char quote, const char *text)
{
    SymbolId likely = terminal_named(grammar, text);
    if (likely != NO_SYMBOL && is_literal(&grammar->symbols[likely], quote, text))
        return likely;
    for (SymbolId terminal = 0; terminal < grammar->terminal_count; terminal++) {
        if (is_literal(&grammar->symbols[terminal], quote, text))
            return terminal;
    }
    return likely;
}

const char *const *invalid_token_names(void)
{
    static const char *const NAMES[] = {"invalid token", "$undefined", "illegal-symbol", NULL};
    return NAMES;
}

static SymbolId own_terminal(const Grammar *grammar, const char *name)
{
    static const char *const ENDS[] = {"$end", "end of file", "end-of-file", "$", NULL};
    if (g_strv_contains(ENDS, name))
        return END_MARKER;
    return g_strv_contains(invalid_token_names(), name) ? grammar->invalid_token : NO_SYMBOL;
}

/* Whether every backslash has a character after it. */
static bool ends_escapes(const char *text)
{
    for (; *text; text++) {
        if (*text == '\\' && !*++text)
            return false;
    }
    return true;
}

SymbolId find_terminal(const Grammar *grammar, Line spelling)
{
    size_t length = line_length(spelling);
    if (length == 0)
        return NO_SYMBOL;
    char quote = spelling.at[0];
    bool is_quoted = length >= 2 && (quote == '\'' || quote == '"') && spelling.end[-1] == quote;
    g_autofree char *text = line_copy((Line){spelling.at + is_quoted, spelling.end - is_quoted});
    g_autofree char *unescaped = is_quoted && ends_escapes(text) ? g_strcompress(text) : NULL;
    SymbolId found = is_quoted ? terminal_quoted(grammar, quote, unescaped ? unescaped : text)
                               : terminal_named(grammar, text);
    return found != NO_SYMBOL ? found : own_terminal(grammar, text);
}

SymbolId require_terminal(Logbook *book, Line spelling)
{
    SymbolId terminal = find_terminal(book->grammar, spelling);
    if (terminal != NO_SYMBOL)
        return terminal;
    g_autofree char *shown = visible_excerpt(spelling.at, line_length(spelling), QUOTED_CHARACTERS);
    logbook_fail(book, "this does not fit %s, which has no token %s", book->grammar->source->name,
                 shown);
    return END_MARKER;
}

void check_left_side(Logbook *book, Line spelling)
{
    if (book->announced == NO_RULE)
        return;
    const Symbol *lhs = &book->grammar->symbols[book->grammar->rules[book->announced].lhs];
    /* Each generator has its own names for the rules of actions in mid-rule. */
    if (line_is(spelling, lhs->text) ||
        (lhs->is_helper && (*spelling.at == '$' || *spelling.at == '@')))
        return;
    g_autofree char *shown = visible_excerpt(spelling.at, line_length(spelling), QUOTED_CHARACTERS);
    g_autofree char *rule = grammar_rule_text(book->grammar, book->announced, -1);
    logbook_fail(book, "this does not fit %s: the parser reduces to %s, but rule %d is %s",
                 book->grammar->source->name, shown, book->announced, rule);
}
