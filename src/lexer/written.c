#include "lexer/written.h"

#include "base/suggest.h"
#include "lexer/conventions.h"
#include "lexer/flex_action.h"
#include "lexer/pattern.h"

static void move_rule(GArray *to, LexRule *rule)
{
    LexRule moved = lex_rule_steal(rule);
    g_array_append_val(to, moved);
}

static LexRule flex_default_rule(Source *flex_file)
{
    LexRule rule = {.action.kind = DO_ECHO, .minor = true, .shown = g_strdup(".|\\n")};
    rule.source = source_ref(flex_file);
    rule.pattern = flex_any_byte();
    rule.modes = memset(g_new(BitWord, MODE_WORDS), 0xFF, MODE_WORDS * sizeof(BitWord));
    return rule;
}

bool written_add_flex(WrittenRules *written, Source *flex_file, GError **error)
{
    if (flex_file->length > LIMIT_LEXER_BYTES)
        return fail(error, "%s: larger than the limit of %d MiB for a Flex file", flex_file->name,
                    LIMIT_LEXER_BYTES >> 20);
    g_autoptr(FlexFile) file = flex_file_read(flex_file);
    if (draft_ok(file->draft))
        flex_read_actions(file, written->grammar);
    if (!draft_ok(file->draft)) {
        g_propagate_error(error, g_steal_pointer(&file->draft->error));
        return false;
    }
    written->set->from_flex = true;
    memcpy(written->inclusive, file->inclusive, sizeof written->inclusive);
    for (guint mode = FIRST_MODE + 1; file->mode_names->pdata[mode]; mode++)
        g_ptr_array_add(written->set->mode_names, g_strdup(file->mode_names->pdata[mode]));
    for (guint i = 0; i < file->rules->len; i++) {
        FlexRule *flex = &g_array_index(file->rules, FlexRule, i);
        flex->rule.code = flex->action;
        move_rule(written->rules, &flex->rule);
    }
    if (!file->no_default) {
        LexRule rule = flex_default_rule(flex_file);
        g_array_append_val(written->rules, rule);
    }
    return true;
}

static bool fail_in(GError **error, const TokenRule *rule, char *message)
{
    fail_at(error, rule->source, rule->span, "%s", message);
    g_free(message);
    return false;
}

static int find_mode(const RuleSet *set, const char *name)
{
    guint mode = 0;
    if (!name)
        return FIRST_MODE;
    if (g_ptr_array_find_with_equal_func(set->mode_names, name, g_str_equal, &mode))
        return (int)mode;
    return word_rank("initial default DEFAULT_MODE", name) >= 0 ? FIRST_MODE : -1;
}

/* A mode exists by having a rule. */
static bool declare_modes(RuleSet *set, const GArray *token_rules, GError **error)
{
    for (guint i = 0; i < token_rules->len; i++) {
        const TokenRule *rule = &g_array_index(token_rules, TokenRule, i);
        if (i == LIMIT_LEXER_RULES)
            return fail_in(error, rule,
                           g_strdup_printf("more than the limit of %u lexical rules", i));
        if (find_mode(set, rule->mode) >= 0)
            continue;
        if (set->mode_names->len == LIMIT_LEXER_MODES)
            return fail_in(error, rule,
                           g_strdup_printf("more than the limit of %d modes", LIMIT_LEXER_MODES));
        g_ptr_array_add(set->mode_names, g_strdup(rule->mode));
    }
    return true;
}

static bool fail_unknown_terminal(GError **error, const Grammar *grammar, const TokenRule *rule)
{
    g_autofree const char **names = g_new0(const char *, (gsize)grammar->terminal_count);
    for (SymbolId terminal = END_MARKER + 1; terminal < grammar->terminal_count; terminal++)
        names[terminal - 1] = grammar->symbols[terminal].name;
    const char *nearest = suggest(rule->terminal, names);
    g_autofree char *hint = nearest ? g_strdup_printf("; did you mean '%s'?", nearest) : NULL;
    return fail_in(error, rule,
                   g_strdup_printf("'%s' is not a terminal of the grammar%s", rule->terminal,
                                   hint ? hint : ""));
}

