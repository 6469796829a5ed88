#include "grammar/ebnf/lower.h"

#include "grammar/ebnf/variants.h"

/* Which variants become rules, and what surrounds each. */
typedef struct {
    DraftSymbol *before;
    DraftSymbol *after;
    bool skip_empty;
    bool is_as_written;
    const Expression *whole; /* the sequence, if the rules are those of its own repetition */
} Frame;

static GPtrArray *symbols_in(const Lowering *lowering, const GPtrArray *variant)
{
    GPtrArray *symbols = g_ptr_array_new();
    for (guint i = 0; i < variant->len; i++) {
        if (!g_hash_table_contains(lowering->annotations, variant->pdata[i]))
            g_ptr_array_add(symbols, variant->pdata[i]);
    }
    return symbols;
}

/* The actions before and after a rule's own repetition run once, however often it repeats. */
static void annotate_ends(Lowering *lowering, const Expression *whole, bool opens, int position)
{
    for (guint i = 0; whole && i < ebnf_annotation_count(lowering->ebnf, whole); i++) {
        const Annotation *action = expression_annotation(whole, i);
        bool is_last = action->position >= (int)expression_count(whole);
        bool has_prefix = expression_count(whole) > 1 ||
                          (!lowering->top_down &&
                           expression_unwrap(expression_item(whole, 0))->kind == EXPRESSION_STAR);
        if (opens ? !is_last && !has_prefix : is_last)
            draft_annotate(lowering->draft,
                           (Annotation){opens ? ANNOTATION_OPENING : ANNOTATION_CLOSING, position,
                                        action->span});
    }
}

/* Gives the rule that was just added the annotations of its variant. */
static void annotate_rule(Lowering *lowering, const GPtrArray *variant, Frame frame)
{
    Draft *draft = lowering->draft;
    int position = 0;
    annotate_ends(lowering, frame.whole, true, position);
    if (frame.before)
        draft_annotate(draft, (Annotation){ANNOTATION_CONTINUES, position++, {0}});
    for (guint i = 0; i < variant->len; i++) {
        if (!g_hash_table_contains(lowering->annotations, variant->pdata[i])) {
            if (((const DraftSymbol *)variant->pdata[i])->is_helper)
                draft_annotate(draft, (Annotation){ANNOTATION_CONTINUES, position, {0}});
            position++;
            continue;
        }
        const Annotation *own = variant->pdata[i];
        if (own->kind == ANNOTATION_ACTION && i + 1 == variant->len && !frame.after)
            draft_set_action(draft, own->span);
        else
            draft_annotate(draft, (Annotation){own->kind, position, own->span});
    }
    if (frame.after)
        draft_annotate(draft, (Annotation){ANNOTATION_CONTINUES, position++, {0}});
    annotate_ends(lowering, frame.whole, false, position);
    if (draft_ok(draft) && !frame.is_as_written)
        draft_rule(draft, draft->rules->len - 1)->written_lhs = lowering->helpers->owner;
}

/* Takes the variants. Those that come out equal, as from [a] [a], give one rule. Returns whether
 * one was empty. */
static bool add_rules(Lowering *lowering, DraftSymbol *lhs, Variants *taken, Frame frame,
                      const Expression *origin)
{
    g_autoptr(GPtrArray) variants = taken;
    g_autoptr(GHashTable) seen =
        g_hash_table_new_full(g_bytes_hash, g_bytes_equal, (GDestroyNotify)g_bytes_unref, NULL);
    bool has_empty = false;
    for (guint i = 0; i < variants->len && draft_ok(lowering->draft); i++) {
        g_autoptr(GPtrArray) rhs = symbols_in(lowering, variants->pdata[i]);
        has_empty |= rhs->len == 0;
        if ((frame.skip_empty && rhs->len == 0) ||
            !g_hash_table_add(seen, g_bytes_new(rhs->pdata, rhs->len * sizeof(gpointer))))
            continue;
        if (frame.before)
            g_ptr_array_insert(rhs, 0, frame.before);
        if (frame.after)
            g_ptr_array_add(rhs, frame.after);
        draft_add_rule(lowering->draft, lhs, rhs, origin->precedence_symbol, origin->span);
        if (lowering->ebnf->has_code)
            annotate_rule(lowering, variants->pdata[i], frame);
    }
    return has_empty;
}

