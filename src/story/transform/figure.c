#include "story/figure.h"
#include "base/limits.h"
#include "story/productions.h"
#include "story/transform/listing.h"
#include "story/transform/story.h"
#include "story/transform/wording.h"

enum { GUTTER = 56, USUAL_WIDTH = 1100, VERDICT_HEIGHT = 64, VERDICT_TYPE = 28 };

typedef struct {
    Figure page;
    Listing listings[2];
    Rect areas[2];
    Wording verdict;
    Rect content;
} TransformFigure;

static void draw(Story *story, G_GNUC_UNUSED int step, Scene *scene)
{
    const TransformFigure *figure = (TransformFigure *)story;
    Canvas canvas = canvas_for(story, scene);
    for (int i = 0; i < 2; i++)
        listing_draw(&canvas, &figure->listings[i], figure->areas[i]);
    Point at = {figure->areas[1].x, rect_bottom(figure->content) - VERDICT_TYPE * 0.7};
    phrase_draw(&canvas, shape_id("verdict", 0, 0), figure->verdict.headline, at, ALIGN_LEFT,
                VERDICT_TYPE, figure->areas[1].width);
    figure_place(&figure->page, scene);
}

static void finish(Story *story)
{
    TransformFigure *figure = (TransformFigure *)story;
    listing_clear(&figure->listings[0]);
    listing_clear(&figure->listings[1]);
    wording_clear(&figure->verdict);
}

static const StoryClass TRANSFORM_FIGURE = {draw, figure_caption, NULL, finish};

/* Wide enough that no name is shortened, within reason. */
static Rect area_for(const Canvas *gauge, const Listing *listing, double least_width)
{
    const double tall = 1e7;
    double width = USUAL_WIDTH;
    Size extent = listing_extent(gauge, listing, width, tall);
    while (!isfinite(extent.height) && width < 64 * USUAL_WIDTH) {
        width *= 1.5;
        extent = listing_extent(gauge, listing, width, tall);
    }
    /* It is cropped to its rules only if that leaves them as they are. */
    double cropped = fmax(extent.width + 2 * listing->size, least_width);
    while (cropped < width && listing_extent(gauge, listing, cropped, tall).height > extent.height)
        cropped *= 1.1;
    return (Rect){0, 0, cropped, fmin(extent.height, tall)};
}

Story *transform_figure_new(const Transformation *transformation, const Direction *direction,
                            GError **error)
{
    /* Neither added start rule is shown. */
    int rules = transformation->original->rule_count + transformation->result->rule_count - 2;
    if (rules > LIMIT_FIGURE_RULES) {
        fail(error, "the two grammars have %d rules, more than the limit of %d for a figure", rules,
             LIMIT_FIGURE_RULES);
        return NULL;
    }
    const Theme *theme = direction->theme;
    TransformFigure *figure = story_new(&TRANSFORM_FIGURE, sizeof *figure, direction,
                                        theme_word(theme, "transform-subject"));
    g_autoptr(Story) story = &figure->page.story;
    Canvas gauge = canvas_for(story, NULL);
    if (!story_set_length(story, 0, error) || !header_require_glyphs(story, error) ||
        !grammar_require_glyphs(&gauge, transformation->original, error))
        return NULL;
    figure->verdict = verdict_wording(theme, transformation);
    for (int i = 0; i < 2; i++) {
        Listing *listing = &figure->listings[i];
        *listing = listing_at_end(&gauge, transformation, i == 1);
        double heading = canvas_measure(&gauge, theme_word(theme, listing->heading), PROSE_BOLD);
        double verdict = i * phrase_measure(&gauge, figure->verdict.headline) * VERDICT_TYPE;
        figure->areas[i] = area_for(&gauge, listing, fmax(heading * TYPE_HEADING, verdict) + 1);
    }
    figure->areas[1].x = figure->areas[0].width + GUTTER;
    figure->content = rect_union(figure->areas[0], figure->areas[1]);
    figure->content.height += VERDICT_HEIGHT;
    figure_crop(&figure->page, figure->content);
    return g_steal_pointer(&story);
}
