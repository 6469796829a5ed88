#include "grammar/ebnf/lower.h"

/* The most rules that one alternative becomes when several of its parts are written out. */
enum { MOST_VARIANTS = 16 };

typedef enum {
    HELPER_GROUP,  /* H → x */
    HELPER_OPTION, /* H → x | ε */
    HELPER_LEFT,   /* H → H x | x */
    HELPER_RIGHT,  /* H → x H | ε */
} HelperKind;

enum { HELPER_KINDS = HELPER_RIGHT + 1 };

typedef struct {
    HelperKind kind;
    DraftSymbol *symbol;
    const Expression *body;
} Helper;

typedef struct {
    Draft *draft;
    bool top_down;
    DraftSymbol *owner;  /* the user's nonterminal, after which helpers are named */
    GHashTable *helpers; /* by kind and shape, so that equal parts share one */
    GHashTable *shapes;  /* by expression or symbol */
    GHashTable *shapes_by_parts;
    GHashTable *name_counts;
    GArray *pending;         /* of Helper: those whose rules are yet to be added */
    bool has_code;           /* without it annotations mean nothing, and are left out */
    GHashTable *annotations; /* the Annotations that stand in variants */
} Lowering;

/* The right sides that an expression stands for: an array of arrays of DraftSymbol, with each
 * Annotation before the symbol at its position. */
typedef GPtrArray Variants;

static Variants *variants_of(Lowering *lowering, const Expression *expression);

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

static GHashTable *bytes_table_new(void)
{
    return g_hash_table_new_full(g_bytes_hash, g_bytes_equal, (GDestroyNotify)g_bytes_unref, NULL);
}

/* Numbers the keys of a table from 1, in the order in which they come. Takes the key. */
static gpointer number_of(GHashTable *table, gpointer key)
{
    gpointer number = g_hash_table_lookup(table, key);
    number = number ? number : GUINT_TO_POINTER(g_hash_table_size(table) + 1);
    g_hash_table_insert(table, key, number);
    return number;
}

static guint annotation_count(const Lowering *lowering, const Expression *expression)
{
    return lowering->has_code && expression->annotations ? expression->annotations->len : 0;
}

static Annotation *annotation_at(const Expression *expression, guint index)
{
    return &g_array_index(expression->annotations, Annotation, index);
}

/* Like expression_unwrap(), but it loses no annotation. */
static const Expression *unwrap(const Lowering *lowering, const Expression *expression)
{
    const Expression *inmost = expression_unwrap(expression);
    while (expression != inmost && annotation_count(lowering, expression) == 0)
        expression = expression_item(expression, 0);
    return expression;
}

/* Adds the expression's annotations from `*next` on that stand at `position` or before. */
static void add_annotations(Lowering *lowering, Variants *variants, const Expression *expression,
                            guint position, guint *next)
{
    for (; *next < annotation_count(lowering, expression); ++*next) {
        Annotation *annotation = annotation_at(expression, *next);
        if ((guint)annotation->position > position)
            return;
        g_hash_table_add(lowering->annotations, annotation);
        for (guint i = 0; i < variants->len; i++)
            g_ptr_array_add(variants->pdata[i], annotation);
    }
}

/* A number that equal expressions share. No two with annotations are equal. */
static int shape_of(Lowering *lowering, const Expression *expression)
{
    expression = unwrap(lowering, expression);
    if (annotation_count(lowering, expression) > 0)
        return -GPOINTER_TO_INT(number_of(lowering->shapes, (gpointer)expression));
    if (expression->symbol)
        return -GPOINTER_TO_INT(number_of(lowering->shapes, draft_resolve(expression->symbol)));
    gpointer known = g_hash_table_lookup(lowering->shapes, expression);
    if (known)
        return GPOINTER_TO_INT(known);
    guint count = expression_count(expression);
    int *parts = g_new(int, count + 1);
    parts[count] = (int)expression->kind;
    for (guint i = 0; i < count; i++)
        parts[i] = shape_of(lowering, expression_item(expression, i));
    GBytes *key = g_bytes_new_take(parts, (count + 1) * sizeof(int));
    gpointer number = number_of(lowering->shapes_by_parts, key);
    g_hash_table_insert(lowering->shapes, (gpointer)expression, number);
    return GPOINTER_TO_INT(number);
}

/* stmt_list for a repeated stmt; for anything longer, expr_tail after the rule that holds it. */
static DraftSymbol *name_helper(Lowering *lowering, HelperKind kind, const Expression *body)
{
    const DraftSymbol *only = body->symbol ? draft_resolve(body->symbol) : NULL;
    bool is_named = only && (g_unichar_isalpha(g_utf8_get_char(only->text)) ||
                             (only->spelling == SPELLED_NAME && strlen(only->text) > 2));
    const char *base = is_named ? only->text : lowering->owner->text;
    const char *suffix = kind == HELPER_GROUP                ? "group"
                         : kind == HELPER_OPTION             ? "opt"
                         : kind == HELPER_RIGHT && !is_named ? "tail"
                                                             : "list";
    bool is_angled = base[0] == '<' && g_str_has_suffix(base, ">");
    char *stem = g_strdup_printf("%.*s_%s", (int)strlen(base) - is_angled, base, suffix);
    int count = GPOINTER_TO_INT(g_hash_table_lookup(lowering->name_counts, stem));
    g_autoptr(GString) name = g_string_new(NULL);
    do {
        g_string_assign(name, stem);
        if (++count > 1)
            g_string_append_printf(name, "%d", count);
        g_string_append(name, is_angled ? ">" : "");
    } while (draft_find(lowering->draft, SPELLED_NAME, name->str));
    g_hash_table_insert(lowering->name_counts, stem, GINT_TO_POINTER(count));
    return draft_symbol(lowering->draft, SPELLED_NAME, name->str, body->span);
}