static void add_helper_rules(Lowering *lowering, Helper helper, const Expression *whole)
{
    Frame frame = {.before = helper.kind == HELPER_LEFT ? helper.symbol : NULL,
                   .after = helper.kind == HELPER_RIGHT ? helper.symbol : NULL,
                   .skip_empty = helper.kind != HELPER_GROUP,
                   .whole = whole};
    add_rules(lowering, helper.symbol, variants_of(lowering, helper.body), frame, helper.body);
    if (helper.kind == HELPER_GROUP)
        return;
    Variants *base =
        helper.kind == HELPER_LEFT ? variants_of(lowering, helper.body) : variants_of_nothing();
    add_rules(lowering, helper.symbol, base, (Frame){.whole = whole}, helper.body);
}

/* A rule that is all one repetition needs no helper. Bottom up, neither does one that ends in a
 * repetition: E = T {"+" T} becomes E → E + T | T. */
static bool add_as_own_repetition(Lowering *lowering, const Definition *definition)
{
    const Expression *sequence = expression_item(definition->body, 0);
    guint count = expression_count(sequence);
    if (expression_count(definition->body) != 1 || count == 0)
        return false;
    const Expression *last = ebnf_unwrap(lowering->ebnf, expression_item(sequence, count - 1));
    if (count == 1 && last->kind == (lowering->top_down ? EXPRESSION_STAR : EXPRESSION_PLUS)) {
        HelperKind kind = lowering->top_down ? HELPER_RIGHT : HELPER_LEFT;
        add_helper_rules(lowering, (Helper){kind, definition->lhs, expression_item(last, 0)},
                         sequence);
        return true;
    }
    if (lowering->top_down || last->kind != EXPRESSION_STAR)
        return false;
    add_rules(lowering, definition->lhs, variants_of(lowering, expression_item(last, 0)),
              (Frame){.before = definition->lhs, .skip_empty = true, .whole = sequence}, sequence);
    add_rules(lowering, definition->lhs, variants_of_items(lowering, sequence, count - 1),
              (Frame){.whole = sequence}, sequence);
    return true;
}

static bool has_operators(const Expression *sequence)
{
    for (guint i = 0; i < expression_count(sequence); i++) {
        if (expression_item(sequence, i)->kind != EXPRESSION_SYMBOL)
            return true;
    }
    return false;
}

static void lower_definition(Lowering *lowering, const Definition *definition, bool is_only)
{
    lowering->helpers->owner = definition->lhs;
    draft_declare(lowering->draft, definition->lhs, KIND_NONTERMINAL, definition->span);
    bool is_done = is_only && add_as_own_repetition(lowering, definition);
    for (guint i = 0; i < expression_count(definition->body); i++) {
        const Expression *alternative = expression_item(definition->body, i);
        lowering->draft->depends_on_method |= has_operators(alternative);
        if (!is_done)
            add_rules(lowering, definition->lhs, variants_of(lowering, alternative),
                      (Frame){.is_as_written = !has_operators(alternative)}, alternative);
    }
    for (guint i = 0; i < lowering->helpers->pending->len && draft_ok(lowering->draft); i++)
        add_helper_rules(lowering, g_array_index(lowering->helpers->pending, Helper, i), NULL);
    g_array_set_size(lowering->helpers->pending, 0);
}

void ebnf_lower(Ebnf *ebnf, Method method)
{
    g_autoptr(Helpers) helpers = helpers_new(ebnf);
    g_autoptr(GHashTable) annotations = g_hash_table_new(NULL, NULL);
    Lowering lowering = {ebnf, ebnf->draft, method_is_top_down(method), helpers, annotations};
    for (guint i = 0; i < ebnf->definitions->len && draft_ok(ebnf->draft); i++) {
        const Definition *definition = ebnf->definitions->pdata[i];
        if (!definition->is_lexical)
            lower_definition(&lowering, definition, ebnf_definition(ebnf, definition->lhs) != NULL);
    }
}
