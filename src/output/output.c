#include "output/output.h"

#include "base/diagnostic.h"
#include "output/beamer.h"
#include "output/html/page.h"
#include "output/numbered.h"
#include "output/pdf.h"
#include "output/png.h"
#include "output/pptx.h"
#include "output/subtitles.h"
#include "output/svg.h"
#include "output/video.h"

#include <string.h>

typedef struct {
    const char *extension;
    OutputKind kind;
    WriteFunc write;
    WriteFunc write_numbered; /* one file a step; NULL if the format has no such form */
    bool (*check)(const char *path, Staging *staging, GError **error); /* NULL if no more is due */
} Format;

static const Format FORMATS[] = {
    {"png", OUTPUT_STILL, write_last_png, .write_numbered = write_numbered_pngs},
    {"svg", OUTPUT_STILL, write_last_svg, .write_numbered = write_numbered_svgs},
    {"pdf", OUTPUT_SLIDES, write_pdf, .write_numbered = write_numbered_pdfs},
    {"pptx", OUTPUT_MOTION, .write = write_pptx},
    {"tex", OUTPUT_SLIDES, write_beamer, .check = check_beamer},
    {"mp4", OUTPUT_MOTION, write_mp4, .write_numbered = write_mp4},
    {"webm", OUTPUT_MOTION, write_webm, .write_numbered = write_webm},
    {"mov", OUTPUT_MOTION, write_mov, .write_numbered = write_mov},
    {"gif", OUTPUT_MOTION, write_gif, .write_numbered = write_gif},
    {"html", OUTPUT_SLIDES, .write = write_html},
    {"srt", OUTPUT_SLIDES, .write = write_srt},
    {"vtt", OUTPUT_SLIDES, .write = write_vtt},
};

/* How much longer a moving output takes than any other, for the progress. */
enum { MOTION_WEIGHT = 10 };

const char **output_extensions(void)
{
    const char **extensions = g_new0(const char *, G_N_ELEMENTS(FORMATS) + 1);
    for (size_t i = 0; i < G_N_ELEMENTS(FORMATS); i++)
        extensions[i] = FORMATS[i].extension;
    return extensions;
}

static const Format *format_of(const char *path)
{
    const char *dot = strrchr(path, '.');
    for (size_t i = 0; dot && i < G_N_ELEMENTS(FORMATS); i++) {
        if (g_ascii_strcasecmp(dot + 1, FORMATS[i].extension) == 0)
            return &FORMATS[i];
    }
    return NULL;
}

OutputKind output_kind(const char *path, const OutputSettings *settings)
{
    const Format *format = format_of(path);
    if (!format)
        return OUTPUT_UNKNOWN;
    if (format->kind != OUTPUT_STILL || !path_is_numbered(path))
        return format->kind;
    bool frames = settings->every_frame && format->write_numbered == write_numbered_pngs;
    return frames ? OUTPUT_MOTION : OUTPUT_SLIDES;
}

static WriteFunc writer_of(const char *path, GError **error)
{
    const Format *format = format_of(path);
    g_autofree char *name = g_filename_display_name(path);
    if (!format) {
        fail(error, "cannot write %s: its extension names no known format", name);
        return NULL;
    }
    WriteFunc write = path_is_numbered(path) ? format->write_numbered : format->write;
    if (!write)
        fail(error, "cannot write %s: a .%s file holds all the steps, so its name takes no number",
             name, format->extension);
    return write;
}

static bool check_paths(const char *const *paths, int number, Staging *staging, GError **error)
{
    g_autoptr(Staging) trial = staging_branch(staging); /* finds two names for one file */
    for (; *paths; paths++) {
        g_autofree char *path = numbered_path(*paths, number);
        if (!writer_of(*paths, error) || !staging_add(trial, path, error))
            return false;
        const Format *format = format_of(*paths);
        if (format->check && !format->check(path, staging, error))
            return false;
    }
    return true;
}

bool output_check(const char *const *paths, Staging *staging, GError **error)
{
    return check_paths(paths, 0, staging, error);
}

static double weight_of(const char *path, const OutputSettings *settings)
{
    return output_kind(path, settings) == OUTPUT_MOTION ? MOTION_WEIGHT : 1;
}

bool output_write(Story *story, const char *const *paths, const OutputSettings *settings,
                  Staging *staging, GError **error)
{
    if (!check_paths(paths, story_range(story).first, staging, error))
        return false;
    double total = 0;
    for (const char *const *path = paths; *path; path++)
        total += weight_of(*path, settings);

    g_autoptr(GHashTable) kept =
        g_hash_table_new_full(g_str_hash, g_str_equal, g_free, (GDestroyNotify)g_bytes_unref);
    Render render = {.story = story, .settings = settings, .staging = staging};
    render.kept = paths[0] && paths[1] ? kept : NULL;
    double weight_done = 0;
    for (const char *const *path = paths; *path; path++) {
        render.progress_from = weight_done / total;
        weight_done += weight_of(*path, settings);
        render.progress_to = weight_done / total;
        if (!writer_of(*path, NULL)(&render, *path, error) || !render_progress(&render, 1, error))
            return false;
    }
    return true;
}
