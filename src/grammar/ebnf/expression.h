/* Rules whose right sides are regular expressions over symbols, as in EBNF and ANTLR.
 *
 * Readers refuse nesting past LIMIT_GRAMMAR_NESTING, which bounds every walk over an expression. */
#pragma once

#include "grammar/draft.h"

typedef enum {
    EXPRESSION_SYMBOL,
    EXPRESSION_CLASS, /* one character from `ranges` */
    EXPRESSION_SEQUENCE,
    EXPRESSION_CHOICE,
    EXPRESSION_OPTION,
    EXPRESSION_STAR,
    EXPRESSION_PLUS,
    EXPRESSION_EXCEPT, /* one character that matches the first item and not the second */
} ExpressionKind;

typedef struct {
    gunichar first;
    gunichar last;
} CharacterRange;

typedef struct {
    ExpressionKind kind;
    Span span;
    DraftSymbol *symbol;
    GPtrArray *items;    /* of Expression; NULL for a symbol or a class */
    GArray *ranges;      /* of CharacterRange */
    GString *properties; /* of a class: \p{…} escapes, or NULL */
    bool is_negated;     /* of a class */
    bool is_lazy;        /* of a repetition: it stops at the first match of what follows */
    DraftSymbol *precedence_symbol; /* of one of a rule's alternatives, or NULL */
    GArray *annotations; /* of Annotation, or NULL; in a sequence, positions count its items */
} Expression;

typedef struct {
    DraftSymbol *lhs;
    Expression *body; /* a choice of sequences */
    Span span;
    bool is_lexical; /* it describes text, so it gives no rules of the grammar */
} Definition;

/* Owns its expressions and definitions. */
typedef struct {
    Draft *draft;
    GPtrArray *expressions;
    GPtrArray *definitions; /* in the file's order */
    GHashTable *by_lhs;     /* NULL for a symbol that is defined in several places */
    gsize pattern_bytes;
    bool has_code; /* some annotation is an action or arguments */
} Ebnf;

Ebnf *ebnf_new(Draft *draft);
void ebnf_free(Ebnf *ebnf);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Ebnf, ebnf_free)

Definition *ebnf_define(Ebnf *ebnf, DraftSymbol *lhs, Expression *body, Span span);

/* The symbol's one definition; NULL if it has none or several. */
Definition *ebnf_definition(const Ebnf *ebnf, DraftSymbol *symbol);

Expression *expression_new(Ebnf *ebnf, ExpressionKind kind, Span span);
Expression *expression_of_symbol(Ebnf *ebnf, DraftSymbol *symbol, Span span);
Expression *expression_around(Ebnf *ebnf, ExpressionKind kind, Expression *item);

/* The class from one literal to another; fails unless they are single characters, in order. */
Expression *expression_of_range(Ebnf *ebnf, const char *first, const char *last, Span span);

/* Adds an item, and widens the span to its end. */
void expression_add(Expression *parent, Expression *item);

/* Annotates a symbol, or the place that a sequence has reached. An empty span is ignored. */
void expression_annotate(Ebnf *ebnf, Expression *expression, AnnotationKind kind, Span span);

/* Labels a symbol, or each symbol of a group. */
void expression_label(Ebnf *ebnf, Expression *expression, Span label);

void expression_add_range(Ebnf *ebnf, Expression *class, gunichar first, gunichar last);

/* The operator that ?, * or + stands for. */
ExpressionKind postfix_kind(char sign);

/* Looks through sequences and choices of one item. */
const Expression *expression_unwrap(const Expression *expression);

/* The same, but it loses no annotation. */
const Expression *ebnf_unwrap(const Ebnf *ebnf, const Expression *expression);

/* Without code, annotations mean nothing and are left out. */
static inline guint ebnf_annotation_count(const Ebnf *ebnf, const Expression *expression)
{
    return ebnf->has_code && expression->annotations ? expression->annotations->len : 0;
}

static inline Annotation *expression_annotation(const Expression *expression, guint index)
{
    return &g_array_index(expression->annotations, Annotation, index);
}

static inline guint expression_count(const Expression *expression)
{
    return expression->items ? expression->items->len : 0;
}

static inline Expression *expression_item(const Expression *expression, guint index)
{
    return g_ptr_array_index(expression->items, index);
}

static inline bool is_one_character(const char *text)
{
    return *text && !*g_utf8_next_char(text);
}
