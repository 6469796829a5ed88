/* The numbered rules, or those in play, with the step's rule lit. */
#include "story/panel/panel.h"
#include "story/rule_list.h"
#include "story/topics.h"
#include "story/values/commentary.h"

static RuleList *list_of(const Narration *narration)
{
    RuleList *list = rule_list_new(&narration->gauge, narration->grammar, narration->rule_colors,
                                   TOPIC_RULE, narration->widest_rule);
    if (narration->commentary && narration->commentary->actions)
        rule_list_add_notes(list, &narration->gauge, narration->commentary->actions);
    return list;
}

static Needs needs(const Narration *narration, double width)
{
    g_autoptr(RuleList) list = list_of(narration);
    return (Needs){rule_list_least(list, width), rule_list_whole(list, width)};
}

static int rule_needed(const void *data, int beat, int needed[WINDOW_MOST_NEEDED])
{
    const Narration *narration = data;
    Moment moment = narration_moment(narration, beat);
    if (moment.only_evaluates)
        needed[0] = narration->trace->nodes[moment.evaluation->node].rule;
    if (moment.rule == NO_RULE)
        return moment.only_evaluates;
    needed[0] = narration->trace->steps[moment.first].rule;
    needed[1] = narration->trace->steps[moment.last].rule;
    return 2;
}

static void *plan(const Narration *narration, Rect area)
{
    RuleList *list = list_of(narration);
    rule_list_place(list, area, narration->largest_type, narration->beat_count, rule_needed,
                    narration);
    return list;
}

static void draw(const void *list, const Canvas *canvas, const Narration *narration,
                 const Moment *moment, G_GNUC_UNUSED Rect area)
{
    g_autoptr(GArray) applied = g_array_new(FALSE, FALSE, sizeof(RuleId));
    for (StepId step = moment->first; step <= moment->last && moment->rule != NO_RULE; step++)
        g_array_append_val(applied, narration->trace->steps[step].rule);
    if (moment->only_evaluates)
        g_array_append_val(applied, narration->trace->nodes[moment->evaluation->node].rule);
    rule_list_draw(
        list, canvas, "grammar", moment->beat,
        (LitRules){(const RuleId *)applied->data, (int)applied->len, moment_cause(moment)});
}

const PanelClass GRAMMAR_PANEL = {.needs = needs,
                                  .plan = plan,
                                  .draw = draw,
                                  .free_plan = (GDestroyNotify)rule_list_free,
                                  .reflows = true};
