#include "output/pdf.h"

#include "base/diagnostic.h"
#include "paint/vector.h"

#include <cairo-pdf.h>

/* A 16:9 frame becomes 13⅓ by 7½ inches, the usual size of a slide. */
static const double POINTS_PER_UNIT = 0.5;

static cairo_status_t append_bytes(void *file, const unsigned char *bytes, unsigned int size)
{
    g_byte_array_append(file, bytes, size);
    return CAIRO_STATUS_SUCCESS;
}

static void add_page(cairo_t *cairo, Story *story, int step, int page)
{
    cairo_surface_t *surface = cairo_get_target(cairo);
    g_autofree char *label = g_strdup_printf("%d", step);
    cairo_pdf_surface_set_page_label(surface, label);
    g_auto(Caption) caption = story_caption(story, step);
    if (caption.headline && *caption.headline) {
        g_autofree char *link = g_strdup_printf("page=%d pos=[0 0]", page);
        cairo_pdf_surface_add_outline(surface, CAIRO_PDF_OUTLINE_ROOT, caption.headline, link, 0);
    }
    g_autoptr(Tween) still = story_still(story, step);
    vector_draw_frame(cairo, tween_frame(still, 1));
    cairo_show_page(cairo);
}

static bool add_pages(Render *render, cairo_t *cairo, StepRange steps, GError **error)
{
    StepRange all = story_range(render->story);
    cairo_scale(cairo, POINTS_PER_UNIT, POINTS_PER_UNIT);
    for (int step = steps.first; step <= steps.last; step++) {
        add_page(cairo, render->story, step, step - steps.first + 1);
        if (!render_progress(render, (step - all.first + 1.0) / (all.last - all.first + 1), error))
            return false;
    }
    return true;
}

static GBytes *make_pdf(Render *render, StepRange steps, GError **error)
{
    g_autoptr(GByteArray) file = g_byte_array_new();
    Size size = story_size(render->story);
    cairo_surface_t *surface = cairo_pdf_surface_create_for_stream(
        append_bytes, file, size.width * POINTS_PER_UNIT, size.height * POINTS_PER_UNIT);
    cairo_pdf_surface_set_metadata(surface, CAIRO_PDF_METADATA_TITLE, story_title(render->story));
    cairo_pdf_surface_set_metadata(surface, CAIRO_PDF_METADATA_CREATOR, "yacv");
    /* Cairo would write the present time. */
    cairo_pdf_surface_set_metadata(surface, CAIRO_PDF_METADATA_CREATE_DATE, "2000-01-01T00:00:00Z");

    cairo_t *cairo = cairo_create(surface);
    bool drawn = add_pages(render, cairo, steps, error);
    cairo_status_t status = cairo_status(cairo);
    cairo_destroy(cairo);
    cairo_surface_finish(surface);
    if (status == CAIRO_STATUS_SUCCESS)
        status = cairo_surface_status(surface);
    cairo_surface_destroy(surface);

    if (drawn && status != CAIRO_STATUS_SUCCESS)
        drawn = fail(error, "cannot make a PDF: %s", cairo_status_to_string(status));
    return drawn ? g_byte_array_free_to_bytes(g_steal_pointer(&file)) : NULL;
}

/* The same steps give the same bytes. Returns NULL on an error. */
static GBytes *render_pdf(Render *render, StepRange steps, GError **error)
{
    g_autofree char *product = g_strdup_printf("pdf from %d to", steps.first);
    GBytes *file = render_recall(render, product, steps.last);
    if (!file)
        file = make_pdf(render, steps, error);
    if (file)
        render_keep(render, product, steps.last, file);
    return file;
}

bool write_pdf(Render *render, const char *path, GError **error)
{
    g_autoptr(GBytes) file = render_pdf(render, story_range(render->story), error);
    return file && render_stage(render, path, file, error);
}

bool write_numbered_pdfs(Render *render, const char *path, GError **error)
{
    StepRange steps = story_range(render->story);
    for (int step = steps.first; step <= steps.last; step++) {
        g_autoptr(GBytes) file = render_pdf(render, (StepRange){step, step}, error);
        if (!file || !stage_piece(step, file, &(Destination){render, path}, error))
            return false;
    }
    return true;
}
