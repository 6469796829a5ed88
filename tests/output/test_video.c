/* Decodes each moving format with the ffmpeg command, and compares it with plain full redraws. */
#include "output/codec.h"
#include "output/video.h"
#include "support/files.h"
#include "support/sample_story.h"

#include <string.h>

enum {
    PIXELS = SAMPLE_WIDTH * SAMPLE_HEIGHT,
    STEP_FRAMES = SAMPLE_MOTION_FRAMES + SAMPLE_REST_FRAMES,
    ALL_FRAMES = SAMPLE_REST_FRAMES + SAMPLE_LAST_STEP * STEP_FRAMES,
};

/* The least PSNR of luma and of alpha against a full redraw, in decibels. */
typedef struct {
    double moving, resting;
} Tolerance;

static const Tolerance LOSSY = {38, 42};

typedef struct {
    const uint32_t *pixels; /* straight ARGB */
    int count;
} Decoded;

/* Any warning of the decoder fails the test. */
static Decoded decode(const char *path)
{
    const char *raw = scratch_file("decoded.raw");
    /* FFmpeg's own VP9 decoder leaves out alpha. */
    bool webm = g_str_has_suffix(path, ".webm");
    output_of("ffmpeg", "-nostdin", "-y", "-v", "warning", "-err_detect", "explode",
              webm ? "-c:v" : "-threads", webm ? "libvpx-vp9" : "1", "-i", path, "-fps_mode",
              "passthrough", "-sws_flags", "neighbor+accurate_rnd+full_chroma_int", "-pix_fmt",
              G_BYTE_ORDER == G_LITTLE_ENDIAN ? "bgra" : "argb", "-f", "rawvideo", raw);
    size_t size;
    const uint32_t *pixels = g_bytes_get_data(bytes_of(raw), &size);
    return (Decoded){pixels, (int)(size / sizeof *pixels / PIXELS)};
}

static const uint32_t *frame_of(Decoded decoded, int frame)
{
    return decoded.pixels + (size_t)frame * PIXELS;
}

static const char *probe(const char *path, const char *entries)
{
    return output_of("ffprobe", "-v", "error", "-select_streams", "v", "-show_entries", entries,
                     "-of", "csv=p=0", path);
}

static int luma(uint32_t pixel)
{
    return (int)(54 * (pixel >> 16 & 255) + 183 * (pixel >> 8 & 255) + 19 * (pixel & 255)) >> 8;
}

static void check_frame(const uint32_t *shown, const Raster *wanted, double least_psnr)
{
    int64_t luma_error = 0, alpha_error = 0;
    for (int i = 0; i < PIXELS; i++) {
        int alpha = (int)(shown[i] >> 24);
        int difference = luma(shown[i]) * alpha / 255 - luma(wanted->pixels[i]);
        luma_error += difference * difference;
        difference = alpha - (int)(wanted->pixels[i] >> 24);
        alpha_error += difference * difference;
    }
    double psnr = 10 * log10(255.0 * 255 * PIXELS / (double)MAX(MAX(luma_error, alpha_error), 1));
    g_assert_cmpfloat(psnr, >=, least_psnr);
}

static void check_color(uint32_t shown, uint32_t wanted, int tolerance)
{
    for (int shift = 0; shift < 32; shift += 8) {
        g_assert_cmpint(abs((int)(shown >> shift & 255) - (int)(wanted >> shift & 255)), <=,
                        tolerance);
    }
}

static Raster *sample_raster(Color matte)
{
    return raster_new((RasterFormat){SAMPLE_WIDTH, SAMPLE_HEIGHT, sample_settings().scale, matte});
}

