#include "story/figure.h"
#include "base/limits.h"
#include "story/cyk/story.h"
#include "story/cyk/triangle.h"
#include "story/narration.h"

typedef struct {
    Figure page;
    CykScript *script;
    Color *rule_colors;
    Triangle triangle;
} ChartFigure;

static void draw(Story *story, G_GNUC_UNUSED int step, Scene *scene)
{
    const ChartFigure *figure = (ChartFigure *)story;
    Canvas canvas = canvas_for(story, scene);
    triangle_draw(&figure->triangle, &canvas, figure->script->verdict_step);
    figure_place(&figure->page, scene);
}

static void finish(Story *story)
{
    ChartFigure *figure = (ChartFigure *)story;
    triangle_clear(&figure->triangle);
    g_free(figure->rule_colors);
    cyk_script_free(figure->script);
}

static const StoryClass CHART_FIGURE = {draw, figure_caption, NULL, finish};

Story *cyk_figure_new(const Trace *trace, const Direction *direction, GError **error)
{
    if (trace->tokens->count > LIMIT_FIGURE_CHART_TOKENS) {
        fail(error, "the input has %d tokens, more than the limit of %d for a figure of the chart",
             trace->tokens->count, LIMIT_FIGURE_CHART_TOKENS);
        return NULL;
    }
    ChartFigure *figure = story_new(&CHART_FIGURE, sizeof *figure, direction,
                                    theme_word(direction->theme, "cyk-panel"));
    g_autoptr(Story) story = &figure->page.story;
    Canvas gauge = canvas_for(story, NULL);
    figure->script = cyk_script_new(trace, error);
    if (!figure->script || !story_set_length(story, 0, error) ||
        !trace_require_glyphs(&gauge, trace, error))
        return NULL;
    figure->rule_colors = production_colors(direction->theme, trace->chart->grammar);
    figure->triangle = triangle_plan_whole(figure->script, figure->rule_colors, &gauge);
    figure_crop(&figure->page, figure->triangle.area);
    return g_steal_pointer(&story);
}
