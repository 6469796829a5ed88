#include "reading.h"

#include "support/files.h"
#include "support/grammars.h"
#include "support/runs.h"

static const char *rules_of(const Grammar *grammar)
{
    GString *text = g_string_new(NULL);
    for (RuleId id = START_RULE + 1; id < grammar->rule_count; id++) {
        g_autofree char *rule = grammar_rule_text(grammar, id, -1);
        if (grammar->rules[id].lhs == grammar->rules[id - 1].lhs)
            g_string_append_printf(text, " |%s", strstr(rule, "→") + strlen("→"));
        else
            g_string_append_printf(text, "%s%s", text->len ? "\n" : "", rule);
    }
    return keep_string(text);
}

Reading read_named(const char *name, const char *text, ReadOptions options)
{
    g_autoptr(Source) source = source_new(name, text);
    g_autoptr(GPtrArray) notes = notes_new();
    g_autoptr(GError) error = NULL;
    Grammar *grammar = grammar_read(source, options, notes, &error);
    if (error)
        note(notes, "%s", error->message);
    GString *said = g_string_new(NULL);
    for (guint i = 0; i < notes->len; i++) {
        const char *line = notes->pdata[i];
        g_string_append_printf(said, "%s%.*s", i ? "\n" : "", (int)strcspn(line, "\n"), line);
    }
    if (grammar)
        g_test_queue_destroy((GDestroyNotify)grammar_free, grammar);
    return (Reading){grammar ? rules_of(grammar) : NULL, keep_string(said), grammar};
}

Reading read_text(const char *text)
{
    return read_named("g", text, (ReadOptions){0});
}

const char *sample_text(const char *name)
{
    return project_text(text_of("tests/grammar/samples/%s", name));
}

void assert_rules(const char *text, const char *rules)
{
    Reading reading = read_text(text);
    g_assert_cmpstr(reading.said, ==, "");
    g_assert_cmpstr(reading.rules, ==, rules);
}

void assert_said(const char *text, const char *rules, const char *said)
{
    Reading reading = read_text(text);
    assert_contains(reading.said, said);
    g_assert_cmpstr(reading.rules, ==, rules);
}

const char *tree_of(const char *grammar, Method method, const char *input)
{
    g_autoptr(Run) run =
        run_new(grammar_from_text_with(grammar, (ReadOptions){.method = method}), method, input);
    const Trace *trace = run->trace;
    if (trace->outcome != OUTCOME_ACCEPTED)
        return "rejected";
    enum { CLOSE = -1 };
    GString *text = g_string_new(NULL);
    g_autoptr(GArray) pending = g_array_new(FALSE, FALSE, sizeof(NodeId));
    g_array_append_val(pending, trace->root);
    while (pending->len) {
        NodeId id = g_array_index(pending, NodeId, pending->len - 1);
        g_array_set_size(pending, pending->len - 1);
        if (id == CLOSE) {
            g_string_append_c(text, ')');
            continue;
        }
        const Node *node = &trace->nodes[id];
        const char *gap = text->len && text->str[text->len - 1] != '(' ? " " : "";
        if (node->token != NO_TOKEN) {
            g_autofree char *label = tokens_label(run->tokens, run->grammar, node->token);
            g_string_append_printf(text, "%s%s", gap, label);
        } else if (node->child_count > 1) {
            g_string_append_printf(text, "%s(", gap);
            g_array_append_vals(pending, &(NodeId){CLOSE}, 1);
        }
        for (int i = node->child_count - 1; i >= 0; i--)
            g_array_append_vals(pending, &trace_children(trace, id)[i], 1);
    }
    return keep_string(text);
}
