/* A grammar in Chomsky normal form, and how its symbols answer to those of the user's grammar. */
#pragma once

#include "transform/transformation.h"

/* A *piece* is a symbol of the user's grammar or one that the conversion added, by its id in the
 * transformation. */
typedef struct {
    const Grammar *original; /* must outlive the normal form */
    const Grammar *grammar;  /* the original itself, if that is in normal form */
    Transformation *transformation;

    SymbolId *symbols;          /* each piece's id in `grammar`, or NO_SYMBOL */
    const Definition **dropped; /* the last rules of a piece that only unit rules used; else NULL */
} NormalForm;

/* Fails past the limits on a transformation. */
NormalForm *normal_form_new(const Grammar *grammar, GError **error);
void normal_form_free(NormalForm *form);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(NormalForm, normal_form_free)

static inline bool normal_form_is_converted(const NormalForm *form)
{
    return form->grammar != form->original;
}

/* The piece for the symbols of an original rule from place `from` on, which is at least 1. */
SymbolId normal_form_tail(const NormalForm *form, RuleId rule, int from);

/* The nonterminal of `grammar` that takes a piece's place in a pair. */
SymbolId normal_form_in_pair(const NormalForm *form, SymbolId piece);

/* The rule S → ε of `grammar`, or NO_RULE. */
RuleId normal_form_empty_rule(const NormalForm *form);
