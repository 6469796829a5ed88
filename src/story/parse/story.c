#include "story/parse/story.h"

#include "base/suggest.h"
#include "story/arrangement.h"
#include "story/guide/trace_guide.h"
#include "story/parse/group_trail.h"
#include "story/parse/wording.h"
#include "story/tree/camera.h"
#include "story/tree/overview.h"
#include "story/values/commentary.h"

static const double OVERVIEW_MOTION = 2;
static const double VALUE_MOTION = 1.4;

static const char *const PANEL_NAMES[] = {"tree",       "stack",     "input",     "grammar",
                                          "table",      "items",     "automaton", "derivation",
                                          "source",     "history",   "errors",    "procedures",
                                          "evaluation", "variables", "output",    NULL};

/* In the order of the names. The first three have places of their own. */
static const PanelClass *const SIDE_PANELS[] = {NULL,
                                                NULL,
                                                NULL,
                                                &GRAMMAR_PANEL,
                                                &TABLE_PANEL,
                                                &ITEMS_PANEL,
                                                &AUTOMATON_PANEL,
                                                &DERIVATION_PANEL,
                                                &SOURCE_PANEL,
                                                &HISTORY_PANEL,
                                                &ERRORS_PANEL,
                                                &PROCEDURES_PANEL,
                                                &EVALUATION_PANEL,
                                                &VARIABLES_PANEL,
                                                &OUTPUT_PANEL};

typedef struct {
    Story story;
    Narration narration;
    Header header;
    Rect trail;
    Arrangement arrangement;
    void *plans[MOST_PANELS]; /* of the arrangement's slots */
    Forest *forest;           /* both are NULL without the tree */
    Camera *camera;
    TraceGuide *guide; /* NULL until it is needed */
} ParseStory;

const char *const *parse_story_panel_names(void)
{
    return PANEL_NAMES;
}

static bool is_overview(const ParseStory *self, int step)
{
    return step >= self->narration.beat_count;
}

