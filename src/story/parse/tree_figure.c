#include "story/parse/tree_figure.h"

#include "base/limits.h"
#include "story/figure.h"
#include "story/tree/view.h"
#include "story/values/commentary.h"

enum { TYPE = 38 };

/* A figure has room to be looser than a frame. */
static const Size LOOSENESS = {1.12, 1.2};

typedef struct {
    Figure page;
    Narration narration;
    Forest *forest;
    Shot *shot;
    Rect content;
} TreeFigure;

static void draw(Story *story, G_GNUC_UNUSED int step, Scene *scene)
{
    const TreeFigure *figure = (TreeFigure *)story;
    View view = view_of(figure->forest, figure->shot, figure->content, TYPE);
    Canvas canvas = canvas_for(story, scene);
    view_draw(&view, &canvas, NULL);
    figure_place(&figure->page, scene);
}

static void finish(Story *story)
{
    TreeFigure *figure = (TreeFigure *)story;
    shot_free(figure->shot);
    forest_free(figure->forest);
    narration_finish(&figure->narration);
}

static const StoryClass TREE_FIGURE = {draw, figure_caption, NULL, finish};

Story *tree_figure_new(const Trace *trace, const Analysis *analysis, const Direction *direction,
                       ParseView view, GError **error)
{
    if (trace->node_count > LIMIT_FIGURE_NODES) {
        fail(error, "the tree has %d nodes, more than the limit of %d for a figure",
             trace->node_count, LIMIT_FIGURE_NODES);
        return NULL;
    }
    TreeFigure *figure =
        story_new(&TREE_FIGURE, sizeof *figure, direction, theme_word(direction->theme, "tree"));
    g_autoptr(Story) story = &figure->page.story;
    narration_init(&figure->narration, trace, analysis, canvas_for(story, NULL),
                   view.collapse_units);
    narration_add_values(&figure->narration, view.values);
    if (!story_set_length(story, 0, error) || !narration_require_glyphs(&figure->narration, error))
        return NULL;
    bool accepted = trace->outcome == OUTCOME_ACCEPTED;
    figure->forest = forest_new(&figure->narration, figure->narration.top_down && !accepted);
    figure->shot =
        shot_new(figure->forest, framing_whole(figure->forest), PLACER_GRAPHVIZ, !accepted);

    Size extent = shot_extent(figure->shot);
    figure->content = (Rect){0, 0, extent.width * LOOSENESS.width * TYPE,
                             extent.height * LOOSENESS.height * TYPE};
    figure_crop(&figure->page, figure->content);
    return g_steal_pointer(&story);
}
