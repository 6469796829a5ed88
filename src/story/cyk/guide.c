#include "story/cyk/guide.h"

#include "base/order.h"
#include "story/cyk/triangle.h"
#include "story/token_boxes.h"

enum { MOST_TOKENS_QUOTED = 8, MOST_CHOICES = 4 };

static char *cell_title(const CykScript *script, const Theme *theme, const char *key, Segment cell)
{
    g_autofree char *text = tokens_spelled(script->trace, cell.start, cell.end, MOST_TOKENS_QUOTED);
    return wording_plain(theme, key,
                         (Filler[]){{"start", .number = cell.start},
                                    {"end", .number = cell.end},
                                    {"text", .text = text},
                                    {0}});
}

static int length_at(const CykScript *script, int step)
{
    return cyk_step(script, step)->cell.end - cyk_step(script, step)->cell.start;
}

static void outline_length(Outline *outline, const CykScript *script, const Theme *theme,
                           StepRange steps)
{
    outline_add(
        outline,
        wording_plain(theme, "cyk-outline-length",
                      (Filler[]){{"length", .number = length_at(script, steps.first)}, {0}}),
        0, steps);
    for (int first = steps.first, last = first; first <= steps.last; first = ++last) {
        Segment cell = cyk_step(script, first)->cell;
        while (last < steps.last && cyk_step(script, last + 1)->cell.start == cell.start)
            last++;
        outline_add(outline, cell_title(script, theme, "cyk-gloss-cell", cell), 1,
                    (StepRange){first, last});
    }
}

GPtrArray *cyk_outlines(const CykScript *script, const Theme *theme)
{
    GPtrArray *outlines = outlines_new();
    Outline *outline = outlines_add(outlines, wording_plain(theme, "cyk-outline", NULL));
    if (script->chart_step > 0)
        outline_add(outline, wording_plain(theme, "cyk-normal-form", NULL), 0,
                    (StepRange){1, script->chart_step - 1});
    for (int first = script->chart_step + 1, last = first; first < script->verdict_step;
         first = ++last) {
        while (last + 1 < script->verdict_step &&
               length_at(script, last + 1) == length_at(script, first))
            last++;
        outline_length(outline, script, theme, (StepRange){first, last});
    }
    return outlines;
}

static bool applies(const CykScript *script, const CykStep *step, const Rule *rule)
{
    const Chart *chart = script->chart;
    if (rule->length == 1)
        return rule->rhs[0] == chart_terminal(chart, step->cell.start);
    return chart_next_split(chart, rule->rhs[0], rule->rhs[1], step->cell, step->cell.start) !=
           NO_TOKEN;
}

/* The step's first rule, if it has one, and a few that give the cell nothing at any split. They are
 * taken from a place that moves with the step, so that their order gives nothing away. */
static GArray *rules_offered(const CykScript *script, int index)
{
    const CykStep *step = cyk_step(script, index);
    const Grammar *grammar = script->chart->grammar;
    GArray *rules = g_array_new(FALSE, FALSE, sizeof(RuleId));
    g_array_append_vals(rules, cyk_step_rules(script, step), step->rules.count > 0);
    for (int i = 0; i < grammar->rule_count && rules->len < MOST_CHOICES; i++) {
        RuleId id = (index + i) % grammar->rule_count;
        const Rule *rule = &grammar->rules[id];
        if (id != START_RULE && !rule->useless &&
            rule->length == MIN(length_at(script, index), 2) && !applies(script, step, rule))
            g_array_append_val(rules, id);
    }
    g_array_sort(rules, compare_ints);
    return rules;
}

Question *cyk_question(const CykScript *script, const Theme *theme, int step)
{
    const CykStep *told = cyk_step(script, step);
    if (told->act == CYK_VERDICT) {
        Question *question = question_new(wording_plain(theme, "cyk-question-verdict", NULL));
        g_ptr_array_add(question->choices, wording_plain(theme, "choice-accept", NULL));
        g_ptr_array_add(question->choices, wording_plain(theme, "cyk-reject", NULL));
        question->answer = script->trace->outcome != OUTCOME_ACCEPTED;
        return question;
    }
    if (step <= script->chart_step || step > script->verdict_step)
        return NULL;
    Question *question = question_new(cell_title(script, theme, "cyk-question", told->cell));
    g_autoptr(GArray) rules = rules_offered(script, step);
    question->answer = (int)rules->len;
    for (guint i = 0; i < rules->len; i++) {
        RuleId rule = g_array_index(rules, RuleId, i);
        if (told->rules.count > 0 && rule == cyk_step_rules(script, told)[0])
            question->answer = (int)i;
        g_ptr_array_add(question->choices, grammar_rule_text(script->chart->grammar, rule, -1));
    }
    g_ptr_array_add(question->choices, wording_plain(theme, "cyk-choice-none", NULL));
    return question;
}

