#include "grammar/ebnf/variants.h"

/* The most rules that one alternative becomes when several of its parts are written out. */
enum { MOST_VARIANTS = 16 };

static Variants *variants_new(void)
{
    return g_ptr_array_new_with_free_func((GDestroyNotify)g_ptr_array_unref);
}

/* Adds the variant that is just `symbol`, or the empty one for NULL. */
static Variants *add_variant(Variants *variants, DraftSymbol *symbol)
{
    GPtrArray *variant = g_ptr_array_new();
    if (symbol)
        g_ptr_array_add(variant, symbol);
    g_ptr_array_add(variants, variant);
    return variants;
}

Variants *variants_of_nothing(void)
{
    return add_variant(variants_new(), NULL);
}

/* Adds the expression's annotations from `*next` on that stand at `position` or before. */
static void add_annotations(Lowering *lowering, Variants *variants, const Expression *expression,
                            guint position, guint *next)
{
    for (; *next < ebnf_annotation_count(lowering->ebnf, expression); ++*next) {
        Annotation *annotation = expression_annotation(expression, *next);
        if ((guint)annotation->position > position)
            return;
        g_hash_table_add(lowering->annotations, annotation);
        for (guint i = 0; i < variants->len; i++)
            g_ptr_array_add(variants->pdata[i], annotation);
    }
}

static gsize size_of(const Variants *variants)
{
    gsize size = 0;
    for (guint i = 0; i < variants->len; i++)
        size += ((GPtrArray *)variants->pdata[i])->len;
    return size;
}

/* Follows each of the `heads` by each of the `tails`. Takes the heads. */
static Variants *concatenate(Lowering *lowering, Variants *heads, const Variants *tails, Span span)
{
    gsize size = size_of(heads) * tails->len + size_of(tails) * heads->len;
    if (!draft_check_size(lowering->draft, size, span))
        return heads;
    if (tails->len == 1) {
        for (guint i = 0; i < heads->len; i++)
            g_ptr_array_extend(heads->pdata[i], tails->pdata[0], NULL, NULL);
        return heads;
    }
    Variants *product = variants_new();
    for (guint i = 0; i < heads->len; i++) {
        for (guint j = 0; j < tails->len; j++) {
            GPtrArray *variant = g_ptr_array_copy(heads->pdata[i], NULL, NULL);
            g_ptr_array_extend(variant, tails->pdata[j], NULL, NULL);
            g_ptr_array_add(product, variant);
        }
    }
    g_ptr_array_unref(heads);
    return product;
}

/* Top down, only a leading part may be written out: later ones would repeat what precedes them. */
static bool may_write_out(const Lowering *lowering, const Variants *heads, const Variants *tails,
                          bool is_first)
{
    if (tails->len == 1)
        return true;
    if (lowering->top_down)
        return is_first && tails->len <= MOST_VARIANTS;
    return heads->len == 1 || (gsize)heads->len * tails->len <= MOST_VARIANTS;
}

Variants *variants_of_items(Lowering *lowering, const Expression *sequence, guint count)
{
    Variants *heads = variants_of_nothing();
    guint next = 0;
    for (guint i = 0; i < count && draft_ok(lowering->draft); i++) {
        add_annotations(lowering, heads, sequence, i, &next);
        const Expression *item = ebnf_unwrap(lowering->ebnf, expression_item(sequence, i));
        g_autoptr(GPtrArray) tails = variants_of(lowering, item);
        if (!may_write_out(lowering, heads, tails, i == 0)) {
            g_ptr_array_set_size(tails, 0);
            add_variant(tails,
                        item->kind == EXPRESSION_OPTION
                            ? helper_for(lowering->helpers, HELPER_OPTION, expression_item(item, 0))
                            : helper_for(lowering->helpers, HELPER_GROUP, item));
        }
        heads = concatenate(lowering, heads, tails, item->span);
    }
    add_annotations(lowering, heads, sequence,
                    count < expression_count(sequence) ? count : G_MAXINT, &next);
    return heads;
}

static Variants *variants_of_choice(Lowering *lowering, const Expression *choice)
{
    Variants *variants = variants_new();
    gsize size = 0;
    for (guint i = 0; i < expression_count(choice); i++) {
        Variants *more = variants_of(lowering, expression_item(choice, i));
        size += size_of(more);
        g_ptr_array_extend_and_steal(variants, more);
        if (!draft_check_size(lowering->draft, size, choice->span))
            break;
    }
    return variants;
}

static Variants *variants_of_symbol(Lowering *lowering, const Expression *expression)
{
    Variants *variants = variants_of_nothing();
    add_annotations(lowering, variants, expression, 0, &(guint){0});
    g_ptr_array_add(variants->pdata[0], draft_resolve(expression->symbol));
    return variants;
}

/* x+ is x and then x*. */
static Variants *top_down_plus(Lowering *lowering, const Expression *body)
{
    g_autoptr(GPtrArray) rest =
        add_variant(variants_new(), helper_for(lowering->helpers, HELPER_RIGHT, body));
    return concatenate(lowering, variants_of(lowering, body), rest, body->span);
}

Variants *variants_of(Lowering *lowering, const Expression *expression)
{
    if (expression->kind == EXPRESSION_SEQUENCE)
        return variants_of_items(lowering, expression, expression_count(expression));
    if (expression->kind == EXPRESSION_CHOICE)
        return variants_of_choice(lowering, expression);
    if (expression->kind == EXPRESSION_SYMBOL)
        return variants_of_symbol(lowering, expression);
    const Expression *body = expression_item(expression, 0);
    bool is_option = expression->kind == EXPRESSION_OPTION;
    if (lowering->top_down && expression->kind == EXPRESSION_PLUS)
        return top_down_plus(lowering, body);
    if (lowering->top_down)
        return add_variant(
            variants_new(),
            helper_for(lowering->helpers, is_option ? HELPER_OPTION : HELPER_RIGHT, body));
    Variants *variants = variants_new();
    if (expression->kind != EXPRESSION_PLUS)
        add_variant(variants, NULL);
    if (is_option)
        g_ptr_array_extend_and_steal(variants, variants_of(lowering, body));
    else
        add_variant(variants, helper_for(lowering->helpers, HELPER_LEFT, body));
    return variants;
}
