#include "story/check/story.h"

#include "story/check/parts.h"

typedef struct {
    Story story;
    Showing showing;
    GArray *slides;   /* of Slide, one for each step */
    GPtrArray *trees; /* of TreePair; those of the slides */
    Header header;
} CheckStory;

static Slide *slide_at(const Story *story, int step)
{
    return &g_array_index(((const CheckStory *)story)->slides, Slide, step);
}

static Wording wording(Story *story, int step)
{
    return slide_wording(&((CheckStory *)story)->showing, *slide_at(story, step));
}

static Caption caption(Story *story, int step)
{
    return wording_to_caption(wording(story, step));
}

static void draw(Story *story, int step, Scene *scene)
{
    const CheckStory *self = (CheckStory *)story;
    Slide slide = *slide_at(story, step);
    Canvas canvas = canvas_for(story, scene);
    Rect area = self->header.body;
    header_draw(&self->header, story, step, scene);
    if (slide.trees) {
        trees_draw(&self->showing, &canvas, slide, area);
        return;
    }
    verdicts_draw(&self->showing, &canvas, slide, area);
    area.y += VERDICTS_HEIGHT + PANEL_GAP;
    area.height -= VERDICTS_HEIGHT + PANEL_GAP;
    if (slide.cause)
        conflict_draw(&self->showing, &canvas, slide, area);
    else
        rules_draw(&self->showing, &canvas, slide, area);
}

static StepPace pace(Story *story, int step)
{
    const double growing = 1.8;
    return (StepPace){slide_at(story, step)->trees ? growing : 1, false};
}

static void finish(Story *story)
{
    CheckStory *self = (CheckStory *)story;
    g_array_unref(self->slides);
    g_ptr_array_unref(self->trees);
    showing_finish(&self->showing);
}

static const StoryClass CHECK_STORY = {draw, caption, pace, finish};

static void add_slide(CheckStory *self, SlideKind kind, const Cause *cause)
{
    Slide slide = {kind, .cause = cause};
    g_array_append_val(self->slides, slide);
}

static void plan_slides(CheckStory *self, const Check *check)
{
    add_slide(self, SLIDE_OPENING, NULL);
    add_slide(self, SLIDE_VERDICTS, NULL);
    if (check->structure->useless_rules->len + check->structure->unused->len > 0)
        add_slide(self, SLIDE_USELESS, NULL);
    if (check->structure->cycles->len > 0)
        add_slide(self, SLIDE_CYCLES, NULL);
    if (check_covers(check, METHOD_LL1) && check->top_down_structure->left_recursions->len > 0)
        add_slide(self, SLIDE_LEFT_RECURSION, NULL);
    for (int i = 0; i < check->explained; i++) {
        const Cause *cause = check_cause(check, i);
        add_slide(self, SLIDE_CONFLICT, cause);
        if (cause_shows_trees(cause))
            add_slide(self, SLIDE_FIRST_TREE, cause);
        add_slide(self, cause_shows_trees(cause) ? SLIDE_BOTH_TREES : SLIDE_FINDING, cause);
    }
    add_slide(self, SLIDE_CONCLUSION, NULL);
}

static Slide fit_trees(CheckStory *self, const Cause *cause, Size room, bool is_alone)
{
    TreePair *trees = NULL;
    Slide slide = trees_slide_new(cause, canvas_for(&self->story, NULL), room, is_alone, &trees);
    g_ptr_array_add(self->trees, trees);
    return slide;
}

/* They are fitted to the room that the header leaves. Two that cannot be read side by side are
 * first shown one at a time. */
static void plan_trees(CheckStory *self)
{
    Size room = {self->header.body.width, self->header.body.height};
    for (guint step = 0; step < self->slides->len; step++) {
        Slide *slide = slide_at(&self->story, (int)step);
        if (slide->kind != SLIDE_FIRST_TREE)
            continue;
        Slide single = slide[1] = fit_trees(self, slide->cause, room, false);
        if (!tree_pair_is_legible(single.trees)) {
            /* In the overview, small type is better than names cut short. */
            slide[1] =
                fit_trees(self, slide->cause, (Size){room.width * 1.8, room.height * 1.5}, false);
            single = fit_trees(self, slide->cause, room, true);
            single.kind = SLIDE_SECOND_TREE;
            g_array_insert_val(self->slides, step + 1, single);
        }
        single.kind = SLIDE_FIRST_TREE;
        *slide_at(&self->story, (int)step) = single;
    }
}

Story *check_story_new(const Check *check, const Direction *direction, GError **error)
{
    const char *subject = theme_word(direction->theme, "check-subject");
    CheckStory *self = story_new(&CHECK_STORY, sizeof *self, direction, subject);
    g_autoptr(Story) story = &self->story;
    self->slides = g_array_new(FALSE, FALSE, sizeof(Slide));
    self->trees = g_ptr_array_new_with_free_func((GDestroyNotify)tree_pair_free);
    plan_slides(self, check);
    Canvas gauge = canvas_for(story, NULL);
    if (!showing_init(&self->showing, check, &gauge, error) || !header_require_glyphs(story, error))
        return NULL;
    self->header = header_plan(story, subject, (int)self->slides->len - 1, wording);
    plan_trees(self);
    self->header.counted_steps = (int)self->slides->len - 1;
    return story_set_length(story, self->header.counted_steps, error) ? g_steal_pointer(&story)
                                                                      : NULL;
}
