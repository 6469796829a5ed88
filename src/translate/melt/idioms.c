#include "translate/melt/idioms.h"

#include <string.h>

/* A stretch of a right side. */
typedef struct {
    const Rule *rule;
    int first, length;
} Body;

/* What the rules of a nonterminal that recurses at one end have in common. */
typedef struct {
    bool has_empty;
    bool repeats_base; /* as in L → L , x | x */
    bool any_operation, all_operations;
    bool is_bare;
    SymbolId item;
} Repetition;

static int end_of(const Rule *rule, IdiomKind side)
{
    int position = side == IDIOM_LEFT_LIST ? 0 : rule->length - 1;
    return rule->length > 1 && rule->rhs[position] == rule->lhs ? position : -1;
}

Category idioms_category_at(const Idioms *idioms, const Rule *rule, int position)
{
    SymbolId symbol = rule->rhs[position];
    bool is_operator = idioms->has_comma_operator[rule->lhs] &&
                       idioms->markings[symbol].sign == ',' && rule->length == 3 &&
                       (rule->rhs[0] == rule->lhs || rule->rhs[2] == rule->lhs);
    return is_operator ? CATEGORY_SIGN : idioms_category(idioms, symbol);
}

int idioms_link(const Idioms *idioms, const Rule *rule)
{
    return idioms_is_list(idioms, rule->lhs) ? end_of(rule, idioms->of[rule->lhs].kind) : -1;
}

/* IDIOM_NONE unless the nonterminal recurses at one end and never at the other. */
static IdiomKind recursive_side(const Grammar *grammar, const RuleId *rules, int count)
{
    bool left = false;
    bool right = false;
    for (int i = 0; i < count; i++) {
        left |= end_of(&grammar->rules[rules[i]], IDIOM_LEFT_LIST) >= 0;
        right |= end_of(&grammar->rules[rules[i]], IDIOM_RIGHT_LIST) >= 0;
    }
    return left == right ? IDIOM_NONE : left ? IDIOM_LEFT_LIST : IDIOM_RIGHT_LIST;
}

static GBytes *without_separators(const Idioms *idioms, Body body)
{
    SymbolId *kept = g_new(SymbolId, (gsize)body.length);
    gsize count = 0;
    for (int i = body.first; i < body.first + body.length; i++) {
        if (idioms_category_at(idioms, body.rule, i) != CATEGORY_SEPARATOR)
            kept[count++] = body.rule->rhs[i];
    }
    return g_bytes_new_take(kept, count * sizeof *kept);
}

static bool is_operation(const Idioms *idioms, Body body, bool ends_like_base)
{
    Category first = idioms_category_at(idioms, body.rule, body.first);
    if (first == CATEGORY_KEYWORD)
        return body.length == 2 && ends_like_base;
    return first == CATEGORY_SIGN || first == CATEGORY_OPERATOR || first == CATEGORY_OPENER;
}

static Repetition study_repetition(const Idioms *idioms, const RuleId *rules, int count,
                                   IdiomKind side)
{
    Repetition found = {.all_operations = true, .is_bare = true, .item = NO_SYMBOL};
    g_autoptr(GHashTable) bases =
        g_hash_table_new_full(g_bytes_hash, g_bytes_equal, (GDestroyNotify)g_bytes_unref, NULL);
    g_autoptr(GHashTable) base_ends = g_hash_table_new(NULL, NULL);
    for (int i = 0; i < count; i++) {
        const Rule *rule = &idioms->grammar->rules[rules[i]];
        found.has_empty |= rule->length == 0;
        if (rule->length == 0 || end_of(rule, side) >= 0)
            continue;
        g_hash_table_add(bases, without_separators(idioms, (Body){rule, 0, rule->length}));
        g_hash_table_add(base_ends, GINT_TO_POINTER(rule->rhs[rule->length - 1]));
    }
    for (int i = 0; i < count; i++) {
        const Rule *rule = &idioms->grammar->rules[rules[i]];
        if (end_of(rule, side) < 0)
            continue;
        Body body = {rule, side == IDIOM_LEFT_LIST, rule->length - 1};
        g_autoptr(GBytes) key = without_separators(idioms, body);
        gsize size;
        const SymbolId *kept = g_bytes_get_data(key, &size);
        if (size > 0)
            found.item = kept[size / sizeof *kept - 1];
        bool operates = is_operation(
            idioms, body,
            found.has_empty || g_hash_table_contains(base_ends, GINT_TO_POINTER(found.item)));
        found.repeats_base |= g_hash_table_contains(bases, key);
        found.any_operation |= operates;
        found.all_operations &= operates;
        found.is_bare &= size == (gsize)body.length * sizeof *kept;
    }
    return found;
}

