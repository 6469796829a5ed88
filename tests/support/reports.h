/* Reports as strings. */
#pragma once

#include "report/report.h"
#include "support/runs.h"

#include <jansson.h>

G_DEFINE_AUTOPTR_CLEANUP_FUNC(json_t, json_decref)

/* `check` covers all methods. The caller frees the result. */
char *run_report(const Run *run, ReportSubject subject, ReportFormat format, bool blank);

/* Fails the test unless the report is valid JSON with no key repeated. */
json_t *run_report_json(const Run *run, ReportSubject subject);

void assert_report(const Run *run, ReportSubject subject, ReportFormat format, bool blank,
                   const char *wanted);

/* `wanted` has single quotes for double ones. */
void assert_json(const json_t *found, const char *wanted);
