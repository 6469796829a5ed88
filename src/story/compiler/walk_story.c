#include "story/compiler/walk_story.h"

#include "story/guide/grammar_guide.h"

/* A badge has further to travel than most things. */
static const double STEP_MOTION = 1.25;

void *walk_story_new(const StoryClass *class, size_t size, const Walker *walker,
                     const Compilation *compilation, const Direction *direction)
{
    g_autofree char *title = g_path_get_basename(compilation->source->name);
    WalkStory *self = story_new(class, size, direction, title);
    self->compilation = compilation;
    self->walker = walker;
    return self;
}

/* For each node, the first step that is about it or something under it, or else about its parent.
 */
static int *find_first_steps(const WalkStory *self)
{
    const AbstractTree *tree = self->compilation->syntax->tree;
    NodeAtFunc node_at = self->walker->node_at;
    int *steps = g_new(int, (gsize)tree->count);
    for (AbstractId id = 0; id < tree->count; id++)
        steps[id] = NEVER;
    for (int step = 0; step <= self->story.last_step; step++) {
        for (AbstractId id = node_at(self, step); id != NO_ABSTRACT && steps[id] == NEVER;
             id = tree->nodes[id].parent)
            steps[id] = step;
    }
    /* A story that ends on a node has stopped at an error, short of the rest. */
    bool is_finished = node_at(self, self->story.last_step) == NO_ABSTRACT;
    for (AbstractId id = 1; id < tree->count && is_finished; id++) {
        if (steps[id] == NEVER)
            steps[id] = steps[tree->nodes[id].parent];
    }
    return steps;
}

bool walk_story_plan(WalkStory *self, int last_step, double side_width, GError **error)
{
    Story *story = &self->story;
    const Walker *walker = self->walker;
    const Compilation *compilation = self->compilation;
    if (!story_set_length(story, last_step, error) || !header_require_glyphs(story, error))
        return false;
    Canvas gauge = canvas_for(story, NULL);
    self->anchors = syntax_anchors(compilation->syntax);
    self->first_steps = find_first_steps(self);
    self->header =
        header_plan(story, theme_word(gauge.theme, walker->subject), last_step, walker->wording);
    self->frame = stage_frame(compilation, &gauge, self->header.body, side_width);
    self->source =
        source_listing_new((SourceListingSpec){compilation_text(compilation), self->frame.source,
                                               TYPE_BODY, last_step + 1, walker->lit, self},
                           &gauge);
    self->tree = tree_panel_new(
        &(GlimpseSubject){compilation->syntax->tree, gauge, walker->badge_width, self},
        under_heading(self->frame.tree), last_step + 1, walker->focus);
    return true;
}

typedef struct {
    const WalkStory *story;
    int step;
} Showing;

static NodeLook look_at(const void *data, AbstractId node)
{
    const WalkStory *self = ((const Showing *)data)->story;
    int step = ((const Showing *)data)->step;
    NodeLook look = syntax_look(self->compilation->syntax, self->story.direction.theme, node);
    if (step > 0 && self->first_steps[node] > step)
        look.standing = STANDING_FAINT;
    self->walker->dress(self, step, node, &look);
    return look;
}

GlimpseView walk_story_draw(WalkStory *self, const Canvas *canvas, int step, Accent accent)
{
    header_draw(&self->header, &self->story, step, canvas->scene);
    source_listing_draw(self->source, canvas, step, accent);
    canvas_heading(canvas, "ast-title", self->frame.tree);
    Showing showing = {self, step};
    GlimpseView view = tree_panel_view(self->tree, step, look_at, &showing);
    Canvas moving = tree_panel_canvas(self->tree, step, canvas);
    glimpse_draw(&view, &moving);
    view.data = NULL;
    return view;
}

Caption walk_story_caption(Story *story, int step)
{
    return wording_to_caption(((WalkStory *)story)->walker->wording(story, step));
}

StepPace walk_story_pace(Story *story, int step)
{
    StepPace usual = tree_panel_pace(((WalkStory *)story)->tree, step);
    return (StepPace){usual.motion * STEP_MOTION, false};
}

void walk_story_finish(Story *story)
{
    WalkStory *self = (WalkStory *)story;
    g_free(self->first_steps);
    g_free(self->anchors);
    tree_panel_free(self->tree);
    source_listing_free(self->source);
}

GPtrArray *walk_story_outlines(Story *story)
{
    const WalkStory *self = (WalkStory *)story;
    const Theme *theme = story->direction.theme;
    GPtrArray *all = outlines_new();
    syntax_outline(outlines_add(all, g_strdup(theme_word(theme, "syntax-outline"))),
                   self->compilation->syntax, theme, story->last_step, self->walker->node_at, self);
    return all;
}

GPtrArray *walk_story_appendices(Story *story)
{
    return syntax_appendices(((WalkStory *)story)->compilation, story->direction.theme);
}

const Source *walk_story_source(Story *story)
{
    return ((WalkStory *)story)->compilation->source;
}
