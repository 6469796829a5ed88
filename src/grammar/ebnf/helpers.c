#include "grammar/ebnf/helpers.h"

enum { HELPER_KINDS = HELPER_RIGHT + 1 };

Helpers *helpers_new(const Ebnf *ebnf)
{
    Helpers *helpers = g_new(Helpers, 1);
    *helpers = (Helpers){
        .ebnf = ebnf,
        .pending = g_array_new(FALSE, FALSE, sizeof(Helper)),
        .symbols = g_hash_table_new(NULL, NULL),
        .shapes = g_hash_table_new(NULL, NULL),
        .shapes_by_parts =
            g_hash_table_new_full(g_bytes_hash, g_bytes_equal, (GDestroyNotify)g_bytes_unref, NULL),
        .name_counts = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL),
    };
    return helpers;
}

void helpers_free(Helpers *helpers)
{
    g_array_unref(helpers->pending);
    g_hash_table_unref(helpers->symbols);
    g_hash_table_unref(helpers->shapes);
    g_hash_table_unref(helpers->shapes_by_parts);
    g_hash_table_unref(helpers->name_counts);
    g_free(helpers);
}

/* Numbers the keys of a table from 1, in the order in which they come. Takes the key. */
static gpointer number_of(GHashTable *table, gpointer key)
{
    gpointer number = g_hash_table_lookup(table, key);
    number = number ? number : GUINT_TO_POINTER(g_hash_table_size(table) + 1);
    g_hash_table_insert(table, key, number);
    return number;
}

/* A number that equal expressions share. No two with annotations are equal. */
static int shape_of(Helpers *helpers, const Expression *expression)
{
    expression = ebnf_unwrap(helpers->ebnf, expression);
    if (ebnf_annotation_count(helpers->ebnf, expression) > 0)
        return -GPOINTER_TO_INT(number_of(helpers->shapes, (gpointer)expression));
    if (expression->symbol)
        return -GPOINTER_TO_INT(number_of(helpers->shapes, draft_resolve(expression->symbol)));
    gpointer known = g_hash_table_lookup(helpers->shapes, expression);
    if (known)
        return GPOINTER_TO_INT(known);
    guint count = expression_count(expression);
    int *parts = g_new(int, count + 1);
    parts[count] = (int)expression->kind;
    for (guint i = 0; i < count; i++)
        parts[i] = shape_of(helpers, expression_item(expression, i));
    GBytes *key = g_bytes_new_take(parts, (count + 1) * sizeof(int));
    gpointer number = number_of(helpers->shapes_by_parts, key);
    g_hash_table_insert(helpers->shapes, (gpointer)expression, number);
    return GPOINTER_TO_INT(number);
}

/* stmt_list for a repeated stmt; for anything longer, expr_tail after the rule that holds it. */
static DraftSymbol *name_helper(Helpers *helpers, HelperKind kind, const Expression *body)
{
    const DraftSymbol *only = body->symbol ? draft_resolve(body->symbol) : NULL;
    bool is_named = only && (g_unichar_isalpha(g_utf8_get_char(only->text)) ||
                             (only->spelling == SPELLED_NAME && strlen(only->text) > 2));
    const char *base = is_named ? only->text : helpers->owner->text;
    const char *suffix = kind == HELPER_GROUP                ? "group"
                         : kind == HELPER_OPTION             ? "opt"
                         : kind == HELPER_RIGHT && !is_named ? "tail"
                                                             : "list";
    bool is_angled = base[0] == '<' && g_str_has_suffix(base, ">");
    char *stem = g_strdup_printf("%.*s_%s", (int)strlen(base) - is_angled, base, suffix);
    int count = GPOINTER_TO_INT(g_hash_table_lookup(helpers->name_counts, stem));
    g_autoptr(GString) name = g_string_new(NULL);
    do {
        g_string_assign(name, stem);
        if (++count > 1)
            g_string_append_printf(name, "%d", count);
        g_string_append(name, is_angled ? ">" : "");
    } while (draft_find(helpers->ebnf->draft, SPELLED_NAME, name->str));
    g_hash_table_insert(helpers->name_counts, stem, GINT_TO_POINTER(count));
    return draft_symbol(helpers->ebnf->draft, SPELLED_NAME, name->str, body->span);
}

DraftSymbol *helper_for(Helpers *helpers, HelperKind kind, const Expression *body)
{
    body = ebnf_unwrap(helpers->ebnf, body);
    gpointer key = GINT_TO_POINTER(shape_of(helpers, body) * HELPER_KINDS + (int)kind);
    DraftSymbol *symbol = g_hash_table_lookup(helpers->symbols, key);
    if (symbol)
        return symbol;
    Helper helper = {kind, name_helper(helpers, kind, expression_unwrap(body)), body};
    helper.symbol->is_helper = true;
    g_hash_table_insert(helpers->symbols, key, helper.symbol);
    g_array_append_val(helpers->pending, helper);
    return helper.symbol;
}
