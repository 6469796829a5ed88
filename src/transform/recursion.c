/* Paull's algorithm, which is the Dragon book's 4.19, confined to the nonterminals that are left
 * recursive and to the substitutions that bring their recursion to light.
 *
 * B is a left corner of A if A → α B β and α can be empty. A nonterminal is left recursive if it
 * reaches itself by left corners. */
#include "analysis/relation.h"
#include "transform/rewriter.h"

/* For each symbol, all that it reaches by left corners. */
typedef struct {
    BitWord *sets;
    int words;
    int count; /* of the symbols that there were then */
} Corners;

static void corners_clear(Corners *corners)
{
    g_free(corners->sets);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Corners, corners_clear)

static BitWord *corners_of(const Corners *corners, SymbolId symbol)
{
    return bitset_row(corners->sets, symbol, corners->words);
}

static bool reaches(const Corners *corners, SymbolId from, SymbolId to)
{
    return from < corners->count && bitset_has(corners_of(corners, from), to);
}

static int corner_count(const Rewriter *rewriter, const Alternative *alternative)
{
    return MIN(rewriter_skip_nullable(rewriter, alternative, 0) + 1, alternative->length);
}

static Corners find_corners(const Rewriter *rewriter)
{
    int count = rewriter_symbol_count(rewriter);
    int words = bitset_words(count);
    Corners corners = {bitset_new_rows(count, words), words, count};
    g_autoptr(GArray) edges = edges_new();
    for (SymbolId symbol = 0; symbol < count; symbol++) {
        const Definition *definition = rewriter_rules(rewriter, symbol);
        for (int i = 0; definition && i < definition_count(definition); i++) {
            const Alternative *alternative = definition_at(definition, i);
            for (int at = corner_count(rewriter, alternative) - 1; at >= 0; at--) {
                if (!rewriter_rules(rewriter, alternative->symbols[at]))
                    continue;
                edges_add(edges, symbol, alternative->symbols[at]);
                bitset_add(corners_of(&corners, symbol), alternative->symbols[at]);
            }
        }
    }
    g_autoptr(Relation) relation = relation_new(count, edges);
    relation_close(relation, corners.sets, words);
    return corners;
}

/* Afterwards, recursion goes only through the first symbols of alternatives, and no later
 * rewriting hides it again. */
static void expose_hidden_recursion(Rewriter *rewriter)
{
    g_auto(Corners) corners = find_corners(rewriter);
    const GPtrArray *originals = rewriter->record->first;
    for (guint next = 0; next < originals->len && rewriter_ok(rewriter); next++) {
        const Definition *definition = originals->pdata[next];
        g_autofree int *ends = g_new0(int, (gsize)definition_count(definition));
        for (int i = 0; i < definition_count(definition); i++) {
            const Alternative *alternative = definition_at(definition, i);
            ends[i] = MAX(corner_count(rewriter, alternative) - 1, 0);
            while (ends[i] > 0 &&
                   !reaches(&corners, alternative->symbols[ends[i]], definition->lhs))
                ends[i]--;
        }
        expose_recursion(rewriter, definition->lhs, ends);
    }
}

static void substitute(Rewriter *rewriter, SymbolId subject, SymbolId first)
{
    const Definition *old = rewriter_rules(rewriter, subject);
    const Definition *inner = rewriter_rules(rewriter, first);
    rewrite_begin(rewriter, REWRITE_SUBSTITUTE, subject, first);
    Definition *definition = rewrite_define(rewriter, subject);
    for (int j = 0; j < definition_count(inner); j++)
        rewrite_mark(rewriter, part_from(definition_at(inner, j), 0, ROLE_DELTA, j + 1));
    for (int i = 0, number = 0; i < definition_count(old) && rewriter_ok(rewriter); i++) {
        const Alternative *alternative = definition_at(old, i);
        if (!starts_with(alternative, first)) {
            definition_keep(definition, alternative);
            continue;
        }
        rewrite_mark(rewriter, (Part){alternative, 0, 1, ROLE_CULPRIT, 0});
        Part rest = rewrite_mark(rewriter, part_from(alternative, 1, ROLE_GAMMA, ++number));
        for (int j = 0; j < definition_count(inner); j++)
            rewrite_add(rewriter, definition,
                        (Part[]){part_from(definition_at(inner, j), 0, ROLE_DELTA, j + 1), rest},
                        2);
    }
    rewrite_end(rewriter);
    remove_duplicates(rewriter, subject);
}

/* What a search from one nonterminal knows of another. */
typedef struct {
    bool is_done;         /* it has had its turn, so no recursion runs through such ones alone */
    SymbolId searched_by; /* the subject of the last search that came by */
    bool leads_back;
} Visit;

typedef struct {
    SymbolId symbol;
    int next; /* of its alternatives */
} Descent;

/* The nonterminals that are done and through which the subject starts with itself, each after all
 * that it starts with. */
