#include "story/tree/camera.h"

#include "base/gallop.h"
#include "story/token_boxes.h"
#include "story/values/tags.h"
#include "story/window.h"

#include <limits.h>

enum {
    LARGEST_TYPE = 40,
    LARGEST_TYPE_ALONE = 60,
    WIDE_AREA = 1500,
    MOST_CONTEXT = 64,
    MOST_AHEAD = 7,
    BLEED = 16 /* how far what slides in or out may reach past the area */
};

struct Camera {
    const Forest *forest;
    Rect area; /* without the note under the tokens */
    double size;
    bool hides_some;
    Shot *whole;      /* NULL if there are stretches */
    GArray *starts;   /* of int: the first beat of each stretch */
    GArray *framings; /* of Framing */
};

/* What is given up, step by step, until a stretch's first beat fits. */
static const Framing SQUEEZES[] = {
    {.context = 2, .ahead = 1, .most_children = INT_MAX, .label_ems = LONGEST_NODE_LABEL},
    {.context = 1, .ahead = 1, .most_children = INT_MAX, .label_ems = LONGEST_NODE_LABEL},
    {.context = 0, .most_children = INT_MAX, .label_ems = LONGEST_NODE_LABEL},
    {.context = 0, .most_children = INT_MAX, .label_ems = 9},
    {.context = 0, .most_children = INT_MAX, .label_ems = 6.5},
    {.context = 0, .most_children = 7, .label_ems = 6.5},
    {.context = 0, .most_children = 5, .label_ems = 6.5},
    {.context = 0, .most_children = 5, .label_ems = 4.5},
    {.context = 0, .most_children = 3, .label_ems = 6.5},
    {.context = 0, .most_children = 3, .label_ems = 4.5},
    {.context = 0, .most_children = 2, .label_ems = 4.5},
    {.context = 0, .most_children = 2, .label_ems = 2.5},
};

/* Backtracking ends an attempt, and each attempt has a layout of its own. */
static StepId end_of_attempt(const Narration *narration, StepId first)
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

/* When recursive descent gives up, it looks back at its furthest failure. */
static bool looks_back(const Narration *narration)
{
    return narration->descends &&
           narration->trace->steps[narration->trace->step_count - 1].action == ACTION_GIVE_UP;
}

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

typedef struct {
    Size extent;
    double widest; /* of the pieces */
} Survey;

/* The room that any one attempt takes. It stops at one that no frame could hold. */
static Survey survey(const Forest *forest)
{
    const double beyond_any_frame = 400;
    Survey found = {0};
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

Size camera_whole_extent(const Forest *forest)
{
    return survey(forest).extent;
}

double camera_whole_size(Size extent, Size area)
{
    return fmin(area.width / extent.width, (area.height - TOKEN_NOTE_HEIGHT) / extent.height);
}

static double fitting_size(const Camera *camera, const Shot *shot)
{
    return shot_fitting_size(shot, (Size){camera->area.width, camera->area.height});
}

static bool fits(const Camera *camera, Framing framing)
{
    g_autoptr(Shot) shot = shot_new(camera->forest, framing, PLACER_CONTOUR, true);
    return !shot->misses_steps && fitting_size(camera, shot) >= camera->size;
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

/* Raises one number of a framing that fits as far as it still does. */
static void widen(const Camera *camera, Framing *framing, int *number, int most)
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
    widen(camera, framing, &framing->ahead, 3);
    widen(camera, framing, &framing->context, MOST_CONTEXT);
    widen(camera, framing, &framing->ahead, MOST_AHEAD);
}

/* The first stretch has the opening too. */
static void add_stretch(Camera *camera, int first_beat, Framing framing)
{
    first_beat = first_beat == 1 ? 0 : first_beat;
    g_array_append_val(camera->starts, first_beat);
    g_array_append_val(camera->framings, framing);
}

static void plan_stretches(Camera *camera)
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
        add_stretch(camera, first_beat, framing);
    }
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
    widen(camera, &framing, &framing.ahead, MOST_CONTEXT);
    camera->whole = shot_new(camera->forest, framing, PLACER_GRAPHVIZ, true);
    /* Dot aims at short edges, not at a narrow picture; it may cost a little size, but no more. */
    if (fitting_size(camera, camera->whole) < fmax(camera->size * 0.94, TYPE_FLOOR)) {
        shot_free(camera->whole);
        camera->whole = shot_new(camera->forest, framing, PLACER_CONTOUR, true);
    }
    camera->size = fmin(full_size, fitting_size(camera, camera->whole));
}

