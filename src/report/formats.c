#include "report/report.h"

static const struct {
    const char *key;
    const char *extension;
} FORMATS[REPORT_FORMAT_COUNT] = {
    [REPORT_TEXT] = {"text", "txt"}, [REPORT_JSON] = {"json", "json"},
    [REPORT_CSV] = {"csv", "csv"},   [REPORT_MD] = {"md", "markdown"},
    [REPORT_TEX] = {"tex", "latex"}, [REPORT_DOT] = {"dot", "gv"},
    [REPORT_XML] = {"xml", "xml"},
};

const char *report_format_key(ReportFormat format)
{
    return FORMATS[format].key;
}

bool report_format_from_name(const char *name, ReportFormat *format)
{
    for (ReportFormat known = 0; known < REPORT_FORMAT_COUNT; known++) {
        if (g_ascii_strcasecmp(name, FORMATS[known].key) == 0 ||
            g_ascii_strcasecmp(name, FORMATS[known].extension) == 0) {
            *format = known;
            return true;
        }
    }
    return false;
}

bool report_supports(ReportSubject subject, ReportFormat format)
{
    if (format == REPORT_TEXT || format == REPORT_JSON)
        return true;
    if (format == REPORT_XML)
        return subject == SUBJECT_TREE;
    if (format == REPORT_DOT)
        return subject == SUBJECT_PARSE || subject == SUBJECT_TREE || subject == SUBJECT_AUTOMATON;
    return subject != SUBJECT_CHECK && subject != SUBJECT_RUN &&
           !(subject == SUBJECT_TREE && format == REPORT_CSV);
}

bool report_supports_blank(ReportSubject subject, ReportFormat format)
{
    return (subject == SUBJECT_PARSE || subject == SUBJECT_SETS || subject == SUBJECT_TABLE) &&
           format != REPORT_JSON && format != REPORT_DOT && report_supports(subject, format);
}
