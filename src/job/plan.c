#include "job/plan.h"

#include "base/suggest.h"
#include "output/numbered.h"

#include <string.h>

bool plan_prints(const Job *job)
{
    return job->latest[OPTION_FORMAT] || job->flags[OPTION_VERDICT] || !job->latest[OPTION_OUTPUT];
}

OutputSettings plan_output_settings(const Job *job)
{
    return (OutputSettings){
        .scale = (double)MIN(job->width, job->height) / FRAME_UNITS,
        .fps = job->fps,
        .every_frame = job->flags[OPTION_FRAMES],
        .stills = job->flags[OPTION_STILLS],
    };
}

const char **plan_paths(const GArray *targets, Product product)
{
    const char **paths = g_new0(const char *, targets->len + 1);
    int count = 0;
    for (guint i = 0; i < targets->len; i++) {
        const Target *target = &g_array_index(targets, Target, i);
        if (target->product == product)
            paths[count++] = target->setting->text;
    }
    return paths;
}

char *extension_of(const char *path)
{
    const char *dot = strrchr(path, '.');
    return g_ascii_strdown(dot && !strchr(dot, '/') ? dot + 1 : "", -1);
}

static void add_report_formats(const Job *job, GPtrArray *names)
{
    for (ReportFormat format = 0; format < REPORT_FORMAT_COUNT; format++) {
        const char *key = report_format_key(format);
        if (report_supports(job->command->subject, format) &&
            !g_ptr_array_find_with_equal_func(names, key, g_str_equal, NULL))
            g_ptr_array_add(names, (char *)key);
    }
    g_ptr_array_add(names, NULL);
}

static bool check_report(const Job *job, ReportFormat format, GError **error)
{
    const Command *command = job->command;
    if (!report_supports(command->subject, format)) {
        g_autoptr(GPtrArray) names = g_ptr_array_new();
        add_report_formats(job, names);
        g_autofree char *list = g_strjoinv(", ", (GStrv)names->pdata);
        return fail(error, "'%s' has no %s form; it has %s", command->name,
                    report_format_key(format), list);
    }
    if (job->flags[OPTION_BLANK] && !report_supports_blank(command->subject, format))
        return fail(error, "the %s form of '%s' cannot be left blank", report_format_key(format),
                    command->name);
    return true;
}

static bool fail_extension(GError **error, const Job *job, const char *extension)
{
    g_autoptr(GPtrArray) names = g_ptr_array_new();
    g_autofree const char **pictures = output_extensions();
    for (const char **name = pictures; *name; name++)
        g_ptr_array_add(names, (char *)*name);
    add_report_formats(job, names);
    g_autofree char *hint = suggestion_text(extension, (const char *const *)names->pdata);
    if (*extension)
        return fail(error, "unknown extension '%s'%s", extension, hint);
    return fail(error, "an output needs an extension, such as .mp4 or .json, to pick its format; "
                       "-f prints to standard output");
}

/* Whether the job's pictures show each step wherever the format can. */
static bool prefers_story(const Job *job)
{
    if (command_has(job->command, TRAIT_FIGURE_FIRST) &&
        (!job->latest[OPTION_STEPS] || job->flags[OPTION_BLANK]))
        return false;
    return command_has(job->command, TRAIT_STORY) &&
           !(job->flags[OPTION_FIGURE] && command_has(job->command, TRAIT_FIGURE));
}

static bool plan_picture(const Job *job, bool fits_figure, Target *target, GError **error)
{
    const Command *command = job->command;
    bool has_figure = command_has(command, TRAIT_FIGURE);
    bool has_story = command_has(command, TRAIT_STORY);
    if (!has_figure && !has_story)
        return fail(error, "'%s' makes text and data, not pictures", command->name);
    if (job->flags[OPTION_BLANK] && command->id != COMMAND_TABLE && command->id != COMMAND_SETS)
        return fail(error, "a picture of '%s' cannot be left blank", command->name);
    if (!fits_figure && has_figure &&
        (!has_story || job->flags[OPTION_FIGURE] || job->flags[OPTION_BLANK]))
        return fail(error, "a figure of '%s' is a single .pdf, .png, .svg or .html file",
                    command->name);
    /* The last step of a check is only its conclusion, so its still is the figure. */
    bool is_figure =
        !prefers_story(job) || (command->id == COMMAND_CHECK && !job->latest[OPTION_STEPS]);
    target->product = fits_figure && is_figure ? PRODUCT_FIGURE : PRODUCT_STORY;
    return true;
}

