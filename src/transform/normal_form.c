#include "transform/normal_form.h"

/* The result was read from a file, which has the rules in the order of the definitions. */
static void match_symbols(NormalForm *form)
{
    const GPtrArray *definitions = form->transformation->last;
    const Rule *rule = &form->grammar->rules[START_RULE + 1];
    for (guint index = 0; index < definitions->len; index++) {
        const Definition *definition = definitions->pdata[index];
        form->symbols[definition->lhs] = rule->lhs;
        for (int i = 0; i < definition_count(definition); i++, rule++) {
            if (rule->length == 1)
                form->symbols[definition_at(definition, i)->symbols[0]] = rule->rhs[0];
        }
    }
}

NormalForm *normal_form_new(const Grammar *grammar, GError **error)
{
    Transformation *transformation = transformation_new(grammar, GOAL_CHOMSKY, error);
    if (!transformation)
        return NULL;
    int rewrites = (int)transformation->rewrites->len;
    guint pieces = transformation->symbols->len;
    NormalForm *form = g_new(NormalForm, 1);
    *form = (NormalForm){grammar, rewrites > 0 ? transformation->result : grammar, transformation,
                         g_new(SymbolId, pieces), g_new0(const Definition *, pieces)};
    for (SymbolId piece = 0; piece < (int)pieces; piece++)
        form->symbols[piece] = rewrites > 0 ? NO_SYMBOL : piece;
    if (rewrites > 0)
        match_symbols(form);
    for (int i = 0; i < rewrites; i++) {
        const Rewrite *rewrite = transformation_rewrite(transformation, i);
        if (rewrite->kind == REWRITE_UNUSED)
            form->dropped[rewrite->subject] = rewrite->before[0];
    }
    return form;
}

void normal_form_free(NormalForm *form)
{
    if (!form)
        return;
    transformation_free(form->transformation);
    g_free(form->symbols);
    g_free(form->dropped);
    g_free(form);
}

SymbolId normal_form_tail(const NormalForm *form, RuleId rule, int from)
{
    const Rule *whole = &form->original->rules[rule];
    return from == whole->length - 1 ? whole->rhs[from]
                                     : form->transformation->first_tails[rule] + from - 1;
}

SymbolId normal_form_in_pair(const NormalForm *form, SymbolId piece)
{
    bool is_terminal = grammar_is_terminal(form->original, piece);
    return form->symbols[is_terminal ? form->transformation->stand_ins[piece] : piece];
}

RuleId normal_form_empty_rule(const NormalForm *form)
{
    int count = 0;
    const RuleId *rules = grammar_rules_of(form->grammar, form->grammar->start, &count);
    for (int i = 0; i < count; i++) {
        if (form->grammar->rules[rules[i]].length == 0)
            return rules[i];
    }
    return NO_RULE;
}
