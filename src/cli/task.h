/* One job of a run. Its work can be done ahead, on any thread: nothing of it shows, on the console
 * or among the files, until it is concluded in its turn. */
#pragma once

#include "base/staging.h"
#include "cli/console.h"
#include "job/job.h"

#include <stdatomic.h>
#include <stdio.h>

typedef struct {
    const Job *job;
    Staging *shared;  /* knows the files of earlier jobs */
    Staging *staging; /* its own branch of that */
    Console *console;
    bool is_ahead; /* then only the conclusion may use the console and standard output */

    atomic_bool is_cancelled;
    _Atomic double done; /* the share of its files that is written */

    Notes *warnings;   /* come before the report */
    FILE *spool;       /* holds the report of a task that is ahead */
    Notes *rejections; /* are said even when quiet */
    Notes *remarks;    /* come last */
    bool is_rejected;  /* and that was not expected */
    GError *error;
} Task;

/* The arguments must outlive the task. */
Task *task_new(const Job *job, Staging *staging, Console *console, bool is_ahead);
void task_free(Task *task);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Task, task_free)

/* Does the work and stages the files. Little memory stays in use. */
void task_perform(Task *task);

/* Says and prints what is left to, and puts the files in place. */
bool task_conclude(Task *task, GError **error);
