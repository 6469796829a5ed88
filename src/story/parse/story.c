#include "story/parse/story.h"

#include "story/narrated.h"
#include "story/panel/arrangement.h"
#include "story/parse/group_trail.h"
#include "story/parse/wording.h"
#include "story/tree/camera.h"
#include "story/tree/overview.h"
#include "story/values/commentary.h"

static const double OVERVIEW_MOTION = 2;
static const double VALUE_MOTION = 1.4;

typedef struct {
    Narrated base;
    Header header;
    Rect trail;
    Arrangement arrangement;
    void *plans[MOST_PANELS]; /* of the arrangement's slots */
    Forest *forest;           /* both are NULL without the tree */
    Camera *camera;
} ParseStory;

const char *const *parse_story_panel_names(void)
{
    return PANEL_NAMES;
}

static bool is_overview(const ParseStory *self, int step)
{
    return step >= self->base.narration.beat_count;
}

static Wording wording_at(Story *story, int step)
{
    const ParseStory *self = (ParseStory *)story;
    if (is_overview(self, step))
        return overview_wording(&self->base.narration);
    Moment moment = narration_moment(&self->base.narration, step);
    return parse_wording(&self->base.narration, &moment);
}

static void draw(Story *story, int step, Scene *scene)
{
    const ParseStory *self = (ParseStory *)story;
    Canvas canvas = canvas_for(story, scene);
    header_draw(&self->header, story, step, scene);
    if (is_overview(self, step)) {
        overview_draw(self->forest, &canvas, self->header.body);
        return;
    }
    Moment moment = narration_moment(&self->base.narration, step);
    group_trail_draw(&canvas, self->base.narration.trace, moment.last, self->trail);
    if (self->camera) {
        moment.prelude = camera_moves_at(self->camera, step) ? CAMERA_SHARE : 0;
        camera_draw(self->camera, &canvas, &moment);
    }
    for (int i = 0; i < self->arrangement.slot_count; i++) {
        const Slot *slot = &self->arrangement.slots[i];
        slot->class->draw(self->plans[i], &canvas, &self->base.narration, &moment, slot->area);
    }
}

static Caption caption(Story *story, int step)
{
    return wording_to_caption(wording_at(story, step));
}

static StepPace pace(Story *story, int step)
{
    const ParseStory *self = (ParseStory *)story;
    if (is_overview(self, step))
        return (StepPace){OVERVIEW_MOTION, false};
    if (self->camera && camera_moves_at(self->camera, step))
        return (StepPace){1 / (1 - CAMERA_SHARE), false};
    const Evaluation *evaluation = commentary_evaluation(self->base.narration.commentary, step);
    return (StepPace){evaluation ? VALUE_MOTION : 1, self->base.narration.beats[step].quick};
}

static void finish(Story *story)
{
    ParseStory *self = (ParseStory *)story;
    for (int i = 0; i < self->arrangement.slot_count; i++) {
        if (self->plans[i])
            self->arrangement.slots[i].class->free_plan(self->plans[i]);
    }
    camera_free(self->camera);
    forest_free(self->forest);
    narrated_finish(&self->base);
}

static const StoryClass PARSE_STORY = {draw, caption, pace, finish};

static Question *question(Story *story, int step)
{
    const ParseStory *self = (ParseStory *)story;
    if (is_overview(self, step) ||
        self->base.narration.beats[step].first > self->base.narration.beats[step].last)
        return NULL;
    return trace_question(narrated_guide(story), self->base.narration.beats[step].first);
}

static Gloss *gloss(Story *story, Topic topic)
{
    return trace_gloss(narrated_guide(story), topic);
}

static GPtrArray *appendices(Story *story)
{
    return trace_appendices(narrated_guide(story), narrated_guide(story)->trace);
}

static const GuideClass PARSE_GUIDE = {narrated_outlines, question,   gloss,
                                       narrated_tokens,   appendices, narrated_source};