static char *reason_text(const CykScript *script, const Theme *theme, Reason reason)
{
    g_autofree char *rule = grammar_rule_text(script->chart->grammar, reason.rule, -1);
    if (reason.split == NO_TOKEN)
        return g_steal_pointer(&rule);
    return wording_plain(
        theme, "cyk-gloss-reason",
        (Filler[]){{"rule", .text = rule}, {"split", .number = reason.split}, {0}});
}

static Span source_span(const Tokens *tokens, Segment cell)
{
    Span first = tokens->items[cell.start].span;
    Span last = tokens->items[cell.end - 1].span;
    return (Span){first.offset, last.offset + last.length - first.offset};
}

static Gloss *segment_gloss(const CykScript *script, const Theme *theme, Segment cell)
{
    Gloss *gloss = gloss_new(cell_title(script, theme, "cyk-gloss-cell", cell));
    gloss->span = source_span(script->trace->tokens, cell);
    Extent findings = cyk_script_cell(script, cell);
    for (int i = findings.first; i < findings.first + findings.count; i++)
        gloss_add_line(gloss, reason_text(script, theme, cyk_finding(script, i)->reason));
    if (findings.count > 0)
        gloss->jump = cyk_finding(script, findings.first)->step;
    return gloss;
}

static void mark_finding(Gloss *gloss, const CykScript *script, SymbolId symbol, Segment cell)
{
    int index = cyk_script_cell(script, cell).first;
    while (cyk_finding(script, index)->symbol != symbol)
        index++;
    gloss_mark(gloss, topic_of(TOPIC_FINDING, index, 0));
}

/* It marks the two entries that it was made of, and so its whole tree. */
static Gloss *finding_gloss(const CykScript *script, const Theme *theme, const Finding *finding)
{
    Segment cell = finding->cell;
    TokenId split = finding->reason.split;
    const Rule *rule = &script->chart->grammar->rules[finding->reason.rule];
    Gloss *gloss = gloss_new(reason_text(script, theme, finding->reason));
    gloss_add_line(gloss, cell_title(script, theme, "cyk-gloss-cell", cell));
    gloss->span = source_span(script->trace->tokens, cell);
    gloss->jump = finding->step;
    if (split == NO_TOKEN) {
        gloss_mark(gloss, topic_of(TOPIC_TOKEN, cell.start, 0));
    } else {
        mark_finding(gloss, script, rule->rhs[0], (Segment){cell.start, split});
        mark_finding(gloss, script, rule->rhs[1], (Segment){split, cell.end});
    }
    return gloss;
}

static Gloss *rule_gloss(const CykScript *script, const Theme *theme, RuleId rule)
{
    Gloss *gloss =
        grammar_gloss(script->chart->grammar, NULL, theme, topic_of(TOPIC_RULE, rule, 0));
    for (int index = 0; index <= script->verdict_step; index++) {
        const CykStep *step = cyk_step(script, index);
        for (int i = 0; i < step->rules.count; i++) {
            if (cyk_step_rules(script, step)[i] == rule)
                g_array_append_val(gloss->steps, index);
        }
    }
    return gloss;
}

Gloss *cyk_gloss(const CykScript *script, const Theme *theme, Topic topic)
{
    int first = topic_first(topic);
    if (topic_kind(topic) == cyk_rule_topic_kind(script))
        return rule_gloss(script, theme, first);
    if (topic_kind(topic) == TOPIC_SEGMENT)
        return segment_gloss(script, theme, (Segment){first, topic_second(topic)});
    if (topic_kind(topic) == TOPIC_FINDING)
        return finding_gloss(script, theme, cyk_finding(script, first));
    if (topic_kind(topic) != TOPIC_TOKEN)
        return NULL;
    Gloss *gloss = token_gloss(script->trace->grammar, script->trace->tokens, theme, first);
    Extent findings = cyk_script_cell(script, (Segment){first, first + 1});
    if (findings.count > 0)
        gloss->jump = cyk_finding(script, findings.first)->step;
    return gloss;
}
