#include "support/reports.h"

char *run_report(const Run *run, ReportSubject subject, ReportFormat format, bool blank)
{
    char *text = NULL;
    size_t length = 0;
    Report report = {open_memstream(&text, &length), format, blank, NULL};
    g_assert_nonnull(report.stream);
    switch (subject) {
    case SUBJECT_PARSE:
        report_parse(report, run->trace);
        break;
    case SUBJECT_TREE:
        report_tree(report, run->trace);
        break;
    case SUBJECT_TOKENS:
        report_tokens(report, run->grammar, run->tokens);
        break;
    case SUBJECT_SETS:
        report_sets(report, run->grammar, run->analysis->sets);
        break;
    case SUBJECT_AUTOMATON:
        report_automaton(report, run->analysis);
        break;
    case SUBJECT_TABLE:
        report_table(report, run->analysis);
        break;
    case SUBJECT_CHECK: {
        g_autoptr(Check) check = check_new(run->grammar, (ReadOptions){0}, NULL);
        report_check(report, check);
        break;
    }
    default:
        g_assert_not_reached();
    }
    g_assert_cmpint(fclose(report.stream), ==, 0);
    return text;
}

json_t *run_report_json(const Run *run, ReportSubject subject)
{
    g_autofree char *text = run_report(run, subject, REPORT_JSON, false);
    json_error_t error;
    json_t *json = json_loads(text, JSON_REJECT_DUPLICATES, &error);
    if (!json)
        g_error("line %d: %s in %s", error.line, error.text, text);
    return json;
}

void assert_report(const Run *run, ReportSubject subject, ReportFormat format, bool blank,
                   const char *wanted)
{
    g_autofree char *found = run_report(run, subject, format, blank);
    g_assert_cmpstr(found, ==, wanted);
}

void assert_json(const json_t *found, const char *wanted)
{
    g_autofree char *text = json_dumps(found, JSON_ENCODE_ANY);
    g_assert_nonnull(text);
    g_assert_cmpstr(g_strdelimit(text, "\"", '\''), ==, wanted);
}