static bool plan_target(const Job *job, Target *target, GError **error)
{
    const char *path = target->setting->text;
    g_autofree char *extension = extension_of(path);
    OutputSettings settings = plan_output_settings(job);
    OutputKind kind = output_kind(path, &settings);

    /* TeX is both: Beamer slides for a story, and a fragment otherwise. */
    bool is_slides = kind != OUTPUT_UNKNOWN && prefers_story(job) && !job->flags[OPTION_BLANK];
    if (!is_slides && report_format_from_name(extension, &target->format)) {
        target->product = PRODUCT_REPORT;
        if (path_is_numbered(path))
            return fail(error, "text and data go into one file, so its name takes no number");
        return check_report(job, target->format, error);
    }
    if (kind == OUTPUT_UNKNOWN)
        return fail_extension(error, job, extension);
    /* A web page plays the story, unless only the figure is wanted. */
    bool wants_figure = job->flags[OPTION_FIGURE] || job->flags[OPTION_BLANK] ||
                        !command_has(job->command, TRAIT_STORY);
    bool fits_figure = kind == OUTPUT_STILL ||
                       (g_str_equal(extension, "pdf") && !path_is_numbered(path)) ||
                       (g_str_equal(extension, "html") && wants_figure);
    return plan_picture(job, fits_figure, target, error);
}

GArray *plan_outputs(const Job *job, GError **error)
{
    g_autoptr(GArray) targets = g_array_new(FALSE, FALSE, sizeof(Target));
    for (guint i = 0; i < job->settings->len; i++) {
        Target target = {.setting = job->settings->pdata[i]};
        if (target.setting->option != OPTION_OUTPUT)
            continue;
        if (!plan_target(job, &target, error)) {
            setting_blame(error, target.setting);
            return NULL;
        }
        g_array_append_val(targets, target);
    }
    if (plan_prints(job) && !check_report(job, job->format, error)) {
        setting_blame(error, job->latest[OPTION_FORMAT]);
        setting_blame(error, job->latest[OPTION_BLANK]);
        return NULL;
    }
    return g_steal_pointer(&targets);
}

static bool reads_standard_input(const Job *job, const Setting *setting)
{
    const Option *option = option_get(setting->option);
    return option->kind == VALUE_PATH && setting->option != OPTION_OUTPUT &&
           setting == job->latest[setting->option] && g_str_equal(setting->text, "-") &&
           (!option->trait || command_has(job->command, option->trait));
}

bool plan_may_read_standard_input(const Job *job)
{
    bool reads =
        command_has(job->command, TRAIT_PROGRAM) && job->stage == STAGE_RUN && !job_has_input(job);
    for (guint i = 0; i < job->settings->len; i++)
        reads |= reads_standard_input(job, job->settings->pdata[i]);
    return reads;
}

bool plan_fills_cores(const Job *job)
{
    OutputSettings settings = plan_output_settings(job);
    for (guint i = 0; i < job->settings->len; i++) {
        const Setting *setting = job->settings->pdata[i];
        if (setting->option != OPTION_OUTPUT)
            continue;
        g_autofree char *extension = extension_of(setting->text);
        if (output_kind(setting->text, &settings) == OUTPUT_MOTION ||
            (path_is_numbered(setting->text) && g_str_equal(extension, "png")))
            return true;
    }
    return false;
}

bool plan_check_together(const GPtrArray *jobs, bool repeated, GError **error)
{
    g_autoptr(GHashTable) outputs = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    int reads = repeated;
    for (guint i = 0; i < jobs->len; i++) {
        const Job *job = jobs->pdata[i];
        for (guint j = 0; j < job->settings->len; j++) {
            const Setting *setting = job->settings->pdata[j];
            if (reads_standard_input(job, setting) && ++reads > 1)
                return setting_fail(error, setting, "standard input can be read only once");
            if (setting->option == OPTION_OUTPUT &&
                !g_hash_table_add(outputs, g_canonicalize_filename(setting->text, NULL)))
                return setting_fail(error, setting, "two outputs would be written to %s",
                                    setting->text);
        }
    }
    return true;
}
