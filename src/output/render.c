#include "output/render.h"

#include "base/diagnostic.h"
#include "output/numbered.h"
#include "scene/theme.h"

enum { MAX_KEPT_BYTES = 24 << 20 };

bool render_progress(Render *render, double done, GError **error)
{
    const OutputSettings *settings = render->settings;
    render->progress =
        fmax(render->progress, lerp(render->progress_from, render->progress_to, done));
    return !settings->progress || settings->progress(render->progress, settings->progress_data) ||
           fail(error, "stopped; nothing was written");
}

RasterFormat render_raster_format(const Render *render)
{
    Size size = story_size(render->story);
    double scale = render->settings->scale;
    return (RasterFormat){.width = (int)MAX(1, lround(size.width * scale)),
                          .height = (int)MAX(1, lround(size.height * scale)),
                          .scale = scale};
}

bool render_is_transparent(const Render *render)
{
    return story_theme(render->story)->colors.background.alpha < 1;
}

static char *piece_name(const char *product, int number)
{
    return g_strdup_printf("%s %d", product, number);
}

GBytes *render_recall(Render *render, const char *product, int number)
{
    if (!render->kept)
        return NULL;
    g_autofree char *name = piece_name(product, number);
    GBytes *bytes = g_hash_table_lookup(render->kept, name);
    return bytes ? g_bytes_ref(bytes) : NULL;
}

void render_keep(Render *render, const char *product, int number, GBytes *bytes)
{
    size_t size = g_bytes_get_size(bytes);
    if (render->kept && render->kept_bytes + size <= MAX_KEPT_BYTES &&
        g_hash_table_insert(render->kept, piece_name(product, number), g_bytes_ref(bytes)))
        render->kept_bytes += size;
}

bool render_stage(Render *render, const char *path, GBytes *bytes, GError **error)
{
    return staging_add_bytes(render->staging, path, g_bytes_get_data(bytes, NULL),
                             g_bytes_get_size(bytes), error);
}

bool stage_piece(int number, GBytes *bytes, void *destination, GError **error)
{
    const Destination *to = destination;
    g_autofree char *path = numbered_path(to->path, number);
    return render_stage(to->render, path, bytes, error);
}
