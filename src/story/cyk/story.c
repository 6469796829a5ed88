#include "story/cyk/story.h"

#include "story/cyk/closing.h"
#include "story/cyk/conversion.h"
#include "story/cyk/guide.h"
#include "story/cyk/triangle.h"
#include "story/cyk/wording.h"
#include "story/glr/gallery.h"

enum { MOST_RULES_NEEDED = 6, EMPTY_CELLS_EXPLAINED = 2 };

typedef struct {
    Story story;
    CykScript *script;
    Color *rule_colors; /* of the normal form */
    Header header;
    Conversion conversion;
    Triangle triangle;
    RuleList *rules; /* NULL if they are not shown */
    Closing closing; /* empty unless the input was accepted */
    Gallery *gallery;
    TraceGuide *tree_guide; /* NULL until needed */
} CykStory;

static int first_gallery_step(const CykStory *self)
{
    return (int)self->script->steps->len - gallery_step_count(self->gallery);
}

static Wording wording_at(Story *story, int step)
{
    const CykStory *self = (CykStory *)story;
    if (step >= first_gallery_step(self))
        return gallery_wording(self->gallery, step - first_gallery_step(self));
    Canvas gauge = canvas_for(story, NULL);
    return cyk_wording(self->script, &gauge, self->rule_colors, step);
}

static void draw_chart(const CykStory *self, const Canvas *canvas, int index)
{
    const CykStep *step = cyk_step(self->script, index);
    g_autoptr(Phrase) remark = phrase_new();
    if (!triangle_is_whole(&self->triangle))
        phrase_add_wording(remark, canvas->theme, "cyk-positions-shown", PROSE,
                           canvas->theme->colors.muted,
                           (Filler[]){{"shown", .number = self->triangle.columns + 1},
                                      {"count", .number = self->script->trace->tokens->count + 1},
                                      {0}});
    heading_draw(canvas, "cyk-panel", remark, self->triangle.area);
    triangle_draw(&self->triangle, canvas, index);
    if (!self->rules)
        return;
    LitRules lit = {cyk_step_rules(self->script, step), step->rules.count,
                    motion_in(triangle_phase(&self->triangle, index, 0.36, 0.64))};
    rule_list_draw(self->rules, canvas,
                   normal_form_is_converted(self->script->chart->form) ? "cyk-normal-form"
                                                                       : "grammar",
                   MIN(index, self->script->verdict_step), lit);
}

static void draw(Story *story, int step, Scene *scene)
{
    const CykStory *self = (CykStory *)story;
    Canvas canvas = canvas_for(story, scene);
    header_draw(&self->header, story, step, scene);
    CykAct act = cyk_step(self->script, step)->act;
    if (step < self->script->chart_step)
        conversion_draw(&self->conversion, &canvas, cyk_step(self->script, step));
    else if (act == CYK_TREE)
        closing_draw(&self->closing, &canvas);
    else if (act == CYK_GALLERY)
        gallery_draw(self->gallery, &canvas, step - first_gallery_step(self));
    else
        draw_chart(self, &canvas, step);
}

static Caption caption(Story *story, int step)
{
    return wording_to_caption(wording_at(story, step));
}

/* Once the first empty cells have been explained, the rest pass quickly. */
static bool is_quick(const CykScript *script, int step)
{
    int earlier = 0;
    for (int i = 0; cyk_step(script, step)->act == CYK_NOTHING && i < step; i++)
        earlier += cyk_step(script, i)->act == CYK_NOTHING;
    return earlier >= EMPTY_CELLS_EXPLAINED;
}

static StepPace pace(Story *story, int step)
{
    static const double MOTIONS[] = {
        [CYK_GRAMMAR] = 1, [CYK_CONVERT] = 2, [CYK_CHART] = 1.5, [CYK_TOKEN] = 1,
        [CYK_PAIR] = 1.4,  [CYK_NOTHING] = 1, [CYK_VERDICT] = 1, [CYK_BRANCHES] = 2.5,
        [CYK_TREE] = 2,    [CYK_GALLERY] = 2};
    const CykStory *self = (CykStory *)story;
    if (triangle_turns_at(&self->triangle, step))
        return (StepPace){2.4, false};
    return (StepPace){MOTIONS[cyk_step(self->script, step)->act], is_quick(self->script, step)};
}

static void finish(Story *story)
{
    CykStory *self = (CykStory *)story;
    trace_guide_free(self->tree_guide);
    gallery_free(self->gallery);
    closing_finish(&self->closing);
    rule_list_free(self->rules);
    triangle_clear(&self->triangle);
    g_free(self->rule_colors);
    cyk_script_free(self->script);
}

static const StoryClass CYK_STORY = {draw, caption, pace, finish};

static const TraceGuide *tree_guide(CykStory *self)
{
    if (!self->tree_guide)
        self->tree_guide =
            trace_guide_new(self->script->trace, NULL, self->story.direction.theme, NULL);
    return self->tree_guide;
}

static GPtrArray *outlines(Story *story)
{
    return cyk_outlines(((CykStory *)story)->script, story->direction.theme);
}

static Question *question(Story *story, int step)
{
    return cyk_question(((CykStory *)story)->script, story->direction.theme, step);
}

static Gloss *gloss(Story *story, Topic topic)
{
    CykStory *self = (CykStory *)story;
    if (topic_owner(topic) > 0)
        return gallery_gloss(self->gallery, topic);
    Gloss *own = cyk_gloss(self->script, story->direction.theme, topic);
    return own ? own : finished_tree_gloss(tree_guide(self), topic);
}

