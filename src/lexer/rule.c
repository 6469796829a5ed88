#include "lexer/rule.h"

#include "lexer/pattern.h"

#include <string.h>

void lex_rule_clear(LexRule *rule)
{
    g_free(rule->text);
    pattern_free(rule->pattern);
    pattern_free(rule->head);
    pattern_free(rule->tail);
    g_free(rule->modes);
    g_free(rule->action.reason);
    g_free(rule->shown);
    source_unref(rule->source);
    *rule = (LexRule){0};
}

GArray *lex_rules_new(void)
{
    GArray *rules = g_array_new(FALSE, FALSE, sizeof(LexRule));
    g_array_set_clear_func(rules, (GDestroyNotify)lex_rule_clear);
    return rules;
}

LexRule lex_rule_steal(LexRule *rule)
{
    LexRule stolen = *rule;
    *rule = (LexRule){0};
    return stolen;
}

SymbolId terminal_spelled(const Grammar *grammar, const char *text)
{
    /* A literal keeps its quotes in its name where another symbol is spelled the same. */
    g_autofree char *quoted = g_strdup_printf("'%s'", text);
    SymbolId symbol = text[0] ? grammar_find_symbol(grammar, quoted) : NO_SYMBOL;
    if (symbol == NO_SYMBOL)
        symbol = grammar_find_symbol(grammar, text);
    return symbol > END_MARKER && grammar_is_terminal(grammar, symbol) ? symbol : NO_SYMBOL;
}

RuleSet *rule_set_new(void)
{
    RuleSet *set = g_new0(RuleSet, 1);
    set->rules = lex_rules_new();
    set->mode_names = g_ptr_array_new_with_free_func(g_free);
    g_ptr_array_add(set->mode_names, g_strdup(FIRST_MODE_NAME));
    set->nodes = g_array_set_size(g_array_new(FALSE, TRUE, sizeof(TrieNode)), 1);
    set->entries = g_array_set_size(g_array_new(FALSE, TRUE, sizeof(TrieEntry)), 1);
    return set;
}

void rule_set_free(RuleSet *set)
{
    if (!set)
        return;
    g_array_unref(set->rules);
    g_ptr_array_unref(set->mode_names);
    g_array_unref(set->nodes);
    g_array_unref(set->entries);
    g_free(set);
}

static int add_node(RuleSet *set, char byte, int sibling)
{
    TrieNode node = {.byte = fold_case(byte), .sibling = sibling};
    g_array_append_val(set->nodes, node);
    return (int)set->nodes->len - 1;
}

static void hang_rule(RuleSet *set, int rule, const char *bytes)
{
    if (!trie_root(set, *bytes))
        set->roots[(unsigned char)fold_case(*bytes)] = add_node(set, *bytes, 0);
    int node = trie_root(set, *bytes);
    for (bytes++; *bytes; bytes++) {
        int child = trie_child(set, node, *bytes);
        if (!child) {
            child = add_node(set, *bytes, trie_node(set, node)->child);
            trie_node(set, node)->child = child;
        }
        node = child;
    }
    TrieEntry entry = {rule, trie_node(set, node)->entry};
    if (entry.next && trie_entry(set, entry.next)->rule == rule)
        return;
    trie_node(set, node)->entry = (int)set->entries->len;
    g_array_append_val(set->entries, entry);
}

bool lex_rule_can_start_with(const LexRule *rule, int byte)
{
    if (rule->text)
        return fold_case(rule->text[0]) == fold_case((char)byte);
    if (rule->recogniser)
        return byte >= 0x80 || strchr(rule->recogniser->first_bytes, byte);
    return rule->pattern && pattern_can_start_with(rule->pattern, byte);
}

void rule_set_add(RuleSet *set, LexRule rule)
{
    int index = (int)set->rules->len;
    g_array_append_val(set->rules, rule);
    const char *prefix = rule.pattern ? pattern_prefix(rule.pattern) : rule.text;
    if (prefix && *prefix) {
        hang_rule(set, index, prefix);
        return;
    }
    for (int byte = 1; byte < BYTE_VALUES; byte++) {
        if (lex_rule_can_start_with(&rule, byte))
            hang_rule(set, index, (char[]){(char)byte, '\0'});
    }
}

const LexRule *rule_set_longest_text(const RuleSet *set, const char *text)
{
    const LexRule *longest = NULL;
    size_t depth = 1;
    for (int node = trie_root(set, *text); node; node = trie_child(set, node, text[depth++])) {
        /* Later rules come first here, so the last one taken is the earliest. */
        for (int at = trie_node(set, node)->entry; at; at = trie_entry(set, at)->next) {
            const LexRule *rule = rule_set_rule(set, trie_entry(set, at)->rule);
            if (rule->text && memcmp(rule->text, text, depth) == 0)
                longest = rule;
        }
    }
    return longest;
}

bool rule_set_spells(const RuleSet *set, const char *text)
{
    const LexRule *rule = rule_set_longest_text(set, text);
    return rule && g_str_equal(rule->text, text);
}
