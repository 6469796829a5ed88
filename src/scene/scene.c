#include "scene/scene.h"

/* The finaliser of SplitMix64. */
static uint64_t scramble(uint64_t bits)
{
    bits = (bits ^ (bits >> 30)) * 0xBF58476D1CE4E5B9U;
    bits = (bits ^ (bits >> 27)) * 0x94D049BB133111EBU;
    return bits ^ (bits >> 31);
}

ShapeId shape_id(const char *kind, int64_t first, int64_t second)
{
    uint64_t hash = scramble(scramble(text_hash(0, kind) + (uint64_t)first) + (uint64_t)second);
    return (hash | 1U) * SHAPE_PARTS;
}

static void shape_clear(gpointer data)
{
    const Shape *shape = data;
    if (shape->mark.kind == MARK_TEXT)
        text_unref(shape->mark.text.shaped);
}

Scene *scene_new(Color background, Easing easing)
{
    Scene *scene = g_new(Scene, 1);
    *scene = (Scene){background, easing, g_array_new(FALSE, FALSE, sizeof(Shape)),
                     g_array_new(FALSE, FALSE, sizeof(Exit))};
    g_array_set_clear_func(scene->shapes, shape_clear);
    return scene;
}

void scene_free(Scene *scene)
{
    if (!scene)
        return;
    g_array_unref(scene->shapes);
    g_array_unref(scene->exits);
    g_free(scene);
}

void scene_add(Scene *scene, const Shape *shape)
{
    if (shape->mark.kind == MARK_TEXT)
        text_ref(shape->mark.text.shaped);
    g_array_append_vals(scene->shapes, shape, 1);
}

void scene_add_exit(Scene *scene, Exit exit)
{
    g_array_append_val(scene->exits, exit);
}

static ShapeId owned_id(ShapeId id, int64_t owner)
{
    if (id == NO_SHAPE)
        return NO_SHAPE;
    return shape_id("owned", (int64_t)(id / SHAPE_PARTS), owner) + id % SHAPE_PARTS;
}

void scene_rename(Scene *scene, guint first_shape, guint first_exit, int64_t owner)
{
    for (guint i = first_shape; i < scene->shapes->len; i++) {
        Shape *shape = &g_array_index(scene->shapes, Shape, i);
        shape->id = owned_id(shape->id, owner);
        shape->topic = topic_owned(shape->topic, (int)(owner % TOPIC_OWNERS));
        shape->motion.origin = owned_id(shape->motion.origin, owner);
    }
    for (guint i = first_exit; i < scene->exits->len; i++) {
        Exit *exit = &g_array_index(scene->exits, Exit, i);
        exit->thing = owned_id(exit->thing, owner);
    }
}

Motion motion_default(void)
{
    return (Motion){
        .enter = {0.18, 0.42},
        .move = {0, 0.42},
        .tint = {0, 0.42},
        .leave = {0, 0.18},
        .from = IDENTITY,
    };
}

Motion motion_in(Phase phase)
{
    Motion motion = motion_default();
    motion.enter = motion.move = motion.tint = phase;
    return motion;
}
