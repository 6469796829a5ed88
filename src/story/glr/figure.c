#include "story/figure.h"

#include "base/limits.h"
#include "story/glr/plot_view.h"
#include "story/glr/story.h"

enum { TYPE = 38 };

static const Size LOOSENESS = {1.2, 1.35};

typedef struct {
    Figure page;
    Narration narration;
    Lives *lives;
    Plot *plot;
    Rect content;
} ForestFigure;

static void draw(Story *story, G_GNUC_UNUSED int step, Scene *scene)
{
    const ForestFigure *figure = (ForestFigure *)story;
    Canvas canvas = canvas_for(story, scene);
    plot_draw(&(PlotView){&figure->narration, figure->lives, figure->plot, figure->content, TYPE},
              &canvas, NULL);
    figure_place(&figure->page, scene);
}

static void finish(Story *story)
{
    ForestFigure *figure = (ForestFigure *)story;
    plot_free(figure->plot);
    lives_free(figure->lives);
    narration_finish(&figure->narration);
}

static const StoryClass FOREST_FIGURE = {draw, figure_caption, NULL, finish};

Story *forest_figure_new(const Trace *trace, const Direction *direction, GError **error)
{
    ForestFigure *figure = story_new(&FOREST_FIGURE, sizeof *figure, direction,
                                     theme_word(direction->theme, "glr-forest"));
    g_autoptr(Story) story = &figure->page.story;
    narration_init(&figure->narration, trace, NULL, canvas_for(story, NULL), false);
    figure->lives = lives_new(trace);
    StepId last = trace->step_count - 1;
    figure->plot = plot_new(&figure->narration, figure->lives, (Stretch){0, last, last, NO_THRIFT},
                            LIMIT_FIGURE_FOREST);
    if (!figure->plot) {
        fail(error,
             "the forest is past the limit of %d nodes and %d shared edges for a figure; "
             "`yacv tree` draws one of its trees, and -f dot writes it all",
             LIMIT_FIGURE_FOREST, LIMIT_FIGURE_FOREST / SPOTS_FOR_EACH_SHARED_EDGE);
        return NULL;
    }
    if (!story_set_length(story, 0, error) || !narration_require_glyphs(&figure->narration, error))
        return NULL;
    plot_arrange(figure->plot, 2 * figure->plot->width);
    Size extent = plot_extent(figure->plot);
    figure->content =
        (Rect){0, 0, extent.width * LOOSENESS.width * TYPE,
               (extent.height * LOOSENESS.height + plot_fans_height(figure->plot)) * TYPE};
    figure_crop(&figure->page, figure->content);
    return g_steal_pointer(&story);
}
