#include "lexer/line_end.h"

/* The symbols that can derive nothing that the user types. The passes go up and down by turns,
 * since a file may define its symbols in either order. */
static bool *find_silent(const Grammar *grammar, SymbolId closer)
{
    bool *silent = g_new0(bool, (gsize)grammar->symbol_count);
    silent[END_MARKER] = true;
    if (closer != NO_SYMBOL)
        silent[closer] = true;
    for (bool grew = true, goes_up = true; grew; goes_up = !goes_up) {
        grew = false;
        for (int i = 0; i < grammar->rule_count; i++) {
            const Rule *rule = &grammar->rules[goes_up ? grammar->rule_count - 1 - i : i];
            int count = 0;
            while (count < rule->length && silent[rule->rhs[count]])
                count++;
            if (count == rule->length && !silent[rule->lhs])
                grew = silent[rule->lhs] = true;
        }
    }
    return silent;
}

/* The symbols that can come last in a sentence. */
static bool *find_last(const Grammar *grammar, SymbolId closer)
{
    g_autofree bool *silent = find_silent(grammar, closer);
    bool *last = g_new0(bool, (gsize)grammar->symbol_count);
    g_autofree SymbolId *pending = g_new(SymbolId, (gsize)grammar->symbol_count);
    int pending_count = 0;
    pending[pending_count++] = grammar->start;
    last[grammar->start] = true;
    while (pending_count > 0) {
        int count = 0;
        const RuleId *rules = grammar_rules_of(grammar, pending[--pending_count], &count);
        for (int i = 0; i < count; i++) {
            const Rule *rule = &grammar->rules[rules[i]];
            for (int place = rule->length - 1; place >= 0; place--) {
                SymbolId symbol = rule->rhs[place];
                if (!last[symbol] && !grammar_is_terminal(grammar, symbol))
                    pending[pending_count++] = symbol;
                last[symbol] = true;
                if (!silent[symbol])
                    break;
            }
        }
    }
    return last;
}

static Token from_end(const GArray *tokens, guint place)
{
    return g_array_index(tokens, Token, tokens->len - place);
}

static bool ends_in_line_break(const GArray *tokens, const Source *input)
{
    if (tokens->len == 0)
        return false;
    Span span = from_end(tokens, 1).span;
    for (uint32_t i = 0; i < span.length; i++) {
        if (input->text[span.offset + i] != '\n')
            return false;
    }
    return true;
}

void settle_line_end(GArray *tokens, const Source *input, const Grammar *grammar, SymbolId closer)
{
    if (!ends_in_line_break(tokens, input))
        return;
    g_autofree bool *last = find_last(grammar, closer);
    Token line_break = from_end(tokens, 1);
    if (line_break.span.length == 0 &&
        (tokens->len == 1 || line_break.symbol == closer || last[from_end(tokens, 2).symbol]))
        g_array_set_size(tokens, tokens->len - 1);
    while (ends_in_line_break(tokens, input) && !last[from_end(tokens, 1).symbol])
        g_array_set_size(tokens, tokens->len - 1);
}
