#include "story/tree/camera.h"

#include "story/token_boxes.h"
#include "story/tree/pan.h"
#include "story/tree/stretches.h"
#include "story/values/tags.h"
#include "story/window.h"

enum { LARGEST_TYPE = 48, LARGEST_TYPE_ALONE = 60, WIDE_AREA = 1500 };

static int steps_to_frame(const Narration *narration)
{
    return narration->trace->step_count - looks_back(narration);
}

/* A rejected input's unread tail does not count against the tree. */
static Framing framing_of_attempt(const Forest *forest, StepId first)
{
    Framing framing = framing_whole(forest);
    framing.first = first;
    framing.last = end_of_attempt(forest->narration, first);
    framing.ahead = 2;
    framing.is_told = true;
    return framing;
}

/* It stops at an attempt that no frame could hold. */
TreeSurvey camera_survey(const Forest *forest)
{
    const double beyond_any_frame = 400;
    TreeSurvey found = {0};
    for (StepId first = 0; first < steps_to_frame(forest->narration) &&
                           fmax(found.extent.width, found.extent.height) < beyond_any_frame;) {
        g_autoptr(Shot) shot =
            shot_new(forest, framing_of_attempt(forest, first), PLACER_CONTOUR, true);
        Size extent = shot_extent(shot);
        found.extent = (Size){fmax(found.extent.width, extent.width),
                              fmax(found.extent.height, extent.height)};
        for (int i = 0; i < (int)shot->places->len; i++)
            found.widest = fmax(found.widest, shot_place(shot, i)->width);
        first = shot->framing.last + 1;
    }
    return found;
}

double camera_whole_size(Size extent, Size area)
{
    return fmin(area.width / extent.width, (area.height - TOKEN_NOTE_HEIGHT) / extent.height);
}

/* Long names need all the width that the floor allows; short ones can afford larger type. */
static double stretch_type_size(const Camera *camera, double widest)
{
    double size = fmin(camera->area.width / (3 * widest + 14), camera->area.height / 22);
    return CLAMP(floor(size), TYPE_FLOOR, TYPE_BODY);
}

static double largest_type(const Camera *camera)
{
    return camera->area.width < WIDE_AREA ? LARGEST_TYPE : LARGEST_TYPE_ALONE;
}

static void show_whole(Camera *camera, Framing framing, double size)
{
    double full_size = fmin(size, largest_type(camera));
    camera->size = fmin(full_size, TYPE_BODY);
    camera_widen(camera, &framing, &framing.ahead, MOST_CONTEXT);
    camera->whole = shot_new(camera->forest, framing, PLACER_GRAPHVIZ, true);
    /* Dot aims at short edges, not at a narrow picture; it may cost a little size, but no more. */
    if (camera_fitting_size(camera, camera->whole) < fmax(camera->size * 0.94, TYPE_FLOOR)) {
        shot_free(camera->whole);
        camera->whole = shot_new(camera->forest, framing, PLACER_CONTOUR, true);
    }
    camera->size = fmin(full_size, camera_fitting_size(camera, camera->whole));
}

static void show_attempts(Camera *camera, double size)
{
    camera->size = fmin(size, TYPE_BODY);
    for (StepId first = 0; first < steps_to_frame(camera->forest->narration);) {
        Framing framing = framing_of_attempt(camera->forest, first);
        camera_widen(camera, &framing, &framing.ahead, MOST_CONTEXT);
        camera_add_stretch(camera, first + 1, framing);
        first = framing.last + 1;
    }
    for (guint i = 0; i < camera->framings->len; i++) {
        g_autoptr(Shot) shot = shot_new(camera->forest, g_array_index(camera->framings, Framing, i),
                                        PLACER_CONTOUR, true);
        size = fmin(size, camera_fitting_size(camera, shot));
    }
    camera->size = fmin(size, largest_type(camera));
}

static int stretch_at(const Camera *camera, int beat)
{
    return last_at_most((const int *)camera->starts->data, (int)camera->starts->len, beat);
}

static void plan_look_back(Camera *camera)
{
    const Narration *narration = camera->forest->narration;
    int beat = narration->trace->errors[0].step + 1;
    camera_add_stretch(camera, narration->beat_count - 1,
                       g_array_index(camera->framings, Framing, stretch_at(camera, beat)));
}

Camera *camera_new(const Forest *forest, TreeSurvey whole, Rect area)
{
    Camera *camera = g_new0(Camera, 1);
    camera->forest = forest;
    camera->area = area;
    camera->area.height -= TOKEN_NOTE_HEIGHT;
    camera->starts = g_array_new(FALSE, FALSE, sizeof(int));
    camera->framings = g_array_new(FALSE, FALSE, sizeof(Framing));

    double size = camera_whole_size(whole.extent, (Size){area.width, area.height});
    Framing first = framing_of_attempt(forest, 0);
    camera->hides_some = size < TYPE_FLOOR;
    if (camera->hides_some) {
        camera->size = stretch_type_size(camera, whole.widest);
        camera_plan_stretches(camera);
    } else if (first.last == forest->narration->trace->step_count - 1) {
        show_whole(camera, first, size);
    } else {
        show_attempts(camera, size);
    }
    if (looks_back(forest->narration))
        plan_look_back(camera);
    return camera;
}

void camera_free(Camera *camera)
{
    if (!camera)
        return;
    shot_free(camera->whole);
    g_array_unref(camera->starts);
    g_array_unref(camera->framings);
    g_free(camera);
}

double camera_type_size(const Camera *camera)
{
    return camera->size;
}

void cameras_match(Camera *one, Camera *other)
{
    one->size = other->size = fmin(one->size, other->size);
}

bool camera_moves_at(const Camera *camera, int beat)
{
    return !camera->whole && beat > 0 && stretch_at(camera, beat) != stretch_at(camera, beat - 1);
}

bool camera_hides_some(const Camera *camera)
{
    return camera->hides_some;
}

static Shot *shot_at(const Camera *camera, int beat)
{
    Framing framing = g_array_index(camera->framings, Framing, stretch_at(camera, beat));
    return shot_new(camera->forest, framing, PLACER_CONTOUR, true);
}

void camera_draw(const Camera *camera, const Canvas *canvas, const Moment *moment)
{
    g_autoptr(Shot) part = camera->whole ? NULL : shot_at(camera, moment->beat);
    View view = view_of(camera->forest, part ? part : camera->whole, camera->area, camera->size);
    Canvas own = *canvas;
    if (camera_moves_at(camera, moment->beat)) {
        g_autoptr(Shot) earlier = shot_at(camera, moment->beat - 1);
        View before = view_of(camera->forest, earlier, camera->area, camera->size);
        own.motion = pan_views(&before, &view, moment, canvas->scene);
        tags_fly(&before, &view, moment, canvas->scene);
    } else {
        tags_fly(&view, &view, moment, canvas->scene);
    }
    view_draw(&view, &own, moment);
}
