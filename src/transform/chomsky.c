/* Chomsky normal form. Long rules are split before ε rules go, so that a rule gives at most three
 * cases and not one for each subset of its nullable symbols. Only the copying for unit rules can
 * make the grammar grow more than linearly. */
#include "transform/rewriter.h"

typedef bool (*Test)(const Rewriter *rewriter, const Alternative *alternative);

/* The first of a symbol's alternatives that passes the test, or NULL. */
static const Alternative *find(const Rewriter *rewriter, SymbolId symbol, Test test)
{
    const Definition *definition = rewriter_rules(rewriter, symbol);
    for (int i = 0; definition && i < definition_count(definition); i++) {
        if (test(rewriter, definition_at(definition, i)))
            return definition_at(definition, i);
    }
    return NULL;
}

static bool is_terminal(const Rewriter *rewriter, SymbolId symbol)
{
    return grammar_is_terminal(rewriter->record->original, symbol);
}

static Part symbol_at(const Alternative *alternative, int at, Role role)
{
    return (Part){alternative, at, 1, role, 0};
}

static bool uses_start(const Rewriter *rewriter, const Alternative *alternative)
{
    for (int at = 0; at < alternative->length; at++) {
        if (alternative->symbols[at] == rewriter->record->start)
            return true;
    }
    return false;
}

static void add_start(Rewriter *rewriter)
{
    SymbolId old = rewriter->record->start;
    bool is_used = false;
    for (SymbolId symbol = 0; symbol < rewriter_symbol_count(rewriter) && !is_used; symbol++)
        is_used = find(rewriter, symbol, uses_start) != NULL;
    if (!is_used || !rewriter_entry(rewriter, old)->nullable)
        return;
    SymbolId start = rewriter_add_start(rewriter);
    rewrite_begin(rewriter, REWRITE_START, old, start);
    Part part = part_new(old);
    part.role = ROLE_KEPT;
    rewrite_add(rewriter, rewrite_define(rewriter, start), &part, 1);
    rewrite_end(rewriter);
}

static bool is_long(G_GNUC_UNUSED const Rewriter *rewriter, const Alternative *alternative)
{
    return alternative->length > 2;
}

/* Adds a symbol for each tail of two or more symbols, the longest first, and returns that one. */
static SymbolId add_tails(Rewriter *rewriter, SymbolId subject, const Alternative *alternative)
{
    SymbolId first = rewriter_symbol_count(rewriter);
    for (int at = 1; at < alternative->length - 1; at++)
        rewriter_add_symbol(rewriter, subject, false);
    SymbolId rest = alternative->symbols[alternative->length - 1];
    for (int at = alternative->length - 2; at >= 1; at--) {
        const Entry *head = rewriter_entry(rewriter, alternative->symbols[at]);
        Entry *tail = rewriter_entry(rewriter, first + at - 1);
        tail->nullable = head->nullable && rewriter_entry(rewriter, rest)->nullable;
        tail->only_empty = head->only_empty && rewriter_entry(rewriter, rest)->only_empty;
        rest = first + at - 1;
    }
    return first;
}

static void split_rules(Rewriter *rewriter, SymbolId subject)
{
    const Definition *old = rewriter_rules(rewriter, subject);
    int count = 0;
    const RuleId *rules = grammar_rules_of(rewriter->record->original, subject, &count);
    rewrite_begin(rewriter, REWRITE_SPLIT, subject, NO_SYMBOL);
    Definition *own = rewrite_define(rewriter, subject);
    for (int i = 0, number = 1; i < count && rewriter_ok(rewriter); i++) {
        const Alternative *alternative = definition_at(old, i);
        if (!is_long(rewriter, alternative)) {
            definition_keep(own, alternative);
            continue;
        }
        Part rest = rewrite_mark(rewriter, part_from(alternative, 1, ROLE_ALPHA, number++));
        SymbolId tail = add_tails(rewriter, subject, alternative);
        rewriter->record->first_tails[rules[i]] = tail;
        Definition *definition = own;
        for (int at = 0; at < alternative->length - 2; at++, tail++) {
            rewrite_add(rewriter, definition,
                        (Part[]){symbol_at(alternative, at, ROLE_KEPT), part_new(tail)}, 2);
            definition = rewrite_define(rewriter, tail);
        }
        if (rest.length > 2)
            rest = part_from(alternative, alternative->length - 2, ROLE_KEPT, 0);
        rewrite_add(rewriter, definition, &rest, 1);
    }
    rewrite_end(rewriter);
}