static void show_attempts(Camera *camera, double size)
{
    camera->size = fmin(size, TYPE_BODY);
    for (StepId first = 0; first < steps_to_frame(camera->forest->narration);) {
        Framing framing = framing_of_attempt(camera->forest, first);
        widen(camera, &framing, &framing.ahead, MOST_CONTEXT);
        add_stretch(camera, first + 1, framing);
        first = framing.last + 1;
    }
    for (guint i = 0; i < camera->framings->len; i++) {
        g_autoptr(Shot) shot = shot_new(camera->forest, g_array_index(camera->framings, Framing, i),
                                        PLACER_CONTOUR, true);
        size = fmin(size, fitting_size(camera, shot));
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
    add_stretch(camera, narration->beat_count - 1,
                g_array_index(camera->framings, Framing, stretch_at(camera, beat)));
}

Camera *camera_new(const Forest *forest, Rect area)
{
    Camera *camera = g_new0(Camera, 1);
    camera->forest = forest;
    camera->area = area;
    camera->area.height -= TOKEN_NOTE_HEIGHT;
    camera->starts = g_array_new(FALSE, FALSE, sizeof(int));
    camera->framings = g_array_new(FALSE, FALSE, sizeof(Framing));
    Survey whole = survey(forest);
    double size = camera_whole_size(whole.extent, (Size){area.width, area.height});
    Framing first = framing_of_attempt(forest, 0);
    camera->hides_some = size < TYPE_FLOOR;
    if (camera->hides_some) {
        camera->size = stretch_type_size(camera, whole.widest);
        plan_stretches(camera);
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

static int find_token(const View *view, TokenId token)
{
    for (int i = 0; i < (int)view->shot->pieces->len; i++) {
        const Piece *piece = shot_piece(view->shot, i);
        if (piece->token == token)
            return i;
    }
    return -1;
}

/* How far the picture moves, going by the token that was last looked at. */
static Point pan_between(const View *before, const View *after, TokenId token)
{
    for (TokenId near = token; near >= MAX(token - 1, 0); near--) {
        int from = find_token(before, near);
        int to = find_token(after, near);
        if (from >= 0 && to >= 0)
            return (Point){view_center(after, to).x - view_center(before, from).x, 0};
    }
    return (Point){0, 0};
}

/* The fold of `view` that has swallowed a piece of an earlier shot, or -1. */
static int find_fold(const View *view, const Shot *earlier, int index)
{
    for (int i = 0; i < (int)view->shot->pieces->len; i++) {
        const Piece *fold = shot_piece(view->shot, i);
        for (int above = index; fold->kind == PIECE_FOLD && above >= 0;
             above = shot_place(earlier, above)->parent) {
            if (shot_piece(earlier, above)->node == fold->node)
                return i;
        }
    }
    return -1;
}

/* What is folded shrinks into its triangle; the rest slides off with the camera as it fades. */
static void send_off(const View *before, const View *after, int beat, Scene *scene,
                     const Motion *motion)
{
    Phase move = motion->move;
    Point pan = {-motion->from.shift.x, -motion->from.shift.y};
    for (int i = 0; i < (int)before->shot->pieces->len; i++) {
        const Piece *piece = shot_piece(before->shot, i);
        Exit exit = {
            piece_shape(piece), {1, pan}, move, {move.end * 0.15, move.end * 0.52}, motion->within};
        int fold = find_fold(after, before->shot, i);
        if (fold >= 0) {
            Point target = view_center(after, fold);
            target.y -= shot_place(before->shot, i)->rank > 0 ? after->node_height * 0.6 : 0;
            exit.to = transform_between(view_center(before, i), target, 0.2);
            exit.fade = (Phase){move.end * 0.35, move.end * 0.7};
        }
        scene_add_exit(scene, exit);
        tags_send_off(before, i, beat, exit, scene);
        if (piece->token != NO_TOKEN) {
            exit.thing = token_shape(piece->token);
            scene_add_exit(scene, exit);
        }
    }
}

void camera_draw(const Camera *camera, const Canvas *canvas, const Moment *moment)
{
    g_autoptr(Shot) part = camera->whole ? NULL : shot_at(camera, moment->beat);
    View view = view_of(camera->forest, part ? part : camera->whole, camera->area, camera->size);
    Canvas own = *canvas;
    if (camera_moves_at(camera, moment->beat)) {
        g_autoptr(Shot) earlier = shot_at(camera, moment->beat - 1);
        View before = view_of(camera->forest, earlier, camera->area, camera->size);
        Point pan = pan_between(&before, &view, moment->token);
        own.motion = motion_in((Phase){0, moment->prelude});
        own.motion.enter.start = moment->prelude * 0.55;
        own.motion.from.shift = (Point){-pan.x, -pan.y};
        own.motion.within = rect_grow(camera->area, BLEED, TOKEN_NOTE_HEIGHT);
        send_off(&before, &view, moment->beat, canvas->scene, &own.motion);
        tags_fly(&before, &view, moment, canvas->scene);
    } else {
        tags_fly(&view, &view, moment, canvas->scene);
    }
    view_draw(&view, &own, moment);
}
