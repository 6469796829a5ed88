#include "cli/task.h"

#include "base/writing.h"
#include "job/delivery.h"
#include "job/findings.h"
#include "job/plan.h"

#include <errno.h>
#include <unistd.h>

static const char SPOOL_NAME[] = "a temporary file for standard output";

Task *task_new(const Job *job, Staging *staging, Console *console, bool is_ahead)
{
    Task *task = g_new(Task, 1);
    *task = (Task){.job = job,
                   .shared = staging,
                   .staging = staging_branch(staging),
                   .console = console,
                   .is_ahead = is_ahead,
                   .warnings = notes_new(),
                   .rejections = notes_new(),
                   .remarks = notes_new()};
    return task;
}

void task_free(Task *task)
{
    if (!task)
        return;
    staging_free(task->staging);
    if (task->spool)
        (void)fclose(task->spool);
    g_ptr_array_unref(task->warnings);
    g_ptr_array_unref(task->rejections);
    g_ptr_array_unref(task->remarks);
    g_clear_error(&task->error);
    g_free(task);
}

/* An error starts a line of its own, even if the program left one unfinished. */
static void break_program_line(Task *task, const Vm *vm)
{
    if (!task->console->is_terminal || !vm || task->rejections->len == 0)
        return;
    if (vm->streams.echoed == 0 || vm->streams.output->str[vm->streams.echoed - 1] == '\n')
        return;
    g_autofree char *message = task->rejections->pdata[0];
    task->rejections->pdata[0] = g_strconcat("\n", message, NULL);
}

static void note_outcome(Task *task, const Facts *facts)
{
    const Job *job = task->job;
    break_program_line(task, facts->vm);
    bool is_expected = job->flags[OPTION_EXPECT_ERROR];
    task->is_rejected = task->rejections->len > 0 && !is_expected;
    if ((facts->trace || facts->compilation) && is_expected && task->rejections->len == 0) {
        const Setting *setting = job->latest[OPTION_EXPECT_ERROR];
        warn_at(task->remarks, setting->source, setting->span, "the input was accepted");
    }
    if (is_expected && job->flags[OPTION_QUIET])
        g_ptr_array_set_size(task->rejections, 0);
    for (guint i = 0; i < job->settings->len && task->console->is_terminal; i++) {
        const Setting *setting = job->settings->pdata[i];
        if (setting->option == OPTION_OUTPUT)
            note(task->remarks, "wrote %s", setting->text);
    }
}

static bool report_progress(double done, void *data)
{
    Task *task = data;
    task->done = done;
    if (!task->is_ahead)
        console_progress(task->console, done);
    return !task->is_cancelled;
}

static bool print_report(Task *task, FILE *stream, const Facts *facts, GError **error)
{
    if (task->job->flags[OPTION_VERDICT])
        (void)fputs(task->rejections->len > 0 ? "rejected\n" : "accepted\n", stream);
    else
        findings_report(facts, task->job, task->job->format, stream);
    if (!task->is_ahead)
        return flush_standard_output(error);
    return (fflush(stream) == 0 && !ferror(stream)) || fail_to_write(error, SPOOL_NAME, errno);
}

/* Someone who types the input must see the questions, even while a film is being made. */
static ProgramStreams program_streams(const Task *task, FILE *printed)
{
    bool is_typed = task->console->is_terminal && isatty(STDIN_FILENO);
    return (ProgramStreams){stdin, task->job->format == REPORT_TEXT ? printed : NULL,
                            is_typed ? stderr : NULL};
}

static bool perform(Task *task, GError **error)
{
    const Job *job = task->job;
    if (task->is_ahead && plan_prints(job) && !(task->spool = open_nameless_file()))
        return fail_to_write(error, SPOOL_NAME, errno);
    FILE *printed = task->is_ahead ? task->spool : plan_prints(job) ? stdout : NULL;

    g_autoptr(Facts) facts = facts_new(job, program_streams(task, printed), task->warnings, error);
    g_autoptr(Delivery) delivery = facts ? delivery_new(job, task->staging, NULL, error) : NULL;
    if (!delivery || !delivery_prepare(delivery, facts, task->warnings, error))
        return false;
    findings_explain_rejection(facts, task->rejections);
    if (!task->is_ahead)
        console_notes(task->console, task->warnings);
    if (printed && !print_report(task, printed, facts, error))
        return false;
    if (!task->is_ahead)
        console_start_progress(task->console);
    if (!delivery_write(delivery, report_progress, task, error))
        return false;
    note_outcome(task, facts);
    return true;
}

void task_perform(Task *task)
{
    perform(task, &task->error);
}

static bool print_spool(FILE *spool, GError **error)
{
    char block[BUFSIZ];
    size_t size = fseek(spool, 0, SEEK_SET) == 0 ? sizeof block : 0;
    while (size == sizeof block && !ferror(stdout)) {
        size = fread(block, 1, sizeof block, spool);
        (void)fwrite(block, 1, size, stdout);
    }
    return flush_standard_output(error) &&
           (!ferror(spool) || fail_to_write(error, SPOOL_NAME, errno));
}

/* An earlier job may have taken one of the names since the work began. */
static bool can_still_write(const Task *task, GError **error)
{
    g_autoptr(Delivery) trial = delivery_new(task->job, task->shared, NULL, error);
    return trial != NULL;
}

bool task_conclude(Task *task, GError **error)
{
    console_end_progress(task->console);
    console_notes(task->console, task->warnings);
    if (task->is_ahead && !task->error && !can_still_write(task, error))
        return false;
    if (task->spool && !print_spool(task->spool, error))
        return false;
    if (task->error) {
        g_propagate_error(error, g_steal_pointer(&task->error));
        return false;
    }
    if (!staging_commit(task->staging, error))
        return false;
    for (guint i = 0; i < task->rejections->len; i++)
        console_say(task->console, task->rejections->pdata[i]);
    console_notes(task->console, task->remarks);
    return true;
}
