#include "job/job.h"

#include "base/limits.h"
#include "grammar/read.h"
#include "job/values.h"

#include <limits.h>

Job *job_new(void)
{
    Job *job = g_new(Job, 1);
    *job = (Job){
        .settings = settings_new(),
        .command = command_get(COMMAND_PARSE),
        .token_rules = token_rules_new(),
        .colors = g_array_new(FALSE, FALSE, sizeof(Color)),
        .edits = g_array_new(FALSE, FALSE, sizeof(StepEdit)),
        .nth = 1,
        .width = 1920,
        .height = 1080,
        .fps = 60,
        .speed = 1,
        .hold = -1,
        .steps = {0, INT_MAX},
        .stage = STAGE_RUN,
        .max_steps = LIMIT_RUN_STEPS,
    };
    return job;
}

void job_free(Job *job)
{
    if (!job)
        return;
    g_ptr_array_unref(job->settings);
    g_array_unref(job->token_rules);
    g_array_unref(job->colors);
    g_array_unref(job->edits);
    g_free(job);
}

GPtrArray *jobs_new(void)
{
    return g_ptr_array_new_with_free_func((GDestroyNotify)job_free);
}

static bool is_utf8(const char *text)
{
    return !text || g_utf8_validate(text, -1, NULL);
}

/* A program needs no command, and a stage narrows what `compile` can make. */
static void settle_command(Job *job)
{
    if (job->latest[OPTION_PROGRAM] && !job->latest[OPTION_COMMAND])
        job->command = command_get(COMMAND_COMPILE);
    if (job->command->id == COMMAND_COMPILE && job->latest[OPTION_STAGE])
        job->command = command_for_stage(job->stage);
}

bool job_set(Job *job, Setting *setting, GError **error)
{
    const Option *option = option_get(setting->option);
    g_ptr_array_add(job->settings, setting);
    job->latest[setting->option] = setting;

    if (option->kind == VALUE_FLAG)
        return read_truth(setting->text, &job->flags[setting->option], error) ||
               setting_blame(error, setting);
    if (option->kind == VALUE_PATH && !*setting->text)
        return setting_fail(error, setting, "the file's name is empty");
    if (option->kind != VALUE_PATH && !(is_utf8(setting->key) && is_utf8(setting->text)))
        return setting_fail(error, setting, "this is not UTF-8 text");
    if (option->kind == VALUE_PAIR && !setting->key)
        return setting_fail(error, setting, "expected %s", option->placeholder);
    if (option->read && !option->read(job, setting, error))
        return setting_blame(error, setting);
    settle_command(job);
    return true;
}

bool job_set_all(Job *job, const GPtrArray *settings, bool shared, GError **error)
{
    for (guint i = 0; i < settings->len; i++) {
        Setting *setting = setting_copy(settings->pdata[i]);
        setting->shared = shared;
        if (!job_set(job, setting, error))
            return false;
    }
    return true;
}

const char *job_text(const Job *job, OptionId option)
{
    return job->latest[option] ? job->latest[option]->text : NULL;
}

bool job_has_input(const Job *job)
{
    return job->latest[OPTION_INPUT] || job->latest[OPTION_INPUT_FILE];
}

const char *job_shortfall(const Job *job)
{
    if (command_has(job->command, TRAIT_PROGRAM))
        return job->latest[OPTION_PROGRAM] ? NULL : "this job needs a 'program'";
    if (!job->latest[OPTION_GRAMMAR])
        return "this job needs a 'grammar'";
    bool replays = command_has(job->command, TRAIT_LOG);
    if (replays && !job->latest[OPTION_LOG])
        return "this job needs a 'log'";
    bool has_both = job->latest[OPTION_INPUT] && job->latest[OPTION_INPUT_FILE];
    if (command_has(job->command, TRAIT_INPUT) && (has_both || !(job_has_input(job) || replays)))
        return "this job needs either an 'input' or an 'input-file'";
    return NULL;
}

/* A pipe can be read only once. */
static void list_imports(const Job *job, const char *grammar, GHashTable *paths)
{
    bool is_file = g_file_test(grammar, G_FILE_TEST_IS_REGULAR) && !g_str_equal(grammar, "-");
    g_autoptr(Source) source = is_file ? source_load(grammar, NULL) : NULL;
    if (source)
        grammar_list_imports(source, job_text(job, OPTION_NOTATION), paths);
}

void job_list_inputs(const Job *job, GHashTable *paths)
{
    for (OptionId id = 0; id < OPTION_COUNT; id++) {
        const Option *option = option_get(id);
        const char *path = job_text(job, id);
        if (path && id != OPTION_OUTPUT && option_takes_as_path(option, path))
            g_hash_table_add(paths, g_strdup(path));
        if (path && (id == OPTION_GRAMMAR || id == OPTION_SECOND_GRAMMAR))
            list_imports(job, path, paths);
    }
}
