#include "story/values/wording.h"

#include "story/values/commentary.h"

/* In ems. */
static const double LONGEST_VALUE = 12;
static const double LONGEST_WORKING = 30;

void phrase_add_working(Phrase *phrase, const char *line, Color code, Color values)
{
    static const char ENDS[] = {WORKING_VALUE_START, WORKING_VALUE_END, '\n', '\0'};
    for (bool is_value = false; *line && *line != '\n';) {
        size_t length = strcspn(line, ENDS);
        g_autofree char *run = g_strndup(line, length);
        if (length > 0)
            phrase_add(phrase, run, is_value ? SYMBOL_BOLD : SYMBOL, is_value ? values : code);
        line += length;
        is_value = *line == WORKING_VALUE_START;
        line += is_value || *line == WORKING_VALUE_END;
    }
}

/* Its last line, which has the outcome. */
static Phrase *working_phrase(const Writer *writer, const Evaluation *evaluation)
{
    const char *last = strrchr(evaluation->working, '\n');
    Color color = writer->theme->colors.text;
    Phrase *phrase = phrase_new();
    phrase_add_working(phrase, last ? last + 1 : evaluation->working, color, color);
    if (phrase_measure(&writer->narration->gauge, phrase) <= LONGEST_WORKING)
        return phrase;
    g_autofree char *plain = phrase_plain(phrase);
    g_autofree char *cut =
        canvas_shorten(&writer->narration->gauge, plain, SYMBOL, LONGEST_WORKING, CUT_MIDDLE);
    phrase_free(phrase);
    return phrase_of(cut, SYMBOL, color);
}

/* Its reason has the same key, with "-reason". */
static const char *evaluation_key(const Commentary *commentary, const Moment *moment)
{
    const Evaluation *evaluation = moment->evaluation;
    bool goes_down = evaluation->target != evaluation->node;
    const Tag *tag = commentary_tag(commentary, evaluation->target,
                                    goes_down ? SIDE_INHERITED : SIDE_RESULT, moment->beat);
    if (commentary_is_fault(commentary, evaluation))
        return *evaluation->working ? "value-fault" : "value-fault-token";
    if (!tag || tag->beat != moment->beat || tag->is_remnant)
        return "value-effect";
    if (evaluation->is_copy)
        return goes_down ? "value-copy-down" : "value-copy-up";
    if (tag->kind == TAG_UNKNOWN || !*evaluation->working)
        return "value-unknown";
    return goes_down ? "value-down" : "value-up";
}

bool write_evaluation(Writer *writer)
{
    const Narration *narration = writer->narration;
    const Moment *moment = writer->moment;
    const Evaluation *evaluation = moment->evaluation;
    if (!moment->only_evaluates)
        return false;
    const Node *nodes = narration->trace->nodes;
    const Fault *fault = &narration->commentary->translation->fault;
    bool is_fault = commentary_is_fault(narration->commentary, evaluation);
    g_autofree char *whole_rule =
        grammar_rule_text(narration->grammar, nodes[evaluation->node].rule, -1);
    g_autofree char *rule =
        canvas_shorten(&narration->gauge, whole_rule, SYMBOL_BOLD, LONGEST_WORKING, CUT_MIDDLE);
    g_autofree char *value = short_value_text(&narration->gauge, evaluation->result, LONGEST_VALUE);
    g_autofree char *fault_word =
        is_fault ? g_strdelimit(g_strconcat("value-", fault_key(fault->kind), NULL), "_", '-')
                 : NULL;
    g_autoptr(Phrase) working = working_phrase(writer, evaluation);
    const Filler fillers[] = {
        {"rule", rule, .font = &SYMBOL_BOLD, .color = &moment->color},
        {"value", value, .font = &SYMBOL_BOLD, .color = &moment->color},
        writer_symbol(writer, "symbol",
                      grammar_label(narration->grammar, nodes[evaluation->target].symbol)),
        {"working", .phrase = working},
        {"fault", .text = is_fault ? theme_word(writer->theme, fault_word) : ""},
        {0}};
    const char *key = evaluation_key(narration->commentary, moment);
    g_autofree char *reason_key = g_strconcat(key, "-reason", NULL);
    writer_headline(writer, key,
                    is_fault ? writer->theme->colors.error.text : writer->theme->colors.text,
                    fillers);
    writer_reason(writer, reason_key, fillers);
    return true;
}

void explain_value(Writer *writer)
{
    const Narration *narration = writer->narration;
    const Moment *moment = writer->moment;
    bool accepts = moment->action == ACTION_ACCEPT;
    if (!accepts || !narration->commentary || !narration->commentary->translation)
        return;
    const Tag *tag =
        commentary_tag(narration->commentary, narration->trace->root, SIDE_RESULT, moment->beat);
    if (!tag || tag->kind != TAG_PLAIN)
        return;
    g_autofree char *value = short_value_text(
        &narration->gauge, narration->commentary->translation->value, 2 * LONGEST_VALUE);
    writer_reason(writer, "value-accepted", (Filler[]){writer_symbol(writer, "value", value), {0}});
}
