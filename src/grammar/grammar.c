#include "grammar/grammar.h"

void symbol_clear(Symbol *symbol)
{
    g_free(symbol->name);
    g_free(symbol->label);
    g_free(symbol->literal);
    g_free(symbol->text);
}

void grammar_free(Grammar *grammar)
{
    if (!grammar)
        return;
    for (SymbolId symbol = 0; symbol < grammar->symbol_count; symbol++)
        symbol_clear(&grammar->symbols[symbol]);
    g_free(grammar->symbols);
    g_free(grammar->columns);
    g_free(grammar->rules);
    g_free(grammar->rhs_symbols);
    g_free(grammar->rules_by_lhs);
    g_free(grammar->rules_by_lhs_start);
    g_hash_table_unref(grammar->spellings);
    g_array_unref(grammar->token_rules);
    g_array_unref(grammar->annotations);
    g_array_unref(grammar->semantics.code);
    source_unref(grammar->source);
    g_free(grammar);
}

const RuleId *grammar_rules_of(const Grammar *grammar, SymbolId nonterminal, int *count)
{
    const int *start = &grammar->rules_by_lhs_start[nonterminal];
    *count = start[1] - start[0];
    return grammar->rules_by_lhs + start[0];
}

SymbolId grammar_find_symbol(const Grammar *grammar, const char *spelling)
{
    gpointer symbol = NULL;
    if (!g_hash_table_lookup_extended(grammar->spellings, spelling, NULL, &symbol))
        return NO_SYMBOL;
    return GPOINTER_TO_INT(symbol);
}

bool grammar_has_fallbacks(const Grammar *grammar)
{
    bool found = grammar->wildcard != END_MARKER;
    for (SymbolId terminal = 0; terminal < grammar->terminal_count; terminal++)
        found |= grammar->symbols[terminal].fallback != END_MARKER;
    return found;
}

char *grammar_rule_text(const Grammar *grammar, RuleId rule, int dot)
{
    const Rule *shown = &grammar->rules[rule];
    GString *text = g_string_new(grammar_label(grammar, shown->lhs));
    g_string_append(text, " →");
    for (int i = 0; i <= shown->length; i++) {
        if (i == dot)
            g_string_append(text, " •");
        if (i < shown->length) {
            g_string_append_c(text, ' ');
            g_string_append(text, grammar_label(grammar, shown->rhs[i]));
        }
    }
    if (shown->length == 0 && dot < 0)
        g_string_append(text, " ε");
    return g_string_free(text, FALSE);
}

static void token_rule_clear(gpointer data)
{
    TokenRule *rule = data;
    g_free(rule->terminal);
    g_free(rule->pattern);
    g_free(rule->mode);
    g_free(rule->next_mode);
    source_unref(rule->source);
}

GArray *token_rules_new(void)
{
    GArray *rules = g_array_new(FALSE, TRUE, sizeof(TokenRule));
    g_array_set_clear_func(rules, token_rule_clear);
    return rules;
}