/* Checks every frame of a file that holds `steps`. */
static void check_frames(Decoded decoded, Story *story, StepRange steps, Color matte,
                         Tolerance tolerance)
{
    g_autoptr(Raster) raster = sample_raster(matte);
    int frame = 0;
    for (int step = steps.first; step <= steps.last; step++) {
        g_autoptr(Tween) tween = story_motion(story, step);
        int motion = step > 0 ? SAMPLE_MOTION_FRAMES : 0;
        g_assert_cmpint(frame + motion + SAMPLE_REST_FRAMES, <=, decoded.count);
        for (int i = 0; i <= motion; i++) {
            raster_draw(raster, tween_frame(tween, i < motion ? (double)i / motion : 1));
            check_frame(frame_of(decoded, frame + i), raster,
                        i < motion ? tolerance.moving : tolerance.resting);
        }
        frame += motion + SAMPLE_REST_FRAMES;
        check_frame(frame_of(decoded, frame - 1), raster, tolerance.resting);
        check_color(frame_of(decoded, frame - 1)[SAMPLE_BOX_Y * SAMPLE_WIDTH + SAMPLE_BOX_X],
                    SAMPLE_BOX_COLOR, 4);
    }
    g_assert_cmpint(frame, ==, decoded.count);
}

static Decoded check_file(const char *path, Story *story, Color matte, Tolerance tolerance)
{
    Decoded decoded = decode(path);
    check_frames(decoded, story, story_range(story), matte, tolerance);
    return decoded;
}

static void check_container(const char *path)
{
    g_assert_cmpstr(probe(path, "stream=color_range,color_space,color_transfer,color_primaries,"
                                "r_frame_rate,avg_frame_rate:format=duration"),
                    ==, "tv,bt709,bt709,bt709,30/1,30/1\n4.000000\n");
    g_assert_cmpstr(probe(path, "chapter=start_time:chapter_tags=title"), ==,
                    "0.000000,Headline 0\n0.700000,Headline 1\n"
                    "1.800000,Headline 2\n2.900000,Headline 3\n");
}

static const char *find_box(GBytes *file, const char *type)
{
    size_t size;
    const char *bytes = g_bytes_get_data(file, &size);
    for (const char *at = bytes; at + 4 <= bytes + size; at++) {
        if (memcmp(at, type, 4) == 0)
            return at;
    }
    return NULL;
}

static void mp4_matches_full_redraws(void)
{
    Story *story = sample_story(sample_direction("dark"));
    const char *path = write_sample(story, "a.mp4", sample_settings());
    Decoded decoded = check_file(path, story, story_matte(story), LOSSY);

    /* Step 2's short reason follows a long one. */
    const uint32_t *rest = frame_of(decoded, ALL_FRAMES - STEP_FRAMES - 1);
    for (int y = 48; y < 96; y++) {
        for (int x = 96; x < SAMPLE_WIDTH; x++)
            g_assert_cmpint(abs(luma(rest[y * SAMPLE_WIDTH + x]) - luma(rest[PIXELS - 1])), <=, 1);
    }
    g_assert_cmpint(memcmp(rest, rest - (SAMPLE_REST_FRAMES - 1) * PIXELS, PIXELS * 4), ==, 0);
}

static void mp4_is_made_to_play_anywhere(void)
{
    const char *path =
        write_sample(sample_story(sample_direction("light")), "a.mp4", sample_settings());
    check_container(path);
    g_assert_cmpstr(probe(path, "stream=profile,pix_fmt:format_tags=title"), ==,
                    "High,yuv420p\nA sample\n");
    g_auto(GStrv) times = g_strsplit(probe(path, "packet=pts_time"), "\n", -1);
    g_assert_cmpint(g_strv_length(times), ==, ALL_FRAMES + 1);
    for (int i = 0; i < ALL_FRAMES; i++)
        g_assert_cmpfloat_with_epsilon(g_ascii_strtod(times[i], NULL) * SAMPLE_FPS, i, 1e-3);
    GBytes *file = bytes_of(path);
    g_assert_true(find_box(file, "moov") < find_box(file, "mdat"));
    g_assert_null(find_box(file, "elst"));

    /* A decoder conceals a gap in the frame numbers, and says so only when asked. */
    const char *log =
        output_of("sh", "-c", "ffmpeg -nostdin -v debug -i \"$0\" -f null - 2>&1", path);
    assert_lacks(log, "num gap");
}

static void mp4_can_do_without_the_fast_path(void)
{
    Story *story = sample_story(sample_direction("transparent"));
    OutputSettings settings = sample_settings();
    g_autoptr(Staging) staging = staging_new();
    Render render = {story, &settings, .staging = staging};
    const char *path = scratch_file("a.mp4");
    g_assert_true(write_video(&render, &CODEC_H264_PLAIN, path, NULL));
    g_assert_true(staging_commit(staging, NULL));
    check_file(path, story, story_matte(story), LOSSY);
}

