#include "job/delivery.h"

#include "job/checks.h"
#include "job/findings.h"
#include "job/pictures.h"
#include "job/plan.h"
#include "scene/theme.h"

#include <errno.h>
#include <unistd.h>

enum { LONG_VIDEO_MINUTES = 5 };

struct Delivery {
    const Job *job;
    const Facts *facts;
    GArray *targets; /* of Target */
    Staging *staging;
    Pictures pictures;
};

void delivery_free(Delivery *delivery)
{
    if (!delivery)
        return;
    pictures_finish(&delivery->pictures);
    g_clear_pointer(&delivery->targets, g_array_unref);
    g_free(delivery);
}

static bool check_target(const Delivery *delivery, const Target *target, GError **error)
{
    const char *path = target->setting->text;
    g_autofree char *folder = g_path_get_dirname(path);
    if (access(folder, F_OK) != 0 && errno == ENOENT)
        return delivery->job->flags[OPTION_MAKE_FOLDERS] ||
               refuse_to_write(error, path, "its folder does not exist; --make-folders creates it");
    if (target->product == PRODUCT_REPORT)
        return staging_check(delivery->staging, path, error);
    return output_check((const char *[]){path, NULL}, delivery->staging, error);
}

static bool make_folder(const Delivery *delivery, const Target *target, GError **error)
{
    return !delivery->job->flags[OPTION_MAKE_FOLDERS] ||
           staging_make_folders(delivery->staging, target->setting->text, error);
}

static bool write_report(const Delivery *delivery, const Target *target, GError **error)
{
    if (target->product != PRODUCT_REPORT)
        return true;
    const char *path = target->setting->text;
    const char *temporary = staging_add(delivery->staging, path, error);
    if (!temporary)
        return false;
    FILE *stream = fopen(temporary, "wb");
    if (!stream)
        return fail_to_write(error, path, errno);
    findings_report(delivery->facts, delivery->job, target->format, stream);
    bool lost = ferror(stream);
    lost |= fclose(stream) != 0;
    return !lost || fail_to_write(error, path, errno);
}

static bool for_each_target(const Delivery *delivery,
                            bool (*visit)(const Delivery *, const Target *, GError **),
                            GError **error)
{
    for (guint i = 0; i < delivery->targets->len; i++) {
        const Target *target = &g_array_index(delivery->targets, Target, i);
        if (!visit(delivery, target, error))
            return setting_blame(error, target->setting);
    }
    return true;
}

static void protect_input(void *path, void *value G_GNUC_UNUSED, void *staging)
{
    staging_protect(staging, g_str_equal(path, "-") ? "/dev/stdin" : path);
}

void protect_inputs(Staging *staging, GHashTable *inputs)
{
    g_hash_table_foreach(inputs, protect_input, staging);
}

Delivery *delivery_new(const Job *job, Staging *staging, Notes *notes, GError **error)
{
    g_autoptr(Delivery) delivery = g_new0(Delivery, 1);
    delivery->job = job;
    delivery->staging = staging;
    delivery->targets = plan_outputs(job, error);
    if (!delivery->targets || !check_options(job, delivery->targets, notes, error) ||
        !for_each_target(delivery, check_target, error))
        return NULL;
    return g_steal_pointer(&delivery);
}

static void note_length(const Job *job, const char *const *paths, Story *story, Notes *notes)
{
    OutputSettings settings = plan_output_settings(job);
    while (*paths && output_kind(*paths, &settings) != OUTPUT_MOTION)
        paths++;
    double minutes = *paths ? story_duration(story) / 60 : 0;
    StepRange range = story_range(story);
    bool is_usual_film =
        job->command == command_get(COMMAND_COMPILE) && !job->latest[OPTION_EXCERPT];
    if (minutes >= LONG_VIDEO_MINUTES && !is_usual_film)
        note(notes, "steps %d to %d will run to %.0f minutes of video; to shorten it, use %s",
             range.first, range.last, minutes,
             command_has(job->command, TRAIT_TRACE) ? "--steps, --speed, --hold or --collapse-units"
                                                    : "--steps, --speed or --hold");
}

bool delivery_prepare(Delivery *delivery, const Facts *facts, Notes *notes, GError **error)
{
    const Job *job = delivery->job;
    g_autofree const char **story_paths = plan_paths(delivery->targets, PRODUCT_STORY);
    g_autofree const char **figure_paths = plan_paths(delivery->targets, PRODUCT_FIGURE);
    delivery->facts = facts;
    if (*figure_paths && !pictures_add_figure(&delivery->pictures, job, facts, error))
        return false;
    if (*story_paths && !pictures_add_story(&delivery->pictures, job, facts, error))
        return false;
    if (delivery->pictures.theme && job->latest[OPTION_THEME])
        theme_check_contrast(delivery->pictures.theme, job->latest[OPTION_THEME]->text, notes);
    if (delivery->pictures.theme)
        story_check_fonts(*story_paths ? delivery->pictures.story : delivery->pictures.figure,
                          notes);
    if (*story_paths)
        note_length(job, story_paths, delivery->pictures.story, notes);
    return true;
}

static bool write_pictures(const Delivery *delivery, Story *story, Product product,
                           const OutputSettings *settings, GError **error)
{
    g_autofree const char **paths = plan_paths(delivery->targets, product);
    return !story || output_write(story, paths, settings, delivery->staging, error);
}

bool delivery_write(Delivery *delivery, ProgressFunc progress, void *data, GError **error)
{
    OutputSettings settings = plan_output_settings(delivery->job);
    settings.progress = progress;
    settings.progress_data = data;
    return for_each_target(delivery, make_folder, error) &&
           for_each_target(delivery, write_report, error) &&
           write_pictures(delivery, delivery->pictures.figure, PRODUCT_FIGURE, &settings, error) &&
           write_pictures(delivery, delivery->pictures.story, PRODUCT_STORY, &settings, error);
}
