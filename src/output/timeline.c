#include "output/timeline.h"

#include "base/diagnostic.h"
#include "base/limits.h"

/* H.264 tells two key frames in a row apart by a number that separate encoders cannot agree on, so
 * a motion and a rest, which each start on one, take at least two frames. */
enum { MIN_FRAMES = 2 };

static void add_stretches(Timeline *timeline, const StepFrames *step, int max_motion)
{
    int64_t count = step->motion > 0 ? (step->motion - 1) / max_motion + 1 : 1;
    for (int64_t i = 0; i < count; i++) {
        Stretch stretch = {step, step->start + (int)(step->motion * i / count), step->end};
        if (i + 1 < count)
            stretch.end = step->start + (int)(step->motion * (i + 1) / count);
        g_array_append_val(timeline->stretches, stretch);
    }
}

Timeline *timeline_new(Story *story, int fps, int max_motion, GError **error)
{
    StepRange range = story_range(story);
    g_autoptr(Timeline) timeline = g_new0(Timeline, 1);
    timeline->story = story;
    timeline->fps = fps;
    timeline->step_count = range.last - range.first + 1;
    timeline->steps = g_new(StepFrames, (size_t)timeline->step_count);
    timeline->stretches = g_array_new(FALSE, FALSE, sizeof(Stretch));
    for (int i = 0; i < timeline->step_count; i++) {
        StepTime time = story_time(story, range.first + i);
        double motion = range.first + i > 0 ? fmax(MIN_FRAMES, round(time.motion * fps)) : 0;
        double frames = motion + fmax(MIN_FRAMES, round(time.rest * fps));
        int start = timeline->frame_count;
        if (start + frames > LIMIT_FRAMES) {
            fail(error, "the video would pass the limit of %d frames; shorten it with --steps",
                 LIMIT_FRAMES);
            return NULL;
        }
        timeline->frame_count += (int)frames;
        timeline->steps[i] =
            (StepFrames){range.first + i, start, (int)motion, timeline->frame_count};
        add_stretches(timeline, &timeline->steps[i], max_motion);
    }
    return g_steal_pointer(&timeline);
}

void timeline_free(Timeline *timeline)
{
    if (!timeline)
        return;
    g_array_unref(timeline->stretches);
    g_free(timeline->steps);
    g_free(timeline);
}

bool timeline_play(const Timeline *timeline, int stretch, Raster *raster, const Worker *worker,
                   ShotFunc show, void *data, GError **error)
{
    Stretch played = timeline_stretch(timeline, stretch);
    const StepFrames *step = played.step;
    g_autoptr(Tween) tween = story_motion(timeline->story, step->step);
    for (int frame = played.start; frame < played.end && !*worker->stopped;) {
        Shot shot = {.raster = raster,
                     .first = frame == played.start,
                     .resting = frame >= step->start + step->motion,
                     .opening = frame == step->start};
        Frame picture =
            tween_frame(tween, shot.resting ? 1 : (double)(frame - step->start) / step->motion);
        if (shot.first)
            raster_draw(raster, picture);
        else
            raster_update(raster, picture);
        shot.frames = shot.resting ? played.end - frame : 1;
        frame += shot.frames;
        shot.last = frame == played.end;
        if (!mask_cache_check(raster->masks, error) || !show(shot, data, error))
            return false;
    }
    return true;
}
