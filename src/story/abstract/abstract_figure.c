#include "base/limits.h"
#include "story/abstract/abstract_guide.h"
#include "story/abstract/stories.h"
#include "story/figure.h"
#include "story/productions.h"

enum { TYPE = 38 };

/* In ems: a figure has room to be looser than a frame. */
static const double WIDENING = 1.15;
static const double SLACK = 0.75;

typedef struct {
    Figure page;
    Glimpse *glimpse;
    Color *colors; /* of the nodes */
    Rect content;
} AbstractFigure;

static NodeLook look(const void *data, AbstractId node)
{
    return (NodeLook){shape_id("abstract", node, 0), topic_of(TOPIC_ABSTRACT, node, 0),
                      .color = ((const AbstractFigure *)data)->colors[node]};
}

static void draw(Story *story, G_GNUC_UNUSED int step, Scene *scene)
{
    const AbstractFigure *figure = (AbstractFigure *)story;
    Canvas canvas = canvas_for(story, scene);
    glimpse_draw(&(GlimpseView){figure->glimpse, figure->content, TYPE, {0, 1}, look, figure},
                 &canvas);
    figure_place(&figure->page, scene);
}

static void finish(Story *story)
{
    glimpse_free(((AbstractFigure *)story)->glimpse);
    g_free(((AbstractFigure *)story)->colors);
}

static Gloss *gloss(Story *story, Topic topic)
{
    return abstract_gloss(((AbstractFigure *)story)->glimpse->tree, story->direction.theme, topic);
}

static const Source *source(Story *story)
{
    return ((AbstractFigure *)story)->glimpse->tree->source;
}

static const StoryClass ABSTRACT_FIGURE = {draw, figure_caption, NULL, finish};
static const GuideClass FIGURE_GUIDE = {.gloss = gloss, .source = source};

Story *abstract_figure_colored(const AbstractTree *tree, NodeColorFunc color, const void *data,
                               const Direction *direction, GError **error)
{
    if (tree->count > LIMIT_FIGURE_NODES) {
        fail(error, "the abstract tree has %d nodes, more than the limit of %d for a figure",
             tree->count, LIMIT_FIGURE_NODES);
        return NULL;
    }
    AbstractFigure *figure = story_new(&ABSTRACT_FIGURE, sizeof *figure, direction,
                                       theme_word(direction->theme, "ast-title"));
    g_autoptr(Story) story = &figure->page.story;
    story->guide = &FIGURE_GUIDE;
    GlimpseSubject subject = {tree, .gauge = canvas_for(story, NULL)};
    if (!story_set_length(story, 0, error) || !abstract_require_glyphs(&subject.gauge, tree, error))
        return NULL;
    figure->colors = g_new(Color, (gsize)tree->count);
    for (AbstractId id = 0; id < tree->count; id++)
        figure->colors[id] = color(data, direction->theme, id);
    const Glimpse *glimpse = figure->glimpse = glimpse_of_all(&subject);
    double slack = (glimpse->top_rank - glimpse->low_rank) * SLACK;
    figure->content = (Rect){0, 0, glimpse->extent.width * WIDENING * TYPE,
                             (glimpse->extent.height + slack) * TYPE};
    figure_crop(&figure->page, figure->content);
    return g_steal_pointer(&story);
}

typedef struct {
    const AbstractTree *tree;
    const Color *rule_colors;
} Coloring;

static Color rule_color(const void *data, const Theme *theme, AbstractId node)
{
    const Coloring *coloring = data;
    RuleId rule = coloring->tree->nodes[node].tag;
    return rule == NO_RULE ? theme->colors.muted : coloring->rule_colors[rule];
}

Story *abstract_figure_new(const AbstractTree *tree, const Grammar *grammar,
                           const Direction *direction, GError **error)
{
    g_autofree Color *rule_colors = production_colors(direction->theme, grammar);
    return abstract_figure_colored(tree, rule_color, &(Coloring){tree, rule_colors}, direction,
                                   error);
}
