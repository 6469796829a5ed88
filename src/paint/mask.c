#include "paint/mask.h"

#include "base/diagnostic.h"
#include "base/foreign.h"
#include "paint/vector.h"

#include <string.h>

/* Places are rounded to a quarter of a pixel, and sizes to much less. */
enum { PLACE_STEPS = 4, SIZE_STEPS = 32 };

/* What an entry takes besides its pixels. */
enum { ENTRY_BYTES = 1024 };

typedef struct {
    Mark shape;    /* in pixels, anchored within the pixel at (0, 0) */
    PixelBox crop; /* in the same coordinates */
    pixman_image_t *coverage;
    GList recency;
} Entry;

struct MaskCache {
    double scale;
    size_t bytes, max_bytes;
    GHashTable *entries;
    GQueue by_recency;     /* the latest first */
    cairo_status_t status; /* the first failure */
};

static double snap(double pixels, int steps)
{
    return floor(pixels * steps + 0.5) / steps;
}

static Point anchor_of(const Mark *mark)
{
    if (mark->kind == MARK_BOX)
        return rect_center(mark->box.rect);
    return mark->kind == MARK_TEXT ? mark->text.origin : mark->path.points[0];
}

/* One ink of the mark, opaque and measured in pixels, with its anchor moved to `anchor`. */
static Mark shape_in_pixels(const Mark *mark, Ink ink, double scale, Point anchor)
{
    Mark shape = {.kind = mark->kind};
    if (ink == INK_FILL) {
        shape.fill.alpha = 1;
    } else {
        shape.stroke.alpha = 1;
        shape.line_width = snap(mark->line_width * scale, SIZE_STEPS);
        shape.dash = snap(mark->dash * scale, SIZE_STEPS);
    }
    if (mark->kind == MARK_BOX) {
        Rect rect = rect_around(anchor, snap(mark->box.rect.width * scale, SIZE_STEPS),
                                snap(mark->box.rect.height * scale, SIZE_STEPS));
        shape.box.rect = rect;
        shape.box.radius =
            fmin(snap(mark->box.radius * scale, SIZE_STEPS), fmin(rect.width, rect.height) / 2);
    } else if (mark->kind == MARK_TEXT) {
        shape.text.shaped = mark->text.shaped;
        shape.text.origin = anchor;
        /* The error in a size is multiplied by the length of the line. */
        shape.text.size = snap(mark->text.size * scale, SIZE_STEPS * SIZE_STEPS);
    } else {
        shape.path = mark->path;
        const Point *points = mark->path.points;
        for (int i = 0; i < mark->path.count; i++) {
            shape.path.points[i] =
                (Point){anchor.x + snap((points[i].x - points[0].x) * scale, SIZE_STEPS),
                        anchor.y + snap((points[i].y - points[0].y) * scale, SIZE_STEPS)};
        }
    }
    return shape;
}

static guint entry_hash(const void *data)
{
    const Entry *entry = data;
    Point anchor = anchor_of(&entry->shape);
    int values[] = {entry->crop.x1,
                    entry->crop.y1,
                    entry->crop.x2,
                    entry->crop.y2,
                    (int)(anchor.x * PLACE_STEPS),
                    (int)(anchor.y * PLACE_STEPS)};
    guint hash = entry->shape.kind == MARK_TEXT ? (guint)entry->shape.text.shaped->key : 0;
    for (size_t i = 0; i < G_N_ELEMENTS(values); i++)
        hash = hash * 131 + (guint)values[i];
    return hash;
}

static gboolean entry_equal(const void *first, const void *second)
{
    const Entry *a = first;
    const Entry *b = second;
    return memcmp(&a->crop, &b->crop, sizeof a->crop) == 0 && mark_equal(&a->shape, &b->shape);
}

static size_t entry_bytes(const Entry *entry)
{
    PixelBox crop = entry->crop;
    return (size_t)(crop.x2 - crop.x1) * (size_t)(crop.y2 - crop.y1) + ENTRY_BYTES;
}

