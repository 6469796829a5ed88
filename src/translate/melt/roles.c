#include "translate/melt/roles.h"

/* More alternatives than this of one shape are not compared, and keep their marks. */
enum { MOST_COMPARED = 256 };

struct Roles {
    const Idioms *idioms;
    const Grammar *grammar;
    Role *all;       /* rule after rule */
    int *starts;     /* in `all`, for each rule */
    bool *is_final;  /* for each rule */
    GArray **shared; /* for each family, the marks that all its rules have; see family_of() */
    int *counts;     /* for each symbol; zero between uses */
    bool *can_lead;
    GHashTable *lookalikes; /* label_key() → array of the rules that have it */
};

static Category category_at(const Roles *roles, const Rule *rule, int position)
{
    SymbolId symbol = rule->rhs[position];
    bool is_full_stop =
        roles->idioms->markings[symbol].sign == '.' && position == rule->length - 1 && position > 0;
    return is_full_stop ? CATEGORY_SEPARATOR : idioms_category_at(roles->idioms, rule, position);
}

/* The place of the first sign or keyword, or -1. */
static int head_of(const Roles *roles, const Rule *rule)
{
    for (int i = 0; i < rule->length; i++) {
        if (category_at(roles, rule, i) >= CATEGORY_SIGN)
            return i;
    }
    return -1;
}

/* The rules that would get the same label: those with the same head, or else the same left side. */
static SymbolId family_of(const Roles *roles, const Rule *rule)
{
    int head = head_of(roles, rule);
    return head >= 0 ? rule->rhs[head] : rule->lhs;
}

static void count_symbols(Roles *roles, const SymbolId *symbols, int length, bool present)
{
    for (int i = 0; i < length; i++)
        roles->counts[symbols[i]] = present ? roles->counts[symbols[i]] + 1 : 0;
}

static void narrow_family(Roles *roles, SymbolId family, const Rule *rule)
{
    GArray *shared = roles->shared[family];
    if (!shared) {
        roles->shared[family] = g_array_new(FALSE, FALSE, sizeof(SymbolId));
        g_array_append_vals(roles->shared[family], rule->rhs, (guint)rule->length);
        return;
    }
    count_symbols(roles, rule->rhs, rule->length, true);
    guint kept = 0;
    for (guint i = 0; i < shared->len; i++) {
        SymbolId symbol = g_array_index(shared, SymbolId, i);
        if (roles->counts[symbol]-- > 0)
            g_array_index(shared, SymbolId, kept++) = symbol;
        else
            roles->counts[symbol] = 0;
    }
    g_array_set_size(shared, kept);
    count_symbols(roles, rule->rhs, rule->length, false);
}

static int count_category(const Roles *roles, const Rule *rule, Category category)
{
    int count = 0;
    for (int i = 0; i < rule->length; i++)
        count += category_at(roles, rule, i) == category;
    return count;
}

/* The roles that a rule's marks have unless it is then too like another rule. */
static void assign_roles(Roles *roles, const Rule *rule, Role *role)
{
    const Idiom *idiom = &roles->idioms->of[rule->lhs];
    int link = idioms_link(roles->idioms, rule);
    int head = head_of(roles, rule);
    int separators = count_category(roles, rule, CATEGORY_SEPARATOR);
    bool is_optional = idiom->kind == IDIOM_PART || idiom->of_operations;
    bool is_alone = rule->length - separators - (link >= 0) == 1 &&
                    idioms_is_list(roles->idioms, rule->lhs) && !idiom->of_operations;
    bool drops_words = head >= 0 && category_at(roles, rule, head) == CATEGORY_KEYWORD &&
                       count_category(roles, rule, CATEGORY_OPERAND) > 0;
    const GArray *shared = roles->shared[family_of(roles, rule)];
    count_symbols(roles, (SymbolId *)shared->data, (int)shared->len, true);
    for (int i = 0; i < rule->length; i++) {
        Category category = category_at(roles, rule, i);
        bool is_shared = roles->counts[rule->rhs[i]]-- > 0;
        bool may_go = category < CATEGORY_SIGN
                          ? head >= 0 || !is_optional
                          : drops_words && i != head && category != CATEGORY_OPERATOR;
        if (i == link)
            role[i] = ROLE_LINK;
        else if (category == CATEGORY_SEPARATOR)
            role[i] = is_optional && separators == rule->length ? ROLE_OPERAND : ROLE_PUNCTUATION;
        else if (category == CATEGORY_OPERAND || is_alone || (rule->length == 1 && !is_optional))
            role[i] = ROLE_OPERAND;
        else
            role[i] = is_shared && may_go ? ROLE_PUNCTUATION : ROLE_LIFTED;
    }
    count_symbols(roles, rule->rhs, rule->length, false);
}

