/* The choices and their order follow from the stack and the lookahead, so they do not give the
 * answer away. */
#include "story/guide/trace_guide.h"

#include "base/order.h"

enum { MOST_RULES_OFFERED = 4 };

typedef enum { LIKELY, CONCEIVABLE, EMPTY, IRRELEVANT } Plausibility;

static Plausibility reduction_plausibility(const Trace *trace, EntryId top, const Rule *rule)
{
    int matched = 0;
    for (EntryId entry = top; matched < rule->length && trace->entries[entry].below != NO_ENTRY &&
                              trace->entries[entry].symbol == rule->rhs[rule->length - 1 - matched];
         entry = trace->entries[entry].below)
        matched++;
    if (matched == rule->length)
        return rule->length > 0 ? LIKELY : EMPTY;
    for (int i = 0; i < rule->length; i++) {
        if (rule->rhs[i] == trace->entries[top].symbol)
            return CONCEIVABLE;
    }
    return IRRELEVANT;
}

static GArray *rules_offered(const Trace *trace, EntryId top, bool top_down, RuleId answer)
{
    const Grammar *grammar = trace->grammar;
    g_autoptr(GArray) kinds = g_array_new(FALSE, FALSE, sizeof(Plausibility));
    for (RuleId id = 0; id < grammar->rule_count; id++) {
        const Rule *rule = &grammar->rules[id];
        Plausibility kind = id == START_RULE || id == answer || rule->useless ? IRRELEVANT
                            : !top_down ? reduction_plausibility(trace, top, rule)
                            : rule->lhs == trace->entries[top].symbol ? LIKELY
                                                                      : IRRELEVANT;
        g_array_append_val(kinds, kind);
    }
    GArray *rules = g_array_new(FALSE, FALSE, sizeof(RuleId));
    if (answer != NO_RULE)
        g_array_append_val(rules, answer);
    for (Plausibility kind = LIKELY; kind < IRRELEVANT; kind++) {
        for (RuleId id = 0; id < grammar->rule_count && rules->len < MOST_RULES_OFFERED; id++) {
            if (g_array_index(kinds, Plausibility, id) == kind)
                g_array_append_val(rules, id);
        }
    }
    g_array_sort(rules, compare_ints);
    return rules;
}

static void offer(Question *question, const TraceGuide *guide, const Step *step, Action action)
{
    bool has_rule = action.kind == ACTION_REDUCE || action.kind == ACTION_PREDICT;
    if (action.kind == step->action && (!has_rule || action.target == step->rule))
        question->answer = (int)question->choices->len;
    g_ptr_array_add(question->choices,
                    action_in_words(guide->trace->grammar, guide->theme, action));
}

static bool offer_recovery(Question *question, const TraceGuide *guide, const Step *step,
                           bool top_down)
{
    static const ActionKind MOVES[] = {ACTION_POP, ACTION_DISCARD, ACTION_SHIFT_ERROR,
                                       ACTION_GIVE_UP};
    for (size_t i = 0; i < (top_down ? 2 : G_N_ELEMENTS(MOVES)); i++)
        offer(question, guide, step, (Action){MOVES[i], 0});
    if (question->answer < 0)
        g_ptr_array_set_size(question->choices, 0);
    return question->answer >= 0;
}

/* Which of its rules a procedure takes; what else it does can be read off its code. */
static Question *descent_question(const TraceGuide *guide, StepId id)
{
    const Trace *trace = guide->trace;
    const Step *step = &trace->steps[id];
    if (step->action != ACTION_PREDICT)
        return NULL;
    g_autoptr(GArray) rules = rules_offered(trace, step->top, true, step->rule);
    if (rules->len < 2)
        return NULL;
    const Grammar *grammar = trace->grammar;
    Question *question = question_new(wording_plain(
        guide->theme, "rd-question",
        (Filler[]){{"name", .text = grammar_label(grammar, grammar->rules[step->rule].lhs)},
                   {"lookahead",
                    .text = grammar_label(grammar, trace->tokens->items[step->lookahead].symbol)},
                   {0}}));
    for (guint i = 0; i < rules->len; i++)
        offer(question, guide, step, (Action){ACTION_PREDICT, g_array_index(rules, RuleId, i)});
    return question;
}

Question *trace_question(const TraceGuide *guide, StepId id)
{
    const Trace *trace = guide->trace;
    const Step *step = &trace->steps[id];
    if ((trace->repeats_from != NO_STEP && step->action == ACTION_ERROR) ||
        step->remark == REMARK_RAISED || !tokens_know(trace->tokens, step->lookahead))
        return NULL;
    if (trace->ancestry)
        return descent_question(guide, id);
    EntryId top = trace_top_before(trace, id);
    const StackEntry *entry = &trace->entries[top];
    SymbolId lookahead = trace->tokens->items[step->lookahead].symbol;
    bool top_down = trace->entries[trace->first_top].depth > 0;
    g_autoptr(Question) question = question_new(
        wording_plain(guide->theme, entry->state == NO_STATE ? "question" : "question-with-state",
                      (Filler[]){{"state", .number = entry->state},
                                 {"top", .text = grammar_label(trace->grammar, entry->symbol)},
                                 {"lookahead", .text = grammar_label(trace->grammar, lookahead)},
                                 {0}}));
    question->answer = -1;
    if (offer_recovery(question, guide, step, top_down))
        return g_steal_pointer(&question);
    offer(question, guide, step, (Action){top_down ? ACTION_MATCH : ACTION_SHIFT, NO_STATE});
    bool applies = step->action == ACTION_REDUCE || step->action == ACTION_PREDICT;
    g_autoptr(GArray) rules = rules_offered(trace, top, top_down, applies ? step->rule : NO_RULE);
    for (guint i = 0; i < rules->len; i++)
        offer(question, guide, step,
              (Action){top_down ? ACTION_PREDICT : ACTION_REDUCE, g_array_index(rules, RuleId, i)});
    if (lookahead == END_MARKER)
        offer(question, guide, step, (Action){ACTION_ACCEPT, 0});
    offer(question, guide, step, (Action){ACTION_ERROR, 0});
    return question->answer < 0 ? NULL : g_steal_pointer(&question);
}