static void a_missing_encoder_is_replaced_or_named(void)
{
    Codec codec = CODEC_H264_PLAIN;
    codec.encoders[0] = "absent";
    codec.encoders[1] = "gif";
    Film film = {.codec = &codec};
    g_assert_true(film_find_encoder(&film, NULL));
    g_assert_cmpstr(film.implementation->name, ==, "gif");

    codec.encoders[1] = "lost";
    g_autoptr(GError) error = NULL;
    g_assert_false(film_find_encoder(&(Film){.codec = &codec}, &error));
    g_assert_cmpstr(error->message, ==,
                    "cannot encode H.264: this system's FFmpeg was built without absent or lost");
}

static void bytes_do_not_depend_on_the_threads(void)
{
    Story *story = sample_story(sample_direction("light"));
    OutputSettings one = sample_settings(), many = sample_settings();
    one.threads = 1;
    many.threads = 1000; /* so many that memory is short */
    const char *names[] = {"a.mp4", "a.webm", "a.mov", "a.gif"};
    for (size_t i = 0; i < G_N_ELEMENTS(names); i++) {
        GBytes *wanted = bytes_of(write_sample(story, names[i], one));
        g_assert_true(g_bytes_equal(bytes_of(write_sample(story, names[i], many)), wanted));
    }
}

static bool check_progress(double done, void *data)
{
    double *before = data;
    g_assert_cmpfloat(done, >=, *before);
    *before = done;
    return true;
}

static void clips_share_the_pictures_of_the_whole(void)
{
    Direction *direction = sample_direction("light");
    direction->steps.first = 2;
    Story *story = sample_story(direction);
    double progress = 0;
    OutputSettings settings = sample_settings();
    settings.progress = check_progress;
    settings.progress_data = &progress;
    const char *paths[] = {scratch_file("all.mp4"), scratch_file("step-%03d.mp4"), NULL};
    g_autoptr(Staging) staging = staging_new();
    g_assert_true(output_write(story, paths, &settings, staging, NULL));
    g_assert_true(staging_commit(staging, NULL));
    g_assert_cmpfloat(progress, ==, 1);
    g_assert_cmpstr(scratch_names(), ==, "all.mp4 step-002.mp4 step-003.mp4");

    Decoded clip = decode(scratch_file("step-003.mp4"));
    check_frames(clip, story, (StepRange){3, 3}, story_matte(story), LOSSY);
    g_assert_cmpint(memcmp(clip.pixels, frame_of(decode(paths[0]), STEP_FRAMES),
                           (size_t)STEP_FRAMES * PIXELS * 4),
                    ==, 0);
}

static void odd_sizes_and_extreme_paces_decode(void)
{
    const double speeds[] = {100, 0.04};
    const char *facts[] = {"72,42,14\n", "72,42,908\n"};
    for (size_t i = 0; i < G_N_ELEMENTS(speeds); i++) {
        Direction *direction = sample_direction("light");
        direction->speed = speeds[i];
        direction->hold = 0;
        OutputSettings settings = {.scale = 71.0 / 1920, .fps = SAMPLE_FPS};
        direction->size.height = 41 / settings.scale;
        const char *path = write_sample(sample_story(direction), "a.mp4", settings);
        output_of("ffmpeg", "-nostdin", "-v", "warning", "-i", path, "-f", "null", "-");
        g_assert_cmpstr(probe(path, "stream=width,height,nb_frames"), ==, facts[i]);
    }
}

static void webm_and_mov_keep_alpha(void)
{
    Story *story = sample_story(sample_direction("transparent"));
    const char *webm = write_sample(story, "a.webm", sample_settings());
    check_container(webm);
    check_file(webm, story, (Color){0}, LOSSY);
    const char *mov = write_sample(story, "a.mov", sample_settings());
    check_container(mov);
    check_file(mov, story, (Color){0}, (Tolerance){48, 48});
    g_assert_true(g_str_has_prefix(probe(mov, "stream=profile,pix_fmt"), "4444,yuva444p"));
}