static DraftSymbol *helper_for(Lowering *lowering, HelperKind kind, const Expression *body)
{
    body = unwrap(lowering, body);
    gpointer key = GINT_TO_POINTER(shape_of(lowering, body) * HELPER_KINDS + (int)kind);
    DraftSymbol *symbol = g_hash_table_lookup(lowering->helpers, key);
    if (symbol)
        return symbol;
    Helper helper = {kind, name_helper(lowering, kind, expression_unwrap(body)), body};
    helper.symbol->is_helper = true;
    g_hash_table_insert(lowering->helpers, key, helper.symbol);
    g_array_append_val(lowering->pending, helper);
    return helper.symbol;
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

static Variants *variants_of_items(Lowering *lowering, const Expression *sequence, guint count)
{
    Variants *heads = add_variant(variants_new(), NULL);
    guint next = 0;
    for (guint i = 0; i < count && draft_ok(lowering->draft); i++) {
        add_annotations(lowering, heads, sequence, i, &next);
        const Expression *item = unwrap(lowering, expression_item(sequence, i));
        g_autoptr(GPtrArray) tails = variants_of(lowering, item);
        if (!may_write_out(lowering, heads, tails, i == 0)) {
            g_ptr_array_set_size(tails, 0);
            add_variant(tails, item->kind == EXPRESSION_OPTION
                                   ? helper_for(lowering, HELPER_OPTION, expression_item(item, 0))
                                   : helper_for(lowering, HELPER_GROUP, item));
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
    Variants *variants = add_variant(variants_new(), NULL);
    add_annotations(lowering, variants, expression, 0, &(guint){0});
    g_ptr_array_add(variants->pdata[0], draft_resolve(expression->symbol));
    return variants;
}

/* x+ is x and then x*. */
static Variants *top_down_plus(Lowering *lowering, const Expression *body)
{
    g_autoptr(GPtrArray) rest =
        add_variant(variants_new(), helper_for(lowering, HELPER_RIGHT, body));
    return concatenate(lowering, variants_of(lowering, body), rest, body->span);
}

static Variants *variants_of(Lowering *lowering, const Expression *expression)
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
        return add_variant(variants_new(),
                           helper_for(lowering, is_option ? HELPER_OPTION : HELPER_RIGHT, body));
    Variants *variants = variants_new();
    if (expression->kind != EXPRESSION_PLUS)
        add_variant(variants, NULL);
    if (is_option)
        g_ptr_array_extend_and_steal(variants, variants_of(lowering, body));
    else
        add_variant(variants, helper_for(lowering, HELPER_LEFT, body));
    return variants;
}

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
    for (guint i = 0; whole && i < annotation_count(lowering, whole); i++) {
        const Annotation *action = annotation_at(whole, i);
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
        draft_rule(draft, draft->rules->len - 1)->written_lhs = lowering->owner;
}

/* Takes the variants. Those that come out equal, as from [a] [a], give one rule. Returns whether
 * one was empty. */
static bool add_rules(Lowering *lowering, DraftSymbol *lhs, Variants *taken, Frame frame,
                      const Expression *origin)
{
    g_autoptr(GPtrArray) variants = taken;
    g_autoptr(GHashTable) seen = bytes_table_new();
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
        if (lowering->has_code)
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
    Variants *base = helper.kind == HELPER_LEFT ? variants_of(lowering, helper.body)
                                                : add_variant(variants_new(), NULL);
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
    const Expression *last = unwrap(lowering, expression_item(sequence, count - 1));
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
    lowering->owner = definition->lhs;
    draft_declare(lowering->draft, definition->lhs, KIND_NONTERMINAL, definition->span);
    bool is_done = is_only && add_as_own_repetition(lowering, definition);
    for (guint i = 0; i < expression_count(definition->body); i++) {
        const Expression *alternative = expression_item(definition->body, i);
        lowering->draft->depends_on_method |= has_operators(alternative);
        if (!is_done)
            add_rules(lowering, definition->lhs, variants_of(lowering, alternative),
                      (Frame){.is_as_written = !has_operators(alternative)}, alternative);
    }
    for (guint i = 0; i < lowering->pending->len && draft_ok(lowering->draft); i++)
        add_helper_rules(lowering, g_array_index(lowering->pending, Helper, i), NULL);
    g_array_set_size(lowering->pending, 0);
}

void ebnf_lower(Ebnf *ebnf, Method method)
{
    g_autoptr(GHashTable) helpers = g_hash_table_new(NULL, NULL);
    g_autoptr(GHashTable) shapes = g_hash_table_new(NULL, NULL);
    g_autoptr(GHashTable) by_parts = bytes_table_new();
    g_autoptr(GHashTable) counts = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    g_autoptr(GArray) pending = g_array_new(FALSE, FALSE, sizeof(Helper));
    g_autoptr(GHashTable) annotations = g_hash_table_new(NULL, NULL);
    Lowering lowering = {ebnf->draft,    method_is_top_down(method),
                         NULL,           helpers,
                         shapes,         by_parts,
                         counts,         pending,
                         ebnf->has_code, annotations};
    for (guint i = 0; i < ebnf->definitions->len && draft_ok(ebnf->draft); i++) {
        const Definition *definition = ebnf->definitions->pdata[i];
        if (!definition->is_lexical)
            lower_definition(&lowering, definition, ebnf_definition(ebnf, definition->lhs) != NULL);
    }
}
