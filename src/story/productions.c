#include "story/productions.h"

Color *production_colors(const Theme *theme, const Grammar *grammar)
{
    Color *colors = g_new(Color, (gsize)grammar->rule_count);
    colors[START_RULE] = theme->colors.text;
    for (RuleId rule = 1; rule < grammar->rule_count; rule++) {
        colors[rule] =
            g_array_index(theme->palette, Color, (guint)(rule - 1) % theme->palette->len);
        if (g_hash_table_size(theme->rule_colors) == 0)
            continue;
        g_autofree char *number = g_strdup_printf("%d", rule);
        g_autofree char *text = grammar_rule_text(grammar, rule, -1);
        g_autofree char *key = theme_rule_key(text);
        const Color *own = g_hash_table_lookup(theme->rule_colors, key);
        own = own ? own : g_hash_table_lookup(theme->rule_colors, number);
        if (own)
            colors[rule] = *own;
    }
    return colors;
}

Color action_color(const Theme *theme, const Color *rule_colors, Action action)
{
    bool names_rule = action.kind == ACTION_REDUCE || action.kind == ACTION_PREDICT;
    return names_rule ? rule_colors[action.target] : theme->colors.text;
}

double widest_rule(const Canvas *gauge, const Grammar *grammar)
{
    const double longest_shown = 26;
    double widest = 0;
    for (RuleId rule = 1; rule < grammar->rule_count && widest < longest_shown; rule++) {
        g_autofree char *text = grammar_rule_text(grammar, rule, -1);
        if (!grammar->rules[rule].useless)
            widest = fmax(widest, canvas_measure(gauge, text, SYMBOL));
    }
    return fmin(widest, longest_shown);
}

Phrase *item_phrase(const Theme *theme, const Grammar *grammar, const Color *rule_colors, Item item)
{
    g_autofree char *text = grammar_rule_text(grammar, item.rule, item.dot);
    Phrase *phrase = phrase_of(text, SYMBOL, rule_colors[item.rule]);
    g_autoptr(GString) lookaheads = g_string_new(NULL);
    for (int i = 0; item.lookaheads && i < grammar->terminal_column_count; i++) {
        if (bitset_has(item.lookaheads, grammar->columns[i]))
            g_string_append_printf(lookaheads, " %s", grammar_label(grammar, grammar->columns[i]));
    }
    if (lookaheads->len == 0)
        return phrase;
    /* A word parts them from the rule, since any mark could be a terminal too. */
    g_autofree char *lead = g_strconcat("  ", theme_word(theme, "item-lookaheads"), NULL);
    phrase_add(phrase, lead, PROSE, theme->colors.muted);
    phrase_add(phrase, lookaheads->str, SYMBOL_BOLD, theme->colors.lookahead.text);
    return phrase;
}

bool grammar_require_glyphs(const Canvas *canvas, const Grammar *grammar, GError **error)
{
    for (int i = 0; i < grammar->column_count; i++) {
        if (!canvas_require_glyphs(canvas, grammar_label(grammar, grammar->columns[i]), error))
            return false;
    }
    return true;
}
