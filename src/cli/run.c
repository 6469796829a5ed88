#include "cli/run.h"

#include "cli/console.h"
#include "cli/interrupt.h"
#include "job/compiling.h"
#include "job/delivery.h"
#include "job/job_file.h"
#include "job/plan.h"
#include "parse/parse.h"

#include <errno.h>
#include <unistd.h>

typedef struct {
    Console console;
    Notes *notes;
    GHashTable *inputs; /* the paths that any job reads */
    Staging *staging;
    bool rejected;
} Run;

bool flush_standard_output(GError **error)
{
    bool flushed = fflush(stdout) == 0 && !ferror(stdout);
    clearerr(stdout);
    return flushed || errno == EPIPE || fail_to_write(error, "standard output", errno);
}

static bool report_progress(double done, void *console)
{
    console_progress(console, done);
    return !interrupt_is_pending();
}

static bool write_files(Run *run, Delivery *delivery, GError **error)
{
    interrupt_defer();
    console_start_progress(&run->console);
    bool written = delivery_write(delivery, report_progress, &run->console, error);
    console_end_progress(&run->console);
    interrupt_resume();
    return written;
}

/* Returns whether there was one. `parser` names it in a comparison. */
static bool tell_rejection(Run *run, const Job *job, const Trace *trace, const char *parser)
{
    if (!trace || !trace_is_rejection(trace))
        return false;
    g_autofree char *explanation = parse_explain_rejection(trace);
    g_autofree char *named = parser ? g_strdup_printf("%s stops:\n%s", parser, explanation) : NULL;
    if (!job->flags[OPTION_EXPECT_ERROR] || !run->console.quiet)
        console_say(&run->console, named ? named : explanation);
    return true;
}

static bool tell_fault(Run *run, const Job *job, const Translation *translation)
{
    g_autoptr(GError) fault = NULL;
    if (!translation || translation_check(translation, &fault))
        return false;
    if (!job->flags[OPTION_EXPECT_ERROR] || !run->console.quiet)
        console_say(&run->console, fault->message);
    return true;
}

static bool tell_program_error(Run *run, const Job *job, const Facts *facts)
{
    g_autofree char *explanation = facts->compilation ? compiling_explain(facts) : NULL;
    const Streams *streams = facts->vm ? &facts->vm->streams : NULL;
    if (!explanation || (job->flags[OPTION_EXPECT_ERROR] && run->console.quiet))
        return explanation != NULL;
    if (run->console.is_terminal && streams && streams->echoed > 0 &&
        streams->output->str[streams->echoed - 1] != '\n')
        (void)fputc('\n', stderr);
    console_say(&run->console, explanation);
    return true;
}

static void tell_outcome(Run *run, const Job *job, const Facts *facts)
{
    bool is_expected = job->flags[OPTION_EXPECT_ERROR];
    bool rejected = tell_fault(run, job, facts->translation);
    rejected |= !facts->comparison && tell_rejection(run, job, facts->trace, NULL);
    for (int i = 0; facts->comparison && i < 2; i++) {
        const Contender *side = &facts->comparison->sides[i];
        rejected |= tell_rejection(run, job, side->trace, side->name);
    }
    rejected |= tell_program_error(run, job, facts);
    run->rejected |= rejected && !is_expected;
    if ((facts->trace || facts->compilation) && is_expected && !rejected) {
        const Setting *setting = job->latest[OPTION_EXPECT_ERROR];
        warn_at(run->notes, setting->source, setting->span, "the input was accepted");
    }
    for (guint i = 0; i < job->settings->len && run->console.is_terminal; i++) {
        const Setting *setting = job->settings->pdata[i];
        if (setting->option == OPTION_OUTPUT)
            note(run->notes, "wrote %s", setting->text);
    }
    console_notes(&run->console, run->notes);
}

static bool deliver(Run *run, const Job *job, const Facts *facts, GError **error)
{
    g_autoptr(Delivery) delivery = delivery_new(job, run->staging, NULL, error);
    if (!delivery || !delivery_prepare(delivery, facts, run->notes, error))
        return false;
    console_notes(&run->console, run->notes);
    if (plan_prints(job)) {
        facts_report(facts, job, job->format, stdout);
        if (!flush_standard_output(error))
            return false;
    }
    return write_files(run, delivery, error);
}

/* Someone who types the input must see the questions, even while a film is being made. */
static ProgramStreams program_streams(const Run *run, const Job *job)
{
    return (ProgramStreams){stdin, plan_prints(job) && job->format == REPORT_TEXT ? stdout : NULL,
                            run->console.is_terminal && isatty(STDIN_FILENO) ? stderr : NULL};
}

static bool run_job(Run *run, const Job *job, GError **error)
{
    run->console.quiet = job->flags[OPTION_QUIET];
    bool compiles = command_has(job->command, TRAIT_PROGRAM);
    g_autoptr(Grammar) grammar = compiles ? NULL : facts_read_grammar(job, run->notes, error);
    g_autoptr(Facts) facts = compiles  ? compiling_facts(job, program_streams(run, job), error)
                             : grammar ? facts_new(job, grammar, run->notes, error)
                                       : NULL;
    if (!facts || !deliver(run, job, facts, error))
        return false;
    tell_outcome(run, job, facts);
    return true;
}

/* Nothing is written until every job is known to be able to write. */
static bool run_jobs(Run *run, const GPtrArray *jobs, bool watching, GError **error)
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
    for (guint i = 0; i < jobs->len; i++) {
        const Job *job = jobs->pdata[i];
        /* Among several jobs, an error with no position of its own must say whose it is. */
        if (!run_job(run, job, error))
            return setting_blame(error, jobs->len > 1 ? job->latest[OPTION_OUTPUT] : NULL);
    }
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
    g_autoptr(Source) source = source_load(job_file->text, error);
    if (source)
        return job_file_read(source, arguments->job->settings, run->notes, error);
    setting_blame(error, job_file);
    return NULL;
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

    bool done = jobs && run_jobs(&run, jobs, *watching, &error);
    console_notes(&run.console, notes);
    if (!done)
        console_error(&run.console, error);

    /* Standard input cannot be read again; run_jobs() has said so. */
    *watching &= !g_hash_table_contains(inputs, "-");
    if (*watching && !run.console.quiet)
        console_say(&run.console, "watching for changes; Ctrl-C stops");
    console_finish(&run.console);
    return !done ? STATUS_FAILED : run.rejected ? STATUS_REJECTED : STATUS_DONE;
}