static void webm_and_mov_are_opaque_with_the_theme(void)
{
    Direction *direction = sample_direction("dark");
    direction->steps.last = 1;
    Story *story = sample_story(direction);
    check_file(write_sample(story, "a.webm", sample_settings()), story, (Color){0}, LOSSY);
    check_file(write_sample(story, "a.mov", sample_settings()), story, (Color){0}, LOSSY);
}

/* A frame is put together from strips, of which the last ones across and down are smaller. */
static void prores_strips_fit_any_size(void)
{
    Direction *direction = sample_direction("transparent");
    direction->steps = (StepRange){2, 2};
    direction->hold = 0;
    Story *story = sample_story(direction);
    OutputSettings settings = {.scale = 362.0 / 1920, .fps = 10};
    const char *movie = write_sample(story, "a.mov", settings);
    g_assert_cmpstr(probe(movie, "stream=width,height"), ==, "362,204\n");
    const char *raw = scratch_file("alpha.raw");
    output_of("ffmpeg", "-nostdin", "-v", "warning", "-err_detect", "explode", "-i", movie, "-vf",
              "reverse,format=rgba,alphaextract", "-frames:v", "1", "-f", "rawvideo", raw);
    const uint8_t *alpha = g_bytes_get_data(bytes_of(raw), NULL);

    g_autoptr(Raster) raster = raster_new((RasterFormat){362, 204, .scale = settings.scale});
    g_autoptr(Tween) still = story_still(story, 2);
    raster_draw(raster, tween_frame(still, 1));
    for (int i = 0; i < 362 * 204; i++)
        g_assert_cmpint(abs(alpha[i] - (int)(raster_row(raster, i / 362)[i % 362] >> 24)), <=, 1);
}

static void a_gif_loops_and_holds_its_rests(void)
{
    Story *story = sample_story(sample_direction("transparent"));
    const char *path = write_sample(story, "a.gif", sample_settings());
    g_assert_cmpstr(probe(path, "format=duration"), ==, "4.000000\n");
    g_assert_cmpmem(find_box(bytes_of(path), "NETS"), 15, "NETSCAPE2.0\3\1\0\0", 15);
    Decoded decoded = decode(path);
    g_assert_cmpint(decoded.count, <=, SAMPLE_LAST_STEP * SAMPLE_MOTION_FRAMES);

    g_autoptr(Raster) raster = sample_raster(story_matte(story));
    g_autoptr(Tween) still = story_still(story, SAMPLE_LAST_STEP);
    raster_draw(raster, tween_frame(still, 1));
    const uint32_t *last = frame_of(decoded, decoded.count - 1);
    check_frame(last, raster, 50);
    check_color(last[SAMPLE_BOX_Y * SAMPLE_WIDTH + SAMPLE_BOX_X], SAMPLE_BOX_COLOR, 0);
    check_color(last[SAMPLE_EMPTY_Y * SAMPLE_WIDTH + SAMPLE_EMPTY_X], raster->pixels[0], 0);
}

int main(int argc, char **argv)
{
    test_init(&argc, &argv);
    g_test_add_func("/mp4/pictures", mp4_matches_full_redraws);
    g_test_add_func("/mp4/container", mp4_is_made_to_play_anywhere);
    g_test_add_func("/mp4/plain", mp4_can_do_without_the_fast_path);
    g_test_add_func("/mp4/clips", clips_share_the_pictures_of_the_whole);
    g_test_add_func("/mp4/extremes", odd_sizes_and_extreme_paces_decode);
    g_test_add_func("/video/missing-encoder", a_missing_encoder_is_replaced_or_named);
    g_test_add_func("/video/threads", bytes_do_not_depend_on_the_threads);
    g_test_add_func("/video/alpha", webm_and_mov_keep_alpha);
    g_test_add_func("/video/opaque", webm_and_mov_are_opaque_with_the_theme);
    g_test_add_func("/prores/strips", prores_strips_fit_any_size);
    g_test_add_func("/gif/frames", a_gif_loops_and_holds_its_rests);
    return g_test_run();
}