/* Asking for one of their panels is asking for the values. */
static ValueView value_view(ParseView view)
{
    if (view.panels && view.values.choice == VALUES_AUTO &&
        g_regex_match_simple("evaluation|variables|output", view.panels, G_REGEX_CASELESS, 0))
        view.values.choice = VALUES_ON;
    return view.values;
}

/* Of the usual panels, those that cannot be read are left out: the grammar first, or the table
 * where the grammar has its actions beside it. */
static bool place_panels(ParseStory *self, PanelChoice *choice, bool were_chosen, GError **error)
{
    while (!arrange(&self->base.narration, choice, self->header.body, &self->arrangement)) {
        if (were_chosen || choice->side_count == 0)
            return fail(error, "these panels cannot all be read in a frame of this shape; "
                               "leave some out of --panels");
        choice->side_count--;
        bool drops_last =
            self->base.narration.commentary && choice->sides[choice->side_count] == &TABLE_PANEL;
        for (int i = 0; i < choice->side_count && !drops_last; i++)
            choice->sides[i] = choice->sides[i + 1];
    }
    return true;
}

/* Beside a tree, the panels keep their type below its own. */
static void plan_panels(ParseStory *self)
{
    self->base.narration.largest_type =
        self->camera
            ? CLAMP(floor(camera_type_size(self->camera)) - 4, TYPE_BODY - 2, TYPE_BODY + 4)
            : TYPE_BODY + 12;
    for (int i = 0; i < self->arrangement.slot_count; i++) {
        const Slot *slot = &self->arrangement.slots[i];
        if (slot->class->plan)
            self->plans[i] = slot->class->plan(&self->base.narration, slot->area);
    }
}

static void make_room_for_errors(ParseStory *self)
{
    enum { MOST_MEASURED = 200 };
    for (int beat = 1, measured = 0;
         beat < self->base.narration.beat_count && measured < MOST_MEASURED; beat++) {
        const Step *step =
            &self->base.narration.trace->steps[self->base.narration.beats[beat].first];
        if (step->action == ACTION_ERROR || step->action == ACTION_BACKTRACK) {
            header_make_room(&self->header, &self->base.story, beat);
            measured++;
        }
    }
}

Story *parse_story_new(const Trace *trace, const Analysis *analysis, const Direction *direction,
                       ParseView view, GError **error)
{
    g_autofree char *title = g_path_get_basename(trace->grammar->source->name);
    ParseStory *self = story_new(&PARSE_STORY, sizeof *self, direction, title);
    g_autoptr(Story) story = &self->base.story;
    story->guide = &PARSE_GUIDE;
    Narration *narration = &self->base.narration;
    narration_init(narration, trace, analysis, canvas_for(story, NULL), view.collapse_units);
    narration_add_values(narration, value_view(view));
    int last_beat = narration->beat_count - 1;
    PanelChoice choice = {0};
    if (!story_allows_steps(last_beat, error) ||
        !panels_choose(narration, view.panels, &choice, error) ||
        !narration_require_glyphs(narration, error) || !header_require_glyphs(story, error))
        return NULL;

    self->header = header_plan(story, parser_title(trace, direction->theme), last_beat, wording_at);
    make_room_for_errors(self);
    self->trail = group_trail_reserve(trace, &self->header.body);
    TreeSurvey whole = {0};
    if (choice.tree) {
        self->forest = forest_new(narration, narration->top_down);
        whole = camera_survey(self->forest);
        choice.tree_extent = whole.extent;
    }

    if (!place_panels(self, &choice, view.panels != NULL, error))
        return NULL;
    if (choice.tree)
        self->camera = camera_new(self->forest, whole, self->arrangement.tree);
    plan_panels(self);
    bool has_overview = choice.tree &&
                        trace->steps[narration->beats[last_beat].last].action == ACTION_ACCEPT &&
                        camera_hides_some(self->camera);
    if (!story_set_length(story, last_beat + has_overview, error))
        return NULL;
    return g_steal_pointer(&story);
}
