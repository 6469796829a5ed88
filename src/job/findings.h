/* A job's facts in words and data. */
#pragma once

#include "job/facts.h"

/* The caller flushes the stream and checks it for errors. */
void findings_report(const Facts *facts, const Job *job, ReportFormat format, FILE *stream);

/* Adds the reasons why the input or the program failed; none if it did not. */
void findings_explain_rejection(const Facts *facts, Notes *reasons);