static Idiom find_list(const Idioms *idioms, SymbolId symbol)
{
    int count;
    const RuleId *rules = grammar_rules_of(idioms->grammar, symbol, &count);
    IdiomKind side = recursive_side(idioms->grammar, rules, count);
    if (side == IDIOM_NONE)
        return (Idiom){0};
    Repetition found = study_repetition(idioms, rules, count, side);
    bool is_optional = found.has_empty || idioms->grammar->symbols[symbol].is_helper;
    if (!is_optional && !found.repeats_base && (side == IDIOM_RIGHT_LIST || found.any_operation))
        return (Idiom){0};
    return (Idiom){side, is_optional && found.all_operations, found.is_bare,
                   !is_optional && !found.repeats_base, found.item};
}

/* E' and expr_tail, but not trailer. */
static bool is_named_as_tail(const char *name)
{
    g_autofree char *lower = g_ascii_strdown(name, -1);
    g_strdelimit(lower, ">", '\0');
    static const char *const ENDINGS[] = {"'", "′", "’", "tail", "_rest", "-rest", "prime"};
    for (size_t i = 0; i < G_N_ELEMENTS(ENDINGS); i++) {
        if (g_str_has_suffix(lower, ENDINGS[i]))
            return true;
    }
    return g_str_equal(lower, "rest") || g_str_has_suffix(name, "Rest");
}

static bool starts_with_marks(const Idioms *idioms, SymbolId symbol)
{
    int count;
    const RuleId *rules = grammar_rules_of(idioms->grammar, symbol, &count);
    for (int i = 0; i < count; i++) {
        const Rule *rule = &idioms->grammar->rules[rules[i]];
        if (rule->length > 0 && idioms_category(idioms, rule->rhs[0]) == CATEGORY_OPERAND)
            return false;
    }
    return true;
}

static void find_parts(Idioms *idioms)
{
    const Grammar *grammar = idioms->grammar;
    g_autofree bool *stands_alone = g_new0(bool, (gsize)grammar->symbol_count);
    stands_alone[grammar->start] = true;
    for (const Rule *rule = grammar->rules; rule < grammar->rules + grammar->rule_count; rule++) {
        for (int i = 0; i < rule->length && !rule->useless; i++)
            stands_alone[rule->rhs[i]] |= i == 0 || i < rule->length - 1;
    }
    for (SymbolId id = grammar->terminal_count; id < grammar->symbol_count; id++) {
        if (idioms->of[id].kind != IDIOM_NONE || idioms_category(idioms, id) != CATEGORY_OPERAND)
            continue;
        bool continues = !stands_alone[id] &&
                         (is_named_as_tail(grammar->symbols[id].text) ||
                          (sets_nullable(idioms->sets, id) && starts_with_marks(idioms, id)));
        if (continues || grammar->symbols[id].is_helper)
            idioms->of[id].kind = IDIOM_PART;
    }
}

/* Adds the symbols that the rule can come down to, with all its others empty. */
static void add_sole_symbols(const Idioms *idioms, const Rule *rule, bool *seen, GArray *pending)
{
    int needed = 0;
    for (int i = 0; i < rule->length; i++)
        needed += !sets_nullable(idioms->sets, rule->rhs[i]);
    for (int i = 0; i < rule->length && needed <= 1; i++) {
        SymbolId symbol = rule->rhs[i];
        if (seen[symbol] || (needed == 1 && sets_nullable(idioms->sets, symbol)))
            continue;
        seen[symbol] = true;
        if (!grammar_is_terminal(idioms->grammar, symbol))
            g_array_append_val(pending, symbol);
    }
}

static bool can_be_just(const Idioms *idioms, SymbolId from, SymbolId to)
{
    g_autofree bool *seen = g_new0(bool, (gsize)idioms->grammar->symbol_count);
    g_autoptr(GArray) pending = g_array_new(FALSE, FALSE, sizeof(SymbolId));
    seen[from] = true;
    g_array_append_val(pending, from);
    for (guint next = 0; next < pending->len && !seen[to]; next++) {
        int count;
        const RuleId *rules =
            grammar_rules_of(idioms->grammar, g_array_index(pending, SymbolId, next), &count);
        for (int i = 0; i < count; i++)
            add_sole_symbols(idioms, &idioms->grammar->rules[rules[i]], seen, pending);
    }
    return seen[to];
}

/* Whether the rule starts with A → ( B ), and B can be just an A. */
static bool parenthesises(const Idioms *idioms, const Rule *rule)
{
    if (rule->length < 3 || idioms->markings[rule->rhs[0]].sign != '(' ||
        idioms->markings[rule->rhs[2]].sign != ')')
        return false;
    SymbolId inner = rule->rhs[1];
    return !grammar_is_terminal(idioms->grammar, inner) && !sets_nullable(idioms->sets, inner) &&
           can_be_just(idioms, inner, rule->lhs);
}

bool idioms_only_groups(const Idioms *idioms, const Rule *rule)
{
    bool has_tail = rule->length == 4 && idioms->of[rule->rhs[3]].of_operations;
    if ((rule->length != 3 && !has_tail) || !parenthesises(idioms, rule))
        return false;
    /* Where lists nest, as in Lisp, (a) is not a. */
    const Idiom *list = &idioms->of[rule->rhs[1]];
    return !idioms_is_list(idioms, rule->rhs[1]) || !(list->is_bare || list->item == rule->lhs);
}