static Wording wording_at(Story *story, int step)
{
    const ParseStory *self = (ParseStory *)story;
    if (is_overview(self, step))
        return overview_wording(&self->narration);
    Moment moment = narration_moment(&self->narration, step);
    return parse_wording(&self->narration, &moment);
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
    Moment moment = narration_moment(&self->narration, step);
    group_trail_draw(&canvas, self->narration.trace, moment.last, self->trail);
    if (self->camera) {
        moment.prelude = camera_moves_at(self->camera, step) ? CAMERA_SHARE : 0;
        camera_draw(self->camera, &canvas, &moment);
    }
    for (int i = 0; i < self->arrangement.slot_count; i++) {
        const Slot *slot = &self->arrangement.slots[i];
        slot->class->draw(self->plans[i], &canvas, &self->narration, &moment, slot->area);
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
    const Evaluation *evaluation = commentary_evaluation(self->narration.commentary, step);
    return (StepPace){evaluation ? VALUE_MOTION : 1, self->narration.beats[step].quick};
}

static void finish(Story *story)
{
    ParseStory *self = (ParseStory *)story;
    for (int i = 0; i < self->arrangement.slot_count; i++) {
        if (self->plans[i])
            self->arrangement.slots[i].class->free_plan(self->plans[i]);
    }
    trace_guide_free(self->guide);
    camera_free(self->camera);
    forest_free(self->forest);
    narration_finish(&self->narration);
}

static const StoryClass PARSE_STORY = {draw, caption, pace, finish};

static const TraceGuide *guide_of(Story *story)
{
    ParseStory *self = (ParseStory *)story;
    if (!self->guide)
        self->guide = narration_guide(&self->narration);
    return self->guide;
}

static GPtrArray *outlines(Story *story)
{
    return trace_outlines(guide_of(story));
}

static Question *question(Story *story, int step)
{
    const ParseStory *self = (ParseStory *)story;
    if (is_overview(self, step) ||
        self->narration.beats[step].first > self->narration.beats[step].last)
        return NULL;
    return trace_question(guide_of(story), self->narration.beats[step].first);
}

static Gloss *gloss(Story *story, Topic topic)
{
    return trace_gloss(guide_of(story), topic);
}

static GArray *tokens(Story *story)
{
    const Trace *trace = ((ParseStory *)story)->narration.trace;
    return token_list(trace->grammar, trace->tokens);
}

static GPtrArray *appendices(Story *story)
{
    return trace_appendices(guide_of(story), guide_of(story)->trace);
}

static const Source *source(Story *story)
{
    return ((ParseStory *)story)->narration.trace->tokens->source;
}

static const GuideClass PARSE_GUIDE = {outlines, question, gloss, tokens, appendices, source};

static const Translation *shown_translation(const Narration *narration)
{
    return narration->commentary ? narration->commentary->translation : NULL;
}

/* Asking for one of their panels is asking for the values. */
static ValueView value_view(ParseView view)
{
    if (view.panels && view.values.choice == VALUES_AUTO &&
        g_regex_match_simple("evaluation|variables|output", view.panels, G_REGEX_CASELESS, 0))
        view.values.choice = VALUES_ON;
    return view.values;
}

static bool choose_panel(const Narration *narration, const char *name, PanelChoice *choice,
                         GError **error)
{
    int index = 0;
    while (PANEL_NAMES[index] && g_ascii_strcasecmp(PANEL_NAMES[index], name) != 0)
        index++;
    if (!PANEL_NAMES[index]) {
        g_autofree char *hint = suggestion_text(name, PANEL_NAMES);
        return fail(error, "there is no panel '%s'%s", name, hint);
    }
    const PanelClass *class = SIDE_PANELS[index];
    if (narration->top_down && (class == &ITEMS_PANEL || class == &AUTOMATON_PANEL))
        return fail(error, "the panel '%s' shows LR states, and %s has none", name,
                    narration->descends ? "recursive descent" : "LL(1)");
    if (narration->descends && class == &DERIVATION_PANEL)
        return fail(error,
                    "the panel '%s' follows one derivation, and recursive descent may try many",
                    name);
    if (!narration->descends && class == &PROCEDURES_PANEL)
        return fail(error, "the panel '%s' needs -a rd", name);
    if (class == &ITEMS_PANEL
            ? !narration_automaton(narration)
            : !narration->analysis && (class == &TABLE_PANEL || class == &AUTOMATON_PANEL))
        return fail(error,
                    "the panel '%s' shows yacv's own analysis, which this log does not follow",
                    name);
    bool needs_actions =
        class == &EVALUATION_PANEL || class == &VARIABLES_PANEL || class == &OUTPUT_PANEL;
    if (needs_actions && !shown_translation(narration))
        return fail(error, "the panel '%s' shows what actions compute, and none run here", name);
    bool *const own_places[] = {&choice->tree, &choice->stack, &choice->input};
    if (narration->plates && g_str_equal(PANEL_NAMES[index], "input")) {
        class = &HYPERGRAPH_PANEL;
    } else if (index < (int)G_N_ELEMENTS(own_places)) {
        *own_places[index] = true;
        return true;
    }
    for (int i = 0; i < choice->side_count; i++) {
        if (choice->sides[i] == class)
            return true;
    }
    choice->sides[choice->side_count++] = class;
    return true;
}

static char *usual_panels(const Narration *narration)
{
    bool lists_errors = narration->recovers && narration->trace->error_count > 0;
    if (narration->plates)
        return g_strdup("tree,stack,grammar,input");
    const Translation *translation = shown_translation(narration);
    bool has_variables = translation && translation->changes->len > 0;
    bool prints = translation && translation->output->len > 0;
    if (narration->descends)
        return g_strconcat("tree,stack,procedures", prints ? ",output" : "", NULL);
    return g_strconcat("tree,stack,grammar", translation ? ",evaluation" : "",
                       has_variables ? ",variables" : "", prints ? ",output" : "",
                       has_variables + prints + lists_errors > 1 ? ""
                       : narration->analysis                     ? ",table"
                       : narration_automaton(narration)          ? ",items"
                                                                 : "",
                       lists_errors ? ",errors" : "", NULL);
}

bool parse_story_choose_panels(const Narration *narration, const char *list, PanelChoice *choice,
                               GError **error)
{
    g_autofree char *usual = usual_panels(narration);
    g_auto(GStrv) names = g_strsplit_set(list ? list : usual, ", ", -1);
    for (char **name = names; *name; name++) {
        if (**name && !choose_panel(narration, *name, choice, error))
            return false;
    }
    if (!choice->tree && !choice->stack && !choice->input && choice->side_count == 0)
        return fail(error, "the list of panels is empty");
    return true;
}

/* Of the usual panels, those that cannot be read are left out: the grammar first, or the table
 * where the grammar has its actions beside it. */
static bool place_panels(ParseStory *self, PanelChoice *choice, bool were_chosen, GError **error)
{
    while (!arrange(&self->narration, choice, self->header.body, &self->arrangement)) {
        if (were_chosen || choice->side_count == 0)
            return fail(error, "these panels cannot all be read in a frame of this shape; "
                               "leave some out of --panels");
        choice->side_count--;
        bool drops_last = shown_translation(&self->narration) &&
                          choice->sides[choice->side_count] == &TABLE_PANEL;
        for (int i = 0; i < choice->side_count && !drops_last; i++)
            choice->sides[i] = choice->sides[i + 1];
    }
    for (int i = 0; i < self->arrangement.slot_count; i++) {
        const Slot *slot = &self->arrangement.slots[i];
        if (slot->class->plan)
            self->plans[i] = slot->class->plan(&self->narration, slot->area);
    }
    return true;
}

static void make_room_for_errors(ParseStory *self)
{
    enum { MOST_MEASURED = 200 };
    for (int beat = 1, measured = 0; beat < self->narration.beat_count && measured < MOST_MEASURED;
         beat++) {
        const Step *step = &self->narration.trace->steps[self->narration.beats[beat].first];
        if (step->action == ACTION_ERROR || step->action == ACTION_BACKTRACK) {
            header_make_room(&self->header, &self->story, beat);
            measured++;
        }
    }
}

Story *parse_story_new(const Trace *trace, const Analysis *analysis, const Direction *direction,
                       ParseView view, GError **error)
{
    g_autofree char *title = g_path_get_basename(trace->grammar->source->name);
    ParseStory *self = story_new(&PARSE_STORY, sizeof *self, direction, title);
    g_autoptr(Story) story = &self->story;
    story->guide = &PARSE_GUIDE;
    Narration *narration = &self->narration;
    narration_init(narration, trace, analysis, canvas_for(story, NULL), view.collapse_units);
    narration_add_values(narration, value_view(view));
    int last_beat = narration->beat_count - 1;
    PanelChoice choice = {0};
    if (!story_allows_steps(last_beat, error) ||
        !parse_story_choose_panels(narration, view.panels, &choice, error) ||
        !narration_require_glyphs(narration, error) || !header_require_glyphs(story, error))
        return NULL;

    self->header = header_plan(story, parser_title(trace, direction->theme), last_beat, wording_at);
    make_room_for_errors(self);
    self->trail = group_trail_reserve(trace, &self->header.body);
    if (choice.tree) {
        self->forest = forest_new(narration, narration->top_down);
        choice.tree_extent = camera_whole_extent(self->forest);
    }
    narration->largest_type = choice.tree ? TYPE_BODY - 2 : TYPE_BODY + 12;
    if (!place_panels(self, &choice, view.panels != NULL, error))
        return NULL;
    if (choice.tree)
        self->camera = camera_new(self->forest, self->arrangement.tree);
    bool has_overview = choice.tree &&
                        trace->steps[narration->beats[last_beat].last].action == ACTION_ACCEPT &&
                        camera_hides_some(self->camera);
    if (!story_set_length(story, last_beat + has_overview, error))
        return NULL;
    return g_steal_pointer(&story);
}
