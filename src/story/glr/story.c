#include "story/glr/story.h"

#include "story/glr/floor_plan.h"
#include "story/glr/forest_panel.h"
#include "story/glr/gallery.h"
#include "story/glr/glosses.h"
#include "story/glr/wording.h"
#include "story/narrated.h"
#include "story/parse/group_trail.h"
#include "story/parse/wording.h"
#include "story/tree/camera.h"
#include "story/tree/overview.h"
#include "story/values/commentary.h"

static const double CLOSING_MOTION = 2;

typedef struct {
    Narrated base;
    Lives *lives;
    Header header;
    Rect trail;
    FloorPlan plan;
    void *plans[MOST_PANELS]; /* of the slots */
    ForestPanel *forest;      /* either may be NULL */
    StackPanel *stack;
    Gallery *gallery;

    /* For the closing overview of a single tree that has values or was never seen whole; else NULL.
     */
    Narration tree_narration;
    Forest *tree;

    TraceGuide *tree_guide; /* NULL until needed */
} GlrStory;

/* Negative for a step of the parse. */
static int closing_step(const GlrStory *self, int step)
{
    return step - self->base.narration.beat_count;
}

static Wording wording_at(Story *story, int step)
{
    const GlrStory *self = (GlrStory *)story;
    if (closing_step(self, step) >= 0)
        return self->tree ? overview_wording(&self->tree_narration)
                          : gallery_wording(self->gallery, closing_step(self, step));
    Moment moment = narration_moment(&self->base.narration, step);
    return glr_wording(&self->base.narration, self->lives, &moment);
}

static bool view_moves_at(const GlrStory *self, int step)
{
    return self->forest && forest_panel_moves_at(self->forest, step);
}

static void draw_overview(const GlrStory *self, const Canvas *canvas)
{
    guint first = canvas->scene->shapes->len;
    overview_draw(self->tree, canvas, self->header.body);
    scene_rename(canvas->scene, first, canvas->scene->exits->len, 1);
}

static void draw(Story *story, int step, Scene *scene)
{
    GlrStory *self = (GlrStory *)story;
    Canvas canvas = canvas_for(story, scene);
    header_draw(&self->header, story, step, scene);
    if (closing_step(self, step) >= 0) {
        if (self->tree)
            draw_overview(self, &canvas);
        else
            gallery_draw(self->gallery, &canvas, closing_step(self, step));
        return;
    }
    Moment moment = narration_moment(&self->base.narration, step);
    moment.prelude = view_moves_at(self, step) ? CAMERA_SHARE : 0;
    group_trail_draw(&canvas, self->base.narration.trace, moment.last, self->trail);
    if (self->forest)
        forest_panel_draw(self->forest, &canvas, &moment);
    if (self->stack)
        stack_panel_draw(self->stack, &canvas, &moment, self->forest != NULL);
    for (int i = 0; i < self->plan.slot_count; i++) {
        const Slot *slot = &self->plan.slots[i];
        slot->class->draw(self->plans[i], &canvas, &self->base.narration, &moment, slot->area);
    }
}

static Caption caption(Story *story, int step)
{
    return wording_to_caption(wording_at(story, step));
}

/* A step of the trace that a parser with one stack could have taken. */
static bool is_ordinary(const GlrStory *self, StepId step)
{
    const Trace *trace = self->base.narration.trace;
    Events events = lives_events(self->lives, trace, step);
    return trace->steps[step].action != ACTION_PREFER && trace->steps[step].action != ACTION_DIE &&
           events.split == NO_STEP && !events.merges && !events.packs;
}

static StepPace pace(Story *story, int step)
{
    const GlrStory *self = (GlrStory *)story;
    if (closing_step(self, step) >= 0)
        return (StepPace){CLOSING_MOTION, false};
    if (view_moves_at(self, step))
        return (StepPace){1 / (1 - CAMERA_SHARE), false};
    return (StepPace){1, self->base.narration.beats[step].quick && is_ordinary(self, step - 1)};
}

static void finish(Story *story)
{
    GlrStory *self = (GlrStory *)story;
    for (int i = 0; i < self->plan.slot_count; i++) {
        if (self->plans[i])
            self->plan.slots[i].class->free_plan(self->plans[i]);
    }
    trace_guide_free(self->tree_guide);
    forest_free(self->tree);
    narration_finish(&self->tree_narration);
    gallery_free(self->gallery);
    stack_panel_free(self->stack);
    forest_panel_free(self->forest);
    lives_free(self->lives);
    narrated_finish(&self->base);
}

static const StoryClass GLR_STORY = {draw, caption, pace, finish};

/* With several stacks in play, no one move comes next. */
static Question *question(Story *story, int step)
{
    const GlrStory *self = (GlrStory *)story;
    const Trace *trace = self->base.narration.trace;
    if (step == 0 || closing_step(self, step) >= 0 || !is_ordinary(self, step - 1) ||
        trace_acting_top(trace, step - 1) != trace_top_before(trace, step - 1))
        return NULL;
    return trace_question(narrated_guide(story), step - 1);
}

