#include "story/figure.h"
#include "base/limits.h"
#include "story/compare/scores.h"
#include "story/compare/story.h"
#include "story/header.h"
#include "story/narration.h"

enum { TYPE = 36 };

/* A figure has room to be looser than a frame. */
static const Size LOOSENESS = {1.1, 1.15};

typedef struct {
    Figure page;
    const Comparison *comparison;
    TreePair *pair;
    Rect content;
} CompareFigure;

static void draw(Story *story, G_GNUC_UNUSED int step, Scene *scene)
{
    const CompareFigure *figure = (CompareFigure *)story;
    Canvas canvas = canvas_for(story, scene);
    ending_draw(&canvas, figure->comparison, figure->pair, figure->content);
    figure_place(&figure->page, scene);
}

static void finish(Story *story)
{
    tree_pair_free(((CompareFigure *)story)->pair);
}

static const StoryClass COMPARE_FIGURE = {draw, figure_caption, NULL, finish};

static bool can_be_drawn(Canvas gauge, const Contender *side, GError **error)
{
    int nodes = trace_tree(side->trace)->node_count;
    if (nodes > LIMIT_FIGURE_NODES)
        return fail(error, "the tree of %s has %d nodes, more than the limit of %d for a figure",
                    side->name, nodes, LIMIT_FIGURE_NODES);
    return trace_require_glyphs(&gauge, side->trace, error);
}

Story *compare_figure_new(const Comparison *comparison, const Direction *direction, GError **error)
{
    CompareFigure *figure = story_new(&COMPARE_FIGURE, sizeof *figure, direction,
                                      theme_word(direction->theme, "compare-subject"));
    g_autoptr(Story) story = &figure->page.story;
    Canvas gauge = canvas_for(story, NULL);
    const Contender *sides = comparison->sides;
    if (!story_set_length(story, 0, error) || !header_require_glyphs(story, error) ||
        !names_require_glyphs(&gauge, comparison, error) ||
        !can_be_drawn(gauge, &sides[0], error) || !can_be_drawn(gauge, &sides[1], error))
        return NULL;
    figure->comparison = comparison;
    figure->pair = tree_pair_new(sides[0].trace, sides[1].trace, gauge, (Size){0});
    Size extent = tree_pair_extent(figure->pair, TYPE);
    figure->content =
        (Rect){0, 0, fmax(extent.width * LOOSENESS.width, scores_width(&gauge, comparison)),
               extent.height * LOOSENESS.height + SCORES_HEIGHT};
    figure_crop(&figure->page, figure->content);
    return g_steal_pointer(&story);
}
