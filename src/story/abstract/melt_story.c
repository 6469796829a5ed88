/* The story of `tree --ast`. */
#include "story/abstract/melting.h"
#include "story/abstract/overview.h"
#include "story/abstract/stories.h"
#include "story/guide/grammar_guide.h"

enum { INPUT_HEIGHT = 64, INPUT_TYPE = 30, INPUT_CHARACTERS = 200 };

typedef struct {
    Story story;
    const Trace *trace;
    Header header;
    Melting *melting;
    Glimpse *overview; /* NULL if there is none */
} MeltStory;

static const AbstractTree *result_of(const MeltStory *self)
{
    return melting_tree(self->melting, melting_last_step(self->melting));
}

static Wording wording_at(Story *story, int step)
{
    const MeltStory *self = (MeltStory *)story;
    const Theme *theme = story->direction.theme;
    if (step > melting_last_step(self->melting))
        return abstract_overview_wording(theme, result_of(self),
                                         melting_tree(self->melting, 0)->count);
    Wording wording = melting_wording(self->melting, step);
    if (step == 0 && trace_is_rejection(self->trace))
        phrase_add_sentence(wording.reason, theme, "melt-rejected", NULL);
    if (step == melting_last_step(self->melting))
        phrase_add_sentence(wording.reason, theme, step > 0 ? "melt-finished" : "melt-nothing",
                            NULL);
    return wording;
}

/* The part of the input that is in view. */
static void draw_input(const MeltStory *self, const Canvas *canvas, int step)
{
    Rect body = self->header.body;
    g_autofree char *text = span_excerpt(self->trace->tokens->source,
                                         melting_span(self->melting, step), INPUT_CHARACTERS);
    g_autoptr(Phrase) line = phrase_of(text, CODE, canvas->theme->colors.muted);
    phrase_draw(canvas, shape_id("melt-input", 0, 0), line,
                (Point){rect_center(body).x, rect_bottom(body) - INPUT_TYPE * 0.6}, ALIGN_CENTER,
                INPUT_TYPE, body.width);
}

static void draw(Story *story, int step, Scene *scene)
{
    const MeltStory *self = (MeltStory *)story;
    Canvas canvas = canvas_for(story, scene);
    header_draw(&self->header, story, step, scene);
    if (step > melting_last_step(self->melting)) {
        abstract_overview_draw(self->overview, &canvas, self->header.body, melting_last_look,
                               self->melting);
        return;
    }
    melting_draw(self->melting, &canvas, step);
    draw_input(self, &canvas, step);
}

static Caption caption(Story *story, int step)
{
    return wording_to_caption(wording_at(story, step));
}

static StepPace pace(Story *story, int step)
{
    const Melting *melting = ((MeltStory *)story)->melting;
    return step > melting_last_step(melting) ? (StepPace){2, false} : melting_pace(melting, step);
}

static void finish(Story *story)
{
    glimpse_free(((MeltStory *)story)->overview);
    melting_free(((MeltStory *)story)->melting);
}

static GPtrArray *outlines(Story *story)
{
    GPtrArray *all = outlines_new();
    melting_outline(
        ((MeltStory *)story)->melting,
        outlines_add(all, g_strdup(theme_word(story->direction.theme, "melt-outline"))));
    return all;
}

static Gloss *gloss(Story *story, Topic topic)
{
    const MeltStory *self = (MeltStory *)story;
    if (topic_kind(topic) == TOPIC_TOKEN)
        return token_gloss(self->trace->grammar, self->trace->tokens, story->direction.theme,
                           topic_first(topic));
    return topic_second(topic) == 0 ? abstract_gloss(result_of(self), story->direction.theme, topic)
                                    : melting_gloss(self->melting, topic);
}

static GPtrArray *appendices(Story *story)
{
    const MeltStory *self = (MeltStory *)story;
    const Theme *theme = story->direction.theme;
    Direction direction = direction_defaults(theme);
    GPtrArray *all = appendices_new();
    Story *figure = abstract_figure_new(result_of(self), self->trace->grammar, &direction, NULL);
    if (figure)
        appendices_add(all, g_strdup(theme_word(theme, "ast-title")), figure);
    return all;
}

static const Source *source(Story *story)
{
    return ((MeltStory *)story)->trace->tokens->source;
}

static const StoryClass MELT_STORY = {draw, caption, pace, finish};
static const GuideClass MELT_GUIDE = {outlines, NULL, gloss, NULL, appendices, source};

Story *melt_story_new(const Trace *trace, const AbstractTree *built, const Direction *direction,
                      GError **error)
{
    g_autofree char *title = g_path_get_basename(trace->grammar->source->name);
    MeltStory *self = story_new(&MELT_STORY, sizeof *self, direction, title);
    g_autoptr(Story) story = &self->story;
    story->guide = &MELT_GUIDE;
    self->trace = trace;
    Canvas gauge = canvas_for(story, NULL);
    self->melting = melting_new(trace, gauge, error);
    if (!self->melting)
        return NULL;
    if (built)
        melting_add_built(self->melting, built);
    for (MeltRule rule = 0; rule < MELT_RULE_COUNT && !built; rule++)
        melting_add_rule(self->melting, rule);
    if (!abstract_require_glyphs(&gauge, melting_tree(self->melting, 0), error) ||
        !abstract_require_glyphs(&gauge, result_of(self), error) ||
        !header_require_glyphs(story, error))
        return NULL;

    int last_step = melting_last_step(self->melting);
    self->header =
        header_plan(story, theme_word(direction->theme, "ast-title"), last_step, wording_at);
    Rect area = self->header.body;
    area.height -= INPUT_HEIGHT;
    melting_plan(self->melting, area);
    if (melting_hides_some(self->melting))
        self->overview = abstract_overview_new(result_of(self), gauge, self->header.body);
    if (!story_set_length(story, last_step + (self->overview != NULL), error))
        return NULL;
    return g_steal_pointer(&story);
}
