#include "lexer/listing.h"

#include "lexer/rule.h"
#include "lexer/visible.h"

#include <string.h>

static const char *const OUTCOMES[] = {
    [DO_SKIP] = "skip", [DO_TOKEN] = NULL,    [DO_CHARACTER] = "character",
    [DO_END] = "end",   [DO_ERROR] = "error", [DO_UNDECIDED] = "undecided",
    [DO_ECHO] = "skip",
};

/* "<A,B>" for a rule that is not for the first mode. */
static void append_modes(GString *text, const RuleSet *set, const BitWord *modes)
{
    if (!modes || bitset_has(modes, FIRST_MODE))
        return;
    for (guint mode = 0; mode < set->mode_names->len; mode++) {
        if (bitset_has(modes, (int)mode))
            g_string_append_printf(text, "%c%s", text->len ? ',' : '<',
                                   (const char *)set->mode_names->pdata[mode]);
    }
    g_string_append_c(text, '>');
}

static char *pattern_text(const RuleSet *set, const LexRule *rule)
{
    if (rule->recogniser)
        return NULL;
    g_autoptr(GString) text = g_string_new(NULL);
    append_modes(text, set, rule->modes);
    if (rule->shown)
        g_string_append(text, rule->shown);
    else
        g_string_append_printf(text, strchr(rule->text, '"') ? "'%s'" : "\"%s\"", rule->text);
    return visible_text(text->str, text->len);
}

static bool is_bare_name(const LexRule *rule, const Grammar *grammar)
{
    return !rule->shown && rule->text &&
           g_str_equal(rule->text, grammar->symbols[rule->action.terminal].name);
}

/* That NUM can be typed as "NUM" is not worth a line beside the rule for numbers. */
static void demote_names(Listing *listing, const RuleSet *set, const Grammar *grammar)
{
    g_autofree bool *has_other = g_new0(bool, (gsize)grammar->terminal_count);
    for (int i = 0; i < listing->rule_count; i++) {
        const ListedRule *listed = &listing->rules[i];
        if (!listed->outcome && !listed->minor && !is_bare_name(rule_set_rule(set, i), grammar))
            has_other[listed->terminal] = true;
    }
    for (int i = 0; i < listing->rule_count; i++) {
        ListedRule *listed = &listing->rules[i];
        if (!listed->outcome && is_bare_name(rule_set_rule(set, i), grammar))
            listed->minor |=
                has_other[listed->terminal] || grammar->symbols[listed->terminal].useless;
    }
}

Listing *listing_new(const RuleSet *set, const Grammar *grammar)
{
    Listing *listing = g_new(Listing, 1);
    *listing = (Listing){g_new(ListedRule, set->rules->len), (int)set->rules->len,
                         (const char *const *)set->mode_names->pdata, (int)set->mode_names->len};
    for (int i = 0; i < listing->rule_count; i++) {
        const LexRule *rule = rule_set_rule(set, i);
        LexActionKind kind = rule->action.kind;
        listing->rules[i] = (ListedRule){
            .pattern = pattern_text(set, rule),
            .kind = rule->recogniser ? rule->recogniser->name : NULL,
            .terminal = kind == DO_TOKEN ? rule->action.terminal : NO_SYMBOL,
            .outcome = OUTCOMES[kind],
            .modes = rule->modes,
            .minor = rule->minor,
            .source = rule->source,
            .code = rule->code,
            .is_default = kind == DO_ECHO,
        };
    }
    demote_names(listing, set, grammar);
    return listing;
}

void listing_free(Listing *listing)
{
    if (!listing)
        return;
    for (int i = 0; i < listing->rule_count; i++)
        g_free(listing->rules[i].pattern);
    g_free(listing->rules);
    g_free(listing);
}