static bool read_action(const WrittenRules *written, const TokenRule *rule, LexAction *action,
                        GError **error)
{
    const Grammar *grammar = written->grammar;
    if (rule->role == PATTERN_TOKEN) {
        action->kind = DO_TOKEN;
        action->terminal = grammar_find_symbol(grammar, rule->terminal);
        if (action->terminal <= END_MARKER || !grammar_is_terminal(grammar, action->terminal))
            return fail_unknown_terminal(error, grammar, rule);
    }
    action->joins_next = rule->role == PATTERN_MORE;
    if (rule->next_mode)
        action->change = rule->pushes ? MODE_PUSH : MODE_SET;
    else
        action->change = rule->pops ? MODE_POP : MODE_STAY;
    action->next_mode = find_mode(written->set, rule->next_mode);
    return action->next_mode >= 0 ||
           fail_in(error, rule,
                   g_strdup_printf("no rule is for the mode '%s'; the first mode is called %s",
                                   rule->next_mode, FIRST_MODE_NAME));
}

static bool compile(const WrittenRules *written, const TokenRule *token_rule, LexRule *rule,
                    GError **error)
{
    *rule = (LexRule){0};
    if (!read_action(written, token_rule, &rule->action, error))
        return false;
    g_autoptr(GError) problem = NULL;
    rule->pattern = pattern_new(token_rule->pattern, &problem);
    if (!rule->pattern)
        return fail_in(error, token_rule,
                       g_strdup_printf("this pattern is not valid: %s", problem->message));
    rule->modes = g_new0(BitWord, MODE_WORDS);
    if (token_rule->mode)
        bitset_add(rule->modes, find_mode(written->set, token_rule->mode));
    else
        bitset_union(rule->modes, written->inclusive, MODE_WORDS);
    rule->shown = g_strdup(token_rule->pattern);
    rule->source = source_ref(token_rule->source);
    rule->span = token_rule->span;
    return true;
}

static bool compile_all(const WrittenRules *written, const GArray *token_rules, GArray *rules,
                        GError **error)
{
    if (!declare_modes(written->set, token_rules, error))
        return false;
    for (guint i = 0; i < token_rules->len; i++) {
        LexRule rule;
        if (!compile(written, &g_array_index(token_rules, TokenRule, i), &rule, error))
            return false;
        g_array_append_val(rules, rule);
    }
    return true;
}

bool written_add_token_rules(WrittenRules *written, const GArray *token_rules, GError **error)
{
    return compile_all(written, token_rules, written->rules, error);
}

static bool replaces(const LexRule *override, const LexRule *rule)
{
    return override->action.kind == DO_TOKEN && rule->action.kind == DO_TOKEN &&
           override->action.terminal == rule->action.terminal;
}

static bool may_settle(const LexRule *override, const LexRule *rule)
{
    for (int byte = 1; byte < BYTE_VALUES && rule->action.kind == DO_UNDECIDED; byte++) {
        if (lex_rule_can_start_with(rule, byte) && lex_rule_can_start_with(override, byte))
            return true;
    }
    return false;
}

/* Standing where the rule it replaces stood, an override for identifiers still loses ties to the
 * keywords before it. One that replaces nothing comes first. */
static guint place_of(const LexRule *override, const GArray *rules)
{
    for (guint i = 0; i < rules->len; i++) {
        const LexRule *rule = &g_array_index(rules, LexRule, i);
        if (replaces(override, rule) || may_settle(override, rule))
            return i;
    }
    return 0;
}

bool written_override(WrittenRules *written, const GArray *overrides, GError **error)
{
    g_autoptr(GArray) added = lex_rules_new();
    if (!compile_all(written, overrides, added, error))
        return false;
    g_autoptr(GArray) old = written->rules;
    g_autofree guint *places = g_new(guint, added->len);
    g_autofree bool *is_replaced = g_new0(bool, (gsize)written->grammar->terminal_count);
    for (guint i = 0; i < added->len; i++) {
        const LexRule *override = &g_array_index(added, LexRule, i);
        places[i] = place_of(override, old);
        if (override->action.kind == DO_TOKEN)
            is_replaced[override->action.terminal] = true;
    }
    written->rules = lex_rules_new();
    for (guint place = 0; place <= old->len; place++) {
        for (guint i = 0; i < added->len; i++) {
            if (places[i] == place)
                move_rule(written->rules, &g_array_index(added, LexRule, i));
        }
        LexRule *rule = place < old->len ? &g_array_index(old, LexRule, place) : NULL;
        if (rule && (rule->action.kind != DO_TOKEN || !is_replaced[rule->action.terminal]))
            move_rule(written->rules, rule);
    }
    return true;
}
