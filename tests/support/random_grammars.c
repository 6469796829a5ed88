#include "support/random_grammars.h"

#include "support/grammars.h"

static void append_precedence(GString *text, GRand *random, int terminal_count)
{
    static const char *const DIRECTIVES[] = {"%left", "%right", "%nonassoc", "%precedence"};
    bool open = false;
    for (int i = 0; i < terminal_count; i++) {
        if (g_rand_int_range(random, 0, 5) == 0)
            continue;
        if (!open || g_rand_int_range(random, 0, 3) > 0)
            g_string_append_printf(text, "\n%s", DIRECTIVES[g_rand_int_range(random, 0, 4)]);
        open = true;
        g_string_append_printf(text, " '%c'", 'a' + i);
    }
}

/* Draws the nonterminals from `first` up to `count`. */
static void append_alternative(GString *text, GRand *random, int terminal_count, int first,
                               int count)
{
    static const int LENGTHS[] = {0, 1, 1, 2, 2, 3, 3, 4};
    for (int i = LENGTHS[g_rand_int_range(random, 0, G_N_ELEMENTS(LENGTHS))]; i > 0; i--) {
        if (first < count && g_rand_boolean(random))
            g_string_append_printf(text, " %c", 'A' + g_rand_int_range(random, first, count));
        else
            g_string_append_printf(text, " '%c'",
                                   'a' + g_rand_int_range(random, 0, terminal_count));
    }
}

char *random_grammar_text(GRand *random, bool with_precedence)
{
    int terminal_count = g_rand_int_range(random, 2, 7);
    int count = g_rand_int_range(random, 1, 6);
    GString *text = g_string_new(NULL);
    if (with_precedence)
        append_precedence(text, random, terminal_count);
    g_string_append(text, "\n%%\n");

    /* One alternative of each nonterminal uses only later ones, so that all derive something. */
    for (int lhs = 0; lhs < count; lhs++) {
        int alternatives = g_rand_int_range(random, 1, 5);
        int way_out = g_rand_int_range(random, 0, alternatives);
        g_string_append_printf(text, "%c:", 'A' + lhs);
        for (int i = 0; i < alternatives; i++) {
            append_alternative(text, random, terminal_count, i == way_out ? lhs + 1 : 0, count);
            if (with_precedence && g_rand_int_range(random, 0, 4) == 0)
                g_string_append_printf(text, " %%prec '%c'",
                                       'a' + g_rand_int_range(random, 0, terminal_count));
            g_string_append(text, i + 1 < alternatives ? " |" : " ;\n");
        }
    }
    if (g_rand_int_range(random, 0, 8) == 0)
        g_string_append(text, "A: Barren 'a' ;\nBarren: 'b' Barren ;\n");
    return g_string_free(text, FALSE);
}

static void append_symbols(GString *text, const Grammar *grammar, const Rule *rule, int first,
                           int end)
{
    for (int i = first; i < end; i++) {
        const char *quote = grammar_is_terminal(grammar, rule->rhs[i]) ? "'" : "";
        g_string_append_printf(text, " %s%s%s", quote, grammar->symbols[rule->rhs[i]].name, quote);
    }
}

char *random_recovering_grammar_text(GRand *random)
{
    static const char *const ACTIONS[] = {"",
                                          "",
                                          "",
                                          "{ yyerrok; }",
                                          "{ yyclearin; }",
                                          "{ yyerrok; yyclearin; }",
                                          "{ /* yyerrok; */ (void)\"yyclearin\"; }"};
    g_autofree char *plain = random_grammar_text(random, g_rand_boolean(random));
    g_autoptr(Grammar) grammar = grammar_from_text(plain);
    GString *text = g_string_new(plain);
    for (int count = g_rand_int_range(random, 1, 4); count > 0;) {
        const Rule *rule = &grammar->rules[g_rand_int_range(random, 1, grammar->rule_count)];
        if (rule->useless)
            continue;
        int cut = g_rand_int_range(random, 0, rule->length + 1);
        g_string_append_printf(text, "%s:", grammar_label(grammar, rule->lhs));
        append_symbols(text, grammar, rule, 0, cut);
        g_string_append(text, " error");
        append_symbols(text, grammar, rule, g_rand_int_range(random, cut, rule->length + 1),
                       rule->length);
        g_string_append_printf(text, " %s ;\n",
                               ACTIONS[g_rand_int_range(random, 0, G_N_ELEMENTS(ACTIONS))]);
        count--;
    }
    return g_string_free(text, FALSE);
}

