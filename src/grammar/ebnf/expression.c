#include "grammar/ebnf/expression.h"

static void expression_free(gpointer data)
{
    Expression *expression = data;
    if (expression->items)
        g_ptr_array_unref(expression->items);
    if (expression->ranges)
        g_array_unref(expression->ranges);
    if (expression->annotations)
        g_array_unref(expression->annotations);
    if (expression->properties)
        g_string_free(expression->properties, TRUE);
    g_free(expression);
}

Ebnf *ebnf_new(Draft *draft)
{
    Ebnf *ebnf = g_new(Ebnf, 1);
    *ebnf = (Ebnf){.draft = draft,
                   .expressions = g_ptr_array_new_with_free_func(expression_free),
                   .definitions = g_ptr_array_new_with_free_func(g_free),
                   .by_lhs = g_hash_table_new(NULL, NULL)};
    return ebnf;
}

void ebnf_free(Ebnf *ebnf)
{
    g_ptr_array_unref(ebnf->expressions);
    g_ptr_array_unref(ebnf->definitions);
    g_hash_table_unref(ebnf->by_lhs);
    g_free(ebnf);
}

Definition *ebnf_define(Ebnf *ebnf, DraftSymbol *lhs, Expression *body, Span span)
{
    Definition *definition = g_new(Definition, 1);
    *definition = (Definition){.lhs = lhs, .body = body, .span = span};
    g_ptr_array_add(ebnf->definitions, definition);
    g_hash_table_insert(ebnf->by_lhs, lhs,
                        g_hash_table_contains(ebnf->by_lhs, lhs) ? NULL : definition);
    return definition;
}

Definition *ebnf_definition(const Ebnf *ebnf, DraftSymbol *symbol)
{
    return g_hash_table_lookup(ebnf->by_lhs, symbol);
}

Expression *expression_new(Ebnf *ebnf, ExpressionKind kind, Span span)
{
    /* The allowance is for the sequences and choices that hold the symbols. */
    draft_check_size(ebnf->draft, ebnf->expressions->len / 2, span);
    Expression *expression = g_new(Expression, 1);
    *expression = (Expression){.kind = kind, .span = span};
    if (kind == EXPRESSION_CLASS)
        expression->ranges = g_array_new(FALSE, FALSE, sizeof(CharacterRange));
    else if (kind != EXPRESSION_SYMBOL)
        expression->items = g_ptr_array_new();
    g_ptr_array_add(ebnf->expressions, expression);
    return expression;
}

Expression *expression_of_symbol(Ebnf *ebnf, DraftSymbol *symbol, Span span)
{
    Expression *expression = expression_new(ebnf, EXPRESSION_SYMBOL, span);
    expression->symbol = symbol;
    return expression;
}

Expression *expression_around(Ebnf *ebnf, ExpressionKind kind, Expression *item)
{
    Expression *expression = expression_new(ebnf, kind, item->span);
    expression_add(expression, item);
    return expression;
}

Expression *expression_of_range(Ebnf *ebnf, const char *first, const char *last, Span span)
{
    Expression *class = expression_new(ebnf, EXPRESSION_CLASS, span);
    if (is_one_character(first) && is_one_character(last))
        expression_add_range(ebnf, class, g_utf8_get_char(first), g_utf8_get_char(last));
    else
        draft_fail(ebnf->draft, span, "a range needs one character at each end");
    return class;
}

void expression_add(Expression *parent, Expression *item)
{
    g_ptr_array_add(parent->items, item);
    uint32_t end = item->span.offset + item->span.length;
    if (end > parent->span.offset + parent->span.length)
        parent->span.length = end - parent->span.offset;
}

void expression_annotate(Ebnf *ebnf, Expression *expression, AnnotationKind kind, Span span)
{
    if (span.length == 0)
        return;
    if (!expression->annotations)
        expression->annotations = g_array_new(FALSE, FALSE, sizeof(Annotation));
    Annotation annotation = {kind, (int)expression_count(expression), span};
    g_array_append_val(expression->annotations, annotation);
    ebnf->has_code |= kind == ANNOTATION_ACTION || kind == ANNOTATION_ARGUMENTS;
}

void expression_label(Ebnf *ebnf, Expression *expression, Span label)
{
    if (expression->symbol)
        expression_annotate(ebnf, expression, ANNOTATION_LABEL, label);
    for (guint i = 0; label.length && i < expression_count(expression); i++)
        expression_label(ebnf, expression_item(expression, i), label);
}

void expression_add_range(Ebnf *ebnf, Expression *class, gunichar first, gunichar last)
{
    if (first > last)
        draft_fail(ebnf->draft, class->span, "this range runs backwards");
    if (last > 0x10FFFF)
        draft_fail(ebnf->draft, class->span, "this is not a Unicode character");
    CharacterRange range = {first, last};
    g_array_append_val(class->ranges, range);
}

ExpressionKind postfix_kind(char sign)
{
    return sign == '?' ? EXPRESSION_OPTION : sign == '*' ? EXPRESSION_STAR : EXPRESSION_PLUS;
}

const Expression *expression_unwrap(const Expression *expression)
{
    while ((expression->kind == EXPRESSION_SEQUENCE || expression->kind == EXPRESSION_CHOICE) &&
           expression_count(expression) == 1)
        expression = expression_item(expression, 0);
    return expression;
}

const Expression *ebnf_unwrap(const Ebnf *ebnf, const Expression *expression)
{
    const Expression *inmost = expression_unwrap(expression);
    while (expression != inmost && ebnf_annotation_count(ebnf, expression) == 0)
        expression = expression_item(expression, 0);
    return expression;
}
