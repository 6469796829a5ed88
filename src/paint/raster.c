#include "paint/raster.h"

#include "base/foreign.h"

static size_t mask_budget(RasterFormat format)
{
    return MAX((size_t)format.width * (size_t)format.height * 3 / 2, 1U << 20);
}

size_t raster_bytes(RasterFormat format)
{
    return (size_t)format.width * (size_t)format.height * sizeof(uint32_t) + mask_budget(format);
}

Raster *raster_new(RasterFormat format)
{
    Raster *raster = g_new0(Raster, 1);
    raster->format = format;
    raster->columns = tiles_for(format.width);
    raster->rows = tiles_for(format.height);
    int width = raster->columns * TILE;
    int height = raster->rows * TILE;
    raster->pixels = g_aligned_alloc((size_t)width * (size_t)height, sizeof(uint32_t), 64);
    raster->image = allocated(pixman_image_create_bits(
        PIXMAN_a8r8g8b8, width, height, raster->pixels, width * (int)sizeof(uint32_t)));
    pixman_region32_init(&raster->damage);
    raster->masks = mask_cache_new(format.scale, mask_budget(format));
    raster->marks = g_array_new(FALSE, FALSE, sizeof(Mark));
    return raster;
}

void raster_free(Raster *raster)
{
    if (!raster)
        return;
    g_array_unref(raster->marks);
    mask_cache_free(raster->masks);
    pixman_region32_fini(&raster->damage);
    pixman_image_unref(raster->image);
    g_aligned_free(raster->pixels);
    g_free(raster);
}

static PixelBox whole(const Raster *raster)
{
    return (PixelBox){0, 0, raster->columns * TILE, raster->rows * TILE};
}

/* Pixman keeps only the high byte, so round to that. */
static uint16_t channel(float value)
{
    return (uint16_t)(lroundf(CLAMP(value, 0, 1) * 255) * 257);
}

/* The colour over what is under it, premultiplied. */
static pixman_color_t blend(Color color, Color under)
{
    float rest = under.alpha * (1 - color.alpha);
    return (pixman_color_t){channel(color.red * color.alpha + under.red * rest),
                            channel(color.green * color.alpha + under.green * rest),
                            channel(color.blue * color.alpha + under.blue * rest),
                            channel(color.alpha + rest)};
}

static void paint_ink(Raster *raster, const Mark *mark, Ink ink, PixelBox window)
{
    pixman_color_t color = blend(ink == INK_FILL ? mark->fill : mark->stroke, (Color){0});
    if (color.alpha == 0)
        return;
    Mask mask = mask_cache_get(raster->masks, mark, ink, window);
    if (!mask.coverage)
        return;
    pixman_image_t *source = allocated(pixman_image_create_solid_fill(&color));
    pixman_image_composite32(PIXMAN_OP_OVER, source, mask.coverage, raster->image, 0, 0, 0, 0,
                             mask.box.x1, mask.box.y1, mask.box.x2 - mask.box.x1,
                             mask.box.y2 - mask.box.y1);
    pixman_image_unref(source);
}

/* The pixels that the mark may touch. */
static PixelBox window_of(const Raster *raster, const Mark *mark)
{
    double scale = raster->format.scale;
    PixelBox window = whole(raster);
    /* A clip lets through the pixels whose centres are inside it. */
    if (!rect_is_empty(mark->clip))
        window = pixel_box_around(mark->clip, scale, -0.5, window);
    return pixel_box_around(mark_bounds(mark), scale, 1, window);
}

static void paint_damage(Raster *raster, Frame frame)
{
    int count;
    const PixelBox *boxes = pixman_region32_rectangles(&raster->damage, &count);
    if (count == 0)
        return;
    pixman_image_set_clip_region32(raster->image, &raster->damage);
    pixman_color_t background = blend(frame.background, raster->format.matte);
    pixman_image_fill_boxes(PIXMAN_OP_SRC, raster->image, &background, count, boxes);
    for (int i = 0; i < frame.count; i++) {
        const Mark *mark = &frame.marks[i];
        PixelBox window = window_of(raster, mark);
        if (pixel_box_is_empty(window) ||
            pixman_region32_contains_rectangle(&raster->damage, &window) == PIXMAN_REGION_OUT)
            continue;
        paint_ink(raster, mark, INK_FILL, window);
        if (mark->kind != MARK_TEXT && mark->line_width > 0)
            paint_ink(raster, mark, INK_STROKE, window);
    }
}

void raster_draw(Raster *raster, Frame frame)
{
    PixelBox everything = whole(raster);
    pixman_region32_reset(&raster->damage, &everything);
    g_array_set_size(raster->marks, 0);
    g_array_append_vals(raster->marks, frame.marks, (guint)frame.count);
    raster->background = frame.background;
    paint_damage(raster, frame);
}

static void add_tiles_under(GArray *boxes, PixelBox box)
{
    if (pixel_box_is_empty(box))
        return;
    PixelBox tiles = {box.x1 / TILE * TILE, box.y1 / TILE * TILE, tiles_for(box.x2) * TILE,
                      tiles_for(box.y2) * TILE};
    g_array_append_val(boxes, tiles);
}

void raster_update(Raster *raster, Frame frame)
{
    g_autoptr(GArray) boxes = g_array_new(FALSE, FALSE, sizeof(PixelBox));
    for (int i = 0; i < frame.count; i++) {
        Mark *drawn = &g_array_index(raster->marks, Mark, i);
        if (mark_equal(drawn, &frame.marks[i]))
            continue;
        add_tiles_under(boxes, window_of(raster, drawn));
        *drawn = frame.marks[i];
        add_tiles_under(boxes, window_of(raster, drawn));
    }
    pixman_region32_fini(&raster->damage);
    pixman_region32_init_rects(&raster->damage, (const void *)boxes->data, (int)boxes->len);
    paint_damage(raster, frame);
}
