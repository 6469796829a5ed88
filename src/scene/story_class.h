/* What a kind of story provides. Its struct starts with a Story. */
#pragma once

#include "scene/direction.h"
#include "scene/scene.h"

typedef struct {
    double motion; /* relative to the usual length */
    bool quick;    /* one of a run of like steps, with nothing new to read */
} StepPace;

/* They are called one at a time, and depend on nothing but the story and the step. */
typedef struct {
    void (*draw)(Story *story, int step, Scene *scene);
    Caption (*caption)(Story *story, int step);
    StepPace (*pace)(Story *story, int step); /* NULL if every step is usual */
    void (*finish)(Story *story);             /* frees what the kind added; may be NULL */
} StoryClass;

typedef struct GuideClass GuideClass;

/* How a step is shown within a longer story. */
typedef struct {
    int step;
    int last_step;
    StepEdit edit;
} Billing;

struct Story {
    const StoryClass *class;
    const GuideClass *guide; /* NULL unless the kind sets it */
    Direction direction;     /* a figure replaces the size with that of its content */
    Typesetter *typesetter;
    char *title;
    int last_step;
    double quick_pause;     /* the share of a quick step's motion that goes to its rest instead */
    const Billing *billing; /* set by such a story while it has a step drawn; else NULL */
    GMutex lock;
};

/* Allocates `size` zeroed bytes. `title` stands in where the user gave none. */
void *story_new(const StoryClass *class, size_t size, const Direction *direction,
                const char *title);

/* Fails past the limit on steps; for refusing before any planning. */
bool story_allows_steps(int last_step, GError **error);

/* Sets the number of the last step. Fails past the limit, and if the direction names a later one.
 */
bool story_set_length(Story *story, int last_step, GError **error);

/* The user's changes to a step; never NULL. */
const StepEdit *story_edit(const Story *story, int step);

/* The step's resting picture. The caller frees it. */
Scene *story_scene(Story *story, int step);