static bool pairs_terminal(const Rewriter *rewriter, const Alternative *alternative)
{
    return alternative->length == 2 && (is_terminal(rewriter, alternative->symbols[0]) ||
                                        is_terminal(rewriter, alternative->symbols[1]));
}

/* What takes the place of one symbol of a pair. */
static Part replacement(Rewriter *rewriter, const Alternative *pair, int at)
{
    SymbolId symbol = pair->symbols[at];
    Part kept = symbol_at(pair, at, ROLE_KEPT);
    if (!is_terminal(rewriter, symbol))
        return kept;
    rewrite_mark(rewriter, symbol_at(pair, at, ROLE_CULPRIT));
    SymbolId *stand_in = &rewriter->record->stand_ins[symbol];
    if (*stand_in == NO_SYMBOL) {
        *stand_in = rewriter_add_stand_in(rewriter, symbol);
        rewrite_add(rewriter, rewrite_define(rewriter, *stand_in), &kept, 1);
    }
    return part_new(*stand_in);
}

static void replace_terminals(Rewriter *rewriter, SymbolId subject)
{
    const Definition *old = rewriter_rules(rewriter, subject);
    rewrite_begin(rewriter, REWRITE_TERMINAL, subject, NO_SYMBOL);
    Definition *own = rewrite_define(rewriter, subject);
    for (int i = 0; i < definition_count(old); i++) {
        const Alternative *alternative = definition_at(old, i);
        if (!pairs_terminal(rewriter, alternative)) {
            definition_keep(own, alternative);
            continue;
        }
        Part parts[2];
        for (int at = 0; at < 2; at++)
            parts[at] = replacement(rewriter, alternative, at);
        rewrite_add(rewriter, own, parts, 2);
    }
    rewrite_end(rewriter);
}

static bool has_nullable(const Rewriter *rewriter, const Alternative *alternative)
{
    for (int at = 0; at < alternative->length; at++) {
        if (rewriter_entry(rewriter, alternative->symbols[at])->nullable)
            return true;
    }
    return false;
}

static bool depends_on_empty(const Rewriter *rewriter, const Alternative *alternative)
{
    return alternative->length == 0 || has_nullable(rewriter, alternative);
}

/* Adds the cases of an alternative that are not empty. */
static void add_cases(Rewriter *rewriter, Definition *own, const Alternative *alternative)
{
    bool can_stay = alternative->length > 0;
    for (int at = 0; at < alternative->length; at++) {
        const Entry *entry = rewriter_entry(rewriter, alternative->symbols[at]);
        can_stay &= !entry->only_empty;
        if (entry->nullable)
            rewrite_mark(rewriter, symbol_at(alternative, at, ROLE_CULPRIT));
    }
    if (can_stay)
        definition_keep(own, alternative);
    for (int at = 0; at < 2 && alternative->length == 2; at++) {
        Part alone = symbol_at(alternative, at, ROLE_KEPT);
        bool is_repeat = at == 1 && alternative->symbols[0] == alternative->symbols[1];
        if (rewriter_entry(rewriter, alternative->symbols[1 - at])->nullable && !is_repeat &&
            !rewriter_entry(rewriter, alternative->symbols[at])->only_empty)
            rewrite_add(rewriter, own, &alone, 1);
    }
}

static void remove_empty(Rewriter *rewriter, SymbolId subject)
{
    bool is_start = subject == rewriter->record->start;
    if (is_start && !find(rewriter, subject, has_nullable))
        return;
    const Definition *old = rewriter_rules(rewriter, subject);
    rewrite_begin(rewriter, REWRITE_EMPTY, subject, NO_SYMBOL);
    Definition *own = rewrite_define(rewriter, subject);
    for (int i = 0; i < definition_count(old); i++) {
        const Alternative *alternative = definition_at(old, i);
        if (alternative->length == 0 && !is_start)
            rewrite_mark(rewriter, part_from(alternative, 0, ROLE_CULPRIT, 0));
        add_cases(rewriter, own, alternative);
    }
    if (is_start && rewriter_entry(rewriter, subject)->nullable)
        rewrite_add(rewriter, own, NULL, 0);
    rewrite_end(rewriter);
}

static bool is_unit(const Rewriter *rewriter, const Alternative *alternative)
{
    return alternative->length == 1 && !is_terminal(rewriter, alternative->symbols[0]);
}

/* The same for equal right sides of at most two symbols. */
static gint64 *key_of(const Alternative *alternative)
{
    gint64 *key = g_new0(gint64, 1);
    for (int at = 0; at < alternative->length; at++)
        *key = *key * G_MAXINT32 + alternative->symbols[at] + 1;
    return key;
}

