#include "paint/raster.h"
#include "paint/vector.h"
#include "support/files.h"
#include "support/grammars.h"
#include "support/sample_story.h"
#include "support/stories.h"

#include <string.h>

static const RasterFormat FORMAT = {SAMPLE_WIDTH, SAMPLE_HEIGHT, .scale = 1.0 / 3};

static void check_updates(Story *story)
{
    g_autoptr(Raster) updated = raster_new(FORMAT);
    for (int step = 1; step <= story_range(story).last; step++) {
        g_autoptr(Tween) tween = story_motion(story, step);
        g_autoptr(Raster) fresh = raster_new(FORMAT);
        raster_draw(updated, tween_frame(tween, 0));
        for (int i = 1; i <= 12; i++) {
            Frame frame = tween_frame(tween, i / 12.0);
            raster_update(updated, frame);
            raster_draw(fresh, frame);
            g_assert_cmpint(
                memcmp(updated->pixels, fresh->pixels, SAMPLE_WIDTH * SAMPLE_HEIGHT * 4), ==, 0);
        }
        raster_update(updated, tween_frame(tween, 1));
        g_assert_false(pixman_region32_not_empty(&updated->damage));
    }
}

static void updates_equal_full_redraws(void)
{
    check_updates(sample_story(sample_direction("transparent")));
    g_autoptr(Grammar) grammar = grammar_from_text("E -> E + T | T\nT -> ( E ) | id\n");
    g_autoptr(Telling) telling =
        telling_new(grammar, (Commission){"id + ( id )", .method = METHOD_LALR1});
    check_updates(telling->story);
}

/* The alpha of a block of 4 × 4 pixels, from 0 to 255. */
static int block_alpha(const uint32_t *pixels, int x, int y)
{
    int sum = 0;
    for (int i = 0; i < 16; i++)
        sum += (int)(pixels[(y + i / 4) * SAMPLE_WIDTH + x + i % 4] >> 24);
    return sum / 16;
}

static void masks_draw_what_cairo_draws(void)
{
    /* Cairo puts glyphs on whole pixels, which moves up to an eighth of a block's ink each way. */
    enum { TOLERANCE = 64 };
    g_autoptr(Tween) still = story_still(sample_story(sample_direction("transparent")), 3);
    g_autoptr(Raster) raster = raster_new(FORMAT);
    raster_draw(raster, tween_frame(still, 1));

    g_autofree uint32_t *wanted = g_new0(uint32_t, SAMPLE_WIDTH * SAMPLE_HEIGHT);
    cairo_surface_t *surface =
        cairo_image_surface_create_for_data((unsigned char *)wanted, CAIRO_FORMAT_ARGB32,
                                            SAMPLE_WIDTH, SAMPLE_HEIGHT, SAMPLE_WIDTH * 4);
    cairo_t *cairo = cairo_create(surface);
    cairo_scale(cairo, FORMAT.scale, FORMAT.scale);
    vector_draw_frame(cairo, tween_frame(still, 1));
    cairo_destroy(cairo);
    cairo_surface_destroy(surface);
    for (int y = 0; y < SAMPLE_HEIGHT; y += 4) {
        for (int x = 0; x < SAMPLE_WIDTH; x += 4) {
            g_assert_cmpint(abs(block_alpha(raster->pixels, x, y) - block_alpha(wanted, x, y)), <=,
                            TOLERANCE);
        }
    }
}

static Point center_of_ink(const Raster *raster)
{
    Point moment = {0, 0};
    double ink = 0;
    for (int y = 0; y < raster->format.height; y++) {
        for (int x = 0; x < raster->format.width; x++) {
            double alpha = raster_row(raster, y)[x] >> 24;
            moment = (Point){moment.x + alpha * (x + 0.5), moment.y + alpha * (y + 0.5)};
            ink += alpha;
        }
    }
    return (Point){moment.x / ink, moment.y / ink};
}

static void long_text_is_whole_and_moves_between_pixels(void)
{
    g_autoptr(Typesetter) typesetter = typesetter_new(sample_direction("light")->theme->fonts);
    g_autofree char *string = g_strnfill(60, 'o');
    Mark mark = {MARK_TEXT,
                 {0, 0, 0, 1},
                 .text = {typesetter_shape(typesetter, string, (Font){FONT_PROSE}), {0, 0}, 45}};
    g_autoptr(Raster) raster = raster_new(FORMAT);
    for (int i = 0; i < 10; i++) {
        mark.text.origin = (Point){30 + i * 0.4, 300 + i * 0.7};
        raster_draw(raster, (Frame){.marks = &mark, .count = 1});
        Point wanted = rect_center(mark_bounds(&mark));
        Point drawn = center_of_ink(raster);
        g_assert_cmpfloat_with_epsilon(drawn.x, wanted.x * FORMAT.scale, 0.25);
        g_assert_cmpfloat_with_epsilon(drawn.y, wanted.y * FORMAT.scale, 0.25);
    }
}

static void a_shape_far_larger_than_the_frame_is_cropped(void)
{
    Mark mark = {MARK_BOX, {1, 0, 0, 1}, .box = {{-1e6, 540, 2e6, 1e6}, 20}};
    g_autoptr(Raster) raster = raster_new(FORMAT);
    raster_draw(raster, (Frame){.marks = &mark, .count = 1});
    g_assert_cmphex(raster_row(raster, 179)[0], ==, 0);
    g_assert_cmphex(raster_row(raster, 181)[0], ==, 0xFFFF0000);
}

static void a_clip_cuts_a_mark(void)
{
    Mark mark = {MARK_BOX, {1, 0, 0, 1}, .clip = {300, 0, 300, 1080}, .box = {{0, 0, 900, 90}, 0}};
    g_autoptr(Raster) raster = raster_new(FORMAT);
    raster_draw(raster, (Frame){.marks = &mark, .count = 1});
    for (int x = 0; x < SAMPLE_WIDTH; x++)
        g_assert_cmphex(raster_row(raster, 10)[x], ==, x >= 100 && x < 200 ? 0xFFFF0000 : 0);
}

int main(int argc, char **argv)
{
    test_init(&argc, &argv);
    g_test_add_func("/paint/updates", updates_equal_full_redraws);
    g_test_add_func("/paint/like-cairo", masks_draw_what_cairo_draws);
    g_test_add_func("/paint/text", long_text_is_whole_and_moves_between_pixels);
    g_test_add_func("/paint/huge", a_shape_far_larger_than_the_frame_is_cropped);
    g_test_add_func("/paint/clip", a_clip_cuts_a_mark);
    return g_test_run();
}