static GArray *tokens(Story *story)
{
    const Trace *trace = ((CykStory *)story)->script->trace;
    return token_list(trace->grammar, trace->tokens);
}

static GPtrArray *appendices(Story *story)
{
    CykStory *self = (CykStory *)story;
    const Trace *trace = self->script->trace;
    GPtrArray *all =
        self->closing.forest ? trace_appendices(tree_guide(self), trace) : appendices_new();
    Direction direction = direction_defaults(story->direction.theme);
    Story *chart = cyk_figure_new(trace, &direction, NULL);
    if (chart)
        appendices_add(all, g_strdup(story_title(chart)), chart);
    return all;
}

static const Source *source(Story *story)
{
    return ((CykStory *)story)->script->trace->tokens->source;
}

static const GuideClass CYK_GUIDE = {outlines, question, gloss, tokens, appendices, source};

static int rules_needed(const void *data, int index, int needed[WINDOW_MOST_NEEDED])
{
    const CykStep *step = cyk_step(data, index);
    int count = MIN(step->rules.count, MOST_RULES_NEEDED);
    memcpy(needed, cyk_step_rules(data, step), (size_t)count * sizeof *needed);
    return count;
}

static void plan_chart(CykStory *self, const Canvas *gauge, bool with_rules)
{
    const CykScript *script = self->script;
    Rect area = self->header.body;
    Rect obstacle = {0};
    if (with_rules) {
        self->rules =
            rule_list_new(gauge, script->chart->grammar, self->rule_colors,
                          cyk_rule_topic_kind(script), widest_rule(gauge, script->chart->grammar));
        Rect rules_area;
        Rect rest = share_with_rules(self->rules, area, &rules_area);
        rule_list_place(self->rules, rules_area, RULES_TYPE, script->verdict_step + 1, rules_needed,
                        script);
        if (rest.width < area.width)
            obstacle = rule_list_bounds(self->rules);
        else
            area = rest;
    }
    self->triangle = triangle_plan(script, self->rule_colors, gauge, area, obstacle);
}

/* The chart and the tree are always shown, so only the grammar is a choice. */
static bool choose_panels(const char *list, bool *with_rules, GError **error)
{
    g_auto(GStrv) names = g_strsplit_set(list ? list : "grammar", ", ", -1);
    for (char **name = names; *name; name++) {
        g_autofree char *key = g_ascii_strdown(*name, -1);
        if (!g_strv_contains((const char *[]){"", "grammar", "tree", NULL}, key))
            return fail(error, "CYK has no panel '%s'; it has grammar and tree", *name);
        *with_rules |= g_str_equal(key, "grammar");
    }
    return true;
}

/* After the verdict, in place of any that were there. */
static void add_closing_steps(CykStory *self, bool with_branches)
{
    CykScript *script = self->script;
    g_array_set_size(script->steps, (guint)script->verdict_step + 1);
    if (script->trace->outcome != OUTCOME_ACCEPTED)
        return;
    if (with_branches)
        cyk_script_add(script, CYK_BRANCHES);
    cyk_script_add(script, CYK_TREE);
    for (int i = 0; i < gallery_step_count(self->gallery); i++)
        cyk_script_add(script, CYK_GALLERY);
}

/* The splits are followed back only over a whole triangle, which depends on the room that the
 * header leaves. So the header is planned without that step. */
static void plan(CykStory *self, bool with_rules, ParseView view)
{
    const CykScript *script = self->script;
    const Trace *trace = script->trace;
    Canvas gauge = canvas_for(&self->story, NULL);
    self->gallery = gallery_new(trace, gauge);
    add_closing_steps(self, false);
    self->header = header_plan(&self->story, method_title(METHOD_CYK), (int)script->steps->len - 1,
                               wording_at);
    for (int step = 0; step < (int)script->steps->len; step++) {
        if (step <= script->chart_step || step >= script->verdict_step)
            header_make_room(&self->header, &self->story, step);
    }
    self->conversion = conversion_plan(script, &gauge, self->header.body);
    plan_chart(self, &gauge, with_rules);
    gallery_place(self->gallery, self->header.body);
    if (trace->outcome == OUTCOME_ACCEPTED)
        closing_init(&self->closing, trace, gauge, self->header.body, view);
    add_closing_steps(self, triangle_is_whole(&self->triangle) && trace->tokens->count > 1);
    self->header.counted_steps = (int)script->steps->len - 1;
}

Story *cyk_story_new(const Trace *trace, const Direction *direction, ParseView view, GError **error)
{
    g_autofree char *title = g_path_get_basename(trace->grammar->source->name);
    CykStory *self = story_new(&CYK_STORY, sizeof *self, direction, title);
    g_autoptr(Story) story = &self->story;
    story->guide = &CYK_GUIDE;
    Canvas gauge = canvas_for(story, NULL);
    bool with_rules = false;
    if (!choose_panels(view.panels, &with_rules, error) ||
        !trace_require_glyphs(&gauge, trace, error) || !header_require_glyphs(story, error))
        return NULL;
    self->script = cyk_script_new(trace, error);
    if (!self->script)
        return NULL;
    self->rule_colors = production_colors(direction->theme, trace->chart->grammar);
    plan(self, with_rules, view);
    return story_set_length(story, (int)self->script->steps->len - 1, error)
               ? g_steal_pointer(&story)
               : NULL;
}
