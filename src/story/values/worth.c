#include "story/values/worth.h"

enum { KNOWN_FOR_EACH_UNKNOWN = 5, LONGEST_ACTION = 200 };

static bool is_wholly_known(Value value)
{
    for (int i = 0; value.sort >= SORT_TERM && i < value.term->count; i++) {
        if (!value_is_known(value.term->arguments[i].value))
            return false;
    }
    return value_is_known(value);
}

bool translation_is_worth_showing(const Translation *translation)
{
    int known = 0;
    int unknown = 0;
    bool copies_numbers = false;
    bool builds_terms = false; /* then a gap in the output is where the tree is printed */
    gsize printed = 0;
    for (guint i = 0; i < translation->evaluations->len; i++) {
        const Evaluation *evaluation = &g_array_index(translation->evaluations, Evaluation, i);
        Value result = evaluation->result;
        copies_numbers |=
            translation->names_values && evaluation->is_copy && sort_is_number(result.sort);
        builds_terms |= result.sort == SORT_TERM;
        bool computes =
            !evaluation->keeps_first && result.sort != SORT_NONE && result.sort != SORT_NULL;
        bool prints = evaluation->output_length > printed;
        bool has_gap =
            !builds_terms && translation->output_has_gaps &&
            memchr(translation->output->str + printed, '?', evaluation->output_length - printed);
        printed = evaluation->output_length;
        if (has_gap || (computes && !is_wholly_known(result)))
            unknown++;
        else if (prints || (computes && result.sort != SORT_TOKEN && !evaluation->is_copy))
            known++;
    }
    for (guint i = 0; i < translation->changes->len; i++)
        ++*(value_is_known(g_array_index(translation->changes, Holding, i).value) ? &known
                                                                                  : &unknown);
    return (known > 0 || copies_numbers) && known >= KNOWN_FOR_EACH_UNKNOWN * unknown;
}

static void append_action(GString *text, const Grammar *grammar, Span span)
{
    const char *code = grammar->source->text + span.offset;
    uint32_t brace = *code != '{' ? 0 : grammar->semantics.style == ACTIONS_CUP ? 2 : 1;
    g_autoptr(GString) inside = g_string_new(NULL);
    append_code(inside, grammar->source, (Span){span.offset + brace, span.length - 2 * brace},
                LONGEST_ACTION);
    while (inside->len > 0 && strchr(" ;", inside->str[inside->len - 1]))
        g_string_truncate(inside, inside->len - 1);
    g_string_append(text, text->len && inside->len && *code != '[' ? ";  " : "");
    g_string_append(text, inside->str);
}

GPtrArray *action_texts(const Grammar *grammar)
{
    GPtrArray *texts = g_ptr_array_new_with_free_func(g_free);
    for (const Rule *rule = grammar->rules; rule < grammar->rules + grammar->rule_count; rule++) {
        GString *text = g_string_new(NULL);
        for (int i = 0; i < rule->annotation_count && text->len < LONGEST_ACTION; i++) {
            Annotation annotation = rule->annotations[i];
            if (annotation.kind == ANNOTATION_ARGUMENTS)
                g_string_append_printf(text, "%s%s", text->len ? ";  " : "",
                                       grammar_label(grammar, rule->rhs[annotation.position]));
            if (annotation_is_code(annotation))
                append_action(text, grammar, annotation.span);
        }
        if (rule->action.length)
            append_action(text, grammar, rule->action);
        g_ptr_array_add(texts, g_string_free(text, text->len == 0));
    }
    return texts;
}