/* Equal for the rules of a nonterminal that give the same label and as many children. */
static GBytes *label_key(const Roles *roles, RuleId id)
{
    const Rule *rule = &roles->grammar->rules[id];
    SymbolId *key = g_new0(SymbolId, (gsize)rule->length + 2);
    gsize length = 2;
    key[0] = rule->lhs;
    for (int i = 0; i < rule->length; i++) {
        Role role = roles->all[roles->starts[id] + i];
        if (role == ROLE_LIFTED)
            key[length++] = rule->rhs[i];
        key[1] += role == ROLE_OPERAND || role == ROLE_LINK;
    }
    return g_bytes_new_take(key, length * sizeof *key);
}

static void add_lookalike(Roles *roles, RuleId id)
{
    g_autoptr(GBytes) key = label_key(roles, id);
    GArray *rules = g_hash_table_lookup(roles->lookalikes, key);
    if (!rules) {
        rules = g_array_new(FALSE, FALSE, sizeof(RuleId));
        g_hash_table_insert(roles->lookalikes, g_bytes_ref(key), rules);
    }
    g_array_append_val(rules, id);
}

/* What is optional leads only where it is itself used at the start of a rule. */
static void find_leading_marks(Roles *roles)
{
    const Grammar *grammar = roles->grammar;
    g_autofree bool *starts_rule = g_new0(bool, (gsize)grammar->symbol_count);
    for (const Rule *rule = grammar->rules; rule < grammar->rules + grammar->rule_count; rule++) {
        if (rule->length > 0 && rule->rhs[0] != rule->lhs)
            starts_rule[rule->rhs[0]] = true;
    }
    for (RuleId id = 1; id < grammar->rule_count; id++) {
        const Rule *rule = &grammar->rules[id];
        const Idiom *idiom = &roles->idioms->of[rule->lhs];
        bool follows = idiom->kind == IDIOM_PART || idiom->of_operations;
        if (rule->length > 0 && roles->all[roles->starts[id]] == ROLE_LIFTED &&
            (!follows || starts_rule[rule->lhs]) && !idioms_only_groups(roles->idioms, rule))
            roles->can_lead[rule->rhs[0]] = true;
    }
    for (const Rule *rule = grammar->rules; rule < grammar->rules + grammar->rule_count; rule++) {
        if (rule->length > 0 && idioms_category(roles->idioms, rule->lhs) == CATEGORY_OPERATOR)
            roles->can_lead[rule->rhs[0]] |= roles->can_lead[rule->lhs];
    }
}

Roles *roles_new(const Idioms *idioms)
{
    const Grammar *grammar = idioms->grammar;
    gsize rules = (gsize)grammar->rule_count;
    gsize symbols = (gsize)grammar->symbol_count;
    Roles *roles = g_new(Roles, 1);
    *roles =
        (Roles){idioms,
                grammar,
                NULL,
                g_new0(int, rules + 1),
                g_new0(bool, rules),
                g_new0(GArray *, symbols),
                g_new0(int, symbols),
                g_new0(bool, symbols),
                g_hash_table_new_full(g_bytes_hash, g_bytes_equal, (GDestroyNotify)g_bytes_unref,
                                      (GDestroyNotify)g_array_unref)};
    for (RuleId id = 0; id < grammar->rule_count; id++) {
        const Rule *rule = &grammar->rules[id];
        roles->starts[id + 1] = roles->starts[id] + rule->length;
        if (rule->length == 0 || rule->useless)
            continue;
        narrow_family(roles, rule->lhs, rule);
        narrow_family(roles, family_of(roles, rule), rule);
    }
    roles->all = g_new0(Role, (gsize)roles->starts[rules]);
    for (RuleId id = 0; id < grammar->rule_count; id++) {
        if (grammar->rules[id].length == 0 || grammar->rules[id].useless)
            continue;
        assign_roles(roles, &grammar->rules[id], roles->all + roles->starts[id]);
        add_lookalike(roles, id);
    }
    find_leading_marks(roles);
    return roles;
}

void roles_free(Roles *roles)
{
    for (SymbolId id = 0; id < roles->grammar->symbol_count; id++)
        g_clear_pointer(&roles->shared[id], g_array_unref);
    g_hash_table_unref(roles->lookalikes);
    g_free(roles->all);
    g_free(roles->starts);
    g_free(roles->is_final);
    g_free(roles->shared);
    g_free(roles->counts);
    g_free(roles->can_lead);
    g_free(roles);
}

static bool can_start_alike(const Roles *roles, SymbolId a, SymbolId b)
{
    const BitWord *one = sets_first(roles->idioms->sets, a);
    const BitWord *other = sets_first(roles->idioms->sets, b);
    BitWord common = a == b;
    for (int i = 0; i < bitset_words(roles->grammar->terminal_count); i++)
        common |= one[i] & other[i];
    return common != 0;
}

