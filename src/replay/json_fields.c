#include "replay/json_fields.h"

#include "replay/generated.h"

int field_number(Logbook *book, const Record *object, const char *key)
{
    const json_t *value = record_get(object, key);
    if (!value || json_is_null(value))
        return -1;
    json_int_t number = json_integer_value(value);
    if (json_is_integer(value) && number >= 0 && number < INT32_MAX)
        return (int)number;
    logbook_fail(book, "'%s' takes a whole number from 0", key);
    return -1;
}

const char *field_text(Logbook *book, const Record *object, const char *key)
{
    const json_t *value = record_get(object, key);
    if (!value || json_is_null(value))
        return NULL;
    if (json_is_string(value))
        return logbook_keep(book, json_string_value(value), json_string_length(value));
    const int digits = 15; /* so that 0.1 stays 0.1 */
    g_autofree char *text = json_dumps(value, JSON_ENCODE_ANY | JSON_REAL_PRECISION(digits));
    return logbook_keep(book, text, strlen(text));
}

static Line whole_line(const char *text)
{
    return (Line){text, text + strlen(text)};
}

SymbolId field_terminal(Logbook *book, const json_t *name)
{
    const char *text = json_string_value(name);
    if (!text) {
        logbook_fail(book, "a token needs its 'symbol', as a string");
        return END_MARKER;
    }
    SymbolId symbol = grammar_find_symbol(book->grammar, text);
    if (symbol != NO_SYMBOL && grammar_is_terminal(book->grammar, symbol))
        return symbol;
    return require_terminal(book, whole_line(text));
}

/* Of two equal rules, the first serves. */
RuleTexts *rule_texts_new(const Grammar *grammar)
{
    RuleTexts *texts = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    for (RuleId rule = grammar->rule_count - 1; rule > START_RULE; rule--)
        g_hash_table_insert(texts, grammar_rule_text(grammar, rule, -1), GINT_TO_POINTER(rule));
    return texts;
}

/* The text as grammar_rule_text() would write it; NULL if it names an unknown symbol. */
static char *usual_spelling(const Grammar *grammar, const char *text)
{
    static const char *const NOTHING[] = {"ε", "%empty", "eps", "epsilon", "λ", NULL};
    g_auto(GStrv) sides = g_regex_split_simple("\\A\\s*+(.+?)\\s*+(?:→|->|::=|:)", text, 0, 0);
    if (g_strv_length(sides) < 2)
        return NULL;
    SymbolId lhs = grammar_find_symbol(grammar, sides[1]);
    if (lhs == NO_SYMBOL)
        return NULL;
    g_autoptr(GString) body = g_string_new(NULL);
    g_auto(GStrv) words = g_strsplit_set(sides[2] ? sides[2] : "", " \t", -1);
    for (char **word = words; *word; word++) {
        SymbolId symbol = **word ? grammar_find_symbol(grammar, *word) : NO_SYMBOL;
        if (symbol == NO_SYMBOL)
            symbol = find_terminal(grammar, whole_line(*word));
        if (symbol != NO_SYMBOL)
            g_string_append_printf(body, " %s", grammar_label(grammar, symbol));
        else if (**word && !g_strv_contains(NOTHING, *word))
            return NULL;
    }
    return g_strconcat(grammar_label(grammar, lhs), " →", body->len ? body->str : " ε", NULL);
}

static RuleId rule_written(const Grammar *grammar, RuleTexts *texts, const char *text)
{
    void *found = g_hash_table_lookup(texts, text);
    if (!found) {
        g_autofree char *usual = usual_spelling(grammar, text);
        found = usual ? g_hash_table_lookup(texts, usual) : NULL;
        g_hash_table_insert(texts, g_strdup(text), found);
    }
    return found ? GPOINTER_TO_INT(found) : NO_RULE;
}

RuleId field_rule(Logbook *book, RuleTexts *texts, const json_t *rule)
{
    const Grammar *grammar = book->grammar;
    json_int_t number = json_is_string(rule) ? rule_written(grammar, texts, json_string_value(rule))
                                             : json_integer_value(rule);
    if (number > START_RULE && number < grammar->rule_count)
        return (RuleId)number;
    if (json_is_integer(rule))
        logbook_fail(book, "this does not fit %s, whose rules are numbered from 1 to %d",
                     grammar->source->name, grammar->rule_count - 1);
    else if (json_is_string(rule))
        logbook_fail(book, "this does not fit %s, which has no such rule", grammar->source->name);
    else
        logbook_fail(book,
                     "this step needs its 'rule', as a number or as a text such as \"E -> E + T\"");
    return NO_RULE;
}
