#include "report/wording.h"

void append_terminals(GString *text, const Grammar *grammar, const BitWord *set)
{
    const char *gap = "";
    for (int i = 0; i < grammar->terminal_column_count; i++) {
        if (!bitset_has(set, grammar->columns[i]))
            continue;
        append_text(text, gap);
        append_text(text, grammar_label(grammar, grammar->columns[i]));
        gap = " ";
    }
}

void append_token_label(GString *text, const Tokens *tokens, const Grammar *grammar, TokenId token)
{
    Span span = tokens->items[token].span;
    const char *written = tokens->source->text + span.offset;
    bool is_plain = span.length > 0 && *written != ' ';
    for (uint32_t i = 0; is_plain && i < span.length; i++)
        is_plain = g_ascii_isprint(written[i]);
    if (is_plain) {
        append_bytes(text, written, span.length);
        return;
    }
    g_autofree char *label = tokens_label(tokens, grammar, token);
    append_text(text, label);
}

void append_leaf_label(GString *text, const Tokens *tokens, const Grammar *grammar, TokenId token)
{
    const char *symbol = grammar_label(grammar, tokens->items[token].symbol);
    append_text(text, symbol);
    gsize bare = text->len;
    append_text(text, ": ");
    append_token_label(text, tokens, grammar, token);
    if (g_str_equal(text->str + bare + strlen(": "), symbol))
        append_until(text, text->str + bare);
}

void append_rule_text(GString *text, const Grammar *grammar, RuleId rule, int dot)
{
    g_autofree char *written = grammar_rule_text(grammar, rule, dot);
    append_text(text, written);
}

void append_action_text(GString *text, Action action)
{
    append_text(text, action_key(action.kind));
    if ((action.kind == ACTION_SHIFT && action.target != NO_STATE) ||
        action.kind == ACTION_REDUCE || action.kind == ACTION_PREDICT) {
        g_string_append_c(text, ' ');
        append_number(text, action.target);
    }
}

void print_rules(Printer *printer, const Grammar *grammar, RuleId first)
{
    for (RuleId rule = first; rule < grammar->rule_count; rule++) {
        g_string_append_printf(printer->text, "%5d  ", rule);
        append_rule_text(printer->text, grammar, rule, -1);
        if (grammar->rules[rule].useless)
            append_text(printer->text, "    (useless)");
        printer_end_line(printer);
    }
}