/* The next place from `at` on that is not of the categories in the mask, or the rule's length. */
static int skip_categories(const Roles *roles, const Rule *rule, int at, unsigned mask)
{
    while (at < rule->length && mask >> category_at(roles, rule, at) & 1)
        at++;
    return at;
}

/* Whether two rules match once the categories in the mask are left out. Operands match if they can
 * start alike. */
static bool match_without(const Roles *roles, const Rule *a, const Rule *b, unsigned mask)
{
    int i = skip_categories(roles, a, 0, mask);
    int j = skip_categories(roles, b, 0, mask);
    for (; i < a->length && j < b->length;
         i = skip_categories(roles, a, i + 1, mask), j = skip_categories(roles, b, j + 1, mask)) {
        bool are_operands = category_at(roles, a, i) == CATEGORY_OPERAND &&
                            category_at(roles, b, j) == CATEGORY_OPERAND;
        if (are_operands ? !can_start_alike(roles, a->rhs[i], b->rhs[j]) : a->rhs[i] != b->rhs[j])
            return false;
    }
    return i == a->length && j == b->length;
}

/* for ( x ; ; ) and for ( ; x ; ) differ only in where their marks are, so these stay as leaves. */
static void keep_telling_marks(Roles *roles, RuleId id, Role *role)
{
    const unsigned separators = 1U << CATEGORY_SEPARATOR;
    const unsigned marks = ~(1U << CATEGORY_OPERAND);
    const Rule *rule = &roles->grammar->rules[id];
    g_autoptr(GBytes) key = label_key(roles, id);
    const GArray *others = g_hash_table_lookup(roles->lookalikes, key);
    unsigned kept = others->len > MOST_COMPARED ? marks : 0;
    for (guint i = 0; i < others->len && kept != marks; i++) {
        const Rule *other = &roles->grammar->rules[g_array_index(others, RuleId, i)];
        if (match_without(roles, rule, other, marks) && !match_without(roles, rule, other, 0))
            kept |= match_without(roles, rule, other, separators) ? separators : marks;
    }
    for (int i = 0; i < rule->length; i++) {
        Category category = category_at(roles, rule, i);
        if (kept >> category & 1 && !(i == 0 && category == CATEGORY_KEYWORD))
            role[i] = ROLE_OPERAND;
    }
}

static bool can_start_with_separator(const Roles *roles, SymbolId symbol)
{
    const BitWord *first = sets_first(roles->idioms->sets, symbol);
    int words = bitset_words(roles->grammar->terminal_count);
    for (int bit = bitset_next(first, words, 0); bit >= 0;
         bit = bitset_next(first, words, bit + 1)) {
        if (idioms_category(roles->idioms, bit) == CATEGORY_SEPARATOR)
            return true;
    }
    return false;
}

static bool could_be_confused(const Roles *roles, SymbolId a, SymbolId b)
{
    const Idioms *idioms = roles->idioms;
    if (a == b || idioms_is_list(idioms, a) || idioms_is_list(idioms, b))
        return a == b || idioms_part_holds(idioms, a, b) || idioms_part_holds(idioms, b, a);
    return can_start_alike(roles, a, b) ||
           (can_start_with_separator(roles, a) && can_start_with_separator(roles, b));
}

/* Of two optional operands that look alike, the one that is missing must hold its place. */
static void find_placeholders(const Roles *roles, const Rule *rule, Role *role)
{
    g_autoptr(GArray) optional = g_array_new(FALSE, FALSE, sizeof(int));
    for (int i = 0; i < rule->length; i++) {
        if (role[i] == ROLE_OPERAND && sets_nullable(roles->idioms->sets, rule->rhs[i]))
            g_array_append_val(optional, i);
    }
    const int *places = (int *)optional->data;
    for (guint i = 0; i < optional->len; i++) {
        for (guint j = 0; j < optional->len && role[places[i]] == ROLE_OPERAND; j++) {
            if (optional->len > MOST_COMPARED ||
                (i != j && could_be_confused(roles, rule->rhs[places[i]], rule->rhs[places[j]])))
                role[places[i]] = ROLE_PLACEHOLDER;
        }
    }
}

const Role *roles_of(Roles *roles, RuleId id)
{
    const Rule *rule = &roles->grammar->rules[id];
    Role *role = roles->all + roles->starts[id];
    if (roles->is_final[id] || rule->length < 2)
        return role;
    roles->is_final[id] = true;
    if (idioms_only_groups(roles->idioms, rule)) {
        role[0] = role[2] = ROLE_GROUPING;
        return role;
    }
    keep_telling_marks(roles, id, role);
    find_placeholders(roles, rule, role);
    return role;
}

bool roles_can_lead(const Roles *roles, SymbolId mark)
{
    return roles->can_lead[mark];
}