bool idioms_part_holds(const Idioms *idioms, SymbolId part, SymbolId list)
{
    g_autoptr(GHashTable) seen = g_hash_table_new(NULL, NULL);
    g_autoptr(GArray) pending = g_array_new(FALSE, FALSE, sizeof(SymbolId));
    if (idioms->of[part].kind == IDIOM_PART)
        g_array_append_val(pending, part);
    for (guint next = 0; next < pending->len; next++) {
        SymbolId symbol = g_array_index(pending, SymbolId, next);
        if (symbol == list || symbol == idioms->of[list].item)
            return true;
        if (idioms->of[symbol].kind != IDIOM_PART ||
            !g_hash_table_add(seen, GINT_TO_POINTER(symbol)))
            continue;
        int count;
        const RuleId *rules = grammar_rules_of(idioms->grammar, symbol, &count);
        for (int i = 0; i < count; i++) {
            const Rule *rule = &idioms->grammar->rules[rules[i]];
            g_array_append_vals(pending, rule->rhs, (guint)rule->length);
        }
    }
    return false;
}

/* How a nonterminal is used in right sides other than its own. */
typedef struct {
    int count;
    bool stands_bare;     /* with no bracket before it */
    bool holds_arguments; /* as in f ( L ) */
} Uses;

static Uses *find_uses(const Idioms *idioms)
{
    const Grammar *grammar = idioms->grammar;
    Uses *uses = g_new0(Uses, (gsize)grammar->symbol_count);
    for (const Rule *rule = grammar->rules; rule < grammar->rules + grammar->rule_count; rule++) {
        for (int i = 0; i < rule->length; i++) {
            Uses *own = &uses[rule->rhs[i]];
            Marking before = i > 0 ? idioms->markings[rule->rhs[i - 1]] : (Marking){0};
            own->count += rule->rhs[i] != rule->lhs;
            own->stands_bare |= rule->rhs[i] != rule->lhs && before.category != CATEGORY_OPENER;
            own->holds_arguments |= i > 1 && before.sign == '(' &&
                                    idioms_category(idioms, rule->rhs[i - 2]) == CATEGORY_OPERAND;
        }
    }
    return uses;
}

/* NULL if the nonterminal has several. */
static const Rule *only_rule(const Grammar *grammar, SymbolId symbol)
{
    int count;
    const RuleId *rules = grammar_rules_of(grammar, symbol, &count);
    return count == 1 ? &grammar->rules[rules[0]] : NULL;
}

/* A tuple may have the very rules of a comma expression, and then only its name tells. */
static bool is_expression(const Grammar *grammar, const Uses *uses, SymbolId symbol)
{
    return !grammar_is_terminal(grammar, symbol) && uses[symbol].stands_bare &&
           !uses[symbol].holds_arguments &&
           !g_regex_match_simple("list|tuple|seq|s>?$|^L$", grammar->symbols[symbol].text,
                                 G_REGEX_CASELESS, 0);
}

/* From a nonterminal in parentheses, through any rules E → X, to the one that has the comma. In
 * E → x E', that is E'. */
static void mark_comma_expression(Idioms *idioms, const Uses *uses, SymbolId symbol)
{
    while (!idioms->has_comma_operator[symbol] && is_expression(idioms->grammar, uses, symbol)) {
        idioms->has_comma_operator[symbol] = true;
        const Rule *rule = only_rule(idioms->grammar, symbol);
        if (rule && rule->length == 2 && uses[rule->rhs[1]].count == 1)
            idioms->has_comma_operator[rule->rhs[1]] = true;
        if (rule && rule->length == 1)
            symbol = rule->rhs[0];
    }
}

static void find_comma_operators(Idioms *idioms)
{
    const Grammar *grammar = idioms->grammar;
    g_autofree Uses *uses = find_uses(idioms);
    for (const Rule *rule = grammar->rules; rule < grammar->rules + grammar->rule_count; rule++) {
        if (rule->length == 3 && parenthesises(idioms, rule))
            mark_comma_expression(idioms, uses, rule->rhs[1]);
    }
    for (const Rule *rule = grammar->rules; rule < grammar->rules + grammar->rule_count; rule++)
        idioms->has_comma_operator[rule->lhs] |=
            rule->length == 3 && rule->rhs[0] == rule->lhs && rule->rhs[2] == rule->lhs;
}

void idioms_init(Idioms *idioms, const Grammar *grammar, const Tokens *tokens)
{
    gsize symbols = (gsize)grammar->symbol_count;
    *idioms = (Idioms){grammar, sets_new(grammar), markings_new(grammar, tokens),
                       g_new0(Idiom, symbols), g_new0(bool, symbols)};
    find_comma_operators(idioms);
    for (SymbolId id = grammar->terminal_count; id < grammar->symbol_count; id++)
        idioms->of[id] = find_list(idioms, id);
    find_parts(idioms);
}

void idioms_finish(Idioms *idioms)
{
    sets_free(idioms->sets);
    g_free(idioms->markings);
    g_free(idioms->of);
    g_free(idioms->has_comma_operator);
}
