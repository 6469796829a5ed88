/* The record of each evaluation, for stories: what it read, its working and what it changed. */
#include "translate/run/machine.h"

enum { MOST_LINES = 12, MOST_VARIABLES = 32, OPERAND_BYTES = 28, LINE_BYTES = 400 };

typedef struct {
    Span span;
    Value value;
} Operand;

struct Recorder {
    Machine *machine;
    Evaluation evaluation; /* so far, only its sources */
    GArray *operands;      /* of the statement that runs */
    GString *working;
    int line_count;
};

Recorder *recorder_new(Machine *machine)
{
    Recorder *recorder = g_new(Recorder, 1);
    *recorder = (Recorder){.machine = machine,
                           .operands = g_array_new(FALSE, FALSE, sizeof(Operand)),
                           .working = g_string_new(NULL)};
    return recorder;
}

void recorder_free(Recorder *recorder)
{
    if (!recorder)
        return;
    g_array_unref(recorder->operands);
    g_string_free(recorder->working, TRUE);
    g_free(recorder);
}

void record_source(Recorder *recorder, NodeId node)
{
    if (!recorder)
        return;
    Evaluation *evaluation = &recorder->evaluation;
    for (int i = 0; i < evaluation->source_count; i++) {
        if (evaluation->sources[i] == node)
            return;
    }
    if (evaluation->source_count < MOST_SOURCES)
        evaluation->sources[evaluation->source_count++] = node;
}

static bool holds(Span outer, Span inner)
{
    return inner.offset >= outer.offset &&
           inner.offset + inner.length <= outer.offset + outer.length;
}

/* It takes the place of the operands that it is made of. */
void record_operand(Recorder *recorder, Span span, Value value)
{
    if (!recorder || recorder->line_count >= MOST_LINES)
        return;
    GArray *operands = recorder->operands;
    while (operands->len > 0 &&
           holds(span, g_array_index(operands, Operand, operands->len - 1).span))
        g_array_set_size(operands, operands->len - 1);
    if (operands->len < LINE_BYTES)
        g_array_append_val(operands, ((Operand){span, value}));
}

static void append_value(GString *text, Value value)
{
    g_string_append_c(text, WORKING_VALUE_START);
    value_append(text, value, OPERAND_BYTES);
    g_string_append_c(text, WORKING_VALUE_END);
}

/* -3 after an operator needs brackets. */
static void append_operand(GString *text, Value value)
{
    gsize end = text->len;
    while (end > 0 && text->str[end - 1] == ' ')
        end--;
    bool is_bracketed = sort_is_number(value.sort) && number_as_real(value) < 0 && end > 0 &&
                        strchr("+-*/%", text->str[end - 1]);
    g_string_append(text, is_bracketed ? "(" : "");
    append_value(text, value);
    g_string_append(text, is_bracketed ? ")" : "");
}

static int compare_operands(gconstpointer one, gconstpointer other)
{
    return (int)((const Operand *)one)->span.offset - (int)((const Operand *)other)->span.offset;
}

static void append_statement(Recorder *recorder, Span span)
{
    const Source *source = recorder->machine->program->grammar->source;
    uint32_t end = span.offset + span.length;
    uint32_t at = span.offset;
    g_array_sort(recorder->operands, compare_operands);
    for (guint i = 0; i < recorder->operands->len; i++) {
        Operand operand = g_array_index(recorder->operands, Operand, i);
        if (!holds((Span){at, end - at}, operand.span))
            continue;
        append_code(recorder->working, source, (Span){at, operand.span.offset - at}, LINE_BYTES);
        append_operand(recorder->working, operand.value);
        at = operand.span.offset + operand.span.length;
    }
    append_code(recorder->working, source, (Span){at, end - at}, LINE_BYTES);
}

/* What comes between a statement and its result; NULL if the statement shows that already. */
static const char *result_sign(const Code *code, Value result)
{
    bool is_plain = code->form == FORM_ASSIGNMENT && code->operation == OPERATOR_NONE;
    const Code *value = is_plain ? code->parts[1] : code;
    if (!value_is_known(result) || result.sort == SORT_TERM || code_is_place(value) ||
        value->form == FORM_CONSTANT || value->form == FORM_POSTFIX ||
        (value->form == FORM_LIBRARY && value->builtin->written))
        return NULL;
    if (value->form == FORM_NEGATION && code_is_place(value->parts[0]) &&
        sort_is_number(result.sort) && number_as_real(result) < 0)
        return NULL;
    return is_plain ? " = " : " → ";
}

void record_statement(Recorder *recorder, const Code *statement, Value result)
{
    if (!recorder)
        return;
    GString *working = recorder->working;
    if (recorder->line_count++ < MOST_LINES) {
        g_string_append(working, working->len ? "\n" : "");
        bool is_expression = statement->form == FORM_STATEMENT;
        if (is_expression && statement->name)
            g_string_append_printf(working, "%s = ", statement->name);
        append_statement(recorder, statement->span);
        const char *sign = is_expression ? result_sign(statement->parts[0], result) : NULL;
        if (sign)
            append_value(g_string_append(working, sign), result);
    }
    g_array_set_size(recorder->operands, 0);
}

void record_default(Recorder *recorder, Value value)
{
    if (recorder && value_is_known(value) && value.sort != SORT_TOKEN)
        append_value(g_string_append(recorder->working, "$$ = "), value);
}

static void record_changes(Machine *machine)
{
    Translation *translation = machine->translation;
    for (guint i = 0; i < MIN(machine->holders->len, MOST_VARIABLES); i++) {
        Holder *holder = machine->holders->pdata[i];
        Value value = holder_value(machine, holder);
        value.sort = MAX(value.sort, SORT_UNKNOWN);
        Holding change = {holder->name, value, (int)translation->evaluations->len};
        if (!value_is_same(value, holder->recorded))
            g_array_append_val(translation->changes, change);
        holder->recorded = value;
    }
}

void record_evaluation(Recorder *recorder, Evaluation evaluation)
{
    if (!recorder)
        return;
    Machine *machine = recorder->machine;
    memcpy(evaluation.sources, recorder->evaluation.sources, sizeof evaluation.sources);
    evaluation.source_count = recorder->evaluation.source_count;
    Value working = store_string(machine->store, recorder->working->str, recorder->working->len);
    evaluation.working = value_is_known(working) ? working.text : "";
    evaluation.output_length = machine->translation->output->len;
    record_changes(machine);
    g_array_append_val(machine->translation->evaluations, evaluation);
    g_string_truncate(recorder->working, 0);
    g_array_set_size(recorder->operands, 0);
    recorder->evaluation.source_count = recorder->line_count = 0;
}

void append_code(GString *text, const Source *source, Span span, gsize most_bytes)
{
    g_autofree char *code =
        g_utf8_make_valid(source->text + span.offset, (gssize)MIN(span.length, most_bytes));
    for (const char *at = code; *at; at++) {
        bool is_blank = (unsigned char)*at <= ' ' || *at == '\x7F';
        if (!is_blank || (text->len > 0 && text->str[text->len - 1] != ' '))
            g_string_append_c(text, is_blank ? ' ' : *at);
    }
}
