#include "scene/tween.h"

struct Tween {
    Scene *from;
    Scene *to;
    GArray *tracks; /* of Track, back to front */
    Mark *marks;
};

static const Shape *shape_at(const Scene *scene, guint index)
{
    return &g_array_index(scene->shapes, Shape, index);
}

static const Shape *track_shape(const Track *track)
{
    return track->after ? track->after : track->before;
}

static int layer_of(const Track *track)
{
    return track->after ? track->after->layer : track->before->layer - track->before->motion.sinks;
}

static int compare_layers(gconstpointer a, gconstpointer b)
{
    return layer_of(a) - layer_of(b);
}

static bool same_outline(const Mark *a, const Mark *b)
{
    return a->kind == b->kind && (a->kind != MARK_PATH || a->path.count == b->path.count);
}

/* Glyphs never morph, so a shape whose text changes leaves and enters. */
static bool can_become(const Mark *a, const Mark *b)
{
    return same_outline(a, b) && a->dash == b->dash &&
           (a->kind != MARK_TEXT || a->text.shaped->key == b->text.shaped->key);
}

static GHashTable *index_shapes(const Scene *scene)
{
    GHashTable *index = g_hash_table_new(g_int64_hash, g_int64_equal);
    for (guint i = 0; scene && i < scene->shapes->len; i++) {
        Shape *shape = &g_array_index(scene->shapes, Shape, i);
        g_hash_table_insert(index, &shape->id, shape);
    }
    return index;
}

static void add_leaving(Tween *tween, GHashTable *later)
{
    g_autoptr(GHashTable) exits = g_hash_table_new(g_int64_hash, g_int64_equal);
    for (guint i = 0; i < tween->to->exits->len; i++) {
        Exit *exit = &g_array_index(tween->to->exits, Exit, i);
        g_hash_table_insert(exits, &exit->thing, exit);
    }
    for (guint i = 0; i < tween->from->shapes->len; i++) {
        const Shape *before = shape_at(tween->from, i);
        const Shape *after = g_hash_table_lookup(later, &before->id);
        if (after && can_become(&before->mark, &after->mark))
            continue;
        ShapeId thing = before->id - before->id % SHAPE_PARTS;
        Track track = {.before = before, .exit = g_hash_table_lookup(exits, &thing)};
        g_array_append_val(tween->tracks, track);
    }
}

static void add_staying_and_entering(Tween *tween, GHashTable *later)
{
    g_autoptr(GHashTable) earlier = index_shapes(tween->from);
    for (guint i = 0; i < tween->to->shapes->len; i++) {
        const Shape *after = shape_at(tween->to, i);
        const Shape *before = g_hash_table_lookup(earlier, &after->id);
        Track track = {.after = after, .still = !tween->from};
        if (before && can_become(&before->mark, &after->mark)) {
            track.before = before;
            track.still = mark_equal(&before->mark, &after->mark);
        } else if (after->motion.origin != NO_SHAPE) {
            ShapeId part = after->motion.origin + after->id % SHAPE_PARTS;
            const Shape *origin = g_hash_table_lookup(later, &part);
            origin = origin ? origin : g_hash_table_lookup(earlier, &part);
            track.origin = origin && same_outline(&origin->mark, &after->mark) ? origin : NULL;
        }
        g_array_append_val(tween->tracks, track);
    }
}

Tween *tween_new(Scene *from, Scene *to)
{
    Tween *tween = g_new(Tween, 1);
    *tween = (Tween){from, to, g_array_new(FALSE, FALSE, sizeof(Track)), NULL};
    g_autoptr(GHashTable) later = index_shapes(to);
    if (from)
        add_leaving(tween, later);
    add_staying_and_entering(tween, later);
    g_array_sort(tween->tracks, compare_layers); /* stable, as GLib documents */
    tween->marks = g_new(Mark, tween->tracks->len);
    for (guint i = 0; i < tween->tracks->len; i++)
        tween->marks[i] = track_shape(&g_array_index(tween->tracks, Track, i))->mark;
    return tween;
}

void tween_free(Tween *tween)
{
    if (!tween)
        return;
    scene_free(tween->from);
    scene_free(tween->to);
    g_array_unref(tween->tracks);
    g_free(tween->marks);
    g_free(tween);
}

Tween *tween_continue(Tween *tween, Scene *next)
{
    Scene *reached = g_steal_pointer(&tween->to);
    tween_free(tween);
    return tween_new(reached, next);
}

const Track *tween_tracks(const Tween *tween, int *count)
{
    *count = (int)tween->tracks->len;
    return (const void *)tween->tracks->data;
}

static double progress(Easing easing, Phase phase, double time)
{
    if (time <= phase.start)
        return 0;
    return time >= phase.end ? 1 : ease(easing, (time - phase.start) / (phase.end - phase.start));
}

/* A colour that comes from nothing, or goes to it, keeps its hue on the way. */
static Color blend(Color from, Color to, double share)
{
    if (share <= 0 || share >= 1)
        return share <= 0 ? from : to;
    return color_mix(from.alpha > 0 ? from : color_fade(to, 0),
                     to.alpha > 0 ? to : color_fade(from, 0), share);
}

static void tint_from(Mark *mark, const Mark *from, double share)
{
    mark->fill = blend(from->fill, mark->fill, share);
    mark->stroke = blend(from->stroke, mark->stroke, share);
    mark->line_width = lerp(from->line_width, mark->line_width, share);
}

static void fade(Mark *mark, double opacity)
{
    mark->fill = color_fade(mark->fill, opacity);
    mark->stroke = color_fade(mark->stroke, opacity);
}

static void displace(Mark *mark, Transform transform, Rect within, double share)
{
    if (share <= 0)
        return;
    mark_transform(mark, (Transform){lerp(1, transform.scale, share),
                                     point_lerp(IDENTITY.shift, transform.shift, share)});
    mark->clip = within;
}

static Mark leaving_mark(const Track *track, Easing easing, double time)
{
    Mark mark = track->before->mark;
    const Exit *exit = track->exit;
    if (exit)
        displace(&mark, exit->to, exit->within, progress(easing, exit->move, time));
    fade(&mark, 1 - progress(EASING_GENTLE, exit ? exit->fade : track->before->motion.leave, time));
    return mark;
}

static Mark arriving_mark(const Track *track, Easing easing, double time)
{
    Mark mark = track->after->mark;
    const Motion *motion = &track->after->motion;
    const Shape *start = track->before ? track->before : track->origin;
    double moved = progress(easing, motion->move, time);
    if (start) {
        mark_move_from(&mark, &start->mark, moved);
        tint_from(&mark, &start->mark, progress(EASING_GENTLE, motion->tint, time));
    } else {
        displace(&mark, motion->from, motion->within, 1 - moved);
    }
    if (track->before)
        return mark;

    double entered = progress(motion->drawn ? easing : EASING_GENTLE, motion->enter, time);
    if (motion->drawn && mark.kind == MARK_PATH && entered > 0 && entered < 1)
        mark_trim(&mark, entered);
    else
        fade(&mark, entered);
    return mark;
}

Frame tween_frame(Tween *tween, double time)
{
    Easing easing = tween->to->easing;
    for (guint i = 0; i < tween->tracks->len; i++) {
        const Track *track = &g_array_index(tween->tracks, Track, i);
        if (!track->still)
            tween->marks[i] = track->after ? arriving_mark(track, easing, time)
                                           : leaving_mark(track, easing, time);
    }
    return (Frame){tween->to->background, tween->marks, (int)tween->tracks->len};
}
