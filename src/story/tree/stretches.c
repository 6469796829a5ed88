#include "story/tree/stretches.h"

#include "base/gallop.h"
#include "story/values/commentary.h"

enum {
    MOST_AHEAD = 7,
    MOST_CHILDREN = 100, /* more than the widest frame holds, so a longer rule is never laid out */
};

/* What is given up, step by step, until a stretch's first beat fits. */
static const Framing SQUEEZES[] = {
    {.context = 2, .ahead = 1, .most_children = MOST_CHILDREN, .label_ems = LONGEST_NODE_LABEL},
    {.context = 1, .ahead = 1, .most_children = MOST_CHILDREN, .label_ems = LONGEST_NODE_LABEL},
    {.context = 0, .most_children = MOST_CHILDREN, .label_ems = LONGEST_NODE_LABEL},
    {.context = 0, .most_children = MOST_CHILDREN, .label_ems = 9},
    {.context = 0, .most_children = MOST_CHILDREN, .label_ems = 6.5},
    {.context = 0, .most_children = 7, .label_ems = 6.5},
    {.context = 0, .most_children = 5, .label_ems = 6.5},
    {.context = 0, .most_children = 5, .label_ems = 4.5},
    {.context = 0, .most_children = 3, .label_ems = 6.5},
    {.context = 0, .most_children = 3, .label_ems = 4.5},
    {.context = 0, .most_children = 2, .label_ems = 4.5},
    {.context = 0, .most_children = 2, .label_ems = 2.5},
};

StepId end_of_attempt(const Narration *narration, StepId first)
{
    const Trace *trace = narration->trace;
    if (!narration->descends)
        return trace->step_count - 1;
    StepId last = first;
    while (last < trace->step_count - 1 && trace->steps[last].action != ACTION_BACKTRACK &&
           trace->steps[last + 1].action != ACTION_GIVE_UP)
        last++;
    return last;
}

double camera_fitting_size(const Camera *camera, const Shot *shot)
{
    return shot_fitting_size(shot, (Size){camera->area.width, camera->area.height});
}

static bool fits(const Camera *camera, Framing framing)
{
    g_autoptr(Shot) shot = shot_new(camera->forest, framing, PLACER_CONTOUR, true);
    return !shot->misses_steps && camera_fitting_size(camera, shot) >= camera->size;
}

/* A framing that is tried out, with one of its numbers changed. */
typedef struct {
    const Camera *camera;
    Framing *framing;
    int *number;
} Trial;

static bool fits_with_number(int number, void *data)
{
    const Trial *trial = data;
    *trial->number = number;
    return fits(trial->camera, *trial->framing);
}

void camera_widen(const Camera *camera, Framing *framing, int *number, int most)
{
    *number =
        gallop(MIN(*number, most), most, 1, fits_with_number, &(Trial){camera, framing, number});
}

/* Top-down, an action that runs between two steps may be far from both. */
static const Evaluation *lone_evaluation(const Narration *narration, int beat)
{
    bool is_lone =
        narration->top_down && narration->beats[beat].first > narration->beats[beat].last;
    return is_lone ? commentary_evaluation(narration->commentary, beat) : NULL;
}

static Framing ending_at(const Camera *camera, Framing framing, int beat)
{
    framing.last = camera->forest->narration->beats[beat].last;
    framing.ends_with = lone_evaluation(camera->forest->narration, beat);
    return framing;
}

static bool fits_up_to(int beat, void *data)
{
    const Trial *trial = data;
    return fits(trial->camera, ending_at(trial->camera, *trial->framing, beat));
}

/* Returns the beat after the longest stretch from `start` up to `limit` that fits. */
static int extend(const Camera *camera, Framing *framing, int start, int limit)
{
    int last = gallop(start, MAX(limit, start), 1, fits_up_to, &(Trial){camera, framing, NULL});
    *framing = ending_at(camera, *framing, last);
    return last + 1;
}

/* Spare room keeps open what was open, then shows more on either side. */
static void use_spare_room(const Camera *camera, Framing *framing, StepId earlier_horizon)
{
    for (int back = 32; back > 0; back /= 2) {
        Framing opened = *framing;
        opened.horizon = MAX(framing->horizon - back, earlier_horizon);
        if (opened.horizon < framing->horizon && fits(camera, opened))
            *framing = opened;
    }
    camera_widen(camera, framing, &framing->ahead, 3);
    camera_widen(camera, framing, &framing->context, MOST_CONTEXT);
    camera_widen(camera, framing, &framing->ahead, MOST_AHEAD);
}

void camera_add_stretch(Camera *camera, int first_beat, Framing framing)
{
    first_beat = first_beat == 1 ? 0 : first_beat;
    g_array_append_val(camera->starts, first_beat);
    g_array_append_val(camera->framings, framing);
}

void camera_plan_stretches(Camera *camera)
{
    const Narration *narration = camera->forest->narration;
    StepId horizon = 0;
    int end = narration->beat_count - looks_back(narration);
    for (int start = 1, limit = 0; start < end;) {
        Framing framing = {0};
        for (size_t i = 0; i < G_N_ELEMENTS(SQUEEZES) && (i == 0 || !fits(camera, framing)); i++) {
            framing = SQUEEZES[i];
            framing.is_told = true;
            Beat beat = narration->beats[start];
            framing.opens_with = framing.ends_with = lone_evaluation(narration, start);
            framing.first = framing.horizon =
                framing.opens_with ? beat.first : MIN(beat.first, beat.last);
            framing.last = beat.last;
        }
        /* Each step of recursive descent is a beat. */
        if (start >= limit)
            limit =
                narration->descends ? end_of_attempt(narration, MIN(start, end - 2)) + 1 : end - 1;
        int first_beat = start;
        start = extend(camera, &framing, start, limit);
        use_spare_room(camera, &framing, horizon);
        horizon = framing.horizon;
        camera_add_stretch(camera, first_beat, framing);
    }
}