typedef struct {
    const Definition *definition;
    int next;
} Visit;

/* Depth first, so that the copies stand where their unit rule stood. */
static void remove_units(Rewriter *rewriter, SymbolId subject, SymbolId first_unit)
{
    const Definition *old = rewriter_rules(rewriter, subject);
    rewrite_begin(rewriter, REWRITE_UNIT, subject, first_unit);
    Definition *own = rewrite_define(rewriter, subject);
    g_autoptr(GHashTable) seen = g_hash_table_new_full(g_int64_hash, g_int64_equal, g_free, NULL);
    g_autoptr(GArray) path = g_array_new(FALSE, FALSE, sizeof(Visit));
    g_array_append_val(path, ((Visit){old, 0}));
    for (int copies = 0; path->len > 0 && rewriter_spend(rewriter, subject, 1);) {
        Visit *visit = &g_array_index(path, Visit, path->len - 1);
        if (visit->next == definition_count(visit->definition)) {
            g_array_set_size(path, path->len - 1);
            continue;
        }
        const Alternative *alternative = definition_at(visit->definition, visit->next++);
        if (path->len == 1 && is_unit(rewriter, alternative))
            rewrite_mark(rewriter, symbol_at(alternative, 0, ROLE_CULPRIT));
        if (!g_hash_table_add(seen, key_of(alternative)))
            continue;
        if (!is_unit(rewriter, alternative) && path->len == 1) {
            definition_keep(own, alternative);
        } else if (!is_unit(rewriter, alternative)) {
            Part copy = part_from(alternative, 0, ROLE_DELTA, ++copies);
            rewrite_add(rewriter, own, &copy, 1);
        } else if (alternative->symbols[0] != subject) {
            g_array_append_val(path,
                               ((Visit){rewriter_rules(rewriter, alternative->symbols[0]), 0}));
        }
    }
    rewrite_end(rewriter);
}

/* A nonterminal that only unit rules use is not needed once they are gone, so nothing is copied
 * into it. */
static void remove_units_and_unused(Rewriter *rewriter)
{
    g_autofree bool *is_reached = g_new0(bool, rewriter->entries->len);
    g_autoptr(GArray) reached = g_array_new(FALSE, FALSE, sizeof(SymbolId));
    g_array_append_val(reached, rewriter->record->start);
    is_reached[rewriter->record->start] = true;
    for (guint next = 0; next < reached->len && rewriter_ok(rewriter); next++) {
        SymbolId subject = g_array_index(reached, SymbolId, next);
        const Alternative *unit = find(rewriter, subject, is_unit);
        if (unit)
            remove_units(rewriter, subject, unit->symbols[0]);
        const Definition *definition = rewriter_rules(rewriter, subject);
        for (int i = 0; i < definition_count(definition); i++) {
            const Alternative *pair = definition_at(definition, i);
            for (int at = 0; at < 2 && pair->length == 2; at++) {
                if (!is_reached[pair->symbols[at]])
                    g_array_append_val(reached, pair->symbols[at]);
                is_reached[pair->symbols[at]] = true;
            }
        }
    }
    for (SymbolId symbol = 0; symbol < rewriter_symbol_count(rewriter); symbol++) {
        const Definition *definition = rewriter_rules(rewriter, symbol);
        if (!is_reached[symbol] && definition && definition_count(definition) > 0)
            remove_nonterminal(rewriter, symbol);
    }
}

static void rewrite_each(Rewriter *rewriter, Test test, void (*rewrite)(Rewriter *, SymbolId))
{
    for (SymbolId symbol = 0; symbol < rewriter_symbol_count(rewriter) && rewriter_ok(rewriter);
         symbol++) {
        if (find(rewriter, symbol, test))
            rewrite(rewriter, symbol);
    }
}

void convert_to_chomsky(Rewriter *rewriter)
{
    Transformation *record = rewriter->record;
    record->stand_ins = g_new(SymbolId, (gsize)record->original->terminal_count);
    for (SymbolId terminal = 0; terminal < record->original->terminal_count; terminal++)
        record->stand_ins[terminal] = NO_SYMBOL;
    record->first_tails = g_new0(SymbolId, (gsize)record->original->rule_count);
    add_start(rewriter);
    rewrite_each(rewriter, is_long, split_rules);
    rewrite_each(rewriter, pairs_terminal, replace_terminals);
    rewrite_each(rewriter, depends_on_empty, remove_empty);
    remove_units_and_unused(rewriter);
}
