/* A story that walks the abstract tree, between the source and a panel of its own. Its struct
 * starts with a WalkStory. */
#pragma once

#include "story/abstract/tree_panel.h"
#include "story/compiler/syntax_stage.h"

typedef struct WalkStory WalkStory;

/* Every `data` is the story. */
typedef struct {
    const char *subject; /* a key of the wording */
    WordingFunc wording;
    NodeAtFunc node_at;
    FocusFunc focus;
    SpanFunc lit;
    double (*badge_width)(const void *data, AbstractId node);

    /* Lights a node and gives it its badge. */
    void (*dress)(const void *data, int step, AbstractId node, NodeLook *look);
} Walker;

struct WalkStory {
    Story story;
    const Compilation *compilation;
    const Walker *walker;
    Header header;
    StageFrame frame;
    SourceListing *source;
    TreePanel *tree;
    AbstractId *anchors; /* by node: the simple statement or condition that holds it, or itself */
    int *first_steps;    /* by node: when the walk comes to it */
};

/* As story_new(). */
void *walk_story_new(const StoryClass *class, size_t size, const Walker *walker,
                     const Compilation *compilation, const Direction *direction);

/* Once the walker can answer. Fails as story_set_length() does, and for want of a font. */
bool walk_story_plan(WalkStory *self, int last_step, double side_width, GError **error);

/* Draws all but the side panel. The view that it returns is only for places and times. */
GlimpseView walk_story_draw(WalkStory *self, const Canvas *canvas, int step, Accent accent);

/* For its classes. */
Caption walk_story_caption(Story *story, int step);
StepPace walk_story_pace(Story *story, int step);
void walk_story_finish(Story *story);
GPtrArray *walk_story_outlines(Story *story);
GPtrArray *walk_story_appendices(Story *story);
const Source *walk_story_source(Story *story);
