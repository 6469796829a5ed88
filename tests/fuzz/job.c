/* The reader of job files and of the Python yacv's configurations, and the planning of outputs. */
#include "fuzz/fuzz.h"

#include "base/limits.h"
#include "job/checks.h"
#include "job/job_file.h"
#include "job/plan.h"

static void check_job(const Job *job, Notes *notes)
{
    g_assert_nonnull(
        job_text(job, command_has(job->command, TRAIT_PROGRAM) ? OPTION_PROGRAM : OPTION_GRAMMAR));
    g_assert_true(!command_has(job->command, TRAIT_INPUT) || job->latest[OPTION_LOG] ||
                  job_has_input(job));
    g_assert_cmpint(MIN(job->width, job->height), >=, LIMIT_SMALLEST_FRAME_SIDE);
    g_assert_cmpint(MAX(job->width, job->height), <=, LIMIT_FRAME_SIDE);
    g_assert_true(job->fps > 0 && job->speed > 0 && job->steps.first <= job->steps.last);

    g_autoptr(GError) error = NULL;
    g_autoptr(GArray) targets = plan_outputs(job, &error);
    bool is_sound = targets && check_options(job, targets, notes, &error);
    g_assert_true(is_sound == !error);
}

void fuzz_source(Source *source, const char *variant G_GNUC_UNUSED)
{
    g_autoptr(GPtrArray) overrides = settings_new();
    g_autoptr(GPtrArray) notes = notes_new();
    g_autoptr(GError) error = NULL;
    g_autoptr(GPtrArray) jobs = job_file_read(source, overrides, notes, &error);
    g_assert_true(!jobs != !error);
    if (!jobs) {
        g_assert_error(error, YACV_ERROR, FAILURE_LOCATED);
        return;
    }
    for (guint i = 0; i < jobs->len; i++)
        check_job(jobs->pdata[i], notes);
    plan_check_together(jobs, false, NULL);
}