static GArray *find_ways_back(Rewriter *rewriter, const Corners *corners, SymbolId subject,
                              Visit *visits)
{
    GArray *ways = g_array_new(FALSE, FALSE, sizeof(SymbolId));
    g_autoptr(GArray) path = g_array_new(FALSE, FALSE, sizeof(Descent));
    g_array_append_vals(path, &(Descent){subject, 0}, 1);
    while (path->len > 0 && rewriter_spend(rewriter, subject, 1)) {
        Descent *top = &g_array_index(path, Descent, path->len - 1);
        const Definition *definition = rewriter_rules(rewriter, top->symbol);
        if (top->next == definition_count(definition)) {
            if (top->symbol != subject && visits[top->symbol].leads_back)
                g_array_append_val(ways, top->symbol);
            g_array_set_size(path, path->len - 1);
            continue;
        }
        const Alternative *alternative = definition_at(definition, top->next);
        SymbolId first = alternative->length > 0 ? alternative->symbols[0] : END_MARKER;
        bool is_way = reaches(corners, first, subject) && visits[first].is_done;
        if (is_way && visits[first].searched_by != subject) {
            visits[first] = (Visit){true, subject, false};
            g_array_append_vals(path, &(Descent){first, 0}, 1);
            continue;
        }
        visits[top->symbol].leads_back |= first == subject || (is_way && visits[first].leads_back);
        top->next++;
    }
    return ways;
}

static bool some_start_with(const Definition *definition, SymbolId symbol)
{
    for (int i = 0; i < definition_count(definition); i++) {
        if (starts_with(definition_at(definition, i), symbol))
            return true;
    }
    return false;
}

static void remove_direct_recursion(Rewriter *rewriter, SymbolId subject)
{
    const Definition *old = rewriter_rules(rewriter, subject);
    if (!some_start_with(old, subject))
        return;
    SymbolId tail = rewriter_add_symbol(rewriter, subject, true);
    rewrite_begin(rewriter, REWRITE_DIRECT, subject, tail);
    Definition *starts = rewrite_define(rewriter, subject);
    Definition *repeats = rewrite_define(rewriter, tail);
    for (int i = 0; i < definition_count(old); i++) {
        const Alternative *alternative = definition_at(old, i);
        bool recurses = starts_with(alternative, subject);
        Definition *target = recurses ? repeats : starts;
        if (recurses)
            rewrite_mark(rewriter, (Part){alternative, 0, 1, ROLE_CULPRIT, 0});
        Part part = part_from(alternative, recurses, recurses ? ROLE_ALPHA : ROLE_BETA,
                              definition_count(target) + 1);
        rewrite_add(rewriter, target, (Part[]){rewrite_mark(rewriter, part), part_new(tail)}, 2);
    }
    rewrite_add(rewriter, repeats, NULL, 0);
    rewrite_end(rewriter);
}

/* Returns whether there was any recursion. */
static bool remove_visible_recursion(Rewriter *rewriter)
{
    g_auto(Corners) corners = find_corners(rewriter);
    g_autofree Visit *visits = g_new0(Visit, (gsize)corners.count);
    const GPtrArray *originals = rewriter->record->first;
    int first_new = rewriter->record->original->symbol_count;
    int original_count = (int)originals->len;
    bool found = false;
    for (int turn = 0; turn < original_count + corners.count - first_new; turn++) {
        SymbolId subject = turn < original_count ? ((Definition *)originals->pdata[turn])->lhs
                                                 : first_new + turn - original_count;
        if (!reaches(&corners, subject, subject) || !rewriter_ok(rewriter))
            continue;
        g_autoptr(GArray) ways = find_ways_back(rewriter, &corners, subject, visits);
        for (guint i = ways->len; i-- > 0 && rewriter_ok(rewriter);)
            substitute(rewriter, subject, g_array_index(ways, SymbolId, i));
        remove_cycles(rewriter, subject);
        remove_duplicates(rewriter, subject);
        remove_direct_recursion(rewriter, subject);
        found = visits[subject].is_done = true;
    }
    return found;
}

/* Substitution can take away the last use of a nonterminal. */
static void remove_unused(Rewriter *rewriter)
{
    int count = rewriter_symbol_count(rewriter);
    g_autofree bool *used = g_new0(bool, (gsize)count);
    g_autofree SymbolId *pending = g_new(SymbolId, (gsize)count);
    pending[0] = rewriter->record->original->start;
    used[pending[0]] = true;
    for (int waiting = 1; waiting > 0;) {
        const Definition *definition = rewriter_rules(rewriter, pending[--waiting]);
        for (int i = 0; definition && i < definition_count(definition); i++) {
            const Alternative *alternative = definition_at(definition, i);
            for (int at = 0; at < alternative->length; at++) {
                if (!used[alternative->symbols[at]])
                    pending[waiting++] = alternative->symbols[at];
                used[alternative->symbols[at]] = true;
            }
        }
    }
    for (SymbolId symbol = 0; symbol < count; symbol++) {
        const Definition *definition = rewriter_rules(rewriter, symbol);
        if (used[symbol] || !definition || definition_count(definition) == 0)
            continue;
        remove_nonterminal(rewriter, symbol);
        for (SymbolId whole = 0; whole < count; whole++) {
            if (rewriter_entry(rewriter, whole)->nonempty == symbol)
                rewriter_entry(rewriter, whole)->nonempty = NO_SYMBOL;
        }
    }
}

void remove_left_recursion(Rewriter *rewriter)
{
    expose_hidden_recursion(rewriter);
    /* The non-empty form of a nonterminal that has not had its turn is as recursive as that one,
     * and gets its own turn in the next round. */
    do
        remove_unused(rewriter);
    while (rewriter_ok(rewriter) && remove_visible_recursion(rewriter));
}