static Entry *entry_new(const Entry *wanted, cairo_status_t *status)
{
    Entry *entry = g_memdup2(wanted, sizeof *wanted);
    entry->recency.data = entry;
    int width = entry->crop.x2 - entry->crop.x1;
    int height = entry->crop.y2 - entry->crop.y1;
    entry->coverage = allocated(pixman_image_create_bits(PIXMAN_a8, width, height, NULL, 0));
    cairo_surface_t *surface = cairo_image_surface_create_for_data(
        (unsigned char *)pixman_image_get_data(entry->coverage), CAIRO_FORMAT_A8, width, height,
        pixman_image_get_stride(entry->coverage));
    cairo_t *cairo = cairo_create(surface);
    cairo_translate(cairo, -entry->crop.x1, -entry->crop.y1);
    if (entry->shape.kind == MARK_TEXT) {
        text_ref(entry->shape.text.shaped);
        vector_draw_outlines(cairo, &entry->shape);
    } else {
        vector_draw_shape(cairo, &entry->shape);
    }
    if (*status == CAIRO_STATUS_SUCCESS)
        *status = cairo_status(cairo);
    cairo_destroy(cairo);
    cairo_surface_destroy(surface);
    return entry;
}

static void entry_free(void *data)
{
    Entry *entry = data;
    if (entry->shape.kind == MARK_TEXT)
        text_unref(entry->shape.text.shaped);
    pixman_image_unref(entry->coverage);
    g_free(entry);
}

MaskCache *mask_cache_new(double scale, size_t max_bytes)
{
    MaskCache *cache = g_new0(MaskCache, 1);
    cache->scale = scale;
    cache->max_bytes = max_bytes;
    cache->entries = g_hash_table_new_full(entry_hash, entry_equal, entry_free, NULL);
    return cache;
}

void mask_cache_free(MaskCache *cache)
{
    g_hash_table_unref(cache->entries);
    g_free(cache);
}

static Entry *find_or_draw(MaskCache *cache, const Entry *wanted)
{
    Entry *entry = g_hash_table_lookup(cache->entries, wanted);
    if (entry) {
        g_queue_unlink(&cache->by_recency, &entry->recency);
    } else {
        cache->bytes += entry_bytes(wanted);
        while (cache->bytes > cache->max_bytes && cache->by_recency.length > 0) {
            Entry *oldest = g_queue_pop_tail_link(&cache->by_recency)->data;
            cache->bytes -= entry_bytes(oldest);
            g_hash_table_remove(cache->entries, oldest);
        }
        entry = entry_new(wanted, &cache->status);
        g_hash_table_add(cache->entries, entry);
    }
    g_queue_push_head_link(&cache->by_recency, &entry->recency);
    return entry;
}

PixelBox pixel_box_around(Rect rect, double scale, double margin, PixelBox window)
{
    if (rect_is_empty(rect))
        return (PixelBox){0};
    return (PixelBox){(int)CLAMP(floor(rect.x * scale - margin), window.x1, window.x2),
                      (int)CLAMP(floor(rect.y * scale - margin), window.y1, window.y2),
                      (int)CLAMP(ceil(rect_right(rect) * scale + margin), window.x1, window.x2),
                      (int)CLAMP(ceil(rect_bottom(rect) * scale + margin), window.y1, window.y2)};
}

static PixelBox box_moved(PixelBox box, int x, int y)
{
    return (PixelBox){box.x1 + x, box.y1 + y, box.x2 + x, box.y2 + y};
}

Mask mask_cache_get(MaskCache *cache, const Mark *mark, Ink ink, PixelBox window)
{
    Point anchor = anchor_of(mark);
    anchor = (Point){snap(anchor.x * cache->scale, PLACE_STEPS),
                     snap(anchor.y * cache->scale, PLACE_STEPS)};
    int x = (int)floor(anchor.x);
    int y = (int)floor(anchor.y);
    Entry wanted = {
        .shape = shape_in_pixels(mark, ink, cache->scale, (Point){anchor.x - x, anchor.y - y})};
    wanted.crop = pixel_box_around(mark_bounds(&wanted.shape), 1, 0, box_moved(window, -x, -y));
    /* Cairo cannot scale by 0. */
    if (pixel_box_is_empty(wanted.crop) || (mark->kind == MARK_TEXT && wanted.shape.text.size <= 0))
        return (Mask){0};
    return (Mask){find_or_draw(cache, &wanted)->coverage, box_moved(wanted.crop, x, y)};
}

bool mask_cache_check(const MaskCache *cache, GError **error)
{
    return cache->status == CAIRO_STATUS_SUCCESS ||
           fail(error, "Cairo could not draw the picture: %s",
                cairo_status_to_string(cache->status));
}