static Gloss *gloss(Story *story, Topic topic)
{
    GlrStory *self = (GlrStory *)story;
    if (topic_owner(topic) == 0)
        return glr_gloss(narrated_guide(story), self->lives, topic);
    if (!self->tree)
        return gallery_gloss(self->gallery, topic);
    if (!self->tree_guide)
        self->tree_guide =
            trace_guide_new(self->tree_narration.trace, NULL, story->direction.theme, NULL);
    return finished_tree_gloss(self->tree_guide, topic);
}

static GPtrArray *appendices(Story *story)
{
    const Narration *narration = &((GlrStory *)story)->base.narration;
    GPtrArray *figures = appendices_new();
    Direction direction = direction_defaults(narration->gauge.theme);
    Story *forest = forest_figure_new(narration->trace, &direction, NULL);
    if (forest)
        appendices_add(figures, g_strdup(story_title(forest)), forest);
    if (narration->analysis)
        appendices_add_analysis(figures, narration->analysis, direction.theme);
    return figures;
}

static const GuideClass GLR_GUIDE = {narrated_outlines, question,   gloss,
                                     narrated_tokens,   appendices, narrated_source};

static bool choose_panels(const GlrStory *self, const char *list, PanelChoice *choice,
                          GError **error)
{
    const char *usual =
        self->base.narration.analysis ? "tree,stack,grammar,table" : "tree,stack,grammar";
    if (!panels_choose(&self->base.narration, list ? list : usual, choice, error))
        return false;
    choice->tree |= choice->input;
    bool serves = choice->tree || choice->stack;
    for (int i = 0; i < choice->side_count; i++) {
        const PanelClass *class = choice->sides[i];
        serves &= class == &GRAMMAR_PANEL || class == &TABLE_PANEL || class == &ITEMS_PANEL ||
                  class == &SOURCE_PANEL;
    }
    return serves || fail(error, "the panels of GLR are the tree, the stack or both, with any of "
                                 "grammar, table, items and source");
}

static bool place_panels(GlrStory *self, const PanelChoice *choice, bool were_chosen,
                         GError **error)
{
    Narration *narration = &self->base.narration;
    narration->largest_type = TYPE_BODY - 2;
    self->stack = choice->stack ? stack_panel_new(narration, self->lives) : NULL;
    self->plan =
        floor_plan(narration, self->lives, self->stack, choice, were_chosen, self->header.body);
    if (were_chosen && self->plan.slot_count < choice->side_count)
        return fail(error, "these panels cannot all be read in a frame of this shape; "
                           "leave some out of --panels");
    if (self->stack)
        stack_panel_place(self->stack, self->plan.stack, self->plan.stack_is_upright);
    if (choice->tree)
        self->forest = forest_panel_new(narration, self->lives, self->plan.forest);
    for (int i = 0; i < self->plan.slot_count; i++) {
        const Slot *slot = &self->plan.slots[i];
        if (slot->class->plan)
            self->plans[i] = slot->class->plan(narration, slot->area);
    }
    return true;
}

/* Returns the number of closing steps. */
static int plan_closing(GlrStory *self, ValueView values)
{
    const Trace *trace = self->base.narration.trace;
    gallery_place(self->gallery, self->header.body);
    if (!g_str_equal(trace->trees, "1") || !self->forest)
        return gallery_step_count(self->gallery);
    narration_init(&self->tree_narration, trace_tree(trace), NULL, self->base.narration.gauge,
                   false);
    narration_add_values(&self->tree_narration, values);
    if (!self->tree_narration.commentary && !forest_panel_hides_some(self->forest))
        return 0;
    self->tree = forest_new(&self->tree_narration, false);
    return 1;
}

Story *glr_story_new(const Trace *trace, const Analysis *analysis, const Direction *direction,
                     ParseView view, GError **error)
{
    if (!story_allows_steps(trace->step_count, error))
        return NULL;
    g_autofree char *title = g_path_get_basename(trace->grammar->source->name);
    GlrStory *self = story_new(&GLR_STORY, sizeof *self, direction, title);
    g_autoptr(Story) story = &self->base.story;
    story->guide = &GLR_GUIDE;
    narration_init(&self->base.narration, trace, analysis, canvas_for(story, NULL), false);
    PanelChoice choice = {0};
    if (!choose_panels(self, view.panels, &choice, error) ||
        !narration_require_glyphs(&self->base.narration, error) ||
        !header_require_glyphs(story, error))
        return NULL;

    self->lives = lives_new(trace);
    self->gallery = gallery_new(trace, self->base.narration.gauge);
    self->header =
        header_plan(story, parser_title(trace, direction->theme), trace->step_count, wording_at);
    for (int i = 1; i <= gallery_step_count(self->gallery); i++)
        header_make_room(&self->header, story, trace->step_count + i);
    self->trail = group_trail_reserve(trace, &self->header.body);
    if (!place_panels(self, &choice, view.panels != NULL, error) ||
        !story_set_length(story, trace->step_count + plan_closing(self, view.values), error))
        return NULL;
    return g_steal_pointer(&story);
}