/* For each nonterminal, a rule that leads to terminals without coming back to it. */
static RuleId *find_ways_out(const Grammar *grammar)
{
    RuleId *ways = g_new0(RuleId, (size_t)grammar->symbol_count); /* START_RULE until found */
    for (bool found = true; found;) {
        found = false;
        for (RuleId id = START_RULE + 1; id < grammar->rule_count; id++) {
            const Rule *rule = &grammar->rules[id];
            bool leads_out = !rule->useless && !ways[rule->lhs];
            for (int i = 0; leads_out && i < rule->length; i++)
                leads_out = grammar_is_terminal(grammar, rule->rhs[i]) || ways[rule->rhs[i]];
            if (leads_out)
                ways[rule->lhs] = id;
            found |= leads_out;
        }
    }
    return ways;
}

GArray *random_sentence(GRand *random, const Grammar *grammar, int size)
{
    g_autofree RuleId *ways_out = find_ways_out(grammar);
    GArray *sentence = g_array_new(FALSE, FALSE, sizeof(SymbolId));
    g_autoptr(GArray) stack = g_array_new(FALSE, FALSE, sizeof(SymbolId));
    g_array_append_val(stack, grammar->start);
    while (stack->len > 0) {
        SymbolId top = g_array_index(stack, SymbolId, stack->len - 1);
        g_array_set_size(stack, stack->len - 1);
        if (grammar_is_terminal(grammar, top)) {
            g_array_append_val(sentence, top);
            continue;
        }
        int count = 0;
        const RuleId *rules = grammar_rules_of(grammar, top, &count);
        const Rule *rule =
            &grammar->rules[size-- > 0 ? rules[g_rand_int_range(random, 0, count)] : ways_out[top]];
        for (int i = rule->length - 1; i >= 0; i--)
            g_array_append_val(stack, rule->rhs[i]);
    }
    return sentence;
}

void damage_sentence(GRand *random, const Grammar *grammar, GArray *sentence)
{
    guint place = (guint)g_rand_int_range(random, 0, (int)sentence->len + 1);
    int kind = g_rand_int_range(random, 0, 3);
    int terminal_count = grammar->terminal_column_count - 1;
    if (kind != 0 && place < sentence->len)
        g_array_remove_index(sentence, place);
    if (kind != 1 && terminal_count > 0)
        g_array_insert_val(sentence, place,
                           grammar->columns[g_rand_int_range(random, 0, terminal_count)]);
}

GArray *random_faulty_sentence(GRand *random, const Grammar *grammar, int size)
{
    GArray *sentence = random_sentence(random, grammar, size);
    for (int faults = g_rand_int_range(random, 1, 6); faults > 0; faults--)
        damage_sentence(random, grammar, sentence);
    for (guint i = sentence->len; i > 0; i--) {
        if (g_array_index(sentence, SymbolId, i - 1) == grammar->error_token)
            g_array_remove_index(sentence, i - 1);
    }
    return sentence;
}

Tokens *sentence_tokens(const Grammar *grammar, const GArray *sentence)
{
    g_autoptr(GString) text = g_string_new(NULL);
    Token *items = g_new(Token, sentence->len + 1);
    for (guint i = 0; i < sentence->len; i++) {
        SymbolId symbol = g_array_index(sentence, SymbolId, i);
        const char *name = grammar->symbols[symbol].name;
        g_string_append(text, i > 0 ? " " : "");
        items[i] = (Token){symbol, {(uint32_t)text->len, (uint32_t)strlen(name)}};
        g_string_append(text, name);
    }
    items[sentence->len] = (Token){END_MARKER, {(uint32_t)text->len, 0}};

    Tokens *tokens = g_new(Tokens, 1);
    *tokens = (Tokens){
        .source = source_new("input", text->str), .items = items, .count = (int)sentence->len};
    return tokens;
}
