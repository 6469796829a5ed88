/* Where a grammar file says what its rules compute. Readers only locate that text, in spans of the
 * grammar's source; src/translate reads it. */
#pragma once

#include "base/source.h"

/* How actions name the values of a rule's symbols. */
typedef enum {
    ACTIONS_UNREAD,   /* there are none, or their language is nothing like C */
    ACTIONS_YACC,     /* $$, $1, $name */
    ACTIONS_LEMON,    /* by bare labels */
    ACTIONS_CUP,      /* by bare labels, and RESULT */
    ACTIONS_ANTLR,    /* $result, $label.result */
    ACTIONS_TEXTBOOK, /* as in Yacc or ANTLR, or as E1.val */
} ActionStyle;

typedef enum {
    ANNOTATION_LABEL,     /* of the symbol at its position */
    ANNOTATION_OWN_LABEL, /* of the left side */
    ANNOTATION_ARGUMENTS, /* with their brackets, for the symbol at its position */
    ANNOTATION_ACTION,    /* it runs before the symbol at its position, and is no symbol itself */

    /* EBNF makes several nodes of one use of a written rule. They share its labels and results. */
    ANNOTATION_CONTINUES, /* the symbol at its position is another of them */
    ANNOTATION_OPENING,   /* an action that only the outermost of them runs, first */
    ANNOTATION_CLOSING,   /* likewise, last */
} AnnotationKind;

typedef struct {
    AnnotationKind kind;
    int position; /* in the right side, from 0 */
    Span span;
} Annotation;

static inline bool annotation_is_code(Annotation annotation)
{
    return annotation.kind >= ANNOTATION_ARGUMENTS && annotation.kind != ANNOTATION_CONTINUES;
}

/* What a symbol's value is declared to be. Brackets and braces are part of the spans. */
typedef struct {
    Span type;
    Span parameters, results, locals;
} Signature;

typedef struct {
    ActionStyle style;
    bool is_java;
    bool tags_are_types; /* Yacc's <tag> is a type, and no member of a union */
    Span value_type;     /* of the symbols that declare none */
    Span token_type;     /* likewise for terminals, where that differs */
    Span members;        /* of %union */
    Span initial_action;
    GArray *code; /* of Span: the program text around the rules */
} Semantics;

/* Books write E₁, E_1 or E1, and T′₁ or T1'. Gives the name without its index, as in T', and the
 * index in plain digits. */
void split_index(const char *name, gsize length, GString *stem, GString *index);
