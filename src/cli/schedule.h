/* Runs a list of jobs on all cores, with the outcome of running them one after another. */
#pragma once

#include "base/staging.h"
#include "cli/console.h"

/* Stops at the first job that fails, says why before it waits for the later ones, and leaves
 * nothing of them. Sets `rejected` if an input is rejected unexpectedly. No job may read what
 * another writes. */
bool schedule_jobs(const GPtrArray *jobs, Staging *staging, Console *console, bool *rejected);
