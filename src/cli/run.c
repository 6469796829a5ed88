#include "cli/run.h"

#include "cli/console.h"
#include "cli/interrupt.h"
#include "cli/schedule.h"
#include "job/delivery.h"
#include "job/job_file.h"
#include "job/plan.h"

typedef struct {
    Console console;
    Notes *notes;
    GHashTable *inputs; /* the paths that any job reads */
    Staging *staging;
} Run;

/* Nothing is written until every job is known to be able to write. */
static bool check_jobs(Run *run, const GPtrArray *jobs, bool watching, GError **error)
{
    if (!plan_check_together(jobs, watching, error))
        return false;
    for (guint i = 0; i < jobs->len; i++) {
        const Job *job = jobs->pdata[i];
        g_autoptr(Delivery) trial =
            delivery_new(job, run->staging, job->flags[OPTION_QUIET] ? NULL : run->notes, error);
        if (!trial)
            return false;
    }
    console_notes(&run->console, run->notes);
    return true;
}

static GPtrArray *read_jobs(Run *run, const Arguments *arguments, Watch *watch, GError **error)
{
    const Setting *job_file = arguments->job_file;
    if (!job_file) {
        GPtrArray *jobs = g_ptr_array_new();
        g_ptr_array_add(jobs, arguments->job);
        return jobs;
    }
    watch_add(watch, job_file->text);
    g_hash_table_add(run->inputs, g_strdup(job_file->text));
    g_autoptr(Source) source = setting_load(job_file, error);
    return source ? job_file_read(source, arguments->job->settings, run->notes, error) : NULL;
}

static void watch_input(void *path, void *value G_GNUC_UNUSED, void *watch)
{
    watch_add(watch, path);
}

Status run_once(const Arguments *arguments, Watch *watch, bool *watching)
{
    g_autoptr(GPtrArray) notes = notes_new();
    g_autoptr(GHashTable) inputs = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    g_autoptr(Staging) staging = staging_new();
    Run run = {.notes = notes, .inputs = inputs, .staging = staging};
    console_init(&run.console);
    run.console.quiet = arguments->job->flags[OPTION_QUIET];
    *watching |= arguments->job->flags[OPTION_WATCH];

    g_autoptr(GError) error = NULL;
    g_autoptr(GPtrArray) jobs = read_jobs(&run, arguments, watch, &error);
    for (guint i = 0; jobs && i < jobs->len; i++) {
        const Job *job = jobs->pdata[i];
        job_list_inputs(job, inputs);
        *watching |= job->flags[OPTION_WATCH];
    }
    g_hash_table_foreach(inputs, watch_input, watch);
    protect_inputs(staging, inputs);

    InterruptGuard *guard = interrupt_guard_new(staging, &run.console);
    bool rejected = false;
    bool done = jobs && check_jobs(&run, jobs, *watching, &error) &&
                schedule_jobs(jobs, staging, &run.console, &rejected);
    staging_discard(staging);
    interrupt_guard_free(guard);
    console_notes(&run.console, notes);
    if (error)
        console_error(&run.console, error);

    /* Standard input cannot be read again; check_jobs() has said so. */
    *watching &= !g_hash_table_contains(inputs, "-");
    if (*watching && !run.console.quiet)
        console_say(&run.console, "watching for changes; Ctrl-C stops");
    console_finish(&run.console);
    return !done ? STATUS_FAILED : rejected ? STATUS_REJECTED : STATUS_DONE;
}
