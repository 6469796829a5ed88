#include "replay/descent.h"

#include "parse/descent.h"
#include "replay/json_fields.h"

static bool agrees(Logbook *book, RuleTexts *rule_texts, const Record *logged, const Step *step)
{
    const char *action = json_string_value(record_get(logged, "action"));
    return g_strcmp0(action, action_key(step->action)) == 0 &&
           (step->rule == NO_RULE ||
            field_rule(book, rule_texts, record_get(logged, "rule")) == step->rule);
}

static void check_steps(const JsonDocument *document, Logbook *book, const Trace *trace)
{
    g_autoptr(RuleTexts) rule_texts = rule_texts_new(book->grammar);
    JsonList list = document->steps;
    g_auto(Record) logged = {0};
    for (StepId id = 0; !book->error; id++) {
        bool is_logged = json_list_next(&list, &logged, &book->place, &book->error);
        const Step *step = id < trace->step_count ? &trace->steps[id] : NULL;
        if (!is_logged && !step)
            return;
        if (!is_logged || !step)
            logbook_fail(
                book, "a trace of recursive descent must be whole, and by %s this one has %d steps",
                book->grammar->source->name, trace->step_count);
        else if (!agrees(book, rule_texts, &logged, step)) {
            g_autofree char *rule =
                step->rule == NO_RULE ? NULL : grammar_rule_text(book->grammar, step->rule, -1);
            logbook_fail(
                book,
                "this does not fit %s, by which recursive descent takes the step '%s%s%s' here; "
                "a predictive parser of your own can log as \"ll1\"",
                book->grammar->source->name, action_key(step->action), rule ? " " : "",
                rule ? rule : "");
        }
    }
}

Trace *descend_again(const JsonDocument *document, Logbook *book, const Tokens *tokens,
                     GError **error)
{
    g_autoptr(Trace) trace = descent_run(book->analysis, tokens, error);
    if (trace)
        check_steps(document, book, trace);
    return book->error ? NULL : g_steal_pointer(&trace);
}
