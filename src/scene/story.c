#include "scene/story_class.h"

#include "base/diagnostic.h"
#include "base/limits.h"
#include "scene/theme.h"

#include <limits.h>

/* The characters of a caption that can be read within the least rest. */
enum { CHARACTERS_AT_A_GLANCE = 60 };

Direction direction_defaults(const Theme *theme)
{
    return (Direction){
        .theme = theme,
        .size = {FRAME_UNITS * 16.0 / 9, FRAME_UNITS},
        .steps = {0, INT_MAX},
        .speed = 1,
        .hold = -1,
    };
}

void *story_new(const StoryClass *class, size_t size, const Direction *direction, const char *title)
{
    Story *story = g_malloc0(size);
    story->class = class;
    story->direction = *direction;
    story->typesetter = typesetter_new(direction->theme->fonts);
    /* The usual title is a file's name, which can be in any encoding. */
    story->title = g_utf8_make_valid(direction->title ? direction->title : title, -1);
    g_mutex_init(&story->lock);
    return story;
}

void story_free(Story *story)
{
    if (!story)
        return;
    if (story->class->finish)
        story->class->finish(story);
    typesetter_free(story->typesetter);
    g_free(story->title);
    g_mutex_clear(&story->lock);
    g_free(story);
}

bool story_allows_steps(int last_step, GError **error)
{
    if (last_step > LIMIT_STORY_STEPS)
        return fail(error, "%d steps are more than the limit of %d for pictures; shorten the input",
                    last_step, LIMIT_STORY_STEPS);
    return true;
}

bool story_set_length(Story *story, int last_step, GError **error)
{
    const Direction *direction = &story->direction;
    story->last_step = last_step;
    if (!story_allows_steps(last_step, error))
        return false;
    if (direction->steps.first > last_step)
        return fail(error, "--steps starts at step %d, but the last step is %d",
                    direction->steps.first, last_step);
    for (int i = 0; i < direction->edit_count; i++) {
        if (direction->edits[i].step > last_step)
            return fail(error, "step %d is given a caption or a rest, but the last step is %d",
                        direction->edits[i].step, last_step);
    }
    return true;
}

const StepEdit *story_edit(const Story *story, int step)
{
    static const StepEdit NO_EDIT = {.rest = -1};
    if (story->billing)
        return &story->billing->edit;
    for (int i = 0; i < story->direction.edit_count; i++) {
        if (story->direction.edits[i].step == step)
            return &story->direction.edits[i];
    }
    return &NO_EDIT;
}

Size story_size(const Story *story)
{
    return story->direction.size;
}

const Theme *story_theme(const Story *story)
{
    return story->direction.theme;
}

Color story_matte(const Story *story)
{
    return theme_matte(story->direction.theme);
}

void story_check_fonts(Story *story, Notes *notes)
{
    g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&story->lock);
    char *const *fonts = story->direction.theme->fonts;
    const char *checked[FONT_ROLE_COUNT + 1] = {0};
    for (FontRole role = 0; role < FONT_ROLE_COUNT; role++) {
        g_autofree char *stand_in = typesetter_stand_in(story->typesetter, role);
        if (stand_in && !g_strv_contains(checked, fonts[role]))
            note(notes, "warning: the font '%s' is not installed; using %s", fonts[role], stand_in);
        checked[role] = fonts[role];
    }
}

const char *story_title(const Story *story)
{
    return story->title;
}

StepRange story_range(const Story *story)
{
    StepRange asked = story->direction.steps;
    return (StepRange){asked.first, MIN(asked.last, story->last_step)};
}

void caption_clear(Caption *caption)
{
    g_clear_pointer(&caption->headline, g_free);
    g_clear_pointer(&caption->reason, g_free);
}

Caption story_caption(Story *story, int step)
{
    g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&story->lock);
    g_auto(Caption) own = story->class->caption(story, step);
    const StepEdit *edit = story_edit(story, step);
    return (Caption){g_strdup(edit->headline ? edit->headline : own.headline),
                     g_strdup(edit->reason ? edit->reason : own.reason)};
}

static double reading_rest(Story *story, int step)
{
    const Pace *pace = &story->direction.theme->pace;
    g_auto(Caption) caption = story_caption(story, step);
    glong characters = g_utf8_strlen(caption.headline, -1) + g_utf8_strlen(caption.reason, -1);
    return pace->rest + (double)MAX(characters - CHARACTERS_AT_A_GLANCE, 0) / pace->reading +
           (step == story_range(story).last ? pace->ending : 0);
}

static StepPace step_pace(Story *story, int step)
{
    g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&story->lock);
    return story->class->pace ? story->class->pace(story, step) : (StepPace){1, false};
}

StepTime story_time(Story *story, int step)
{
    const Direction *direction = &story->direction;
    const Pace *pace = &direction->theme->pace;
    const StepEdit *edit = story_edit(story, step);
    StepPace own = step_pace(story, step);
    bool quick = own.quick && !edit->headline && !edit->reason && step != story_range(story).last;

    StepTime time = {step == 0 ? 0 : pace->motion * own.motion / direction->speed, edit->rest};
    double pause = quick ? time.motion * pace->quick * story->quick_pause : 0;
    if (quick)
        time.motion = time.motion * pace->quick - pause;
    if (time.rest < 0)
        time.rest = direction->hold;
    if (time.rest < 0)
        time.rest =
            pause + (quick ? pace->quick_rest : reading_rest(story, step)) / direction->speed;
    return time;
}

double story_duration(Story *story)
{
    double seconds = 0;
    StepRange range = story_range(story);
    for (int step = range.first; step <= range.last; step++) {
        StepTime time = story_time(story, step);
        seconds += time.motion + time.rest;
    }
    return seconds;
}

Scene *story_scene(Story *story, int step)
{
    g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&story->lock);
    const Theme *theme = story->direction.theme;
    Scene *scene = scene_new(theme->colors.background, theme->easing);
    story->class->draw(story, step, scene);
    return scene;
}

Tween *story_motion(Story *story, int step)
{
    Scene *before = step > 0 ? story_scene(story, step - 1) : NULL;
    return tween_new(before, story_scene(story, step));
}

Tween *story_motion_after(Story *story, int step, Tween *before)
{
    return tween_continue(before, story_scene(story, step));
}

Tween *story_still(Story *story, int step)
{
    return tween_new(NULL, story_scene(story, step));
}
