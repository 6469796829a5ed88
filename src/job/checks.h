/* Whether a job's options make sense together. */
#pragma once

#include "job/job.h"

/* Fails if they contradict each other. Those that would have no effect on the `targets`, an array
 * of Target, are named in `notes`. */
bool check_options(const Job *job, const GArray *targets, Notes *notes, GError **error);
