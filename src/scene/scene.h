/* A scene is one step's resting picture: shapes whose ids last through the story, each with the
 * way in which it arrives. */
#pragma once

#include "scene/easing.h"
#include "scene/mark.h"

/* The low bits tell apart the parts of one thing, such as a node's box and label. */
typedef uint64_t ShapeId;
enum { NO_SHAPE = 0, SHAPE_PARTS = 16 };

/* A thing's id, from a name for its kind and two numbers. Add a part's number to it. */
ShapeId shape_id(const char *kind, int64_t first, int64_t second);

/* What a shape stands for, such as a token or a rule; only its story can tell. See guide.h. */
typedef uint64_t Topic;
enum { NO_TOPIC = 0, TOPIC_OWNER_SHIFT = 58, TOPIC_OWNERS = 64 };

/* A story that is made of others keeps their topics apart by an owner, which is 0 to begin with. */
static inline Topic topic_owned(Topic topic, int owner)
{
    Topic plain = topic & (((Topic)1 << TOPIC_OWNER_SHIFT) - 1);
    return plain == NO_TOPIC ? NO_TOPIC : plain | (Topic)owner << TOPIC_OWNER_SHIFT;
}

static inline int topic_owner(Topic topic)
{
    return (int)(topic >> TOPIC_OWNER_SHIFT);
}

/* A part of a step's motion, within 0…1. */
typedef struct {
    double start, end;
} Phase;

typedef struct {
    Phase enter; /* a new shape fades in or is drawn */
    Phase move;  /* geometry changes */
    Phase tint;  /* colours and line widths change */
    Phase leave; /* in the next step, it fades out if it is gone or its text is another */
    int sinks;   /* by so many layers as it does, to stay behind what lay on it */

    /* For a new shape. */
    Transform from; /* where it is when `move` starts, relative to its place */
    Rect within;    /* if not empty, it is clipped to this on its way from there */
    ShapeId origin; /* if given, it sets out instead from the same part of this thing */
    bool drawn;     /* a path grows along its length and does not fade */
} Motion;

typedef struct {
    ShapeId id;
    int layer; /* higher ones are in front */
    Mark mark;
    Motion motion;
    Topic topic;
} Shape;

/* How a thing of the scene before goes, where fading in place would not do. */
typedef struct {
    ShapeId thing;
    Transform to;
    Phase move;
    Phase fade;
    Rect within; /* if not empty, it is clipped to this on its way */
} Exit;

typedef struct Scene {
    Color background;
    Easing easing;
    GArray *shapes; /* of Shape */
    GArray *exits;  /* of Exit */
} Scene;

Scene *scene_new(Color background, Easing easing);
void scene_free(Scene *scene);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Scene, scene_free)

/* Takes a reference to the shape's text. */
void scene_add(Scene *scene, const Shape *shape);
void scene_add_exit(Scene *scene, Exit exit);

/* Gives ids and topics that are the owner's alone to the shapes and exits from these indices on, so
 * that what draws one picture can draw several in a scene. */
void scene_rename(Scene *scene, guint first_shape, guint first_exit, int64_t owner);

/* Old shapes leave before new ones come, so two texts never cross-fade. */
Motion motion_default(void);

/* Everything but leaving happens in `phase`. */
Motion motion_in(Phase phase);
