#include "translate/translation.h"

#include "base/diagnostic.h"
#include "translate/run/drive.h"

/* The tokens under a node; for an empty one, the token that follows. */
static Fault fault_at(const Trace *trace, NodeId node)
{
    Fault fault = {.node = node, .first = trace->tokens->count};
    g_autoptr(GArray) pending = g_array_new(FALSE, FALSE, sizeof(NodeId));
    g_array_append_val(pending, node);
    for (guint i = 0; i < pending->len; i++) {
        NodeId id = g_array_index(pending, NodeId, i);
        const Node *below = &trace->nodes[id];
        g_array_append_vals(pending, trace_children(trace, id), (guint)below->child_count);
        if (below->token != NO_TOKEN) {
            fault.first = MIN(fault.first, below->token);
            fault.end = MAX(fault.end, below->token + 1);
        }
    }
    if (fault.end == 0) {
        fault.first = trace->steps[trace->nodes[node].settled].lookahead;
        fault.end = fault.first + 1;
    }
    return fault;
}

static void conclude(Translation *translation, Machine *machine)
{
    const Trace *trace = translation->trace;
    if (machine->fault) {
        translation->fault = fault_at(trace, machine->node);
        translation->fault.kind = machine->fault;
        translation->fault.message = machine->message;
    } else if (trace->root != NO_NODE) {
        translation->value = translation->values[trace->root];
    }
    for (guint i = 0; i < machine->holders->len; i++) {
        const Holder *holder = machine->holders->pdata[i];
        Holding holding = {holder->name, holder_value(machine, holder),
                           (int)translation->evaluations->len};
        g_array_append_val(translation->variables, holding);
    }
}

Translation *translation_prepare(const Trace *trace, TranslationOptions options, Machine *machine)
{
    Store *store = store_new();
    Program *program = program_new(trace->grammar, options.flex_file, store);
    if (!program) {
        store_free(store);
        return NULL;
    }
    gsize nodes = (gsize)trace->node_count + 1;
    Translation *translation = g_new(Translation, 1);
    *translation = (Translation){
        .trace = trace,
        .values = g_new0(Value, nodes),
        .inherited = program->inherits || program->needs_a_walk ? g_new0(Value, nodes) : NULL,
        .names_values = program->names_values,
        .output = g_string_new(NULL),
        .variables = g_array_new(FALSE, FALSE, sizeof(Holding)),
        .evaluations = g_array_new(FALSE, FALSE, sizeof(Evaluation)),
        .changes = g_array_new(FALSE, FALSE, sizeof(Holding)),
        .options = {options.flex_file ? source_ref(options.flex_file) : NULL, options.lexer},
        .store = store,
    };
    machine_start(machine, program, translation);
    return translation;
}

static Translation *translate(const Trace *trace, TranslationOptions options, bool keeps_record)
{
    Machine machine;
    Translation *translation = translation_prepare(trace, options, &machine);
    if (!translation)
        return NULL;
    machine.recorder = keeps_record ? recorder_new(&machine) : NULL;
    machine_drive(&machine);
    conclude(translation, &machine);
    machine_finish(&machine);
    program_free(machine.program);
    return translation;
}

Translation *translation_new(const Trace *trace, TranslationOptions options)
{
    return translate(trace, options, false);
}

Translation *translation_with_record(const Translation *translation)
{
    return translate(translation->trace, translation->options, true);
}

void translation_free(Translation *translation)
{
    if (!translation)
        return;
    g_free(translation->values);
    g_free(translation->inherited);
    g_string_free(translation->output, TRUE);
    g_array_unref(translation->variables);
    g_array_unref(translation->evaluations);
    g_array_unref(translation->changes);
    g_clear_pointer(&translation->options.flex_file, source_unref);
    store_free(translation->store);
    g_free(translation);
}

const char *fault_key(FaultKind kind)
{
    static const char *const KEYS[] = {[FAULT_DIVISION_BY_ZERO] = "division_by_zero",
                                       [FAULT_OVERFLOW] = "overflow",
                                       [FAULT_DOMAIN] = "domain",
                                       [FAULT_INDEX] = "index",
                                       [FAULT_RAISED] = "raised"};
    return KEYS[kind];
}

char *fault_message(const Fault *fault)
{
    enum { LONGEST_MESSAGE = 200 };
    static const char *const MESSAGES[] = {
        [FAULT_DIVISION_BY_ZERO] = "division by zero",
        [FAULT_OVERFLOW] = "overflow: the result does not fit its type",
        [FAULT_DOMAIN] = "a function is not defined for this argument",
        [FAULT_INDEX] = "an index is out of range",
        [FAULT_RAISED] = "an action reports an error"};
    g_autofree char *raised =
        fault->message ? value_text(value_string(fault->message), LONGEST_MESSAGE) : NULL;
    return g_strjoin(": ", MESSAGES[fault->kind], raised, NULL);
}

bool translation_check(const Translation *translation, GError **error)
{
    const Fault *fault = &translation->fault;
    if (fault->kind == FAULT_NONE)
        return true;
    const Trace *trace = translation->trace;
    Span first = trace->tokens->items[fault->first].span;
    Span last = trace->tokens->items[fault->end - 1].span;
    g_autofree char *message = fault_message(fault);
    g_autofree char *rule = grammar_rule_text(trace->grammar, trace->nodes[fault->node].rule, -1);
    return fail_at(error, trace->tokens->source,
                   (Span){first.offset, last.offset + last.length - first.offset},
                   "%s, in the action of %s", message, rule);
}
