#include "support/sample_story.h"

#include "scene/story_class.h"
#include "scene/theme.h"
#include "support/files.h"

#include <string.h>

static Caption sample_caption(Story *story G_GNUC_UNUSED, int step)
{
    return (Caption){
        g_strdup_printf("Headline %d", step),
        g_strdup(step % 2 ? "A long reason → that fades away, leaving nothing behind" : "Short")};
}

static void add(Scene *scene, int thing, Mark mark, Motion motion)
{
    scene_add(scene, &(Shape){shape_id("sample", thing, 0), thing, mark, motion, NO_TOPIC});
}

static Mark text_mark(Story *story, const char *string, Point origin, double size)
{
    return (Mark){
        MARK_TEXT, story->direction.theme->colors.text,
        .text = {typesetter_shape(story->typesetter, string, (Font){FONT_PROSE}), origin, size}};
}

static void sample_draw(Story *story, int step, Scene *scene)
{
    const Color box = {0.8F, 0.2F, 0.4F, 1};
    const Color blue = {0.2F, 0.5F, 0.9F, 1};
    /* The pauses between the phases give frames that do not change. */
    Motion late = motion_in((Phase){0.6, 0.85});
    late.leave = (Phase){0, 0.3};
    g_auto(Caption) caption = sample_caption(story, step);
    add(scene, 0, text_mark(story, caption.headline, (Point){60, 120}, 72), late);
    add(scene, 1, text_mark(story, caption.reason, (Point){60, 220}, 56), late);
    add(scene, 2, (Mark){MARK_BOX, box, .box = {{48, 864, 192, 144}, 0}}, late);

    Point place = {200 + step * 333.3, 500 + step % 2 * 77.7};
    add(scene, 3,
        (Mark){MARK_BOX, color_fade(blue, 0.5), box, 6, .box = {rect_around(place, 200, 120), 30}},
        late);
    add(scene, 4, text_mark(story, "moving", place, 50 + step * 4), late);

    late.drawn = true;
    for (int i = 1; i <= step; i++) {
        double x = i * 400;
        add(scene, 4 + i,
            (Mark){MARK_PATH, .stroke = blue, .line_width = 8, .dash = i % 2 * 24,
                   .path = {{{x, 400}, {x, 700}, {x + 200, 600}, {x + 250, 1200}}, 4}},
            late);
    }
}

Direction *sample_direction(const char *theme_name)
{
    Theme *theme = theme_load(theme_name, NULL);
    g_test_queue_destroy((GDestroyNotify)theme_free, theme);
    theme->pace.motion = (double)SAMPLE_MOTION_FRAMES / SAMPLE_FPS;
    Direction *direction = g_new(Direction, 1);
    g_test_queue_free(direction);
    *direction = direction_defaults(theme);
    direction->hold = (double)SAMPLE_REST_FRAMES / SAMPLE_FPS;
    return direction;
}

Story *sample_story(const Direction *direction)
{
    static const StoryClass CLASS = {.draw = sample_draw, .caption = sample_caption};
    Story *story = story_new(&CLASS, sizeof *story, direction, "A sample");
    g_test_queue_destroy((GDestroyNotify)story_free, story);
    g_assert_true(story_set_length(story, SAMPLE_LAST_STEP, NULL));
    return story;
}

OutputSettings sample_settings(void)
{
    return (OutputSettings){.scale = (double)SAMPLE_HEIGHT / FRAME_UNITS, .fps = SAMPLE_FPS};
}

const char *write_sample(Story *story, const char *name, OutputSettings settings)
{
    const char *paths[] = {scratch_file(name), NULL};
    g_autoptr(Staging) staging = staging_new();
    g_autoptr(GError) error = NULL;
    if (output_write(story, paths, &settings, staging, &error))
        staging_commit(staging, &error);
    g_assert_no_error(error);
    return paths[0];
}
