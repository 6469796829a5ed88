#include "job/findings.h"

#include "job/compiling.h"
#include "parse/parse.h"
#include "report/values.h"

void findings_report(const Facts *facts, const Job *job, ReportFormat format, FILE *stream)
{
    Report report = {.stream = stream,
                     .format = format,
                     .blank = job->flags[OPTION_BLANK],
                     .translation = facts->translation};
    if (facts->compilation) {
        compiling_report(facts, job, report);
        return;
    }
    switch (job->command->subject) {
    case SUBJECT_PARSE:
        report_parse(report, facts->trace);
        if (facts->translation && format == REPORT_TEXT && !report.blank)
            write_translation_text(stream, facts->translation);
        break;
    case SUBJECT_TREE:
        if (facts->abstract_tree)
            report_abstract_tree(report, facts->abstract_tree);
        else
            report_tree(report, facts->trace);
        break;
    case SUBJECT_TOKENS:
        report_tokens(report, facts->grammar, facts->tokens);
        break;
    case SUBJECT_SETS: {
        g_autoptr(Sets) sets = sets_new(facts->grammar);
        report_sets(report, facts->grammar, sets);
        break;
    }
    case SUBJECT_AUTOMATON:
        report_automaton(report, facts->analysis);
        break;
    case SUBJECT_TABLE:
        report_table(report, facts->analysis);
        break;
    case SUBJECT_COMPARE:
        report_compare(report, facts->comparison);
        break;
    case SUBJECT_TRANSFORM:
        report_transform(report, facts->transformation);
        break;
    default:
        report_check(report, facts->check);
        break;
    }
}

/* `parser` names it in a comparison. */
static void note_rejection(Notes *rejections, const Trace *trace, const char *parser)
{
    if (!trace || !trace_is_rejection(trace))
        return;
    g_autofree char *explanation = parse_explain_rejection(trace);
    if (parser)
        note(rejections, "%s stops:\n%s", parser, explanation);
    else
        note(rejections, "%s", explanation);
}

static void note_abort(Notes *rejections, const Trace *trace)
{
    if (!trace || !trace_is_aborted(trace))
        return;
    g_autofree char *rule =
        grammar_rule_text(trace->grammar, trace->steps[trace->step_count - 1].rule, -1);
    note(rejections, "the parse fails: the action of %s calls YYABORT", rule);
}

void findings_explain_rejection(const Facts *facts, Notes *reasons)
{
    g_autoptr(GError) fault = NULL;
    if (facts->translation && !translation_check(facts->translation, &fault))
        note(reasons, "%s", fault->message);
    if (!facts->comparison)
        note_rejection(reasons, facts->trace, NULL);
    for (int i = 0; facts->comparison && i < 2; i++) {
        const Contender *side = &facts->comparison->sides[i];
        note_rejection(reasons, side->trace, side->name);
    }
    note_abort(reasons, facts->trace);
    char *explanation = facts->compilation ? compiling_explain(facts) : NULL;
    if (explanation)
        g_ptr_array_add(reasons, explanation);
}
